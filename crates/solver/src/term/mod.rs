//! Terms over bit-vectors, in a flat, hash-consed arena.
//!
//! Terms are total and mean what they do in SMT-LIB. A boolean is a vector of one bit, and a float is its IEEE 754
//! pattern of 32 or 64 bits. Operands precede their users in the arena, so no pass needs recursion.

mod build;
mod float;
mod model;
mod operator;
mod simplify;
mod sort;

use rustc_hash::{FxHashMap, FxHashSet};

pub use model::Model;
pub(crate) use operator::{Binary, Unary};
pub use sort::Sort;

/// Most paths have fewer terms, and are spared the growing of a table.
const FIRST_CAPACITY: usize = 112;
const RECENT_CONSTANTS: usize = 64;

/// A term of some [`Terms`]. Equal ids are the same term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(u64),
    /// The index of its name.
    Variable(u32),
    Unary(Unary, Term),
    Binary(Binary, Term, Term),
    Ite(Term, Term, Term),
}

impl Node {
    pub(crate) fn operands(self) -> impl Iterator<Item = Term> {
        let (operands, count) = match self {
            Node::Constant(_) | Node::Variable(_) => ([Term::FALSE; 3], 0),
            Node::Unary(_, a) => ([a; 3], 1),
            Node::Binary(_, a, b) => ([a, b, b], 2),
            Node::Ite(condition, a, b) => ([condition, a, b], 3),
        };
        operands.into_iter().take(count)
    }
}

/// The arena. Its constructors fold constants and simplify; the operands of an operator must have the same sort.
#[derive(Clone, Debug)]
pub struct Terms {
    nodes: Vec<(Node, Sort)>,
    interned: FxHashMap<(Node, Sort), Term>,
    names: Vec<String>,
    /// Constants that were lately asked for, placed by their value and width. A look here is quicker than hashing.
    recent_constants: [Term; RECENT_CONSTANTS],
}

impl Default for Terms {
    fn default() -> Self {
        Self::new()
    }
}

impl Terms {
    pub fn new() -> Self {
        let interned = FxHashMap::with_capacity_and_hasher(FIRST_CAPACITY, Default::default());
        let (nodes, recent_constants) = (Vec::with_capacity(FIRST_CAPACITY), [Term::FALSE; RECENT_CONSTANTS]);
        let mut terms = Self { nodes, interned, names: Vec::new(), recent_constants };
        terms.nodes.extend([0, 1].map(|value| (Node::Constant(value), Sort::BOOL)));
        terms
    }

    /// How many terms have been made.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// A constant, cut to the sort's width.
    pub fn constant(&mut self, sort: Sort, value: u64) -> Term {
        if sort == Sort::BOOL {
            return self.boolean(value & 1 == 1);
        }
        let node = Node::Constant(value & sort.mask());
        let slot = (value as usize).wrapping_add(sort.width() as usize) % RECENT_CONSTANTS;
        if self.nodes[self.recent_constants[slot].index()] != (node, sort) {
            self.recent_constants[slot] = self.intern(node, sort);
        }
        self.recent_constants[slot]
    }

    pub fn boolean(&self, value: bool) -> Term {
        if value { Term::TRUE } else { Term::FALSE }
    }

    /// A new variable. The name is only for people: two variables of one name are still distinct.
    pub fn variable(&mut self, name: impl Into<String>, sort: Sort) -> Term {
        self.names.push(name.into());
        self.push(Node::Variable(self.names.len() as u32 - 1), sort)
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.nodes[term.index()].1
    }

    /// The name of a variable; `None` for other terms.
    pub fn name(&self, term: Term) -> Option<&str> {
        match self.node(term) {
            Node::Variable(name) => Some(&self.names[name as usize]),
            _ => None,
        }
    }

    /// The bits of a constant, zero-extended.
    pub fn as_constant(&self, term: Term) -> Option<u64> {
        match self.node(term) {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_boolean(&self, term: Term) -> Option<bool> {
        self.as_constant(term).map(|value| value != 0)
    }

    /// The variables that `roots` mention, oldest first.
    pub fn free_variables(&self, roots: &[Term]) -> Vec<Term> {
        let mut cone = self.cone(roots, |_| false);
        cone.retain(|&term| matches!(self.node(term), Node::Variable(_)));
        cone
    }

    /// `roots`, with the first term of each pair replaced by the second, simplified.
    pub fn substitute(&mut self, roots: &[Term], replacements: &[(Term, Term)]) -> Vec<Term> {
        let mut images: FxHashMap<Term, Term> = replacements.iter().copied().collect();
        for term in self.cone(roots, |term| images.contains_key(&term)) {
            let image = self.rebuild(term, |operand| images[&operand]);
            images.insert(term, image);
        }
        roots.iter().map(|root| images[root]).collect()
    }

    /// The operator of `term` applied to the images of its operands.
    pub(crate) fn rebuild(&mut self, term: Term, image: impl Fn(Term) -> Term) -> Term {
        match self.node(term) {
            Node::Constant(_) | Node::Variable(_) => term,
            Node::Unary(operator, a) => self.unary(operator, image(a), self.sort(term)),
            Node::Binary(operator, a, b) => self.binary(operator, image(a), image(b)),
            Node::Ite(condition, a, b) => self.ite(image(condition), image(a), image(b)),
        }
    }

    /// The terms under `roots`, operands first, without entering those that are `known`.
    pub(crate) fn cone(&self, roots: &[Term], known: impl Fn(Term) -> bool) -> Vec<Term> {
        self.partial_cone(roots, &known, &|_| true)
    }

    /// Like [`Self::cone`], but it goes on to a term's operands only if the term `needs_operands`.
    pub(crate) fn partial_cone(
        &self,
        roots: &[Term],
        known: &dyn Fn(Term) -> bool,
        needs_operands: &dyn Fn(Term) -> bool,
    ) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut cone = Vec::new();
        let mut pending = roots.to_vec();
        while let Some(term) = pending.pop() {
            if !known(term) && seen.insert(term) {
                cone.push(term);
                if needs_operands(term) {
                    pending.extend(self.node(term).operands());
                }
            }
        }
        cone.sort_unstable();
        cone
    }

    pub(crate) fn node(&self, term: Term) -> Node {
        self.nodes[term.index()].0
    }

    fn intern(&mut self, node: Node, sort: Sort) -> Term {
        let next = Term(self.nodes.len() as u32);
        let term = *self.interned.entry((node, sort)).or_insert(next);
        if term == next { self.push(node, sort) } else { term }
    }

    fn push(&mut self, node: Node, sort: Sort) -> Term {
        self.nodes.push((node, sort));
        Term(self.nodes.len() as u32 - 1)
    }
}
