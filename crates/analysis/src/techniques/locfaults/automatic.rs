//! Chooses the sizes for a user who gave none.
//!
//! The sizes are gone through in order: first more deviations, each path with its sets of one member, and then larger
//! sets. A size is tried on the side, and joins the report only if it finishes within its allowance of work and does not
//! list too much. So the report is complete for the sizes that it names. Work is counted and not timed, which gives the
//! same sizes on every machine.

use super::Locator;
use super::corrections::{Corrections, Known};
use super::deviations::FastSearch;
use super::search::Search;
use super::walk::Walk;
use crate::base::words::counted;
use faultline_api::{Mcs, Stopped};
use faultline_exec::Occurrence;
use faultline_ir::SiteId;
use faultline_solver::{Budget, Exhausted};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// What one size may take. At most two sizes are begun and given up, so the whole search takes about a second.
const WORK_A_SIZE: u64 = 8_000_000;
/// What one set of one member may take at first. One hard product or float must not hide the sets that come after it.
const FIRST_PATIENCE: u64 = 200_000;
/// Nobody reads more than this. The findings of size 1 are kept however many they are, since all are equally likely.
const MOST_PATHS: usize = 40;
const MOST_SETS: usize = 400;
/// A size that deviates a condition which no smaller one did tells the user something new, so it may list this many
/// times more.
const LEEWAY_FOR_NEWS: usize = 4;

const WHY_IT_STOPS: &str = "Going on would take a while, or list a great many.";

/// The sets of one path.
#[derive(Clone, Default)]
struct Sets {
    deviated: Vec<Occurrence>,
    known: Known,
    found: Vec<Mcs>,
    misprint: Option<SiteId>,
}

struct Pacer<'l, 'a> {
    locator: &'l mut Locator<'a>,
    /// One for each path of the report, if the size of sets is automatic.
    paths: Vec<Sets>,
    /// Whether every set of one member has been decided.
    has_every_single: bool,
}

pub(super) fn search(locator: &mut Locator) {
    let (session, options) = (locator.failing.session, locator.failing.options);
    let mut pacer = Pacer { locator, paths: Vec::new(), has_every_single: true };
    pacer.add_paths(vec![Vec::new()], None);
    let deviations = pacer.add_deviations();
    let mcs_size = if options.auto_mcs_size { pacer.enlarge_sets() } else { options.mcs_size };
    if let Some(failing_path) = pacer.paths.first() {
        pacer.locator.conclude_failing_path(failing_path.misprint, mcs_size);
    }
    let (has_more_deviations, has_larger_sets) = (deviations < options.deviations, mcs_size < options.mcs_size);
    if !has_more_deviations && !has_larger_sets {
        return;
    }
    if let Err(exhausted) = session.check_budget() {
        return session.journal.ran_out(exhausted, "going through the sizes");
    }
    let grows_sets = has_larger_sets && (mcs_size <= deviations || !has_more_deviations);
    locator.report.stopped = Some(Stopped {
        deviations,
        mcs_size,
        next_deviations: deviations + u32::from(!grows_sets),
        next_mcs_size: mcs_size + u32::from(grows_sets),
        summary: summary(deviations, mcs_size),
    });
}

fn summary(deviations: u32, mcs_size: u32) -> String {
    let paths = match deviations {
        0 => "only the failing path".to_owned(),
        _ => format!("every path with up to {}", counted(deviations as usize, "deviation")),
    };
    match mcs_size {
        0 => format!("This covers {paths}. Some assignments were too hard to decide quickly, so more may be to blame."),
        1 => format!("This covers {paths}, with every single assignment. {WHY_IT_STOPS}"),
        _ => format!("This covers {paths}, with all sets of up to {mcs_size} assignments. {WHY_IT_STOPS}"),
    }
}

impl<'a> Pacer<'_, 'a> {
    fn allowance(&self) -> Budget {
        self.locator.failing.session.budget().limit_work(WORK_A_SIZE)
    }

    /// Adds the paths of ever more deviations, and returns the number up to which the report has them all.
    fn add_deviations(&mut self) -> u32 {
        let (failing, mut search) = (self.locator.failing, FastSearch::new(self.locator.failing));
        let (session, options) = (failing.session, failing.options);
        for size in 1..=options.deviations {
            let budget = if options.auto_deviations { self.allowance() } else { session.budget().clone() };
            let known = search.log().mcds.len();
            let is_finished = session.journal.stage("Deviations", || search.search(size, &budget)).is_ok();
            let (earlier, found) = search.log().mcds.split_at(known);
            let sites: FxHashSet<_> = earlier.iter().flatten().map(|deviation| deviation.at.site).collect();
            let has_news = found.iter().flatten().any(|deviation| !sites.contains(&deviation.at.site));
            let leeway = if has_news { LEEWAY_FOR_NEWS } else { 1 };
            let is_needed = size == 1 || !options.auto_deviations;
            let is_readable = found.is_empty() || self.locator.report.paths.len() + found.len() <= MOST_PATHS * leeway;
            let paths = found.iter().map(|mcd| mcd.iter().map(|deviation| deviation.at).collect()).collect();
            let most_sets = (!is_needed).then_some(MOST_SETS * leeway);
            if !(is_finished && (is_needed || is_readable) && self.add_paths(paths, most_sets)) {
                return size - 1;
            }
            self.locator.report_attempts(search.log());
            if !search.log().can_grow {
                break;
            }
        }
        options.deviations
    }

    /// Adds paths with their sets of one member, and says whether it did. Given `most_sets`, it adds them only if all
    /// those sets are found, and the report then has no more than that.
    fn add_paths(&mut self, paths: Vec<Vec<Occurrence>>, most_sets: Option<usize>) -> bool {
        let failing = self.locator.failing;
        if !failing.options.auto_mcs_size {
            paths.into_iter().for_each(|deviated| self.locator.add_path(deviated));
            return true;
        }
        let (budget, mut added, mut described, mut has_all) = (self.allowance(), Vec::new(), Vec::new(), true);
        for deviated in paths {
            let mut sets = Sets { deviated, ..Sets::default() };
            // A long path takes long to run, so it is described while its run is at hand.
            let walk = budget.check().is_ok().then(|| failing.walk(&sets.deviated));
            has_all &= walk.as_ref().is_some_and(|walk| self.find_singles(&mut sets, walk, &budget));
            described.push(walk.map(|walk| self.locator.path(&walk)));
            added.push(sets);
        }
        let is_too_much = |most| !has_all || (!added.is_empty() && count(&self.paths) + count(&added) > most);
        if most_sets.is_some_and(is_too_much) {
            return false;
        }
        self.has_every_single &= has_all;
        for (sets, path) in added.into_iter().zip(described) {
            if failing.session.check_budget().is_err() && self.paths.len() >= super::failing::PATHS_AFTER_TIME {
                return false;
            }
            let path = path.unwrap_or_else(|| self.locator.path(&failing.walk(&sets.deviated)));
            self.locator.report.paths.push(faultline_api::Path { mcs: sets.found.clone(), ..path });
            self.paths.push(sets);
        }
        self.locator.stream();
        true
    }

    /// Finds a path's sets of one member, and says whether it has them all. Those that were too hard at first share
    /// what is left of the budget.
    fn find_singles(&self, sets: &mut Sets, walk: &Rc<Walk<'a>>, budget: &Budget) -> bool {
        let size = self.locator.failing.options.mcs_size.min(1);
        match self.find(sets, walk, size, FIRST_PATIENCE, usize::MAX, budget) {
            Ok(0) => true,
            Ok(undecided) => {
                self.find(sets, walk, size, WORK_A_SIZE / 2 / undecided as u64, usize::MAX, budget) == Ok(0)
            }
            Err(_) => false,
        }
    }

    /// Gives every path ever larger sets, and returns the size up to which the report has them all.
    fn enlarge_sets(&mut self) -> u32 {
        let most = self.locator.failing.options.mcs_size;
        if !self.has_every_single {
            return 0;
        }
        for size in 2..=most {
            let (budget, mut enlarged) = (self.allowance(), self.paths.clone());
            for index in 0..enlarged.len() {
                let room = MOST_SETS.saturating_sub(count(&enlarged));
                let walk = self.locator.failing.walk(&enlarged[index].deviated);
                if self.find(&mut enlarged[index], &walk, size, WORK_A_SIZE, room, &budget) != Ok(0) {
                    return size - 1;
                }
            }
            for (path, sets) in self.locator.report.paths.iter_mut().zip(&enlarged) {
                path.mcs.clone_from(&sets.found);
            }
            self.paths = enlarged;
            self.locator.stream();
        }
        most
    }

    /// Adds a path's sets of up to `size` members, and returns how many sets took more than `patience` and were given
    /// up. Finding more than `room` new ones counts as running out of work.
    fn find(
        &self,
        sets: &mut Sets,
        walk: &Rc<Walk<'a>>,
        size: u32,
        patience: u64,
        mut room: usize,
        budget: &Budget,
    ) -> Result<usize, Exhausted> {
        budget.check()?;
        let mut corrections =
            Corrections::new(self.locator.failing, walk.clone(), size, budget)?.with_patience(patience);
        sets.misprint = corrections.misprint;
        corrections.resume(&mut sets.known, budget, &mut |place, mcs| {
            sets.found.insert(place, mcs);
            room = room.checked_sub(1).ok_or(Exhausted::Work)?;
            budget.check()
        })?;
        Ok(corrections.undecided())
    }
}

fn count(paths: &[Sets]) -> usize {
    paths.iter().map(|sets| sets.found.len()).sum()
}
