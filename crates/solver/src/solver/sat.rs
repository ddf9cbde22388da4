//! Varisat under a budget.
//!
//! Varisat cannot be interrupted, but it stops when its proof cannot be written. So it writes a proof to a sink
//! that charges the budget and fails once that is spent. Only Varisat's own proof format allows assumptions.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::{Lit, ProofFormat};

use crate::blast::Circuit;
use crate::{Budget, Exhausted};

const WORK_PER_PROOF_BYTE: u64 = 8;

/// Shorter writes are the flush that ends a call. Failing those would throw an answer away.
const FULL_BUFFER: usize = 4096;

pub(super) enum Answer {
    /// The value of each variable.
    Sat(Vec<bool>),
    /// Assumptions that cannot hold together.
    Unsat(Vec<Lit>),
}

/// Charges the budget of the call in progress.
#[derive(Clone, Default)]
struct Meter(Rc<RefCell<Option<Budget>>>);

impl Write for Meter {
    fn write(&mut self, proof: &[u8]) -> io::Result<usize> {
        if let Some(budget) = &*self.0.borrow()
            && let Err(reason) = budget.spend(proof.len() as u64 * WORK_PER_PROOF_BYTE)
            && proof.len() >= FULL_BUFFER
        {
            return Err(io::Error::other(reason));
        }
        Ok(proof.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// After an error it is dead, and must be replaced.
pub(super) struct Sat {
    varisat: varisat::Solver<'static>,
    meter: Meter,
    loaded_batches: usize,
}

impl Sat {
    pub(super) fn new() -> Self {
        let (mut varisat, meter) = (varisat::Solver::new(), Meter::default());
        varisat.write_proof(meter.clone(), ProofFormat::Varisat);
        Self { varisat, meter, loaded_batches: 0 }
    }

    pub(super) fn solve(
        &mut self,
        circuit: &mut Circuit,
        assumed: &[Lit],
        budget: &Budget,
    ) -> Result<Answer, Exhausted> {
        let mut values = vec![false; circuit.variables()];
        for batch in &circuit.seal()[self.loaded_batches..] {
            self.varisat.add_formula(batch);
            self.loaded_batches += 1;
        }
        self.varisat.assume(assumed);
        self.meter.0.replace(Some(budget.clone()));
        let satisfiable = self.varisat.solve();
        self.meter.0.take();
        if !satisfiable.map_err(|_| budget.check().err().unwrap_or(Exhausted::Work))? {
            return Ok(Answer::Unsat(self.varisat.failed_core().unwrap_or_default().to_vec()));
        }
        for literal in self.varisat.model().unwrap_or_default() {
            values[literal.index()] = literal.is_positive();
        }
        Ok(Answer::Sat(values))
    }
}
