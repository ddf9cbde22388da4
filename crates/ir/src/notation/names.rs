//! Variables that are spelt alike count their versions together, so that `x₂` means one thing on a whole path.

use crate::{FuncId, GlobalId, Local, LocalId, Program, Storage, Type};
use cranelift_entity::PrimaryMap;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Name {
    index: u32,
    is_object: bool,
}

impl Name {
    pub(super) fn index(self) -> usize {
        self.index as usize
    }

    /// It lives in memory or points there, so other functions can change it.
    pub(super) fn is_object(self) -> bool {
        self.is_object
    }
}

pub(super) struct Names {
    pub(super) locals: PrimaryMap<FuncId, PrimaryMap<LocalId, Name>>,
    pub(super) globals: PrimaryMap<GlobalId, Name>,
    /// A function's result goes by the function's name.
    pub(super) results: PrimaryMap<FuncId, Name>,
    count: usize,
}

impl Names {
    pub(super) fn new(program: &Program) -> Self {
        let mut known = BTreeMap::new();
        let mut name = |spelling: &str, is_object| {
            let next = Name { index: known.len() as u32, is_object };
            *known.entry((spelling.to_owned(), is_object)).or_insert(next)
        };
        let is_object = |local: &Local| local.storage == Storage::Memory || matches!(local.ty, Type::Pointer(_));
        let functions = || program.functions.values();
        let locals = functions()
            .map(|it| it.locals.values().map(|local| name(&local.name, is_object(local))).collect())
            .collect();
        let globals = program.globals.values().map(|global| name(&global.name, true)).collect();
        let results = functions().map(|function| name(&function.name, false)).collect();
        Self { locals, globals, results, count: known.len() }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }
}
