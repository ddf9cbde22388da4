//! What a path's goal depends on by way of something that the solver does not follow.
//!
//! The result of `pow`, the length of a string and the way that library code goes all keep the values that they had on
//! the run. So no correction set can name an assignment that matters only through one of them. To find those, the path
//! is encoded again, with a variable for each such result. That system is never solved, only walked as a graph.

use super::evaluate::Evaluator;
use super::steps::Encoder;
use super::{Encoding, Options};
use faultline_exec::Machine;
use faultline_solver::{Budget, Exhausted, Term};
use rustc_hash::{FxHashMap, FxHashSet};

/// A result that the solver does not follow.
pub(super) struct Unfollowed {
    variable: Term,
    operands: Vec<Term>,
    /// The function that gave it.
    name: String,
}

/// An assignment that matters to the goal by way of a function that the solver does not follow.
#[derive(Clone, Debug)]
pub struct Dependence {
    /// The position of the assignment in the encoding.
    pub index: usize,
    pub through: String,
}

pub struct Dependences {
    pub encoding: Encoding,
    unfollowed: Vec<Unfollowed>,
    /// For each piece of the output, where it ends and what it was made from.
    output: Vec<(usize, Term)>,
}

impl Dependences {
    /// Follows the run of a machine that has not started. The assignments are those that [`super::encode`] finds.
    pub fn trace(machine: Machine, options: Options, budget: &Budget) -> Result<Self, Exhausted> {
        let mut encoder = Encoder::new(machine, options);
        encoder.shadow.unfollowed = Some(Default::default());
        let Encoder { encoding, shadow, mut texts, .. } = encoder.run(budget)?;
        texts.extend(encoding.printed.iter().filter_map(|piece| Some((piece.bytes.end, piece.number?.0))));
        Ok(Self { encoding, unfollowed: shadow.unfollowed.unwrap_or_default().into_inner(), output: texts })
    }

    /// The dependences of the hard constraints, in the order of the run. If the output goes wrong at some byte, those
    /// of the output from there on are among them.
    pub fn of_goal(&self, wrong_from: Option<usize>, budget: &Budget) -> Result<Vec<Dependence>, Exhausted> {
        let Encoding { terms, system, .. } = &self.encoding;
        let soft: FxHashMap<_, _> = system.soft.iter().enumerate().map(|(index, it)| (it.variable, index)).collect();
        let unfollowed: FxHashMap<_, _> = self.unfollowed.iter().map(|it| (it.variable, it)).collect();
        let wrong = self.output.iter().filter(|piece| wrong_from.is_some_and(|start| piece.0 >= start));
        let goal: Vec<_> = system.hard.iter().copied().chain(wrong.map(|piece| piece.1)).collect();

        let mut pending: Vec<_> = terms.free_variables(&goal).into_iter().map(|it| (it, None::<&str>)).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some((variable, through)) = pending.pop() {
            if !seen.insert((variable, through.is_some())) {
                continue;
            }
            let (sources, through) = match (soft.get(&variable), unfollowed.get(&variable)) {
                (Some(&index), _) => {
                    found.extend(through.map(|name| Dependence { index, through: name.to_owned() }));
                    (terms.free_variables(&[system.soft[index].value]), through)
                }
                (_, Some(result)) => (terms.free_variables(&result.operands), through.or(Some(&result.name))),
                _ => continue,
            };
            budget.spend(4 * (1 + sources.len() as u64))?;
            pending.extend(sources.into_iter().map(|source| (source, through)));
        }
        found.sort_by_key(|dependence| dependence.index);
        Ok(found)
    }
}

impl Evaluator<'_> {
    /// The term for a result that the function `name` made from `operands`, and that the solver takes to be `result`.
    pub(super) fn unfollowed(&mut self, name: &str, result: Term, mut operands: Vec<Term>) -> Term {
        operands.retain(|&operand| self.terms.as_constant(operand).is_none());
        if operands.is_empty() {
            return result;
        }
        self.shadow.has_unfollowed.set(true);
        let Some(traced) = &self.shadow.unfollowed else { return result };
        let variable = self.terms.variable(name, self.terms.sort(result));
        operands.push(result);
        traced.borrow_mut().push(Unfollowed { variable, operands, name: name.to_owned() });
        variable
    }
}

impl Encoder<'_> {
    /// The name of the library function that the user's code called.
    fn routine(&self) -> String {
        let frames = self.machine.frames().rev().take_while(|frame| frame.is_library());
        frames.last().map(|frame| frame.function.name.clone()).unwrap_or_default()
    }

    /// Notes a condition of library code. Whatever that code does from here on depends on it.
    pub(super) fn note_way(&mut self, condition: Term) {
        let (name, way) = (self.routine(), self.way);
        self.way = self.evaluate(|evaluator| evaluator.unfollowed(&name, Term::TRUE, vec![way, condition]));
    }

    /// The term for something that the running code stores or returns.
    pub(super) fn by_this_way(&mut self, term: Term) -> Term {
        if self.way == Term::TRUE
            || !self.machine.is_in_library()
            || self.shadow.references.borrow().contains_key(&term)
        {
            return term;
        }
        let (name, way) = (self.routine(), self.way);
        self.evaluate(|evaluator| evaluator.unfollowed(&name, term, vec![way]))
    }
}
