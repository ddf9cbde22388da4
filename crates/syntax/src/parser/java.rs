//! Java's files, methods, fields and `new`.

use super::advice::unsupported;
use super::contract::{Contract, is_not_null};
use super::{Parsed, Parser};
use crate::ast::{
    Annotation, ClassKind, Expr, ExprKind, Function, Item, Modifiers, Parameter, StaticImport, StmtKind, Type,
    TypeKind, Variable,
};
use crate::clause_words::Modifier;
use crate::{Diagnostic, Span, unit_tests};

fn is_reference(ty: &Type) -> bool {
    matches!(ty.kind, TypeKind::Array { .. } | TypeKind::Class { .. })
}

impl Parser<'_> {
    pub(super) fn java_file(&mut self) {
        while !self.at_end() {
            self.member();
        }
    }

    /// Reads a class, a method or a field, with the contract before it.
    pub(super) fn member(&mut self) {
        let mut contract = Contract::default();
        self.contracts_among_items(&mut contract);
        let is_last = self.at_end() || (self.class.is_some() && self.is("}"));
        if is_last || self.eat(";") || self.recovering(|p| p.declaration(&mut contract)).is_some() {
            self.refuse_contract(contract);
        }
    }

    fn declaration(&mut self, contract: &mut Contract) -> Parsed<()> {
        if self.eat("package") || self.eat("import") {
            return self.import();
        }
        self.check_not_statement()?;
        self.annotations.clear();
        let start = self.peek().span;
        let mut modifiers = Modifiers::default();
        self.modifiers(&mut modifiers, contract)?;
        if let Some(kind) = self.class_kind_ahead() {
            return self.class(kind, modifiers, contract).map(drop);
        }
        if self.is("{") && self.class.is_some() {
            let block = self.block()?;
            self.unit.items.push(Item::Initialiser { is_static: modifiers.is_static, block });
            return Ok(());
        }
        self.method_or_field(start, modifiers, contract)
    }

    /// All classes share one space of names, so only a static import says anything.
    fn import(&mut self) -> Parsed<()> {
        let is_static = self.eat("static");
        let mut class = self.dotted_name()?;
        let member = if self.eat(".") { self.expect("*").map(|()| None)? } else { class.pop() };
        self.unit.static_imports.extend(is_static.then_some(StaticImport { class, member }));
        self.semicolon()
    }

    /// Java's own, and those of JML that stand among them.
    fn modifiers(&mut self, modifiers: &mut Modifiers, contract: &mut Contract) -> Parsed<()> {
        loop {
            self.contracts_among_items(contract);
            match &*self.peek().text {
                "public" => modifiers.is_public = true,
                "private" => modifiers.is_private = true,
                "protected" => (modifiers.is_private, modifiers.is_protected) = (true, true),
                "static" => modifiers.is_static = true,
                "final" => modifiers.is_const = true,
                "abstract" => modifiers.is_abstract = true,
                "strictfp" | "synchronized" | "transient" | "volatile" | "native" | "default" => {}
                "sealed" if self.ahead(1).is_any(&["class", "interface", "abstract", "static", "public"]) => {}
                "non" if self.ahead(1).is("-") && self.ahead(2).is("sealed") => self.at += 2,
                "@" => {
                    self.java_annotation(contract)?;
                    continue;
                }
                _ => return Ok(()),
            }
            self.bump();
        }
    }

    /// The modifiers of a parameter or a local. Those of JML go to `contract`.
    pub(super) fn variable_modifiers(&mut self, contract: &mut Contract) -> Parsed<Modifiers> {
        let mut modifiers = Modifiers::default();
        self.modifiers(&mut modifiers, contract).map(|()| modifiers)
    }

    fn java_annotation(&mut self, contract: &mut Contract) -> Parsed<()> {
        let sign = self.bump().span;
        if self.is("interface") {
            return self.fail(unsupported(sign, "Declarations of annotations"));
        }
        let name = self.dotted_name()?.pop().unwrap_or_default();
        match name.text.as_str() {
            "Nullable" | "NullableByDefault" => contract.add(Modifier::Nullable, name.span),
            "NonNull" => contract.add(Modifier::NonNull, name.span),
            "Pure" => contract.add(Modifier::ImpliesPure, name.span),
            "Helper" => contract.add(Modifier::Helper, name.span),
            other if unit_tests::is_not_read(other) => {
                let error = unsupported(name.span, &format!("Tests with `@{other}`"));
                self.report(
                    error.with_help("Write `@Test`, or `@ParameterizedTest` with `@ValueSource` or `@CsvSource`."),
                );
            }
            _ => {}
        }
        let mut arguments = Vec::new();
        if self.is("(") && unit_tests::keeps_arguments(&name.text) {
            arguments = self.parenthesised(|p| {
                let key = if p.ahead(1).is("=") { p.name()?.text } else { "value".to_owned() };
                p.eat("=");
                Ok((key, p.initialiser()?))
            })?;
        } else if self.is("(") {
            self.skip_parentheses()?;
        }
        self.annotations.push(Annotation { name, arguments });
        Ok(())
    }

    pub(super) fn method_or_field(&mut self, start: Span, modifiers: Modifiers, contract: &mut Contract) -> Parsed<()> {
        let (annotations, type_parameters) = (std::mem::take(&mut self.annotations), self.type_parameters()?);
        let (first, class) = (self.peek(), self.class.map(|index| self.unit.classes[index].clone()));
        let is_compact = self.ahead(1).is("{") && class.as_ref().is_some_and(|it| it.kind == ClassKind::Record);
        let is_constructor = self.is_name(first) && (self.ahead(1).is("(") || is_compact);
        if is_constructor && class.as_ref().is_none_or(|class| class.name.text != first.text) {
            let error = Diagnostic::error(first.span, format!("The method {} has no result type.", first.describe()));
            return self
                .fail(error.with_help("Write one before its name: `int`, say, or `void` if it returns nothing."));
        }
        let ty = if is_constructor { Type { kind: TypeKind::Void, span: first.span } } else { self.java_type()? };
        self.contracts_among_items(contract);
        let ty = self.dimensions(ty)?;
        if !is_constructor && !self.ahead(1).is("(") {
            let is_constant = class.as_ref().is_some_and(|it| it.kind == ClassKind::Interface);
            let modifiers =
                if is_constant { Modifiers { is_static: true, is_const: true, ..modifiers } } else { modifiers };
            let modifiers = Modifiers {
                is_nullable: contract.has(Modifier::Nullable) || self.class_defaults.is_nullable,
                ..modifiers
            };
            let fields = self.java_variables(&ty, modifiers)?;
            for field in fields.iter().filter(|field| is_reference(&field.ty)) {
                let name = || ExprKind::Name(field.name.text.clone());
                let invariant = contract.find(Modifier::NonNull).map(|word| is_not_null(name(), field.name.span, word));
                self.unit.items.extend(invariant.map(Item::Invariant));
            }
            self.unit.items.push(Item::Variables(fields));
            return self.semicolon();
        }
        let mut function = Function::new(self.name()?, modifiers, ty, Vec::new());
        function.class = class.as_ref().map(|class| class.name.text.clone());
        (function.annotations, function.type_parameters) = (annotations, type_parameters);
        (function.is_constructor, function.is_compact) = (is_constructor, is_compact);
        function.parameters = match class.filter(|_| is_compact) {
            Some(record) => record.components,
            None => self.parenthesised(|p| p.java_parameter(&mut function))?,
        };
        if self.eat("throws") {
            function.throws = self.separated(Self::java_type)?;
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

    pub(super) fn java_parameter(&mut self, function: &mut Function) -> Parsed<Parameter> {
        let first = self.peek();
        if self.is_name(first) && self.ahead(1).is_any(&[",", ")"]) {
            let error = Diagnostic::error(first.span, format!("The parameter {} has no type.", first.describe()));
            return self.fail(error.with_help("Each parameter needs its own, as in `(int a, int b)`."));
        }
        let mut contract = Contract::default();
        let is_const = self.variable_modifiers(&mut contract)?.is_const;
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
        let non_null = contract.find(Modifier::NonNull).filter(|_| is_reference(&ty));
        function.requires.extend(non_null.map(|word| is_not_null(ExprKind::Name(name.text.clone()), name.span, word)));
        let is_nullable = contract.has(Modifier::Nullable) || (self.class_defaults.is_nullable && non_null.is_none());
        self.refuse_contract(contract);
        Ok(Parameter { is_nullable, is_const, ..Parameter::new(name, ty, self.since(first.span)) })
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

    /// Reads the type in `int[]::new`, as a new array that lacks its length.
    pub(super) fn array_reference(&mut self) -> Parsed<Box<Expr>> {
        let ty = Box::new(self.java_type()?);
        if !self.is("::") {
            let error = Diagnostic::error(ty.span, "An index is missing between `[` and `]`.");
            return self.fail(error.with_help("To mean the whole array, leave out the brackets."));
        }
        Ok(self.node(ty.span, ExprKind::NewArray { ty, lengths: Vec::new(), values: None }))
    }

    /// Reads an expression that begins with `new`.
    pub(super) fn creation(&mut self, start: Span, outer: Option<Box<Expr>>) -> Parsed<Box<Expr>> {
        self.bump();
        let mut ty = self.element_type()?;
        if matches!(ty.kind, TypeKind::Class { .. }) && !self.is("[") {
            if !self.is("(") {
                let error = Diagnostic::error(ty.span, "`new` needs parentheses after the name of the class.");
                return self.fail(error.with_fix("Add `()`", Span::at(ty.span.end), "()"));
            }
            let (arguments, body) = (self.parenthesised(Self::value)?, self.anonymous_class()?);
            return Ok(self.node(start, ExprKind::New { class: Box::new(ty), arguments, body, outer }));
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
