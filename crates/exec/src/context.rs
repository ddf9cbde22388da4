//! Occurrences: sites in a tree of loop iterations and calls.

use cranelift_entity::{PrimaryMap, entity_impl, packed_option::PackedOption};
use faultline_ir::{FuncId, LoopId, SiteId};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// An iteration whose number is a multiple of this is entered in the hash table. So a run that skips iterations can
/// find it without going through all those before it.
const MILESTONE: u32 = 256;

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
    /// The library function that was called at `site` calls the user's code, for the `round`th time from 1.
    Callback {
        site: SiteId,
        callee: FuncId,
        round: u32,
    },
}

struct Node {
    parent: ContextId,
    nesting: Option<Nesting>,
    /// These remember where runs went from here, so that the commonest steps need no look-up in the hash table.
    next_iteration: PackedOption<ContextId>,
    /// The calls and loops that were entered from a context form a list. It is short, as each has a place in the code.
    first_child: PackedOption<ContextId>,
    next_sibling: PackedOption<ContextId>,
}

impl Node {
    fn new(parent: ContextId, nesting: Option<Nesting>) -> Self {
        let (next_iteration, first_child, next_sibling) = Default::default();
        Self { parent, nesting, next_iteration, first_child, next_sibling }
    }
}

/// The contexts met so far. Every machine of an interpreter adds to them, so they can grow behind a shared reference.
pub struct Contexts {
    nodes: RefCell<PrimaryMap<ContextId, Node>>,
    children: RefCell<FxHashMap<(ContextId, Nesting), ContextId>>,
}

impl Default for Contexts {
    fn default() -> Self {
        let root = Node::new(ContextId::ROOT, None);
        Self { nodes: RefCell::new([root].into_iter().collect()), children: RefCell::default() }
    }
}

impl Contexts {
    /// How many contexts there are. They are never freed, so a caller can use this to limit memory.
    pub fn count(&self) -> usize {
        self.nodes.borrow().len()
    }

    pub fn enter_call(&self, parent: ContextId, site: SiteId, callee: FuncId) -> ContextId {
        self.child(parent, Nesting::Call { site, callee })
    }

    pub fn enter_callback(&self, parent: ContextId, site: SiteId, callee: FuncId, round: u32) -> ContextId {
        self.numbered_child(parent, Nesting::Callback { site, callee, round })
    }

    /// The context of a loop's first iteration.
    pub fn enter_loop(&self, parent: ContextId, id: LoopId) -> ContextId {
        self.child(parent, Nesting::Loop { id, iteration: 1 })
    }

    /// The iteration after this one. A context that is not an iteration is returned unchanged.
    #[inline]
    pub fn next_iteration(&self, context: ContextId) -> ContextId {
        let known = self.nodes.borrow()[context].next_iteration;
        known.expand().unwrap_or_else(|| self.add_next_iteration(context))
    }

    fn add_next_iteration(&self, context: ContextId) -> ContextId {
        let Some(Nesting::Loop { id, iteration }) = self.nesting(context) else { return context };
        let (parent, nesting) = (self.parent(context), Nesting::Loop { id, iteration: iteration + 1 });
        let next = if (iteration + 1) % MILESTONE == 0 {
            self.numbered_child(parent, nesting)
        } else {
            self.add(parent, nesting)
        };
        self.nodes.borrow_mut()[context].next_iteration = next.into();
        next
    }

    /// The iteration that comes `count` after this one.
    pub(crate) fn later_iteration(&self, context: ContextId, count: u32) -> ContextId {
        let Some(Nesting::Loop { id, iteration }) = self.nesting(context) else { return context };
        let (mut from, goal) = ((iteration, context), iteration.saturating_add(count));
        let milestone = goal - goal % MILESTONE;
        if milestone > iteration {
            from = (milestone, self.numbered_child(self.parent(context), Nesting::Loop { id, iteration: milestone }));
        }
        (from.0..goal).fold(from.1, |context, _| self.next_iteration(context))
    }

    /// The context around this one. The root is its own parent.
    #[inline]
    pub fn parent(&self, context: ContextId) -> ContextId {
        self.nodes.borrow()[context].parent
    }

    #[inline]
    pub fn nesting(&self, context: ContextId) -> Option<Nesting> {
        self.nodes.borrow()[context].nesting
    }

    /// The number of the iteration, if the context is one.
    #[inline]
    pub fn iteration(&self, context: ContextId) -> Option<u32> {
        match self.nesting(context)? {
            Nesting::Loop { iteration, .. } => Some(iteration),
            Nesting::Call { .. } | Nesting::Callback { .. } => None,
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
        let nodes = &mut *self.nodes.borrow_mut();
        let first = nodes[parent].first_child;
        let mut children = std::iter::successors(first.expand(), |&child| nodes[child].next_sibling.expand());
        children.find(|&child| nodes[child].nesting == Some(nesting)).unwrap_or_else(|| {
            let child = nodes.push(Node { next_sibling: first, ..Node::new(parent, Some(nesting)) });
            nodes[parent].first_child = child.into();
            child
        })
    }

    /// Finds a callback or a milestone, of which one context can have any number.
    fn numbered_child(&self, parent: ContextId, nesting: Nesting) -> ContextId {
        *self.children.borrow_mut().entry((parent, nesting)).or_insert_with(|| self.add(parent, nesting))
    }

    fn add(&self, parent: ContextId, nesting: Nesting) -> ContextId {
        self.nodes.borrow_mut().push(Node::new(parent, Some(nesting)))
    }
}
