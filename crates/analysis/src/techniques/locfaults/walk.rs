//! Runs one path once, and keeps what the rest of LocFaults needs to know about it.

use super::search::Deviation;
use crate::base::session::Session;
use faultline_exec::{Case, ContextId, Event, Machine, Occurrence};
use faultline_ir::{ExprId, SiteId, SiteKind};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Walk<'a> {
    /// The machine in the state that the run ended in.
    pub(super) machine: Machine<'a>,
    /// The deviations that the run made, in order. One that was asked for is missing if the run never reached it.
    pub(super) deviations: Vec<Deviation>,
    /// The lines that the run executed, in increasing order.
    pub(super) lines: Vec<u32>,
    /// Each operation that overflowed, with the iteration or call in which it did.
    pub(super) overflows: FxHashSet<(ExprId, ContextId)>,
    /// How often each loop's test sent the run into the loop's body. The key is the test and the context around the
    /// loop, so an inner loop has a count for each iteration of the outer one. The counts are whole only on the failing
    /// path, and on a path that deviates a loop.
    rounds: FxHashMap<(SiteId, ContextId), u32>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(session: &'a Session<'a>, case: &'a Case, unwind: u32, deviated: &[Occurrence]) -> Self {
        let mut machine = session.start(case, Some(unwind));
        for &at in deviated {
            machine.deviate(at);
        }
        let mut walk = Self {
            machine: machine.clone(),
            deviations: Vec::new(),
            lines: Vec::new(),
            overflows: FxHashSet::default(),
            rounds: FxHashMap::default(),
        };
        let mut executed = vec![false; session.program.sites.len()];
        let mut observer = |event, machine: &Machine| match event {
            Event::Step(at) => executed[at.site.as_u32() as usize] = true,
            Event::Overflow(expr) => {
                walk.overflows.insert((expr, machine.frame().context));
            }
            Event::Branch { at, value, taken } => {
                if value != taken {
                    walk.deviations.push(Deviation { at, from: value });
                }
                if session.program.sites[at.site].kind == SiteKind::LoopTest {
                    let around_loop = machine.contexts().parent(at.context);
                    *walk.rounds.entry((at.site, around_loop)).or_default() += u32::from(taken);
                }
            }
            _ => {}
        };
        // Only a plain run tells of every round of a loop.
        let is_loop = |at: &Occurrence| session.program.sites[at.site].kind == SiteKind::LoopTest;
        if deviated.is_empty() || deviated.iter().any(is_loop) {
            machine.run(&mut observer);
        } else {
            machine.run_covering(&mut observer);
        }
        session.charge(machine.steps());
        let sites = session.program.sites.iter().filter(|(id, site)| {
            executed[id.as_u32() as usize] && site.kind != SiteKind::End && session.program.is_own(site.span)
        });
        walk.lines = sites.map(|(id, _)| session.places.line(id)).collect();
        walk.lines.sort_unstable();
        walk.lines.dedup();
        Self { machine, ..walk }
    }

    /// How often the loop that `test` belongs to passed its test. It is `None` if the run never reached that loop.
    pub(super) fn rounds(&self, test: Occurrence) -> Option<u32> {
        self.rounds.get(&(test.site, self.machine.contexts().parent(test.context))).copied()
    }
}
