//! Java's types, and how to tell them from expressions.

use super::{Parsed, Parser};
use crate::Diagnostic;
use crate::ast::{Name, Type, TypeKind, TypeParameter};
use crate::token::{Kind, Token};

/// How far ahead the parser looks to tell a type from an expression.
const LOOKAHEAD: usize = 512;

fn primitive(token: &Token) -> Option<TypeKind> {
    let int = |bits| TypeKind::Int { bits, signed: true };
    Some(match &*token.text {
        "void" => TypeKind::Void,
        "boolean" => TypeKind::Bool,
        "char" => TypeKind::Char,
        "byte" => int(8),
        "short" => int(16),
        "int" => int(32),
        "long" => int(64),
        "\\bigint" => TypeKind::Integer,
        "float" => TypeKind::Float,
        "double" | "\\real" => TypeKind::Double,
        _ => return None,
    })
}

impl Parser<'_> {
    /// How many tokens the type that begins `from` tokens ahead has, if one could begin there.
    fn type_len(&self, from: usize) -> Option<usize> {
        let word = self.ahead(from);
        let mut end = (self.is_name(word) || primitive(word).is_some()).then_some(from + 1)?;
        let mut angles = 0;
        while end < LOOKAHEAD {
            let (token, next) = (self.ahead(end), self.ahead(end + 1));
            end += match &*token.text {
                "." if next.is("new") => return None,
                "." if next.kind == Kind::Word => 2,
                "[" if next.is("]") => 2,
                "<" => {
                    angles += 1;
                    1
                }
                ">" | ">>" | ">>>" if angles >= token.text.len() => {
                    angles -= token.text.len();
                    1
                }
                _ if angles == 0 => return Some(end - from),
                _ if token.kind == Kind::Word || token.is_any(&[",", "?"]) => 1,
                _ => return None,
            };
        }
        None
    }

    pub(super) fn at_java_declaration(&self) -> bool {
        let is_followed_by_name = |len| self.ahead(len).kind == Kind::Word && !self.ahead(len).is("instanceof");
        self.peek().is_any(&["final", "@", "static", "public", "private", "const"])
            || primitive(self.peek()).is_some()
            || self.type_len(0).is_some_and(is_followed_by_name)
    }

    pub(super) fn at_java_cast(&self) -> bool {
        let Some(len) = self.type_len(1).filter(|len| self.ahead(len + 1).is(")")) else { return false };
        let operand = self.ahead(len + 2);
        let starts_operand = self.is_name(operand)
            || matches!(operand.kind, Kind::Number | Kind::String | Kind::Char)
            || operand.is_any(&["(", "!", "new", "super", "null", "true", "false", "switch"]);
        // A name in parentheses may also end a statement that lacks its semicolon, or a clause.
        let has_capital = (1..=len).any(|at| self.ahead(at).text.starts_with(char::is_uppercase));
        let is_end = if self.in_contract() {
            !has_capital || self.starts_clause(len + 2)
        } else {
            !has_capital && operand.starts_line
        };
        (primitive(self.ahead(1)).is_some() && len == 1) || (starts_operand && !is_end)
    }

    pub(super) fn dotted_name(&mut self) -> Parsed<Vec<Name>> {
        let mut path = vec![self.name()?];
        while self.is(".") && self.is_name(self.ahead(1)) {
            self.bump();
            path.push(self.name()?);
        }
        Ok(path)
    }

    /// Reads `<A, B>` or `<>`, if that comes next.
    pub(super) fn type_arguments(&mut self) -> Parsed<Option<Vec<Type>>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let arguments = if self.is(">") { Vec::new() } else { self.nested(|p| p.separated(Self::type_argument))? };
        self.close_angle().map(|()| Some(arguments))
    }

    fn type_argument(&mut self) -> Parsed<Type> {
        let first = self.peek();
        if self.eat("?") {
            let bound = (self.eat("extends") || self.eat("super")).then(|| self.java_type()).transpose()?;
            return Ok(Type { kind: TypeKind::Wildcard(bound.map(Box::new)), span: self.since(first.span) });
        }
        if primitive(first).is_some() && !self.ahead(1).is("[") {
            let boxed = match &*first.text {
                "int" => "Integer".to_owned(),
                "char" => "Character".to_owned(),
                name => name[..1].to_uppercase() + &name[1..],
            };
            let message = format!("Only a class can stand between `<` and `>`, and {} is none.", first.describe());
            self.report(Diagnostic::error(first.span, message).with_correction(first.span, &boxed));
        }
        self.java_type()
    }

    /// Reads one `>`, which may be part of a `>>` or a `>>>`.
    fn close_angle(&mut self) -> Parsed<()> {
        if !self.peek().is_any(&[">", ">>", ">>>"]) {
            return self.expected("a comma or `>`");
        }
        let closed = if self.closed_angles.0 == self.at { self.closed_angles.1 + 1 } else { 1 };
        self.closed_angles = (self.at, closed);
        if closed >= self.peek().text.len() {
            self.bump();
        }
        Ok(())
    }

    pub(super) fn type_parameters(&mut self) -> Parsed<Vec<TypeParameter>> {
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        let parameters = self.separated(|p| {
            let (name, mut bounds) = (p.name()?, Vec::new());
            while p.eat(if bounds.is_empty() { "extends" } else { "&" }) {
                bounds.push(p.java_type()?);
            }
            Ok(TypeParameter { name, bounds })
        })?;
        self.close_angle().map(|()| parameters)
    }

    pub(super) fn java_type(&mut self) -> Parsed<Type> {
        let element = self.element_type()?;
        self.dimensions(element)
    }

    pub(super) fn element_type(&mut self) -> Parsed<Type> {
        let first = self.peek();
        if let Some(kind) = primitive(first).or(first.is("var").then_some(TypeKind::Inferred)) {
            return Ok(Type { kind, span: self.bump().span });
        }
        if first.is("const") {
            return self
                .fail(Diagnostic::error(first.span, "Java has no `const`.").with_correction(first.span, "final"));
        }
        if !self.is_name(first) {
            return self.expected("a type");
        }
        self.check_type_name(first)?;
        let path = self.dotted_name()?;
        self.unit.type_names.extend(path.last().map(|name| name.text.clone()));
        let arguments = self.type_arguments()?;
        Ok(Type { kind: TypeKind::Class { path, arguments }, span: self.since(first.span) })
    }

    /// Reads any `[]` that come next.
    pub(super) fn dimensions(&mut self, mut ty: Type) -> Parsed<Type> {
        while self.eat("[") {
            if !self.eat("]") {
                let error =
                    Diagnostic::error(self.peek().span, "In Java the length of an array is not part of its type.");
                return self.fail(error.with_help("Give it with `new`, as in `int[] a = new int[10];`."));
            }
            ty = self.array_of(ty)?;
        }
        Ok(ty)
    }

    pub(super) fn array_of(&mut self, element: Type) -> Parsed<Type> {
        let ty =
            Type { span: self.since(element.span), kind: TypeKind::Array { element: Box::new(element), length: None } };
        self.check_type_depth(&ty)?;
        Ok(ty)
    }
}
