//! Which function a run starts in.

use crate::{FuncId, Function, FunctionKind, Instr, Program, ThreadOp};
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
    let all: Vec<_> = program.functions.iter().filter(|(_, it)| it.kind != FunctionKind::Initialiser).collect();
    let names = || all.iter().map(|(_, it)| it.name.clone()).collect();
    let allowed: Vec<_> = all.iter().filter(|(_, it)| name.is_none_or(|name| it.name == name)).collect();
    let only = |accepts: &dyn Fn(FuncId, &Function) -> bool| {
        let mut accepted = allowed.iter().filter(|(id, it)| accepts(*id, it));
        accepted.next().filter(|_| accepted.next().is_none()).map(|(id, _)| *id)
    };
    let called = called(program);
    let chosen = only(&|_, it| !it.requires.is_empty() || !it.ensures.is_empty())
        .or_else(|| only(&|_, it| it.name == "main"))
        .or_else(|| only(&|id, _| !called.contains(id)))
        .or_else(|| only(&|id, it| !called.contains(id) && it.kind == FunctionKind::Ordinary))
        .or_else(|| name.and(allowed.first()).map(|(id, _)| *id));
    chosen.ok_or_else(|| match name {
        _ if all.is_empty() => EntryError::NoFunction,
        Some(name) => EntryError::Unknown { name: name.to_owned(), candidates: names() },
        None => EntryError::Ambiguous { candidates: names() },
    })
}

/// The functions that another one calls, or starts as a thread.
fn called(program: &Program) -> EntitySet<FuncId> {
    let mut called = EntitySet::new();
    for (caller, function) in &program.functions {
        for instr in function.instrs() {
            if let Instr::Call { callee, .. } | Instr::Thread { op: ThreadOp::Create { function: callee, .. }, .. } =
                instr
                && *callee != caller
            {
                called.insert(*callee);
            }
        }
    }
    called
}
