//! What is worth knowing of one path, from running it once.

use super::search::Deviation;
use crate::base::session::Session;
use faultline_exec::{Case, ContextId, Event, Machine, Occurrence};
use faultline_ir::{ExprId, SiteId, SiteKind};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Walk<'a> {
    /// As the run left it.
    pub(super) machine: Machine<'a>,
    /// Those that the run met, in order.
    pub(super) deviations: Vec<Deviation>,
    pub(super) lines: Vec<u32>,
    pub(super) overflows: FxHashSet<(ExprId, ContextId)>,
    /// For a loop's test and the context around the loop, how often the run went on from that test.
    rounds: FxHashMap<(SiteId, ContextId), u32>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(session: &'a Session<'a>, case: &'a Case, unwind: u32, deviated: &[Occurrence]) -> Self {
        let mut machine = session.start(case, Some(unwind));
        deviated.iter().for_each(|&at| machine.deviate(at));
        let mut walk = Self {
            machine: machine.clone(),
            deviations: Vec::new(),
            lines: Vec::new(),
            overflows: FxHashSet::default(),
            rounds: FxHashMap::default(),
        };
        let mut executed = vec![false; session.program.sites.len()];
        machine.run(&mut |event, machine: &Machine| match event {
            Event::Step(at) => executed[at.site.as_u32() as usize] = true,
            Event::Overflow(expr) => drop(walk.overflows.insert((expr, machine.frame().context))),
            Event::Branch { at, value, taken } => {
                if value != taken {
                    walk.deviations.push(Deviation { at, from: value });
                }
                if session.program.sites[at.site].kind == SiteKind::LoopTest {
                    *walk.rounds.entry((at.site, machine.contexts().parent(at.context))).or_default() +=
                        u32::from(taken);
                }
            }
            _ => {}
        });
        session.charge(machine.steps());
        let sites = session
            .program
            .sites
            .iter()
            .filter(|(id, site)| executed[id.as_u32() as usize] && site.kind != SiteKind::End);
        walk.lines = sites.map(|(id, _)| session.places.line(id)).collect();
        walk.lines.sort_unstable();
        walk.lines.dedup();
        Self { machine, ..walk }
    }

    /// How often the run went on from the tests of the loop that `test` belongs to.
    pub(super) fn rounds(&self, test: Occurrence) -> Option<u32> {
        self.rounds.get(&(test.site, self.machine.contexts().parent(test.context))).copied()
    }
}
