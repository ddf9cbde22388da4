//! C's declarators, and the variables, functions and files made of them.

use rustc_hash::FxHashMap;

use super::advice::unsupported;
use super::c_types::{CONST, IGNORED, INT, Specifiers, is_opaque};
use super::contract::Contract;
use super::limits::Size;
use super::scopes::Meaning;
use super::{Parsed, Parser};
use crate::ast::{Expr, Function, Item, Modifiers, Name, Parameter, StmtKind, Type, TypeKind, Variable};
use crate::token::Kind;
use crate::{Diagnostic, Span};

/// One step from a name towards its base type: `*a[3]` is an array, then a pointer.
enum Step {
    Pointer { is_const: bool },
    Array(Option<Box<Expr>>),
    Function(Signature),
}

#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    is_variadic: bool,
}

pub(super) struct Declarator {
    /// Empty where there is none, as in a cast.
    name: Name,
    /// For a function, that of its result.
    ty: Type,
    size: Size,
    modifiers: Modifiers,
    signature: Option<Signature>,
}

impl Declarator {
    pub(super) fn into_variable(self) -> (Name, Type) {
        (self.name, whole_type(self.ty, self.signature))
    }
}

/// The type of a function with this result and signature. Without a signature, it is `ty` itself.
fn whole_type(ty: Type, signature: Option<Signature>) -> Type {
    let span = ty.span;
    let kind = match signature {
        None => ty.kind,
        Some(Signature { is_variadic: true, .. }) => TypeKind::Unsupported("pointers to functions with `...`"),
        Some(Signature { parameters, .. }) => {
            TypeKind::Function { result: Box::new(ty), parameters: parameters.into_iter().map(|it| it.ty).collect() }
        }
    };
    Type { kind, span }
}

/// Whether a type is a pointer or an array, with no further pointer on the way to its elements.
fn has_plain_elements(ty: &Type) -> bool {
    let (TypeKind::Pointer(element) | TypeKind::Array { element, .. }) = &ty.kind else { return false };
    match element.kind {
        TypeKind::Array { .. } => has_plain_elements(element),
        _ => !matches!(element.kind, TypeKind::Pointer(_)),
    }
}

impl Parser<'_> {
    pub(super) fn c_file(&mut self) {
        while !self.at_end() {
            let mut contract = Contract::default();
            self.contracts_among_items(&mut contract);
            if self.at_end() || self.eat(";") || self.recovering(|p| p.c_item(&mut contract)).is_some() {
                self.refuse_contract(contract);
            }
        }
        self.move_contracts_to_definitions();
    }

    pub(super) fn c_item(&mut self, contract: &mut Contract) -> Parsed<()> {
        let start = self.peek().span;
        if self.eat("_Static_assert") || self.eat("static_assert") {
            self.diagnostics.push(Diagnostic::difference(start, "Faultline does not check a static assertion."));
            return self.skip_parentheses();
        }
        self.check_not_statement()?;
        if self.peek().kind != Kind::Word {
            return self.expected("a function or a declaration");
        }
        let specifiers = self.specifiers()?;
        self.flush_enumerators();
        let mut has_more = self.declarators_follow();
        while has_more {
            let mut declarator = self.named_declarator(&specifiers)?;
            if let Some(signature) = declarator.signature.take_if(|_| !specifiers.is_typedef) {
                if self.c_function(start, declarator, signature, contract)? {
                    return Ok(());
                }
            } else if let Some(variable) = self.c_variable(&specifiers, declarator)? {
                self.flush_enumerators();
                self.unit.items.push(Item::Variables(vec![variable]));
            }
            has_more = self.eat(",");
        }
        self.semicolon()
    }

    /// Whether names follow the type. A definition such as `struct p { ... }` needs none.
    fn declarators_follow(&self) -> bool {
        let lacks_semicolon = self.previous().is("}")
            && self.peek().starts_line
            && self.is_c_type_start(self.peek())
            && !self.ahead(1).is(";");
        !self.is(";") && !lacks_semicolon
    }

    fn flush_enumerators(&mut self) {
        if !self.enumerators.is_empty() {
            self.unit.items.push(Item::Enum(std::mem::take(&mut self.enumerators)));
        }
    }

    /// Reads what follows a function's parameters, and returns whether that was a body.
    fn c_function(
        &mut self,
        start: Span,
        head: Declarator,
        signature: Signature,
        contract: &mut Contract,
    ) -> Parsed<bool> {
        self.scopes.declare(&head.name.text, Meaning::Value);
        let mut function = Function::new(head.name, head.modifiers, head.ty, signature.parameters);
        function.is_variadic = signature.is_variadic;
        self.old_style_parameters(&mut function.parameters)?;
        if self.is(";") && self.ahead(1).is("{") {
            self.bump();
            self.check_no_body_follows();
        }
        self.contracts_among_items(contract);
        self.give_contract(contract, &mut function);
        if self.is("{") {
            self.scopes.enter();
            function.parameters.iter().for_each(|parameter| self.scopes.declare(&parameter.name.text, Meaning::Value));
            self.function.clone_from(&function.name.text);
            let body = self.block();
            self.scopes.leave();
            function.body = Some(body?);
        }
        function.span = self.since(start);
        let has_body = function.body.is_some();
        self.unit.items.push(Item::Function(function));
        Ok(has_body)
    }

    /// Reads the types in `f(a, b) int a; char b; { ... }`.
    fn old_style_parameters(&mut self, parameters: &mut [Parameter]) -> Parsed<()> {
        if parameters.is_empty() || parameters.iter().any(|parameter| parameter.ty.span != parameter.name.span) {
            return Ok(());
        }
        let places: FxHashMap<_, _> = parameters.iter().enumerate().map(|(at, p)| (p.name.text.clone(), at)).collect();
        while self.is_c_type_start(self.peek()) {
            let specifiers = self.specifiers()?;
            for (name, ty) in self.separated(|p| p.named_declarator(&specifiers).map(Declarator::into_variable))? {
                let Some(&at) = places.get(&name.text) else {
                    return self
                        .fail(Diagnostic::error(name.span, format!("`{}` is not among the parameters.", name.text)));
                };
                parameters[at].ty = ty;
            }
            self.semicolon()?;
        }
        Ok(())
    }

    /// ACSL is often written on a prototype, and holds for the definition.
    fn move_contracts_to_definitions(&mut self) {
        let functions = self.unit.items.iter_mut().filter_map(|item| match item {
            Item::Function(function) if !function.modifiers.is_model => Some(function),
            _ => None,
        });
        let (definitions, prototypes): (Vec<_>, Vec<_>) = functions.partition(|function| function.body.is_some());
        let mut definitions: FxHashMap<_, _> = definitions.into_iter().map(|f| (f.name.text.clone(), f)).collect();
        for prototype in prototypes.into_iter().filter(|prototype| !prototype.contract.parts.is_empty()) {
            let Some(definition) = definitions.get_mut(&prototype.name.text) else { continue };
            definition.is_constructor |= prototype.is_constructor;
            let mut pairs = prototype.parameters.iter().zip(&definition.parameters);
            if pairs.all(|(declared, defined)| declared.name.text == defined.name.text) {
                move_contract(prototype, definition);
            } else if !prototype.contract.cases.is_empty() {
                let message = "A prototype with a contract must name its parameters as the definition does.";
                self.diagnostics.push(Diagnostic::error(prototype.name.span, message));
            }
        }
    }

    pub(super) fn at_c_declaration(&self) -> bool {
        self.is_c_type_start(self.peek()) || self.at_undeclared_type()
    }

    /// Reads a declaration inside a function, up to its semicolon.
    pub(super) fn c_local(&mut self) -> Parsed<StmtKind> {
        let specifiers = self.specifiers()?;
        let mut variables = Vec::new();
        let mut has_more = self.declarators_follow();
        while has_more {
            let declarator = self.named_declarator(&specifiers)?;
            if declarator.signature.is_none() || specifiers.is_typedef {
                variables.extend(self.c_variable(&specifiers, declarator)?);
            } else if self.is("{") {
                let error = unsupported(declarator.name.span, "Functions inside functions");
                return self.fail(error.with_help("Move it out, or look above it for a missing `}`."));
            }
            has_more = self.eat(",");
        }
        Ok(if variables.is_empty() { StmtKind::Empty } else { StmtKind::Variables(variables) })
    }

    /// Declares the name, and unless it is a `typedef` reads its value.
    fn c_variable(&mut self, specifiers: &Specifiers, declarator: Declarator) -> Parsed<Option<Variable>> {
        let (size, modifiers) = (declarator.size, declarator.modifiers);
        let (name, ty) = declarator.into_variable();
        if !specifiers.is_typedef {
            self.scopes.declare(&name.text, Meaning::Value);
            return self.variable(name, ty, modifiers).map(Some);
        }
        if let TypeKind::Struct(index) = ty.kind
            && self.unit.structs[index].name.text.is_empty()
        {
            self.unit.structs[index].name = name.clone();
        }
        if !is_opaque(&name.text) {
            self.scopes.declare(&name.text, Meaning::Typedef { kind: ty.kind, size, is_const: modifiers.is_const });
        }
        Ok(None)
    }

    /// A type as a cast or `sizeof` has it.
    pub(super) fn c_type_name(&mut self) -> Parsed<Type> {
        let specifiers = self.specifiers()?;
        let (name, ty) = self.declarator(&specifiers)?.into_variable();
        if !name.text.is_empty() {
            return self.fail(Diagnostic::error(name.span, "A variable cannot be declared inside an expression."));
        }
        Ok(Type { span: self.since(ty.span), ..ty })
    }

    fn named_declarator(&mut self, specifiers: &Specifiers) -> Parsed<Declarator> {
        if self.is("[") {
            let error = Diagnostic::error(self.peek().span, "In C the brackets come after the name, as in `int a[]`.");
            return self.fail(error.with_help("If this program is in Java, choose Java as its language."));
        }
        let declarator = self.declarator(specifiers)?;
        if declarator.name.text.is_empty() {
            return self.expected_name();
        }
        // `__asm__("name")` only tells the linker another name.
        if self.eat("__asm__") || self.eat("__asm") {
            self.skip_parentheses()?;
        }
        Ok(declarator)
    }

    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Parsed<Declarator> {
        self.copy(specifiers.size)?;
        let mut steps = Vec::new();
        let (name, size) = self.measured(|p| p.steps(&mut steps))?;
        let mut declarator = Declarator {
            name,
            ty: specifiers.ty.clone(),
            size: size.plus(specifiers.size),
            modifiers: specifiers.modifiers,
            signature: None,
        };
        self.check_type_depth(&declarator.ty)?;
        for step in steps.into_iter().rev() {
            let inner = Box::new(whole_type(declarator.ty, declarator.signature.take()));
            let kind = match step {
                Step::Pointer { is_const } => {
                    declarator.modifiers.is_const = is_const;
                    TypeKind::Pointer(inner)
                }
                Step::Array(length) => TypeKind::Array { element: inner, length },
                Step::Function(signature) => {
                    declarator.signature = Some(signature);
                    inner.kind
                }
            };
            declarator.ty = Type { kind, span: specifiers.ty.span };
            self.check_type_depth(&declarator.ty)?;
        }
        Ok(declarator)
    }

    /// Reads a declarator, and lists its steps from the name outwards.
    fn steps(&mut self, steps: &mut Vec<Step>) -> Parsed<Name> {
        let mut pointers = Vec::new();
        while self.eat("*") {
            pointers.push(Step::Pointer { is_const: self.qualifiers() });
        }
        let (first, second) = (self.peek(), self.ahead(1));
        let name = if first.is("(")
            && (second.is_any(&["*", "("]) || (self.is_name(second) && !self.is_c_type_start(second)))
        {
            self.bump();
            let name = self.nested(|p| p.steps(steps))?;
            self.close(first)?;
            name
        } else if self.is_name(first) {
            self.name()?
        } else {
            Name { text: String::new(), span: Span::at(self.previous().span.end) }
        };
        while self.peek().is_any(&["[", "("]) {
            steps.push(if self.is("[") { self.array_step()? } else { Step::Function(self.signature()?) });
            self.wrap()?;
        }
        pointers.iter().try_for_each(|_| self.wrap())?;
        steps.extend(pointers.into_iter().rev());
        Ok(name)
    }

    /// Moves past `const`, `restrict` and the like, and returns whether `const` was among them.
    fn qualifiers(&mut self) -> bool {
        let mut is_const = false;
        while self.peek().is_any(CONST) || self.peek().is_any(IGNORED) || (self.is("static") && self.previous().is("["))
        {
            is_const |= self.bump().is_any(CONST);
        }
        is_const
    }

    fn array_step(&mut self) -> Parsed<Step> {
        let open = self.bump();
        self.qualifiers();
        let length = (!self.is("]")).then(|| self.nested(|p| p.child(Self::value))).transpose()?;
        self.close(open)?;
        Ok(Step::Array(length.map(Box::new)))
    }

    fn signature(&mut self) -> Parsed<Signature> {
        if self.ahead(1).is("void") && self.ahead(2).is(")") {
            self.at += 3;
            return Ok(Signature::default());
        }
        let listed =
            self.parenthesised(|p| if p.eat("...") { Ok(None) } else { p.child(Self::c_parameter).map(Some) })?;
        Ok(Signature {
            is_variadic: listed.iter().any(Option::is_none),
            parameters: listed.into_iter().flatten().collect(),
        })
    }

    fn c_parameter(&mut self) -> Parsed<Parameter> {
        let start = self.peek().span;
        if !self.at_c_declaration() {
            let name =
                if self.is_name(self.peek()) { self.name()? } else { self.expected("a parameter, such as `int n`")? };
            return Ok(Parameter::new(name, Type { kind: INT, span: start }, start));
        }
        let (first, specifiers) = (self.at, self.specifiers()?);
        let declarator = self.declarator(&specifiers)?;
        // An array or a function stands for a pointer here, and only its elements or its result are `const`.
        let decays = declarator.signature.is_some() || matches!(declarator.ty.kind, TypeKind::Array { .. });
        let is_const = declarator.modifiers.is_const && !decays;
        let has_const_elements = specifiers.modifiers.is_const
            && !matches!(specifiers.ty.kind, TypeKind::Pointer(_))
            && has_plain_elements(&declarator.ty);
        let (name, ty) = declarator.into_variable();
        let is_restrict = self.tokens[first..self.at].iter().any(|token| token.text.trim_matches('_') == "restrict");
        Ok(Parameter { is_restrict, is_const, has_const_elements, ..Parameter::new(name, ty, self.since(start)) })
    }
}

/// Adds all that a prototype's contract says to that of the definition.
fn move_contract(prototype: &mut Function, definition: &mut Function) {
    definition.requires.append(&mut prototype.requires);
    definition.ensures.append(&mut prototype.ensures);
    let (from, to) = (&mut prototype.contract, &mut definition.contract);
    // The clauses outside any behaviour are one case, wherever they stand.
    if let (Some(first), Some(own)) = (from.cases.first_mut(), to.cases.first_mut())
        && first.name.is_none()
        && own.name.is_none()
        && first.guards.len() + own.guards.len() == 0
    {
        own.frames.append(&mut from.cases.remove(0).frames);
    }
    to.cases.append(&mut from.cases);
    to.coverage.append(&mut from.coverage);
    to.parts.append(&mut from.parts);
    to.measure = to.measure.take().or(from.measure.take());
}
