//! A run as a person steps through it: its statements and conditions, each with the state that it leaves.

mod memory;
mod objects;
mod runs;
mod seen;
mod variables;

pub(crate) use memory::memory;
pub(crate) use runs::{parting, runs};
pub(crate) use seen::{assigned_global, is_a_step, is_seen, is_statement};
pub(crate) use variables::{Held, brief_value, flat_array};

use crate::Refusable;
use crate::base::session::Session;
use crate::services::explain;
use faultline_api::{Caller, Effect, Step, Steps, StepsQuery, Variable};
use faultline_exec::{Event, Frame, Limit, Location, Machine, Occurrence, Outcome};
use faultline_ir::{Local, LocalId};

const MAX_WINDOW: usize = 1000;
const MAX_STACK: usize = 8;
const MAX_CALLERS: usize = 64;
const MAX_OUTPUT_BYTES: usize = 4000;

/// Runs to the end, to count the steps, and describes those in the window. The last step says how the run ended.
pub(crate) fn steps(session: &Session, query: &StepsQuery) -> Refusable<Steps> {
    let case = session.replayed_case(&query.replay)?;
    let mut machine = session.start_replay(&case, &query.replay);
    let window = query.start..query.start.saturating_add(query.count.min(MAX_WINDOW));
    let (has_pointers, has_links) = (memory::has_pointers(machine.program), memory::has_links(machine.program));
    let mut steps = Steps { start: query.start, has_pointers, has_links, ..Steps::default() };
    let mut last = None;
    while machine.outcome().is_none() {
        last = machine.at().or(last);
        let Some(at) = machine.at().filter(|_| is_a_step(&machine)) else {
            machine.step(&mut ());
            continue;
        };
        let deviations = machine.pending_deviations().len();
        if window.contains(&steps.total) {
            steps.steps.push(watch(session, &mut machine, at));
        } else {
            machine.step(&mut ());
        }
        if machine.pending_deviations().len() < deviations {
            steps.deviated.push(steps.total);
        }
        steps.total += 1;
    }
    if let (Some(outcome), Some(last)) = (machine.outcome(), last) {
        if window.contains(&steps.total) {
            steps.steps.push(ending(session, &machine, outcome, last));
        }
        steps.total += 1;
    }
    Ok(steps)
}

/// Takes one step and describes it.
fn watch(session: &Session, machine: &mut Machine, at: Occurrence) -> Step {
    let span = session.program.sites[at.site].span;
    let (before, depth) = (variables::in_scope(machine, machine.frame(), span, None), machine.depth());
    let mut step = describe(session, machine, depth, at, Effect::Plain, Vec::new());
    let (mut is_return, mut stored) = (false, None);
    machine.step(&mut |event, machine: &Machine| match event {
        Event::Branch { value, taken, .. } => step.effect = Effect::Tested { value, deviated: value != taken },
        Event::Store { location: Location::Cell(cell), .. } => stored = Some(cell),
        Event::Leave { result, .. } => {
            is_return = true;
            if let Some(bits) = result {
                step.effect = Effect::Returned(variables::value(machine, bits, &machine.frame().function.result));
            }
        }
        _ => {}
    });
    if is_return {
        return Step { variables: before, ..step };
    }
    // After a call the run is inside the callee, so the new variables are its parameters.
    let is_call = has_entered(machine, depth);
    let depth = depth + usize::from(is_call);
    let frame = machine.frames().nth(depth).unwrap_or(machine.frame());
    let function = frame.function;
    let is_made = |(id, local): &(LocalId, &Local)| {
        if is_call { function.passed().any(|it| it == *id) } else { span.contains(local.span) }
    };
    let made: Vec<_> = function.locals.iter().filter(is_made).map(|(_, local)| &local.name).collect();
    let mut after =
        variables::in_scope(machine, frame, if is_call { variables::opening(machine) } else { span }, stored);
    for variable in &mut after {
        let old = before.iter().find(|old| old.name == variable.name && old.value != variable.value && !is_call);
        variable.was = if made.contains(&&variable.name) && variable.value != variables::UNSET {
            Some(String::new())
        } else {
            old.map(|old| if old.value == variables::UNSET { String::new() } else { old.value.clone() })
        };
    }
    describe(session, machine, depth, at, step.effect, after)
}

/// Whether a step that began at `depth` was a call of the user's function. A callback has the library's frames between.
fn has_entered(machine: &Machine, depth: usize) -> bool {
    machine.depth() == depth + 1
}

fn ending(session: &Session, machine: &Machine, outcome: Outcome, last: Occurrence) -> Step {
    let (at, summary) = match outcome {
        Outcome::Passed => (last, "The run passes.".to_owned()),
        Outcome::Failed(failure) => {
            (failure.at, format!("The run fails: {}.", explain::message(session, machine, failure)))
        }
        Outcome::Excluded(at) => (at, "The run breaks this assumption, so it says nothing.".to_owned()),
        Outcome::Cut => (last, "The run is cut here, as it would pass the bound.".to_owned()),
        Outcome::TooLarge(Limit::Unmodelled(gap)) => {
            (last, format!("The run stops here, as Faultline cannot follow {}.", gap.name()))
        }
        Outcome::TooLarge(_) => (last, "The run stops here, as it needs more memory than it may have.".to_owned()),
    };
    let here = machine.at().unwrap_or(last);
    let variables = variables::in_scope(machine, machine.frame(), session.program.sites[here.site].span, None);
    let effect = Effect::Ended { failed: outcome.failure().is_some(), summary };
    describe(session, machine, machine.depth(), at, effect, variables)
}

/// Frames that lie deeper than `depth` are left out.
fn describe(
    session: &Session,
    machine: &Machine,
    depth: usize,
    at: Occurrence,
    effect: Effect,
    variables: Vec<Variable>,
) -> Step {
    let seen = || {
        machine
            .frames()
            .rev()
            .skip(machine.depth().saturating_sub(depth))
            .filter(|frame| is_seen(session.program, frame.function))
    };
    let mut stack: Vec<_> = seen().take(MAX_STACK).map(|frame| frame.function.name.clone()).collect();
    let calls = seen().count();
    if calls > MAX_STACK {
        stack.push(format!("{} more", calls - MAX_STACK));
    }
    stack.reverse();
    let (earlier, end) = machine.output().split_at(machine.output().len().saturating_sub(MAX_OUTPUT_BYTES));
    let output = format!("{}{}", if earlier.is_empty() { "" } else { "…" }, String::from_utf8_lossy(end));
    let callers: Vec<_> =
        seen().skip(1).take(MAX_CALLERS).filter_map(|frame| caller(session, machine, frame)).collect();
    let unlisted_callers = calls.saturating_sub(1 + callers.len());
    let (text, at) = (session.places.site_text(at.site), session.occurrence(at));
    let outside = machine.frames().take_while(|frame| !is_seen(session.program, frame.function));
    let calls_in = outside.filter(|frame| !frame.function.is_standard() && calls > 0).last();
    let called_from = calls_in.and_then(|it| session.supporting_place(session.program.sites[it.next().site()?].span));
    Step { at, text, effect, variables, stack, output, callers, unlisted_callers, called_from }
}

fn caller(session: &Session, machine: &Machine, frame: &Frame) -> Option<Caller> {
    let call = frame.next().site()?;
    Some(Caller {
        function: frame.function.name.clone(),
        line: session.places.line(call),
        variables: variables::of_frame(machine, frame, session.program.sites[call].span, None),
    })
}
