//! Decides which of the drafts that pass the tests are offered as repairs.

use super::doubt::{self, Doubt, Habits};
use super::draft::Draft;
use super::workshop::Workshop;
use super::{Mended, verify};
use faultline_api::Ruling;
use faultline_solver::Exhausted;

pub(super) const MAX_LINES: usize = 6;
const MAX_REPAIRS: usize = 12;
const MAX_ALIKE: usize = 2;

#[derive(Default)]
pub(super) struct Jury {
    /// Present if there is so little to judge by that a repair must also be believable.
    habits: Option<Habits>,
    /// Whether the program frees a block too soon. Any edit that keeps it from freeing would then pass.
    pub(super) minds_leaks: bool,
    experience: verify::Experience,
    pub(super) fitted: Vec<Draft>,
    /// The smallest first.
    pub(super) found: Vec<Mended>,
}

impl Jury {
    pub(super) fn learn_habits(&mut self, workshop: &Workshop) {
        self.habits = doubt::is_evidence_thin(workshop.bench).then(|| Habits::of(workshop.bench, workshop.budget));
    }

    pub(super) fn has_little_to_go_by(&self) -> bool {
        self.habits.is_some()
    }

    /// Whether a draft would add anything to the repairs that have been found.
    pub(super) fn has_room_for(&self, draft: &Draft) -> bool {
        let lines = |draft: &Draft| Vec::from_iter(draft.edits.iter().map(|made| made.lines.clone()));
        let as_good = self
            .found
            .iter()
            .filter(|other| other.lost_blocks + other.unfinished == 0 && other.draft.size() <= draft.size());
        as_good.clone().filter(|other| lines(&other.draft) == lines(draft)).count() < MAX_ALIKE
            && as_good.count() < MAX_REPAIRS
    }

    /// Keeps a draft that passes the tests, unless something speaks against it. Returns whether it is a repair.
    pub(super) fn keep(&mut self, workshop: &mut Workshop, draft: Draft) -> Result<bool, Exhausted> {
        if self.found.iter().any(|other| other.draft.source == draft.source) {
            return Ok(true);
        }
        let tests = workshop.bench.entries.len();
        let ruling = self.ruling(workshop, &draft)?;
        let counterexample = (tests < workshop.bench.entries.len()).then_some(tests);
        workshop.log.passed(&draft, ruling, workshop.bench, counterexample);
        Ok(ruling == Ruling::Repair)
    }

    /// Notes a draft that passes, but whose new number could as well have been any other.
    pub(super) fn suspect(&mut self, workshop: &mut Workshop, draft: Draft) -> Result<(), Exhausted> {
        workshop.log.passed(&draft, Ruling::Doubted, workshop.bench, None);
        if self.judge(workshop, &draft)? != Err(Doubt::Wrecks) {
            self.fitted.push(draft);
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

    fn ruling(&mut self, workshop: &mut Workshop, draft: &Draft) -> Result<Ruling, Exhausted> {
        // A `float` that is read with `%d`, for one, may pass here and fail under a real compiler.
        if workshop.adds_warning(draft) {
            return Ok(Ruling::Doubted);
        }
        let mut lost_blocks = 0;
        if self.minds_leaks {
            let counts = workshop.open(draft, |bench, variant| {
                let builds_less = verify::made_blocks(bench, variant) < verify::made_blocks(bench, bench.session);
                (builds_less, verify::lost_blocks(bench, variant))
            })?;
            match counts {
                Some((false, lost)) => lost_blocks = lost,
                // A program that no longer builds its list cannot misuse it, but is not mended.
                _ => return Ok(Ruling::Doubted),
            }
        }
        if self.found.iter().any(|other| other.lost_blocks < lost_blocks) {
            return Ok(Ruling::Outdone);
        }
        let changed_runs = match self.judge(workshop, draft)? {
            Ok(count) => count,
            Err(doubt) => {
                self.fitted.extend((doubt == Doubt::Fitted).then(|| draft.clone()));
                return Ok(Ruling::Doubted);
            }
        };
        let budget = workshop.budget;
        let verified = workshop.open(draft, |bench, variant| {
            let unfinished = bench.unfinished(variant).ok()?;
            Some((verify::verify(bench, variant, &unfinished, &mut self.experience, budget)?, unfinished.len()))
        })?;
        let Some((checked, unfinished)) = verified.flatten() else { return Ok(Ruling::Refuted) };
        let mut repair = draft.repair(workshop.bench.session, checked);
        if lost_blocks > 0 {
            repair.checked += " Some blocks are then never freed, so it may only hide the fault.";
        }
        if !(1..=MAX_LINES).contains(&repair.lines.len()) {
            return Ok(Ruling::TooBig);
        }
        if self.found.iter().any(|other| other.unfinished < unfinished) {
            return Ok(Ruling::Outdone);
        }
        self.found.retain(|other| other.lost_blocks <= lost_blocks && other.unfinished <= unfinished);
        let position = self.found.partition_point(|other| other.draft.size() <= draft.size());
        self.found.insert(position, Mended { draft: draft.clone(), repair, changed_runs, lost_blocks, unfinished });
        self.found.truncate(MAX_REPAIRS);
        Ok(Ruling::Repair)
    }

    fn judge(&self, workshop: &mut Workshop, draft: &Draft) -> Result<Result<usize, Doubt>, Exhausted> {
        let Some(habits) = &self.habits else { return Ok(Ok(0)) };
        Ok(workshop.open(draft, |bench, variant| habits.judge(bench, variant))?.unwrap_or(Ok(0)))
    }
}
