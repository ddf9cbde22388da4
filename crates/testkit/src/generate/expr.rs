//! Expressions. Java's may have effects anywhere, and C's only where the order is certain.

use super::{Function, Generator, INT, LENGTH, Shape, Ty, Variable};
use faultline_ir::Scalar;

/// About how many statements the calls at one place may run.
const MAX_CALL_COST: u32 = 600;

impl Generator {
    /// An expression that can be assigned to `ty`.
    pub(super) fn value(&mut self, ty: Ty, depth: u32) -> String {
        let value = match ty.scalar {
            Scalar::Bool if self.is_java() || self.one_in(2) => return self.truth(depth),
            Scalar::Float | Scalar::Double => self.real(depth),
            _ => self.integer(depth),
        };
        let widens = ty.scalar.bits() == 64 || !(self.has.widths || self.has.floats);
        if self.is_java() && !widens { format!("({}) {value}", ty.name) } else { value }
    }

    pub(super) fn literal(&mut self) -> String {
        match self.below(12) {
            0 => self.pick(&["127", "255", "32767", "65536", "2147483647", "0x7ffffff0", "(-2147483647 - 1)"]).into(),
            1 if self.has.widths && self.is_java() => {
                self.pick(&["'a'", "1L", "4294967296L", "0xffffffff", "017"]).into()
            }
            1 if self.has.widths => {
                self.pick(&["'a'", "1L", "4294967296", "0xffffffff", "3u", "7UL", "'\\xfe'"]).into()
            }
            2 | 3 => format!("(-{})", 1 + self.below(9)),
            _ => self.below(10).to_string(),
        }
    }

    pub(super) fn integer(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let place = if self.one_in(4) { None } else { self.place(0, |it| it.ty.is_integer()) };
            return place.map_or_else(|| self.literal(), |(place, _)| place);
        };
        match self.below(20) {
            0..6 => format!(
                "({} {} {})",
                self.integer(depth),
                self.pick(&["+", "+", "-", "-", "&", "|", "^"]),
                self.integer(depth)
            ),
            6 => format!("({} * {})", self.integer(depth), self.factor(depth)),
            7 => format!("({} {} {})", self.integer(depth), self.pick(&["/", "%"]), self.divisor(depth)),
            8 => format!("({} {} {})", self.integer(depth), self.shift(), self.count(depth)),
            9 => format!("({}{})", self.pick(&["-", "~", "+"]), self.integer(depth)),
            10 => format!("({} ? {} : {})", self.truth(depth), self.integer(depth), self.integer(depth)),
            11 => format!("(({}) {})", self.integer_type().name, self.integer(depth)),
            12 => self.library(depth),
            13 | 14 => {
                self.call(depth, self.may_change(), |it| it.result.is_integer()).unwrap_or_else(|| self.literal())
            }
            15 if self.has.floats => self.truncated(depth),
            16 if !self.is_java() => self.truth(depth),
            16 | 17 if self.may_change() => self.change(depth),
            _ => self.place(depth, |it| it.ty.is_integer()).map_or_else(|| self.literal(), |(place, _)| place),
        }
    }

    fn may_change(&self) -> bool {
        self.has.effects && self.is_java()
    }

    pub(super) fn factor(&mut self, depth: u32) -> String {
        if self.has.nonlinear { self.integer(depth) } else { self.below(6).to_string() }
    }

    /// Never -1, since dividing the least integer by that traps in C.
    pub(super) fn divisor(&mut self, depth: u32) -> String {
        match self.below(4) {
            0 if self.has.failures => format!("({} & 3)", self.integer(0)),
            1 if self.has.nonlinear => format!("(({} & 15) + 1)", self.integer(depth)),
            2 if self.has.nonlinear => format!("(-2 - ({} & 7))", self.integer(depth)),
            _ => self.pick(&["2", "3", "7", "(-4)"]).into(),
        }
    }

    pub(super) fn shift(&mut self) -> &'static str {
        if self.is_java() { self.pick(&["<<", ">>", ">>>"]) } else { self.pick(&["<<", ">>"]) }
    }

    pub(super) fn count(&mut self, depth: u32) -> String {
        if self.is_java() { self.integer(depth) } else { format!("({} & 31)", self.integer(depth)) }
    }

    fn library(&mut self, depth: u32) -> String {
        let operand = self.integer(depth);
        match (self.is_java(), self.below(3)) {
            (true, 0) => format!("Math.abs({operand})"),
            (true, _) => format!("Math.{}({operand}, {})", self.pick(&["min", "max"]), self.integer(depth)),
            (false, 0) if self.has.widths => format!("sizeof({operand})"),
            (false, _) => format!("abs((int) {operand} % 1000)"),
        }
    }

    /// A float as an integer, which C defines only within the integer's range.
    fn truncated(&mut self, depth: u32) -> String {
        let ty = self.integer_type().name;
        if self.is_java() {
            return format!("(({ty}) {})", self.real(depth));
        }
        let real = self.real(0);
        format!("({real} > -1 && {real} < 127 ? ({ty}) {real} : {real} < 0 && {real} > -1e9 ? (int) {real} : 0)")
    }

    pub(super) fn real(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let place = if self.one_in(3) { None } else { self.place(0, |it| it.ty.scalar.is_floating()) };
            let literal = self.pick(&["0.5", "0.1f", "3.0f", "(-2.25)", "0.1", "1e10", "16777217.0", "1e-3f"]);
            return place.map_or_else(|| literal.into(), |(place, _)| place);
        };
        let op = if self.has.nonlinear { self.pick(&["+", "-", "*", "/"]) } else { self.pick(&["+", "-"]) };
        match self.below(9) {
            0..3 => format!("({} {op} {})", self.real(depth), self.real(depth)),
            3 => format!("({} {op} {})", self.integer(depth), self.real(depth)),
            4 => format!("(({}) {})", self.pick(&["float", "double"]), self.real(depth)),
            5 => format!("({} ? {} : {})", self.truth(depth), self.real(depth), self.integer(depth)),
            6 if self.is_java() => {
                format!("Math.{}({}, {})", self.pick(&["min", "max"]), self.real(depth), self.real(depth))
            }
            7 => format!("(-{})", self.real(depth)),
            _ => {
                self.call(depth, self.may_change(), |it| it.result.scalar.is_floating()).unwrap_or_else(|| self.real(0))
            }
        }
    }

    pub(super) fn truth(&mut self, depth: u32) -> String {
        let relation = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let less = depth.saturating_sub(1);
        let special = match self.below(12) {
            0..3 if depth > 0 => {
                Some(format!("({} {} {})", self.truth(less), self.pick(&["&&", "||"]), self.truth(less)))
            }
            3 if depth > 0 => {
                Some(format!("({} {} {})", self.truth(less), self.pick(&["&", "|", "^", "=="]), self.truth(less)))
            }
            4 if depth > 0 => Some(format!("(!{})", self.truth(less))),
            5 if self.has.floats => Some(format!("({} {relation} {})", self.real(less), self.real(less))),
            6 => self.place(less, |it| it.ty.scalar == Scalar::Bool).map(|(place, _)| place),
            7 if depth > 0 => self.call(less, self.may_change(), |it| it.result.scalar == Scalar::Bool),
            _ => None,
        };
        special.unwrap_or_else(|| format!("({} {relation} {})", self.integer(less), self.integer(less)))
    }

    pub(super) fn index(&mut self, depth: u32) -> String {
        match depth.checked_sub(1) {
            None => self.below(LENGTH as u32).to_string(),
            Some(depth) if self.has.failures && self.one_in(6) => format!("{} % 5", self.value(INT, depth)),
            Some(depth) => format!("{} & {}", self.value(INT, depth), LENGTH - 1),
        }
    }

    /// A scalar within a variable in scope, and its type.
    pub(super) fn place(&mut self, depth: u32, accepts: impl Fn(&Variable) -> bool) -> Option<(String, Ty)> {
        let Variable { name, ty, shape, .. } = self.pick_variable(accepts)?;
        let place = match shape {
            Shape::Scalar => name,
            Shape::Array if !self.is_java() && self.has.pointers && self.one_in(4) => {
                format!("(*({name} + ({})))", self.index(depth))
            }
            Shape::Array => format!("{name}[{}]", self.index(depth)),
            Shape::Table => format!("{name}[{}][{}]", self.index(depth), self.index(depth)),
            Shape::Pointer => format!("(*{name})"),
            Shape::Struct if self.one_in(2) => format!("{name}.rest[{}]", self.index(depth)),
            Shape::Struct if self.one_in(3) => format!("(&{name})->first"),
            Shape::Struct => format!("{name}.first"),
        };
        Some((place, ty))
    }

    /// An integer expression that changes one variable.
    fn change(&mut self, depth: u32) -> String {
        let (is_java, reserved) = (self.is_java(), self.context.reserved.clone());
        let accepts = |it: &Variable| {
            let is_certain = is_java || (it.shape == Shape::Scalar && Some(&it.name) != reserved.as_ref());
            it.is_writable && it.ty.is_integer() && is_certain
        };
        let Some((place, ty)) = self.place(depth, accepts) else { return self.literal() };
        match self.below(4) {
            0 => format!("({place}{})", self.pick(&["++", "--"])),
            1 => format!("({}{place})", self.pick(&["++", "--"])),
            2 => format!("({place} {} {})", self.pick(&["+=", "-=", "^="]), self.integer(depth)),
            _ => format!("({place} = {})", self.value(ty, depth)),
        }
    }

    /// A C expression whose effects are parted by sequence points.
    pub(super) fn sequenced(&mut self, depth: u32) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.change(1) };
        match self.below(7) {
            0 | 1 => format!("({} {} {})", self.sequenced(less), self.pick(&["&&", "||", ","]), self.sequenced(less)),
            2 => format!("({} {} {})", self.integer(1), self.pick(&["&&", "||"]), self.sequenced(less)),
            3 => format!("({} ? {} : {})", self.sequenced(less), self.sequenced(less), self.integer(1)),
            4 => format!("({} - {})", self.sequenced(less), self.literal()),
            _ => self.call(1, true, |it| it.result.is_integer()).unwrap_or_else(|| self.change(1)),
        }
    }

    pub(super) fn call(&mut self, depth: u32, may_change: bool, accepts: impl Fn(&Function) -> bool) -> Option<String> {
        let (may_change, repeats) = (may_change && !self.context.is_pure, self.context.repeats);
        let is_allowed =
            |it: &&Function| (it.is_pure || may_change) && it.cost * repeats <= MAX_CALL_COST && accepts(it);
        let allowed: Vec<_> = self.functions.iter().filter(is_allowed).cloned().collect();
        let function = (!allowed.is_empty()).then(|| self.pick(&allowed))?;
        self.context.cost += function.cost * repeats;
        let mut arguments = self.arguments(&function.parameters, depth)?;
        if function.recurses {
            arguments[0] = format!("{} & 3", self.value(INT, 0));
        }
        Some(format!("{}({})", function.name, arguments.join(", ")))
    }

    /// Nothing, if no variable in scope fits a parameter.
    pub(super) fn arguments(&mut self, parameters: &[Variable], depth: u32) -> Option<Vec<String>> {
        let argument = |parameter: &Variable| match parameter.shape {
            Shape::Scalar => Some(self.value(parameter.ty, depth)),
            Shape::Pointer => self.address(parameter.ty),
            shape => self.pick_variable(|it| it.shape == shape && it.ty.name == parameter.ty.name).map(|it| it.name),
        };
        parameters.iter().map(argument).collect()
    }

    pub(super) fn address(&mut self, ty: Ty) -> Option<String> {
        self.place(1, |it| it.is_writable && it.ty.name == ty.name).map(|(place, _)| format!("&{place}"))
    }
}
