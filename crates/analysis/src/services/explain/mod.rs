//! What happened on a run, in a beginner's words.

mod contract;
mod exceptions;
mod heap;
mod overrun;
mod warnings;

pub(crate) use overrun::outlook;
pub(crate) use warnings::Warnings;

pub(crate) use exceptions::fails_a_test;

use crate::base::session::Session;
use crate::base::trial::values;
use crate::services::printout::expected_output;
use faultline_api::{self as api, FailureKind};
use faultline_exec::{
    Crash, Failure, Fault, Limit, MAX_ARRAY_CELLS, MAX_LIVE_BLOCKS, Machine, Nesting, Next, Occurrence,
};
use faultline_ir::{Check, ExprId, ExprKind, Instr, Program, SiteKind, Span, Type};

/// A report names at most this many of the calls around a failure, the outermost.
const MAX_CALLS: usize = 64;

pub(crate) fn kind(machine: &Machine, failure: Failure) -> FailureKind {
    match failure.fault {
        Fault::Postcondition => FailureKind::Postcondition,
        Fault::Precondition => FailureKind::Precondition,
        Fault::Assertion => FailureKind::Assertion,
        _ if exceptions::failed_assertion(machine, failure).is_some() => FailureKind::Assertion,
        Fault::ErrorCall => FailureKind::ErrorCall,
        Fault::WrongResult => FailureKind::WrongResult,
        Fault::WrongOutput => FailureKind::WrongOutput,
        Fault::Crash(Crash::BadIndex { .. } | Crash::OutsideBlock { .. }, _) => FailureKind::BadIndex,
        Fault::Crash(Crash::DivisionByZero, _) => FailureKind::DivisionByZero,
        Fault::Crash(..) | Fault::Undecided(_) => FailureKind::Crash,
        Fault::Deadlock => FailureKind::Deadlock,
        Fault::StepLimit => FailureKind::StepLimit,
        Fault::DepthLimit => FailureKind::DepthLimit,
        Fault::OutputLimit => FailureKind::OutputLimit,
        Fault::BlockLimit => FailureKind::BlockLimit,
    }
}

/// Describes a failure for a report. `machine` must have ended with this failure.
pub(crate) fn failure(session: &Session, machine: &Machine, failure: Failure) -> api::Failure {
    let kind = kind(machine, failure);
    let passes_by = if failure.fault == Fault::WrongOutput { accepting_comparison(machine) } else { None };
    let mut at = session.occurrence(failure.at);
    // A test that stands in the program's own text fails at its assertion, and not where the tests are started.
    let asserted = machine.ended_within().map(|site| session.program.sites[site].span);
    if let Some(span) = asserted.filter(|&span| session.program.test_code.iter().any(|test| test.contains(span))) {
        let api::Range { line, column, end_line, end_column } = session.places.range(span);
        at = api::Occurrence { line, column, end_line, end_column, ..at };
    }
    if failure.fault.is_endless() {
        at.calls.truncate(MAX_CALLS);
    }
    api::Failure { kind, at, message: message(session, machine, failure), passes_by }
}

/// The strictest comparison under which the output would be the expected one.
fn accepting_comparison(machine: &Machine) -> Option<api::Comparison> {
    let wanted = machine.case().expected.stdout.as_deref()?;
    [api::Comparison::Lines, api::Comparison::Words].into_iter().find(|&it| {
        let comparison = values::comparison(it);
        comparison.accepts(&comparison.normalised(wanted), machine.output())
    })
}

/// Says what went wrong, in words that can follow "Fails for this input:".
pub(crate) fn message(session: &Session, machine: &Machine, failure: Failure) -> String {
    let what = what_went_wrong(session, machine, failure);
    let is_local = matches!(failure.fault, Fault::Postcondition | Fault::Assertion | Fault::Crash(..));
    match inner_call(session, machine).filter(|_| is_local) {
        Some(call) => format!("in {call}, {what}"),
        None => what,
    }
}

/// Names the call that the machine is in, unless it is the entry's. The values of a failure are that call's own, and
/// must not be taken for those of the input.
fn inner_call(session: &Session, machine: &Machine) -> Option<String> {
    let (frame, caller) = (machine.frame(), exceptions::callers(machine).next()?);
    let argument = |(&parameter, &bits): (_, &u64)| match &frame.function.locals[parameter] {
        faultline_ir::Local { name, ty, .. } if ty.is_string() => format!("{name} = {}", machine.spell(bits, 20)),
        faultline_ir::Local { name, ty: Type::Pointer(_), .. } => name.clone(),
        faultline_ir::Local { name, ty, .. } => {
            format!("{name} = {}", values::shown(&machine.datum(bits, ty), ty, session.program.semantics()))
        }
    };
    let mut arguments: Vec<_> = frame.function.parameters.iter().zip(&frame.arguments).map(argument).collect();
    arguments.pop_if(|last| last == "this" && frame.function.form == faultline_ir::CallForm::Method);
    let (arguments, site) = (values::shortened(&arguments.join(", ")), caller.next().site()?);
    let is_own = session.program.is_own_site(site);
    let origin = if is_own { format!(" from line {}", session.places.line(site)) } else { String::new() };
    Some(format!("the call {}({arguments}){origin}", frame.function.name))
}

fn what_went_wrong(session: &Session, machine: &Machine, failure: Failure) -> String {
    let (line, limits) = (session.places.line(failure.at.site), machine.limits());
    let routine = heap::routine(machine).filter(|_| machine.at() == Some(failure.at));
    let inside = |routine| match session.program.is_own_site(failure.at.site) {
        true => format!("line {line} calls {routine}, which"),
        false if session.runs_unit_tests() => "the test".to_owned(),
        false => format!("{routine}, in a supporting file,"),
    };
    let place = machine.ended_within().and_then(|site| session.supporting_place(session.program.sites[site].span));
    let place = place.map(|place| format!(" ({place})")).unwrap_or_default();
    match failure.fault {
        _ if let Some(message) = exceptions::failed_assertion(machine, failure) => format!("{message}{place}"),
        Fault::Crash(Crash::Thrown(exception), _) => {
            let exception = exceptions::named(machine, faultline_exec::Pointer::to(exception));
            // A `for` over a collection calls `next` without the user having written it.
            let is_own = session.program.is_own_site(failure.at.site);
            let thrower = match routine {
                Some(_) if is_own && exception == "ConcurrentModificationException" => {
                    format!("line {line} walks a collection that has been changed since the walk began, which")
                }
                _ => routine.map_or_else(|| format!("line {line}"), inside),
            };
            format!("{thrower} throws {exception}{place}{}", exceptions::way_through(machine))
        }
        Fault::ErrorCall if session.runs_unit_tests() => "`System.exit` is called before the test has ended".to_owned(),
        Fault::Assertion | Fault::ErrorCall if let Some(routine) = routine => {
            format!("{} fails a check{place}", inside(routine))
        }
        Fault::Crash(crash, None) if let Some(routine) = routine => {
            format!("{} {}{place}", inside(routine), heap::crashed_inside(session, crash))
        }
        Fault::Postcondition | Fault::Assertion => contract::broken(session, machine, failure.at.site),
        Fault::Precondition => {
            format!(
                "{} is called wrongly: {}",
                machine.frame().function.name,
                contract::broken(session, machine, failure.at.site)
            )
        }
        Fault::ErrorCall => format!("the run reaches the error on line {line}"),
        Fault::WrongResult => wrong_result(session, machine),
        Fault::WrongOutput => wrong_output(machine),
        Fault::Crash(crash, culprit) => format!("line {line} {}", crashed(session, crash, culprit)),
        Fault::Undecided(_) => format!("line {line} cannot be evaluated"),
        Fault::Deadlock => format!("every thread is waiting, one of them on line {line}"),
        Fault::StepLimit => format!(
            "{} is still running after the limit of {}",
            busiest(session, machine),
            overrun::in_words(limits.steps)
        ),
        Fault::DepthLimit => format!("the calls on line {line} nest deeper than the limit of {}", limits.call_depth),
        Fault::OutputLimit => format!("line {line} prints more than the limit of {} MiB", limits.output_bytes >> 20),
        Fault::BlockLimit => {
            format!("line {line} allocates past the limit of {MAX_LIVE_BLOCKS} blocks that are not freed")
        }
    }
}

/// Whether a false expression belongs to an `unreachable` at which the machine has stopped.
fn says_unreachable(machine: &Machine, culprit: ExprId) -> bool {
    match machine.frame().next() {
        Next::Instr(&Instr::Check { check: Check::Unreachable, condition, .. }) => {
            machine.program.subexpressions(condition).any(|part| part == culprit)
        }
        _ => false,
    }
}

/// Whether the clause of a frame is the keyword `pure`.
fn says_pure(program: &Program, clause: Span) -> bool {
    let mut frames = program.functions.values().flat_map(|function| &function.frames);
    frames.any(|frame| frame.span == clause && frame.says_pure)
}

fn wrong_result(session: &Session, machine: &Machine) -> String {
    let function = session.function();
    if let Some((position, wanted)) = machine.wrong_argument() {
        let faultline_ir::Local { name, ty, .. } = &function.locals[function.parameters[*position]];
        let shown =
            |datum| values::shortened(&api::typed(&values::json_of_final(datum, ty, session.program.semantics())));
        let left = machine.argument(*position);
        return format!(
            "{name} ends as {}, and {} is expected",
            left.as_ref().map_or("unknown".to_owned(), shown),
            shown(wanted)
        );
    }
    let ty = &function.result;
    let shown = |datum: &_| values::shown(datum, ty, session.program.semantics());
    let wanted = machine.case().expected.result.as_ref().map(shown).unwrap_or_default();
    match machine.result() {
        Some(bits) => format!("the result is {}, and {wanted} is expected", shown(&machine.datum(bits, ty))),
        None => format!("the run ends without a result, and {wanted} is expected"),
    }
}

/// Quotes the first line that differs, with its white space visible.
fn wrong_output(machine: &Machine) -> String {
    let (got, wanted) = (machine.output(), &*expected_output(machine).unwrap_or_default());
    let same = got.iter().zip(wanted).take_while(|(a, b)| a == b).count();
    let line_start = got[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let start = line_start.max(same.saturating_sub(30));
    let skipped = if start > line_start { "…" } else { "" };
    let quoted = |text: &[u8]| match text[start..].split_inclusive(|&byte| byte == b'\n').next() {
        Some(line) => format!("{:?}", skipped.to_owned() + &values::shortened(&String::from_utf8_lossy(line))),
        None => "nothing".to_owned(),
    };
    let number = got[..same].iter().filter(|&&byte| byte == b'\n').count() + 1;
    let has_more = |text: &[u8]| text.trim_ascii_end().contains(&b'\n');
    let is_only_line = number == 1 && !has_more(got);
    let subject =
        if is_only_line { "it prints".to_owned() } else { format!("as line {number} of the output it prints") };
    let remark = if accepting_comparison(machine).is_some() { ": only white space differs" } else { "" };
    format!("{subject} {}, and {} is expected{remark}", quoted(got), quoted(wanted))
}

fn crashed(session: &Session, crash: Crash, culprit: Option<ExprId>) -> String {
    let base = culprit.map(|expr| match session.program.exprs[expr].kind {
        _ if matches!(crash, Crash::SecondFree(_) | Crash::WrongFree(_)) => expr,
        ExprKind::Offset { base, .. }
        | ExprKind::Field { base, .. }
        | ExprKind::Length(base)
        | ExprKind::Class(_, base) => base,
        ExprKind::Binary(_, _, divisor) if crash == Crash::DivisionByZero => divisor,
        _ => expr,
    });
    let name = base.map_or("it".to_owned(), |expr| session.places.expr_text(expr));
    match crash {
        Crash::Undefined(callee) => {
            format!("calls {} outside its precondition, or so that it crashes", session.program.functions[callee].name)
        }
        Crash::BadIndex { index, length: 0 } => format!("uses index {index}, and {name} is empty"),
        Crash::BadIndex { index, length } => {
            format!("uses index {index}, and {name} has only indices 0 to {}", length - 1)
        }
        Crash::DivisionByZero if name == "0" => "divides by 0".to_owned(),
        Crash::DivisionByZero => format!("divides by {name}, which is 0"),
        Crash::QuotientTooLarge => format!("divides the least integer by -1 in {name}, which crashes on x86"),
        Crash::ReadOnly => format!("writes through {name} to a string literal or a `const`, which cannot change"),
        Crash::Thrown(_) => "throws an exception".to_owned(),
        Crash::BadCast { class, wanted } => {
            let [class, wanted] = [class, wanted].map(|it| &session.program.classes[it].name);
            format!("uses {name} as {wanted}, and its class is {class}")
        }
        Crash::ClosedScanner => "uses a Scanner after it was closed".to_owned(),
        Crash::BadCodePoint => format!("prints {name} with %c, and no character has that code"),
        Crash::StrayDirective => format!("uses {name} as a format, and its % has no value to print"),
        Crash::Null => format!("follows {name}, which is null"),
        Crash::Dangling => format!("follows {name}, which points to no live variable. {}", heap::LIFE_OF_A_LOCAL),
        Crash::WrongSize => heap::crashed_inside(session, crash),
        Crash::WrongType => format!(
            "uses {name} as a pointer to another type than the array's elements have. A comparator is given their \
             addresses: for an array of `char *`, each is a `char **`"
        ),
        Crash::OutsideBlock { index: 0, length, is_cut, made } => {
            format!("follows {name}, and {}", heap::extent(session, made, length, is_cut))
        }
        Crash::OutsideBlock { index, length, is_cut, made } => {
            format!("uses index {index} of {name}, and {}", heap::extent(session, made, length, is_cut))
        }
        Crash::UseAfterFree(block) => format!("follows {name}, which points to {}", heap::history(session, block)),
        Crash::SecondFree(block) => format!("frees {name} again: it points to {}", heap::history(session, block)),
        Crash::WrongFree(within) => format!("frees {name}, which {}", heap::unfreeable(session, within)),
        Crash::NegativeSize(size) => format!("asks for an array of {size} cells"),
        Crash::BadToken => "reads a value that the input does not have".to_owned(),
    }
}

/// The loop that has gone round most often.
fn busiest(session: &Session, machine: &Machine) -> String {
    let mut function = session.function();
    let mut busiest = (0, "the program".to_owned());
    for nesting in machine.contexts().path(machine.frame().context) {
        match nesting {
            Nesting::Call { callee, .. } | Nesting::Callback { callee, .. } => {
                function = &session.program.functions[callee]
            }
            Nesting::Loop { id, iteration } => {
                if let Some(repeated) = function.loops.get(id).filter(|_| iteration > busiest.0) {
                    busiest = (iteration, format!("the loop on line {}", session.places.range(repeated.span).line));
                }
            }
        }
    }
    busiest.1
}

pub(crate) fn excluded(session: &Session, at: Occurrence) -> String {
    let what = match session.program.sites[at.site].kind {
        SiteKind::Requires => "precondition",
        SiteKind::Invariant => "invariant",
        _ => "assumption",
    };
    format!("The input breaks the {what} on line {}, so the run is no failure.", session.places.line(at.site))
}

pub(crate) fn too_large(session: &Session, machine: &Machine, limit: Limit) -> String {
    let place = machine.at().map_or("The program".to_owned(), |at| format!("Line {}", session.places.line(at.site)));
    match limit {
        Limit::ArrayCells => format!("{place} needs an array of more than the limit of {MAX_ARRAY_CELLS} cells."),
        Limit::Memory => format!("{place} takes the run past its limit on memory."),
        Limit::Unmodelled(gap) => format!("{place} stops the run, as Faultline cannot follow {}.", gap.name()),
        Limit::ContractSteps => format!("{place} has a contract that takes too many steps to evaluate."),
        Limit::ContractNumber => {
            format!("{place} has a contract with a number too large for 128 bits, or for its type.")
        }
        Limit::Threads => format!("{place} starts more threads than the limit."),
    }
}
