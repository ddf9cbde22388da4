//! What extends and implements what.

use super::Within;
use super::types::{Bindings, TypeVariable};
use crate::ClassId;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, refuse, refuse_with};
use faultline_syntax::MAX_HIERARCHY;
use faultline_syntax::ast::{self, ClassKind};
use std::sync::Arc;

/// Interfaces that say too little to be the type that two others have in common.
const MARKERS: [&str; 4] = ["Serializable", "Cloneable", "RandomAccess", "Comparable"];

impl Lowerer<'_> {
    /// The superclass, and then the interfaces. Only `Object` has none.
    pub(super) fn supers(&mut self, class: ClassId) -> Arc<[Ty]> {
        if class == ClassId::OBJECT {
            self.program.classes[class].supertypes = vec![class];
            return Arc::default();
        } else if let Some(known) = &self.info(class).supers {
            return known.clone();
        }
        // While they are read, a name is looked up as if there were none.
        self.info(class).supers = Some(Arc::default());
        self.open_classes += 1;
        let supers = match self.syntax_of(class) {
            Some(written) => self.elsewhere(Within::class(Some(class)), |this| this.written_supers(class, written)),
            None => vec![Ty::object()],
        };
        self.open_classes -= 1;
        self.set_supers(class, supers)
    }

    pub(super) fn set_supers(&mut self, class: ClassId, supers: Vec<Ty>) -> Arc<[Ty]> {
        let mut all = vec![class];
        for inherited in supers.iter().filter_map(Ty::class).flat_map(|it| self.supertypes(it)).collect::<Vec<_>>() {
            if !all.contains(&inherited) {
                all.push(inherited);
            }
        }
        self.program.classes[class].supertypes = all;
        self.info(class).supers.insert(supers.into()).clone()
    }

    /// The class itself, its superclasses from the nearest on, and then the interfaces.
    pub(super) fn supertypes(&mut self, class: ClassId) -> Vec<ClassId> {
        self.supers(class);
        self.program.classes[class].supertypes.clone()
    }

    /// The classes of the program among a class and its supertypes.
    pub(in crate::lower) fn ancestors(&mut self, class: ClassId) -> Vec<ClassId> {
        let mut all = if self.program.classes[class].is_standard { Vec::new() } else { self.supertypes(class) };
        all.retain(|&it| !self.program.classes[it].is_standard);
        all
    }

    pub(super) fn superclass(&mut self, class: ClassId) -> Option<ClassId> {
        self.supers(class).first().and_then(Ty::class)
    }

    pub(super) fn extends(&mut self, class: ClassId, other: ClassId) -> bool {
        if class == other || other == ClassId::OBJECT {
            return true;
        }
        self.supers(class);
        self.program.is_subclass(class, other)
    }

    fn written_supers(&mut self, class: ClassId, written: &ast::Class) -> Vec<Ty> {
        let mut supers = vec![match written.kind {
            ClassKind::Enum => Ty::generic(self.built_in("Enum"), vec![Ty::of(class)]),
            ClassKind::Record => Ty::of(self.built_in("Record")),
            _ => Ty::object(),
        }];
        if let Some(extended) = &written.extends {
            let extended = self.checked_super(extended, false);
            supers[0] = self.report(extended).unwrap_or_else(Ty::object);
        }
        for implemented in &written.implements {
            match self.checked_super(implemented, true) {
                // Without objects an interface changes nothing, so it need not be among the files.
                Err(_) if self.is_one_object(class) => {}
                interface => supers.extend(self.report(interface)),
            }
        }
        let variables = self.info(class).variables.clone();
        self.bound_variables(&variables, &written.type_parameters);
        supers
    }

    fn checked_super(&mut self, written: &ast::Type, as_interface: bool) -> Lowered<Ty> {
        let too_deep =
            || refuse(written.span, format!("Classes extend one another deeper than the limit of {MAX_HIERARCHY}."));
        if self.open_classes > MAX_HIERARCHY {
            return too_deep();
        }
        let (ty, span) = (self.resolve(written)?, written.span);
        let Some(class) = ty.class() else { return refuse(span, format!("`{}` is not a class.", self.describe(&ty))) };
        let (name, supertypes) = (self.class_name(class), self.supertypes(class));
        let is_final = self
            .syntax_of(class)
            .is_some_and(|it| it.modifiers.is_const || matches!(it.kind, ClassKind::Enum | ClassKind::Record));
        match (as_interface, self.kind_of(class) == ClassKind::Interface) {
            _ if supertypes.is_empty() => refuse(span, format!("`{name}` would come to extend itself.")),
            _ if supertypes.len() > MAX_HIERARCHY => too_deep(),
            (true, false) => refuse_with(span, format!("`{name}` is a class, not an interface."), "Write `extends`."),
            (false, true) => {
                refuse_with(span, format!("`{name}` is an interface, not a class."), "Write `implements`.")
            }
            _ if is_final => refuse(span, format!("`{name}` is final, so no class can extend it.")),
            _ => Ok(ty),
        }
    }

    /// What the type variables of a class stand for in a type of that class. Without arguments, they are erased.
    fn bindings(&mut self, class: ClassId, arguments: &[Ty]) -> Bindings {
        self.supers(class);
        let variables = self.info(class).variables.clone().into_iter().enumerate();
        variables
            .map(|(at, it)| (it, arguments.get(at).cloned().unwrap_or_else(|| self.erased(&Ty::Variable(it)))))
            .collect()
    }

    /// What the type variables of `owner` stand for in a value of type `ty`, if it is an instance of that.
    pub(super) fn seen_as(&mut self, ty: &Ty, owner: ClassId) -> Option<Bindings> {
        let mut candidates: Arc<[Ty]> = self.bounds(ty).into();
        let mut bindings = Vec::new();
        loop {
            let next = candidates.iter().find(|it| it.class().is_some_and(|class| self.extends(class, owner)))?;
            let Ty::Object(class, arguments) = next.with(&bindings) else { return None };
            bindings = self.bindings(class, &arguments);
            if class == owner {
                return Some(bindings);
            }
            candidates = self.supers(class);
        }
    }

    /// The type of a member of `owner`, as it is in a value of type `receiver`.
    pub(super) fn member_bindings(&mut self, receiver: &Ty, owner: ClassId) -> Bindings {
        let mut bindings = self.seen_as(receiver, owner).unwrap_or_default();
        // A type does not carry the arguments of the class around its own, so outside that class they are not known.
        let in_sight = self.classes_around(self.body.within.class);
        for outer in self.classes_around(Some(owner)).into_iter().skip(1).filter(|it| !in_sight.contains(it)) {
            bindings.extend(self.info(outer).variables.iter().map(|&variable| (variable, Ty::Unknown)));
        }
        bindings
    }

    /// Whether every value of one reference type is one of another. Type arguments are not compared.
    pub(super) fn is_subtype(&mut self, from: &Ty, to: &Ty) -> bool {
        match (from, to) {
            _ if from == to => true,
            _ if !from.is_reference() || !to.is_reference() => false,
            _ if from.is_null() || *to == Ty::Unknown => true,
            (Ty::Pointer(from), Ty::Pointer(to)) => **from == Ty::Unknown || self.is_subtype(from, to),
            (_, Ty::Pointer(_)) => false,
            (Ty::Pointer(_), _) => self.run_time_class(to) == ClassId::OBJECT,
            _ => {
                let wanted = self.run_time_class(to);
                self.bounds(from).iter().filter_map(Ty::class).any(|class| self.extends(class, wanted))
            }
        }
    }

    /// Whether one object could be of both types.
    pub(super) fn may_overlap(&mut self, a: &Ty, b: &Ty) -> bool {
        let (a, b) = (self.erased(a), self.erased(b));
        if let (Ty::Pointer(a), Ty::Pointer(b)) = (&a, &b)
            && a.is_reference()
            && b.is_reference()
        {
            return self.may_overlap(a, b);
        }
        let may_implement = |this: &Self, class: &Ty, interface: &Ty| {
            let [class, interface] = [class, interface].map(|ty| ty.class().and_then(|it| this.syntax_of(it)));
            class.is_some_and(|it| !it.modifiers.is_const)
                && interface.is_some_and(|it| it.kind == ClassKind::Interface)
        };
        self.is_subtype(&a, &b) || self.is_subtype(&b, &a) || may_implement(self, &a, &b) || may_implement(self, &b, &a)
    }

    /// The nearest type that two reference types have in common.
    pub(super) fn common_supertype(&mut self, a: &Ty, b: &Ty) -> Ty {
        if a.class().is_some() && a.class() == b.class() {
            let shared = |(a, b): (&Ty, &Ty)| {
                if a == b || *b == Ty::Unknown {
                    a
                } else if *a == Ty::Unknown {
                    b
                } else {
                    &Ty::Unknown
                }
                .clone()
            };
            let (Ty::Object(class, mine), Ty::Object(_, theirs)) = (a, b) else { return a.clone() };
            return Ty::Object(*class, mine.iter().zip(theirs.iter()).map(shared).collect());
        }
        if self.is_subtype(b, a) || self.is_subtype(a, b) {
            return if self.is_subtype(b, a) { a } else { b }.clone();
        }
        self.nearest_supertypes(a, b).into_iter().next().unwrap_or(Ty::Unknown)
    }

    /// Two classes may have several types in common, as a `LinkedList` and an `ArrayDeque` do. A type variable that is
    /// bounded by them all then has the members of each (JLS 4.10.4).
    pub(super) fn intersection_of_supertypes(&mut self, a: &Ty, b: &Ty) -> Ty {
        let are_unrelated = a.is_object() && b.is_object() && !self.is_subtype(a, b) && !self.is_subtype(b, a);
        let bounds = if are_unrelated { self.nearest_supertypes(a, b) } else { Vec::new() };
        if bounds.len() < 2 {
            return self.common_supertype(a, b);
        }
        let name = bounds.iter().map(|it| self.describe(it)).collect::<Vec<_>>().join(" & ");
        self.tables.java.variables.push(TypeVariable { name, bounds });
        Ty::Variable(self.tables.java.variables.len() - 1)
    }

    /// Those that two types share, less any that another of them extends. A class comes before the interfaces.
    fn nearest_supertypes(&mut self, a: &Ty, b: &Ty) -> Vec<Ty> {
        let own: Vec<_> = self.bounds(a).iter().filter_map(Ty::class).collect();
        let mut shared: Vec<_> = own.into_iter().flat_map(|class| self.supertypes(class)).collect();
        shared.retain(|&class| class != ClassId::OBJECT && self.is_subtype(b, &Ty::of(class)));
        shared.retain(|&class| !MARKERS.contains(&self.program.classes[class].name.as_str()));
        let mut nearest = Vec::new();
        for (position, &class) in shared.iter().enumerate() {
            let is_above = shared.iter().any(|&other| other != class && self.extends(other, class));
            if !is_above && !shared[..position].contains(&class) {
                let [mine, theirs] = [a, b].map(|ty| {
                    Ty::generic(class, self.seen_as(ty, class).unwrap_or_default().into_iter().map(|it| it.1).collect())
                });
                nearest.push(self.common_supertype(&mine, &theirs));
            }
        }
        nearest
    }
}
