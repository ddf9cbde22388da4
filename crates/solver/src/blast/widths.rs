//! Gives few bits to the variables that a formula only copies and compares, such as the cells that a sort moves.
//!
//! Only their order matters, among themselves and among the constants that they meet. So if `n` such variables meet
//! constants up to `c` in size, any solution can be squeezed into the numbers from `-c - n` to `c + n` (Pnueli, Rodeh,
//! Strichman and Siegel, "The Small Model Property: How Small Can It Be?", 2002). Varisat takes long to learn that an
//! order on 32 bits is transitive, and hardly any time on 4.

use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};

/// Terms that are copied to one another, or compared.
#[derive(Clone, Copy, Default)]
struct Class {
    variables: u64,
    largest_constant: u64,
    /// Some member is an operand or a result of arithmetic, so more than its order matters.
    is_computed: bool,
}

/// A union-find forest over the positions of terms in a cone.
struct Classes<'t> {
    terms: &'t Terms,
    cone: &'t [Term],
    parents: Vec<usize>,
    classes: Vec<Class>,
}

/// Each variable under `roots` that is no boolean, with a number of bits that leaves them a solution if they have one.
pub(crate) fn enough_bits(terms: &Terms, roots: &[Term]) -> Vec<(Term, u32)> {
    let cone = terms.cone(roots, |_| false);
    let (parents, classes) = ((0..cone.len()).collect(), vec![Class::default(); cone.len()]);
    let mut classes = Classes { terms, cone: &cone, parents, classes };
    cone.iter().for_each(|&term| classes.add(term));
    let is_wide_variable = |term: &&Term| terms.name(**term).is_some() && terms.sort(**term) != Sort::BOOL;
    // A `byte` that is compared with an `int` must be able to take every value that the `int` is given.
    let narrowest = cone.iter().filter(is_wide_variable).map(|&it| terms.sort(it).width()).min().unwrap_or(0);
    let width = |&variable: &Term| {
        let (Class { variables, largest_constant, is_computed }, full) =
            (*classes.of(variable), terms.sort(variable).width());
        let with_sign = u64::BITS + 1 - (largest_constant + variables).leading_zeros();
        (variable, if is_computed || with_sign > narrowest { full } else { with_sign })
    };
    cone.iter().filter(is_wide_variable).map(width).collect()
}

impl Classes<'_> {
    fn add(&mut self, term: Term) {
        match self.terms.node(term) {
            Node::Constant(_) => {}
            Node::Variable(_) => self.of(term).variables += 1,
            Node::Ite(_, a, b) => [a, b].into_iter().for_each(|operand| self.join(term, operand)),
            Node::Unary(Unary::SignExtend, a) => self.join(term, a),
            Node::Binary(Binary::Equal | Binary::SignedLess | Binary::UnsignedLess, a, b) => {
                match self.terms.as_constant(a) {
                    Some(_) => self.join(b, a),
                    None => self.join(a, b),
                }
            }
            node => node.operands().chain([term]).for_each(|member| self.of(member).is_computed = true),
        }
    }

    /// A constant joins no class, since unrelated terms share it.
    fn join(&mut self, term: Term, other: Term) {
        let sort = self.terms.sort(other);
        let joined = match self.terms.as_constant(other) {
            Some(bits) => Class { largest_constant: sort.signed(bits).unsigned_abs(), ..Class::default() },
            None => {
                let (root, other) = (self.root(term), self.root(other));
                self.parents[other] = root;
                std::mem::take(&mut self.classes[other])
            }
        };
        let class = self.of(term);
        class.variables += joined.variables;
        class.largest_constant = class.largest_constant.max(joined.largest_constant);
        // Booleans are never narrowed, so neither is anything that one is extended to.
        class.is_computed |= joined.is_computed || sort == Sort::BOOL;
    }

    fn of(&mut self, term: Term) -> &mut Class {
        let root = self.root(term);
        &mut self.classes[root]
    }

    fn root(&mut self, term: Term) -> usize {
        let mut position = self.cone.partition_point(|&other| other < term);
        while self.parents[position] != position {
            self.parents[position] = self.parents[self.parents[position]];
            position = self.parents[position];
        }
        position
    }
}
