//! The rewrites that run as a term is made. Each looks only a few levels down, so none recurses deeply.

use super::{Binary, Node, Sort, Term, Terms, Unary};

/// Through how many nested choices a term is looked for among the values that another may have.
const MAX_CHOICES_DOWN: u32 = 3;

impl Terms {
    /// `a` if the boolean `condition` holds, and otherwise `b`.
    pub fn ite(&mut self, condition: Term, a: Term, b: Term) -> Term {
        debug_assert_eq!((self.sort(condition), self.sort(a)), (Sort::BOOL, self.sort(b)));
        match self.node(condition) {
            Node::Constant(0) => return b,
            Node::Constant(_) => return a,
            Node::Unary(Unary::Not, opposite) => return self.ite(opposite, b, a),
            _ => {}
        }
        let (a, b) = (self.branch(condition, a).0, self.branch(condition, b).1);
        match (a, b) {
            _ if a == b => a,
            (Term::TRUE, Term::FALSE) => condition,
            (Term::FALSE, Term::TRUE) => self.not(condition),
            (Term::TRUE, _) => self.or(condition, b),
            (_, Term::FALSE) => self.and(condition, a),
            (_, Term::TRUE) => self.implies(condition, a),
            (Term::FALSE, _) => {
                let opposite = self.not(condition);
                self.and(opposite, b)
            }
            _ => self.intern(Node::Ite(condition, a, b), self.sort(a)),
        }
    }

    /// What `term` is when `condition` holds, and when it does not.
    fn branch(&self, condition: Term, term: Term) -> (Term, Term) {
        match self.node(term) {
            _ if term == condition => (Term::TRUE, Term::FALSE),
            Node::Ite(inner, a, b) if inner == condition => (a, b),
            _ => (term, term),
        }
    }

    pub(crate) fn unary(&mut self, operator: Unary, a: Term, to: Sort) -> Term {
        use Unary::*;
        let from = self.sort(a);
        if let Some((condition, x, y)) = self.choice_of_constants(a).filter(|_| from != Sort::BOOL) {
            let [x, y] = [x, y].map(|value| self.constant(to, operator.apply(from, to, value)));
            return self.ite(condition, x, y);
        }
        match (operator, self.node(a)) {
            (_, Node::Constant(value)) => self.constant(to, operator.apply(from, to, value)),
            (Not, Node::Unary(Not, inner)) => inner,
            (Truncate, Node::Unary(first @ (ZeroExtend | SignExtend | Truncate), inner)) => {
                self.resize(inner, to, first == SignExtend)
            }
            (ZeroExtend | SignExtend, Node::Unary(ZeroExtend, inner)) => self.resize(inner, to, false),
            (SignExtend, Node::Unary(SignExtend, inner)) => self.resize(inner, to, true),
            _ => self.intern(Node::Unary(operator, a), to),
        }
    }

    pub(crate) fn binary(&mut self, operator: Binary, mut a: Term, mut b: Term) -> Term {
        let sort = self.sort(a);
        debug_assert_eq!(sort, self.sort(b), "the operands of {operator:?}");
        // Most of a run is concrete, so these are the commonest operations of all.
        match (operator, a, b) {
            (Binary::And, Term::TRUE, other) | (Binary::And, other, Term::TRUE) => return other,
            (Binary::Or, Term::FALSE, other) | (Binary::Or, other, Term::FALSE) => return other,
            _ => {}
        }
        let key = |term| (self.as_constant(term).is_some(), term);
        if operator.is_commutative() && key(a) > key(b) {
            (a, b) = (b, a);
        }
        let result = operator.result_sort(sort);
        let simpler = match (self.as_constant(a), self.as_constant(b)) {
            (Some(x), Some(y)) => Some(self.constant(result, operator.apply(sort, x, y))),
            (None, Some(y)) => self
                .fold_into_choice(a, result, |x| operator.apply(sort, x, y))
                .or_else(|| self.with_constant(operator, a, y)),
            (Some(x), None) => self.fold_into_choice(b, result, |y| operator.apply(sort, x, y)),
            (None, None) => self.with_related(operator, a, b),
        };
        simpler.unwrap_or_else(|| self.intern(Node::Binary(operator, a, b), result))
    }

    /// Applies `operate` to both constants that `choice` may be, if it is such a choice.
    fn fold_into_choice(&mut self, choice: Term, result: Sort, operate: impl Fn(u64) -> u64) -> Option<Term> {
        let (condition, x, y) = self.choice_of_constants(choice)?;
        let [x, y] = [x, y].map(|value| self.constant(result, operate(value)));
        Some(self.ite(condition, x, y))
    }

    fn choice_of_constants(&self, term: Term) -> Option<(Term, u64, u64)> {
        match self.node(term) {
            Node::Constant(_) => None,
            _ if self.sort(term) == Sort::BOOL => Some((term, 1, 0)),
            Node::Ite(condition, a, b) => Some((condition, self.as_constant(a)?, self.as_constant(b)?)),
            Node::Unary(Unary::ZeroExtend, bit) if self.sort(bit) == Sort::BOOL => Some((bit, 1, 0)),
            _ => None,
        }
    }

    fn with_constant(&mut self, operator: Binary, a: Term, y: u64) -> Option<Term> {
        use Binary::*;
        let sort = self.sort(a);
        let (operator, a, y) = match (operator, y) {
            (Or | Xor | Add | Sub | ShiftLeft | LogicalShiftRight | ArithmeticShiftRight, 0) => return Some(a),
            (Mul | SignedDiv | UnsignedDiv, 1) => return Some(a),
            (And | Mul, 0) | (SignedRem | UnsignedRem, 1) => return Some(self.constant(sort, 0)),
            (UnsignedLess | AddOverflows | SubOverflows | MulOverflows, 0) | (MulOverflows, 1) => {
                return Some(Term::FALSE);
            }
            (And, _) if y == sort.mask() => return Some(a),
            (Or, _) if y == sort.mask() => return Some(self.constant(sort, y)),
            (Sub, _) => (Add, a, y.wrapping_neg()),
            (UnsignedRem, _) if y.is_power_of_two() => (And, a, y - 1),
            (UnsignedDiv, _) if y.is_power_of_two() => (LogicalShiftRight, a, y.trailing_zeros().into()),
            _ => {
                let Node::Binary(first, inner, x) = self.node(a) else { return None };
                match (first, operator, self.as_constant(x)?) {
                    (Add | Mul | And | Or | Xor, _, x) if first == operator => (first, inner, first.apply(sort, x, y)),
                    (Add, Equal, x) => (Equal, inner, y.wrapping_sub(x)),
                    _ => return None,
                }
            }
        };
        let constant = self.constant(sort, y);
        Some(self.binary(operator, a, constant))
    }

    fn with_related(&mut self, operator: Binary, a: Term, b: Term) -> Option<Term> {
        use Binary::*;
        let sort = self.sort(a);
        let ((base_a, x), (base_b, y)) = (self.split_offset(a), self.split_offset(b));
        match operator {
            And | Or if a == b => Some(a),
            Xor if a == b => Some(self.constant(sort, 0)),
            SignedLess | UnsignedLess | SubOverflows if a == b => Some(Term::FALSE),
            Equal if base_a == base_b => Some(self.boolean(x == y)),
            Equal if sort != Sort::BOOL && self.may_choose(b, a, MAX_CHOICES_DOWN) => {
                Some(self.equals_choice(a, b, MAX_CHOICES_DOWN))
            }
            Sub if base_a == base_b => Some(self.constant(sort, x.wrapping_sub(y))),
            And if self.are_opposite(a, b) => Some(self.constant(sort, 0)),
            Or | Xor if self.are_opposite(a, b) => Some(self.constant(sort, u64::MAX)),
            Or => self.rejoin(a, b),
            _ => None,
        }
    }

    /// `a == (c ? b : a)` is `c ? a == b : true`. That is how a contract says that a cell has kept its value, and it
    /// would otherwise be proved bit by bit.
    fn equals_choice(&mut self, a: Term, choice: Term, levels: u32) -> Term {
        match self.node(choice) {
            _ if choice == a => Term::TRUE,
            Node::Constant(_) => self.eq(a, choice),
            Node::Ite(condition, then, otherwise) if self.may_choose(choice, a, levels) => {
                let [then, otherwise] = [then, otherwise].map(|side| self.equals_choice(a, side, levels - 1));
                self.ite(condition, then, otherwise)
            }
            _ => self.intern(Node::Binary(Binary::Equal, a.min(choice), a.max(choice)), Sort::BOOL),
        }
    }

    fn may_choose(&self, choice: Term, value: Term, levels: u32) -> bool {
        match self.node(choice) {
            _ if choice == value => true,
            Node::Ite(_, a, b) if levels > 0 => [a, b].into_iter().any(|it| self.may_choose(it, value, levels - 1)),
            _ => false,
        }
    }

    /// `(p && q) || (p && !q)` is `p`: the guard of two branches that meet again.
    fn rejoin(&self, a: Term, b: Term) -> Option<Term> {
        let (Node::Binary(Binary::And, p, q), Node::Binary(Binary::And, r, s)) = (self.node(a), self.node(b)) else {
            return None;
        };
        let pairings = [(p, q, r, s), (p, q, s, r), (q, p, r, s), (q, p, s, r)];
        pairings.into_iter().find(|&(p, q, r, s)| p == r && self.are_opposite(q, s)).map(|(p, ..)| p)
    }

    fn are_opposite(&self, a: Term, b: Term) -> bool {
        self.node(a.max(b)) == Node::Unary(Unary::Not, a.min(b))
    }

    /// `term` as another term plus a constant.
    pub(crate) fn split_offset(&self, term: Term) -> (Term, u64) {
        match self.node(term) {
            Node::Binary(Binary::Add, base, offset) => self.as_constant(offset).map_or((term, 0), |x| (base, x)),
            _ => (term, 0),
        }
    }
}
