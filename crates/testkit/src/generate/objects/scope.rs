//! What the code at one place of a program may name and do.

use super::classes::METHODS;
use super::types::Type;

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) kind: Type,
    pub(super) is_assignable: bool,
    is_capturable: bool,
}

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub(super) variables: Vec<Variable>,
    /// How many of [`METHODS`] may be called. A method calls those before it, so that few runs use up their fuel.
    pub(super) callable: usize,
    /// Those of `this` and `super` that stand for a node.
    pub(super) receivers: &'static [&'static str],
    /// The type of a `return`, if there may be one.
    pub(super) result: Option<Type>,
    /// The labels of the loops around this place.
    pub(super) loops: Vec<String>,
    pub(super) expression_depth: u32,
    pub(super) block_depth: u32,
}

impl Scope {
    pub(super) fn add_field(&mut self, name: &str, kind: Type) {
        self.variables.push(Variable { name: name.into(), kind, is_assignable: true, is_capturable: true });
    }

    pub(super) fn add_local(&mut self, name: &str, kind: Type) {
        self.variables.push(Variable { name: name.into(), kind, is_assignable: true, is_capturable: false });
    }

    pub(super) fn add_constant(&mut self, name: &str, kind: Type) {
        self.variables.push(Variable { name: name.into(), kind, is_assignable: false, is_capturable: true });
    }

    pub(super) fn with_all_methods(&self) -> Self {
        Self { callable: METHODS.len(), ..self.clone() }
    }

    pub(super) fn enter_lambda(&mut self) {
        self.variables.retain(|variable| variable.is_capturable);
        self.result = None;
        self.loops.clear();
    }
}
