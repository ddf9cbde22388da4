//! The minimal correction sets of one path, each with values that say what would fix it.

use super::confirm::Confirmer;
use super::failing::{Encoded, Failing};
use super::walk::Walk;
use super::words;
use crate::base::session::Session;
use faultline_api::{Mcs, Member};
use faultline_encode::path::{Assignment, Encoding, Target};
use faultline_exec::{Origin, show};
use faultline_ir::{ExprId, ExprKind, Function, Instr, Place, Program, SiteId, Type};
use faultline_solver::{Budget, Correction, CorrectionSets, Exhausted};
use std::ops::ControlFlow;
use std::rc::Rc;

/// The search for one path's MCSs, which can be put aside and taken up again.
pub(super) struct Corrections<'a> {
    failing: &'a Failing<'a>,
    walk: Rc<Walk<'a>>,
    encoding: Encoding,
    /// A print whose text is wrong whatever the values.
    pub(super) misprint: Option<SiteId>,
    /// The state of the search. The plain algorithm has none, since it starts again at each turn.
    sets: Option<CorrectionSets>,
    confirmer: Confirmer<'a>,
}

/// The members of the MCSs that a path has been given, smallest first and then in order.
///
/// It is not enough to count the sets. When the plain algorithm is interrupted, it may have given any few of those of
/// one size.
#[derive(Default)]
pub(super) struct Known(Vec<Vec<usize>>);

impl Known {
    /// Where a set belongs in the list, or `None` if it is there already.
    fn place_for(&self, members: &[usize]) -> Option<usize> {
        self.0.binary_search_by_key(&(members.len(), members), |set| (set.len(), set)).err()
    }
}

impl<'a> Corrections<'a> {
    pub(super) fn new(failing: &'a Failing<'a>, walk: Rc<Walk<'a>>, budget: &Budget) -> Result<Self, Exhausted> {
        let Failing { session, options, .. } = *failing;
        let Encoded { encoding, misprint } = match failing.goal(&walk) {
            Some(goal) => failing.encode(&walk, goal, budget)?,
            None => Encoded { encoding: Encoding::default(), misprint: None },
        };
        let start = || CorrectionSets::new(&encoding.terms, &encoding.system, options.mcs_size as usize);
        let sets = (!options.plain).then(|| session.journal.stage("Correction sets", start));
        Ok(Self { failing, confirmer: Confirmer::new(failing, walk.clone()), walk, encoding, misprint, sets })
    }

    /// Hands `found` each MCS that is not yet `known`, with its place among those. An error from it ends the turn.
    pub(super) fn resume(
        &mut self,
        known: &mut Known,
        budget: &Budget,
        found: &mut dyn FnMut(usize, Mcs) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let Self { failing, walk, encoding: Encoding { terms, system, assignments, .. }, sets, confirmer, .. } = self;
        let (journal, mut ended) = (failing.session.journal, Ok(()));
        let mut report = |Correction { members, values }| {
            let Some(place) = known.place_for(&members) else { return ControlFlow::Continue(()) };
            let changed: Vec<_> = members.iter().map(|&index| &assignments[index]).collect();
            if !failing.has_room_for(&changed.iter().map(|member| member.at).collect::<Vec<_>>()) {
                return ControlFlow::Break(());
            }
            let confirmed = journal.stage("Confirmation", || confirmer.confirm(&members, &changed, &values));
            known.0.insert(place, members);
            ended = found(
                place,
                describe(failing, walk, &changed, confirmed.as_deref().unwrap_or(&values), confirmed.is_some()),
            );
            if ended.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        journal.stage("Correction sets", || {
            let Some(sets) = sets else {
                let size = failing.options.mcs_size as usize;
                return system.plain_correction_sets(terms, size, budget, &mut report, |_| {}).map(drop);
            };
            while sets.next(budget)?.is_some_and(|correction| report(correction).is_continue()) {}
            Ok(())
        })?;
        ended
    }
}

fn describe(failing: &Failing, walk: &Walk, changed: &[&Assignment], values: &[u64], confirmed: bool) -> Mcs {
    let session = failing.session;
    let member = |(assignment, &value): (&&Assignment, &u64)| Member {
        at: session.occurrence(assignment.at),
        text: session.places.site_text(assignment.at.site),
        target: target(session, assignment),
        was: show(assignment.ty, assignment.was),
        value: show(assignment.ty, value),
    };
    let members: Vec<_> = changed.iter().zip(values).map(member).collect();
    let effect = match walk.machine.outcome().and_then(|outcome| outcome.failure()) {
        _ if confirmed => "the run would have passed".to_owned(),
        Some(failure) if walk.deviations.is_empty() => words::mended(session, failure),
        _ => words::effect_of(session, &walk.deviations),
    };
    let kinds = changed.iter().map(|assignment| session.program.sites[assignment.at.site].kind);
    let summary = words::correction(&kinds.zip(&members).collect::<Vec<_>>(), &effect);
    Mcs { members, confirmed, summary }
}

/// Names what an assignment sets, such as `k`, `a[2]` or `the result`.
fn target(session: &Session, assignment: &Assignment) -> String {
    match assignment.target {
        Target::Local(function, local) => session.program.functions[function].locals[local].name.clone(),
        Target::Cell(pointer, origin, cell) => {
            let function = &session.program.functions[session.program.sites[assignment.at.site].function];
            cell_name(session, function, pointer, origin, cell.offset as u32)
        }
        Target::Cells(array) => format!("the cells of {}", session.places.expr_text(array)),
        Target::Length => "the array's length".to_owned(),
        Target::Result => "the result".to_owned(),
    }
}

/// Names a cell by the variable that holds it, or else by the pointer through which `function` assigns it.
fn cell_name(session: &Session, function: &Function, pointer: ExprId, origin: Origin, offset: u32) -> String {
    let (program, places) = (session.program, &session.places);
    let (name, ty) = match (origin, &program.exprs[pointer].kind) {
        (Origin::Global(global), _) => (&program.globals[global].name, &program.globals[global].ty),
        (Origin::Local(function, local), _) => {
            let local = &program.functions[function].locals[local];
            (&local.name, &local.ty)
        }
        (_, &ExprKind::Offset { base, .. }) if !program.semantics().pointers_are_addresses => {
            return if is_unnamed_array(program, function, base) {
                format!("cell {offset}")
            } else {
                format!("{}[{offset}]", places.expr_text(base))
            };
        }
        (_, ExprKind::Offset { .. } | ExprKind::Field { .. }) => return places.expr_text(pointer),
        _ => return format!("*{}", places.expr_text(pointer)),
    };
    name.clone() + &selectors(ty, offset)
}

/// Whether an expression stands for an array that is made on the spot, by `new` or a list, and so has no name yet.
fn is_unnamed_array(program: &Program, function: &Function, array: ExprId) -> bool {
    let ExprKind::Read(Place::Local(holder)) = program.exprs[program.outermost_root(array)].kind else { return false };
    function.instrs().any(|instr| matches!(*instr, Instr::NewArray { target, .. } if target == holder))
}

/// The subscripts and fields that lead to a cell, such as `[2].x`. It recurses once for each level of the type.
fn selectors(ty: &Type, offset: u32) -> String {
    match ty {
        Type::Array(element, _) => {
            let stride = element.cells().unwrap_or(1).max(1);
            format!("[{}]{}", offset / stride, selectors(element, offset % stride))
        }
        Type::Struct(layout) => {
            let field = layout.fields.iter().rfind(|field| field.offset <= offset);
            field
                .map(|field| format!(".{}{}", field.name, selectors(&field.ty, offset - field.offset)))
                .unwrap_or_default()
        }
        _ => String::new(),
    }
}
