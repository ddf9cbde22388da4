//! Exceptions that nothing catches, and the assertions of unit tests.

use crate::base::words::cut_short;
use faultline_exec::{Crash, Failure, Fault, Frame, Machine, Pointer};

const MAX_MESSAGE: usize = 200;
/// An exception names this many of the calls that it passed through, the innermost.
const MAX_CALLS: usize = 4;

/// The class of an exception, and its message if it has one.
fn parts(machine: &Machine, exception: Pointer) -> (String, Option<String>) {
    let (program, memory) = (machine.program, machine.memory());
    let class = memory.class_of(program, exception).map(|class| program.classes[class].name.clone());
    let message =
        memory.read(exception).ok().filter(|&message| message != 0).map(|message| memory.java_string(message));
    let on_one_line =
        |text: String| cut_short(text.replace('\n', "\\n").chars().filter(|it| !it.is_control()), MAX_MESSAGE);
    (class.unwrap_or_default(), message.map(on_one_line))
}

/// Such as `IllegalStateException ("empty")`.
pub(super) fn named(machine: &Machine, exception: Pointer) -> String {
    match parts(machine, exception) {
        (class, Some(message)) => format!("{class} (\"{message}\")"),
        (class, None) => class,
    }
}

/// Whether the failure is that of an assertion in a unit test.
pub(crate) fn fails_a_test(machine: &Machine, failure: Failure) -> bool {
    failed_assertion(machine, failure).is_some()
}

/// What a failed assertion of a unit test says, if that is what the failure is.
pub(super) fn failed_assertion(machine: &Machine, failure: Failure) -> Option<String> {
    let (Fault::Crash(Crash::Thrown(exception), _), program) = (failure.fault, machine.program) else { return None };
    let (class, message) = parts(machine, Pointer::to(exception));
    let is_assertion = class.starts_with("Assertion") || class == "ComparisonFailure";
    let is_of_test = is_assertion && !program.is_own_site(failure.at.site);
    is_of_test.then(|| message.unwrap_or_else(|| "an assertion fails".to_owned()))
}

/// The frames that wait for the running one, innermost first. The library's are left out, and so is the stand-in
/// through which a state machine has called the running method.
pub(super) fn callers<'m, 'p>(machine: &'m Machine<'p>) -> impl Iterator<Item = &'m Frame<'p>> {
    let running = machine.frame();
    let is_stand_in = |it: &Frame| it.id != running.id && it.function.name_span == running.function.name_span;
    machine.frames().rev().skip(1).filter(move |it| !it.is_library() && !is_stand_in(it))
}

/// Such as ", on its way through pop, evaluate and main". The call that it was thrown in is named elsewhere.
pub(super) fn way_through(machine: &Machine) -> String {
    let callers = callers(machine).filter(|it| machine.program.is_own(it.function.span));
    let mut names: Vec<_> = callers.map(|frame| frame.function.name.as_str()).collect();
    names.dedup();
    let more = if names.len() > MAX_CALLS { " and others" } else { "" };
    names.truncate(MAX_CALLS);
    if names.is_empty() {
        String::new()
    } else {
        format!(", and nothing catches it in {}{more}", crate::base::words::listed(&names, "or"))
    }
}
