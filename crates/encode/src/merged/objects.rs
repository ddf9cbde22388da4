//! Java's objects. Which class an object has is known, so a question about a reference is one about its object.

use super::Encoder;
use super::encoding::End;
use super::state::Value;
use faultline_ir::{Adapter, ClassId, ClassQuery, ExprKind, Scalar, Spelt, Terminator, Type};
use faultline_solver::Term;

impl Encoder<'_> {
    pub(super) fn new_object(&mut self, class: ClassId) -> Value {
        let fields = self.program.fields_of(class);
        let cells = fields.cells().unwrap_or(0);
        let length = self.index(cells);
        let object = self.allocate(length, Some(vec![Value::ZERO; cells as usize]), false);
        self.heap.types.insert(object, fields.clone());
        self.pointer_to(object)
    }

    pub(super) fn answer(&mut self, query: ClassQuery, object: Value) -> Value {
        let object = self.typed(object, Scalar::Pointer);
        let is_present = self.is_not_null(object);
        let targets = match query {
            ClassQuery::Number | ClassQuery::Present => self.follow(object),
            _ => self.only_if(is_present, |this| this.follow(object)),
        };
        let class = |this: &Self, id| this.type_of(id).map_or(ClassId::OBJECT, |held| this.program.class_of(held));
        let classes: Vec<_> = targets.iter().map(|target| (class(self, target.0), target.1)).collect();
        let is_where = |this: &mut Self, accepts: &dyn Fn(&Self, ClassId) -> bool| {
            let ways: Vec<_> = classes.iter().filter(|it| accepts(this, it.0)).map(|it| it.1).collect();
            if ways.len() == classes.len() && !ways.is_empty() { is_present } else { this.terms.any(ways) }
        };
        match query {
            ClassQuery::Present => object,
            ClassQuery::Is(wanted) => is_where(self, &|this, class| this.program.is_subclass(class, wanted)).into(),
            ClassQuery::IsCaught => is_where(self, &|this, class| this.would_catch(class)).into(),
            ClassQuery::As(wanted) => {
                let misfits = is_where(self, &|this, class| !this.program.is_subclass(class, wanted));
                self.end(End::Crash, misfits);
                object
            }
            ClassQuery::Number => {
                let numbers: Vec<_> = classes.iter().map(|it| (self.index(it.0.as_u32()), it.1)).collect();
                let first = numbers.first().map_or_else(|| self.index(0), |it| it.0);
                numbers.iter().fold(first, |others, &(number, is_it)| self.terms.ite(is_it, number, others)).into()
            }
        }
    }

    pub(super) fn would_catch(&self, class: ClassId) -> bool {
        let mut caught =
            self.callers.iter().chain([&self.frame]).flat_map(|frame| &frame.function.blocks[frame.block].catches);
        caught.any(|&caught| self.program.is_subclass(class, caught))
    }

    /// Whether an object holds what its declared type shows. A collection does not: it only stands for that.
    pub(super) fn is_as_declared(&self, object: u32, declared: &Type) -> bool {
        match (self.type_of(object), declared) {
            (Some(Type::Struct(held)), Type::Struct(declared)) => match held.class.zip(declared.class) {
                Some((class, wanted)) => self.program.is_subclass(class, wanted),
                None => held.class.is_none() && declared.spelt == Spelt::ByFields,
            },
            (Some(Type::Struct(held)), _) => held.class.is_none(),
            _ => true,
        }
    }

    /// Whether the running library code builds the message of an exception, in a program that never looks at one.
    pub(super) fn builds_unread_message(&self) -> bool {
        let (program, here) = (self.program, self.program.sites[self.occurrence().site].span);
        let throws = |function: &faultline_ir::Function, here| {
            let mut terminators = function.blocks.values().map(|block| &block.terminator);
            terminators
                .any(|it| matches!(*it, Terminator::Throw { site, .. } if program.sites[site].span.contains(here)))
        };
        let is_message = |expr| matches!(&program.exprs[expr].kind, ExprKind::Field { name, .. } if name == "message");
        let reads_message =
            |expr| matches!(program.exprs[expr].kind, ExprKind::Read(place) if place.pointer().is_some_and(is_message));
        let operands = program.functions.values().flat_map(|function| function.blocks.values()).flat_map(|block| {
            block.instrs.iter().flat_map(faultline_ir::Instr::operands).chain(block.terminator.operand())
        });
        self.callers.iter().any(|caller| caller.errand.is_none() && throws(caller.function, here))
            && !operands.flat_map(|operand| program.subexpressions(operand)).any(reads_message)
    }

    /// As in the interpreter. The objects of the input are those after `before`.
    pub(super) fn adapt_input(&mut self, before: u32, arguments: &mut [Value]) {
        let program = self.program;
        let mut cells = Vec::new();
        for &id in self.state.memory.range(before + 1..).map(|it| it.0) {
            if let Some(Type::Struct(layout)) = self.type_of(id) {
                cells.extend(
                    layout.class.iter().flat_map(|&class| &program.classes[class].adapters).map(|&it| (id, it)),
                );
            }
        }
        let given = program.adapters.iter().filter(|it| self.inputs.globals.iter().any(|given| given.0 == it.0));
        cells.extend(given.map(|&(global, adapter)| (global.as_u32() + 1, (0, adapter))));
        for (id, (offset, adapter)) in cells {
            let start = self.pointer_to(id);
            let cell = self.moved_by(start, offset);
            let plain = self.load(cell, Scalar::Pointer);
            let object = self.adapted(adapter, plain);
            self.store(cell, object);
        }
        for &(position, adapter) in &program.functions[self.unfolding.entry].adapters {
            arguments[position] = self.adapted(adapter, arguments[position]);
        }
    }

    fn adapted(&mut self, adapter: Adapter, plain: Value) -> Value {
        self.enter_library(adapter, &[plain]);
        while !self.callers.is_empty() && self.spend(1) {
            if !self.dead {
                self.step();
            } else if !self.next_block() {
                self.leave();
            }
        }
        self.state.result.take().unwrap_or(Value::ZERO)
    }

    /// The units of a Java string. Null has those of "null".
    pub(super) fn units(&mut self, string: Value) -> (Term, Vec<Term>) {
        let targets = self.targets(string);
        self.cut_if_opaque(&targets);
        let (is_present, null) = (self.is_not_null(string), b"null");
        let longest =
            targets.iter().map(|it| it.2.cells.len()).chain((is_present != Term::TRUE).then_some(null.len())).max();
        let unit = |position: usize| {
            let (offset, letter) = (self.index(position as u32), null.get(position).copied().unwrap_or(0));
            let (own, letter) = (
                self.read_among(&targets, offset, Scalar::CHAR),
                self.constant_cell(&Type::STRING_UNIT, letter.into()),
            );
            self.terms.ite(is_present, own.bits, letter.bits)
        };
        let units = (0..longest.unwrap_or(0)).map(unit).collect();
        let (length, of_null) = (self.length_among(&targets), self.index(null.len() as u32));
        (self.terms.ite(is_present, length, of_null), units)
    }
}
