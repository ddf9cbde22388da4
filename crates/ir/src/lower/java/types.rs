//! Java's reference types: reading them, putting arguments for their variables, and naming them.

use super::Within;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, refuse};
use crate::{ClassId, Span};
use faultline_syntax::ast::{self, TypeKind};
use std::sync::Arc;

/// Inference can double a type at each step. The arguments of a larger one are left to the run to check.
const MAX_TYPE_SIZE: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct TypeVariable {
    pub(super) name: String,
    pub(super) bounds: Vec<Ty>,
}

/// A type for each of some type variables.
pub(super) type Bindings = Vec<(usize, Ty)>;

impl Ty {
    /// A class without type arguments.
    pub(in crate::lower) fn of(class: ClassId) -> Ty {
        Ty::Object(class, Arc::default())
    }

    pub(in crate::lower) fn string() -> Ty {
        Ty::of(ClassId::STRING)
    }

    pub(in crate::lower) fn object() -> Ty {
        Ty::of(ClassId::OBJECT)
    }

    pub(super) fn generic(class: ClassId, arguments: Vec<Ty>) -> Ty {
        let is_too_large = arguments.iter().map(Ty::size).sum::<usize>() > MAX_TYPE_SIZE;
        Ty::Object(class, if is_too_large { vec![Ty::Unknown; arguments.len()] } else { arguments }.into())
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Ty::size).sum::<usize>()
    }

    fn parts(&self) -> &[Ty] {
        match self {
            Ty::Object(_, arguments) => arguments,
            Ty::Pointer(element) => std::slice::from_ref(element),
            _ => &[],
        }
    }

    pub(in crate::lower) fn class(&self) -> Option<ClassId> {
        if let &Ty::Object(class, _) = self { Some(class) } else { None }
    }

    pub(in crate::lower) fn is_string(&self) -> bool {
        self.class() == Some(ClassId::STRING)
    }

    /// Whether it is a Java reference to something other than an array.
    pub(in crate::lower) fn is_object(&self) -> bool {
        matches!(self, Ty::Object(..) | Ty::Variable(_) | Ty::Unknown)
    }

    pub(in crate::lower) fn is_reference(&self) -> bool {
        self.is_object() || self.is_pointer()
    }

    pub(super) fn is_null(&self) -> bool {
        self.target() == Some(&Ty::Void)
    }

    pub(in crate::lower) fn has_variable(&self) -> bool {
        matches!(self, Ty::Variable(_)) || self.parts().iter().any(|part| part.has_variable())
    }

    pub(super) fn mentions(&self, variable: usize) -> bool {
        *self == Ty::Variable(variable) || self.parts().iter().any(|part| part.mentions(variable))
    }

    pub(super) fn with(&self, bindings: &[(usize, Ty)]) -> Ty {
        match self {
            Ty::Variable(variable) => bindings.iter().find(|it| it.0 == *variable).map_or(self, |it| &it.1).clone(),
            Ty::Object(class, arguments) if !arguments.is_empty() => {
                Ty::generic(*class, arguments.iter().map(|it| it.with(bindings)).collect())
            }
            Ty::Pointer(element) => element.with(bindings).pointer(),
            _ => self.clone(),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn new_variables(&mut self, parameters: &[ast::TypeParameter]) -> Vec<usize> {
        let variables = &mut self.tables.java.variables;
        let first = variables.len();
        variables.extend(parameters.iter().map(|it| TypeVariable { name: it.name.text.clone(), bounds: Vec::new() }));
        (first..variables.len()).collect()
    }

    /// A bound may name the variables themselves, so bounds are read once those are in sight.
    pub(super) fn bound_variables(&mut self, variables: &[usize], parameters: &[ast::TypeParameter]) {
        for (&variable, parameter) in variables.iter().zip(parameters) {
            for bound in &parameter.bounds {
                let bound = self.resolve(bound);
                // Only an earlier variable is kept as a bound, so that no chain of them goes round.
                let is_sound = |it: &Ty| !matches!(it, Ty::Variable(other) if *other >= variable);
                let bound = self.report(bound).filter(is_sound);
                self.tables.java.variables[variable].bounds.extend(bound);
            }
        }
    }

    pub(super) fn with_variables(&self, class: Option<ClassId>, variables: &[usize]) -> Within {
        let named = |&variable: &usize| (self.tables.java.variables[variable].name.clone(), Ty::Variable(variable));
        Within { class, types: variables.iter().map(named).collect() }
    }

    pub(in crate::lower) fn resolve_class(&mut self, ty: &ast::Type, depth: u32) -> Lowered<Ty> {
        let (path, arguments) = match &ty.kind {
            TypeKind::Class { path, arguments } => (path, arguments),
            TypeKind::Wildcard(Some(bound)) => return self.resolve_within(bound, depth + 1),
            _ => return Ok(Ty::Unknown),
        };
        let names: Vec<_> = path.iter().map(|name| name.text.as_str()).collect();
        if self.is_plain_scanner(&names) {
            return Ok(Ty::Scanner);
        }
        let Some(named) = self.type_at(&names) else {
            let last = path.last().ok_or(crate::lower::Refusal(None))?;
            return self.unknown_class(&last.text, last.span);
        };
        let (Some(class), Some(arguments)) = (named.class(), arguments) else { return Ok(named) };
        let wanted = self.info(class).variables.len();
        if wanted == 0 || (!arguments.is_empty() && arguments.len() != wanted) {
            return self.wrong_type_arguments(class, wanted, ty.span);
        }
        let mut arguments =
            arguments.iter().map(|it| self.resolve_within(it, depth + 1)).collect::<Lowered<Vec<_>>>()?;
        self.foresight.scanners_are_objects |= arguments.contains(&Ty::Scanner);
        arguments.resize(wanted, Ty::Unknown);
        Ok(Ty::generic(class, arguments))
    }

    fn wrong_type_arguments(&self, class: ClassId, wanted: usize, span: Span) -> Lowered<Ty> {
        let count = match wanted {
            0 => "no types".to_owned(),
            1 => "1 type".to_owned(),
            _ => format!("{wanted} types"),
        };
        refuse(span, format!("`{}` takes {count} between `<` and `>`.", self.class_name(class)))
    }

    /// While every `Scanner` reads standard input, none needs to be an object.
    fn is_plain_scanner(&mut self, path: &[&str]) -> bool {
        let is_declared = || path.len() == 1 && self.unit.classes.iter().any(|it| it.name.text == "Scanner");
        path.last() == Some(&"Scanner")
            && !self.body.is_standard
            && !self.foresight.scanners_are_objects
            && !is_declared()
    }

    /// The type of `this` in a class.
    pub(super) fn own_type(&mut self, class: ClassId) -> Ty {
        Ty::Object(class, self.info(class).variables.iter().copied().map(Ty::Variable).collect())
    }

    /// The classes whose members a value of this type has.
    pub(super) fn bounds(&self, ty: &Ty) -> Vec<Ty> {
        let mut bounds = std::slice::from_ref(ty);
        while let [Ty::Variable(variable), ..] = bounds {
            bounds = &self.tables.java.variables[*variable].bounds;
        }
        if matches!(bounds, [Ty::Object(..), ..]) { bounds.to_vec() } else { vec![Ty::object()] }
    }

    pub(super) fn erased(&self, ty: &Ty) -> Ty {
        match ty {
            Ty::Pointer(element) => self.erased(element).pointer(),
            _ if ty.is_object() => self.bounds(ty)[0].class().map_or_else(Ty::object, Ty::of),
            _ => ty.clone(),
        }
    }

    /// The class that the run checks for a value of this type.
    pub(super) fn run_time_class(&self, ty: &Ty) -> ClassId {
        match self.erased(ty) {
            Ty::Pointer(element) => ClassId::of_array(element.scalar()),
            erased => erased.class().unwrap_or(ClassId::OBJECT),
        }
    }

    pub(in crate::lower) fn describe_object(&self, ty: &Ty) -> String {
        match ty {
            Ty::Variable(variable) => self.tables.java.variables[*variable].name.clone(),
            Ty::Object(class, _) if self.program.classes[*class].name.is_empty() => {
                let supers = self.tables.java.classes[*class].supers.as_deref();
                supers.and_then(<[Ty]>::last).map_or_else(|| "Object".to_owned(), |it| self.describe(it))
            }
            Ty::Object(class, arguments) if arguments.iter().all(|it| *it == Ty::Unknown) => self.class_name(*class),
            Ty::Object(class, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.describe(it)).collect();
                format!("{}<{}>", self.class_name(*class), arguments.join(", "))
            }
            _ => "Object".to_owned(),
        }
    }
}
