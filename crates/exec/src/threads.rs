//! Threads and mutexes. A thread runs until it blocks, unless a scheduler switches to another between steps.

use crate::machine::Flow;
use crate::{Event, Fault, Frame, Limit, Location, Machine, Next, Observer, Outcome, Pointer};
use faultline_ir::{ExprId, Instr, Place, Program, SiteId, Storage, ThreadOp};
use std::rc::Rc;

/// The most locals that all the frames of a thread may have together. It bounds the memory of a deep recursion.
const MAX_STACK_SLOTS: usize = 8_000_000;
const MAX_THREADS: usize = 1_000;

/// The number of a thread, which is also the value of its `pthread_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ThreadId(pub u32);

impl ThreadId {
    pub const MAIN: Self = Self(0);
}

#[derive(Clone, Debug)]
pub(crate) struct Thread<'p> {
    pub(crate) frame: Frame<'p>,
    /// The frames that wait for the current one. Copies of a machine share each of these until they return to it.
    pub(crate) callers: Vec<Rc<Frame<'p>>>,
    /// For each function, how many frames it has on this stack. That is how deep it has recursed.
    pub(crate) active: Vec<u32>,
    /// The fewest callers that there have been since [`Machine::take_least_depth`] was last asked.
    least_depth: usize,
    slots: usize,
    finished: bool,
    result: Option<u64>,
    /// The store that is still to be made, if [`Machine::step_finely`] has taken only the first half of an assignment.
    store: Option<(Location, u64)>,
}

impl<'p> Thread<'p> {
    pub(crate) fn new(frame: Frame<'p>, program: &Program) -> Self {
        let mut active = vec![0; program.functions.len()];
        active[frame.id.as_u32() as usize] = 1;
        Self {
            frame,
            callers: Vec::new(),
            active,
            least_depth: 0,
            slots: 0,
            finished: false,
            result: None,
            store: None,
        }
    }

    pub(crate) fn push(&mut self, frame: Frame<'p>) -> Flow {
        self.slots += frame.locals.len();
        self.active[frame.id.as_u32() as usize] += 1;
        self.callers.push(Rc::new(std::mem::replace(&mut self.frame, frame)));
        if self.slots > MAX_STACK_SLOTS { Err(Outcome::TooLarge(Limit::Memory)) } else { Ok(()) }
    }

    /// Whether frames with this many more locals would stay within the limit.
    pub(crate) fn has_room_for(&self, slots: usize) -> bool {
        self.slots + slots <= MAX_STACK_SLOTS
    }

    /// Goes back to the caller. If there is none, the thread has finished, and this returns false.
    pub(crate) fn pop(&mut self) -> bool {
        let Some(caller) = self.callers.pop() else {
            self.finished = true;
            return false;
        };
        let left = std::mem::replace(&mut self.frame, Rc::unwrap_or_clone(caller));
        self.least_depth = self.least_depth.min(self.callers.len());
        self.slots -= left.locals.len();
        self.active[left.id.as_u32() as usize] -= 1;
        true
    }
}

impl<'p> Machine<'p> {
    pub fn thread_id(&self) -> ThreadId {
        self.thread_id
    }

    /// The least [depth](Self::depth) that the run has had since this was last asked.
    #[doc(hidden)]
    pub fn take_least_depth(&mut self) -> usize {
        std::mem::replace(&mut self.thread.least_depth, self.thread.callers.len())
    }

    /// Each mutex that is locked, with its holder.
    pub fn held_locks(&self) -> &[(Pointer, ThreadId)] {
        &self.held_locks
    }

    /// The threads that could take the next step.
    pub fn runnable_threads(&mut self) -> Vec<ThreadId> {
        let current = self.thread_id;
        let mut runnable = Vec::new();
        for id in (0..self.parked.len().max(1) as u32).map(ThreadId) {
            // Whether a thread waits can only be asked while it is the running one.
            if self.switch_to(id) && !self.is_waiting() {
                runnable.push(id);
            }
        }
        self.switch_to(current);
        runnable
    }

    /// Lets another thread take the next step. Returns false if there is no such thread.
    pub fn switch_to(&mut self, id: ThreadId) -> bool {
        if let Some(thread) = self.parked.get_mut(id.0 as usize).and_then(Option::take) {
            self.parked[self.thread_id.0 as usize] = Some(std::mem::replace(&mut self.thread, thread));
            self.thread_id = id;
        }
        self.thread_id == id
    }

    /// Whether the running thread has ended.
    pub fn thread_has_ended(&self) -> bool {
        self.thread.finished
    }

    /// Like [`Self::step`], but an assignment to memory takes two steps: the first reads and computes, and the second
    /// writes. A switch of threads between the two can lose an update, as it can on a processor.
    ///
    /// Once a run has taken such a step, it must not go back to [`Self::step`].
    pub fn step_finely(&mut self, observer: &mut dyn Observer) -> Option<Outcome> {
        match self.frame().next() {
            Next::Instr(&Instr::Assign { site, place: place @ Place::Cell(_), value })
                if self.outcome.is_none() && !self.is_in_library() =>
            {
                self.outcome = self.half_an_assignment(site, place, value, observer).err();
                self.outcome
            }
            _ => self.step(observer),
        }
    }

    fn half_an_assignment(&mut self, site: SiteId, place: Place, value: ExprId, observer: &mut dyn Observer) -> Flow {
        if let Some((location, value)) = self.thread.store.take() {
            self.store(place, location, value, site, observer)?;
            self.thread.frame.index += 1;
            return self.keep_a_thread_running();
        }
        self.count_steps(1, site)?;
        observer.observe(Event::Step(self.occurrence(site)), self);
        self.thread.store = Some((self.location(place, site, observer)?, self.assigned(value, site, observer)?));
        Ok(())
    }

    #[inline]
    pub(crate) fn keep_a_thread_running(&mut self) -> Flow {
        if self.has_threads() && self.is_waiting() { self.switch_away() } else { Ok(()) }
    }

    fn switch_away(&mut self) -> Flow {
        if self.thread.finished {
            self.thread.result.get_or_insert(self.returning.unwrap_or(0));
        }
        if let Some(&next) = self.runnable_threads().first() {
            self.switch_to(next);
            return Ok(());
        }
        let is_stuck = self.switch_to_unfinished();
        if !is_stuck {
            // The main thread left by `pthread_exit`, and the last of the others has now ended.
            self.switch_to(ThreadId::MAIN);
        }
        let end = |site| if is_stuck { self.failed(Fault::Deadlock, site) } else { self.judge(site) };
        Err(self.at().map_or(Outcome::Cut, |at| end(at.site)))
    }

    /// Switches to a thread that has not finished, and prefers the running one. Returns false if there is none.
    fn switch_to_unfinished(&mut self) -> bool {
        for id in [self.thread_id].into_iter().chain((0..self.parked.len() as u32).map(ThreadId)) {
            if self.switch_to(id) && !self.thread.finished {
                return true;
            }
        }
        false
    }

    fn is_waiting(&self) -> bool {
        let value = |expr| self.evaluate(expr, None, &mut ()).ok();
        match self.frame().next() {
            _ if self.thread.finished => true,
            Next::Instr(&Instr::Thread { op: ThreadOp::Lock { mutex }, .. }) => {
                self.held_locks.iter().any(|(held, _)| Some(held.bits()) == value(mutex))
            }
            Next::Instr(&Instr::Thread { op: ThreadOp::Join { handle }, .. }) => {
                let joined = value(handle).and_then(|id| self.parked.get(usize::try_from(id).ok()?)?.as_ref());
                joined.is_some_and(|thread| !thread.finished)
            }
            _ => false,
        }
    }

    pub(crate) fn thread_op(&mut self, site: SiteId, op: ThreadOp, observer: &mut dyn Observer) -> Flow {
        let event = match op {
            ThreadOp::Create { handle, function, argument } => {
                let location = Location::Cell(self.pointer(handle, site, observer)?);
                let arguments = vec![self.value(argument, site, observer)?];
                if self.parked.len() > MAX_THREADS {
                    return Err(Outcome::TooLarge(Limit::Threads));
                }
                let context = self.contexts().enter_call(self.frame().context, site, function);
                let thread = Thread::new(self.new_frame(function, context, arguments), self.program);
                self.parked.resize(self.parked.len().max(1), None);
                let id = ThreadId(self.parked.len() as u32);
                self.parked.push(Some(thread));
                self.store(Place::Cell(handle), location, id.0.into(), site, observer)?;
                observer.observe(Event::Spawn(id), self);
                let parent = self.thread_id;
                self.switch_to(id);
                self.begin(observer)?;
                self.switch_to(parent);
                return Ok(());
            }
            ThreadOp::Join { handle } => Event::Join(ThreadId(self.value(handle, site, observer)? as u32)),
            ThreadOp::Result { handle, target } => {
                let id = usize::try_from(self.value(handle, site, observer)?).ok();
                let result = id.and_then(|id| self.parked.get(id)?.as_ref()?.result).unwrap_or(0);
                let pointer = self.pointer(target, site, observer)?;
                if pointer.bits() == 0 {
                    return Ok(());
                }
                return self.store(Place::Cell(target), Location::Cell(pointer), result, site, observer);
            }
            ThreadOp::Exit { result } => {
                let result = self.value(result, site, observer)?;
                self.end_thread(result);
                return Ok(());
            }
            ThreadOp::Lock { mutex } => {
                let mutex = self.mutex(mutex, site, observer)?;
                self.held_locks.push((mutex, self.thread_id));
                Event::Lock(mutex)
            }
            ThreadOp::Unlock { mutex } => {
                let mutex = self.mutex(mutex, site, observer)?;
                self.held_locks.retain(|&(held, _)| held != mutex);
                Event::Unlock(mutex)
            }
        };
        observer.observe(event, self);
        Ok(())
    }

    fn mutex(&mut self, expr: ExprId, site: SiteId, observer: &mut dyn Observer) -> Flow<Pointer> {
        let pointer = self.pointer(expr, site, observer)?;
        let crashed = |crash| self.failed(Fault::Crash(crash, Some(expr)), site);
        self.memory.locate(pointer).map(|_| pointer).map_err(crashed)
    }

    /// Ends the running thread, and frees its locals. Those of the main thread outlive it, as they do in practice.
    fn end_thread(&mut self, result: u64) {
        (self.thread.finished, self.thread.result) = (true, Some(result));
        self.parked.resize(self.parked.len().max(1), None);
        if self.thread_id == ThreadId::MAIN {
            return;
        }
        for frame in self.thread.callers.iter().map(Rc::as_ref).chain([&self.thread.frame]) {
            let in_memory = frame.function.locals.iter().filter(|(_, local)| local.storage == Storage::Memory);
            for pointer in in_memory.filter_map(|(local, _)| frame.local(local)) {
                self.memory.free(Pointer::from_bits(pointer).object);
            }
        }
    }
}
