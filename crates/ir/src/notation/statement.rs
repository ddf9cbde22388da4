//! The text of instructions, each as it reads just before it runs.

use super::Notation;
use super::names::Name;
use super::text::{Precedence, Text, list, type_name};
use crate::effects::scanned;
use crate::{
    CallForm, Check, ClassId, ExprId, FuncId, Instr, LocalId, Place, PrintPiece, SiteKind, Storage, Terminator,
    ThreadOp, Type,
};

impl Notation<'_> {
    /// The next instruction. Nothing for a declaration, or for a part of a statement that a later one takes in.
    pub fn instruction(&self, instr: &Instr) -> Option<String> {
        let value = |expr: &ExprId| self.writer().value(*expr);
        let kind = self.program.sites[instr.site()].kind;
        Some(match instr {
            Instr::Assign { place, value, .. } => self.equation(self.target(*place, Some(*value))?, *value),
            Instr::Hold { place, value, .. } if kind == SiteKind::Ghost => {
                format!("ghost {}", self.equation(self.target(*place, Some(*value))?, *value))
            }
            Instr::Check { condition, .. } if kind == SiteKind::Variant => format!("variant {}", value(condition).text),
            Instr::Check { condition, .. } if kind == SiteKind::Frame => format!("frame {}", value(condition).text),
            Instr::Fill { array, from, to, value: filler, .. } => {
                let array = self.writer().place(&self.writer().pointee(*array), 1).text;
                let cells = format!("{}[{}, {})", array.trim_start_matches('*'), value(from).text, value(to).text);
                self.equation(Text::atom(cells), *filler)
            }
            Instr::Call { callee, .. } => self.writer().call(*callee, &instr.operands()).text,
            Instr::Check { check: Check::Assert | Check::Unreachable, condition, .. } => {
                format!("assert {}", value(condition).text)
            }
            Instr::Library { routine, .. } if self.program.functions[*routine].form == CallForm::Constructor => {
                return None;
            }
            // A call whose result is used is written where it is used.
            Instr::Library { target: None, .. } | Instr::PrintTo { target: None, .. } => self.library_call(instr)?.text,
            Instr::Free { pointer, .. } => Text::call("free", [value(pointer)]).text,
            Instr::Check { check: Check::Assume, condition, .. } => format!("assume {}", value(condition).text),
            Instr::Check { check: Check::LoopInvariant, condition, .. } => {
                format!("invariant {}", value(condition).text)
            }
            Instr::Print { pieces, .. } => {
                format!("print {}", list(pieces.iter().map(|piece| self.piece(piece))))
            }
            Instr::Scan { directives, .. } => {
                let targets = list(scanned(directives).filter_map(|place| self.target(place, None)));
                (!targets.is_empty()).then(|| format!("read {targets}"))?
            }
            Instr::Thread { op, .. } => match op {
                ThreadOp::Create { function, .. } => format!("start {}", self.program.functions[*function].name),
                ThreadOp::Join { handle } => format!("join {}", value(handle).text),
                ThreadOp::Lock { mutex } => format!("lock {}", value(mutex).text),
                ThreadOp::Unlock { mutex } => format!("unlock {}", value(mutex).text),
                ThreadOp::Result { handle, .. } => format!("take the result of {}", value(handle).text),
                ThreadOp::Exit { .. } => "end the thread".to_owned(),
            },
            Instr::Declare { .. }
            | Instr::Hold { .. }
            | Instr::NewArray { .. }
            | Instr::New { .. }
            | Instr::CopyRange { .. }
            | Instr::Library { .. }
            | Instr::PrintTo { .. }
            | Instr::Allocate { .. }
            | Instr::View { .. }
            | Instr::Check { check: Check::Modelled(_), .. }
            | Instr::Nondet { .. } => {
                return None;
            }
        })
    }

    fn piece(&self, piece: &PrintPiece) -> Text {
        match *piece {
            PrintPiece::Text(ref text) => Text::atom(format!("{text:?}")),
            PrintPiece::Value { value, .. } | PrintPiece::Computed { value, .. } => self.writer().value(value),
        }
    }

    fn library_call(&self, instr: &Instr) -> Option<Text> {
        let operands = instr.operands().into_iter().map(|operand| self.writer().value(operand));
        Some(match *instr {
            Instr::Library { routine, .. } => self.writer().call(routine, &instr.operands()),
            Instr::Allocate { old: Some(_), .. } => Text::call("realloc", operands),
            Instr::Allocate { zeroed, .. } => Text::call(if zeroed { "calloc" } else { "malloc" }, operands),
            Instr::PrintTo { to, ref pieces, .. } => {
                let pieces = pieces.iter().map(|piece| self.piece(piece));
                Text::call("sprintf", [self.writer().value(to)].into_iter().chain(pieces))
            }
            _ => return None,
        })
    }

    /// The passing of one argument of the call that comes next: `x₁ = a₀ + 1`.
    pub fn argument(&self, callee: FuncId, position: usize, value: ExprId) -> Option<String> {
        let function = &self.program.functions[callee];
        // The call itself shows the object that it is made on.
        let parameter = *function.parameters.get(position).filter(|&&it| !function.is_this(it))?;
        Some(self.equation(self.next_version(callee, parameter, Some(value))?, value))
    }

    /// The end of a block, if it is a test or a way out of the function.
    pub fn terminator(&self, terminator: &Terminator) -> Option<String> {
        match *terminator {
            Terminator::Branch { condition, .. } | Terminator::ShortCircuit { condition, .. } => {
                Some(self.expression(condition))
            }
            Terminator::Return { value: Some(value), .. } if self.names_result() => {
                let version = self.versions[self.names.results[self.frame.function].index()];
                Some(self.equation(self.result(version), value))
            }
            Terminator::Return { value: Some(value), .. } => Some(format!("return {}", self.expression(value))),
            Terminator::Throw { exception, .. } => Some(format!("throw {}", self.expression(exception))),
            Terminator::Exit { .. } => Some("exit".to_owned()),
            Terminator::Error { .. } => Some("error".to_owned()),
            Terminator::Return { value: None, .. } | Terminator::Jump { .. } => None,
        }
    }

    /// Whether anything later speaks of the running function's result.
    fn names_result(&self) -> bool {
        let mut clauses = self.program.functions[self.frame.function].ensures.iter();
        let is_result = |expr| matches!(self.program.exprs[expr].kind, crate::ExprKind::Result);
        !self.callers.is_empty() || clauses.any(|clause| self.program.subexpressions(clause.condition).any(is_result))
    }

    pub(super) fn result(&self, version: u32) -> Text {
        let name = &self.program.functions[self.frame.function].name;
        if self.callers.is_empty() { Text::atom(r"\result") } else { Text::versioned(name, version) }
    }

    /// The temporary that an instruction fills, and how to write what it then holds.
    pub(super) fn result_of(&self, instr: &Instr) -> Option<(LocalId, Text)> {
        let value = |expr: &ExprId| self.writer().value(*expr);
        Some(match instr {
            Instr::NewArray { target, element, lengths, .. } => {
                let innermost = std::iter::successors(Some(element), |ty| {
                    if let Type::Pointer(inner) = ty { Some(inner) } else { None }
                });
                let name = match innermost.last() {
                    Some(&Type::STRING_UNIT) => "String".to_owned(),
                    Some(Type::Struct(layout)) => layout.name.clone(),
                    other => other.and_then(Type::scalar).map_or("Object".to_owned(), |it| type_name(it).to_string()),
                };
                let lengths: String = lengths.iter().map(|length| format!("[{}]", value(length).text)).collect();
                (*target, Text::atom(format!("new {name}{lengths}")))
            }
            Instr::CopyRange { target, array, from, to, .. } => {
                (*target, Text::call("copyOfRange", [array, from, to].map(value)))
            }
            &Instr::New { target, class, .. } => (target, Text::atom(self.new_object(class))),
            Instr::Call { callee, .. } | Instr::Library { routine: callee, .. }
                if let Some(made) = self.constructed(instr) =>
            {
                (made, self.writer().call(*callee, &instr.operands()))
            }
            // A `for` over a collection asks for its iterator once, at the place of the collection itself.
            &Instr::Library { site, routine, ref arguments, target: Some(target) }
                if self.program.functions[routine].name == "iterator"
                    && arguments
                        .last()
                        .is_some_and(|&it| self.program.exprs[it].span == self.program.sites[site].span) =>
            {
                (target, Text::atom("iterator"))
            }
            Instr::Nondet { target, .. } => (*target, Text::atom("nondet()")),
            Instr::Call { target, .. } => ((*target)?, Text::atom(self.instruction(instr)?)),
            Instr::Library { target, .. } | Instr::PrintTo { target, .. } => ((*target)?, self.library_call(instr)?),
            Instr::Allocate { target, .. } => (*target, self.library_call(instr)?),
            Instr::Print { target, .. } => ((*target)?, Text::atom("printf(…)")),
            Instr::Scan { target, .. } => ((*target)?, Text::atom("scanf(…)")),
            _ => return None,
        })
    }

    fn new_object(&self, class: ClassId) -> String {
        match self.program.classes[class].name.as_str() {
            "" => "λ".to_owned(),
            name => format!("new {name}()"),
        }
    }

    /// The temporary that holds the object which a call constructs, if it is one of a constructor.
    pub(super) fn constructed(&self, call: &Instr) -> Option<LocalId> {
        let object = call
            .operands()
            .pop()
            .filter(|_| call.callee().is_some_and(|it| self.program.functions[it].form == CallForm::Constructor))?;
        let crate::ExprKind::Read(Place::Local(local)) = self.program.exprs[object].kind else { return None };
        (self.local(local).storage == Storage::Temporary).then_some(local)
    }

    fn equation(&self, target: Text, value: ExprId) -> String {
        format!("{} = {}", target.text, self.writer().value(value).at_least(Precedence::Bits))
    }

    /// A place, with the subscript that a store will give it.
    fn target(&self, place: Place, value: Option<ExprId>) -> Option<Text> {
        match place {
            Place::Local(local) => self.next_version(self.frame.function, local, value),
            Place::Cell(pointer) => Some(self.writer().place(&self.writer().pointee(pointer), 1)),
        }
    }

    fn next_version(&self, function: FuncId, local: LocalId, value: Option<ExprId>) -> Option<Text> {
        let found = &self.program.functions[function].locals[local];
        let latest = |object: Name| self.versions[object.index()].saturating_sub(1);
        let shared = value.and_then(|value| self.shared_object(local, function, value));
        let version = shared.map_or(self.versions[self.names.locals[function][local].index()], latest);
        (found.storage != Storage::Temporary).then(|| Text::versioned(&found.name, version))
    }
}
