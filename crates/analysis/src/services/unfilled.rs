//! Reads of standard input that leave a variable unfilled, and whose result the program ignores.

use crate::base::session::Session;
use faultline_exec::{Case, Event, Limits, Machine, Next};
use faultline_ir::{Instr, ScanDirective, SiteId};
use std::collections::BTreeMap;

/// For each read of one run, how many of its variables have got no value so far.
#[derive(Default)]
pub(crate) struct UnfilledReads(BTreeMap<SiteId, usize>);

impl UnfilledReads {
    pub(crate) fn observe(&mut self, event: &Event, machine: &Machine) {
        match event {
            Event::Step(at) => {
                if let Next::Instr(Instr::Scan { directives, target: None, .. }) = machine.frame().next() {
                    let places =
                        directives.iter().filter(|it| matches!(it, ScanDirective::Value { place: Some(_), .. }));
                    *self.0.entry(at.site).or_default() += places.count();
                }
            }
            Event::Store { .. } => {
                if let Some(count) = machine.at().and_then(|at| self.0.get_mut(&at.site)) {
                    *count = count.saturating_sub(1);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = SiteId> {
        self.0.iter().filter(|&(_, &count)| count > 0).map(|(&site, _)| site)
    }
}

/// Whether a run has such a read, so that its input is not what the program takes for granted.
pub(crate) fn runs_short_of_input(session: &Session, case: &Case, limits: Limits) -> bool {
    if !session.program.instrs().any(Instr::reads_stdin) {
        return false;
    }
    let (mut unfilled, mut machine) =
        (UnfilledReads::default(), session.interpreter.start(session.entry, case, limits));
    machine.run(&mut |event, machine: &Machine| unfilled.observe(&event, machine));
    session.charge(machine.steps());
    unfilled.sites().next().is_some()
}
