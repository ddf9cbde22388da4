//! A stretch of a run's events, with each location's state and lockset.

use super::lockset::State;
use super::names::{self, Names};
use super::sampler::Samples;
use super::trace::{CellId, Kind, Op, Seen};
use crate::base::order::Order;
use faultline_api::{SharedLocation, ThreadEvent};
use rustc_hash::FxHashMap;

const WINDOW: u32 = 60;
/// How many events are shown before the one of interest.
const LEAD_IN: u32 = 14;
const MAX_LOCATIONS: usize = 100;

pub(super) struct Timeline<'a> {
    names: Names<'a>,
    /// For each event, the index of its operation in the trace.
    ops: Vec<u32>,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(names: Names<'a>) -> Self {
        Self { names, ops: names.trace.events().map(|(index, _)| index).collect() }
    }

    pub(super) fn events(&self) -> u32 {
        self.ops.len() as u32
    }

    pub(super) fn number(&self, op: u32) -> u32 {
        self.ops.partition_point(|&other| other <= op) as u32
    }

    /// The event at which the window should start, so that `event` is in sight along with what led to it.
    pub(super) fn start_for(event: u32) -> u32 {
        if event < 2 * LEAD_IN { 1 } else { event - LEAD_IN }
    }

    /// Returns a window of events that starts at number `from`, and each location's state at the end of the whole run.
    pub(super) fn show(&self, from: u32, racing: &[u32], samples: &Samples) -> (Vec<ThreadEvent>, Vec<SharedLocation>) {
        let trace = self.names.trace;
        let from = from.clamp(1, self.events().max(1));
        let mut states = vec![State::New; trace.cells.len()];
        let mut updates = Updates::default();
        let mut shown = Vec::new();
        for (number, &index) in (1..).zip(&self.ops) {
            let op = trace.op(index);
            let lost = updates.lost_by(index, op);
            if op.is_access() {
                states[op.target as usize].access(op, trace.locks(op.locks));
            }
            if (from..from + WINDOW).contains(&number) {
                let lost = lost.map(|thread| format!("loses {}'s update", names::thread(thread)));
                let sample = samples.examined.iter().find(|(seen, _)| seen.op == index);
                shown.push(ThreadEvent {
                    number,
                    thread: op.thread,
                    line: op.line,
                    text: self.text(op),
                    locked: op.locks != 0 || op.kind == Kind::Unlock,
                    location: op.is_access().then(|| self.location(op.target, &states[op.target as usize])),
                    racing: racing.contains(&index),
                    remarks: lost.into_iter().chain(sample.map(|&sample| self.sampled(op, sample))).collect(),
                });
            }
        }
        let mut shared: Vec<_> = (0..).zip(&states).filter(|(_, state)| !matches!(state, State::New)).collect();
        shared.order_by_key(|(_, state)| !state.warns());
        (shown, shared.into_iter().take(MAX_LOCATIONS).map(|(cell, state)| self.location(cell, state)).collect())
    }

    fn text(&self, op: &Op) -> String {
        let cell = || self.names.cell(op.target);
        let value = || self.names.value(op.target, op.value).map(|value| format!(" = {value}")).unwrap_or_default();
        match op.kind {
            Kind::Read => format!("read {}{}", cell(), value()),
            Kind::Write => format!("write {}{}", cell(), value()),
            Kind::Lock => format!("lock {}", cell()),
            Kind::Unlock => format!("unlock {}", cell()),
            Kind::Create => format!("create {}", names::thread(op.target)),
            Kind::Join => format!("join {}", names::thread(op.target)),
        }
    }

    fn sampled(&self, op: &Op, (seen, sampled): (Seen, bool)) -> String {
        let how = if sampled { "sampled" } else { "recovered" };
        let locks = || self.names.cells(self.names.trace.locks(seen.locks)).join(", ");
        if seen.locks == op.locks { how.to_owned() } else { format!("{how}, wrongly with {{{}}}", locks()) }
    }

    fn location(&self, cell: CellId, state: &State) -> SharedLocation {
        let (name, candidates) = match state {
            State::New | State::Exclusive(_) => ("exclusive", None),
            State::Shared(candidates) => ("shared", Some(candidates)),
            State::SharedModified(candidates) => ("shared-modified", Some(candidates)),
        };
        let lockset = candidates.map(|candidates| self.names.cells(candidates));
        SharedLocation { variable: self.names.cell(cell), state: name.to_owned(), lockset, warns: state.warns() }
    }
}

/// Notices when another thread writes between a statement's read of a location and its write.
#[derive(Default)]
struct Updates {
    /// For each thread and location, the index and the site of the latest read.
    reads: FxHashMap<(u32, CellId), (u32, faultline_ir::SiteId)>,
    /// For each location, the index of the latest write and the thread that made it.
    writes: FxHashMap<CellId, (u32, u32)>,
}

impl Updates {
    /// Records an operation. If it is a write that overwrites another thread's update without having read it, returns
    /// that thread.
    fn lost_by(&mut self, index: u32, op: &Op) -> Option<u32> {
        if op.kind == Kind::Read {
            self.reads.insert((op.thread, op.target), (index, op.site));
        }
        if op.kind != Kind::Write {
            return None;
        }
        let read = self.reads.remove(&(op.thread, op.target));
        let previous_write = self.writes.insert(op.target, (index, op.thread));
        let ((written, writer), (read, site)) = previous_write.zip(read)?;
        (site == op.site && written > read).then_some(writer)
    }
}
