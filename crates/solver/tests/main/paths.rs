//! Building systems as an encoder would.

use std::ops::ControlFlow;

use faultline_solver::{Budget, Correction, Definition, Model, Sort, System, Term, Terms};

pub(crate) type Operator = fn(&mut Terms, Term, Term) -> Term;

pub(crate) struct Path {
    pub(crate) terms: Terms,
    pub(crate) system: System,
    pub(crate) sort: Sort,
    pub(crate) wrap_around: bool,
    /// The values on the run.
    pub(crate) run: Model,
    demand: Term,
}

impl Path {
    pub(crate) fn new(width: u32) -> Self {
        let (terms, system, run) = Default::default();
        Self { terms, system, sort: Sort::bits(width), wrap_around: false, run, demand: Term::TRUE }
    }

    pub(crate) fn number(&mut self, value: i64) -> Term {
        self.terms.constant(self.sort, value as u64)
    }

    pub(crate) fn add(&mut self, a: Term, b: Term) -> Term {
        self.checked(Terms::add, Terms::add_overflows, a, b)
    }

    pub(crate) fn sub(&mut self, a: Term, b: Term) -> Term {
        self.checked(Terms::sub, Terms::sub_overflows, a, b)
    }

    pub(crate) fn mul(&mut self, a: Term, b: Term) -> Term {
        self.checked(Terms::mul, Terms::mul_overflows, a, b)
    }

    pub(crate) fn div(&mut self, a: Term, b: Term) -> Term {
        let zero = self.number(0);
        let defined = self.terms.ne(b, zero);
        self.demand_if_it_held(defined);
        self.terms.sdiv(a, b)
    }

    fn checked(&mut self, operator: Operator, overflows: Operator, a: Term, b: Term) -> Term {
        let (result, overflows) = (operator(&mut self.terms, a, b), overflows(&mut self.terms, a, b));
        let fits = self.terms.not(overflows);
        if !self.wrap_around {
            self.demand_if_it_held(fits);
        }
        result
    }

    fn demand_if_it_held(&mut self, demand: Term) {
        if self.terms.evaluate(demand, &self.run) == 1 {
            self.demand = self.terms.and(self.demand, demand);
        }
    }

    pub(crate) fn assign(&mut self, name: impl Into<String>, value: Term) -> Term {
        let variable = self.terms.variable(name, self.terms.sort(value));
        self.run.set(variable, self.terms.evaluate(value, &self.run));
        self.system.soft.push(Definition { variable, value, demand: std::mem::replace(&mut self.demand, Term::TRUE) });
        variable
    }

    pub(crate) fn set(&mut self, name: impl Into<String>, value: i64) -> Term {
        let value = self.number(value);
        self.assign(name, value)
    }

    pub(crate) fn require(&mut self, relation: Operator, a: Term, b: Term) {
        let holds = relation(&mut self.terms, a, b);
        self.system.hard.push(self.terms.and(holds, std::mem::replace(&mut self.demand, Term::TRUE)));
    }

    pub(crate) fn is_violated(&self) -> bool {
        self.terms.evaluate_all(&self.system.hard, &self.run).contains(&0)
    }

    /// Whether the system holds when `members` take `values` and the rest is run again.
    pub(crate) fn is_corrected_by(&self, members: &[usize], values: &[u64]) -> bool {
        let mut model = Model::default();
        for (index, definition) in self.system.soft.iter().enumerate() {
            let value = match members.iter().position(|&member| member == index) {
                Some(position) => values[position],
                None if self.terms.evaluate(definition.demand, &model) == 0 => return false,
                None => self.terms.evaluate(definition.value, &model),
            };
            model.set(definition.variable, value);
        }
        !self.terms.evaluate_all(&self.system.hard, &model).contains(&0)
    }

    /// The fast algorithm's answers. A spread of their witnesses is checked.
    pub(crate) fn fast(&mut self, max_size: usize) -> Vec<Correction> {
        let mut all = Vec::new();
        self.system.correction_sets(&self.terms, max_size, &Budget::unlimited(), into(&mut all)).unwrap();
        for correction in all.iter().step_by(1 + all.len() / 50) {
            assert!(self.is_corrected_by(&correction.members, &correction.values), "{correction:?}");
        }
        all
    }

    pub(crate) fn plain(&mut self, max_size: usize) -> Vec<Correction> {
        let mut all = Vec::new();
        self.system
            .plain_correction_sets(&mut self.terms, max_size, &Budget::unlimited(), into(&mut all), drop)
            .unwrap();
        assert!(all.iter().all(|correction| self.is_corrected_by(&correction.members, &correction.values)));
        all
    }
}

/// A callback that collects what it is given.
pub(crate) fn into<T>(all: &mut Vec<T>) -> impl FnMut(T) -> ControlFlow<()> {
    |item| {
        all.push(item);
        ControlFlow::Continue(())
    }
}

pub(crate) fn members(corrections: Vec<Correction>) -> Vec<Vec<usize>> {
    corrections.into_iter().map(|correction| correction.members).collect()
}

/// The minimal sets of at most `max_size` numbers below `count` that pass `test`, by size and then in order.
pub(crate) fn minimal_sets(count: usize, max_size: usize, test: impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    let (mut minimal, mut failed): (Vec<Vec<usize>>, Vec<Vec<usize>>) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..max_size {
        for parent in std::mem::take(&mut failed) {
            for added in parent.last().map_or(0, |last| last + 1)..count {
                let set = [&parent[..], &[added]].concat();
                if !minimal.iter().any(|smaller| smaller.iter().all(|member| set.contains(member))) {
                    if test(&set) { minimal.push(set) } else { failed.push(set) }
                }
            }
        }
    }
    minimal
}
