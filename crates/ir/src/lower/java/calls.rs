//! Calls of methods: finding the candidates, evaluating the operands in order, and making the call.

use super::methods::{CONSTRUCTOR, Code, MethodId};
use super::overloads::Chosen;
use crate::lower::contract::unread;
use crate::lower::library::Call;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Refusal, Value, refuse, refuse_with};
use crate::{Argument, ClassId, ClassQuery, ExprId, ExprKind, FuncId, Instr, SiteKind, Span};
use faultline_syntax::ast::{self, Expr, ExprKind as Syntax};

/// An argument of a call. One whose meaning depends on the parameter waits until the method has been chosen.
#[derive(Clone)]
pub(super) enum Operand<'e> {
    Ready(Value),
    Later(&'e Expr),
}

/// What a method is called on.
#[derive(Clone)]
pub(super) enum Subject {
    /// A class, or with none the file.
    Static(Option<ClassId>),
    Object(Value),
    /// An object whose own class has no say in which method runs, as with `super.f()`.
    Exactly(Value),
}

/// A call whose operands have been evaluated.
#[derive(Clone)]
pub(super) struct Invocation<'e> {
    pub(super) subject: Subject,
    pub(super) name: &'e ast::Name,
    pub(super) operands: Vec<Operand<'e>>,
    pub(super) span: Span,
    /// The type that its place wants, which may settle type variables.
    pub(super) expected: Option<Ty>,
    pub(super) is_used: bool,
}

impl<'e> Invocation<'e> {
    pub(super) fn new(subject: Subject, name: &'e ast::Name, values: Vec<Value>) -> Self {
        let operands = values.into_iter().map(Operand::Ready).collect();
        Invocation { subject, name, operands, span: name.span, expected: None, is_used: true }
    }
}

impl Lowerer<'_> {
    pub(in crate::lower) fn java_call(&mut self, receiver: Option<&Expr>, call: Call) -> Lowered<Value> {
        let expected = self.expected_at(call.span);
        if let Some(inlined) = self.inlined_call(receiver, call) {
            return inlined;
        }
        if receiver.is_none() && ["this", "super"].contains(&call.name.text.as_str()) {
            return refuse(
                call.span,
                format!("`{}(...)` can only be the first statement of a constructor.", call.name.text),
            );
        }
        self.at_call(call, |this| {
            let mut subject = this.subject(receiver, call.name)?;
            if let Subject::Object(object) = &subject
                && let Some(inlined) = this.inlined_method(object, call)
            {
                return inlined;
            }
            let mark = this.body.mark();
            let operands = this.operands(call.arguments)?;
            if let Subject::Object(object) | Subject::Exactly(object) = &mut subject {
                object.expr = this.keep(object.expr, mark);
            }
            this.invoke(Invocation {
                subject,
                name: call.name,
                operands,
                span: call.span,
                expected,
                is_used: call.is_used,
            })
        })
    }

    /// Lowers the parts of a call at a site of its own, unless the call is in a contract.
    pub(super) fn at_call(&mut self, call: Call, lower: impl FnOnce(&mut Self) -> Lowered<Value>) -> Lowered<Value> {
        if self.is_in_contract() {
            return lower(self);
        }
        self.require_code(call.span, &format!("call `{}`", call.name.text))?;
        self.at_site(SiteKind::Call, call.span, |this, _| lower(this))
    }

    pub(super) fn is_in_contract(&self) -> bool {
        self.mode != Mode::Code && self.in_annotation()
    }

    fn subject(&mut self, receiver: Option<&Expr>, name: &ast::Name) -> Lowered<Subject> {
        let Some(receiver) = receiver else { return self.implied_subject(name) };
        if let Some(class) = self.class_meant(receiver) {
            return Ok(Subject::Static(Some(class)));
        }
        let object = self.receiver(receiver)?;
        let object = self.guessed(object, |this, class| !this.methods_of(class, &name.text).is_empty());
        let word = match &receiver.kind {
            Syntax::Name(word) | Syntax::Member { name: ast::Name { text: word, .. }, .. } => word.as_str(),
            _ => "",
        };
        Ok(if word == "super" { Subject::Exactly(object) } else { Subject::Object(object) })
    }

    /// What a bare name is called on: the innermost class with such a method, the file, or a class that is imported.
    fn implied_subject(&mut self, name: &ast::Name) -> Lowered<Subject> {
        for class in self.classes_around(self.body.within.class) {
            if self.kind_of(class) == ast::ClassKind::Lambda {
                continue;
            }
            let found = self.methods_of(class, &name.text);
            if found.iter().any(|&id| self.method(id).takes_object) {
                self.need_objects(class);
                let object = self.enclosing_object(class, Span::at(name.span.start));
                return Ok(object.map_or(Subject::Static(Some(class)), Subject::Object));
            } else if !found.is_empty() {
                return Ok(Subject::Static(Some(class)));
            }
        }
        if !self.body.is_standard && !self.own_methods(None, &name.text).is_empty() {
            return Ok(Subject::Static(None));
        }
        // A test or a method that was pasted without its imports still means these.
        let mut classes = self.imported_classes(&name.text);
        let usual = if name.text.starts_with("assert") || name.text == "fail" {
            &["Assertions", "Assert"][..]
        } else {
            &["Math"]
        };
        classes.extend(usual.iter().filter_map(|class| self.library_class(class)));
        match classes.into_iter().find(|&class| !self.methods_of(class, &name.text).is_empty()) {
            Some(class) => Ok(Subject::Static(Some(class))),
            None if self.in_annotation() && self.tables.undefined_names.contains(&name.text) => {
                unread(name.span, format!("`{}`, which has no definition to evaluate,", name.text))
            }
            None => Err(self.no_such_method(None, name)),
        }
    }

    /// Whether a bare name can only mean the library's method.
    pub(in crate::lower) fn is_undeclared(&mut self, name: &ast::Name) -> bool {
        let is_named = |item: &ast::Item| matches!(item, ast::Item::Function(it) if it.name.text == name.text);
        !self.body.is_standard && !self.unit.items.iter().any(is_named)
    }

    pub(super) fn operands<'e>(&mut self, arguments: &'e [Expr]) -> Lowered<Vec<Operand<'e>>> {
        let waits: Vec<_> = arguments.iter().map(|argument| self.waits_for_its_type(argument)).collect();
        let ready = arguments.iter().zip(&waits).filter(|it| !it.1).map(|it| it.0);
        let mut ready = self.arguments(ready)?.into_iter();
        let operand =
            |(argument, waits)| if waits { Some(Operand::Later(argument)) } else { ready.next().map(Operand::Ready) };
        Ok(arguments.iter().zip(waits).filter_map(operand).collect())
    }

    fn waits_for_its_type(&mut self, argument: &Expr) -> bool {
        match &argument.kind {
            Syntax::Lambda(_) | Syntax::MethodReference { .. } => true,
            Syntax::Conditional { then, otherwise, .. } => {
                self.waits_for_its_type(then) || self.waits_for_its_type(otherwise)
            }
            Syntax::Call { receiver: Some(class), .. } => self.library_path(class).as_deref() == Some("Comparator"),
            _ => false,
        }
    }

    /// Calls a static method of the library, for lowering's own purposes.
    pub(super) fn call_static(&mut self, class: ClassId, name: &str, values: Vec<Value>, span: Span) -> Lowered<Value> {
        self.call_for_lowering(Subject::Static(Some(class)), name, values, span)
    }

    pub(super) fn call_for_lowering(
        &mut self,
        subject: Subject,
        name: &str,
        values: Vec<Value>,
        span: Span,
    ) -> Lowered<Value> {
        let name = ast::Name { text: name.to_owned(), span };
        let call = Call { name: &name, arguments: &[], span, is_used: true };
        self.at_call(call, |this| this.invoke(Invocation::new(subject, &name, values)))
    }

    pub(super) fn invoke(&mut self, invocation: Invocation) -> Lowered<Value> {
        let name = invocation.name;
        let ty = match &invocation.subject {
            Subject::Static(class) => class.map(Ty::of),
            Subject::Object(object) | Subject::Exactly(object) => Some(object.ty.clone()),
        };
        let mut candidates = Vec::new();
        match &ty {
            None => candidates = self.own_methods(None, &name.text),
            Some(ty) if !ty.is_reference() => {}
            Some(ty) => {
                for class in self.bounds(ty).iter().filter_map(Ty::class) {
                    candidates.extend(self.methods_of(class, &name.text));
                }
            }
        }
        if candidates.is_empty() {
            return Err(self.no_such_method(ty.as_ref(), name));
        }
        let chosen = self.choose_method(&candidates, ty.as_ref(), &invocation)?;
        self.call_method(chosen, ty.as_ref(), invocation)
    }

    pub(super) fn call_method(&mut self, chosen: Chosen, ty: Option<&Ty>, invocation: Invocation) -> Lowered<Value> {
        let (method, name, span) = (self.method(chosen.id), invocation.name, invocation.span);
        if method.modifiers.is_model && !self.in_annotation() {
            return refuse(name.span, format!("`{}` is declared in an annotation, so code cannot call it.", name.text));
        }
        self.warn_if_clock(&method, span);
        self.warn_of_checked_exceptions(&method, span);
        let (mut arguments, result) = self.pass_operands(chosen, ty, &invocation)?;
        if self.is_main(&method) {
            arguments.clear();
        }
        let owner = method.owner.unwrap_or(ClassId::OBJECT);
        let function = match (&invocation.subject, method.takes_object) {
            (Subject::Static(_), true) => {
                self.need_objects(ty.and_then(Ty::class).unwrap_or(owner));
                return self.needs_an_object(&format!("The method `{}`", name.text), owner, name.span);
            }
            (Subject::Object(object), true) => {
                let is_unwritten = !self.body.is_standard && self.span(object.expr).range().is_empty();
                let is_this = is_unwritten || self.is_this(object.expr);
                let receiver = if is_this { object.expr } else { self.checked_receiver(object.expr, &mut arguments) };
                arguments.push(receiver);
                self.function_for(chosen.id, &object.ty)?
            }
            (Subject::Exactly(_), true) if method.code == Code::Abstract => {
                return refuse(
                    name.span,
                    format!("`{}` is abstract in `{}`, so it has no code to call.", name.text, self.class_name(owner)),
                );
            }
            (Subject::Exactly(object), true) => {
                arguments.push(object.expr);
                self.function_of(chosen.id)?
            }
            (subject, false) => {
                if matches!(subject, Subject::Static(_)) && method.owner.is_some() {
                    self.warn_if_without_object(&method, name);
                }
                self.function_of(chosen.id)?
            }
        };
        let is_used = invocation.is_used || self.is_in_contract();
        let is_constructor = method.name == CONSTRUCTOR;
        let value = self.make_call(
            function,
            arguments,
            if is_used && !is_constructor { result.clone() } else { Ty::Void },
            name,
            span,
        )?;
        if is_constructor {
            return Ok(Value { ty: result, ..value });
        }
        let is_generic = is_used && matches!(method.result, Ty::Variable(_)) && !self.body.is_standard;
        Ok(if is_generic { self.checked(value.clone(), value.ty) } else { value })
    }

    /// A class that is never used as a type has its one object, on which a static method can call what it likes.
    fn warn_if_without_object(&mut self, method: &super::methods::Method, name: &ast::Name) {
        let is_in_static = self.definition().is_some_and(|it| it.modifiers.is_static);
        if is_in_static && !method.modifiers.is_static && method.name != CONSTRUCTOR && !self.in_annotation() {
            let message = format!(
                "`{}` is not `static`, so javac wants an object to call it on. Make one with `new`, or add `static`.",
                name.text
            );
            self.warn(name.span, message);
        }
    }

    /// Java evaluates the object, then the arguments, and only then asks whether the object is null. That shows if
    /// two of these would throw.
    fn checked_receiver(&mut self, mut object: ExprId, arguments: &mut [ExprId]) -> ExprId {
        let span = self.span(object);
        let throws_its_own = |part| match self.program.exprs[part].kind {
            ExprKind::Class(ClassQuery::As(_), _) | ExprKind::Offset { .. } => true,
            ExprKind::Binary(op, ..) => matches!(op, crate::BinaryOp::Divide | crate::BinaryOp::Remainder),
            _ => false,
        };
        let mut operands = arguments.iter().copied().chain([object]);
        let can_show = self.order_of_crashes_shows() && !arguments.is_empty();
        if can_show && operands.any(|it| self.program.subexpressions(it).any(throws_its_own)) {
            object = self.hold_if_fragile(object);
            arguments.iter_mut().for_each(|argument| *argument = self.hold_if_fragile(*argument));
        }
        self.query(ClassQuery::Present, object, span)
    }

    pub(super) fn is_this(&self, pointer: ExprId) -> bool {
        matches!(self.program.exprs[pointer].kind, ExprKind::Read(crate::Place::Local(it)) if Some(it) == self.body.this)
    }

    pub(super) fn function_for(&mut self, id: MethodId, receiver: &Ty) -> Lowered<FuncId> {
        let (method, class) = (self.method(id), self.run_time_class(receiver));
        let is_final = method.modifiers.is_const || self.syntax_of(class).is_some_and(|it| it.modifiers.is_const);
        if self.is_virtual(&method) && !(is_final && method.code != Code::Abstract) {
            let owner = method.owner.unwrap_or(class);
            let class = if self.extends(class, owner) { class } else { owner };
            return self.virtual_call(id, class);
        }
        self.function_of(id)
    }

    /// Calls a function of lowering's own, at a new site.
    pub(super) fn call_function(
        &mut self,
        function: FuncId,
        arguments: Vec<ExprId>,
        result: Ty,
        span: Span,
    ) -> Lowered<Value> {
        let name = ast::Name { text: CONSTRUCTOR.to_owned(), span };
        let call = Call { name: &name, arguments: &[], span, is_used: true };
        self.at_call(call, |this| this.make_call(function, arguments, result, &name, span))
    }

    /// Whether the callee is the user's or the library's is settled with the virtual calls.
    fn make_call(
        &mut self,
        callee: FuncId,
        values: Vec<ExprId>,
        result: Ty,
        name: &ast::Name,
        span: Span,
    ) -> Lowered<Value> {
        if self.is_in_contract() {
            if result == Ty::Void {
                return refuse(span, format!("`{}` gives no value, so a contract cannot call it.", name.text));
            }
            if result.number().is_none() && !self.body.calls_may_give_objects {
                return unread(span, "a call that gives an array or an object");
            }
            let ty = result.scalar();
            return Ok(Value {
                expr: self.node(ExprKind::Apply { callee, arguments: values.into() }, ty, span),
                ty: result,
            });
        }
        let (target, value) = match result {
            Ty::Void => (None, self.nothing(Ty::Void, span)),
            ty => {
                let (local, value) = self.temporary(ty, span);
                (Some(local), value)
            }
        };
        let site = self.current_site();
        if self.is_library_function(callee) {
            self.body.emit(Instr::Library { site, routine: callee, arguments: values, target });
            return Ok(value);
        }
        let argument = |value| Argument { site: self.site(SiteKind::Argument, self.span(value)), value };
        let arguments: Vec<_> = values.into_iter().map(argument).collect();
        self.check_measure(callee, &arguments)?;
        self.body.emit(Instr::Call { site, callee, arguments, target });
        Ok(value)
    }

    fn no_such_method(&mut self, ty: Option<&Ty>, name: &ast::Name) -> Refusal {
        let text = name.text.as_str();
        let (message, classes) = match ty {
            Some(ty) => (format!("`{}` has no method `{text}`", self.describe(ty)), vec![self.run_time_class(ty)]),
            None => (format!("There is no method `{text}` here"), self.classes_around(self.body.within.class)),
        };
        let is_standard = ty.is_some_and(|ty| ty.is_object() && self.program.classes[classes[0]].is_standard);
        let cure = match (ty, text) {
            (_, "stream" | "chars" | "lines" | "codePoints") if is_standard => {
                refuse_with::<()>(name.span, "Faultline does not support streams.", "Write a loop instead.")
            }
            (Some(Ty::Number(_) | Ty::Char(_)), "equals") => {
                refuse_with(name.span, message.clone() + ".", "Compare numbers with `==`.")
            }
            (Some(Ty::Pointer(_)), "length" | "size") => {
                refuse(name.span, "The length of an array is written `a.length`, without parentheses.")
            }
            _ => Ok(()),
        };
        if let Err(refusal) = cure {
            return refusal;
        }
        let owners: Vec<_> = classes.into_iter().flat_map(|class| self.supertypes(class)).collect();
        let of_file = self.unit.items.iter().filter(|_| ty.is_none());
        let members = owners.into_iter().flat_map(|class| self.members_of(class)).map(|it| it.1).chain(of_file);
        let known: Vec<_> = members
            .filter_map(|it| if let ast::Item::Function(it) = it { Some(it.name.text.as_str()) } else { None })
            .collect();
        let end = if is_standard { " in the library that Faultline has." } else { "." };
        self.unknown(message + end, text, name.span, known.into_iter().filter(|it| *it != text))
    }
}
