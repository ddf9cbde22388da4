//! What the failing run suggests for a blurred run: which arrays to blur, and which values to keep exact.
//!
//! These are only guesses. A blurred run is right whatever is chosen, though a bad choice lets it rule out nothing.

use crate::techniques::locfaults::failing::Failing;
use faultline_exec::{Blur, Datum, Event, Fault, Location, Machine, Next, Outcome};
use faultline_ir::{FunctionKind, Instr};

/// A shorter run has so few sets of deviations that trying them is quicker than ruling them out.
const LEAST_CONDITIONS: u64 = 40;

pub(super) struct Sketch<'a> {
    /// The run, paused at the start of its entry function.
    pub(super) start: Machine<'a>,
    /// The arrays that the program's own statements assign to.
    pub(super) blur: Blur,
    /// The last values that the failed check read from memory, or that the test found wrong.
    pub(super) witnesses: Vec<i32>,
    pub(super) conditions: u64,
}

impl<'a> Sketch<'a> {
    pub(super) fn of(failing: &Failing<'a>) -> Option<Self> {
        if failing.options.deviations < 2 || failing.walk.machine.steps() < LEAST_CONDITIONS {
            return None;
        }
        let mut machine = failing.session.start(failing.case, Some(failing.unwind));
        let mut conditions = 0;
        while machine.outcome().is_none() && machine.frames().next()?.function.kind == FunctionKind::Initialiser {
            machine.step(&mut |event, _: &Machine| conditions += u64::from(matches!(event, Event::Branch { .. })));
        }
        // A blurred run cannot start before the entry, so it would miss the deviations of those conditions.
        if conditions > 0 {
            return None;
        }
        let (start, mut blur, mut loaded, mut assigns) = (machine.clone(), Blur::default(), Vec::new(), false);
        let outcome = machine.run(&mut |event, machine: &Machine| match event {
            Event::Step(_) => {
                loaded.clear();
                assigns = matches!(machine.frame().next(), Next::Instr(Instr::Assign { .. }));
            }
            Event::Branch { .. } => conditions += 1,
            Event::Load(cell) => loaded.extend(machine.memory().read(cell).map(|bits| bits as i32)),
            Event::Store { location: Location::Cell(cell), .. } if assigns => {
                machine.memory().target(cell).into_iter().for_each(|object| blur.add(cell.object, object));
            }
            _ => {}
        });
        failing.session.charge(machine.steps());
        let witnesses = match outcome {
            Outcome::Failed(failure) if matches!(failure.fault, Fault::Assertion | Fault::Postcondition) => {
                loaded.into_iter().rev().take(2).collect()
            }
            _ => wrong_element(&machine).map(Vec::from).unwrap_or_default(),
        };
        (conditions >= LEAST_CONDITIONS && !blur.is_empty()).then_some(Self { start, blur, witnesses, conditions })
    }
}

/// An element of an array that a run has returned or left behind, and the one that its test expects instead.
fn wrong_element(ended: &Machine) -> Option<[i32; 2]> {
    let of_result = || {
        let found = ended.datum(ended.result()?, &ended.program.functions[ended.entry()].result);
        last_difference(&found, ended.case().expected.result.as_ref().filter(|it| matches!(it, Datum::List(_)))?)
    };
    let (position, wanted) = match ended.wrong_argument() {
        Some(argument) => argument,
        None => return of_result(),
    };
    last_difference(&ended.argument(*position)?, wanted)
}

fn last_difference(found: &Datum, wanted: &Datum) -> Option<[i32; 2]> {
    match (found, wanted) {
        (&Datum::Scalar(found), &Datum::Scalar(wanted)) => (found != wanted).then_some([found as i32, wanted as i32]),
        (Datum::List(found), Datum::List(wanted)) => {
            found.iter().zip(wanted).rev().find_map(|(found, wanted)| last_difference(found, wanted))
        }
        _ => None,
    }
}
