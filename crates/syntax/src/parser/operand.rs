//! What infix operators join: names, literals, brackets, and the operators before and after them.

use super::advice::unsupported;
use super::{Mode, Parsed, Parser};
use crate::ast::{BinaryOp, Designator, Element, Expr, ExprKind, Modifiers, Name, Type, UnaryOp, Variable};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Span};

fn step_op(token: &Token) -> BinaryOp {
    if token.is("++") { BinaryOp::Add } else { BinaryOp::Sub }
}

impl Parser<'_> {
    /// A node that began at `start` and ends with the last token read.
    pub(super) fn node(&self, start: Span, kind: ExprKind) -> Box<Expr> {
        Box::new(Expr { kind, span: self.since(start) })
    }

    pub(super) fn unary(&mut self) -> Parsed<Box<Expr>> {
        match &*self.peek().text {
            _ if self.at_lambda() => self.lambda(),
            "switch" if self.is_java() && !self.in_contract() => self.switch_expression(),
            "+" => self.prefixed(UnaryOp::Plus),
            "-" => self.prefixed(UnaryOp::Neg),
            "!" => self.prefixed(UnaryOp::Not),
            "~" => self.prefixed(UnaryOp::BitNot),
            "*" if self.is_c() && !self.ahead(1).is("/") => self.prefixed(UnaryOp::Deref),
            "&" if self.is_c() => self.prefixed(UnaryOp::AddressOf),
            "++" | "--" => self.prefix_step(),
            "sizeof" if self.is_c() => self.size_of(),
            "(" if self.at_cast() => self.cast(),
            _ => self.measured(Self::postfix).map(|(expr, _)| expr),
        }
    }

    fn prefixed(&mut self, op: UnaryOp) -> Parsed<Box<Expr>> {
        let op_span = self.bump().span;
        let operand = self.child(Self::unary)?;
        Ok(self.node(op_span, ExprKind::Unary { op, op_span, operand }))
    }

    fn prefix_step(&mut self) -> Parsed<Box<Expr>> {
        let token = self.bump();
        let target = self.child(Self::unary)?;
        Ok(self.step(token.span, token, target))
    }

    fn step(&mut self, start: Span, op: &Token, target: Box<Expr>) -> Box<Expr> {
        if self.is_without_effects() {
            self.report_change_in_contract(op.span, false);
        }
        let is_prefix = !std::ptr::eq(op, self.previous());
        self.node(start, ExprKind::Step { op: step_op(op), op_span: op.span, is_prefix, target })
    }

    fn size_of(&mut self) -> Parsed<Box<Expr>> {
        let start = self.bump().span;
        let kind = if self.is("(") && self.at_cast() {
            ExprKind::SizeOfType(self.type_in_parentheses()?)
        } else {
            ExprKind::SizeOf(self.child(Self::unary)?)
        };
        Ok(self.node(start, kind))
    }

    fn at_cast(&self) -> bool {
        let is_code_cast = if self.is_c() { self.is_c_type_start(self.ahead(1)) } else { self.at_java_cast() };
        is_code_cast || self.is_logic_type(1)
    }

    /// Whether a type that only contracts have stands this far ahead, with a `)` after it.
    fn is_logic_type(&self, distance: usize) -> bool {
        let word = self.ahead(distance);
        let is_acsl = self.is_c() && word.is_any(&["integer", "real"]) && self.scopes.get(&word.text).is_none();
        self.in_contract() && (is_acsl || word.is_any(&["\\bigint", "\\real"])) && self.ahead(distance + 1).is(")")
    }

    fn type_in_parentheses(&mut self) -> Parsed<Box<Type>> {
        let open = self.bump();
        let ty = self.nested(|p| if p.is_c() && !p.is_logic_type(0) { p.c_type_name() } else { p.base_type() })?;
        self.close(open)?;
        Ok(Box::new(ty))
    }

    fn cast(&mut self) -> Parsed<Box<Expr>> {
        let start = self.peek().span;
        let ty = self.type_in_parentheses()?;
        if self.is("{") && self.is_c() {
            let literal = |parser: &mut Self| {
                let operand = Box::new(parser.nested(|p| p.child(Self::initialiser))?);
                let literal = parser.node(start, ExprKind::Cast { ty, operand });
                parser.suffixes(start, literal)
            };
            return self.measured(literal).map(|(expr, _)| expr);
        }
        let operand = self.child(Self::unary)?;
        Ok(self.node(start, ExprKind::Cast { ty, operand }))
    }

    fn postfix(&mut self) -> Parsed<Box<Expr>> {
        let start = self.peek().span;
        let expr = if self.is("(") { self.group()? } else { self.primary()? };
        self.suffixes(start, expr)
    }

    fn suffixes(&mut self, start: Span, mut expr: Box<Expr>) -> Parsed<Box<Expr>> {
        loop {
            if self.peek().is_any(&["[", ".", "++", "--"]) || self.is(if self.is_c() { "->" } else { "::" }) {
                self.wrap()?;
                expr = self.suffix(start, expr)?;
            } else if self.is("(") && !self.peek().starts_line {
                self.wrap()?;
                expr = self.call_of_value(start, expr)?;
            } else {
                return Ok(expr);
            }
        }
    }

    fn call_of_value(&mut self, start: Span, callee: Box<Expr>) -> Parsed<Box<Expr>> {
        use ExprKind::{Call, CallThrough, Cast, Conditional, Index, Member, Name, Unary};
        let may_be_function = matches!(
            callee.kind,
            Unary { op: UnaryOp::Deref | UnaryOp::AddressOf, .. }
                | Member { .. }
                | Index { .. }
                | Name(_)
                | Call { .. }
                | CallThrough { .. }
                | Cast { .. }
                | Conditional { .. }
        );
        if self.is_c() && may_be_function {
            let arguments = self.parenthesised(Self::value)?;
            return Ok(self.node(start, CallThrough { callee, arguments }));
        }
        let error = Diagnostic::error(self.peek().span, "An operator is missing before this `(`.");
        self.fail(error.with_help("To multiply, write `*`."))
    }

    fn suffix(&mut self, start: Span, mut object: Box<Expr>) -> Parsed<Box<Expr>> {
        let token = self.bump();
        match &*token.text {
            "[" => {
                let index = Box::new(self.nested(Self::expression_or_range)?);
                self.close(token)?;
                return Ok(self.node(start, ExprKind::Index { array: object, index }));
            }
            "++" | "--" => return Ok(self.step(start, token, object)),
            "::" => {
                if let ExprKind::Name(class) = &object.kind {
                    self.unit.type_names.insert(class.clone());
                }
                let name = if self.is("new") { self.word_as_name() } else { self.name()? };
                return Ok(self.node(start, ExprKind::MethodReference { target: object, name }));
            }
            "->" => {
                self.wrap()?;
                object = self.node(start, ExprKind::Unary { op: UnaryOp::Deref, op_span: token.span, operand: object });
            }
            _ => {}
        }
        if self.is_java() && self.is("new") {
            return self.creation(start, Some(object));
        }
        let spelt_out = if self.is_java() { self.type_arguments()? } else { None };
        if self.is_java() && self.ahead(1).is("(") {
            let name = self.peek().span;
            self.unit.type_arguments.extend(spelt_out.map(|types| (name, types)));
            return self.call(start, Some(object));
        }
        let is_keyword =
            (self.in_contract() && self.is("*")) || (self.is_java() && self.peek().is_any(&["class", "super"]));
        let name = if is_keyword { self.word_as_name() } else { self.name()? };
        Ok(self.node(start, ExprKind::Member { object, name }))
    }

    fn word_as_name(&mut self) -> Name {
        let token = self.bump();
        Name { text: token.text.to_string(), span: token.span }
    }

    fn call(&mut self, start: Span, receiver: Option<Box<Expr>>) -> Parsed<Box<Expr>> {
        let name = if self.is("super") { self.word_as_name() } else { self.name()? };
        let labels = self.labels()?;
        let arguments = if self.is("(") { self.parenthesised(Self::value)? } else { Vec::new() };
        let call = self.node(start, ExprKind::Call { receiver, name, arguments });
        Ok(self.at_labels(call, labels))
    }

    fn group(&mut self) -> Parsed<Box<Expr>> {
        let open = self.bump();
        let is_statements = self.is_c() && self.is("{") && !self.in_contract();
        let inner =
            if is_statements { self.nested(Self::statements)? } else { self.nested(Self::expression_or_range)? };
        self.close(open)?;
        Ok(Box::new(inner))
    }

    fn statements(&mut self) -> Parsed<Expr> {
        let block = self.nested(Self::block)?;
        Ok(Expr { span: block.span, kind: ExprKind::Statements(block) })
    }

    fn primary(&mut self) -> Parsed<Box<Expr>> {
        let token = self.peek();
        match token.kind {
            Kind::Number | Kind::Char | Kind::String => self.literal(),
            Kind::Word if self.is_c() && token.is("offsetof") => {
                self.fail(unsupported(token.span, "Offsets of fields, by `offsetof`,"))
            }
            Kind::Backslashed => self.contract_word(),
            Kind::Word if self.mode == Mode::Claim && token.is("return") => self.contract_word(),
            Kind::Word if self.mode == Mode::Claim && token.is("orig") && self.ahead(1).is("(") => self.contract_word(),
            Kind::Word if self.is_java() && self.ahead(1).is("[") && self.ahead(2).is("]") => self.array_reference(),
            Kind::Word if self.is_java() && token.is("new") => self.creation(token.span, None),
            Kind::Word if self.is_java() && token.is("super") && self.ahead(1).is("(") => self.call(token.span, None),
            _ if self.is_name(token) && (self.ahead(1).is("(") || self.has_labels(1)) => self.call(token.span, None),
            _ => self.word(),
        }
    }

    fn word(&mut self) -> Parsed<Box<Expr>> {
        let token = self.peek();
        let is_built_in = self.is_java() || self.scopes.get(&token.text).is_none();
        let kind = match &*token.text {
            "true" | "false" if is_built_in => ExprKind::Bool(token.is("true")),
            "null" if self.is_java() => ExprKind::Null,
            "__LINE__" if self.is_c() => {
                ExprKind::Int { value: self.line_of(token.span).into(), bits: 32, signed: true }
            }
            "__FILE__" if self.is_c() => ExprKind::String(b"program.c".to_vec()),
            "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__" if self.is_c() => {
                ExprKind::String(crate::preprocess::linkage::as_written(&self.function).into())
            }
            "{" => {
                let error =
                    Diagnostic::error(token.span, "Values in braces can be given only where a variable is declared.");
                return self.fail(if self.is_java() {
                    error.with_help("Elsewhere, write `new int[] {1, 2}`.")
                } else {
                    error
                });
            }
            "super" if self.is_java() => ExprKind::Name("super".into()),
            name if self.is_name(token) => ExprKind::Name(name.into()),
            _ => return self.expected("a value"),
        };
        self.bump();
        Ok(self.node(token.span, kind))
    }

    /// Reads the `= value` of a variable, if it has one.
    pub(super) fn variable(&mut self, name: Name, ty: Type, modifiers: Modifiers) -> Parsed<Variable> {
        let value = self.eat("=").then(|| self.initialiser()).transpose()?;
        Ok(Variable { span: self.since(name.span), name, ty, modifiers, value })
    }

    /// The initial value of a variable: an expression, or a list in braces.
    pub(super) fn initialiser(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if !self.eat("{") {
            return self.value();
        }
        let mut elements = Vec::new();
        while !self.eat("}") {
            elements.push(self.nested(Self::element)?);
            if !self.is("}") && !self.eat(",") {
                return self.expected("a comma or `}`");
            }
        }
        Ok(*self.node(start, ExprKind::List(elements)))
    }

    fn element(&mut self) -> Parsed<Element> {
        let designator = if self.is_c() && self.peek().is_any(&[".", "["]) { Some(self.designator()?) } else { None };
        Ok(Element { designator, value: self.initialiser()? })
    }

    fn designator(&mut self) -> Parsed<Designator> {
        let open = self.bump();
        let designator = if open.is(".") { Designator::Field(self.name()?) } else { Designator::Index(self.value()?) };
        if open.is("[") {
            self.close(open)?;
        }
        if self.peek().is_any(&[".", "["]) {
            return self.fail(
                unsupported(self.peek().span, "Chains of designators")
                    .with_help("Use a pair of braces for each level."),
            );
        }
        self.expect("=")?;
        Ok(designator)
    }
}
