//! What names mean.

use super::contract::unread;
use super::enumeration::Enumeration;
use super::types::{Record, Ty};
use super::{Lowered, Lowerer, MAX_DIAGNOSTICS, Mode, Refusal, Value, refuse};
use crate::{ExprKind, FuncId, GlobalId, LocalId, Place, Scalar, Span, Storage};
use cranelift_entity::SecondaryMap;
use faultline_syntax::Diagnostic;
use faultline_syntax::ast::Item;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// What outlasts lowering, so that claims can be added later.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    pub(super) file: FxHashMap<String, Binding>,
    /// Those of C.
    pub(super) functions: FxHashMap<String, Vec<Signature>>,
    /// Model methods, predicates and logic functions.
    pub(super) models: FxHashMap<String, Vec<Signature>>,
    /// Those that have no body, and those whose body could not be read.
    pub(super) undefined_names: FxHashSet<String>,
    pub(super) undefined: FxHashSet<FuncId>,
    pub(super) records: FxHashMap<usize, Arc<Record>>,
    /// The structs that fields point to, and that may not have been laid out yet.
    pub(super) linked: Vec<usize>,
    /// The object that a pointer to each function points to.
    pub(super) function_objects: FxHashMap<String, GlobalId>,
    pub(super) enumerations: FxHashMap<usize, Enumeration>,
    pub(super) literals: FxHashMap<Vec<u8>, GlobalId>,
    /// The parameters and then the locals of each function.
    pub(super) variables: SecondaryMap<FuncId, Vec<Declared>>,
    pub(super) results: SecondaryMap<FuncId, Option<Ty>>,
    pub(super) receivers: SecondaryMap<FuncId, Option<LocalId>>,
    pub(super) java: super::java::Java,
}

#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub(super) id: FuncId,
    pub(super) parameters: Arc<[Ty]>,
    pub(super) result: Ty,
    /// It is in the standard library or in a supporting file.
    pub(super) is_library: bool,
}

pub(super) struct Scope {
    pub(super) names: FxHashMap<String, Binding>,
    pub(super) end: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Binding {
    Variable(Variable),
    /// A constant of an `enum`.
    Enumerator {
        enumeration: usize,
        value: i128,
    },
    Scanner,
    /// The parameter of Java's `main`.
    Arguments,
    /// A name for a value that is known already.
    Value(Value),
    /// JML's `old`: a name for a value on entry.
    OnEntry(Value),
    /// A name of the specification that has no value here, such as a model field.
    Unread,
    /// Its declaration was refused, so its uses are not reported.
    Refused,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) home: Home,
    pub(super) ty: Ty,
    /// For a parameter, the register that its argument arrives in.
    pub(super) argument: Option<LocalId>,
    pub(super) read_only: bool,
    /// These two are what a parameter's declaration promises. Code that breaks the promise only gets a warning.
    pub(super) is_const_parameter: bool,
    pub(super) has_const_elements: bool,
    pub(super) is_ghost: bool,
    /// `instanceof` declares it. It is in sight for longer than in Java, so another declaration may hide it.
    pub(super) is_pattern: bool,
    /// It is a Java array that starts new, so that ghost code may write its elements.
    pub(super) is_own_array: bool,
    /// The value of a read-only variable that a constant initialises.
    pub(super) constant: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Local(LocalId),
    Global(GlobalId),
}

/// A name that a function declares, and where it holds.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub(super) name: String,
    pub(super) binding: Binding,
    pub(super) scope: Span,
}

impl Variable {
    pub(super) fn new(home: Home, ty: Ty) -> Self {
        Variable {
            home,
            ty,
            argument: None,
            read_only: false,
            is_const_parameter: false,
            has_const_elements: false,
            is_ghost: false,
            is_pattern: false,
            is_own_array: false,
            constant: None,
        }
    }
}

impl Lowerer<'_> {
    /// Lowers within a new scope, which reaches to the end of `span`.
    pub(super) fn scoped<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope { names: FxHashMap::default(), end: span.end });
        let lowered = lower(self);
        self.scopes.pop();
        lowered
    }

    /// From a name's declaration to the end of the current scope.
    pub(super) fn scope_from(&self, name: Span) -> Span {
        Span::new(name.start, self.scopes.last().map_or(name.end, |scope| scope.end.max(name.end)))
    }

    pub(super) fn bind(&mut self, name: &str, binding: Binding) {
        let names = self.scopes.last_mut().map_or(&mut self.tables.file, |scope| &mut scope.names);
        names.insert(name.to_owned(), binding);
    }

    pub(super) fn lookup(&self, name: &str) -> Option<&Binding> {
        self.lookup_local(name).or_else(|| self.tables.file.get(name).filter(|_| !self.body.is_standard))
    }

    pub(super) fn lookup_local(&self, name: &str) -> Option<&Binding> {
        self.scopes.iter().rev().find_map(|scope| scope.names.get(name))
    }

    pub(super) fn name(&mut self, name: &str, span: Span) -> Lowered<Value> {
        if let Some(binding) = self.lookup_local(name).cloned() {
            return self.bound_value(binding, name, span);
        }
        if let Some(field) = self.is_java().then(|| self.field_named(name, span)).flatten() {
            return field;
        }
        if let Some(binding) = self.lookup(name).cloned() {
            return self.bound_value(binding, name, span);
        }
        if let Some(value) = self.library_constant(name, span) {
            return Ok(value);
        }
        if self.wake_variable(name) {
            return self.name(name, span);
        }
        if name == "errno" && !self.is_java() {
            return self.errno(span);
        }
        if self.in_annotation() && (self.tables.models.contains_key(name) || self.tables.undefined_names.contains(name))
        {
            // ACSL names a logic function of no parameters without parentheses.
            return self.call(None, &faultline_syntax::ast::Name { text: name.into(), span }, &[], span, true);
        }
        if !self.is_java()
            && let Some(function) = self.function_value(name, span)?
        {
            return Ok(function);
        }
        match name {
            "result" if self.mode == Mode::OnExit => self.result(span),
            _ if self.unit.items.iter().all(|it| !matches!(it, Item::Function(it) if it.name.text == name)) => {
                let fields = self.field_names(self.body.within.class);
                let scopes = self.scopes.iter().map(|scope| &scope.names).chain([&self.tables.file]);
                let known = scopes.flat_map(|names| names.keys()).chain(&fields).map(String::as_str);
                Err(self.unknown(format!("`{name}` is not declared here."), name, span, known))
            }
            _ => refuse(span, format!("`{name}` is a method. To call it, write `{name}(...)`.")),
        }
    }

    pub(super) fn bound_value(&mut self, binding: Binding, name: &str, span: Span) -> Lowered<Value> {
        match binding {
            Binding::Variable(variable) => self.variable(&variable, name, span),
            Binding::Enumerator { enumeration, value } => Ok(self.enumerator(enumeration, value, span)),
            Binding::Scanner => Ok(self.nothing(Ty::Scanner, span)),
            Binding::Arguments => Ok(self.java_arguments(span)),
            Binding::Value(value) => Ok(value),
            Binding::OnEntry(value) if self.mode == Mode::OnEntry => Ok(value),
            Binding::OnEntry(Value { expr, ty }) => {
                Ok(Value { expr: self.node(ExprKind::Old(expr), ty.scalar(), span), ty })
            }
            Binding::Unread => unread(span, format!("`{name}`, which has no value to compute,")),
            Binding::Refused => Err(Refusal(None)),
        }
    }

    pub(super) fn variable(&mut self, variable: &Variable, name: &str, span: Span) -> Lowered<Value> {
        let ty = variable.ty.clone();
        let value = match (variable.home, variable.argument, self.mode) {
            _ if variable.is_ghost && self.mode == Mode::Code && !self.body.is_model => {
                return refuse(span, format!("`{name}` is a ghost variable, so only annotations can use it."));
            }
            (Home::Global(global), ..) => self.read_global(global, ty, span),
            (Home::Local(_), ..) if self.body.is_static => {
                return refuse(span, format!("A `static` variable starts with a constant, so it cannot use `{name}`."));
            }
            (_, Some(argument), Mode::OnEntry | Mode::OnExit) => {
                let mut expr = self.read_local(argument, ty.scalar(), span);
                if self.mode == Mode::OnExit {
                    expr = self.node(ExprKind::Old(expr), ty.scalar(), span);
                }
                Value { expr, ty }
            }
            (Home::Local(local), ..) => match self.body.locals[local].storage {
                Storage::Bound => Value { expr: self.node(ExprKind::Bound(local), ty.scalar(), span), ty },
                _ if self.mode == Mode::OnEntry => {
                    return refuse(span, format!("`{name}` is a local, so it has no value when the function starts."));
                }
                Storage::Memory => {
                    let pointer = self.node(ExprKind::Read(Place::Local(local)), Scalar::Pointer, span);
                    self.load(pointer, ty, span)
                }
                _ => Value { expr: self.read_local(local, ty.scalar(), span), ty },
            },
        };
        if let Some(constant) = variable.constant {
            self.known.insert(value.expr, constant);
        }
        Ok(value)
    }

    /// An error about a name, which offers the known name that is spelt most like it.
    pub(super) fn unknown<'n>(
        &self,
        message: String,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'n str>,
    ) -> Refusal {
        const LONGEST_COMPARED: usize = 40;
        let error = Diagnostic::error(span, message);
        if self.errors.len() >= MAX_DIAGNOSTICS || name.len() > LONGEST_COMPARED || self.mode == Mode::Signature {
            return error.into();
        }
        let (lower_case, allowed) = (name.to_lowercase(), name.len().div_euclid(3).min(3));
        let nearest = known
            .filter(|known| known.len().abs_diff(name.len()) <= allowed)
            .map(|known| (strsim::osa_distance(&lower_case, &known.to_lowercase()), known))
            .filter(|&(distance, _)| distance <= allowed)
            .min();
        match nearest {
            Some((_, meant)) if self.unit.is_expanded(span) => error.with_help(format!("Did you mean `{meant}`?")),
            Some((_, meant)) => {
                error.with_help(format!("Did you mean `{meant}`?")).with_fix(format!("Write `{meant}`"), span, meant)
            }
            None => error,
        }
        .into()
    }

    pub(super) fn read_global(&mut self, global: GlobalId, ty: Ty, span: Span) -> Value {
        let pointer = self.node(ExprKind::Global(global), Scalar::Pointer, span);
        self.load(pointer, ty, span)
    }
}
