//! The routines that read or write a whole string in one step.

use super::evaluate::Evaluator;
use super::shadow::Held;
use super::steps::Encoder;
use faultline_exec::{Event, Location, Machine, Pointer};
use faultline_ir::Scalar;
use faultline_solver::Term;

impl Evaluator<'_> {
    /// The terms among the characters of a string and its final 0. A string without an end reaches to that of its
    /// object.
    pub(super) fn characters(&self, start: Pointer) -> Vec<Term> {
        if !self.machine.program.classes.is_empty() {
            return self.units(start);
        }
        let memory = self.memory();
        let length =
            memory.string(start).map_or_else(|_| memory.room(start, false).unwrap_or(0) as usize, |text| text.len());
        (0..=length).filter_map(|index| self.cells().get(&start.moved(index as i128)).copied()).collect()
    }
}

impl Encoder<'_> {
    /// Takes a step of the function `name`, which makes all that it stores from `operands`.
    pub(super) fn advance_unfollowed(&mut self, name: &str, operands: Vec<Term>) {
        let source = self.evaluate(|evaluator| evaluator.unfollowed(name, Term::TRUE, operands));
        let (here, mut stored) = (self.here(), Vec::new());
        if source != Term::TRUE {
            self.machine.clone().step_inside(&mut |event, machine: &Machine| {
                if let Event::Store { location, value } = event {
                    stored.push((location, scalar_at(machine, location), value));
                }
            });
        }
        self.advance();
        if self.machine.outcome().is_some() {
            return self.check(source);
        }
        for (location, ty, bits) in stored {
            let term = self.evaluate(|evaluator| {
                let on_run = evaluator.constant(ty, bits);
                evaluator.unfollowed(name, on_run.term, vec![source])
            });
            match location {
                Location::Local(local) => drop(self.frame(here).locals.insert(local, Held { term, demand: None })),
                Location::Cell(cell) => drop(self.shadow.cells.insert(cell, term)),
            }
        }
    }
}

fn scalar_at(machine: &Machine, location: Location) -> Scalar {
    let ty = match location {
        Location::Local(local) => Some(&machine.frame().function.locals[local].ty),
        Location::Cell(cell) => machine.memory().object(cell.object).map(|object| object.ty.cell(cell.offset as u32)),
    };
    ty.and_then(|ty| ty.scalar()).unwrap_or(Scalar::LONG)
}
