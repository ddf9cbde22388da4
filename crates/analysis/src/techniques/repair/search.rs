//! The search: first the edits that the runs dictate, then each edit of code, then the most promising in combination.

use super::doubt::{self, Doubt, Habits};
use super::draft::Draft;
use super::{Mended, Survey, constants, edits, guards, pointers, verify, wording};
use crate::base::session::Session;
use crate::services::bench::Bench;
use crate::services::mutate::{Harness, Mutation, Outline, Parsed};
use faultline_solver::{Budget, Exhausted};

/// More edits of code than this would be a rewrite, and likely to fit the tests by chance.
const MAX_CODE_EDITS: usize = 3;
const MAX_LINES: usize = 6;
/// How many partial repairs are carried on.
const BEAM: usize = 3;
/// A partial repair is first tried on at most this many failing tests. Only if it does better on those is it run on
/// all.
const SAMPLE: usize = 12;
const MAX_REPAIRS: usize = 12;
const MAX_ALIKE: usize = 2;
/// What compiling a byte of source is charged, in the budget's units.
const WORK_A_BYTE: u64 = 4;

pub(super) struct Search<'b, 'a> {
    bench: &'b mut Bench<'a>,
    budget: &'b Budget,
    /// Present if there is so little to judge by that a repair must also be believable.
    habits: Option<Habits>,
    /// Whether the program frees a block too soon. Any edit that keeps it from freeing would then pass.
    minds_leaks: bool,
    pub(super) fitted: Vec<Draft>,
    pub(super) found: Vec<Mended>,
    /// The first draft that failed the fewest tests, and how many.
    pub(super) nearest: Option<(usize, Draft)>,
    pub(super) tried: u64,
}

impl<'b, 'a> Search<'b, 'a> {
    pub(super) fn new(bench: &'b mut Bench<'a>, budget: &'b Budget) -> Self {
        Self {
            bench,
            budget,
            habits: None,
            minds_leaks: false,
            fitted: Vec::new(),
            found: Vec::new(),
            nearest: None,
            tried: 0,
        }
    }

    pub(super) fn run(&mut self) -> Result<(), Exhausted> {
        self.habits = doubt::is_evidence_thin(self.bench).then(|| Habits::of(self.bench, self.budget));
        let original = Draft::new(self.bench.session.places.source);
        let retouched = self.retouch(original.clone())?;
        let mut level = vec![retouched];
        if !level[0].edits.is_empty() {
            self.finish(&original)?;
        }
        // Some pair of edits can be found to pass any one test.
        let most_edits = if self.habits.is_some() { 1 } else { MAX_CODE_EDITS };
        for _ in 1..most_edits {
            for draft in &level {
                self.finish(draft)?;
            }
            if !self.found.is_empty() {
                return Ok(());
            }
            let mut better = Vec::new();
            for draft in &level {
                better.extend(self.improve(draft)?);
            }
            better.sort_by_key(|(distance, draft)| (*distance, draft.size()));
            better.dedup_by_key(|(distance, draft)| (*distance, draft.edits.last().map(|made| made.lines.clone())));
            level = better.into_iter().take(BEAM).map(|(_, draft)| self.retouch(draft)).collect::<Result<_, _>>()?;
        }
        for draft in &level {
            self.finish(draft)?;
        }
        Ok(())
    }

    /// A field that was never set counts as 0 here, so a program can pass every test and still need it set.
    pub(super) fn clear_unset_fields(&mut self) -> Result<(), Exhausted> {
        let mut draft = Draft::new(self.bench.session.places.source);
        // A program that makes no block is spared another run of its tests.
        if !draft.source.contains("alloc") {
            return Ok(());
        }
        let settings =
            self.proposed(&draft, |_, variant, outline, survey| pointers::settings(outline, variant.program, survey))?;
        let mut edits: Vec<_> = settings.iter().filter_map(|edits| edits.first()).collect();
        // An edit moves the text after it, so the last is made first.
        edits.sort_by_key(|edit| edit.span);
        draft = edits.into_iter().rfold(draft, |draft, edit| draft.with(edit));
        if !draft.edits.is_empty() && self.distance(&draft, 1)?.is_some() {
            self.keep(draft)?;
        }
        Ok(())
    }

    /// Keeps the repairs that disturb the other inputs least.
    pub(super) fn drop_sweeping_repairs(&mut self) {
        if let Some((habits, fewest)) = self.habits.as_ref().zip(self.found.iter().map(|it| it.changed_runs).min()) {
            let sweeping = self.found.extract_if(.., |mended| mended.changed_runs > habits.most_changed(fewest));
            self.fitted.extend(sweeping.map(|mended| mended.draft));
        }
    }

    /// Compiles a draft, and does some work on it.
    fn open<T>(&mut self, draft: &Draft, work: impl FnOnce(&mut Self, &Session) -> T) -> Result<Option<T>, Exhausted> {
        self.budget.spend(WORK_A_BYTE * draft.source.len() as u64)?;
        self.budget.check()?;
        self.tried += 1;
        self.bench.session.journal.progress(|| "Trying edits".to_owned(), self.tried, None);
        let compilation = self.bench.compile(&draft.source);
        Ok(compilation.map(|compilation| work(self, &self.bench.variant(&compilation))))
    }

    fn distance(&mut self, draft: &Draft, bound: u32) -> Result<Option<u32>, Exhausted> {
        Ok(self.open(draft, |search, variant| search.bench.distance(variant, bound))?.flatten())
    }

    /// Runs the tests on a draft, and returns the edits that `propose` makes from what they show.
    fn proposed<T: Default>(
        &mut self,
        draft: &Draft,
        propose: impl FnOnce(&Self, &Session, &Outline, &Survey) -> T,
    ) -> Result<T, Exhausted> {
        let proposed = self.open(draft, |search, variant| {
            let parsed = Parsed::of(variant, &draft.source);
            propose(search, variant, &parsed.outline(), &Survey::new(search.bench, variant))
        });
        Ok(proposed?.unwrap_or_default())
    }

    /// Makes the edits that the runs dictate, the most helpful first, for as long as they help.
    fn retouch(&mut self, mut draft: Draft) -> Result<Draft, Exhausted> {
        let mut distance = self.distance(&draft, u32::MAX)?.unwrap_or(u32::MAX);
        while distance > 0 && draft.edits.len() < 2 * MAX_LINES {
            let mut best = None;
            let dictated = self.proposed(&draft, |_, variant, outline, survey| {
                let settings = pointers::settings(outline, variant.program, survey).concat();
                [wording::edits(outline, variant.program, survey), settings].concat()
            })?;
            for edit in dictated {
                let edited = draft.with(&edit);
                if let Some(nearer) = self.distance(&edited, distance)? {
                    (distance, best) = (nearer, Some(edited));
                }
            }
            let Some(best) = best else { break };
            draft = best;
        }
        let (failing, frees_too_soon) =
            self.proposed(&draft, |_, _, _, survey| (survey.failing.len(), survey.frees_too_soon()))?;
        self.minds_leaks |= frees_too_soon;
        if self.nearest.as_ref().is_none_or(|(fewest, _)| failing < *fewest) {
            self.nearest = Some((failing, draft.clone()));
        }
        Ok(draft)
    }

    /// Finds the repairs that are at most one edit from a draft.
    fn finish(&mut self, draft: &Draft) -> Result<(), Exhausted> {
        if !draft.edits.is_empty() && self.accept(draft.clone())? {
            return Ok(());
        }
        if self.habits.is_some() {
            return self.finish_believably(draft);
        }
        let known = self.found.len();
        let edits = self.proposed(draft, |_, variant, outline, survey| {
            suspect_edits(variant, outline, survey, survey.failing.len())
        })?;
        self.accept_all(draft, edits)?;
        let chosen = self.proposed(draft, |search, variant, outline, survey| {
            without_harness(variant, outline, constants::edits(search.bench, variant, outline, survey, search.budget))
        })?;
        self.accept_all(draft, chosen)?;
        if self.found.len() == known {
            let guards = self.proposed(draft, |search, variant, outline, survey| {
                guards::edits(search.bench, variant, outline, survey)
            })?;
            self.accept_all(draft, guards)?;
        }
        Ok(())
    }

    /// The same, when there is too little to judge by for the solver to choose a constant or for a clause to be learnt.
    fn finish_believably(&mut self, draft: &Draft) -> Result<(), Exhausted> {
        let (extremes, (mut numbers, mut others)) = self.proposed(draft, |_, variant, outline, survey| {
            let edits = suspect_edits(variant, outline, survey, survey.failing.len()).into_iter();
            let split: (Vec<_>, Vec<_>) = edits.partition(|edit| doubt::is_arbitrary_number(outline, edit));
            (without_harness(variant, outline, constants::extremes(outline)), split)
        })?;
        for extreme in extremes {
            // If "lower than any" is what is meant, a number that happens to be low enough for one test is no repair.
            if self.accept(draft.with(&extreme))? {
                others.retain(|edit| edit.span != extreme.span);
                numbers.retain(|edit| edit.span != extreme.span);
            }
        }
        self.accept_all(draft, others)?;
        for edited in numbers.iter().map(|edit| draft.with(edit)) {
            if self.distance(&edited, 1)?.is_some() && self.judge(&edited)? != Err(Doubt::Wrecks) {
                self.fitted.push(edited);
            }
        }
        Ok(())
    }

    fn judge(&mut self, draft: &Draft) -> Result<Result<usize, Doubt>, Exhausted> {
        if self.habits.is_none() {
            return Ok(Ok(0));
        }
        let judged = self.open(draft, |search, variant| Some(search.habits.as_ref()?.judge(search.bench, variant)))?;
        Ok(judged.flatten().unwrap_or(Ok(0)))
    }

    fn accept_all(&mut self, draft: &Draft, edits: Vec<Mutation>) -> Result<(), Exhausted> {
        for edit in edits {
            let edited = draft.with(&edit);
            let lines = |draft: &Draft| draft.edits.iter().map(|made| made.lines.clone()).collect::<Vec<_>>();
            let alike = self.found.iter().filter(|other| {
                other.lost_blocks == 0 && lines(&other.draft) == lines(&edited) && other.draft.size() <= edited.size()
            });
            if alike.count() < MAX_ALIKE && self.found.len() < MAX_REPAIRS {
                self.accept(edited)?;
            }
        }
        Ok(())
    }

    /// Keeps a draft if it is a repair, and drops the edits that it can do without. Returns whether it is one.
    fn accept(&mut self, mut draft: Draft) -> Result<bool, Exhausted> {
        let original = self.bench.session.places.source;
        if self.distance(&draft, 1)?.is_none() {
            return Ok(false);
        }
        for made in draft.edits.clone() {
            let smaller = draft.without(&made.lines, original);
            if !smaller.edits.is_empty() && self.distance(&smaller, 1)?.is_some() {
                draft = smaller;
            }
        }
        self.keep(draft)
    }

    /// Keeps a draft that passes the tests, unless something speaks against it. Returns whether it is a repair.
    fn keep(&mut self, draft: Draft) -> Result<bool, Exhausted> {
        if self.found.iter().any(|other| other.draft.source == draft.source) {
            return Ok(true);
        }
        // A program that no longer builds its list cannot misuse it, but is not mended.
        let builds_less = |search: &mut Self, variant: &Session| {
            verify::made_blocks(search.bench, variant) < verify::made_blocks(search.bench, search.bench.session)
        };
        if self.minds_leaks && self.open(&draft, builds_less)? == Some(true) {
            return Ok(false);
        }
        let lost_blocks = match self.minds_leaks {
            true => self.open(&draft, |search, variant| verify::lost_blocks(search.bench, variant))?.unwrap_or(0),
            false => 0,
        };
        if self.found.iter().any(|other| other.lost_blocks < lost_blocks) {
            return Ok(false);
        }
        let changed_runs = match self.judge(&draft)? {
            Ok(count) => count,
            Err(doubt) => {
                self.fitted.extend((doubt == Doubt::Fitted).then_some(draft));
                return Ok(false);
            }
        };
        let Some(checked) =
            self.open(&draft, |search, variant| verify::verify(search.bench, variant, search.budget))?.flatten()
        else {
            return Ok(false);
        };
        let mut repair = draft.repair(self.bench.session, checked);
        if lost_blocks > 0 {
            repair.checked += " Some blocks are then never freed, so it may only hide the fault.";
        }
        if (1..=MAX_LINES).contains(&repair.lines.len()) {
            self.found.retain(|other| other.lost_blocks <= lost_blocks);
            let position = self.found.partition_point(|other| other.draft.size() <= draft.size());
            self.found.insert(position, Mended { draft, repair, changed_runs, lost_blocks });
        }
        Ok(true)
    }

    /// The drafts that have one more edit and are nearer to passing, each with its distance.
    fn improve(&mut self, draft: &Draft) -> Result<Vec<(u32, Draft)>, Exhausted> {
        let (edits, sample, on_sample) = self.proposed(draft, |search, variant, outline, survey| {
            let sample: Vec<_> =
                survey.failing.iter().copied().step_by(survey.failing.len().div_ceil(SAMPLE).max(1)).collect();
            let on_sample = search.bench.distance_on(variant, &sample, u32::MAX).unwrap_or(0);
            (suspect_edits(variant, outline, survey, 1), sample, on_sample)
        })?;
        let Some(now) = self.distance(draft, u32::MAX)?.filter(|&now| now > 0 && on_sample > 0) else {
            return Ok(Vec::new());
        };
        let mut better = Vec::new();
        for edited in edits.iter().map(|edit| draft.with(edit)) {
            let distance = self.open(&edited, |search, variant| {
                search.bench.distance_on(variant, &sample, on_sample)?;
                search.bench.distance(variant, now)
            })?;
            better.extend(distance.flatten().map(|distance| (distance, edited)));
        }
        Ok(better)
    }
}

/// The edits of code that at least `runs` failing runs pass through.
pub(super) fn suspect_edits(variant: &Session, outline: &Outline, survey: &Survey, runs: usize) -> Vec<Mutation> {
    let mut edits = edits::candidates(outline, variant.program, survey);
    edits.retain(|edit| survey.may_affect(variant, edit.span, runs));
    without_harness(variant, outline, edits)
}

fn without_harness(variant: &Session, outline: &Outline, mut edits: Vec<Mutation>) -> Vec<Mutation> {
    let harness = Harness::of(variant, outline);
    edits.retain(|edit| !harness.holds(edit.span));
    edits
}
