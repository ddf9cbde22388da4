//! The calls that may still hold the fault, and the next one to ask about.

use crate::techniques::guided::strategy::{Decision, Strategy};
use faultline_api::Judgement;

pub(super) struct Search<'a> {
    parents: &'a [usize],
    /// The innermost call that is known to be wrong.
    pub(super) root: usize,
    answers: Vec<Option<Judgement>>,
    /// For each node of the strategy, the call that it stands for.
    planned: Vec<usize>,
    strategy: Strategy,
    decision: Decision,
}

impl<'a> Search<'a> {
    pub(super) fn new(parents: &'a [usize]) -> Self {
        let (strategy, planned) = (Strategy::optimal(parents), (0..parents.len()).collect());
        Self { parents, root: 0, answers: vec![None; parents.len()], planned, decision: strategy.first(), strategy }
    }

    pub(super) fn next(&self) -> Option<usize> {
        (self.decision.left > 0).then(|| self.planned[self.decision.node])
    }

    pub(super) fn left(&self) -> usize {
        self.decision.left
    }

    /// Records an answer and moves on. If the call was skipped, or was not the one that the strategy asked about, a new
    /// strategy is planned for the calls that remain.
    pub(super) fn answer(&mut self, call: usize, answer: Judgement) {
        self.answers[call] = Some(answer);
        if answer == Judgement::Wrong {
            self.root = call;
        }
        match (answer, self.strategy.after(self.decision).filter(|_| self.next() == Some(call))) {
            (Judgement::Wrong, Some([inside, _])) => self.decision = inside,
            (Judgement::Right, Some([_, elsewhere])) => self.decision = elsewhere,
            _ => {
                let (planned, parents) = self.remaining(false);
                self.strategy = Strategy::optimal(&parents);
                (self.planned, self.decision) = (planned, self.strategy.first());
            }
        }
    }

    /// Returns the calls that may still hold the fault, and the parent of each as an index into that list. Without
    /// `with_skipped`, a skipped call is left out and counts as part of its caller.
    pub(super) fn remaining(&self, with_skipped: bool) -> (Vec<usize>, Vec<usize>) {
        let (mut calls, mut parents) = (vec![self.root], vec![0]);
        let mut place = vec![None; self.parents.len()];
        place[self.root] = Some(0);
        for call in self.root + 1..self.parents.len() {
            let Some(parent) = place[self.parents[call]] else { continue };
            match self.answers[call] {
                Some(Judgement::Right) => {}
                Some(Judgement::Skipped) if !with_skipped => place[call] = Some(parent),
                _ => {
                    place[call] = Some(calls.len());
                    calls.push(call);
                    parents.push(parent);
                }
            }
        }
        (calls, parents)
    }
}
