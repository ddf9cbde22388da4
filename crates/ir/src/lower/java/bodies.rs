//! The functions that wait to be lowered, and what a method's body needs before its first statement.

use super::Within;
use super::lambdas::Reference;
use super::methods::{CONSTRUCTOR, Code, MethodId};
use crate::lower::body::Body;
use crate::lower::items::empty_function;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse};
use crate::{CallForm, ClassId, FuncId, Function, FunctionKind, GlobalId, Receiver, Role, Span, Storage, Terminator};
use cranelift_entity::EntityRef;
use faultline_syntax::ast;
use std::sync::{Arc, LazyLock};

/// Stands for the definition of a function that nobody wrote.
pub(super) static UNWRITTEN: LazyLock<ast::Function> = LazyLock::new(ast::Function::nameless);

/// What a function is made from.
#[derive(Clone, Debug)]
pub(super) enum Job {
    Method(MethodId),
    Lambda(ClassId, Arc<[Ty]>),
    Reference(Reference),
    /// It makes the object of a static field of the library, the first time that it is called.
    OnDemand(ClassId, String, GlobalId),
    LateInitialiser(ClassId),
    Adapter(Ty),
    DefaultObject(ClassId),
    /// It computes a part of a contract, from the values of these parts of that.
    Outlined(crate::ExprId, Arc<[crate::ExprId]>),
    /// These four are written once every class that has objects is known. The first is by its virtual call.
    Dispatcher(usize),
    ClassNames,
    InstanceTest,
    Literals,
}

impl<'a> Lowerer<'a> {
    pub(super) fn add_job(&mut self, job: Job, written: Option<&'a ast::Function>, result: Ty) -> Lowered<FuncId> {
        if self.is_finished {
            self.has_asked_for_more = true;
            return refuse(Span::default(), "A claim can call only methods that the program calls too.");
        }
        self.definitions.push(written.unwrap_or(&UNWRITTEN));
        let id = FuncId::new(self.definitions.len());
        self.tables.results[id] = Some(result);
        self.tables.java.jobs.insert(id, job);
        Ok(id)
    }

    pub(in crate::lower) fn is_unwritten(&self, definition: &ast::Function) -> bool {
        std::ptr::eq(definition, &*UNWRITTEN)
    }

    /// The class whose code a function is.
    pub(in crate::lower) fn owner_of(&self, id: FuncId) -> Option<ClassId> {
        match *self.tables.java.jobs.get(&id)? {
            Job::Method(method) => self.method(method).owner,
            Job::Lambda(class, _) | Job::OnDemand(class, ..) | Job::LateInitialiser(class) => Some(class),
            Job::Reference(ref reference) => Some(reference.class),
            Job::Adapter(_)
            | Job::DefaultObject(_)
            | Job::Outlined(..)
            | Job::Dispatcher(_)
            | Job::ClassNames
            | Job::InstanceTest
            | Job::Literals => None,
        }
    }

    /// Stands in the class of a function, with its type variables in sight.
    pub(in crate::lower) fn enter_method(&mut self, id: FuncId) {
        let (owner, job) = (self.owner_of(id), self.tables.java.jobs.get(&id));
        self.body.within = match job {
            Some(&Job::Method(method)) => self.with_variables(owner, &self.method(method).variables),
            _ => Within::class(owner),
        };
        self.body.is_standard |= owner.is_some_and(|class| self.program.classes[class].is_standard);
        self.body.this = self.tables.receivers[id];
    }

    /// The types of a lambda's parameters, which come from where it is used.
    pub(in crate::lower) fn lambda_parameters(&self) -> Option<Arc<[Ty]>> {
        if let Job::Lambda(_, parameters) = self.tables.java.jobs.get(&self.body.id)? {
            Some(parameters.clone())
        } else {
            None
        }
    }

    /// Declares `this`, which comes after the parameters, and says how a call of the function is written.
    pub(in crate::lower) fn declare_receiver(&mut self, function: &mut Function) {
        let Some((class, job)) = self.body.within.class.zip(self.tables.java.jobs.get(&self.body.id).cloned()) else {
            return;
        };
        let method = if let Job::Method(method) = job { Some(self.method(method)) } else { None };
        let is_constructor = method.as_ref().is_some_and(|it| it.name == CONSTRUCTOR);
        if self.is_in_code(class) && function.role == Role::Code {
            function.kind = FunctionKind::Nested;
        }
        function.form = match method.as_ref().map(|it| (self.program.classes[class].name.as_str(), it.name.as_str())) {
            Some(("Concatenation", _)) if self.body.is_standard => CallForm::Join,
            Some(("Boxes", "isSame")) if self.body.is_standard => CallForm::Identity,
            Some((_, "valueOf")) if self.body.is_standard && self.body.arguments.len() == 1 => CallForm::Conversion,
            _ => CallForm::Plain,
        };
        if method.is_some_and(|it| !it.takes_object) {
            return;
        }
        let (name, ty) = (ast::Name { text: "this".into(), span: self.body.name_span }, self.own_type(class));
        let local = self.local(&name, &ty, Storage::Register);
        (self.body.this, self.tables.receivers[self.body.id]) = (Some(local), Some(local));
        function.form = if is_constructor { CallForm::Constructor } else { CallForm::Method };
        if let ("equals", &[other]) = (function.name.as_str(), &function.parameters[..])
            && self.body.locals[other].ty.part(0) == &crate::Type::Void
        {
            // The objects worth trying as its input are those of its own class.
            self.body.locals[other].ty = self.body.locals[local].ty.clone();
        }
        let class = self.concrete_class(class);
        if function.role == Role::Code && (is_constructor || self.slots(class).1 == 0) {
            function.receiver = Some(Receiver { local, class });
        } else {
            function.parameters.push(local);
        }
    }

    pub(in crate::lower) fn method_body(&mut self, definition: &ast::Function) {
        let statements = definition.body.as_ref().map_or(&[][..], |body| &body.statements);
        match self.body.within.class {
            Some(class) if definition.is_constructor => self.constructor_body(class, definition, statements),
            Some(class) if definition.modifiers.is_static || self.is_one_object(class) => {
                self.initialise_class(class, definition.name.span);
                self.statements(statements);
            }
            _ => self.statements(statements),
        }
    }

    /// Lowers a function that has no text. All but those that hold a class's initialisers are unseen.
    pub(in crate::lower) fn unwritten_function(&mut self, id: FuncId) -> Lowered<Function> {
        self.body = Body::new(id);
        self.enter_method(id);
        self.body.result = self.tables.results[id].clone().unwrap_or(Ty::Void);
        self.body.first_expression = self.program.exprs.len();
        let job = self.tables.java.jobs[&id].clone();
        let (name, parameters, span) = self.head_of(&job);
        self.body.is_standard |= span.is_none();
        let span = self.placed(span.unwrap_or_default());
        (self.body.name_span, self.body.statement, self.body.end) = (span, span, span);
        let is_seen = self.unit.is_own(span) && !self.body.is_standard && !matches!(job, Job::Reference(_));
        let (role, kind) = (if is_seen { Role::Code } else { Role::Library }, FunctionKind::Nested);
        let result = self.publish(&self.body.result.clone());
        let mut function = Function { name, kind, role, span, name_span: span, result, ..empty_function() };
        self.scoped(span, |this| {
            let mut values = Vec::new();
            for ty in parameters.iter() {
                if *ty == Ty::Scanner {
                    values.push(this.nothing(Ty::Scanner, span));
                    continue;
                }
                let local = this.local(
                    &ast::Name { text: format!("argument {}", values.len() + 1), span },
                    ty,
                    Storage::Register,
                );
                function.parameters.push(local);
                values.push(Value { expr: this.read_local(local, ty.scalar(), span), ty: ty.clone() });
            }
            if matches!(job, Job::Method(_) | Job::Reference(_)) {
                this.declare_receiver(&mut function);
            }
            this.do_job(job, values, span)
        })?;
        Ok(function)
    }

    pub(super) fn method_name(&self, function: FuncId) -> String {
        match self.tables.java.jobs.get(&function) {
            Some(&Job::Method(method)) => self.method(method).name,
            Some(&Job::Dispatcher(call)) => self.method(self.tables.java.virtual_calls[call].method).name,
            _ => "value".to_owned(),
        }
    }

    /// The name and the parameters of a function that has no text, and its place if it has one.
    fn head_of(&mut self, job: &Job) -> (String, Arc<[Ty]>, Option<Span>) {
        let place_of = |this: &Self, class| this.syntax_of(class).map(|it| it.name.span);
        match *job {
            Job::Method(id) => match self.method(id) {
                method @ super::methods::Method { owner: Some(class), .. } if method.name == CONSTRUCTOR => {
                    let place = place_of(self, class).filter(|_| self.kind_of(class) != ast::ClassKind::Record);
                    (self.describe(&Ty::of(class)), method.parameters, place)
                }
                method => (method.name, method.parameters, None),
            },
            Job::Reference(ref it) => (it.name.text.clone(), it.parameters.clone(), Some(it.name.span)),
            Job::OnDemand(_, ref name, _) => (name.clone(), Arc::default(), None),
            Job::LateInitialiser(class) => {
                (format!("static {}", self.class_name(class)), Arc::default(), place_of(self, class))
            }
            Job::Dispatcher(call) => {
                let method = self.method(self.tables.java.virtual_calls[call].method);
                (method.name, method.parameters.iter().cloned().chain([Ty::object()]).collect(), None)
            }
            Job::Adapter(_) | Job::DefaultObject(_) => ("input".to_owned(), [Ty::object()].into(), None),
            Job::Outlined(pattern, ref arguments) => {
                let (name, parameters) = self.outlined_head(pattern, arguments);
                (name, parameters, None)
            }
            Job::Literals => ("intern".to_owned(), [Ty::INT].into(), None),
            Job::ClassNames => ("getName".to_owned(), [Ty::INT].into(), None),
            Job::InstanceTest | Job::Lambda(..) => ("isInstance".to_owned(), [Ty::object(), Ty::INT].into(), None),
        }
    }

    fn do_job(&mut self, job: Job, values: Vec<Value>, span: Span) -> Lowered<()> {
        match job {
            Job::Method(id) => match (self.method(id).code, self.body.within.class) {
                (Code::Generated(generated), Some(class)) => self.generate(generated, class, values, span),
                _ => Ok(()),
            },
            Job::Reference(reference) => self.reference_body(&reference, values),
            Job::OnDemand(class, name, global) => self.make_on_demand(class, &name, global, span),
            Job::LateInitialiser(class) => {
                self.late_initialiser_body(class, span);
                Ok(())
            }
            Job::DefaultObject(class) => self.default_object_body(class, &values[0], span),
            Job::Outlined(pattern, _) => self.outlined_body(pattern, values, span),
            Job::Adapter(ty) => self.adapter_body(&ty, &values[0], span),
            Job::Dispatcher(_) | Job::ClassNames | Job::InstanceTest | Job::Literals | Job::Lambda(..) => Ok(()),
        }
    }

    /// Ends the function with a result that lowering has made.
    pub(super) fn give(&mut self, value: Value) -> Lowered<()> {
        let result = self.body.result.clone();
        let value = if result == Ty::Void { None } else { Some(self.coerce(value, &result)?) };
        let site = self.site(crate::SiteKind::Return, self.body.name_span);
        self.body.leave(Terminator::Return { site, value });
        Ok(())
    }
}
