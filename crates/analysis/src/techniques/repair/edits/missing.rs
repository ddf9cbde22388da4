//! The edits that add a statement: a reset, an update, a way out of a loop, a line break, or a guard.

use super::placing::{self, could_skip_check, ends_in_jump, is_in_loop, is_jump, loops, statements_of};
use super::shapes::{is_integer, is_literal, is_print};
use super::{Edit, MAX_BORROWED, size};
use crate::services::mutate::{Class, Declared, Mutation, Outline, Role, are_alike, class_name, pointee};
use faultline_syntax::Span;
use faultline_syntax::ast::BinaryOp::{Ge, Gt, Le, Lt};
use faultline_syntax::ast::{Expr, ExprKind, Function, Loop, LoopKind, Stmt, StmtKind, TypeKind};
use indexmap::{IndexMap, IndexSet};

const NEAREST_VALUES: usize = 4;
const COLLECTIONS: &[&str] = &["List", "Set", "Deque", "Queue", "Stack"];

pub(super) fn usual(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (repeated, statement, in_block) in loops(outline) {
        let place = |part: &str| format!("{part} the loop of line {}", outline.lines.line(statement.span.start));
        for code in resets(outline, repeated, statement) {
            let parts = placing::at_start(outline, &repeated.body, &code);
            edits.push(added(size::STATEMENT, parts, &code, &place("at the start of")));
        }
        for code in updates(outline, repeated).into_iter().filter(|_| !ends_in_jump(&repeated.body)) {
            let parts = placing::at_end(outline, &repeated.body, &code);
            edits.push(added(size::NAME, parts, &code, &place("at the end of")));
        }
        if in_block && outline.spots.iter().any(|it| is_print(it.expr) && repeated.body.span.contains(it.expr.span)) {
            let code = outline.spelling.prints_line_break;
            edits.push(added(size::STATEMENT, placing::after(outline, statement, code), code, &place("after")));
        }
        for code in restarts(outline, repeated, statement).into_iter().filter(|_| in_block) {
            edits.push(added(size::STATEMENT, placing::before(outline, statement, &code), &code, &place("before")));
        }
    }
    for (statement, _) in &outline.statements {
        edits.extend(exits(outline, statement));
        edits.extend(records(outline, statement));
    }
    edits
}

pub(super) fn further(outline: &Outline) -> Vec<Edit> {
    let mut edits: Vec<_> = loops(outline).flat_map(|(repeated, ..)| copies(outline, repeated)).collect();
    for function in outline.functions().filter(|it| !it.modifiers.is_model) {
        edits.extend(base_cases(outline, function));
        edits.extend(additions(outline, function));
    }
    edits
}

fn added(size: u32, parts: Vec<Mutation>, code: &str, place: &str) -> Edit {
    Edit::worded(size, parts, format!("add `{code}` {place}"))
}

/// The variables that some code gives a new value, and that are declared outside it.
fn changed_in<'o, 'a>(outline: &'o Outline<'a>, code: Span) -> Vec<&'o Declared<'a>> {
    let is_write = |parent: &Expr| matches!(parent.kind, ExprKind::Assign { .. } | ExprKind::Step { .. });
    let targets = outline.spots.iter().filter(|it| it.role == Role::Target && it.parent.is_some_and(is_write));
    let variables = targets.filter(|it| code.contains(it.expr.span)).filter_map(|it| outline.variable(it.expr));
    let outer = variables.filter(|it| !code.contains(it.name.span));
    outer.map(|it| (it.name.span, it)).collect::<IndexMap<_, _>>().into_values().take(MAX_BORROWED).collect()
}

/// The statement that gives a variable the value which it had first, or else 0.
fn reset(outline: &Outline, variable: &Declared) -> Option<String> {
    let name = &variable.name.text;
    let assigned = outline.spots.iter().find_map(|spot| match &spot.expr.kind {
        ExprKind::Assign { op: None, target, value, .. } if outline.text(target.span) == name => Some(&**value),
        _ => None,
    });
    let is_constant =
        |value: &&Expr| is_literal(outline, value) || matches!(value.kind, ExprKind::Bool(_) | ExprKind::String(_));
    let first = variable.variable.and_then(|it| it.value.as_ref()).or(assigned).filter(is_constant);
    let value = first.map(|it| outline.text(it.span)).or((variable.class == Class::Number).then_some("0"))?;
    Some(format!("{name} = {value};"))
}

/// What an inner loop or a branch builds up may have to start afresh in each iteration.
fn resets(outline: &Outline, repeated: &Loop, statement: &Stmt) -> Vec<String> {
    let inner =
        statements_of(&repeated.body).iter().filter(|it| matches!(it.kind, StmtKind::Loop(_) | StmtKind::If { .. }));
    let variables =
        inner.flat_map(|it| changed_in(outline, it.span)).filter(|it| !statement.span.contains(it.name.span));
    let codes: IndexSet<_> = variables.filter_map(|variable| reset(outline, variable)).collect();
    codes.into_iter().collect()
}

/// A loop may go on from the value that the loop before it has left in a variable.
fn restarts(outline: &Outline, repeated: &Loop, statement: &Stmt) -> Vec<String> {
    let previous =
        loops(outline).map(|it| it.1.span).filter(|it| it.end <= statement.span.start).max_by_key(|it| it.end);
    let used = Vec::from_iter(previous.into_iter().flat_map(|it| changed_in(outline, it)).map(|it| it.name.span));
    let starts_afresh = matches!(repeated.kind, LoopKind::For { start: Some(_), .. });
    let variables = changed_in(outline, if starts_afresh { repeated.body.span } else { statement.span });
    let reused = variables.into_iter().filter(|it| used.contains(&it.name.span));
    reused.filter_map(|variable| reset(outline, variable)).collect()
}

/// The steps of each variable that a loop tests, unless every iteration already changes it.
fn updates<'a>(outline: &Outline<'a>, repeated: &'a Loop) -> Vec<String> {
    let (LoopKind::While(test) | LoopKind::DoWhile(test) | LoopKind::For { condition: Some(test), step: None, .. }) =
        &repeated.kind
    else {
        return Vec::new();
    };
    let plain = statements_of(&repeated.body).iter().filter(|it| matches!(it.kind, StmtKind::Expr(_)));
    let changed: Vec<_> = plain.flat_map(|it| changed_in(outline, it.span)).map(|it| it.name.span).collect();
    let tested = outline.spots.iter().filter(|it| test.span.contains(it.expr.span));
    let mut codes = IndexSet::new();
    for variable in tested.filter_map(|it| outline.variable(it.expr)).filter(|it| !changed.contains(&it.name.span)) {
        let name = &variable.name.text;
        if is_captured(outline, name) {
            continue;
        }
        if is_integer(variable.ty) {
            codes.extend([format!("{name}++;"), format!("{name}--;"), format!("{name} /= 10;")]);
        }
        let of_struct = pointee(variable.ty).into_iter().flat_map(|it| outline.fields(it)).map(|it| (&it.name, &it.ty));
        let of_class = class_name(variable.ty).into_iter().flat_map(|it| outline.fields_of_class(it));
        let fields = of_struct.chain(of_class.map(|it| (&it.name, &it.ty)));
        let links = fields.filter(|(_, ty)| are_alike(ty, variable.ty));
        codes
            .extend(links.map(|(link, _)| format!("{name} = {name}{}{};", outline.spelling.field_selector, link.text)));
    }
    codes.into_iter().collect()
}

/// A branch in a loop may have to end the loop or the iteration, and one that prints the answer may have to end the
/// function.
fn exits(outline: &Outline, statement: &Stmt) -> Vec<Edit> {
    let StmtKind::If { branches, otherwise } = &statement.kind else { return Vec::new() };
    if could_skip_check(outline, statement.span) {
        return Vec::new();
    }
    let is_looped = is_in_loop(outline, statement.span);
    let function = outline.functions().find(|it| it.span.contains(statement.span));
    let leaves = function.and_then(|it| match it.result.kind {
        TypeKind::Void => Some("return;"),
        _ => (it.name.text == "main").then_some("return 0;"),
    });
    let mut edits = Vec::new();
    for body in branches.iter().map(|branch| &branch.body).chain(otherwise.as_deref()) {
        let last = statements_of(body).last().map(|it| &it.kind);
        let prints = matches!(last, Some(StmtKind::Expr(call)) if is_print(call));
        let jumps = ["break;", "continue;"].into_iter().filter(|_| is_looped && !ends_in_jump(body));
        for code in jumps.chain(leaves.filter(|_| prints)) {
            edits.push(added(size::STATEMENT, placing::at_end(outline, body, code), code, "at the end of the branch"));
        }
    }
    if is_looped && otherwise.is_none() {
        let code = "else break;";
        edits.push(added(size::TERM, placing::after(outline, statement, code), code, "after the `if`"));
    }
    edits
}

/// A branch that has found a new greatest or least value may have to remember it.
fn records(outline: &Outline, statement: &Stmt) -> Vec<Edit> {
    let StmtKind::If { branches, .. } = &statement.kind else { return Vec::new() };
    let mut edits = Vec::new();
    for branch in branches.iter().filter(|it| !ends_in_jump(&it.body) && is_in_loop(outline, statement.span)) {
        let ExprKind::Binary { op: Lt | Le | Gt | Ge, left, right, .. } = &branch.condition.kind else { continue };
        for (best, found) in [(left, right), (right, left)].into_iter().filter(|(_, found)| !is_literal(outline, found))
        {
            if let Some(best) = outline.variable(best).filter(|it| !is_captured(outline, &it.name.text)) {
                let code = format!("{} = {};", best.name.text, outline.text(found.span));
                edits.push(added(
                    size::STATEMENT,
                    placing::at_end(outline, &branch.body, &code),
                    &code,
                    "at the end of the branch",
                ));
            }
        }
    }
    edits
}

/// Java lets a lambda or an inner class use a local only if that never changes.
fn is_captured(outline: &Outline, name: &str) -> bool {
    outline.unit.classes.iter().flat_map(|class| class.free_names.iter().flatten()).any(|free| free == name)
}

/// A loop reads a variable that it never changes, though it may be meant to hold the previous value of another.
fn copies(outline: &Outline, repeated: &Loop) -> Vec<Edit> {
    let StmtKind::Block(body) = &repeated.body.kind else { return Vec::new() };
    let changed = changed_in(outline, body.span);
    let read = outline.spots.iter().filter(|it| body.span.contains(it.expr.span));
    let kept = read.filter_map(|it| outline.variable(it.expr)).filter(|it| {
        let first = it.variable.and_then(|variable| variable.value.as_ref());
        let is_placeholder =
            |value: &Expr| is_literal(outline, value) || ["null", "NULL"].contains(&outline.text(value.span));
        first.is_some_and(is_placeholder) && changed.iter().all(|other| other.name.span != it.name.span)
    });
    let kept: IndexMap<_, _> = kept.map(|it| (&it.name.text, it.ty)).collect();
    let mut edits = Vec::new();
    for (name, ty) in kept.into_iter().filter(|(name, _)| !is_captured(outline, name)).take(MAX_BORROWED) {
        for statement in body.statements.iter().rev().take(2) {
            let others = outline.names_of_type(ty, statement.span.start).into_iter().filter(|other| other != name);
            for code in others.map(|other| format!("{name} = {other};")) {
                edits.push(added(
                    size::TERM,
                    placing::before(outline, statement, &code),
                    &code,
                    "before the statement",
                ));
                if !is_jump(statement) {
                    edits.push(added(
                        size::TERM,
                        placing::after(outline, statement, &code),
                        &code,
                        "after the statement",
                    ));
                }
            }
        }
    }
    edits
}

/// A function that has no answer of its own for the smallest numbers.
fn base_cases(outline: &Outline, function: &Function) -> Vec<Edit> {
    let Some(body) = function.body.as_ref().filter(|it| !outline.has_check(it.span)) else { return Vec::new() };
    let Some(first) = body.statements.iter().find(|it| !matches!(it.kind, StmtKind::Variables(_))) else {
        return Vec::new();
    };
    let answers: &[_] = match (&function.result.kind, outline.spelling.truth_values) {
        (TypeKind::Void, _) => &[""],
        (TypeKind::Bool, Some(_)) => &[" false", " true"],
        (TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Long { .. }, _) => &[" 0", " 1"],
        _ => &[],
    };
    let mut edits = Vec::new();
    for parameter in function.parameters.iter().filter(|it| is_integer(&it.ty) && outline.may_edit(first)) {
        for (test, answer) in
            ["<= 1", "<= 0", "< 0"].into_iter().flat_map(|test| answers.iter().map(move |it| (test, it)))
        {
            let code = format!("if ({} {test}) return{answer};", parameter.name.text);
            edits.push(added(size::CLAUSE, placing::before(outline, first, &code), &code, "before the statement"));
        }
    }
    edits
}

/// A value that is never put into a collection, at the end of a branch or a loop, or before the last `return`.
fn additions(outline: &Outline, function: &Function) -> Vec<Edit> {
    let Some(body) = function.body.as_ref().filter(|_| outline.has_objects()) else { return Vec::new() };
    let blocks =
        outline.statements.iter().filter(|it| body.span.contains(it.0.span) && matches!(it.0.kind, StmtKind::Block(_)));
    let lasts = blocks.filter_map(|it| statements_of(it.0).last()).chain(body.statements.last());
    let mut edits = Vec::new();
    for last in lasts.filter(|it| outline.may_edit(it)) {
        for collection in outline.visible_at(last.span.start).filter(|it| is_collection(it)).take(MAX_BORROWED) {
            let TypeKind::Class { arguments, .. } = &collection.ty.kind else { continue };
            let element = arguments.as_deref().and_then(<[_]>::first);
            let is_element = |it: &&Declared| match element {
                Some(ty) => are_alike(ty, it.ty) || (Class::of(ty), it.class) == (Class::Number, Class::Number),
                None => !is_collection(it),
            };
            for value in outline.visible_at(last.span.start).filter(is_element).take(NEAREST_VALUES) {
                let code = format!("{}.add({});", collection.name.text, value.name.text);
                edits.push(match is_jump(last) {
                    true => added(size::CLAUSE, placing::before(outline, last, &code), &code, "before the statement"),
                    false => {
                        added(size::CLAUSE, placing::after(outline, last, &code), &code, "at the end of the block")
                    }
                });
            }
        }
    }
    edits
}

pub(super) fn is_collection(variable: &Declared) -> bool {
    class_name(variable.ty).is_some_and(|class| COLLECTIONS.iter().any(|ending| class.ends_with(ending)))
}
