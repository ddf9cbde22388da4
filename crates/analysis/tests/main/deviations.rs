//! The search for MCDs, which prunes and merges runs, against one that runs every set from the start.

use crate::support::*;
use faultline_api::{LocateOptions, Request};
use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Occurrence, Outcome};
use rand::{Rng, SeedableRng};

const UNWIND: u32 = 5;

/// Each MCD as its members' offsets in the source and iterations.
fn brute_force(source: &str, cells: &[u64], most: usize) -> Vec<Vec<(u32, Vec<u32>)>> {
    let program = faultline_ir::compile(source, faultline_ir::Dialect::Java).program.unwrap();
    let (entry, interpreter) = (faultline_ir::choose_entry(&program, None).unwrap(), Interpreter::new(&program));
    let case =
        Case { arguments: vec![Datum::List(cells.iter().copied().map(Datum::Scalar).collect())], ..Case::default() };
    let (mut pending, mut correcting) = (vec![Vec::<Occurrence>::new()], Vec::new());
    while let Some(set) = pending.pop() {
        let mut machine = interpreter.start(entry, &case, Limits::unwinding(Some(UNWIND)));
        set.iter().for_each(|&at| machine.deviate(at));
        let outcome = machine.run(&mut |event, machine: &Machine| match event {
            Event::Branch { at, value, taken }
                if value == taken && machine.pending_deviations().is_empty() && set.len() < most =>
            {
                pending.push([&set[..], &[at]].concat());
            }
            _ => {}
        });
        if outcome == Outcome::Passed && machine.pending_deviations().is_empty() {
            correcting.push(set);
        }
    }
    let has_part = |set: &Vec<_>| {
        correcting.iter().any(|other| other.len() < set.len() && other.iter().all(|at| set.contains(at)))
    };
    let place = |at: &Occurrence| {
        let line = source[..program.sites[at.site].span.start as usize].matches('\n').count() as u32 + 1;
        let iterations = interpreter.contexts.path(at.context).into_iter().filter_map(|nesting| match nesting {
            faultline_exec::Nesting::Loop { iteration, .. } => Some(iteration),
            faultline_exec::Nesting::Call { .. } => None,
        });
        (line, iterations.collect())
    };
    correcting.iter().filter(|set| !has_part(set)).map(|set| set.iter().map(place).collect()).collect()
}

#[test]
fn every_mcd_is_found_and_no_other_set() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut compared = 0;
    for (from, to) in [("", ""), ("i = 1;", "i = 2;"), ("sorted = 0;\n                }", "}"), ("] > a", "] < a")] {
        for _ in 0..12 {
            let cells: Vec<u64> = (0..5).map(|_| random.random_range(0..6)).collect();
            let source = example("BubbleSort.java").source.replace(from, to);
            let options = LocateOptions { deviations: 3, mcs_size: 0, ..Default::default() };
            let report = locate(&using(
                Request { unwind: Some(UNWIND), ..given(java(&source), &format!("a = {cells:?}")) },
                options,
            ));
            if report.paths.is_empty() {
                continue;
            }
            let places = |path: &faultline_api::Path| {
                path.deviations.iter().map(|d| (d.at.line, d.at.iteration.clone())).collect()
            };
            let (mut found, mut wanted) =
                (report.paths[1..].iter().map(places).collect::<Vec<Vec<_>>>(), brute_force(&source, &cells, 3));
            found.sort();
            wanted.sort();
            assert_eq!(found, wanted, "{to} on {cells:?}");
            compared += found.len();
        }
    }
    assert!(compared > 20, "only {compared} MCDs were compared");
}
