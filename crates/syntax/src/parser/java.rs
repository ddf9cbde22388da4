//! Java's classes, methods, types and `new`.

use super::advice::unsupported;
use super::contract::{Contract, is_not_null};
use super::{Parsed, Parser};
use crate::ast::{Expr, ExprKind, Function, Item, Modifiers, Name, Parameter, StmtKind, Type, TypeKind, Variable};
use crate::clause_words::Modifier;
use crate::token::{Kind, Token};
use crate::{Diagnostic, Span};

/// How far ahead the parser looks to tell a type from an expression.
const LOOKAHEAD: usize = 64;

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
    pub(super) fn java_file(&mut self) {
        while !self.at_end() {
            self.member();
        }
    }

    /// Reads a class, a method or a field, with the contract before it.
    fn member(&mut self) {
        let mut contract = Contract::default();
        self.contracts_among_items(&mut contract);
        let is_last = self.at_end() || (self.class.is_some() && self.is("}"));
        if is_last || self.eat(";") || self.recovering(|p| p.declaration(&mut contract)).is_some() {
            self.refuse_contract(contract);
        }
    }

    fn declaration(&mut self, contract: &mut Contract) -> Parsed<()> {
        if self.eat("package") || self.eat("import") {
            self.eat("static");
            while (self.is_name(self.peek()) || self.is("*")) && self.ahead(1).is(".") {
                self.at += 2;
            }
            if !self.eat("*") {
                self.name()?;
            }
            return self.semicolon();
        }
        self.check_not_statement()?;
        let start = self.peek().span;
        let mut modifiers = Modifiers::default();
        self.modifiers(&mut modifiers, contract)?;
        let first = self.peek();
        let refused = match &*first.text {
            "class" if self.class.is_none() => return self.class(contract),
            "class" => "Nested classes",
            "interface" => "Interfaces",
            "enum" => "Java enums",
            "record" if self.ahead(2).is("(") => "Records",
            "<" => "Generics",
            "{" => "Initialiser blocks",
            _ => return self.method_or_field(start, modifiers, contract),
        };
        self.fail(unsupported(first.span, refused))
    }

    /// Java's own, and those of JML that stand among them.
    fn modifiers(&mut self, modifiers: &mut Modifiers, contract: &mut Contract) -> Parsed<()> {
        loop {
            self.contracts_among_items(contract);
            match &*self.peek().text {
                "public" => modifiers.is_public = true,
                "private" | "protected" => modifiers.is_private = true,
                "static" => modifiers.is_static = true,
                "final" => modifiers.is_const = true,
                "abstract" | "strictfp" | "synchronized" | "transient" | "volatile" | "native" => {}
                "@" => {
                    self.bump();
                    let name = self.qualified_name()?;
                    match name.text.as_str() {
                        "Nullable" | "NullableByDefault" => contract.add(Modifier::Nullable, name.span),
                        "NonNull" => contract.add(Modifier::NonNull, name.span),
                        "Pure" => contract.add(Modifier::ImpliesPure, name.span),
                        "Helper" => contract.add(Modifier::Helper, name.span),
                        _ => {}
                    }
                    self.is("(").then(|| self.skip_parentheses()).transpose()?;
                    continue;
                }
                _ => return Ok(()),
            }
            self.bump();
        }
    }

    /// The modifiers of a parameter or a local. Those of JML go to `contract`.
    fn variable_modifiers(&mut self, contract: &mut Contract) -> Parsed<Modifiers> {
        let mut modifiers = Modifiers::default();
        self.modifiers(&mut modifiers, contract).map(|()| modifiers)
    }

    fn class(&mut self, contract: &Contract) -> Parsed<()> {
        self.bump();
        let name = self.name()?;
        if self.is("<") {
            return self.fail(unsupported(self.peek().span, "Generics"));
        }
        if self.is("extends") {
            return self.fail(unsupported(self.peek().span, "Subclasses (`extends`)"));
        }
        if self.eat("implements") {
            self.separated(Self::java_type)?;
        }
        let open = self.peek().span;
        self.expect("{")?;
        (self.class, self.class_defaults) = (Some(name), contract.class_defaults());
        while !self.eat("}") {
            if self.at_end() {
                return self.unclosed_brace(open);
            }
            self.member();
        }
        self.unit.classes.extend(self.class.take());
        self.class_defaults = Default::default();
        Ok(())
    }

    pub(super) fn method_or_field(&mut self, start: Span, modifiers: Modifiers, contract: &mut Contract) -> Parsed<()> {
        let first = self.peek();
        let is_constructor = self.is_name(first) && self.ahead(1).is("(");
        if is_constructor && self.class.as_ref().is_none_or(|class| class.text != first.text) {
            let error = Diagnostic::error(first.span, format!("The method {} has no result type.", first.describe()));
            return self
                .fail(error.with_help("Write one before its name: `int`, say, or `void` if it returns nothing."));
        }
        let ty = if is_constructor { Type { kind: TypeKind::Void, span: first.span } } else { self.java_type()? };
        self.contracts_among_items(contract);
        let ty = self.dimensions(ty)?;
        if !is_constructor && !self.ahead(1).is("(") {
            let fields = self.java_variables(&ty, modifiers)?;
            for field in fields.iter().filter(|field| matches!(field.ty.kind, TypeKind::Array { .. })) {
                let name = || ExprKind::Name(field.name.text.clone());
                let invariant = contract.find(Modifier::NonNull).map(|word| is_not_null(name(), field.name.span, word));
                self.unit.items.extend(invariant.map(Item::Invariant));
            }
            self.unit.items.push(Item::Variables(fields));
            return self.semicolon();
        }
        let mut function = Function::new(self.name()?, modifiers, ty, Vec::new());
        function.class = self.class.as_ref().map(|class| class.text.clone());
        function.is_constructor = is_constructor;
        function.parameters = self.parenthesised(|p| p.java_parameter(&mut function))?;
        if self.eat("throws") {
            self.separated(Self::qualified_name)?;
        }
        self.contracts_among_items(contract);
        self.give_contract(contract, &mut function);
        let is_abstract = self.eat(";") && !self.is("{");
        if !is_abstract {
            if self.previous().is(";") {
                self.check_no_body_follows();
            }
            function.body = Some(self.block()?);
        }
        function.span = self.since(start);
        self.unit.items.push(Item::Function(function));
        Ok(())
    }

    fn java_parameter(&mut self, function: &mut Function) -> Parsed<Parameter> {
        let first = self.peek();
        if self.is_name(first) && self.ahead(1).is_any(&[",", ")"]) {
            let error = Diagnostic::error(first.span, format!("The parameter {} has no type.", first.describe()));
            return self.fail(error.with_help("Each parameter needs its own, as in `(int a, int b)`."));
        }
        let mut contract = Contract::default();
        self.variable_modifiers(&mut contract)?;
        let mut ty = self.java_type()?;
        // JML also lets the word stand where it is about the array, as in `int /*@ nullable */ [] a`.
        self.variable_modifiers(&mut contract)?;
        ty = self.dimensions(ty)?;
        if self.eat("...") {
            function.is_variadic = true;
            ty = self.array_of(ty)?;
        }
        let name = self.name()?;
        let ty = self.dimensions(ty)?;
        let non_null = contract.find(Modifier::NonNull).filter(|_| matches!(ty.kind, TypeKind::Array { .. }));
        function.requires.extend(non_null.map(|word| is_not_null(ExprKind::Name(name.text.clone()), name.span, word)));
        let is_nullable = contract.has(Modifier::Nullable) || (self.class_defaults.is_nullable && non_null.is_none());
        self.refuse_contract(contract);
        Ok(Parameter { is_nullable, ..Parameter::new(name, ty, self.since(first.span)) })
    }

    /// How many tokens the type that begins `from` tokens ahead has, if one could begin there.
    fn type_len(&self, from: usize) -> Option<usize> {
        let word = self.ahead(from);
        let mut end = (self.is_name(word) || primitive(word).is_some()).then_some(from + 1)?;
        let mut angles = 0;
        while end < LOOKAHEAD {
            let (token, next) = (self.ahead(end), self.ahead(end + 1));
            end += match &*token.text {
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
        let is_class = self.ahead(1).text.starts_with(char::is_uppercase) && !self.in_contract();
        let starts_operand =
            self.is_name(operand) || matches!(operand.kind, Kind::Number | Kind::String) || operand.is("(");
        primitive(self.ahead(1)).is_some() || (is_class && starts_operand && !operand.starts_line)
    }

    pub(super) fn at_lambda(&self) -> bool {
        let is_parameter = |token: &Token| token.kind == Kind::Word || token.is(",");
        let close = (1..LOOKAHEAD).find(|&at| !is_parameter(self.ahead(at)));
        !self.previous().is("case")
            && close.is_some_and(|close| self.ahead(close).is(")") && self.ahead(close + 1).is("->"))
    }

    /// Reads a declaration inside a method, up to its semicolon.
    pub(super) fn java_local(&mut self) -> Parsed<StmtKind> {
        let (first, mut contract) = (self.peek(), Contract::default());
        let modifiers = self.variable_modifiers(&mut contract)?;
        self.refuse_contract(contract);
        let ty = self.java_type()?;
        if self.ahead(1).is("(") && self.is_name(self.peek()) {
            let error = Diagnostic::error(self.peek().span, "A method cannot be declared inside another.");
            return self.fail(error.with_help("Move it out, or look above it for a missing `}`."));
        }
        if modifiers.is_static || modifiers.is_public || modifiers.is_private {
            return self
                .fail(Diagnostic::error(first.span, "A local variable cannot be `static`, `public` or `private`."));
        }
        self.java_variables(&ty, modifiers).map(StmtKind::Variables)
    }

    fn java_variables(&mut self, ty: &Type, modifiers: Modifiers) -> Parsed<Vec<Variable>> {
        self.separated(|p| {
            let name = p.name()?;
            let ty = p.dimensions(ty.clone())?;
            p.variable(name, ty, modifiers)
        })
    }

    /// The last part of `java.util.Scanner`.
    fn qualified_name(&mut self) -> Parsed<Name> {
        let mut name = self.name()?;
        while self.eat(".") {
            name = self.name()?;
        }
        Ok(name)
    }

    pub(super) fn java_type(&mut self) -> Parsed<Type> {
        let element = self.element_type()?;
        self.dimensions(element)
    }

    fn element_type(&mut self) -> Parsed<Type> {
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
        let name = self.qualified_name()?;
        if self.is("<") {
            let error = unsupported(name.span, &format!("Generics, such as `{}<...>`,", name.text));
            return self.fail(error.with_help("Use an array, such as `int[]`."));
        }
        Ok(Type { kind: TypeKind::Named(name.text), span: self.since(first.span) })
    }

    /// Reads any `[]` that come next.
    fn dimensions(&mut self, mut ty: Type) -> Parsed<Type> {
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

    fn array_of(&mut self, element: Type) -> Parsed<Type> {
        let ty =
            Type { span: self.since(element.span), kind: TypeKind::Array { element: Box::new(element), length: None } };
        self.check_type_depth(&ty)?;
        Ok(ty)
    }

    /// Reads an expression that begins with `new`.
    pub(super) fn creation(&mut self) -> Parsed<Box<Expr>> {
        let start = self.bump().span;
        let mut ty = self.element_type()?;
        if let (TypeKind::Named(text), true) = (&ty.kind, self.is("(")) {
            let class = Name { text: text.clone(), span: ty.span };
            let arguments = self.parenthesised(Self::value)?;
            if self.is("{") {
                return self.fail(unsupported(self.since(start), "Anonymous classes"));
            }
            return Ok(self.node(start, ExprKind::New { class, arguments }));
        }
        let mut lengths = Vec::new();
        while self.is("[") && !self.ahead(1).is("]") {
            let open = self.bump();
            lengths.push(self.nested(Self::expression)?);
            self.close(open)?;
            ty = self.array_of(ty)?;
        }
        let ty = Box::new(self.dimensions(ty)?);
        if self.is("{") != lengths.is_empty() || !matches!(ty.kind, TypeKind::Array { .. }) {
            let error = Diagnostic::error(self.since(start), "A new array needs either a length or its values.");
            return self.fail(error.with_help("Write `new int[3]` or `new int[] {1, 2, 3}`."));
        }
        let values = self.is("{").then(|| self.child(Self::initialiser)).transpose()?.map(Box::new);
        Ok(self.node(start, ExprKind::NewArray { ty, lengths, values }))
    }
}
