//! The whole file: its globals first, then its functions.

use super::body::Body;
use super::command_line::takes_command_line;
use super::library::{self, is_error_function};
use super::scope::{Binding, Home, Signature, Tables, Variable};
use super::types::Ty;
use super::{Foresight, Lowered, Lowerer, Mode, refuse, unsupported};
use crate::{Dialect, FuncId, Function, FunctionKind, Local, LocalId, Program, Role, Scalar, SiteKind, Span, Storage};
use cranelift_entity::{EntityRef, PrimaryMap};
use faultline_syntax::ast::{self, Item, TypeKind};

const MAX_OVERLOADS: usize = 256;

/// A declaration that may never be used.
pub(super) enum Dormant<'a> {
    Variable(&'a ast::Variable),
    Function(&'a ast::Function),
}

impl Program {
    /// A program with nothing but an initialiser that has no code yet.
    pub(super) fn empty(dialect: Dialect) -> Self {
        let mut functions = PrimaryMap::new();
        let initialiser = functions.push(empty_function());
        let (globals, invariants, exprs, sites, unchecked, inexact) = Default::default();
        Program {
            dialect,
            functions,
            globals,
            initialiser,
            invariants,
            exprs,
            sites,
            differences: Vec::new(),
            public_fields: Vec::new(),
            unchecked,
            inexact,
            relies_on_lp64: None,
            reads_command_line: None,
            command_line: None,
            records: Vec::new(),
            own_end: 0,
            classes: PrimaryMap::new(),
            thrown: None,
            mirrors_hashes: None,
            adapters: Vec::new(),
            tests: Vec::new(),
            unwritten_tests: Default::default(),
            test_code: Vec::new(),
        }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_unit(unit: &'a ast::Unit, dialect: Dialect, own_end: u32, foresight: Foresight) -> Self {
        let program = Program {
            relies_on_lp64: unit.long_literal,
            records: unit.structs.iter().map(|_| Default::default()).collect(),
            own_end,
            tests: unit.tests.clone(),
            test_code: unit.test_code.clone(),
            ..Program::empty(dialect)
        };
        let initialiser = program.initialiser;
        let mut this = Lowerer { foresight, is_finished: false, ..Lowerer::new(unit, program, Tables::default()) };
        this.declare_items();
        std::mem::swap(&mut this.body, &mut this.initialiser);
        let mut bodies = Vec::new();
        this.lower_what_is_reached(&mut bodies);
        std::mem::swap(&mut this.body, &mut this.initialiser);
        this.invariants();
        bodies.insert(0, std::mem::replace(&mut this.body, Body::new(initialiser)));
        this.lower_what_is_reached(&mut bodies);
        if this.is_java() && this.errors.is_empty() {
            if !this.foresight.spare_methods.is_empty() {
                this.reach_spare_methods(&this.foresight.spare_methods.clone());
                this.lower_what_is_reached(&mut bodies);
            }
            this.complete_bodies(&mut bodies);
        }
        for body in bodies {
            this.body = body;
            let finished = this.finish();
            this.report(finished);
        }
        this.warn_if_not_constant();
        this.complete_links();
        this.trust_library_code();
        this.count_scanners();
        this.finish_contracts();
        this
    }

    /// Lowers each function that has been asked for, and then those that these ask for.
    fn lower_what_is_reached(&mut self, bodies: &mut Vec<Body>) {
        while let Some(&definition) = self.definitions.get(self.program.functions.len() - 1) {
            let id = self.program.functions.next_key();
            let function =
                if self.is_unwritten(definition) { self.unwritten_function(id) } else { self.function(id, definition) };
            let function = self.report(function).unwrap_or_else(empty_function);
            self.program.functions.push(function);
            self.expressions.push(self.body.first_expression..self.program.exprs.len());
            bodies.push(std::mem::replace(&mut self.body, Body::new(id)));
            if self.definitions.len() < self.program.functions.len() {
                self.reach_overriders();
            }
        }
    }

    /// What depends on every function that can be called.
    fn finish_contracts(&mut self) {
        if self.errors.is_empty() {
            self.refuse_impure_calls();
            self.note_mutual_recursion();
            self.free_the_fields();
            self.note_inexact();
            self.guard_stores();
        }
        for ast::Unchecked { span, text } in &self.unit.unchecked {
            self.leave_unchecked(*span, text.clone());
        }
        self.program.unchecked.sort_by_key(|it| it.span);
        self.program.unchecked.dedup();
    }

    /// Declares every name of the file, and lowers the initial values.
    fn declare_items(&mut self) {
        if self.is_java() {
            return self.declare_java_items();
        }
        let mut globals = Vec::new();
        for item in &self.unit.items {
            match item {
                Item::Enum(enumerators) => self.enumerators(enumerators),
                Item::Function(function) => self.introduce_function(function),
                Item::Variables(variables) => {
                    for variable in variables {
                        if variable.modifiers.is_extern && variable.value.is_none() {
                            self.dormant.insert(&variable.name.text, Dormant::Variable(variable));
                        } else {
                            globals.extend(self.declare_global(variable));
                        }
                    }
                }
                Item::Invariant(_) | Item::Initialiser { .. } => {}
            }
        }
        for (declaration, variable) in globals {
            let initialised = self.initialise_global(declaration, &variable);
            self.report(initialised);
        }
    }

    pub(super) fn introduce_function(&mut self, function: &'a ast::Function) {
        let name = function.name.text.as_str();
        let is_unreadable = |it: &ast::Type| matches!(it.kind, TypeKind::Unsupported(_));
        let has_other_types =
            is_unreadable(&function.result) || function.parameters.iter().any(|it| is_unreadable(&it.ty));
        if function.modifiers.is_model && (function.body.is_none() || has_other_types) {
            self.tables.undefined_names.insert(name.to_owned());
            return;
        }
        if function.body.is_some() && name == "main" && !self.unit.is_own(function.name.span) {
            let message =
                "This `main` is not run, as it is in a supporting file. To run it, make this file the program.";
            return self.warn(function.name.span, message);
        }
        if function.body.is_none() {
            if !function.contract.cases.is_empty() {
                self.leave_unchecked(
                    function.name.span,
                    format!("`{name}` has no body, so its contract is not checked."),
                );
            }
            return;
        }
        if self.is_java() {
            self.declare_method(self.body.within.class, function);
        } else if function.modifiers.is_static && name.starts_with("__") {
            self.dormant.insert(name, Dormant::Function(function));
        } else if !is_error_function(name) {
            self.declare_function(function);
        }
    }

    /// Declares an `extern` variable that the file never defines, and says whether there is one.
    pub(super) fn wake_variable(&mut self, name: &str) -> bool {
        let Some(&Dormant::Variable(variable)) = self.dormant.get(name) else { return false };
        self.dormant.remove(name);
        self.at_file_scope(|this| this.declare_global(variable));
        true
    }

    pub(super) fn wake_function(&mut self, name: &str) {
        if let Some(&Dormant::Function(function)) = self.dormant.get(name) {
            self.dormant.remove(name);
            self.at_file_scope(|this| this.declare_function(function));
        }
    }

    fn at_file_scope<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) {
        let scopes = std::mem::take(&mut self.scopes);
        declare(self);
        self.scopes = scopes;
    }

    fn declare_function(&mut self, function: &'a ast::Function) {
        let signature = self.in_mode(Mode::Signature, |this| this.signature(function));
        let signature = self.report(signature);
        let table = if function.modifiers.is_model { &mut self.tables.models } else { &mut self.tables.functions };
        let overloads = table.entry(function.name.text.clone()).or_default();
        if let Some(signature) = signature {
            self.tables.results[signature.id] = Some(signature.result.clone());
            overloads.push(signature);
            self.definitions.push(function);
        }
    }

    pub(super) fn signature(&mut self, function: &ast::Function) -> Lowered<Signature> {
        if function.is_variadic {
            return unsupported(function.name.span, "functions with a variable number of arguments");
        }
        let parameters = if takes_command_line(function) { &[] } else { function.parameters.as_slice() };
        let parameters = parameters.iter().map(|parameter| self.resolve_parameter(&parameter.ty));
        let signature = Signature {
            parameters: parameters.collect::<Lowered<_>>()?,
            id: FuncId::new(self.definitions.len() + 1),
            result: self.resolve(&function.result)?,
            is_library: self.body.is_standard || !(self.unit.is_own(function.name.span) || function.modifiers.is_model),
        };
        if self.body.is_standard {
            return Ok(signature);
        }
        if matches!(signature.result, Ty::Array(..) | Ty::Function(_)) {
            return unsupported(function.result.span, &format!("returning `{}`", self.describe(&signature.result)));
        }
        let table = if function.modifiers.is_model { &self.tables.models } else { &self.tables.functions };
        let may_overload = function.modifiers.is_model;
        let others = table.get(&function.name.text).map_or(&[][..], Vec::as_slice);
        if others.len() >= MAX_OVERLOADS {
            return refuse(
                function.name.span,
                format!("More functions have this name than the limit of {MAX_OVERLOADS}."),
            );
        }
        if others.iter().any(|it| !may_overload || it.parameters == signature.parameters) {
            return refuse(function.name.span, format!("`{}` is defined twice.", function.name.text));
        }
        Ok(signature)
    }

    pub(super) fn function(&mut self, id: FuncId, definition: &'a ast::Function) -> Lowered<Function> {
        self.body = Body::new(id);
        self.enter_routine(id);
        self.enter_method(id);
        let is_library = self.body.is_standard || !self.is_own_function(definition);
        self.body.name_span = definition.name.span;
        self.body.statement = definition.name.span;
        self.body.end = Span::new(definition.span.end.saturating_sub(1), definition.span.end);
        self.body.is_model = definition.modifiers.is_model;
        self.body.first_expression = self.program.exprs.len();
        self.body.result = self.tables.results[id].clone().unwrap_or(Ty::Void);
        let is_hidden = if self.is_java() { definition.modifiers.is_private } else { definition.modifiers.is_static };
        let mut function = Function {
            name: if self.body.is_standard {
                library::public_name(&definition.name.text)
            } else {
                definition.name.written()
            }
            .to_owned(),
            kind: if definition.is_constructor { FunctionKind::Constructor } else { FunctionKind::Ordinary },
            role: match is_library {
                _ if definition.modifiers.is_model => Role::Model,
                true => Role::Library,
                false => Role::Code,
            },
            public: !is_hidden && !is_library && !definition.modifiers.is_model,
            span: self.placed(definition.span),
            name_span: self.placed(definition.name.span),
            ..empty_function()
        };
        let result = self.body.result.clone();
        if result.is_aggregate() {
            let name = ast::Name { text: "\\result".into(), span: definition.name.span };
            self.body.result_pointer = Some(self.local(&name, &result.pointer(), Storage::Register));
        } else {
            function.result = self.publish(&result);
        }
        self.scoped(definition.span, |this| {
            this.body.arguments = this.parameters(definition)?;
            function.parameters =
                this.body.result_pointer.into_iter().chain(this.body.arguments.iter().flatten().copied()).collect();
            this.declare_receiver(&mut function);
            this.body.site = None;
            let first_expr = this.program.exprs.len();
            this.method_body(definition);
            if takes_command_line(definition) && !this.is_java() {
                this.note_command_line(&definition.parameters, first_expr);
            }
            Lowered::Ok(())
        })?;
        self.tables.variables[id] = std::mem::take(&mut self.body.declared);
        if function.role != Role::Library && self.lambda_parameters().is_none() {
            self.contract(definition, &mut function);
            self.adapt_parameters(&mut function);
        } else if !definition.contract.cases.is_empty() {
            let message =
                format!("The contract of `{}` is not checked, as supporting files are trusted.", function.name);
            self.warn(definition.name.span, message);
        }
        self.check_labels()?;
        let must_return =
            self.body.result != Ty::Void && function.name != "main" && !self.tables.undefined.contains(&id);
        if must_return && self.errors.is_empty() && self.reachable(true).contains(self.body.current) {
            let message = format!(
                "`{}` can reach its end without returning a value. It is then taken to return 0.",
                function.name
            );
            self.warn_of_difference(self.body.end, message);
        }
        Ok(function)
    }

    /// Whether a function is the user's, and not of a supporting file or a test.
    pub(super) fn is_own_function(&self, definition: &ast::Function) -> bool {
        self.unit.is_own(definition.name.span) && definition.name.text != faultline_syntax::TEST_RUNNER
    }

    /// Puts the present body into its function.
    pub(super) fn finish(&mut self) -> Lowered<()> {
        if self.errors.is_empty() {
            self.hide_ghost_code();
            let (blocks, loops) = self.finish_flow()?;
            let function = &mut self.program.functions[self.body.id];
            (function.locals, function.blocks, function.loops) = (std::mem::take(&mut self.body.locals), blocks, loops);
        }
        Ok(())
    }

    /// Declares the parameters, and gives the register of each that has one.
    fn parameters(&mut self, definition: &ast::Function) -> Lowered<Vec<Option<LocalId>>> {
        if takes_command_line(definition) {
            self.command_line(&definition.parameters)?;
            return Ok(Vec::new());
        }
        let given = self.lambda_parameters();
        let parameters = definition.parameters.iter().enumerate();
        parameters
            .map(|(position, it)| self.parameter(it, given.as_ref().map(|types| types[position].clone())))
            .collect()
    }

    fn parameter(&mut self, parameter: &ast::Parameter, given: Option<Ty>) -> Lowered<Option<LocalId>> {
        let (name, ty) = (&parameter.name, given.map_or_else(|| self.resolve_parameter(&parameter.ty), Ok)?);
        if !name.text.is_empty() && self.lookup_local(&name.text).is_some() {
            return refuse(name.span, format!("Two parameters are named `{}`.", name.text));
        }
        if ty == Ty::Scanner {
            self.bind(&name.text, Binding::Scanner);
            return Ok(None);
        }
        let passed = if ty.is_aggregate() { ty.clone().pointer() } else { ty.clone() };
        let argument = self.local(name, &passed, Storage::Register);
        let mut variable = Variable {
            argument: Some(argument),
            is_const_parameter: parameter.is_const,
            has_const_elements: parameter.has_const_elements,
            ..Variable::new(Home::Local(argument), ty)
        };
        if self.storage(name, &variable.ty) == Storage::Memory {
            self.body.locals[argument].scope = Span::at(name.span.start);
            let copy = self.local(name, &variable.ty, Storage::Memory);
            variable.home = Home::Local(copy);
            self.at_site(SiteKind::Declaration, parameter.span, |this, site| {
                this.declare_object(site, copy, &variable.ty, false)?;
                let to = this.read_local(copy, Scalar::Pointer, name.span);
                let from = this.read_local(argument, passed.scalar(), name.span);
                this.store(to, from, &variable.ty, None)
            })?;
        }
        self.declare_name(name, Binding::Variable(variable));
        Ok(Some(argument))
    }

    pub(super) fn local(&mut self, name: &ast::Name, ty: &Ty, storage: Storage) -> LocalId {
        let (ty, scope) = (self.publish(ty), self.placed(self.scope_from(name.span)));
        self.body.locals.push(Local { name: name.text.clone(), ty, storage, span: self.placed(name.span), scope })
    }
}

pub(super) fn empty_function() -> Function {
    Function::empty("<initialiser>", FunctionKind::Initialiser, Span::default())
}
