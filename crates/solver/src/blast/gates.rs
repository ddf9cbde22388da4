//! Gates with constant folding and structural hashing, written out as clauses (Tseitin, 1968).

use rustc_hash::FxHashMap;
use varisat::{CnfFormula, ExtendFormula, Lit, Var};

use crate::few::sort_few;

#[derive(PartialEq, Eq, Hash)]
enum Gate {
    And(Lit, Lit),
    Xor(Lit, Lit),
    Mux(Lit, Lit, Lit),
    Majority(Lit, Lit, Lit),
}

/// A growing formula. Its first variable is true, so that constants are literals too.
pub(crate) struct Circuit {
    /// Clauses that no SAT solver has seen yet, after those that one has.
    batches: Vec<CnfFormula>,
    clauses: usize,
    variables: usize,
    gates: FxHashMap<Gate, Lit>,
}

pub(crate) fn bit(value: bool) -> Lit {
    Var::from_index(0).lit(value)
}

pub(crate) fn known(literal: Lit) -> Option<bool> {
    (literal.index() == 0).then(|| literal.is_positive())
}

impl Circuit {
    pub(crate) fn new() -> Self {
        let mut first = CnfFormula::new();
        first.add_clause(&[bit(true)]);
        Self { batches: vec![first], clauses: 1, variables: 1, gates: FxHashMap::default() }
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    pub(crate) fn clauses(&self) -> usize {
        self.clauses
    }

    /// All clauses so far. Later ones go to new batches, so a reader can resume where it stopped.
    pub(crate) fn seal(&mut self) -> &[CnfFormula] {
        self.batches.push(CnfFormula::new());
        &self.batches[..self.batches.len() - 1]
    }

    pub(crate) fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Var::from_index(self.variables - 1).positive()
    }

    pub(crate) fn clause(&mut self, literals: &[Lit]) {
        if !literals.contains(&bit(true)) {
            self.clauses += 1;
            self.batches.last_mut().expect("there is always an open batch").add_clause(literals);
        }
    }

    pub(crate) fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        match known(a) {
            Some(true) => b,
            _ if a == b => a,
            None if a != !b => self.gate(Gate::And(a, b)),
            _ => bit(false),
        }
    }

    pub(crate) fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub(crate) fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        match known(a) {
            Some(value) => b ^ value,
            None if a.var() == b.var() => bit(a != b),
            None => self.gate(Gate::Xor(a.var().positive(), b.var().positive())) ^ (a.is_positive() != b.is_positive()),
        }
    }

    /// `a` if `condition` holds, and otherwise `b`.
    pub(crate) fn mux(&mut self, condition: Lit, a: Lit, b: Lit) -> Lit {
        match (known(condition), known(a), known(b)) {
            (Some(true), ..) => a,
            (Some(false), ..) => b,
            _ if a == b => a,
            (_, Some(value), _) => self.and(!condition, b ^ value) ^ value,
            (_, _, Some(_)) => self.mux(!condition, b, a),
            _ if a == !b => self.xor(condition, b),
            _ if condition.is_negative() => self.gate(Gate::Mux(!condition, b, a)),
            _ => self.gate(Gate::Mux(condition, a, b)),
        }
    }

    /// Whether at least two hold: a full adder's carry.
    pub(crate) fn majority(&mut self, a: Lit, b: Lit, c: Lit) -> Lit {
        let mut sorted = [a, b, c];
        sort_few(&mut sorted, |&literal| literal);
        let [a, b, c] = sorted;
        match known(a) {
            Some(true) => self.or(b, c),
            Some(false) => self.and(b, c),
            None if a == b || b == c => b,
            None if a == !b => c,
            None if b == !c => a,
            None if a.is_negative() => !self.gate(Gate::Majority(!a, !b, !c)),
            None => self.gate(Gate::Majority(a, b, c)),
        }
    }

    pub(crate) fn any(&mut self, literals: &[Lit]) -> Lit {
        literals.iter().fold(bit(false), |any, &literal| self.or(any, literal))
    }

    pub(crate) fn all(&mut self, literals: &[Lit]) -> Lit {
        literals.iter().fold(bit(true), |all, &literal| self.and(all, literal))
    }

    fn gate(&mut self, gate: Gate) -> Lit {
        if let Some(&output) = self.gates.get(&gate) {
            return output;
        }
        let z = self.fresh();
        let clauses: &[&[Lit]] = match gate {
            Gate::And(a, b) => &[&[!z, a], &[!z, b], &[z, !a, !b]],
            Gate::Xor(a, b) => &[&[!z, a, b], &[!z, !a, !b], &[z, !a, b], &[z, a, !b]],
            // The last two are implied, but propagate when the branches agree.
            Gate::Mux(c, a, b) => &[&[!c, !a, z], &[!c, a, !z], &[c, !b, z], &[c, b, !z], &[!a, !b, z], &[a, b, !z]],
            Gate::Majority(a, b, c) => {
                &[&[!a, !b, z], &[!a, !c, z], &[!b, !c, z], &[a, b, !z], &[a, c, !z], &[b, c, !z]]
            }
        };
        clauses.iter().for_each(|clause| self.clause(clause));
        self.gates.insert(gate, z);
        z
    }
}
