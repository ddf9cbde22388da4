//! Decides one goal under many settings of its boolean variables, by a series of depth-first searches.
//!
//! The searches give up once they have cost about as much as bit-blasting the goal would.

use super::blame;
use super::depth_first::DepthFirst;
use super::graph::{Domain, Graph};
use super::residue::Residue;
use crate::range::Range;
use crate::{Budget, Exhausted, Term, Terms};
use std::rc::Rc;

/// How long each search may go on. A *pass* evaluates as many vertices as bit-blasting the goal would make adders, which
/// is about one evaluation of the whole goal.
const FIRST_PASSES: usize = 100;
const FURTHER_PASSES: usize = 400;
const PASSES_FOR_ONE_CHANGE: usize = 300;
const PASSES_FOR_ALL_CHANGES: usize = 500;
const NEARBY_PASSES: usize = 300;
const PASSES_A_VARIABLE: usize = 16;
/// With one variable the search is sure to end, and Varisat is at its worst.
const PASSES_FOR_ONE_VARIABLE: usize = 8000;
const MOST_VERTICES_EVALUATED: usize = 200_000_000;
/// This close to the values as written, sums seldom wrap, so their ranges stay tight.
const NEARBY: i64 = 64;

/// One goal, to be decided under many settings of some boolean variables.
pub struct Pruner {
    graph: Rc<Graph>,
    /// Ascending. A variable's number is its place here.
    variables: Vec<Term>,
    domains: Vec<Domain>,
}

impl Pruner {
    /// `originals` pairs variables, oldest first, with older terms that they stand in for. Those are tried first.
    pub fn new(terms: &Terms, goal: Term, originals: &[(Term, Term)]) -> Self {
        let (graph, variables) = Graph::from_terms(terms, goal, originals);
        let domains = variables.iter().map(|&variable| Some(Range::all(terms.sort(variable)))).collect();
        Self { graph: Rc::new(graph), variables, domains }
    }

    /// Fixes boolean variables, until they are set again.
    pub fn set(&mut self, settings: impl IntoIterator<Item = (Term, bool)>) {
        for (variable, value) in settings {
            if let Ok(number) = self.variables.binary_search(&variable) {
                self.domains[number] = Some(if value { Range::TRUE } else { Range::FALSE });
            }
        }
    }

    /// Makes the settings so far permanent, which shrinks the formula.
    pub fn commit(&mut self) {
        let mut values = Vec::new();
        self.graph.evaluate(&self.domains, &mut values);
        self.graph = Rc::new(Residue::of(&self.graph, &values, true).to_graph());
    }

    /// The variables on which a refutation rests. If the goal cannot hold with the present settings, then it still
    /// cannot until one of these is set differently.
    pub fn blamed(&self) -> Vec<Term> {
        let mut values = Vec::new();
        self.graph.evaluate(&self.domains, &mut values);
        blame::blamed(&self.graph, &values).into_iter().rev().map(|number| self.variables[number]).collect()
    }

    /// Whether the goal can hold. Returns `None` if the searches gave up.
    pub fn decide(&self, budget: &Budget) -> Result<Option<bool>, Exhausted> {
        budget.spend(self.graph.vertices.len() as u64)?;
        let mut values = Vec::new();
        let goal = self.graph.evaluate(&self.domains, &mut values);
        if goal.is_point() {
            return Ok(Some(goal == Range::TRUE));
        }
        let residue = Rc::new(Residue::of(&self.graph, &values, false).to_graph());
        let open: Vec<usize> = residue.variables().map(|(number, _)| number).collect();
        let weight = residue.weight();
        let allowance = |passes: usize| weight.saturating_mul(passes).min(MOST_VERTICES_EVALUATED);

        let as_written: Vec<Domain> = self.domains.iter().map(|domain| domain.filter(|it| it.is_point())).collect();
        self.graph.evaluate(&as_written, &mut values);
        let mut guesses = vec![0; self.variables.len()];
        for (number, id) in self.graph.variables() {
            guesses[number] = 0.clamp(values[id].range.0, values[id].range.1);
        }
        let search = |domains, passes| DepthFirst {
            domains,
            guesses: &guesses,
            allowance: allowance(passes),
            extension: 0,
            budget,
        };
        if open.len() == 1 {
            return search(self.domains.clone(), PASSES_FOR_ONE_VARIABLE).run(&residue);
        }
        let mut first =
            DepthFirst { extension: allowance(FURTHER_PASSES), ..search(self.domains.clone(), FIRST_PASSES) };
        if let Some(answer) = first.run(&residue)? {
            return Ok(Some(answer));
        }
        if self.one_change_is_enough(
            search(as_written, PASSES_FOR_ALL_CHANGES),
            &open,
            allowance(PASSES_FOR_ONE_CHANGE),
        )? {
            return Ok(Some(true));
        }
        let nearby = |(domain, &guess): (&Domain, &i64)| {
            let near = Range(guess.saturating_sub(NEARBY), guess.saturating_add(NEARBY));
            domain.map(|Range(low, high)| Range(near.0.clamp(low, high), near.1.clamp(low, high)))
        };
        let passes = NEARBY_PASSES + PASSES_A_VARIABLE * open.len();
        let near: Vec<_> = self.domains.iter().zip(&guesses).map(nearby).collect();
        // Finding nothing nearby refutes the goal only if all values are nearby, as those of booleans are.
        let covers_all = open.iter().all(|&number| near[number] == self.domains[number]);
        Ok(search(near, passes).run(&residue)?.filter(|&holds| holds || covers_all))
    }

    /// Lets one variable at a time take any value, the latest first, while the others keep the values of their originals.
    fn one_change_is_enough(&self, mut search: DepthFirst, open: &[usize], each: usize) -> Result<bool, Exhausted> {
        for &number in open.iter().rev() {
            let reserve = search.allowance.saturating_sub(each);
            search.domains[number] = self.domains[number];
            search.allowance -= reserve;
            if search.run(&self.graph)? == Some(true) {
                return Ok(true);
            }
            search.domains[number] = None;
            search.allowance += reserve;
        }
        Ok(false)
    }
}
