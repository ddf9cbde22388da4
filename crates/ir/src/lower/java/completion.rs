//! The last pass over the bodies, which writes out what is known only once everything has been reached.

use super::bodies::Job;
use crate::lower::Lowerer;
use crate::lower::body::Body;
use crate::{BlockId, Instr, Scalar, SiteId, Terminator};

impl Lowerer<'_> {
    /// `bodies` holds one for each function, in order.
    pub(in crate::lower) fn complete_bodies(&mut self, bodies: &mut [Body]) {
        self.settle_virtual_calls();
        for body in bodies.iter_mut() {
            std::mem::swap(&mut self.body, body);
            match self.tables.java.jobs.get(&self.body.id).cloned() {
                Some(Job::Dispatcher(call)) => self.dispatcher_body(call),
                Some(Job::ClassNames) => self.class_names_body(),
                Some(Job::InstanceTest) => self.instance_test_body(),
                Some(Job::Literals) => self.literals_body(),
                _ => {}
            }
            self.write_out_virtual_calls();
            std::mem::swap(&mut self.body, body);
        }
        self.write_out_exceptions(bodies);
        for class in self.tables.java.made.clone() {
            self.lay_out(class);
        }
    }

    /// The values of the present function's parameters.
    pub(super) fn parameter_values(&mut self) -> Vec<crate::ExprId> {
        let parameters = self.program.functions[self.body.id].parameters.clone();
        let read = |local| {
            self.read_local(local, self.body.locals[local].ty.scalar().unwrap_or(Scalar::Pointer), self.body.end)
        };
        parameters.into_iter().map(read).collect()
    }

    /// Goes through the present body again, and lets `instr` and `terminator` write each step out as several.
    /// They are told which block the step was in.
    pub(super) fn rewrite(
        &mut self,
        mut instr: impl FnMut(&mut Self, Instr, BlockId),
        mut terminator: impl FnMut(&mut Self, Terminator, BlockId),
    ) {
        let open = self.body.current;
        let mut still_open = open;
        for block in std::mem::take(&mut self.body.order) {
            let (old, first) = (std::mem::take(&mut self.body.drafts[block]), self.body.order.len());
            self.body.order.push(block);
            self.body.current = block;
            for step in old.instrs {
                self.body.site = Some(step.site());
                instr(self, step, block);
            }
            if let Some(step) = old.terminator {
                self.body.site = step.site();
                terminator(self, step, block);
            }
            let body = &mut self.body;
            body.order[first..].iter().for_each(|&part| body.drafts[part].catches.clone_from(&old.catches));
            if body.current != block {
                body.loops.iter_mut().filter(|it| it.last == block).for_each(|it| it.last = body.current);
            }
            still_open = if block == open { body.current } else { still_open };
        }
        self.body.current = still_open;
    }

    /// Another site at the same place, as no two things that can be blamed share one.
    pub(super) fn twin(&mut self, site: SiteId) -> SiteId {
        self.program.sites.push(self.program.sites[site].clone())
    }
}
