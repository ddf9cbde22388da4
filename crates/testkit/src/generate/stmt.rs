//! Statements.

use super::{Entry, Generator, INT, LENGTH, Shape, Variable};
use faultline_ir::Scalar;

const MAX_NESTING: usize = 5;

impl Generator {
    pub(super) fn statement(&mut self) {
        self.context.budget = self.context.budget.saturating_sub(1);
        self.context.cost += self.context.repeats;
        let may_nest = self.indent < MAX_NESTING && self.context.budget > 0;
        match self.below(24) {
            0..3 => self.declaration(),
            3..6 if may_nest => self.if_statement(),
            6..9 if may_nest && self.has.loops => self.any_loop(),
            9 if may_nest && self.has.jumps => self.switch(),
            10 | 11 if self.has.jumps => self.jump(),
            12 if may_nest && self.has.jumps && !self.is_java() => self.forward_goto(),
            13 | 14 if self.may_print() => self.print_something(),
            15 => self.call(2, true, |_| true).into_iter().for_each(|call| self.line(call + ";")),
            16 => self.bulk(),
            17 if self.has.failures => {
                let condition = format!("{} || {}", self.truth(1), self.truth(1));
                self.line(format!("assert({condition});"));
            }
            _ => self.assignment(),
        }
    }

    pub(super) fn may_print(&self) -> bool {
        self.options.entry == Entry::Main && !self.context.is_pure
    }

    /// A few statements in a scope of their own.
    fn block(&mut self) {
        let known = self.variables.len();
        for _ in 0..=self.below(3).min(self.context.budget) {
            self.statement();
        }
        self.variables.truncate(known);
    }

    fn condition(&mut self) -> String {
        if self.has.effects && !self.is_java() && self.one_in(4) { self.sequenced(2) } else { self.truth(2) }
    }

    fn assignment(&mut self) {
        if self.has.effects && !self.is_java() && self.one_in(4) {
            let target = self.pick_variable(|it| it.is_writable && it.shape == Shape::Scalar);
            self.context.reserved = target.map(|it| it.name);
            let value = self.sequenced(2);
            let target = self.context.reserved.take().map(|name| name + " = ").unwrap_or_default();
            return self.line(format!("{target}{value};"));
        }
        let Some((place, ty)) = self.place(2, |it| it.is_writable) else { return self.declaration() };
        let rest = match (self.below(12), ty.scalar) {
            (0..6, _) => format!(" = {}", self.value(ty, 3)),
            (_, Scalar::Bool) => format!(" {} {}", self.pick(&["&=", "|=", "^="]), self.truth(1)),
            (6, _) => self.pick(&["++", "--"]).into(),
            (_, Scalar::Float | Scalar::Double) => format!(" {} {}", self.pick(&["+=", "-="]), self.real(2)),
            (7, _) => format!(" *= {}", self.factor(1)),
            (8, _) => format!(" {}= {}", self.pick(&["/", "%"]), self.divisor(1)),
            (9, _) => format!(" {}= {}", self.shift(), self.count(1)),
            (10, _) if self.is_java() && self.has.floats => format!(" += {}", self.real(1)),
            _ => format!(" {}= {}", self.pick(&["+", "-", "&", "|", "^"]), self.integer(2)),
        };
        self.line(format!("{place}{rest};"));
    }

    /// Assigns a whole array or struct, or moves a pointer.
    fn bulk(&mut self) {
        let shape = if self.is_java() { Shape::Array } else { self.pick(&[Shape::Struct, Shape::Pointer]) };
        let Some(to) = self.pick_variable(|it| it.shape == shape && it.is_writable) else { return self.assignment() };
        let from = self.pick_variable(|it| it.shape == shape && it.is_writable && it.ty.name == to.ty.name);
        let (from, Variable { name, ty, .. }) = (from.map_or(to.name.clone(), |it| it.name), to);
        let statement = match (shape, self.below(4)) {
            (Shape::Array, 0) => format!("Arrays.fill({name}, {});", self.value(ty, 1)),
            (Shape::Array, 1) => format!("{name} = Arrays.copyOf({from}, {LENGTH});"),
            (Shape::Array, 2) => format!("{name} = Arrays.copyOfRange({from}, 1, {});", LENGTH + 1),
            (Shape::Struct, 0 | 1) => format!("{name} = my_turned({from});"),
            // A pointer to an inner scope could outlive its target, so it is only compared.
            (Shape::Pointer, _) => format!("*{name} += {name} == {from};"),
            _ => format!("{name} = {from};"),
        };
        self.line(statement);
    }

    fn if_statement(&mut self) {
        let condition = self.condition();
        self.line(format!("if ({condition}) {{"));
        self.block();
        if self.one_in(4) {
            let condition = self.condition();
            self.line(format!("}} else if ({condition}) {{"));
            self.block();
        }
        if self.one_in(2) {
            self.line("} else {");
            self.block();
        }
        self.line("}");
    }

    fn any_loop(&mut self) {
        let (counter, label, known) = (self.fresh("i"), self.fresh("loop"), self.variables.len());
        let limit = if self.one_in(2) { self.below(5).to_string() } else { format!("({} & 3)", self.value(INT, 0)) };
        let named = if self.is_java() && self.has.jumps { format!("{label}: ") } else { String::new() };
        let array = self.pick_variable(|it| it.shape == Shape::Array).filter(|_| self.is_java());
        let (kind, mut ty) = (self.below(5), INT);
        let is_goto = kind == 2 && self.has.jumps && !self.is_java();
        if kind < 2 || is_goto {
            self.line(format!("int {counter} = 0;"));
        }
        let (head, tail) = match (kind, array) {
            (0, _) => (format!("while ({counter}++ < {limit}) {{"), "}".into()),
            (1, _) => ("do {".into(), format!("}} while (++{counter} < {limit});")),
            _ if is_goto => (format!("{label}: {{"), format!("}} if (++{counter} < {limit}) goto {label};")),
            (3, Some(array)) => {
                ty = array.ty;
                (format!("for ({} {counter} : {}) {{", ty.name, array.name), "}".into())
            }
            _ => (format!("for (int {counter} = 0; {counter} < {limit}; {counter}++) {{"), "}".into()),
        };
        self.line(named + &head);
        self.variables.push(Variable { name: counter, ty, shape: Shape::Scalar, is_writable: false });
        let outer = (self.context.repeats, self.context.loops.len());
        self.context.repeats *= LENGTH as u32;
        self.context.loops.extend((!is_goto).then_some(label));
        self.block();
        self.context.repeats = outer.0;
        self.context.loops.truncate(outer.1);
        self.variables.truncate(known);
        self.line(tail);
    }

    fn switch(&mut self) {
        let value = self.value(INT, 1);
        self.line(format!("switch ({value} % 4) {{"));
        let mut labels = vec!["case 0", "case 1", "case -1", "case 1 + 1", "default"];
        for _ in 0..=self.below(4) {
            let label = self.below(labels.len() as u32);
            self.line(format!("{}: {{", labels.swap_remove(label as usize)));
            self.block();
            if !self.one_in(3) {
                self.line("break;");
            }
            self.line("}");
        }
        self.line("}");
    }

    fn jump(&mut self) {
        let loops = self.context.loops.clone();
        let result = self.context.result;
        let jump = match result {
            _ if !loops.is_empty() && self.is_java() && self.one_in(2) => {
                format!("{} {}", self.pick(&["break", "continue"]), self.pick(&loops))
            }
            _ if !loops.is_empty() && !self.one_in(4) => self.pick(&["break", "continue"]).into(),
            Some(result) if self.one_in(2) => format!("return {}", self.value(result, 2)),
            _ => return self.assignment(),
        };
        let condition = self.condition();
        self.line(format!("if ({condition}) {jump};"));
    }

    /// Skips a block, or enters a loop in its middle.
    fn forward_goto(&mut self) {
        let (label, condition) = (self.fresh("skip"), self.condition());
        let counter = (self.has.loops && self.one_in(3)).then(|| self.fresh("i"));
        counter.iter().for_each(|counter| self.line(format!("int {counter} = 0;")));
        self.line(format!("if ({condition}) goto {label};"));
        self.line(counter.as_ref().map_or("{".into(), |counter| format!("while ({counter}++ < 2) {{")));
        self.context.repeats *= 3;
        self.block();
        self.context.repeats /= 3;
        if counter.is_some() {
            self.line(format!("{label}: ;"));
            self.scoped_assignment();
            self.line("}");
        } else {
            self.line(format!("}} {label}: ;"));
        }
    }

    fn scoped_assignment(&mut self) {
        let known = self.variables.len();
        self.assignment();
        self.variables.truncate(known);
    }
}
