//! The minimal correction sets of one path, each with values that say what would fix it.

use super::confirm::Confirmer;
use super::dependence::{self, Suspect};
use super::failing::{Encoded, Failing};
use super::members::member;
use super::walk::Walk;
use super::{objects, words};
use faultline_api::Mcs;
use faultline_encode::path::{Assignment, Encoding};
use faultline_ir::SiteId;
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
pub(super) struct Known {
    sets: Vec<Vec<usize>>,
    /// Whether the suspects that the solver cannot find have been looked for.
    has_others: bool,
}

impl Known {
    /// Where a set belongs in the list, or `None` if it is there already.
    fn place_for(&self, members: &[usize]) -> Option<usize> {
        self.sets.binary_search_by_key(&(members.len(), members), |set| (set.len(), set)).err()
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
        self.solve(known, budget, found)?;
        if known.has_others || self.size == 0 {
            return Ok(());
        }
        let is_new = |index| known.place_for(&[index]).is_some();
        let suspects =
            dependence::suspects(self.failing, &self.walk, &self.encoding, &mut self.confirmer, &is_new, budget)?;
        known.has_others = true;
        let mut ended = Ok(());
        let line = |site| self.failing.session.places.line(site);
        let solved =
            known.sets.iter().filter(|set| set.len() == 1).filter_map(|set| self.encoding.assignments.get(set[0]));
        let lines: Vec<_> = solved.chain(suspects.iter().map(|it| &it.assignment)).map(|it| line(it.at.site)).collect();
        let is_known = |site| lines.contains(&line(site));
        let of_objects = objects::suspects(self.failing, &self.walk, &mut self.confirmer, &is_known, budget)?;
        for suspect in suspects.into_iter().filter(|it| self.failing.has_room_for(&[it.assignment.at])) {
            let place = known.place_for(&[suspect.index]).unwrap_or_default();
            known.sets.insert(place, vec![suspect.index]);
            ended = ended.and(found(place, describe_suspect(self.failing, &self.walk, &suspect)));
        }
        // These are no assignments of the encoding, so their numbers come after all of those.
        let first = self.encoding.assignments.len() + self.encoding.pointers.len();
        for (index, (_, mcs)) in (first..).zip(of_objects).filter(|(_, (at, _))| self.failing.has_room_for(&[*at])) {
            let place = known.place_for(&[index]).unwrap_or_default();
            known.sets.insert(place, vec![index]);
            ended = ended.and(found(place, mcs));
        }
        ended
    }

    /// Does the same for the sets that the solver finds.
    fn solve(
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
            let values: Vec<_> = changed.iter().zip(values).map(|(member, value)| member.value(value)).collect();
            let confirmed = journal.stage("Confirmation", || confirmer.confirm(&members, &changed, &values));
            known.sets.insert(place, members);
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
    let members: Vec<_> = changed.iter().zip(values).map(|(it, &value)| member(session, it, Some(value))).collect();
    let effect = match walk.machine.outcome().and_then(|outcome| outcome.failure()) {
        _ if confirmed => "the run would have passed".to_owned(),
        Some(failure) if walk.deviations.is_empty() => words::mended(session, failure),
        _ => words::effect_of(session, &walk.deviations),
    };
    let kinds = changed.iter().map(|assignment| session.program.sites[assignment.at.site].kind);
    let summary = words::correction(&kinds.zip(&members).collect::<Vec<_>>(), &effect);
    Mcs { members, confirmed, by_dependence: false, summary }
}

fn describe_suspect(failing: &Failing, walk: &Walk, Suspect { assignment, through, value, .. }: &Suspect) -> Mcs {
    let by_dependence = through.is_some();
    match (value, through) {
        (&Some(value), _) => Mcs { by_dependence, ..describe(failing, walk, &[assignment], &[value], true) },
        (None, through) => {
            let member = member(failing.session, assignment, None);
            let summary = words::dependence(failing.session, &member, through.as_deref().unwrap_or_default());
            Mcs { members: vec![member], confirmed: false, by_dependence, summary }
        }
    }
}
