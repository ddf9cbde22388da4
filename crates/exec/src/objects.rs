//! Java's objects: making one, what can be asked of one, and the exceptions that are thrown.

use crate::machine::Flow;
use crate::{Crash, Fault, Machine, Memory, ObjectId, Origin, Outcome, Pointer};
use faultline_ir::{Adapter, ClassId, ClassQuery, Program, SiteId, Type};

impl Memory<'_> {
    /// The class of the object that a pointer refers to, unless it is null.
    #[inline]
    pub fn class_of(&self, program: &Program, pointer: Pointer) -> Option<ClassId> {
        self.object(pointer.object).map(|object| program.class_of(object.ty))
    }
}

impl<'p> Machine<'p> {
    pub(crate) fn new_object(&mut self, origin: Origin, class: ClassId) -> Flow<u64> {
        let fields = self.program.fields_of(class);
        self.memory.allocate(origin, fields, fields.cells().unwrap_or(0).into(), true).map(Pointer::bits)
    }

    /// The answer to a query about the object at `bits` in `memory`.
    #[inline]
    pub fn answer(&self, query: ClassQuery, bits: u64, memory: &Memory) -> Result<u64, Crash> {
        let Some(class) = memory.class_of(self.program, Pointer::from_bits(bits)) else {
            return if matches!(query, ClassQuery::Number | ClassQuery::Present) { Err(Crash::Null) } else { Ok(0) };
        };
        match query {
            ClassQuery::Number => Ok(class.as_u32().into()),
            ClassQuery::Is(wanted) => Ok(self.program.is_subclass(class, wanted).into()),
            ClassQuery::As(wanted) if !self.program.is_subclass(class, wanted) => Err(Crash::BadCast { class, wanted }),
            ClassQuery::As(_) | ClassQuery::Present => Ok(bits),
            ClassQuery::IsCaught => Ok(self.would_catch(class).into()),
        }
    }

    pub fn would_catch(&self, class: ClassId) -> bool {
        let mut caught = self.frames().rev().flat_map(|frame| &frame.function.blocks[frame.block].catches);
        caught.any(|&caught| self.program.is_subclass(class, caught))
    }

    /// The exception that is on its way to a handler, or that the entry has let out.
    pub fn thrown(&self) -> Option<Pointer> {
        let bits = self.memory.read(Pointer::to(self.program.thrown?.into())).ok()?;
        (bits != 0).then(|| Pointer::from_bits(bits))
    }

    pub(crate) fn uncaught(&self, exception: Pointer, site: SiteId) -> Outcome {
        self.failed(Fault::Crash(Crash::Thrown(exception.object), None), site)
    }

    /// Makes objects of the collections that an input gives in a plain form. `first` is the first object of the input.
    pub(crate) fn adapt_input(&mut self, first: u32, arguments: &mut [u64]) -> Flow {
        let program = self.program;
        let mut cells = Vec::new();
        for id in (first..self.memory.handles() as u32).map(ObjectId) {
            if let Some(Type::Struct(layout)) = self.memory.object(id).map(|object| object.ty) {
                let adapters = layout.class.iter().flat_map(|&class| &program.classes[class].adapters);
                cells.extend(adapters.map(|&(offset, adapter)| (Pointer::to(id).moved(offset.into()), adapter)));
            }
        }
        let given = program.adapters.iter().filter(|it| self.case.globals.iter().any(|given| given.0 == it.0));
        cells.extend(given.map(|&(global, adapter)| (Pointer::to(global.into()), adapter)));
        for (cell, adapter) in cells {
            let object = self.adapted(adapter, self.memory.read(cell).unwrap_or(0))?;
            self.memory.fill(cell, &[object]);
        }
        for &(position, adapter) in &program.functions[self.entry].adapters {
            if let Some(argument) = arguments.get_mut(position) {
                *argument = self.adapted(adapter, *argument)?;
            }
        }
        Ok(())
    }

    fn adapted(&mut self, adapter: Adapter, plain: u64) -> Flow<u64> {
        let Some(site) = self.frame().next().site() else { return Ok(plain) };
        self.enter_library(site, adapter, vec![plain])?;
        while self.depth() > 0 {
            self.advance(&mut ())?;
        }
        Ok(self.returning.unwrap_or(0))
    }
}
