//! Writes a trace while the machine runs.

use super::addresses::{Addresses, MEMORY, Sources, register};
use super::trace::{Access, Cell, CellId, Kind, LocksetId, Op, Thread, Trace};
use crate::base::session::Session;
use faultline_api::{Field, Problem, Severity};
use faultline_exec::{Event, Location, Machine, Observer, Origin, Pointer};
use faultline_ir::{BlockId, FuncId, FunctionKind, Global, SiteId, Type};
use rustc_hash::FxHashMap;

pub(super) struct Recorder<'a> {
    session: &'a Session<'a>,
    pub(super) trace: Trace,
    cursors: Vec<Cursor>,
    addresses: FxHashMap<(FuncId, BlockId, usize), Addresses>,
    /// Calls whose effect POSIX leaves undefined.
    misuses: Vec<(SiteId, &'static str)>,
}

/// An index beyond the loads of any step. It marks a load whose address cannot be recovered from a sample.
const UNKNOWN_LOAD: usize = usize::MAX;

/// Where a thread is, between two of its operations.
#[derive(Clone, Copy, Default)]
struct Cursor {
    site: Option<SiteId>,
    locks: LocksetId,
    /// How many loads the thread has made in this step.
    loads: usize,
    in_block: bool,
    changed: Sources,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(session: &'a Session<'a>) -> Self {
        let (trace, cursors, addresses, misuses) = Default::default();
        let mut recorder = Self { session, trace, cursors, addresses, misuses };
        recorder.trace.locksets.insert(Vec::new());
        recorder.add_thread();
        recorder
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.misuses.iter().map(|&(site, message)| Problem {
            severity: Severity::Warning,
            ..Problem::error(Field::Source, message)
                .at(self.session.places.range(self.session.program.sites[site].span))
        })
    }

    /// Adds a thread. Its function is set to the entry for now, and is put right when the thread enters its own.
    fn add_thread(&mut self) {
        let function = self.session.entry;
        self.trace.threads.push(Thread { function, instructions: 0, accesses: Vec::new(), lock_changes: Vec::new() });
        self.cursors.push(Cursor::default());
    }

    fn cell(&mut self, pointer: Pointer, machine: &Machine) -> CellId {
        let entry = self.trace.cells.entry(pointer);
        let id = entry.index() as CellId;
        entry.or_insert_with(|| {
            let object = machine.memory().object(pointer.object);
            let block = object.and_then(|object| {
                let (Origin::Allocated(site), element) = (object.origin, object.ty.clone()) else { return None };
                let is_single = element.cells() == Some(object.cells.len() as u32);
                let ty = if is_single { element } else { Type::Array(Box::new(element), None) };
                Some((self.session.places.line(site), ty))
            });
            Cell { origin: object.map_or(Origin::Input, |object| object.origin), block, first: None, shared: false }
        });
        id
    }

    fn push(&mut self, thread: usize, kind: Kind, target: u32, value: u64) {
        let Cursor { site: Some(site), locks, .. } = self.cursors[thread] else { return };
        let line = self.session.places.line(site);
        self.trace.ops.push(Op { thread: thread as u32, kind, target, site, line, locks, value });
        self.trace.threads[thread].instructions += 1;
        // Any operation but a read or a write is a call, and a call ends a basic block.
        self.cursors[thread].in_block = matches!(kind, Kind::Read | Kind::Write);
    }

    fn access(&mut self, thread: usize, kind: Kind, pointer: Pointer, machine: &Machine) {
        // Two kinds of access are not recorded. A global gets its first value before any thread runs, and a
        // precondition is not part of the code.
        if machine.frame().function.kind == FunctionKind::Initialiser || self.cursors[thread].site.is_none() {
            return;
        }
        // What the library keeps for itself, such as the state of `rand`, is none of the user's business.
        let origin = machine.memory().object(pointer.object).map(|object| object.origin);
        let is_private = |global: &Global| !global.is_variable && global.literal.is_none();
        if machine.is_in_library()
            && matches!(origin, Some(Origin::Global(id)) if is_private(&machine.program.globals[id]))
        {
            return;
        }
        let id = self.cell(pointer, machine);
        let cell = &mut self.trace.cells[id as usize];
        let first = *cell.first.get_or_insert(thread as u32);
        cell.shared |= first != thread as u32;

        let (frame, cursor) = (machine.frame(), &mut self.cursors[thread]);
        let addresses = self.addresses.entry((frame.id, frame.block, frame.index));
        let addresses = addresses.or_insert_with(|| Addresses::of(machine.program, frame.next()));
        let needs =
            if kind == Kind::Write { Some(addresses.store) } else { addresses.loads.get(cursor.loads).copied() };
        cursor.loads = cursor.loads.saturating_add(1);
        let own = &mut self.trace.threads[thread];
        own.accesses.push(Access {
            op: self.trace.ops.len() as u32,
            instruction: own.instructions,
            opens_block: !cursor.in_block || needs.is_none(),
            needs: needs.unwrap_or(MEMORY),
            changed: std::mem::take(&mut cursor.changed) | MEMORY,
        });
        self.push(thread, kind, id, machine.memory().read(pointer).unwrap_or(0));
    }

    /// Records a read of each character of this step's strings, up to the final 0. A library function makes those
    /// reads, so their addresses cannot be recovered from a sample.
    fn read_strings(&mut self, thread: usize, machine: &Machine) {
        let frame = machine.frame();
        let addresses = self.addresses.entry((frame.id, frame.block, frame.index));
        for text in addresses.or_insert_with(|| Addresses::of(machine.program, frame.next())).strings.clone() {
            let Ok(start) = machine.evaluate(text, None, &mut ()).map(Pointer::from_bits) else { continue };
            for index in 0..machine.memory().string(start).map_or(0, |text| text.len() + 1) {
                self.cursors[thread].loads = UNKNOWN_LOAD;
                self.access(thread, Kind::Read, start.moved(index as i128), machine);
            }
        }
        self.cursors[thread].loads = 0;
    }

    fn lock_operation(&mut self, thread: usize, kind: Kind, mutex: Pointer, machine: &Machine) {
        let mutex = self.cell(mutex, machine);
        let holds = |cursor: &Cursor| self.trace.locks(cursor.locks).contains(&mutex);
        let holder = if kind == Kind::Lock { Some(thread) } else { self.cursors.iter().position(holds) };
        if holder != Some(thread) {
            self.misuse(thread, "This unlocks a mutex that the thread does not hold.");
        }
        if let Some(holder) = holder {
            let mut locks = self.trace.locks(self.cursors[holder].locks).to_vec();
            match locks.binary_search(&mutex) {
                Ok(index) => _ = locks.remove(index),
                Err(index) => locks.insert(index, mutex),
            }
            let locks = self.trace.locksets.insert_full(locks).0 as LocksetId;
            self.cursors[holder].locks = locks;
            let own = &mut self.trace.threads[holder];
            own.lock_changes.push((own.instructions, locks));
        }
        self.push(thread, kind, mutex, 0);
    }

    fn misuse(&mut self, thread: usize, message: &'static str) {
        if let Some(site) = self.cursors[thread].site
            && !self.misuses.contains(&(site, message))
        {
            self.misuses.push((site, message));
        }
    }
}

impl Observer for Recorder<'_> {
    fn observe(&mut self, event: Event, machine: &Machine) {
        let thread = machine.thread_id().0 as usize;
        let cursor = &mut self.cursors[thread];
        match event {
            Event::Step(at) => {
                (cursor.site, cursor.loads) = (Some(at.site), 0);
                cursor.in_block &= machine.frame().index > 0;
                self.trace.threads[thread].instructions += 1;
                self.read_strings(thread, machine);
            }
            Event::Enter(function) if machine.depth() == 0 => self.trace.threads[thread].function = function,
            Event::Leave { .. } => cursor.in_block = false,
            Event::Store { location: Location::Local(local), .. } => cursor.changed |= register(local),
            Event::Store { location: Location::Cell(cell), .. } => self.access(thread, Kind::Write, cell, machine),
            Event::Load(cell) => self.access(thread, Kind::Read, cell, machine),
            Event::Lock(mutex) => self.lock_operation(thread, Kind::Lock, mutex, machine),
            Event::Unlock(mutex) => self.lock_operation(thread, Kind::Unlock, mutex, machine),
            Event::Spawn(child) => {
                self.add_thread();
                self.push(thread, Kind::Create, child.0, 0);
            }
            Event::Join(other) if other.0 as usize >= self.cursors.len() || other.0 as usize == thread => {
                self.misuse(thread, "This joins a thread that was never created.");
            }
            Event::Join(other) => self.push(thread, Kind::Join, other.0, 0),
            _ => {}
        }
    }
}
