//! Expressions, and the places that pointers lead to.

use super::names::Name;
use super::text::{Precedence, Text, type_name};
use super::{Binding, Notation};
use crate::{
    BinaryOp, CallForm, ClassQuery, CompareOp, ExprId, ExprKind, Fold, FuncId, LocalId, LogicOp, Place, Scalar,
    Storage, Type, UnaryOp,
};

/// Deeper than this, an expression is written as an ellipsis.
const MAX_DEPTH: u32 = 100;

/// A place in memory, without its subscript: `a[i₀]`, `*p`, `s.total`.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) object: Option<Name>,
    root: String,
    selectors: String,
    /// The place is what the rest points to.
    indirect: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    notation: &'a Notation<'a>,
    versions: &'a [u32],
    locals: &'a [Binding],
    depth: u32,
}

impl<'a> Writer<'a> {
    pub(super) fn new(notation: &'a Notation<'a>) -> Self {
        Self { notation, versions: &notation.versions, locals: &notation.frame.locals, depth: 0 }
    }

    pub(super) fn value(self, expr: ExprId) -> Text {
        if self.depth > MAX_DEPTH {
            return Text::atom("…");
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let program = self.notation.program;
        let ty = program.exprs[expr].ty;
        match program.exprs[expr].kind {
            ExprKind::Constant(bits) if ty == Scalar::CHAR && self.has_objects() => Text::character(bits),
            ExprKind::Constant(bits) => Text::constant(ty, bits),
            ExprKind::Read(Place::Local(local)) => match self.notation.local(local) {
                found if found.storage == Storage::Memory => inner.address(expr, &found.ty),
                _ => self.local(local),
            },
            // Taking a value out of its box is not written.
            ExprKind::Read(Place::Cell(cell))
                if let ExprKind::Field { base, name, .. } = &program.exprs[cell].kind
                    && name.is_empty() =>
            {
                inner.value(*base)
            }
            ExprKind::Class(ClassQuery::Is(class), object) => inner.value(object).infix(
                "instanceof",
                Precedence::Comparison,
                Text::atom(&program.classes[class].name),
            ),
            ExprKind::Class(ClassQuery::As(class), object)
                if program.exprs[object].span != program.exprs[expr].span =>
            {
                inner.value(object).prefixed(&format!("({}) ", program.classes[class].name))
            }
            ExprKind::Class(ClassQuery::As(_) | ClassQuery::Present, object) => inner.value(object),
            ExprKind::Class(ClassQuery::Number, object) => Text::call("class of", [inner.value(object)]),
            ExprKind::Class(ClassQuery::IsCaught, _) | ExprKind::WouldCatch(_) => Text::atom("it is caught"),
            ExprKind::Read(Place::Cell(pointer)) => self.place(&inner.pointee(pointer), 0),
            ExprKind::Global(global) => match &program.globals[global].literal {
                Some(cells) if cells.is_empty() || !program.semantics().strings_end_with_zero => {
                    Text::atom(&program.globals[global].name)
                }
                Some(cells) => Text::atom(format!("{:?}", literal(cells))),
                None => inner.address(expr, &program.globals[global].ty),
            },
            // Only in `a[i]` does the source go on after the index. Any other offset was written as a sum.
            ExprKind::Offset { base, index, .. } if program.exprs[index].span.end >= program.exprs[expr].span.end => {
                match program.exprs[index].kind {
                    ExprKind::Constant(bits) if let back @ ..0 = program.exprs[index].ty.integer(bits) => {
                        inner.value(base).infix("−", Precedence::Sum, Text::atom((-back).to_string()))
                    }
                    _ => inner.value(base).infix("+", Precedence::Sum, inner.value(index)),
                }
            }
            ExprKind::Offset { .. } | ExprKind::Field { .. } => inner.address(expr, &Type::Void),
            ExprKind::Distance(a, b) => inner.value(a).infix("−", Precedence::Sum, inner.value(b)),
            ExprKind::Length(string) if self.is_string(string) => {
                Text::atom(format!("{}.length()", inner.value(string).at_least(Precedence::Atom)))
            }
            ExprKind::Length(array) => {
                let path = inner.pointee(array);
                Text::atom(format!("{}{}.length", path.root, path.selectors))
            }
            ExprKind::StringLength(string) => Text::call("strlen", [inner.value(string)]),
            ExprKind::Unary(UnaryOp::Negate, a) => inner.value(a).prefixed("−"),
            ExprKind::Unary(UnaryOp::Not, a) => inner.value(a).prefixed(if ty == Scalar::Bool { "¬" } else { "~" }),
            ExprKind::Unary(UnaryOp::Abs, a) => Text::call("abs", [inner.value(a)]),
            ExprKind::Unary(UnaryOp::Math(function), a) => Text::call(function.name(), [inner.value(a)]),
            ExprKind::Binary(op, a, b) => binary(op, ty, inner.value(a), inner.value(b)),
            ExprKind::Compare(op, a, b) => inner.comparison(op, a, b),
            ExprKind::Logic { op, left, right, .. } => logic(op, inner.value(left), inner.value(right)),
            ExprKind::Choose { condition, then, otherwise } => {
                let [condition, then] = [condition, then].map(|part| inner.value(part).at_least(Precedence::Implies));
                Text {
                    text: format!("{condition} ? {then} : {}", inner.value(otherwise).text),
                    precedence: Precedence::Open,
                }
            }
            ExprKind::Convert(operand) => inner.conversion(expr, operand),
            ExprKind::Result => self.notation.result(self.notation.frame.result.unwrap_or(0)),
            ExprKind::Old(operand) => inner.on_entry().value(operand),
            ExprKind::Quantifier(it) => {
                let sign = if it.for_all { "∀" } else { "∃" };
                inner.over_range(sign, it.variable, [it.low, it.high], it.body)
            }
            ExprKind::Bound(variable) => Text::atom(&self.notation.local(variable).name),
            ExprKind::Fold(it) => inner.fold(it),
            ExprKind::Let { variable, value, body } => {
                let (name, [value, body]) =
                    (&self.notation.local(variable).name, [value, body].map(|it| inner.value(it).text));
                Text { text: format!("let {name} = {value} in {body}"), precedence: Precedence::Open }
            }
            ExprKind::Narrow(operand) => inner.value(operand),
            ExprKind::Apply { callee, ref arguments } => inner.call(callee, arguments),
            ExprKind::Room { pointer, .. } => Text::call("cells from", [inner.value(pointer)]),
            ExprKind::Assignable(pointer) => Text::call("assignable", [self.place(&inner.pointee(pointer), 0)]),
        }
    }

    fn has_objects(self) -> bool {
        !self.notation.program.semantics().pointers_are_addresses
    }

    fn is_string(self, expr: ExprId) -> bool {
        matches!(self.notation.program.exprs[expr].kind, ExprKind::Read(Place::Local(it)) if self.notation.local(it).ty.is_string())
    }

    fn comparison(self, op: CompareOp, a: ExprId, b: ExprId) -> Text {
        let exprs = &self.notation.program.exprs;
        let is_character =
            |side: ExprId| matches!(exprs[side].kind, ExprKind::Convert(it) if exprs[it].ty == Scalar::CHAR);
        let side = |own: ExprId, other| match exprs[own].kind {
            ExprKind::Constant(bits) if self.has_objects() && is_character(other) => Text::character(bits),
            _ => self.value(own),
        };
        // Java's `==` on objects is not the equality of mathematics, and that is often the fault.
        let sign = match op {
            CompareOp::Equal if self.has_objects() && exprs[a].ty == Scalar::Pointer => "==",
            CompareOp::NotEqual if self.has_objects() && exprs[a].ty == Scalar::Pointer => "!=",
            _ => relation(op),
        };
        side(a, b).infix(sign, Precedence::Comparison, side(b, a))
    }

    /// A call, as the user writes it.
    pub(super) fn call(self, callee: FuncId, arguments: &[ExprId]) -> Text {
        let function = &self.notation.program.functions[callee];
        let values = |arguments: &'_ [ExprId]| arguments.iter().map(|&it| self.value(it)).collect::<Vec<_>>();
        match (function.form, arguments) {
            (CallForm::Conversion, &[only]) => self.value(only),
            (CallForm::Join, &[a, b]) => self.value(a).infix("+", Precedence::Sum, self.value(b)),
            (CallForm::Identity, &[a, b]) => self.value(a).infix("==", Precedence::Comparison, self.value(b)),
            (CallForm::Constructor, [given @ .., _]) => Text::call(&format!("new {}", function.name), values(given)),
            (CallForm::Method, &[ref given @ .., object]) => Text::call(
                &format!("{}.{}", self.value(object).at_least(Precedence::Atom), function.name),
                values(given),
            ),
            _ => Text::call(&function.name, values(arguments)),
        }
    }

    fn fold(self, fold: Fold) -> Text {
        let sign = match fold.op {
            BinaryOp::Add => "Σ",
            BinaryOp::Multiply => "Π",
            BinaryOp::Min => "min ",
            _ => "max ",
        };
        self.over_range(sign, fold.variable, [fold.low, fold.high], fold.body)
    }

    fn over_range(self, sign: &str, variable: LocalId, ends: [ExprId; 2], body: ExprId) -> Text {
        let (exprs, crate::Local { name, ty, .. }) = (&self.notation.program.exprs, self.notation.local(variable));
        let (least, greatest) = ty.scalar().unwrap_or(Scalar::LONG).range();
        let is = |expr: ExprId, number| match exprs[expr].kind {
            ExprKind::Constant(bits) => exprs[expr].ty.integer(bits) == number,
            _ => false,
        };
        // Lowering cuts a range to the variable's type, which the user did not write.
        let [low, high] = ends.map(|end| match exprs[end].kind {
            ExprKind::Binary(BinaryOp::Max, stated, limit) if is(limit, least) => stated,
            ExprKind::Binary(BinaryOp::Min, stated, limit) if is(limit, greatest) => stated,
            _ => end,
        });
        let [low, high, body] = [low, high, body].map(|part| self.value(part).text);
        Text { text: format!("{sign}{name} ∈ [{low}, {high}]: {body}"), precedence: Precedence::Open }
    }

    pub(super) fn local(self, local: LocalId) -> Text {
        let name = &self.notation.local(local).name;
        match &self.locals[local.as_u32() as usize] {
            Binding::Held(held) => held.0.clone(),
            _ if self.notation.local(local).storage == Storage::Temporary => Text::atom("…"),
            Binding::Version(version) => Text::versioned(name, *version),
            Binding::Object(object) => Text::versioned(name, self.versions[object.index()].saturating_sub(1)),
        }
    }

    /// A place with its subscript, as it will be after this many more stores.
    pub(super) fn place(self, path: &Path, stores: u32) -> Text {
        let root = match path.object {
            Some(object) => {
                Text::versioned(&path.root, (self.versions[object.index()] + stores).saturating_sub(1)).text
            }
            None => path.root.clone(),
        };
        let text = Text::atom(root + &path.selectors);
        if path.indirect { text.prefixed("*") } else { text }
    }

    /// The place that a pointer points to.
    pub(super) fn pointee(self, pointer: ExprId) -> Path {
        let inner = Self { depth: self.depth + 1, ..self };
        let program = self.notation.program;
        let path =
            |root: &str, object, indirect| Path { object, root: root.to_owned(), selectors: String::new(), indirect };
        let select =
            |base: Path, selector: String| Path { selectors: base.selectors + &selector, indirect: false, ..base };
        match &program.exprs[pointer].kind {
            _ if self.depth > MAX_DEPTH => path("…", None, false),
            ExprKind::Global(global) if program.globals[*global].literal.is_none() => {
                path(&program.globals[*global].name, Some(self.notation.names.globals[*global]), false)
            }
            ExprKind::Read(Place::Local(local)) => {
                match (&self.locals[local.as_u32() as usize], self.notation.local(*local)) {
                    (Binding::Held(held), _) if let Some(path) = &held.1 => path.clone(),
                    (Binding::Object(object), found) => {
                        path(&found.name, Some(*object), found.storage != Storage::Memory)
                    }
                    _ => path(&self.local(*local).at_least(Precedence::Atom), None, true),
                }
            }
            ExprKind::Read(Place::Cell(cell)) => match inner.pointee(*cell) {
                holder if holder.indirect => Path { root: format!("*{}", holder.root), ..holder },
                holder => Path { indirect: true, ..holder },
            },
            ExprKind::Offset { base, index, .. } => {
                select(inner.pointee(*base), format!("[{}]", inner.value(*index).text))
            }
            ExprKind::Field { base, name, .. } => {
                let base = inner.pointee(*base);
                let selector = format!(
                    "{}{name}",
                    if base.indirect && program.semantics().pointers_are_addresses { "->" } else { "." }
                );
                select(base, selector)
            }
            ExprKind::Convert(operand) | ExprKind::Class(ClassQuery::As(_) | ClassQuery::Present, operand) => {
                inner.pointee(*operand)
            }
            // The pointer is the old one, but what it points to is not.
            ExprKind::Old(operand) => inner.on_entry().pointee(*operand),
            _ => path(&inner.value(pointer).at_least(Precedence::Atom), None, true),
        }
    }

    fn on_entry(self) -> Self {
        self.notation.frame.old.as_deref().map_or(self, |(versions, locals)| Self { versions, locals, ..self })
    }

    /// An array or a struct stands for its own address.
    fn address(self, pointer: ExprId, ty: &Type) -> Text {
        let place = self.place(&self.pointee(pointer), 0);
        if matches!(ty, Type::Array(..) | Type::Struct(_)) { place } else { place.prefixed("&") }
    }

    /// Only a cast that the user wrote is shown, and C's test of a number.
    fn conversion(self, whole: ExprId, operand: ExprId) -> Text {
        let exprs = &self.notation.program.exprs;
        let (to, from) = (&exprs[whole], &exprs[operand]);
        match from.kind {
            ExprKind::Convert(test) if to.ty == Scalar::Bool && exprs[test].ty == Scalar::Bool => self.value(test),
            _ if to.ty == Scalar::Bool => {
                self.value(operand).infix("≠", Precedence::Comparison, Text::constant(from.ty, 0))
            }
            _ if to.span == from.span => self.value(operand),
            _ => self.value(operand).prefixed(&format!("({}) ", type_name(to.ty))),
        }
    }
}

fn literal(cells: &[u64]) -> String {
    let bytes: Vec<u8> = cells.iter().take_while(|&&cell| cell != 0).map(|&cell| cell as u8).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn binary(op: BinaryOp, ty: Scalar, a: Text, b: Text) -> Text {
    let (sign, precedence) = match op {
        BinaryOp::Min => return Text::call("min", [a, b]),
        BinaryOp::Max => return Text::call("max", [a, b]),
        BinaryOp::Math(function) => return Text::call(function.name(), [a, b]),
        BinaryOp::And if ty == Scalar::Bool => return logic(LogicOp::And, a, b),
        BinaryOp::Or if ty == Scalar::Bool => return logic(LogicOp::Or, a, b),
        BinaryOp::Add => ("+", Precedence::Sum),
        BinaryOp::Subtract => ("−", Precedence::Sum),
        BinaryOp::Multiply => ("×", Precedence::Product),
        BinaryOp::Divide | BinaryOp::TrappingDivide => ("/", Precedence::Product),
        BinaryOp::Remainder | BinaryOp::TrappingRemainder => ("%", Precedence::Product),
        BinaryOp::And => ("&", Precedence::Bits),
        BinaryOp::Or => ("|", Precedence::Bits),
        BinaryOp::Xor => ("^", Precedence::Bits),
        BinaryOp::ShiftLeft => ("<<", Precedence::Bits),
        BinaryOp::ShiftRight => (">>", Precedence::Bits),
        BinaryOp::ShiftRightZeros => (">>>", Precedence::Bits),
    };
    a.infix(sign, precedence, b)
}

fn logic(op: LogicOp, a: Text, b: Text) -> Text {
    match op {
        LogicOp::And => a.infix("∧", Precedence::And, b),
        LogicOp::Or => a.infix("∨", Precedence::Or, b),
        LogicOp::Implies => a.infix("⇒", Precedence::Implies, b),
    }
}

fn relation(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Equal => "=",
        CompareOp::NotEqual => "≠",
        CompareOp::Less => "<",
        CompareOp::LessOrEqual => "≤",
        CompareOp::Greater => ">",
        CompareOp::GreaterOrEqual => "≥",
    }
}
