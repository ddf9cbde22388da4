//! Java's classes, interfaces, enums and records, and the classes that stand inside code.

use std::collections::BTreeSet;

use super::contract::Contract;
use super::{Parsed, Parser};
use crate::ast::{
    Block, Class, ClassKind, Expr, ExprKind, Function, Item, Modifiers, Name, Parameter, StmtKind, Type, TypeKind,
    Variable,
};
use crate::token::Kind;
use crate::{Diagnostic, Span};

/// Lambdas count too.
const MAX_CLASSES: usize = 2000;

impl Parser<'_> {
    pub(super) fn class_kind_ahead(&self) -> Option<ClassKind> {
        Some(match &*self.peek().text {
            "class" => ClassKind::Class,
            "interface" => ClassKind::Interface,
            "enum" => ClassKind::Enum,
            "record" if self.is_name(self.ahead(1)) && self.ahead(2).is_any(&["(", "<"]) => ClassKind::Record,
            _ => return None,
        })
    }

    /// Reads a class from its keyword on, and gives its position in the unit.
    pub(super) fn class(&mut self, kind: ClassKind, modifiers: Modifiers, contract: &Contract) -> Parsed<usize> {
        let (start, annotations) = (self.bump().span, std::mem::take(&mut self.annotations));
        let name = self.name()?;
        let outer_defaults = std::mem::replace(&mut self.class_defaults, contract.class_defaults());
        let class = self.within_class(name, kind, start, |p, index| {
            (p.unit.classes[index].modifiers, p.unit.classes[index].annotations) = (modifiers, annotations);
            p.class_head(index)?;
            p.class_body(index)
        });
        self.class_defaults = outer_defaults;
        class
    }

    fn within_class(
        &mut self,
        name: Name,
        kind: ClassKind,
        start: Span,
        read: impl FnOnce(&mut Self, usize) -> Parsed<()>,
    ) -> Parsed<usize> {
        let index = self.unit.classes.len();
        if index == MAX_CLASSES {
            let message = format!("There are more classes and lambdas than the limit of {MAX_CLASSES}.");
            return Err(self.refuse(message, "Keep only the class at fault and those that it uses."));
        }
        let outer = self.class.replace(index);
        self.unit.classes.push(Class {
            name,
            kind,
            outer,
            modifiers: Modifiers::default(),
            annotations: Vec::new(),
            type_parameters: Vec::new(),
            extends: None,
            implements: Vec::new(),
            components: Vec::new(),
            constants: Vec::new(),
            free_names: None,
            span: start,
        });
        let outcome = self.nested(|p| read(p, index));
        (self.class, self.unit.classes[index].span) = (outer, self.since(start));
        outcome.map(|()| index)
    }

    fn class_head(&mut self, index: usize) -> Parsed<()> {
        let kind = self.unit.classes[index].kind;
        self.unit.classes[index].type_parameters = self.type_parameters()?;
        if kind == ClassKind::Record {
            let components = self.parenthesised(|p| p.java_parameter(&mut Function::nameless()))?;
            let modifiers = Modifiers { is_private: true, is_const: true, ..Modifiers::default() };
            let field = |Parameter { name, ty, span, .. }| Variable { name, ty, modifiers, value: None, span };
            self.unit.items.push(Item::Variables(components.iter().cloned().map(field).collect()));
            self.unit.classes[index].components = components;
        }
        if kind == ClassKind::Class && self.eat("extends") {
            self.unit.classes[index].extends = Some(self.java_type()?);
            if self.is(",") {
                let error = Diagnostic::error(self.peek().span, "A class can extend only one other.");
                return self.fail(error.with_help("It can implement any number of interfaces."));
            }
        }
        if self.eat(if kind == ClassKind::Interface { "extends" } else { "implements" }) {
            self.unit.classes[index].implements = self.separated(Self::java_type)?;
        }
        if self.eat("permits") {
            self.separated(Self::java_type)?;
        }
        Ok(())
    }

    fn class_body(&mut self, index: usize) -> Parsed<()> {
        let open = self.peek().span;
        self.expect("{")?;
        if self.unit.classes[index].kind == ClassKind::Enum {
            while !self.is("}") && !self.eat(";") {
                self.enum_constant(index)?;
                if !self.eat(",") && !self.peek().is_any(&[";", "}"]) {
                    return self.expected("a comma, or a `;` after the last constant");
                }
            }
        }
        while !self.eat("}") {
            if self.at_end() {
                return self.unclosed_brace(open);
            }
            self.member();
        }
        Ok(())
    }

    /// A constant reads as a static field that holds a new object of its enum.
    fn enum_constant(&mut self, index: usize) -> Parsed<()> {
        self.variable_modifiers(&mut Contract::default())?;
        let name = self.name()?;
        let path = vec![Name { span: name.span, ..self.unit.classes[index].name.clone() }];
        let ty = Type { kind: TypeKind::Class { path, arguments: None }, span: name.span };
        let arguments = if self.is("(") { self.parenthesised(Self::value)? } else { Vec::new() };
        let kind = ExprKind::New { class: Box::new(ty.clone()), arguments, body: self.anonymous_class()?, outer: None };
        let modifiers = Modifiers { is_static: true, is_public: true, is_const: true, ..Modifiers::default() };
        let value = *self.node(name.span, kind);
        self.unit.classes[index].constants.push(name.clone());
        self.unit.items.push(Item::Variables(vec![Variable {
            span: value.span,
            name,
            ty,
            modifiers,
            value: Some(value),
        }]));
        Ok(())
    }

    /// Reads the body that may follow a `new`.
    pub(super) fn anonymous_class(&mut self) -> Parsed<Option<usize>> {
        if !self.is("{") {
            return Ok(None);
        }
        let start = self.peek().span;
        let name = Name { text: String::new(), span: start };
        self.in_code(|p| p.within_class(name, ClassKind::Anonymous, start, Self::class_body)).map(Some)
    }

    /// Reads a class that stands inside code, and notes the words in it that may name a local around it.
    pub(super) fn in_code(&mut self, read: impl FnOnce(&mut Self) -> Parsed<usize>) -> Parsed<usize> {
        if self.in_contract() {
            return self.fail(Diagnostic::error(self.peek().span, "A contract cannot declare a class or a lambda."));
        }
        let first = self.at;
        let index = read(self)?;
        let may_be_variable = |at: &usize| !self.tokens[at - 1].is(".") && !self.tokens[at + 1].is("(");
        let words = (first.max(1)..self.at).filter(may_be_variable).map(|at| &self.tokens[at]);
        let names: BTreeSet<&str> = words.filter(|it| it.kind == Kind::Word).map(|it| &*it.text).collect();
        self.unit.classes[index].free_names = Some(names.into_iter().map(str::to_owned).collect());
        Ok(index)
    }

    pub(super) fn at_lambda(&self) -> bool {
        if !self.is_java() || self.is_in_case_label {
            return false;
        }
        let may_be_parameter = |at: &usize| {
            self.ahead(*at).kind == Kind::Word || self.ahead(*at).is_any(&[",", ".", "<", ">", ">>", "[", "]", "?"])
        };
        let last = if self.is("(") { 1 + (1..).take_while(may_be_parameter).count() } else { 0 };
        self.ahead(last + 1).is("->") && (self.ahead(last).is(")") || self.is_name(self.peek()))
    }

    pub(super) fn lambda(&mut self) -> Parsed<Box<Expr>> {
        let start = self.peek().span;
        let name = Name { text: String::new(), span: start };
        let index = self.in_code(|p| p.within_class(name, ClassKind::Lambda, start, |p, _| p.lambda_method(start)))?;
        Ok(self.node(start, ExprKind::Lambda(index)))
    }

    fn lambda_method(&mut self, start: Span) -> Parsed<()> {
        let parameters =
            if self.is("(") { self.parenthesised(Self::lambda_parameter)? } else { vec![self.lambda_parameter()?] };
        let arrow = Name { text: "lambda".to_owned(), span: self.bump().span };
        let result = Type { kind: TypeKind::Inferred, span: arrow.span };
        let mut function = Function::new(arrow, Modifiers::default(), result, parameters);
        function.body = Some(if self.is("{") {
            self.block()?
        } else {
            let value = self.value()?;
            Block { span: value.span, statements: vec![*self.finish(value.span, StmtKind::Return(Some(value)))] }
        });
        function.span = self.since(start);
        self.unit.items.push(Item::Function(function));
        Ok(())
    }

    fn lambda_parameter(&mut self) -> Parsed<Parameter> {
        if !self.ahead(1).is_any(&[",", ")", "->"]) {
            return self.java_parameter(&mut Function::nameless());
        }
        let name = self.name()?;
        let span = name.span;
        Ok(Parameter::new(name, Type { kind: TypeKind::Inferred, span }, span))
    }
}
