//! Which iterations and calls are drawn open.

use super::walker::{Role, Walker};
use crate::base::order::Order;
use cranelift_entity::SecondaryMap;
use faultline_api::PictureQuery;
use faultline_exec::{ContextId, Contexts, Nesting, Occurrence, Outcome};
use faultline_ir::{FuncId, LoopId, SiteId};
use rustc_hash::FxHashSet;
use std::iter::successors;

/// Runs of no more steps than this are drawn whole.
const SMALL_RUN: u32 = 24;
/// The same for a graph that is given a room, since the layout then folds whatever does not fit in it.
const SMALL_RUN_IN_A_ROOM: u32 = 60;
/// How many more steps may be opened to show the members of an MCS. Members that stay hidden are counted on their
/// folds.
const ROOM_FOR_MEMBERS: u32 = 32;
/// How many steps may be opened in all.
const ROOM: u32 = 600;
/// The most frames that are drawn one inside another.
const MAX_NESTING: usize = 24;

pub(super) struct Findings {
    pub(super) deviations: Vec<Occurrence>,
    pub(super) mcs: Vec<Occurrence>,
    pub(super) focus: Option<Occurrence>,
}

pub(super) struct Folding<'p> {
    contexts: &'p Contexts,
    /// For each context, the most steps that any run takes directly in it. It is 0 for a context that no run enters.
    steps: SecondaryMap<ContextId, u32>,
    open: FxHashSet<ContextId>,
    pub(super) opened_by_user: FxHashSet<ContextId>,
    /// The total of the steps in the open contexts.
    used: u32,
    /// Each finding that is out of sight, and the outermost closed context around it.
    hidden: Vec<(Occurrence, ContextId)>,
    /// Whether the run without deviations ends with no failure, which the survey of the runs finds out on its way.
    pub(super) passes: bool,
}

impl<'p> Folding<'p> {
    /// Opens the contexts that hold findings, for as long as the figure stays readable. Then it opens and closes those
    /// that the user asked for.
    pub(super) fn new(walkers: &[Walker<'p>], findings: &Findings, query: &PictureQuery) -> Self {
        let contexts = walkers[0].machine.contexts();
        let open = [ContextId::ROOT].into_iter().collect();
        let mut folding = Self {
            contexts,
            steps: SecondaryMap::new(),
            open,
            opened_by_user: FxHashSet::default(),
            used: 0,
            hidden: Vec::new(),
            passes: false,
        };
        let mut failures = Vec::new();
        for walker in walkers {
            if let Some(failure) = folding.survey(walker.clone()) {
                failures.push(failure);
            }
        }
        let named = |keys: &[String]| keys.iter().rev().filter_map(|key| folding.context(key)).collect::<Vec<_>>();
        let (opened, closed) = (named(&query.opened), named(&query.closed));

        // What opens by itself is settled before the user's choices, so that a click opens or closes one thing only.
        let small_run = if query.room.is_some() { SMALL_RUN_IN_A_ROOM } else { SMALL_RUN };
        if folding.steps.values().fold(0u32, |sum, &steps| sum.saturating_add(steps)) <= small_run {
            let all: Vec<_> =
                folding.steps.iter().filter(|(_, steps)| **steps > 0).map(|(context, _)| context).collect();
            for context in all {
                folding.reveal(context, ROOM);
            }
        }
        for at in findings.deviations.iter().chain(&failures) {
            folding.reveal(at.context, ROOM / 2);
        }
        let room = folding.used + ROOM_FOR_MEMBERS;
        for context in from_both_ends(&findings.mcs) {
            folding.reveal(context, room);
        }
        let unasked = folding.open.clone();
        for context in opened {
            folding.reveal(context, ROOM);
        }
        folding.opened_by_user = &folding.open - &unasked;
        folding.open.retain(|context| !closed.contains(context));
        if let Some(at) = findings.focus {
            folding.reveal(at.context, u32::MAX);
        }

        let all = findings.deviations.iter().chain(&findings.mcs).chain(&findings.focus);
        folding.hidden = all
            .filter_map(|&at| Some((at, folding.around(at.context).filter(|&it| !folding.is_open(it)).last()?)))
            .collect();
        folding
    }

    /// Whether a context is drawn open. An iteration that is only the loop's last test always is, since it shows why
    /// the loop stopped.
    pub(super) fn is_open(&self, context: ContextId) -> bool {
        self.open.contains(&context) || self.is_last_test(context)
    }

    pub(super) fn is_last_test(&self, context: ContextId) -> bool {
        self.steps[context] == 1 && self.contexts.iteration(context).is_some() && self.next_walked(context).is_none()
    }

    pub(super) fn next_walked(&self, iteration: ContextId) -> Option<ContextId> {
        Some(self.contexts.next_iteration(iteration)).filter(|&next| self.steps[next] > 0)
    }

    /// The findings in those closed contexts that `is_folded` picks.
    pub(super) fn hidden(&self, is_folded: impl Fn(ContextId) -> bool) -> Vec<Occurrence> {
        self.hidden.iter().filter(|(_, context)| is_folded(*context)).map(|&(at, _)| at).collect()
    }

    /// A context and those around it, innermost first, without the root.
    pub(super) fn around(&self, context: ContextId) -> impl Iterator<Item = ContextId> {
        successors(Some(context), |&inner| Some(self.contexts.parent(inner))).take_while(|&it| it != ContextId::ROOT)
    }

    /// Gives a context a name that a later query can use, since its id means nothing to another interpreter. A context
    /// that is nested too deeply to be drawn open has no name.
    pub(super) fn key(&self, context: ContextId) -> Option<String> {
        let part = |nesting| match nesting {
            Nesting::Loop { id, iteration } => format!("loop {} {iteration}", id.as_u32()),
            Nesting::Call { site, callee } => format!("call {} {}", site.as_u32(), callee.as_u32()),
            Nesting::Callback { site, callee, round } => format!("call {} {} {round}", site.as_u32(), callee.as_u32()),
        };
        let parts: Vec<_> = self.contexts.path(context).into_iter().map(part).collect();
        (parts.len() <= MAX_NESTING).then(|| parts.join("/"))
    }

    fn context(&self, key: &str) -> Option<ContextId> {
        key.split('/').try_fold(ContextId::ROOT, |parent, part| {
            let (kind, numbers) = part.split_once(' ')?;
            let numbers = numbers.split(' ').map(|number| number.parse().ok().filter(|&number| number < u32::MAX));
            match (kind, &numbers.collect::<Option<Vec<u32>>>()?[..]) {
                ("call", &[site, callee]) => {
                    Some(self.contexts.enter_call(parent, SiteId::from_u32(site), FuncId::from_u32(callee)))
                }
                ("call", &[site, callee, round]) => {
                    Some(self.contexts.enter_callback(parent, SiteId::from_u32(site), FuncId::from_u32(callee), round))
                }
                (_, &[id, iteration]) => {
                    let first = self.contexts.enter_loop(parent, LoopId::from_u32(id));
                    successors(Some(first), |&it| self.next_walked(it)).nth(iteration.checked_sub(1)? as usize)
                }
                _ => None,
            }
        })
    }

    /// Follows a run to its end, counting its steps in each context. Returns where it fails, if it does.
    fn survey(&mut self, mut walker: Walker) -> Option<Occurrence> {
        let mut steps = SecondaryMap::<ContextId, u32>::new();
        while walker.is_running() {
            let frame = walker.machine.frame();
            steps[frame.context] += u32::from(frame.next().site().is_some());
            // An iteration may take all its steps in an inner loop, or take none. So every context around this one is
            // given at least one step, to show that it was entered.
            let mut context = frame.context;
            while self.steps[context] == 0 {
                self.steps[context] = 1;
                context = self.contexts.parent(context);
            }
            self.steps[frame.context] = self.steps[frame.context].max(steps[frame.context]);
            walker.step();
        }
        self.passes |= walker.role == Role::Failing
            && matches!(walker.machine.outcome(), Some(Outcome::Passed | Outcome::Excluded(_)));
        walker.failure().filter(|failure| !failure.fault.is_endless()).map(|failure| failure.at)
    }

    /// Opens a context and those around it, unless the open steps would then number more than `room`.
    fn reveal(&mut self, context: ContextId, room: u32) {
        let around: Vec<_> = self.around(context).collect();
        let shut = around.iter().rev().take(MAX_NESTING).filter(|it| !self.open.contains(it));
        let used = shut.clone().fold(self.used, |used, &it| used.saturating_add(self.steps[it]));
        // The first context is opened whatever its size. Otherwise a loop with a long body would never be seen.
        if used <= room || self.used == 0 {
            let shut: Vec<_> = shut.copied().collect();
            self.open.extend(shut);
            self.used = used;
        }
    }
}

/// The contexts of some occurrences, taken from both ends in turn: the first, the last, the second, and so on.
fn from_both_ends(occurrences: &[Occurrence]) -> impl Iterator<Item = ContextId> {
    let mut contexts: Vec<_> = occurrences.iter().map(|at| at.context).filter(|&it| it != ContextId::ROOT).collect();
    contexts.order();
    contexts.dedup();
    let count = contexts.len();
    (0..count).map(move |turn| contexts[if turn % 2 == 0 { turn / 2 } else { count - 1 - turn / 2 }])
}
