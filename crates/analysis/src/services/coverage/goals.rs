//! The goals that a coverage criterion sets for a component, and which of them a run meets.

use super::components::Component;
use super::flow::{Flow, Pair};
use crate::base::session::Session;
use crate::base::words::listed;
use faultline_api::Criterion;
use faultline_exec::{Case, Event, Location, Machine, Outcome};
use faultline_ir::{ExprId, ExprKind, FuncId, Program, SiteId, UnaryOp};
use std::collections::{BTreeMap, BTreeSet};

/// A condition with more `&&` and `||` than this has too many combinations, so its only goals are to be true and false.
const MAX_OPERATORS: usize = 8;

/// The values of the operands that one evaluation of a condition looks at.
type Operands = Vec<(ExprId, bool)>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    Enter(FuncId),
    Reach(SiteId),
    /// The condition must have this value, and its operands must have the listed values.
    Decide(SiteId, bool, Operands),
    Carry(FuncId, Pair),
}

/// The goals that the criterion sets for a component. If it sets none, the one goal is to reach the component.
pub(crate) fn of(
    program: &Program,
    flow: &Flow,
    component: Component,
    is_whole: bool,
    criterion: Criterion,
) -> Vec<Goal> {
    let mut goals = Vec::new();
    for &site in flow.statements.iter().filter(|&&site| is_whole || component.site == Some(site)) {
        match (criterion, flow.conditions.get(&site)) {
            (Criterion::Statement, _) => goals.push(Goal::Reach(site)),
            (Criterion::MultipleCondition, Some(&condition)) if is_compound(program, condition) => {
                goals.extend(ways(program, condition).into_iter().map(|(value, way)| Goal::Decide(site, value, way)));
            }
            (Criterion::Branch | Criterion::MultipleCondition, Some(_)) => {
                goals.extend([true, false].map(|value| Goal::Decide(site, value, Vec::new())));
            }
            (Criterion::DefUse, _) => {
                let pairs = flow.pairs.iter().filter(|pair| pair.used == site);
                goals.extend(pairs.map(|&pair| Goal::Carry(component.function, pair)));
            }
            _ => {}
        }
    }
    if goals.is_empty() { vec![component.site.map_or(Goal::Enter(component.function), Goal::Reach)] } else { goals }
}

fn is_compound(program: &Program, condition: ExprId) -> bool {
    let operators =
        program.subexpressions(condition).filter(|&it| matches!(program.exprs[it].kind, ExprKind::Logic { .. }));
    (1..=MAX_OPERATORS).contains(&operators.count())
}

/// Each way to evaluate a condition with short circuits, and the value that it gives.
fn ways(program: &Program, expr: ExprId) -> Vec<(bool, Operands)> {
    match program.exprs[expr].kind {
        ExprKind::Logic { op, left, right, .. } => {
            let (rights, mut all) = (ways(program, right), Vec::new());
            for (value, first) in ways(program, left) {
                if value == op.continues_on() {
                    all.extend(rights.iter().map(|(value, rest)| (*value, [&first[..], rest].concat())));
                } else {
                    all.push((op.shortcut(), first));
                }
            }
            all
        }
        ExprKind::Unary(UnaryOp::Not, inner) if matches!(program.exprs[inner].kind, ExprKind::Logic { .. }) => {
            ways(program, inner).into_iter().map(|(value, way)| (!value, way)).collect()
        }
        _ => [true, false].map(|value| (value, vec![(expr, value)])).into(),
    }
}

impl Goal {
    pub(crate) fn site(&self) -> Option<SiteId> {
        match *self {
            Self::Enter(_) => None,
            Self::Reach(site) | Self::Decide(site, ..) | Self::Carry(_, Pair { used: site, .. }) => Some(site),
        }
    }

    pub(crate) fn wording(&self, session: &Session) -> String {
        let (places, functions) = (&session.places, &session.program.functions);
        match self {
            Self::Enter(function) => format!("Call `{}`", functions[*function].name),
            Self::Reach(site) => format!("Run `{}` on line {}", places.site_text(*site), places.line(*site)),
            Self::Decide(site, value, operands) if operands.is_empty() => {
                format!("Make `{}` {value} on line {}", places.site_text(*site), places.line(*site))
            }
            Self::Decide(site, _, operands) => {
                let each: Vec<_> =
                    operands.iter().map(|&(it, value)| format!("`{}` {value}", places.expr_text(it))).collect();
                format!("Make {} on line {}", listed(&each, "and"), places.line(*site))
            }
            Self::Carry(function, Pair { used, local, defined }) => {
                let source = defined.map_or("the call".to_owned(), |site| format!("line {}", places.line(site)));
                let name = &functions[*function].locals[*local].name;
                format!("Carry `{name}` from {source} to `{}` on line {}", places.site_text(*used), places.line(*used))
            }
        }
    }
}

/// Groups goals by their statement. The goals of entering a function have no statement, and are under `None`.
pub(super) fn by_site<'g>(goals: impl IntoIterator<Item = &'g Goal>) -> BTreeMap<Option<SiteId>, Vec<&'g Goal>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for goal in goals {
        sorted.entry(goal.site()).or_default().push(goal);
    }
    sorted
}

/// Runs a case, and gives the goals that it meets. A run that an assumption rules out meets none.
pub(crate) fn met<'g>(session: &Session, case: &Case, goals: &'g [Goal]) -> (Outcome, BTreeSet<&'g Goal>) {
    let (goals, mut met) = (by_site(goals), BTreeSet::new());
    let (mut operands, mut definitions) = (BTreeMap::new(), Vec::<BTreeMap<_, _>>::new());
    let mut machine = session.start(case, None);
    let outcome = machine.run(&mut |event, machine: &Machine| {
        definitions.resize_with(machine.depth() + 1, BTreeMap::new);
        let definitions = &mut definitions[machine.depth()];
        let at = |site| goals.get(&site).into_iter().flatten().copied();
        match event {
            Event::Enter(function) => {
                definitions.clear();
                met.extend(at(None).filter(|goal| **goal == Goal::Enter(function)));
            }
            Event::Step(step) => met.extend(at(Some(step.site)).filter(|goal| match goal {
                Goal::Carry(_, pair) => definitions.get(&pair.local).copied() == pair.defined,
                _ => matches!(goal, Goal::Reach(_)),
            })),
            Event::Store { location: Location::Local(local), .. } => {
                if let Some(at) = machine.at() {
                    definitions.insert(local, at.site);
                }
            }
            Event::Operand { expr, value } => {
                operands.insert(expr, value);
            }
            Event::Branch { at: step, value, .. } => met.extend(at(Some(step.site)).filter(|goal| {
                matches!(goal, Goal::Decide(_, wanted, way)
                    if *wanted == value && way.iter().all(|(expr, value)| operands.get(expr) == Some(value)))
            })),
            _ => {}
        }
    });
    session.charge(machine.steps());
    (outcome, if matches!(outcome, Outcome::Excluded(_)) { BTreeSet::new() } else { met })
}
