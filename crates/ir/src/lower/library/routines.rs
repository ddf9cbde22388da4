//! The functions of C's library that are written in C, in the crate's `library` folder.
//!
//! One is lowered when a program first calls it. Memory is made of typed cells, so a function that C gives a `void *`
//! is written for a type named `element`, and is lowered once for each type that callers pass. If that is an integer
//! type, a version whose name ends in `_of_integers` is preferred.

use super::Call;
use crate::lower::scope::Signature;
use crate::lower::types::{Ty, UNSIGNED_LONG};
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{BinaryOp, Check, Dialect, ExprKind, FuncId, Gap, Instr, Scalar, ScanDirective, SiteKind};
use faultline_syntax::ast::{self, Item, TypeKind};
use std::sync::LazyLock;

const SOURCE: &str = concat!(
    "typedef __element element;\n",
    include_str!("../../../library/c/ctype.c"),
    include_str!("../../../library/c/math.c"),
    include_str!("../../../library/c/stdio.c"),
    include_str!("../../../library/c/stdlib.c"),
    include_str!("../../../library/c/string.c"),
);

static LIBRARY: LazyLock<ast::Unit> = LazyLock::new(|| faultline_syntax::parse(SOURCE, Dialect::C).0);

/// The checks that the library can ask for, and what it means if one does not hold.
const NEEDS: [(&str, Gap); 3] = [
    ("__needs_whole_values", Gap::Bytes),
    ("__needs_same_character", Gap::OtherCharacter),
    ("__needs_size_of_element", Gap::ElementSize),
];

/// The functions that have been asked for so far.
#[derive(Default)]
pub(in crate::lower) struct Routines(Vec<Instance>);

struct Instance {
    definition: &'static ast::Function,
    element: Option<Ty>,
    signature: Signature,
}

impl Routines {
    pub(in crate::lower) fn contains(&self, id: FuncId) -> bool {
        self.0.iter().any(|instance| instance.signature.id == id)
    }
}

fn definitions() -> impl Iterator<Item = &'static ast::Function> {
    LIBRARY.items.iter().filter_map(|item| match item {
        Item::Function(function) if function.body.is_some() => Some(function),
        _ => None,
    })
}

/// The names that a program may call.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    definitions().filter(|it| !it.modifiers.is_static).map(|it| public_name(&it.name.text))
}

const FOR_INTEGERS: &str = "_of_integers";

/// The name by which a program calls a definition.
pub(in crate::lower) fn public_name(name: &str) -> &str {
    name.trim_end_matches(FOR_INTEGERS)
}

fn is_element(ty: &ast::Type) -> bool {
    match &ty.kind {
        TypeKind::Pointer(target) => is_element(target),
        kind => matches!(kind, TypeKind::Named(name) if name == "__element"),
    }
}

fn points_to_void(ty: &ast::Type) -> bool {
    matches!(&ty.kind, TypeKind::Pointer(target) if matches!(target.kind, TypeKind::Void))
}

pub(super) fn is_generic(definition: &ast::Function) -> bool {
    definition.parameters.iter().any(|parameter| is_element(&parameter.ty))
}

impl Lowerer<'_> {
    /// A definition of the function of this name. Only the library itself sees its `static` functions.
    pub(super) fn routine(&self, name: &str) -> Option<&'static ast::Function> {
        let is_named = |it: &&ast::Function| public_name(&it.name.text) == name || it.name.text == name;
        definitions().filter(|it| self.body.is_standard || !it.modifiers.is_static).find(is_named)
    }

    pub(super) fn call_routine(&mut self, definition: &'static ast::Function, call: Call) -> Lowered<Value> {
        if definition.parameters.len() != call.arguments.len() {
            return call.wrong_count(definition.parameters.len());
        }
        // A cast to `void *` would hide the type of the elements.
        let bare = |(argument, parameter): (&ast::Expr, &ast::Parameter)| match &argument.kind {
            ast::ExprKind::Cast { ty, operand } if is_element(&parameter.ty) && points_to_void(ty) => {
                (**operand).clone()
            }
            _ => argument.clone(),
        };
        let arguments: Vec<_> = call.arguments.iter().zip(&definition.parameters).map(bare).collect();
        let call = Call { arguments: &arguments, ..call };
        let value = self.call_chosen(call, |this, values| {
            let element = is_generic(definition).then(|| this.element_for(definition, values));
            this.instance(this.version(definition, element.as_ref(), call)?, element)
        })?;
        let gives_element = matches!(&definition.result.kind, TypeKind::Pointer(target) if is_element(target));
        Ok(if gives_element && value.ty.is_pointer() { Value { ty: Ty::Void.pointer(), ..value } } else { value })
    }

    /// What the arguments point to. A `void *` is taken to point to characters, which the run then checks.
    fn element_for(&self, definition: &ast::Function, values: &[Value]) -> Ty {
        let generic = definition.parameters.iter().zip(values).filter(|(parameter, _)| is_element(&parameter.ty));
        let mut targets = generic.filter_map(|(_, value)| Some(value.ty.target()?.innermost()));
        let given = targets.find(|target| !matches!(target, Ty::Void | Ty::Function(_)));
        self.body.element.as_ref().or(given).cloned().unwrap_or_else(|| self.char_type())
    }

    fn version(
        &self,
        any: &'static ast::Function,
        element: Option<&Ty>,
        call: Call,
    ) -> Lowered<&'static ast::Function> {
        let Some(element) = element else { return Ok(any) };
        let (name, is_integer) = (&call.name.text, element.number().is_some_and(|it| !it.is_floating()));
        let named = |wanted: &str| definitions().find(|it| it.name.text == wanted);
        match named(&format!("{name}{FOR_INTEGERS}")).filter(|_| is_integer).or_else(|| named(name)) {
            Some(definition) => Ok(definition),
            None => refuse(call.span, format!("Faultline does not support `{name}` on `{}`.", self.describe(element))),
        }
    }

    /// The signature of a function for this element. The function itself is lowered after those before it.
    pub(super) fn instance(&mut self, definition: &'static ast::Function, element: Option<Ty>) -> Lowered<Signature> {
        let is_same = |it: &&Instance| std::ptr::eq(it.definition, definition) && it.element == element;
        if let Some(known) = self.routines.0.iter().find(is_same) {
            return Ok(known.signature.clone());
        }
        // A claim is added to a finished program, which can get no more functions.
        if self.is_finished {
            self.has_asked_for_more = true;
            return refuse(Default::default(), format!("`{}` cannot be called here.", definition.name.text));
        }
        let outer = (std::mem::replace(&mut self.body.is_standard, true), self.body.element.take());
        self.body.element.clone_from(&element);
        let signature = self.in_mode(Mode::Signature, |this| this.signature(definition));
        (self.body.is_standard, self.body.element) = outer;
        let signature = signature?;
        self.tables.results[signature.id] = Some(signature.result.clone());
        self.definitions.push(definition);
        self.routines.0.push(Instance { definition, element, signature: signature.clone() });
        Ok(signature)
    }

    /// Prepares to lower the body of a function, which may be one of the library's.
    pub(in crate::lower) fn enter_routine(&mut self, id: FuncId) {
        if let Some(instance) = self.routines.0.iter().find(|instance| instance.signature.id == id) {
            (self.body.is_standard, self.body.element) = (true, instance.element.clone());
        }
    }

    /// What only the library may call, for the few things that C cannot say.
    pub(super) fn intrinsic(&mut self, call: Call) -> Lowered<Value> {
        let site = self.site(SiteKind::Statement, call.span);
        let instr = match (call.name.text.as_str(), call.arguments) {
            ("__unread", []) => Instr::Scan { site, directives: vec![ScanDirective::Unread], target: None },
            (name, [condition]) if let Some(&(_, gap)) = NEEDS.iter().find(|need| need.0 == name) => {
                Instr::Check { site, check: Check::Modelled(gap), condition: self.condition(condition)? }
            }
            ("__fill", [first, count, value]) => {
                let (first, count) = (self.value(first)?, self.value_as(count, &Ty::Number(UNSIGNED_LONG))?);
                let element = self.target_type(&first, call.span)?;
                let (cells, count) = (self.cells(&element, call.span)?, self.convert(count, Scalar::LONG));
                let to = self.node(ExprKind::Binary(BinaryOp::Multiply, count, cells), Scalar::LONG, call.span);
                let value = self.value_as(value, if element.number().is_some() { &element } else { &Ty::LONG })?;
                Instr::Fill { site, array: first.expr, from: self.int(0, call.span).expr, to, value }
            }
            _ => return Err(self.unknown_function(call, &[])),
        };
        self.body.emit(instr);
        Ok(self.nothing(Ty::Void, call.span))
    }
}
