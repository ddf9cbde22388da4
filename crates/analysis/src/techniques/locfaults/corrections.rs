//! The minimal correction sets of one path, each with values that say what would fix it.

use super::confirm::Confirmer;
use super::failing::{Encoded, Failing};
use super::walk::Walk;
use super::words;
use crate::base::session::{Session, is_character, points_to_characters};
use crate::base::trial::values;
use crate::services::printout::Misprints;
use faultline_api::{Mcs, Member};
use faultline_encode::path::{Assignment, Encoding, Target};
use faultline_exec::{Origin, show};
use faultline_ir::{Conversion, ExprId, ExprKind, Function, Instr, Place, PrintPiece, Program, SiteId, SiteKind, Type};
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
    size: usize,
    confirmer: Confirmer<'a>,
}

/// The members of the MCSs that a path has been given, smallest first and then in order.
///
/// It is not enough to count the sets. When the plain algorithm is interrupted, it may have given any few of those of
/// one size.
#[derive(Clone, Default)]
pub(super) struct Known(Vec<Vec<usize>>);

impl Known {
    /// Where a set belongs in the list, or `None` if it is there already.
    fn place_for(&self, members: &[usize]) -> Option<usize> {
        self.0.binary_search_by_key(&(members.len(), members), |set| (set.len(), set)).err()
    }
}

impl<'a> Corrections<'a> {
    /// Prepares the search for sets of up to `size` members.
    pub(super) fn new(
        failing: &'a Failing<'a>,
        walk: Rc<Walk<'a>>,
        size: u32,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let Failing { session, options, .. } = *failing;
        let Encoded { encoding, misprint } = match failing.goal(&walk) {
            Some(goal) => failing.encode(&walk, goal, budget)?,
            None => Encoded { encoding: Encoding::default(), misprint: None },
        };
        let size = size as usize;
        let start = || CorrectionSets::new(&encoding.terms, &encoding.system, size);
        let sets = (!options.plain).then(|| session.journal.stage("Correction sets", start));
        Ok(Self { failing, confirmer: Confirmer::new(failing, walk.clone()), walk, encoding, misprint, sets, size })
    }

    /// Gives up on any one set that takes more than this much work, and goes on with the next.
    pub(super) fn with_patience(self, work: u64) -> Self {
        Self { sets: self.sets.map(|sets| sets.with_patience(work)), ..self }
    }

    /// How many sets have been given up.
    pub(super) fn undecided(&self) -> usize {
        self.sets.as_ref().map_or(0, CorrectionSets::undecided)
    }

    /// Hands `found` each MCS that is not yet `known`, with its place among those. An error from it ends the turn.
    pub(super) fn resume(
        &mut self,
        known: &mut Known,
        budget: &Budget,
        found: &mut dyn FnMut(usize, Mcs) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let Self {
            failing, walk, encoding: Encoding { terms, system, assignments, .. }, sets, size, confirmer, ..
        } = self;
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
                return system.plain_correction_sets(terms, *size, budget, &mut report, |_| {}).map(drop);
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
        was: shown(session, assignment, assignment.was),
        value: shown(session, assignment, value),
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

/// A value of an assignment, written as a character if that is what the assignment sets.
fn shown(session: &Session, assignment: &Assignment, bits: u64) -> String {
    let (program, site) = (session.program, &session.program.sites[assignment.at.site]);
    let function = &program.functions[site.function];
    let is_character = match assignment.target {
        Target::Local(function, local) => matches!(program.functions[function].locals[local].ty, Type::Char(_)),
        Target::Cell(pointer, ..) | Target::Cells(pointer) => points_to_characters(program, function, pointer),
        Target::Result if site.kind == SiteKind::Output => prints_a_character(program, function, assignment),
        Target::Result => matches!(function.result, Type::Char(_)),
        Target::Length => false,
    };
    values::character(bits).filter(|_| is_character).unwrap_or_else(|| show(assignment.ty, bits))
}

fn prints_a_character(program: &Program, function: &Function, printed: &Assignment) -> bool {
    let prints = Misprints::prints(program).filter(|(site, _)| *site == printed.at.site);
    let mut numbers = prints.flat_map(|(_, pieces)| pieces).filter_map(|piece| match *piece {
        PrintPiece::Value { value, format } if format.conversion != Conversion::String => {
            Some((value, format.conversion))
        }
        _ => None,
    });
    numbers.nth(printed.nth as usize).is_some_and(|(value, conversion)| match conversion {
        Conversion::Natural => is_character(program, function, value),
        other => other == Conversion::Char,
    })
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
        Target::Result if session.program.sites[assignment.at.site].kind == SiteKind::Output => {
            words::OUTPUT.to_owned()
        }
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
