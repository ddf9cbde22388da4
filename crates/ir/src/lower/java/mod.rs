//! Java's objects: classes, generics, calls and exceptions.
//!
//! The standard library is Java source too, and only what a program reaches of it is lowered. Which methods a virtual
//! call can mean, and which calls can throw, is known only once everything has been reached. So the bodies wait
//! unfinished, and `dispatch` and `unwinding` then write those out as plain tests and jumps.

mod adapters;
mod bodies;
mod boxing;
mod calls;
mod checked;
mod classes;
mod completion;
mod creation;
mod differences;
mod dispatch;
mod fields;
mod for_each;
mod generated;
mod hazards;
mod hierarchy;
mod inference;
mod intrinsics;
mod lambdas;
mod late;
mod layout;
mod library;
mod members;
mod methods;
mod names;
mod outlined;
mod overloads;
mod patch;
mod spare;
mod statics;
mod strings;
mod switches;
mod tries;
mod types;
mod unwinding;
mod uses;

pub(super) use names::words;
pub use patch::{Patched, Patcher};
pub(super) use switches::Yielding;
pub(super) use tries::{Finally, Region};

use super::types::Ty;
use crate::{ClassId, FuncId, GlobalId};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// All that is known of a program's classes.
#[derive(Clone, Debug, Default)]
pub(super) struct Java {
    classes: PrimaryMap<ClassId, classes::Info>,
    declared: FxHashMap<(classes::Source, usize), ClassId>,
    /// For each class of the program's own, the positions of its members among the items.
    members: Arc<[Vec<usize>]>,
    variables: Vec<types::TypeVariable>,
    methods: Vec<methods::Method>,
    /// The methods that a class declares, by their name. Those outside any class have none.
    named: FxHashMap<(Option<ClassId>, String), Vec<methods::MethodId>>,
    jobs: FxHashMap<FuncId, bodies::Job>,
    virtual_calls: Vec<dispatch::VirtualCall>,
    /// The classes of which some code makes an object.
    made: Vec<ClassId>,
    /// The text of each `final` field whose value is a constant string.
    constant_texts: FxHashMap<GlobalId, Vec<u16>>,
    /// The classes that are written as `Name.class`.
    class_literals: Vec<ClassId>,
    adapters: Vec<(Ty, FuncId)>,
    /// The function that makes each crash's exception, if some `catch` could take that.
    crashes: Vec<(hazards::Crash, ClassId, FuncId)>,
    /// Present if some code catches an exception, or some contract lets one out.
    unwinding: Option<Arc<unwinding::Unwinding>>,
}

/// Where code stands, as far as that decides what its names mean.
#[derive(Clone, Debug, Default)]
pub(super) struct Within {
    pub(super) class: Option<ClassId>,
    /// The type variables of the method, and the local classes so far. Later ones hide earlier ones.
    types: Vec<(String, Ty)>,
}

impl Within {
    pub(super) fn class(class: Option<ClassId>) -> Self {
        Within { class, types: Vec::new() }
    }
}
