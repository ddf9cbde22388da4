//! One run as a constraint system in single-assignment form.
//!
//! The encoder follows a machine step by step. It keeps a term for each value that depends on an assignment, and
//! takes all else from the machine: the input, the way that each branch goes, and which cell each index names.
//!
//! Which node a pointer leads to can be a term too: see `references`. What the solver cannot follow keeps the value
//! that it had on the run: see `dependence`.

mod calls;
mod contract;
mod dependence;
mod evaluate;
mod heap;
mod memory;
mod objects;
mod output;
mod references;
mod shadow;
mod steps;
mod stores;
mod strings;

pub use dependence::{Dependence, Dependences};

use faultline_exec::{Machine, Occurrence, Origin, Pointer, Referent};
use faultline_ir::{FuncId, LocalId, Scalar, SiteId};
use faultline_solver::{Budget, Exhausted, System, Term, Terms};
use std::ops::Range;

/// More terms than this would take a worker past its memory.
const MAX_TERMS: usize = 6_000_000;
const WORK_A_STEP: u64 = 8;

/// Which constraints are hard, beside those of the input. A correction may remove only the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The check that ends the run holds.
    Check,
    /// Each of the machine's deviations happens by itself. The path ends at the last.
    Deviations,
    /// Every condition goes as it went, every index stays, and every check holds: the real program takes this path
    /// and passes.
    WholeRun,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub goal: Goal,
    pub free_indices: bool,
    pub wrap_around: bool,
    /// Says which assignments are trusted. Their constraints are hard, so they are never blamed.
    pub is_trusted: &'a dyn Fn(SiteId) -> bool,
}

#[derive(Default)]
pub struct Encoding {
    pub terms: Terms,
    pub system: System,
    /// One for each soft constraint.
    pub assignments: Vec<Assignment>,
    /// The pieces that the run printed. The expected output is not in the system, since the caller must first align it
    /// with these.
    pub printed: Vec<Printed>,
    /// What must hold for the printed expressions to be evaluated. A caller that adds a goal on the output adds these
    /// too.
    pub output_demands: Vec<Term>,
    /// The first few executions of each assignment of a C pointer to something other than a node. They are hard in the
    /// system, so only a replay can tell whether another of their choices would do.
    pub pointers: Vec<Assignment>,
    /// Whether an assignment reaches something that the solver does not follow, so that [`Dependences`] has work to do.
    pub has_unfollowed: bool,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub at: Occurrence,
    /// Counts the assignments of a statement that makes several.
    pub nth: u32,
    pub target: Target,
    pub ty: Scalar,
    /// The value on the run.
    pub was: u64,
    /// For a pointer, the values that it may have. Its variable is then a position in this list.
    pub choices: Vec<Referent>,
}

impl Assignment {
    /// The value to assign, for a value of the assignment's variable.
    pub fn value(&self, of_variable: u64) -> u64 {
        let chosen = self.choices.get(of_variable as usize).or(self.choices.last());
        chosen.map_or(of_variable, |choice| choice.pointer.bits())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A local, or a parameter that an argument is passed to.
    Local(FuncId, LocalId),
    Cell(faultline_ir::ExprId, Origin, Pointer),
    /// The cells of a `fill`.
    Cells(faultline_ir::ExprId),
    /// The length of a new array. Only a failed bounds check reads it.
    Length,
    /// The bytes that `malloc` or its kin is asked for. Likewise.
    Bytes,
    /// A number that `sprintf` writes.
    Formatted,
    /// What a `return` gives, or a number that a print writes.
    Result,
}

/// One piece of the output.
#[derive(Clone, Debug)]
pub struct Printed {
    pub at: Occurrence,
    pub bytes: Range<usize>,
    /// The printed number, with its type and format. Literal text and strings have none.
    pub number: Option<(Term, Scalar, faultline_ir::Format)>,
}

/// Encodes the run of a machine that has not started.
pub fn encode(machine: Machine, options: Options, budget: &Budget) -> Result<Encoding, Exhausted> {
    steps::Encoder::new(machine, options).run(budget).map(|encoder| encoder.encoding)
}
