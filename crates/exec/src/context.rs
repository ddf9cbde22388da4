//! Occurrences: sites in a tree of loop iterations and calls.

use cranelift_entity::{PrimaryMap, entity_impl, packed_option::PackedOption};
use faultline_ir::{FuncId, LoopId, SiteId};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// One execution of a site. It means the same on every run of one [`crate::Interpreter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Occurrence {
    pub site: SiteId,
    pub context: ContextId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ContextId(u32);
entity_impl!(ContextId, "context");

impl ContextId {
    /// The entry function, or the initialiser, outside every loop.
    pub const ROOT: Self = Self(0);
}

/// What a context adds to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nesting {
    /// Iterations count from 1.
    Loop {
        id: LoopId,
        iteration: u32,
    },
    Call {
        site: SiteId,
        callee: FuncId,
    },
}

struct Node {
    parent: ContextId,
    nesting: Option<Nesting>,
    /// Spares the hash table the commonest step.
    next_iteration: PackedOption<ContextId>,
}

/// The contexts met so far. It grows behind a shared reference, as every machine of an interpreter adds to it.
pub struct Contexts {
    nodes: RefCell<PrimaryMap<ContextId, Node>>,
    children: RefCell<FxHashMap<(ContextId, Nesting), ContextId>>,
}

impl Default for Contexts {
    fn default() -> Self {
        let root = Node { parent: ContextId::ROOT, nesting: None, next_iteration: None.into() };
        Self { nodes: RefCell::new([root].into_iter().collect()), children: RefCell::default() }
    }
}

impl Contexts {
    /// How many there are, for those who watch memory.
    pub fn count(&self) -> usize {
        self.nodes.borrow().len()
    }

    pub fn enter_call(&self, parent: ContextId, site: SiteId, callee: FuncId) -> ContextId {
        self.child(parent, Nesting::Call { site, callee })
    }

    /// The loop's first iteration.
    pub fn enter_loop(&self, parent: ContextId, id: LoopId) -> ContextId {
        self.child(parent, Nesting::Loop { id, iteration: 1 })
    }

    /// The iteration after this one. A context that is no iteration has no other.
    pub fn next_iteration(&self, context: ContextId) -> ContextId {
        let mut nodes = self.nodes.borrow_mut();
        let Node { parent, nesting, next_iteration } = nodes[context];
        let (None, Some(Nesting::Loop { id, iteration })) = (next_iteration.expand(), nesting) else {
            return next_iteration.expand().unwrap_or(context);
        };
        let nesting = Some(Nesting::Loop { id, iteration: iteration + 1 });
        let next = nodes.push(Node { parent, nesting, next_iteration: None.into() });
        nodes[context].next_iteration = next.into();
        next
    }

    /// The root is its own parent.
    pub fn parent(&self, context: ContextId) -> ContextId {
        self.nodes.borrow()[context].parent
    }

    pub fn nesting(&self, context: ContextId) -> Option<Nesting> {
        self.nodes.borrow()[context].nesting
    }

    /// The number of the iteration, if the context is one.
    pub fn iteration(&self, context: ContextId) -> Option<u32> {
        match self.nesting(context)? {
            Nesting::Loop { iteration, .. } => Some(iteration),
            Nesting::Call { .. } => None,
        }
    }

    /// The loops and calls around a context, outermost first.
    pub fn path(&self, mut context: ContextId) -> Vec<Nesting> {
        let mut path = Vec::new();
        while let Some(nesting) = self.nesting(context) {
            path.push(nesting);
            context = self.parent(context);
        }
        path.reverse();
        path
    }

    fn child(&self, parent: ContextId, nesting: Nesting) -> ContextId {
        let node = || Node { parent, nesting: Some(nesting), next_iteration: None.into() };
        *self.children.borrow_mut().entry((parent, nesting)).or_insert_with(|| self.nodes.borrow_mut().push(node()))
    }
}
