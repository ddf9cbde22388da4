//! Methods: their signatures, and which of them override which.

use super::bodies::Job;
use super::classes::Source;
use super::generated::Generated;
use crate::lower::command_line::takes_command_line;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, refuse, refuse_with};
use crate::{ClassId, FuncId};
use faultline_syntax::ast::{self, ClassKind, Item, Modifiers};
use std::sync::Arc;

/// The name under which constructors are looked up.
pub(super) const CONSTRUCTOR: &str = "new";
const MAX_OVERLOADS: usize = 256;
/// Every class inherits these. With their names here, a program that means none of them does not wait for `Object` to
/// be parsed.
const OF_OBJECT: [&str; 6] = [CONSTRUCTOR, "equals", "hashCode", "toString", "getClass", "clone"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MethodId(usize);

#[derive(Clone, Debug)]
pub(super) struct Method {
    pub(super) owner: Option<ClassId>,
    pub(super) name: String,
    pub(super) code: Code,
    pub(super) modifiers: Modifiers,
    pub(super) variables: Vec<usize>,
    pub(super) parameters: Arc<[Ty]>,
    pub(super) result: Ty,
    pub(super) is_variadic: bool,
    /// A call passes an object after the arguments.
    pub(super) takes_object: bool,
    pub(super) function: Option<FuncId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Code {
    /// Its position among the items of a unit.
    Written(Source, usize),
    Abstract,
    Generated(Generated),
    /// Its head has a mistake, which has been reported.
    Refused,
}

impl<'a> Lowerer<'a> {
    pub(super) fn method(&self, id: MethodId) -> Method {
        self.tables.java.methods[id.0].clone()
    }

    pub(in crate::lower) fn has_parameter_of(&self, ty: &Ty) -> bool {
        self.tables.java.methods.iter().any(|method| method.parameters.contains(ty))
    }

    pub(super) fn add_method(&mut self, method: Method) -> MethodId {
        self.tables.java.methods.push(method);
        MethodId(self.tables.java.methods.len() - 1)
    }

    pub(super) fn written_method(&self, method: &Method) -> Option<&'a ast::Function> {
        let Code::Written(source, position) = method.code else { return None };
        if let Item::Function(function) = &self.unit_of(source).items[position] { Some(function) } else { None }
    }

    /// The methods of this name that a class itself declares. Without a class, they are those outside any.
    pub(super) fn own_methods(&mut self, owner: Option<ClassId>, name: &str) -> Vec<MethodId> {
        if owner == Some(ClassId::OBJECT) && !OF_OBJECT.contains(&name) {
            return Vec::new();
        }
        let key = (owner, name.to_owned());
        if let Some(known) = self.tables.java.named.get(&key) {
            return known.clone();
        }
        let items = match owner {
            Some(class) if self.kind_of(class) == ClassKind::Lambda => Vec::new(),
            Some(class) => self.members_of(class),
            None => self.unit.items.iter().enumerate().filter(|it| self.unit.owner(it.1).is_none()).collect(),
        };
        let source = owner.and_then(|class| self.info(class).written).map_or(Source::Own, |it| it.0);
        let mut found = Vec::new();
        for (position, item) in items {
            if let Item::Function(function) = item
                && (if function.is_constructor && owner.is_some() { CONSTRUCTOR } else { &function.name.text }) == name
                && !(function.modifiers.is_model && function.body.is_none())
            {
                let method = self.read_method(owner, function, Code::Written(source, position));
                let unique = self.check_unique(&method, &found, &function.name);
                if self.report(unique).is_some() {
                    found.push(self.add_method(Method { name: name.to_owned(), ..method }));
                }
            }
        }
        if let Some(method) = owner.and_then(|class| self.generated_method(class, name, &found)) {
            found.push(self.add_method(method));
        }
        self.tables.java.named.insert(key, found.clone());
        found
    }

    fn read_method(&mut self, owner: Option<ClassId>, function: &ast::Function, code: Code) -> Method {
        let variables = self.new_variables(&function.type_parameters);
        let head = self.elsewhere(self.with_variables(owner, &variables), |this| {
            this.bound_variables(&variables, &function.type_parameters);
            let head = this.in_mode(Mode::Signature, |this| {
                let parameters = function.parameters.iter().map(|it| this.resolve_parameter(&it.ty));
                Ok((parameters.collect::<Lowered<_>>()?, this.resolve(&function.result)?))
            });
            this.report(head)
        });
        let code = if head.is_none() {
            Code::Refused
        } else if function.body.is_none() {
            Code::Abstract
        } else {
            code
        };
        let (parameters, result) = head.unwrap_or((Arc::default(), Ty::Void));
        self.foresight.scanners_are_objects |= result == Ty::Scanner;
        let has_objects = owner.is_some_and(|class| !self.is_one_object(class));
        Method {
            owner,
            name: function.name.text.clone(),
            code,
            modifiers: function.modifiers,
            variables,
            parameters,
            result,
            is_variadic: function.is_variadic,
            takes_object: has_objects && !function.modifiers.is_static,
            function: None,
        }
    }

    fn check_unique(&self, method: &Method, others: &[MethodId], name: &ast::Name) -> Lowered<()> {
        if others.len() >= MAX_OVERLOADS {
            return refuse(name.span, format!("More methods have this name than the limit of {MAX_OVERLOADS}."));
        }
        let is_same = |&other: &MethodId| self.tables.java.methods[other.0].parameters == method.parameters;
        if method.code != Code::Refused && others.iter().any(is_same) {
            return refuse(name.span, format!("`{}` is defined twice.", name.text));
        }
        Ok(())
    }

    /// The methods of this name that a class has or inherits, less those that are overridden.
    pub(super) fn methods_of(&mut self, class: ClassId, name: &str) -> Vec<MethodId> {
        let mut found = Vec::new();
        for owner in self.supertypes(class) {
            for id in self.own_methods(Some(owner), name) {
                let modifiers = self.tables.java.methods[id.0].modifiers;
                let is_inherited = !(modifiers.is_static && self.kind_of(owner) == ClassKind::Interface);
                if (owner == class || is_inherited) && self.is_shown(owner, modifiers) {
                    match found.iter().position(|&other| self.have_one_signature(other, id, class)) {
                        Some(position) if self.is_more_specific_default(id, found[position]) => found[position] = id,
                        Some(_) => {}
                        None => found.push(id),
                    }
                }
            }
        }
        found
    }

    /// Of two methods that interfaces declare, whether the first is from one that extends that of the second.
    fn is_more_specific_default(&mut self, method: MethodId, other: MethodId) -> bool {
        let [Some(owner), Some(rival)] = [method, other].map(|it| self.tables.java.methods[it.0].owner) else {
            return false;
        };
        owner != rival && self.kind_of(rival) == ClassKind::Interface && self.extends(owner, rival)
    }

    /// Whether two methods that a class inherits take the same types there.
    fn have_one_signature(&mut self, a: MethodId, b: MethodId, class: ClassId) -> bool {
        let (first, second) = (&self.tables.java.methods[a.0], &self.tables.java.methods[b.0]);
        if first.parameters.len() != second.parameters.len() || first.owner == second.owner {
            return false;
        }
        let [a, b] = [a, b].map(|id| self.method(id));
        let ty = self.own_type(class);
        let [seen_a, seen_b] =
            [&a, &b].map(|it| it.owner.and_then(|owner| self.seen_as(&ty, owner)).unwrap_or_default());
        a.parameters.iter().zip(&*b.parameters).all(|(a, b)| {
            self.erased(a) == self.erased(b) || self.erased(&a.with(&seen_a)) == self.erased(&b.with(&seen_b))
        })
    }

    /// The method that runs when `called` is called on an object of a class. It may be abstract.
    pub(super) fn implementation(&mut self, class: ClassId, called: MethodId) -> MethodId {
        let (method, mut best) = (self.method(called), None);
        let is_internal = method
            .owner
            .is_some_and(|it| !self.elsewhere(Default::default(), |this| this.is_shown(it, method.modifiers)));
        for owner in self.supertypes(class) {
            for id in self.own_methods(Some(owner), &method.name) {
                let Method { modifiers, code, .. } = self.method(id);
                let is_apart = modifiers.is_static || (modifiers.is_private && !modifiers.is_protected);
                let is_foreign = is_internal && !self.program.classes[owner].is_standard;
                let overrides =
                    id == called || (!is_apart && !is_foreign && self.have_one_signature(id, called, class));
                if overrides
                    && code != Code::Abstract
                    && best.is_none_or(|best| self.is_more_specific_default(id, best))
                {
                    best = Some(id);
                }
            }
        }
        best.unwrap_or(called)
    }

    /// The function of a method, which is lowered after those that were asked for before it.
    pub(super) fn function_of(&mut self, id: MethodId) -> Lowered<FuncId> {
        let method = self.method(id);
        if let Some(known) = method.function {
            return Ok(known);
        }
        let function = self.add_job(Job::Method(id), self.written_method(&method), method.result)?;
        self.tables.java.methods[id.0].function = Some(function);
        Ok(function)
    }

    /// The words of the command line are no argument of the function of `main`.
    pub(super) fn is_main(&self, method: &Method) -> bool {
        self.written_method(method).is_some_and(takes_command_line)
    }

    /// Gives a function to a method of the program, whether or not anything calls it.
    pub(in crate::lower) fn declare_method(&mut self, owner: Option<ClassId>, function: &'a ast::Function) {
        let name = if function.is_constructor && owner.is_some() { CONSTRUCTOR } else { &function.name.text };
        for id in self.own_methods(owner, name) {
            if self.written_method(&self.method(id)).is_some_and(|it| std::ptr::eq(it, function)) {
                let declared = self.function_of(id).and_then(|_| self.check_override(id, function));
                self.report(declared);
            }
        }
    }

    fn check_override(&mut self, id: MethodId, written: &ast::Function) -> Lowered<()> {
        let method = self.method(id);
        let is_marked = written.annotations.iter().any(|it| it.name.text == "Override");
        let Some(class) = method.owner.filter(|_| !method.modifiers.is_static && !written.is_constructor) else {
            return Ok(());
        };
        let above = self.supers(class);
        let mut inherited: Vec<_> =
            above.iter().filter_map(Ty::class).flat_map(|it| self.methods_of(it, &method.name)).collect();
        let has_namesake = !inherited.is_empty();
        inherited.retain(|&it| self.is_virtual(&self.method(it)) && self.have_one_signature(id, it, class));
        for other in inherited.iter().map(|&it| self.method(it)).collect::<Vec<_>>() {
            if other.result != method.result && !(other.result.is_reference() && method.result.is_reference()) {
                let message =
                    format!("The `{}` that this overrides returns `{}`.", method.name, self.describe(&other.result));
                return refuse(written.result.span, message);
            }
            let is_specified = self.written_method(&other).is_some_and(|it| !it.contract.cases.is_empty());
            if let Some(owner) = other.owner.filter(|_| is_specified) {
                let text = format!(
                    "`{}` is not checked against the contract that it inherits from `{}`.",
                    method.name,
                    self.class_name(owner)
                );
                self.leave_unchecked(written.name.span, text);
            }
        }
        // The library lacks some methods of the real one, so a mark is doubted only if the class has no such ancestor.
        let is_known =
            self.supertypes(class).iter().all(|&it| it == ClassId::OBJECT || !self.program.classes[it].is_standard);
        if is_marked
            && inherited.is_empty()
            && (has_namesake || is_known)
            && self.kind_of(class) != ClassKind::Record
            && method.name != "clone"
        {
            let message = format!("`{}` is marked `@Override`, but overrides nothing.", method.name);
            return refuse_with(written.name.span, message, "Check its spelling, and the types of its parameters.");
        }
        Ok(())
    }

    pub(super) fn is_virtual(&self, method: &Method) -> bool {
        let is_private = method.modifiers.is_private && !method.modifiers.is_protected;
        method.takes_object && !is_private && method.name != CONSTRUCTOR
    }

    /// The methods of a class or an interface that have no body.
    pub(super) fn abstract_methods(&mut self, class: ClassId) -> Vec<MethodId> {
        let mut found = Vec::<MethodId>::new();
        for owner in self
            .supertypes(class)
            .into_iter()
            .filter(|&it| self.is_abstract(it) || self.kind_of(it) == ClassKind::Enum)
            .collect::<Vec<_>>()
        {
            for (_, item) in self.members_of(owner) {
                let Item::Function(function @ ast::Function { body: None, .. }) = item else { continue };
                for id in self.own_methods(Some(owner), &function.name.text) {
                    let name = &function.name.text;
                    let is_listed = |this: &mut Self, other| {
                        other == id || (this.method(other).name == *name && this.have_one_signature(other, id, class))
                    };
                    let implementation = self.implementation(class, id);
                    if self.method(implementation).code == Code::Abstract
                        && !found.iter().any(|&other| is_listed(self, other))
                    {
                        found.push(id);
                    }
                }
            }
        }
        found
    }

    /// Refuses a class that is not abstract, but lacks a method that it has promised.
    pub(in crate::lower) fn check_complete(&mut self, class: ClassId) -> Lowered<()> {
        let Some(written) = self.syntax_of(class) else { return Ok(()) };
        if self.is_abstract(class) || written.kind == ClassKind::Enum {
            return Ok(());
        }
        if !self.is_one_object(class) {
            self.note_made(class);
        }
        let Some(missing) = self.abstract_methods(class).first().map(|&id| self.method(id)) else { return Ok(()) };
        let (ty, owner) = (self.own_type(class), missing.owner.unwrap_or(class));
        let bindings = self.member_bindings(&ty, owner);
        let types: Vec<_> = missing.parameters.iter().map(|it| self.describe(&it.with(&bindings))).collect();
        let message = format!(
            "This class lacks the method `{}({})` of `{}`.",
            missing.name,
            types.join(", "),
            self.class_name(owner)
        );
        refuse_with(written.name.span, message, "Write that method, or declare the class `abstract`.")
    }
}
