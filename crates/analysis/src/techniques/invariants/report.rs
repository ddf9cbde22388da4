//! Claims and their verdicts, for people.

use crate::base::parameters::length_parameter;
use crate::base::session::{Quantified, Session};
use crate::base::words::{counted, listed, words};
use crate::services::inference::Setting;
use crate::services::inference::claims::{Claim, Proof, Role, Verdict};
use crate::services::inference::points::ProgramPoint;
use faultline_api::{Caveat, CaveatKind, Edit, Invariant, InvariantReport, InvariantStatus};
use faultline_encode::merged::Point;
use faultline_ir::{Instr, LocalId, Place, Scalar, Span, Type};

pub(super) fn invariant(session: &Session, setting: &Setting, point: &ProgramPoint, claim: &Claim) -> Invariant {
    let input = claim.refutation().map(|case| session.trial_of(String::new(), case.clone()).input);
    // Only a typed claim can be untested, since a guess was made from runs that put it to the test.
    let is_untested = claim.role == Role::Typed && !claim.is_tested;
    let (status, reason) = match claim.verdict {
        Verdict::Proved(Proof::Unfolding) if is_untested => {
            (InvariantStatus::Unknown, "no run gets there and meets its premise, so it says nothing".to_owned())
        }
        Verdict::Open(Some(depth)) | Verdict::Stuck(Some(depth)) if is_untested && depth.bound.is_some() => {
            (InvariantStatus::Unknown, format!("among runs {}, none gets there and meets its premise", depth.limits()))
        }
        Verdict::Refuted(_) => (InvariantStatus::Refuted, "an input breaks it".to_owned()),
        Verdict::Proved(_) if setting.reads_stdin.get() => {
            (InvariantStatus::HoldsWithinBound, "true whenever standard input is well formed".to_owned())
        }
        Verdict::Proved(Proof::Unfolding) => (InvariantStatus::Proved, "no run exceeds the bound".to_owned()),
        Verdict::Proved(Proof::Induction) => (InvariantStatus::Proved, "by induction".to_owned()),
        Verdict::Open(Some(depth)) | Verdict::Stuck(Some(depth)) if depth.bound.is_some() => {
            (InvariantStatus::HoldsWithinBound, format!("true of runs {}", depth.limits()))
        }
        Verdict::Open(_) | Verdict::Stuck(_) => (InvariantStatus::Unknown, "the solver did not finish".to_owned()),
        Verdict::Doubtful(what) => (InvariantStatus::Unknown, format!("the solver cannot follow {what}")),
    };
    // A claim that was checked only for a range of inputs may not be written into the program without that range.
    let may_be_inserted = setting.range.is_none() || range_clause(session, setting).is_some();
    let clause = clause(session, point, claim).filter(|_| may_be_inserted);
    let (insertion, reading) =
        (clause.map(|(offset, it)| insertion(session, offset, &it)), reading(session, point, claim));
    let (line, text) = (point.line, claim.text.clone());
    Invariant { point: point.name.clone(), line, text, status, input, reason, ranges: Vec::new(), insertion, reading }
}

/// As in a postcondition, a parameter that a claim about an exit names has its value on entry. The user is told so if
/// the function assigns to that parameter.
fn reading(session: &Session, point: &ProgramPoint, claim: &Claim) -> Option<String> {
    if claim.role != Role::Typed || !matches!(point.location.1, Point::Exit | Point::Return(_)) {
        return None;
    }
    let function = &session.program.functions[point.location.0];
    let is_assigned = |&&parameter: &&LocalId| {
        function
            .instrs()
            .flat_map(Instr::writes)
            .any(|write| matches!(write.place, Place::Local(it) if it == parameter))
    };
    let is_named_bare =
        |name: &&String| words(&claim.code.replace(&format!("\\old({name})"), "")).any(|word| word == *name);
    let names = function.parameters.iter().filter(is_assigned).map(|&parameter| &function.locals[parameter].name);
    let names: Vec<_> = names.filter(is_named_bare).map(|name| format!("`{name}`")).collect();
    let names = Some(listed(&names, "and")).filter(|names| !names.is_empty())?;
    Some(format!("As in a postcondition, this takes {names} from the start of the call, and not from its end."))
}

/// The edit that makes the range of inputs a precondition of the entry.
pub(super) fn range_insertion(session: &Session, setting: &Setting) -> Option<Edit> {
    let clause = range_clause(session, setting).filter(|clause| !clause.is_empty())?;
    Some(insertion(session, session.function().span.start, &format!("requires {clause};")))
}

/// The condition that every number of the input lies in the range. It is `None` if no precondition can say that, as
/// of standard input.
fn range_clause(session: &Session, setting: &Setting) -> Option<String> {
    let ((low, high), function) = (setting.range?, session.function());
    if session.takes_values_as_it_runs() {
        return None;
    }
    let within = |number: &str| format!("{low} <= {number} && {number} <= {high}");
    let mut parts = Vec::new();
    for (position, parameter) in function.parameter_locals().enumerate() {
        let name = &parameter.name;
        match &parameter.ty {
            Type::Number(Scalar::Bool) => {}
            Type::Number(_) | Type::Char(_) => parts.push(within(name)),
            Type::Pointer(element) if matches!(**element, Type::Number(_)) => {
                let end = &match length_parameter(session.program, function, position) {
                    Some(length) => function.locals[length].name.clone(),
                    None if session.program.semantics().arrays_know_their_length => format!("{name}.length"),
                    None => return None,
                };
                let (variable, body) = ("index_", &within(&format!("{name}[index_]")));
                parts.push((session.spelling().quantified)(Quantified {
                    for_all: true,
                    variable,
                    first: 0,
                    end,
                    body,
                }));
            }
            _ => return None,
        }
    }
    Some(parts.join(" && "))
}

/// The clause that states a claim, and the offset before which it belongs. A claim about one `return` of several cannot
/// be written as a clause.
pub(super) fn clause(session: &Session, point: &ProgramPoint, claim: &Claim) -> Option<(u32, String)> {
    let function = &session.program.functions[point.location.0];
    let (word, span) = match point.location.1 {
        Point::Entry => ("requires", function.span),
        Point::Exit => ("ensures", function.span),
        Point::LoopHead(id) if function.loops[id].is_statement => {
            (session.spelling().loop_invariant, function.loops[id].span)
        }
        _ => return None,
    };
    let code = claim.code.split_whitespace().collect::<Vec<_>>().join(" ");
    Some((span.start, format!("{word} {code};")))
}

/// The edit that inserts a clause. The clause gets a line of its own if the code that it belongs to starts a line.
fn insertion(session: &Session, offset: u32, clause: &str) -> Edit {
    let before = session.places.source[..offset as usize].rsplit('\n').next().unwrap_or_default();
    let text = if before.trim().is_empty() { format!("//@ {clause}\n{before}") } else { format!("/*@ {clause} */ ") };
    Edit { range: session.places.range(Span { start: offset, end: offset }), text }
}

pub(super) fn caveats(session: &Session, setting: &Setting, has_runs: bool) -> Vec<Caveat> {
    let mut caveats = crate::services::check::caveats::of_any_proof(session);
    if !has_runs {
        let text = "No run was found that meets the precondition and ends, so a claim may hold for want of any.";
        caveats.insert(0, Caveat::new(CaveatKind::ImpossiblePrecondition, text));
    }
    caveats.extend(setting.range.map(|(low, high)| {
        Caveat::new(CaveatKind::Range, format!("Claims are about inputs whose numbers lie in {low}..{high}."))
    }));
    caveats
}

pub(super) fn summary(report: &InvariantReport, are_given: bool) -> String {
    let Some(first) = report.rounds.first() else { return "No guess was made yet.".to_owned() };
    let count = |status| report.invariants.iter().filter(|invariant| invariant.status == status).count();
    let statuses = [
        (InvariantStatus::Proved, "proved"),
        (InvariantStatus::HoldsWithinBound, "true within the bound"),
        (InvariantStatus::Unknown, "undecided"),
    ];
    let left =
        statuses.into_iter().filter(|it| count(it.0) > 0).map(|(status, words)| format!("{} {words}", count(status)));
    let (left, refuted): (Vec<_>, usize) =
        (left.collect(), report.rounds.iter().map(|round| round.refuted.len()).sum());
    let runs = counted(first.runs, if are_given { "passing test" } else { "generated run" });
    let guessed = format!("{runs} suggested {}.", counted(first.guesses, "invariant"));
    let checked = match refuted {
        0 => String::new(),
        _ => format!(
            " Over {}, {refuted} {} refuted.",
            counted(report.rounds.len(), "round"),
            if refuted == 1 { "guess was" } else { "guesses were" }
        ),
    };
    if left.is_empty() {
        format!("{guessed}{checked}")
    } else {
        format!("{guessed}{checked} That leaves {}.", listed(&left, "and"))
    }
}
