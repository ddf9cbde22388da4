//! Each pruning fires where it should, and stops at its cap. That they lose no MCD is tested against brute force.

use crate::Host;
use crate::base::session::Session;
use crate::techniques::locfaults::deviations::FastSearch;
use crate::techniques::locfaults::failing::Failing;
use crate::techniques::locfaults::search::Search;
use faultline_api::{Language, LocateOptions, Request};
use faultline_testkit::generate_algorithm;
use std::time::Duration;

/// Searches for the MCDs of up to three members, and then looks at the search and at the work that it took.
fn searched<T>(source: &str, test: &str, unwind: u32, look: impl FnOnce(&FastSearch, u64) -> T) -> T {
    let (source, tests) = (source.to_owned(), format!("[{test}]"));
    let entry = if source.contains(" entry(") { "entry" } else { "" }.to_owned();
    let request = Request { source, tests, entry, language: Some(Language::Java), ..Request::default() };
    let work = |session: &Session| {
        let (options, case) = (LocateOptions::default(), session.trials()?.remove(0).case);
        let failing = Failing::within(session, &options, &case, unwind);
        let mut search = FastSearch::new(&failing);
        (1..=3).for_each(|size| search.search(size, session.budget()).unwrap());
        Ok(look(&search, session.budget().spent()))
    };
    Session::open(&request, &Host { clock: || Duration::ZERO, events: &|_| {} }, work).unwrap()
}

fn sizes(search: &FastSearch) -> Vec<usize> {
    search.log().mcds.iter().map(Vec::len).collect()
}

/// The textbook search would try over a million sets on each of the first two programs.
const FEW_ATTEMPTS: u64 = 20_000;

#[test]
fn a_lower_bound_gives_up_the_runs_of_a_sort_that_cannot_reach_the_last_cell() {
    let source = include_str!("../../../../../../examples/BubbleSort.java");
    let test = r#"{"input": {"a": [16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 15]}}"#;
    searched(source, test, 16, |search, _| {
        assert_eq!(sizes(search), [1, 2, 3]);
        assert!(search.pruning.lower_bound.as_ref().unwrap().cuts > 100);
        assert!(search.log().attempt_count < FEW_ATTEMPTS, "{}", search.log().attempt_count);
    });
}

const PATHS: &str = "class Grid {
    static int paths(int rows, int columns) {
        int[][] ways = new int[rows][columns];
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < columns; c++)
                if (r == 0) ways[r][c] = c + 1;
                else if (c > 9) ways[r][c] = ways[r - 1][c] + ways[r - 1][c - 9];
                else ways[r][c] = ways[r - 1][c];
        return ways[rows - 1][columns - 1];
    }
}";

#[test]
fn cells_of_a_table_that_cannot_reach_the_result_keep_no_states_apart() {
    searched(PATHS, r#"{"input": {"rows": 4, "columns": 28}, "expect": {"result": 116}}"#, 30, |search, _| {
        assert!(search.pruning.relevance.is_some());
        assert!(sizes(search).contains(&1));
        assert!(search.log().attempt_count < 5 * FEW_ATTEMPTS, "{}", search.log().attempt_count);
    });
}

#[test]
fn a_call_that_cannot_return_is_not_tried_again_elsewhere() {
    let source = "class Stairs {
        static int climb(int steps, int fuel) {
            if (steps == 0) return 1 / fuel;
            if (steps == 1) return climb(0, 0);
            return climb(steps - 2, 0) + climb(steps - 1, 0);
        }
    }";
    searched(source, r#"{"input": {"steps": 14, "fuel": 0}, "expect": {"result": 1}}"#, 16, |search, _| {
        assert!(search.pruning.landmarks.cuts[2] > 0);
    });
}

#[test]
fn the_cells_that_matter_are_not_sought_for_long_among_many_states() {
    // Each deviation gives `mixed` another value, so even a run that knows no cell has a state for each set of them.
    let source = "class Mix {
        static int mix(int[] a) {
            int mixed = 0;
            for (int i = 0; i < a.length; i++) {
                if (i % 2 == 0) mixed = mixed * 3 + i;
                a[i] = mixed;
            }
            return mixed;
        }
    }";
    let test = format!(r#"{{"input": {{"a": {:?}}}, "expect": {{"result": 1}}}}"#, [0; 24]);
    searched(source, &test, 24, |search, _| assert!(search.pruning.relevance.is_none()));
}

#[test]
fn a_lower_bound_that_rules_nothing_out_gets_a_small_share_of_the_work() {
    // The check compares two sums, which ranges cannot tell apart.
    let source = "class Sums {
        //@ ensures a[0] == a[1];
        static void sums(int[] a) {
            for (int i = 0; i < 30; i++)
                if (i % 3 == 0) a[0] += a[2] * i; else a[1] += a[2] + i;
        }
    }";
    searched(source, r#"{"input": {"a": [0, 1000000, 7]}}"#, 30, |search, work| {
        let bound = search.pruning.lower_bound.as_ref().unwrap();
        assert!(bound.spent > 0 && bound.spent < work / 4, "{} of {work}", bound.spent);
    });
}

/// Brute force checks the search on these programs, which would show little if the prunings were idle on them.
#[test]
fn each_pruning_fires_on_the_generated_algorithms() {
    let mut fired = [0; 5];
    for made in (1..120).step_by(2).map(|seed| generate_algorithm(seed, faultline_ir::Dialect::Java)) {
        let expect = if made.has_check { "{}" } else { r#"{"result": 7}"# };
        let test = format!(r#"{{"input": {{"a": {:?}, "n": {}}}, "expect": {expect}}}"#, made.cells, made.cells.len());
        let cuts = searched(&made.source, &test, 5, |FastSearch { pruning, .. }, _| {
            let ([dead_ends, idle_members, calls], bound) = (pruning.landmarks.cuts, pruning.lower_bound.as_ref());
            [dead_ends, idle_members, calls, bound.map_or(0, |it| it.cuts), pruning.relevance.is_some().into()]
        });
        fired.iter_mut().zip(cuts).for_each(|(programs, cuts)| *programs += u32::from(cuts > 0));
    }
    assert!(fired.iter().all(|&programs| programs >= 2), "{fired:?}");
}
