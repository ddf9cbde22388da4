//! The whole unfolded program as terms, with all paths merged.
//!
//! After Clarke, Kroening and Lerda, "A Tool for Checking ANSI-C Programs" (TACAS 2004). The program is executed on
//! terms, block by block. A branch forks the state, and states that meet again are merged with `ite`. Only what a
//! guard can reach is built, so constants prune as they would on a run.

mod apply;
mod arrays;
mod calls;
mod contract;
mod data;
mod encoding;
mod expr;
mod flow;
mod heap;
mod hooks;
mod induction;
mod instructions;
mod io;
mod memory;
mod objects;
mod quantifiers;
mod state;
mod text;
mod transfer;

pub(crate) use apply::CallOnRun;
pub use calls::library_bound_on_input;
pub use data::{Data, Inputs, Redirection, Stream};
pub use encoding::{Encoding, End, Ending, Printed};
pub use hooks::{Evaluated, Hooks, Point, Scene, Step};
pub use transfer::SPARE_ELEMENTS;

use faultline_exec::{Contexts, Interpreter};
use faultline_ir::{ExprKind, FuncId, Program};
use faultline_solver::{Budget, Exhausted, Term, Terms};

/// An encoding is given up once its arena has more terms than the first of these, or its states have copied more cells
/// than the second.
const MAX_TERMS: usize = 3_000_000;
const MAX_COPIED_CELLS: usize = 30_000_000;

/// What to encode.
#[derive(Clone, Copy)]
pub struct Unfolding<'a> {
    /// Its program is encoded, and its contexts name the occurrences.
    pub interpreter: &'a Interpreter<'a>,
    pub entry: FuncId,
    /// How often a loop's body may run and how deep a function may recurse, as in the interpreter. An array whose
    /// length depends on the input has room for a few more elements than this.
    pub unwind: u32,
    /// Replaces each loop by the base and the step of k-induction, for this k, and lets arrays have any length.
    ///
    /// The encoding then covers every run of any length, and also runs that cannot happen.
    pub induction: Option<u32>,
    /// Whether the entry's `requires` and the class invariants exclude inputs, and its `ensures` and they judge it.
    pub entry_contract: bool,
}

impl<'a> Unfolding<'a> {
    pub fn new(interpreter: &'a Interpreter<'a>, entry: FuncId, unwind: u32) -> Self {
        Self { interpreter, entry, unwind, induction: None, entry_contract: true }
    }

    /// Encodes the runs on `inputs`. Several encodings may share an arena, and inputs.
    pub fn encode(
        self,
        terms: &mut Terms,
        inputs: &mut Inputs,
        hooks: &mut dyn Hooks,
        budget: &Budget,
    ) -> Result<Encoding, Exhausted> {
        let mut encoder = Encoder::new(self, terms, inputs, Some(hooks), budget);
        encoder.run();
        encoder.exhausted.map_or(Ok(encoder.out), Err)
    }
}

struct Encoder<'a> {
    unfolding: Unfolding<'a>,
    program: &'a Program,
    contexts: &'a Contexts,
    terms: &'a mut Terms,
    inputs: &'a mut Inputs,
    /// The hooks are taken out while one of them runs, so that what it evaluates is not reported back to it.
    hooks: Option<&'a mut dyn Hooks>,
    budget: &'a Budget,
    /// How many terms there were at the last charge.
    charged_terms: usize,
    has_old: bool,
    heap: memory::Heap,
    guards: state::Guards,
    /// The state of the paths that are being followed.
    state: state::State,
    frame: flow::Frame<'a>,
    callers: Vec<flow::Frame<'a>>,
    /// How many frames each function has.
    active: Vec<u32>,
    /// The states in which runs have passed.
    finished: Vec<state::State>,
    scope: expr::Scope,
    /// The condition that the run has met no ending so far. It is kept out of the guards, so that those can cancel when
    /// branches meet.
    alive: Term,
    /// Every path of the current state has ended.
    dead: bool,
    /// How many open loops are in an iteration that k-induction takes for granted.
    assumed: u32,
    /// A function that a contract calls has an encoder of its own. This is how many such calls this encoder is inside.
    /// Within one, only preconditions are checked.
    nested_in_contracts: u32,
    /// How often paths have parted so far.
    forks: u64,
    copied_cells: usize,
    exhausted: Option<Exhausted>,
    out: Encoding,
}

impl<'a> Encoder<'a> {
    fn new(
        unfolding: Unfolding<'a>,
        terms: &'a mut Terms,
        inputs: &'a mut Inputs,
        hooks: Option<&'a mut dyn Hooks>,
        budget: &'a Budget,
    ) -> Self {
        let program = unfolding.interpreter.program;
        Encoder {
            unfolding,
            program,
            contexts: &unfolding.interpreter.contexts,
            heap: memory::Heap::default(),
            guards: state::Guards::default(),
            state: state::State::default(),
            frame: flow::Frame::new(program, program.initialiser),
            callers: Vec::new(),
            active: vec![0; program.functions.len()],
            finished: Vec::new(),
            scope: expr::Scope::default(),
            alive: Term::TRUE,
            dead: false,
            assumed: 0,
            nested_in_contracts: 0,
            forks: 0,
            copied_cells: 0,
            exhausted: None,
            out: Encoding::new(inputs),
            hooks,
            charged_terms: terms.count(),
            has_old: program.exprs.values().any(|expr| matches!(expr.kind, ExprKind::Old(_))),
            terms,
            inputs,
            budget,
        }
    }

    /// Charges for making about this many terms, or for those made since the last charge if they are more. Says whether
    /// to go on.
    fn spend(&mut self, terms: usize) -> bool {
        let terms = terms.max(self.terms.count() - std::mem::replace(&mut self.charged_terms, self.terms.count()));
        let spent = if self.terms.count() > MAX_TERMS {
            Err(Exhausted::Terms)
        } else if self.copied_cells > MAX_COPIED_CELLS {
            Err(Exhausted::Cells)
        } else {
            self.budget.spend(4 * terms as u64)
        };
        self.exhausted = self.exhausted.or(spent.err());
        self.exhausted.is_none()
    }

    fn is_inductive(&self) -> bool {
        self.unfolding.induction.is_some()
    }
}
