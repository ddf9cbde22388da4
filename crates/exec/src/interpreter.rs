//! What all runs of one program share, and how a run starts.

use crate::fingerprint::Numbering;
use crate::liveness::Liveness;
use crate::quick::Code;
use crate::threads::Thread;
use crate::{Case, ContextId, Contexts, Frame, Limits, Machine, Memory, ThreadId};
use faultline_ir::{ExprKind, FuncId, Place, Program};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// What all runs of one program share.
pub struct Interpreter<'p> {
    pub program: &'p Program,
    pub contexts: Contexts,
    /// Whether some `\old` reads memory. If so, every call must keep a copy of the memory that it started with.
    pub(crate) keeps_entry_memory: bool,
    /// For each function, its quick code and its live variables. Each is worked out when it is first needed.
    pub(crate) code: Vec<OnceCell<Code>>,
    pub(crate) liveness: Vec<OnceCell<Liveness>>,
    /// How many single steps the runs that asked to be quick have taken so far. Making `code` takes time too, so it is
    /// not made until this count shows that the program is run enough to repay that.
    pub(crate) slow_steps: Cell<u32>,
    /// Room to take fingerprints in, made for the first one.
    pub(crate) numbering: RefCell<Option<Numbering>>,
}

impl<'p> Interpreter<'p> {
    pub fn new(program: &'p Program) -> Self {
        let reads_memory = |id| {
            matches!(
                program.exprs[id].kind,
                ExprKind::Read(Place::Cell(_))
                    | ExprKind::StringLength(_)
                    | ExprKind::Apply { .. }
                    | ExprKind::Room { .. }
            )
        };
        let keeps_entry_memory = program.exprs.values().any(|expr| match expr.kind {
            ExprKind::Old(inner) => program.subexpressions(inner).any(reads_memory),
            _ => false,
        });
        let code = program.functions.values().map(|_| OnceCell::new()).collect();
        let liveness = program.functions.values().map(|_| OnceCell::new()).collect();
        Self {
            program,
            contexts: Contexts::default(),
            keeps_entry_memory,
            code,
            liveness,
            slow_steps: Cell::new(0),
            numbering: RefCell::default(),
        }
    }

    /// A machine that is about to initialise the globals, and then call `entry`.
    pub fn start(&'p self, entry: FuncId, case: &'p Case, limits: Limits) -> Machine<'p> {
        let mut machine = self.idle(entry, case, limits);
        machine.outcome = machine.allocate_globals().err();
        machine
    }

    /// A machine whose memory is still empty: not even the globals exist.
    pub(crate) fn idle(&'p self, entry: FuncId, case: &'p Case, limits: Limits) -> Machine<'p> {
        let program = self.program;
        Machine {
            program,
            interpreter: self,
            entry,
            case,
            limits,
            memory: Memory::new(),
            thread: Thread::new(Frame::new(program, program.initialiser, ContextId::ROOT, Vec::new()), program),
            thread_id: ThreadId::MAIN,
            parked: Vec::new(),
            held_locks: Vec::new(),
            steps: 0,
            skipped_steps: 0,
            contract_steps: 0,
            nested_in_contracts: 0,
            stdin_position: 0,
            stdin_closed: false,
            stdin_met_end: false,
            nondet_position: 0,
            declared: FxHashMap::default(),
            output: Rc::default(),
            output_matched: 0,
            output_strayed: false,
            longest_loop: 0,
            deviations: Vec::new(),
            replacements: Vec::new(),
            returning: None,
            result: None,
            outcome: None,
            ended_within: None,
        }
    }
}
