//! A run that travels through the graph while it is built.

use faultline_api::Marks;
use faultline_exec::{ContextId, Event, Failure, Fault, Machine, Nesting, Next, ThreadId};
use faultline_ir::{FuncId, Terminator, notation::Notation};
use std::iter::successors;

/// Which run a walker follows. When both runs are at one place, the subscripts follow the one that is listed later
/// here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Failing,
    Deviating,
}

#[derive(Clone)]
pub(super) struct Walker<'p> {
    pub(super) machine: Machine<'p>,
    pub(super) role: Role,
    has_deviated: bool,
    /// What the last function to return gave back.
    pub(super) returned: Option<u64>,
    /// The call that the library made in the last step, and that the run has therefore just entered.
    pub(super) callback: Option<Callback>,
}

/// A call of the user's code by the library, such as that of a comparator by `qsort`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Callback {
    pub(super) callee: FuncId,
    /// Which of the calls back from one statement it is, from 1.
    pub(super) round: u32,
    pub(super) context: ContextId,
}

impl Callback {
    /// The callback that the machine's current function is, if the library called that function.
    fn current(machine: &Machine) -> Option<Self> {
        machine.frames().nth_back(1).filter(|caller| caller.is_library())?;
        let contexts = machine.contexts();
        let around = successors(Some(machine.frame().context), |&inner| Some(contexts.parent(inner)));
        around.take_while(|&context| context != ContextId::ROOT).find_map(|context| {
            match contexts.nesting(context)? {
                Nesting::Callback { callee, round, .. } => Some(Self { callee, round, context }),
                _ => None,
            }
        })
    }
}

/// What a step did.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub(super) deviated: bool,
    /// The way that a condition sent the run.
    pub(super) taken: Option<bool>,
}

impl<'p> Walker<'p> {
    pub(super) fn new(machine: Machine<'p>, role: Role) -> Self {
        Self { machine, role, has_deviated: false, returned: None, callback: None }
    }

    /// Takes one step of the main thread. If that thread then has to wait, the others run until it can go on, and are
    /// not drawn.
    pub(super) fn step(&mut self) -> Stride {
        let (mut stride, next) = (Stride::default(), self.machine.frame().next());
        self.callback = None;
        self.machine.step(&mut |event, machine: &Machine| match event {
            Event::Branch { value, taken, .. } => stride = Stride { deviated: value != taken, taken: Some(taken) },
            Event::Enter(_) => self.callback = Callback::current(machine).or(self.callback),
            Event::Leave { result, .. } => self.returned = result,
            _ => {}
        });
        while self.machine.thread_id() != ThreadId::MAIN {
            let outcome = self.machine.step(&mut ());
            if outcome.is_some() {
                break;
            }
        }
        if let Next::Terminator(&Terminator::ShortCircuit { then, .. }) = next {
            stride.taken = self.is_running().then(|| self.machine.frame().block == then);
        }
        self.has_deviated |= stride.deviated;
        stride
    }

    /// Takes a step that is not drawn. The subscripts in `notation` are still updated, so that later nodes show the
    /// right ones.
    pub(super) fn step_unseen(&mut self, notation: &mut Notation) {
        let next = self.machine.frame().next();
        self.step();
        match next {
            Next::Instr(instr) => notation.pass(instr),
            Next::Terminator(terminator @ Terminator::Return { .. }) => {
                notation.pass_end(terminator);
                notation.leave();
            }
            Next::Terminator(_) => {}
        }
        if let Some(callback) = self.callback {
            notation.call_back(callback.callee);
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.machine.outcome().is_none()
    }

    pub(super) fn failure(&self) -> Option<Failure> {
        self.machine.outcome()?.failure()
    }

    /// Whether the run has failed in a statement. Failing a contract or a test's expectation does not count, since
    /// those have nodes of their own.
    pub(super) fn failed_in_code(&self) -> bool {
        self.failure().is_some_and(|failure| {
            // A loop invariant, a variant and a frame are checked by instructions, like an assertion.
            let is_instruction = matches!(self.machine.frame().next(), Next::Instr(it) if it.site() == failure.at.site);
            (is_instruction || !self.machine.program.sites[failure.at.site].kind.is_contract())
                && !matches!(failure.fault, Fault::WrongResult | Fault::WrongOutput)
        })
    }
}

/// The marks for a node or an edge that these runs pass through. With no runs, it is marked as idle.
pub(super) fn trail<'a, 'p: 'a>(walkers: impl IntoIterator<Item = &'a Walker<'p>>) -> Marks {
    walkers.into_iter().fold(Marks { idle: true, ..Marks::default() }, |marks, walker| Marks {
        path: marks.path || walker.role == Role::Failing,
        detour: marks.detour || walker.has_deviated,
        ..Marks::default()
    })
}
