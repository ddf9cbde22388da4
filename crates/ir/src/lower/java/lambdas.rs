//! Lambdas, method references and the classes that stand inside code. Each is a class that copies the locals it uses.

use super::bodies::Job;
use super::calls::{Invocation, Subject};
use super::classes::{Info, Source};
use super::methods::Method;
use crate::lower::scope::{Binding, Home, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Refusal, Value, refuse, refuse_with};
use crate::{ClassId, ClassQuery, SiteKind, Span};
use faultline_syntax::ast::{self, ClassKind, Expr, ExprKind as Syntax, Item, StmtKind, TypeKind};
use std::sync::Arc;

/// The field in which `object::method` keeps its object.
const BOUND: &str = "bound to";

/// `Class::name`, or `object::name`.
#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub(super) class: ClassId,
    pub(super) name: ast::Name,
    pub(super) parameters: Arc<[Ty]>,
    /// The class before the `::`, if no object stands there.
    of: Option<ClassId>,
    /// The type in `int[]::new`.
    array: Option<Ty>,
}

impl<'a> Lowerer<'a> {
    fn source(&self) -> Source {
        let mut around = self.classes_around(self.body.within.class).into_iter();
        around.find_map(|class| self.tables.java.classes[class].written).map_or(Source::Own, |it| it.0)
    }

    /// Declares a class where it stands in code, with the locals in sight there. `supers` are given unless it is named.
    pub(super) fn class_in_code(&mut self, index: usize, supers: Option<Vec<Ty>>) -> ClassId {
        let source = self.source();
        if let Some(&known) = self.tables.java.declared.get(&(source, index)) {
            return known;
        }
        let written = &self.unit_of(source).classes[index];
        let is_static = matches!(written.kind, ClassKind::Enum | ClassKind::Record | ClassKind::Interface);
        let captured = |name: &String| match self.lookup_local(name).filter(|_| !is_static)? {
            Binding::Variable(variable) if !variable.is_ghost => Some((name.clone(), variable.ty.clone())),
            Binding::Scanner => Some((name.clone(), Ty::Scanner)),
            Binding::Arguments => Some((name.clone(), Ty::string().pointer())),
            _ => None,
        };
        let captures = written.free_names.iter().flatten().filter_map(captured).collect();
        let has_outer_object = self.body.this.is_some() && !is_static;
        let class = self.declare_class(source, index, Info { captures, has_outer_object, ..Info::default() });
        if !written.name.text.is_empty() {
            self.body.within.types.push((written.name.text.clone(), Ty::of(class)));
        }
        self.info(class).around = self.body.within.clone();
        supers.into_iter().for_each(|supers| _ = self.set_supers(class, supers));
        if written.kind != ClassKind::Lambda && source == Source::Own {
            self.declare_members_in_code(class, index);
        }
        class
    }

    fn declare_members_in_code(&mut self, class: ClassId, index: usize) {
        let members = self.members_of(class);
        self.declare_late_statics(class, &members);
        for (_, item) in members {
            if let Item::Function(function) = item {
                self.declare_method(Some(class), function);
            }
        }
        let checked = self.check_complete(class);
        self.report(checked);
        let inner =
            self.unit.classes.iter().enumerate().filter(|(_, it)| it.outer == Some(index) && it.free_names.is_none());
        for (index, _) in inner {
            let member = self.declared_class(Source::Own, index);
            self.declare_members_in_code(member, index);
        }
    }

    pub(in crate::lower) fn local_class(&mut self, index: usize) {
        self.class_in_code(index, None);
    }

    /// The one abstract method of an interface, with the types that it has in `ty`.
    fn function_of_type(&mut self, ty: &Ty) -> Option<Method> {
        let class = ty.class().filter(|&class| self.kind_of(class) == ClassKind::Interface)?;
        let [only] = self.abstract_methods(class)[..] else { return None };
        let method = self.method(only);
        let bindings = self.seen_as(ty, method.owner?)?;
        let parameters = method.parameters.iter().map(|it| it.with(&bindings)).collect();
        Some(Method { parameters, result: method.result.with(&bindings), ..method })
    }

    fn lambda_method(&self, index: usize) -> Option<&'a ast::Function> {
        let source = self.source();
        let members = match source {
            Source::Own => &self.tables.java.members[index],
            Source::Library(file) => &super::library::parsed(file).members[index],
        };
        if let Item::Function(function) = &self.unit_of(source).items[*members.first()?] {
            Some(function)
        } else {
            None
        }
    }

    /// Whether an argument that waits for its type could have this one.
    pub(super) fn could_stand_for(&mut self, expr: &Expr, ty: &Ty) -> bool {
        let function = self.function_of_type(ty);
        match (&expr.kind, function) {
            // The place of the call may yet say what the variable is, as in `List<Runnable> all = List.of(a, b)`.
            (Syntax::Lambda(_) | Syntax::MethodReference { .. }, _) if matches!(ty, Ty::Variable(_)) => true,
            (&Syntax::Lambda(index), Some(function)) => {
                self.lambda_method(index).is_some_and(|it| it.parameters.len() == function.parameters.len())
            }
            (Syntax::MethodReference { target, name }, Some(function)) => match self.class_meant(target) {
                Some(class) if name.text != "new" => {
                    let mut found = self.methods_of(class, &name.text).into_iter().map(|id| self.method(id));
                    found.any(|it| {
                        it.is_variadic
                            || it.parameters.len() + usize::from(it.takes_object) == function.parameters.len()
                    })
                }
                _ => true,
            },
            (Syntax::Conditional { then, otherwise, .. }, _) => {
                self.could_stand_for(then, ty) || self.could_stand_for(otherwise, ty)
            }
            (Syntax::Call { .. }, _) => {
                let comparator = Ty::of(self.built_in("Comparator"));
                self.is_subtype(&comparator, ty)
            }
            _ => false,
        }
    }

    /// What a function that is passed shows of the types in its parameter: pairs of a declared type and a given one.
    /// `so_far` is the parameter's type with what is known already.
    pub(super) fn hints_of_function(&mut self, expr: &Expr, declared: &Ty, so_far: &Ty) -> Vec<(Ty, Ty)> {
        let (Some(declared), Some(so_far)) = (self.function_of_type(declared), self.function_of_type(so_far)) else {
            return Vec::new();
        };
        let mut parameters = so_far.parameters.to_vec();
        let (current, site) = (self.body.current, self.body.site);
        self.body.start_apart();
        let result = self
            .in_mode(Mode::Code, |this| this.scoped(expr.span, |this| this.result_of_function(expr, &mut parameters)));
        (self.body.current, self.body.site) = (current, site);
        declared.parameters.iter().cloned().zip(parameters).chain(result.map(|it| (declared.result, it))).collect()
    }

    /// Lowers a function's result where it never runs, to learn its type. Parameters that it names are filled in.
    fn result_of_function(&mut self, expr: &Expr, parameters: &mut [Ty]) -> Option<Ty> {
        match &expr.kind {
            &Syntax::Lambda(index) => {
                let function = self.lambda_method(index)?;
                for (written, ty) in function.parameters.iter().zip(parameters) {
                    *ty = self.resolve(&written.ty).unwrap_or(ty.clone());
                    let (local, _) = self.temporary(ty.clone(), written.span);
                    self.bind(&written.name.text, Binding::Variable(Variable::new(Home::Local(local), ty.clone())));
                }
                // A class inside it would be declared here, in the wrong place.
                let is_innermost =
                    self.unit_of(self.source()).classes.get(index + 1).is_none_or(|next| next.outer != Some(index));
                let [ast::Stmt { kind: StmtKind::Return(Some(value)), .. }] = &function.body.as_ref()?.statements[..]
                else {
                    return None;
                };
                is_innermost.then(|| self.operand(value).ok())?.map(|it| it.ty)
            }
            Syntax::MethodReference { target, .. } if let Syntax::NewArray { ty, .. } = &target.kind => {
                self.resolve(ty).ok()
            }
            Syntax::MethodReference { target, name } => {
                let class = self.class_meant(target);
                if let (Some(class), Some(first @ Ty::Unknown)) = (class, parameters.first_mut()) {
                    let methods = self.methods_of(class, &name.text);
                    *first = if methods.iter().any(|&id| self.method(id).takes_object) {
                        Ty::of(class)
                    } else {
                        Ty::Unknown
                    };
                }
                let object = class.is_none().then(|| self.receiver(target).ok()).flatten();
                let values = parameters.iter().map(|ty| self.temporary(ty.clone(), expr.span).1).collect();
                self.call_referenced(class, object, name, values).ok().map(|it| it.ty)
            }
            _ => None,
        }
    }

    fn wanted_function(&mut self, span: Span) -> Lowered<(Ty, Method)> {
        let help = "Give it to a variable or a parameter whose type is an interface with one abstract method.";
        let Some(ty) = self.expected_at(span) else {
            return refuse_with(span, "Nothing says what type this function has.", help);
        };
        self.require_code(span, "make a function")?;
        match self.function_of_type(&ty) {
            Some(function) => Ok((ty, function)),
            None => refuse_with(span, format!("This is a function, but `{}` is needed.", self.describe(&ty)), help),
        }
    }

    pub(in crate::lower) fn lambda(&mut self, index: usize, span: Span) -> Lowered<Value> {
        let ((ty, function), written) = (self.wanted_function(span)?, self.lambda_method(index).ok_or(Refusal(None))?);
        if written.parameters.len() != function.parameters.len() {
            let (given, wanted) = (written.parameters.len(), function.parameters.len());
            return refuse(
                span,
                format!("This lambda takes {given}, but `{}` takes {wanted} values.", self.describe(&ty)),
            );
        }
        let class = self.class_in_code(index, Some(vec![Ty::object(), ty.clone()]));
        if self.info(class).stands_for.is_none() {
            let parameter = |(written, given): (&ast::Parameter, &Ty)| match written.ty.kind {
                TypeKind::Inferred => Ok(given.clone()),
                _ => match self.resolve(&written.ty)? {
                    own if own == *given || (own.is_reference() && given.is_reference()) => Ok(own),
                    own => refuse(written.ty.span, self.mismatch(&own, given)),
                },
            };
            let parameters =
                written.parameters.iter().zip(&*function.parameters).map(parameter).collect::<Lowered<_>>()?;
            let code = self.add_job(Job::Lambda(class, parameters), Some(written), function.result)?;
            self.info(class).stands_for = Some((function.name, code));
        }
        Ok(Value { ty, ..self.new_object(class, None, span)? })
    }

    pub(in crate::lower) fn method_reference(&mut self, target: &Expr, name: &ast::Name, span: Span) -> Lowered<Value> {
        let ((ty, function), of) = (self.wanted_function(span)?, self.class_meant(target));
        let array = if let Syntax::NewArray { ty, .. } = &target.kind { Some(self.resolve(ty)?) } else { None };
        let bound = (of.is_none() && array.is_none()).then(|| self.receiver(target)).transpose()?;
        let captures = Vec::from_iter(bound.as_ref().map(|object| (BOUND.to_owned(), object.ty.clone())));
        let class = self.add_class(
            "",
            Info { around: self.body.within.clone(), captures, ..Info::default() },
            self.body.is_standard,
        );
        self.set_supers(class, vec![Ty::object(), ty.clone()]);
        let reference = Reference { class, name: name.clone(), parameters: function.parameters, of, array };
        let code = self.add_job(Job::Reference(reference), None, function.result)?;
        self.info(class).stands_for = Some((function.name, code));
        let object = self.allocate_object(class, span);
        if let Some(bound) = bound {
            let present = self.query(ClassQuery::Present, bound.expr, target.span);
            self.set_field(object.expr, class, BOUND, present);
        }
        Ok(Value { ty, ..object })
    }

    pub(super) fn reference_body(&mut self, reference: &Reference, values: Vec<Value>) -> Lowered<()> {
        if let (Some(Ty::Pointer(element)), [length]) = (&reference.array, &values[..]) {
            let length = self.coerce(length.clone(), &Ty::INT)?;
            let array = self.new_array(element, vec![length], reference.name.span);
            return self.give(array);
        }
        let object = self.field_named(BOUND, reference.name.span).filter(|_| reference.of.is_none()).transpose()?;
        let result = self.call_referenced(reference.of, object, &reference.name, values)?;
        self.give(result)
    }

    /// Calls what a reference names. A method of a class that is not static takes the first value as its object.
    fn call_referenced(
        &mut self,
        class: Option<ClassId>,
        object: Option<Value>,
        name: &ast::Name,
        mut values: Vec<Value>,
    ) -> Lowered<Value> {
        self.at_site(SiteKind::Call, name.span, |this, _| {
            let subject = match (class, object) {
                (Some(class), _) if name.text == "new" => {
                    let ty = Ty::generic(class, vec![Ty::Unknown; this.info(class).variables.len()]);
                    this.initialise_class(class, name.span);
                    return this.construct(ty, None, None, Invocation::new(Subject::Static(None), name, values));
                }
                (Some(class), _) if this.takes_first_as_object(class, name, &values) => {
                    let first = values.remove(0);
                    let is_one = first.ty != Ty::Unknown && this.is_subtype(&first.ty, &Ty::of(class));
                    Subject::Object(if is_one {
                        first
                    } else {
                        Value { expr: this.force(first, &Ty::of(class), name.span)?, ty: Ty::of(class) }
                    })
                }
                (Some(class), _) => Subject::Static(Some(class)),
                (None, object) => Subject::Object(object.ok_or(Refusal(None))?),
            };
            this.invoke(Invocation::new(subject, name, values))
        })
    }

    fn takes_first_as_object(&mut self, class: ClassId, name: &ast::Name, values: &[Value]) -> bool {
        let methods: Vec<_> = self.methods_of(class, &name.text).into_iter().map(|id| self.method(id)).collect();
        let has = |takes_object, count| {
            methods.iter().any(|it| it.takes_object == takes_object && it.parameters.len() == count)
        };
        let Some(first) = values.first().filter(|_| has(true, values.len().wrapping_sub(1))) else { return false };
        !has(false, values.len()) || self.is_subtype(&first.ty, &Ty::of(class))
    }
}
