//! The search: first the edits that the runs dictate, then each edit of code, then the most promising in combination.

use super::doubt;
use super::draft::Draft;
use super::edits::{self, Edit, constants, guards, pointers, without_idle};
use super::jury::{Jury, MAX_LINES};
use super::progress::{Progress, Yardstick};
use super::reach::{by_reach, without_harness};
use super::workshop::{Tried, Workshop};
use crate::base::order::Order;
use faultline_solver::Exhausted;
use std::collections::BTreeSet;

/// More edits of code than this would be a rewrite, and likely to fit the tests by chance.
const MAX_CODE_EDITS: usize = 3;
/// How many partial repairs are carried on.
const BEAM: usize = 3;

pub(super) struct Search<'b, 'a> {
    pub(super) workshop: Workshop<'b, 'a>,
    pub(super) jury: Jury,
    /// The drafts with one edit of code that come nearer to passing.
    pub(super) helpful: Vec<(Progress, Draft)>,
}

/// What to do with an edit that is not enough.
#[derive(Clone, Copy, PartialEq)]
enum Partial {
    Drop,
    Measure,
}

impl<'b, 'a> Search<'b, 'a> {
    pub(super) fn new(workshop: Workshop<'b, 'a>) -> Self {
        Self { workshop, jury: Jury::default(), helpful: Vec::new() }
    }

    pub(super) fn run(&mut self) -> Result<(), Exhausted> {
        self.find_repairs()?;
        // A test that a repair does not finish may be endless after all, by a second fault.
        if let Some(draft) = self.jury.found.first().filter(|it| it.unfinished > 0).map(|it| it.draft.clone()) {
            self.workshop.bench.insist_on_every_test();
            self.extend(&draft, Partial::Drop, &mut Vec::new())?;
        }
        Ok(())
    }

    fn find_repairs(&mut self) -> Result<(), Exhausted> {
        self.jury.learn_habits(&self.workshop);
        let original = self.workshop.original();
        let start = self.retouch(original.clone())?;
        let starts = if start.edits.is_empty() { vec![&start] } else { vec![&original, &start] };
        // Some pair of edits can be found to pass any one test.
        if self.jury.has_little_to_go_by() {
            return starts.into_iter().try_for_each(|draft| self.finish_believably(draft));
        }
        if !start.edits.is_empty() {
            self.extend(&original, Partial::Drop, &mut Vec::new())?;
        }
        let mut better = Vec::new();
        let extended = self.extend(&start, Partial::Measure, &mut better);
        self.helpful.clone_from(&better);
        extended?;
        if !self.jury.found.is_empty() {
            return Ok(());
        }
        // Two usual slips may be likelier than new code, so they are looked for even if that is enough.
        self.write_new_code(&start)?;
        for edits in 2..=MAX_CODE_EDITS {
            let partial =
                if edits < MAX_CODE_EDITS && self.jury.found.is_empty() { Partial::Measure } else { Partial::Drop };
            for draft in most_promising(std::mem::take(&mut better)) {
                let draft = self.retouch(draft)?;
                self.extend(&draft, partial, &mut better)?;
            }
            if !self.jury.found.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// A field that was never set counts as 0 here, so a program can pass every test and still need it set.
    pub(super) fn clear_unset_fields(&mut self) -> Result<(), Exhausted> {
        let mut draft = self.workshop.original();
        // A program that makes no block is spared another run of its tests.
        if !draft.source.contains("alloc") {
            return Ok(());
        }
        let mut edits = self.workshop.proposed(&draft, |_, variant, outline, survey| {
            let settings = pointers::settings(outline, variant.program, survey);
            Edit::each(settings.into_iter().filter_map(|edits| edits.into_iter().next()), outline)
        })?;
        // An edit moves the text after it, so the last is made first.
        edits.order_by_key(|edit| edit.main().span);
        draft = edits.iter().rfold(draft, |draft, edit| draft.with(edit));
        if !draft.edits.is_empty() && self.workshop.passes(&draft)? {
            self.jury.keep(&mut self.workshop, draft)?;
        }
        Ok(())
    }

    /// Makes the edits that the runs dictate, the most helpful first, for as long as they help.
    fn retouch(&mut self, mut draft: Draft) -> Result<Draft, Exhausted> {
        let mut distance = self.workshop.distance(&draft, u32::MAX)?.unwrap_or(u32::MAX);
        loop {
            let (dictated, frees_too_soon) = self.workshop.proposed(&draft, |_, variant, outline, survey| {
                (edits::dictated(outline, variant.program, survey), survey.frees_too_soon())
            })?;
            let (mut best, may_go_on) = (None, distance > 0 && draft.edits.len() < 2 * MAX_LINES);
            for edited in dictated.iter().filter(|_| may_go_on).map(|edit| draft.with(edit)) {
                if let Some(nearer) = self.workshop.distance(&edited, distance)? {
                    (distance, best) = (nearer, Some(edited));
                }
            }
            let Some(best) = best else {
                self.jury.minds_leaks |= frees_too_soon;
                return Ok(draft);
            };
            draft = best;
        }
    }

    /// Finds the repairs that are at most one usual edit from a draft. Until there is one, the edits that only help may
    /// be added to `better`.
    fn extend(
        &mut self,
        draft: &Draft,
        partial: Partial,
        better: &mut Vec<(Progress, Draft)>,
    ) -> Result<(), Exhausted> {
        if !draft.edits.is_empty() && self.attempt(draft.clone(), None)?.passes() {
            return Ok(());
        }
        let budget = self.workshop.budget;
        let ((everywhere, somewhere), yardstick) =
            self.workshop.proposed(draft, |bench, variant, outline, survey| {
                let usual = without_idle(outline, edits::usual(outline, variant.program, survey));
                let edits = by_reach(variant, outline, survey, usual);
                (
                    edits,
                    (partial == Partial::Measure)
                        .then(|| Yardstick::of(bench, variant, &survey.failing, budget))
                        .flatten(),
                )
            })?;
        self.attempt_all(draft, &everywhere, yardstick.as_ref(), better)?;
        let chosen = self.workshop.proposed(draft, |bench, variant, outline, survey| {
            let chosen = constants::edits(bench, variant, outline, survey, budget);
            without_harness(variant, outline, without_idle(outline, chosen))
        })?;
        self.attempt_all(draft, &chosen, None, better)?;
        if self.jury.found.is_empty() {
            let guards = self.workshop.proposed(draft, |bench, variant, outline, survey| {
                Edit::each(guards::edits(bench, variant, outline, survey), outline)
            })?;
            self.attempt_all(draft, &guards, None, better)?;
        }
        // An edit that some failing test does not run cannot be enough.
        if self.jury.found.is_empty() && yardstick.as_ref().is_some_and(|it| !it.is_spent()) {
            self.attempt_all(draft, &somewhere, yardstick.as_ref(), better)?;
        }
        Ok(())
    }

    fn write_new_code(&mut self, draft: &Draft) -> Result<(), Exhausted> {
        let edits = self.workshop.proposed(draft, |_, variant, outline, survey| {
            by_reach(variant, outline, survey, edits::further(outline)).0
        })?;
        self.attempt_all(draft, &edits, None, &mut Vec::new())
    }

    /// Tries the usual edits, when there is too little to judge by for the solver to choose a constant or for a clause to
    /// be learnt.
    fn finish_believably(&mut self, draft: &Draft) -> Result<(), Exhausted> {
        if !draft.edits.is_empty() && self.attempt(draft.clone(), None)?.passes() {
            return Ok(());
        }
        let (extremes, (mut numbers, mut others)) = self.workshop.proposed(draft, |_, variant, outline, survey| {
            let usual = without_idle(outline, edits::usual(outline, variant.program, survey));
            let edits = by_reach(variant, outline, survey, usual).0.into_iter();
            let split: (Vec<_>, Vec<_>) = edits.partition(|edit| doubt::is_arbitrary_number(outline, edit.main()));
            (without_harness(variant, outline, Edit::each(constants::extremes(outline), outline)), split)
        })?;
        for extreme in extremes {
            // If "lower than any" is what is meant, a number that happens to be low enough for one test is no repair.
            if self.attempt(draft.with(&extreme), None)?.passes() {
                others.retain(|edit| edit.main().span != extreme.main().span);
                numbers.retain(|edit| edit.main().span != extreme.main().span);
            }
        }
        // With no other test to judge it, an edit that skirts the crash is less likely than one that removes its cause.
        others.iter_mut().filter(|edit| edit.skirts_crash).for_each(|edit| edit.size = edits::size::CLAUSE);
        self.attempt_all(draft, &others, None, &mut Vec::new())?;
        for edited in numbers.iter().map(|edit| draft.with(edit)) {
            if let Tried::Passes = self.workshop.test(&edited, None)? {
                self.jury.suspect(&mut self.workshop, edited)?;
            }
        }
        Ok(())
    }

    fn attempt_all(
        &mut self,
        draft: &Draft,
        edits: &[Edit],
        yardstick: Option<&Yardstick>,
        better: &mut Vec<(Progress, Draft)>,
    ) -> Result<(), Exhausted> {
        self.workshop.start_from(draft);
        for edited in edits.iter().map(|edit| draft.with(edit)) {
            if self.jury.has_room_for(&edited)
                && let Tried::Helps(progress) =
                    self.attempt(edited.clone(), yardstick.filter(|_| self.jury.found.is_empty()))?
            {
                better.push((progress, edited));
            }
        }
        Ok(())
    }

    /// Keeps a draft if it is a repair, and drops the edits that it can do without.
    fn attempt(&mut self, whole: Draft, yardstick: Option<&Yardstick>) -> Result<Tried, Exhausted> {
        let tried = self.workshop.test(&whole, yardstick)?;
        if !tried.passes() {
            return Ok(tried);
        }
        let mut draft = whole.clone();
        for made in &whole.edits {
            let smaller = draft.without(&made.lines, self.workshop.bench.session.places.source);
            if !smaller.edits.is_empty() && self.workshop.passes(&smaller)? {
                draft = smaller;
            }
        }
        // Only the jury runs the long tests, which may need an edit that the others can do without.
        let may_need_all = draft.source != whole.source && self.workshop.bench.entries.iter().any(|it| it.may_be_long);
        let is_kept = self.jury.keep(&mut self.workshop, draft)?
            || (may_need_all && self.jury.keep(&mut self.workshop, whole)?);
        Ok(if is_kept { Tried::Passes } else { Tried::Fails })
    }
}

/// The few drafts that come nearest to passing, one for each line among those that come equally near.
fn most_promising(mut drafts: Vec<(Progress, Draft)>) -> Vec<Draft> {
    drafts.order_by_key(|(progress, draft)| (progress.distance, draft.size()));
    let mut seen = BTreeSet::new();
    drafts.retain(|(progress, draft)| seen.insert((progress.distance, draft.edits.last().map(|made| made.line))));
    drafts.into_iter().take(BEAM).map(|(_, draft)| draft).collect()
}
