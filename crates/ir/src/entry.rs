//! Which function a run starts in.

use crate::{FuncId, Function, FunctionKind, Program, Role};
use cranelift_entity::EntitySet;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error("The program has no function to run.")]
    NoFunction,
    #[error("The program has no function `{name}`. It has {}.", list(.candidates))]
    Unknown { name: String, candidates: Vec<String> },
    #[error("Choose the function to run: {}.", list(.candidates))]
    Ambiguous { candidates: Vec<String> },
}

impl EntryError {
    /// The names that the user can choose from.
    pub fn candidates(&self) -> &[String] {
        match self {
            Self::NoFunction => &[],
            Self::Unknown { candidates, .. } | Self::Ambiguous { candidates } => candidates,
        }
    }
}

fn list(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    if names.len() > SHOWN { format!("{shown} and {} more", names.len() - SHOWN) } else { shown }
}

/// The function that is named, else the only one with a contract, else `main`, else the only one that nothing calls.
///
/// Among Java's overloads of a name, the same rule chooses, and then the first.
pub fn choose_entry(program: &Program, name: Option<&str>) -> Result<FuncId, EntryError> {
    let names = || program.entries().map(|(_, it)| it.name.clone()).collect();
    let allowed = program.entries().filter(|(_, it)| name.is_none_or(|name| it.name == name));
    let allowed: Vec<_> = allowed.map(|(id, _)| id).collect();
    let chosen = program.likeliest_entry(&allowed).or_else(|| name.and(allowed.first().copied()));
    chosen.ok_or_else(|| match name {
        _ if program.entries().next().is_none() => EntryError::NoFunction,
        Some(name) => EntryError::Unknown { name: name.to_owned(), candidates: names() },
        None => EntryError::Ambiguous { candidates: names() },
    })
}

impl Program {
    /// The functions that a run can start in.
    pub fn entries(&self) -> impl Iterator<Item = (FuncId, &Function)> {
        self.functions.iter().filter(|(_, it)| {
            matches!(it.kind, FunctionKind::Ordinary | FunctionKind::Constructor) && it.role == Role::Code
        })
    }

    /// The one among `allowed` that the rule of [`choose_entry`] singles out.
    pub fn likeliest_entry(&self, allowed: &[FuncId]) -> Option<FuncId> {
        let only = |accepts: &dyn Fn(FuncId, &Function) -> bool| {
            let mut accepted = allowed.iter().copied().filter(|&id| accepts(id, &self.functions[id]));
            accepted.next().filter(|_| accepted.next().is_none())
        };
        let called = called(self);
        only(&|_, it| it.specified && it.requires.len() + it.ensures.len() > 0)
            .or_else(|| only(&|_, it| it.name == "main"))
            .or_else(|| only(&|_, it| it.specified))
            .or_else(|| only(&|id, _| !called.contains(id)))
            .or_else(|| only(&|id, it| !called.contains(id) && it.kind == FunctionKind::Ordinary))
            .or_else(|| only(&|_, _| true))
    }

    /// The functions that a run from `entry` may enter, with the entry and the initialiser.
    pub fn reachable_from(&self, entry: FuncId) -> Vec<FuncId> {
        self.called_from([self.initialiser, entry]).into_iter().collect()
    }
}

/// The functions that another one calls.
fn called(program: &Program) -> EntitySet<FuncId> {
    let mut called = EntitySet::new();
    for (caller, function) in &program.functions {
        for callee in function.callees().filter(|&callee| callee != caller) {
            called.insert(callee);
        }
    }
    called
}
