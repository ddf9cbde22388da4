//! The state of a bundle of paths: its guard, how two are merged, and how runs leave one.

use super::data::INDEX;
use super::memory::Memory;
use super::{Encoder, End, Ending};
use faultline_exec::Occurrence;
use faultline_ir::{FuncId, LocalId};
use faultline_solver::Term;
use std::collections::BTreeMap;

/// A number, or a pointer's offset with the number of its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub(super) bits: Term,
    pub(super) object: Option<Term>,
}

impl From<Term> for Value {
    fn from(bits: Term) -> Self {
        Self { bits, object: None }
    }
}

impl Value {
    /// Zero or null, of any type: a read widens it.
    pub(super) const ZERO: Self = Self { bits: Term::FALSE, object: None };
}

/// Something that a run counts as it goes. It starts at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cursor {
    Nondet,
    Stdin,
    /// Where the text of an unknown standard input stands: see `io`.
    StdinMode,
    /// It is 1 once a `Scanner` has been closed.
    StdinClosed,
    Declared(FuncId, LocalId),
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) guard: Guard,
    /// Of the current frame.
    pub(super) locals: Vec<Value>,
    pub(super) memory: Memory,
    pub(super) cursors: BTreeMap<Cursor, Term>,
    pub(super) result: Option<Value>,
}

/// A conjunction of branch conditions, as a node in the tree of [`Guards`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Guard(usize);

struct GuardNode {
    parent: Guard,
    conjunct: Term,
    whole: Term,
}

/// Guards share their prefixes, so two states are told apart by the conditions on which they differ, and no others.
pub(super) struct Guards(Vec<GuardNode>);

impl Default for Guards {
    fn default() -> Self {
        Self(vec![GuardNode { parent: Guard(0), conjunct: Term::TRUE, whole: Term::TRUE }])
    }
}

impl Encoder<'_> {
    pub(super) fn narrowed(&mut self, parent: Guard, conjunct: Term) -> Guard {
        if conjunct == Term::TRUE {
            return parent;
        }
        let whole = self.terms.and(self.guards.0[parent.0].whole, conjunct);
        self.guards.0.push(GuardNode { parent, conjunct, whole });
        Guard(self.guards.0.len() - 1)
    }

    /// Makes the union of some disjoint states the current one. The latest are merged first, since they forked last.
    pub(super) fn resume(&mut self, states: Vec<State>) {
        let merged = states.into_iter().rev().reduce(|later, earlier| self.merge(earlier, later));
        self.dead = merged.is_none();
        self.state = merged.unwrap_or_default();
    }

    fn merge(&mut self, mut a: State, b: State) -> State {
        let (mut guards, mut own) = ([a.guard, b.guard], [Term::TRUE; 2]);
        while guards[0] != guards[1] {
            let younger = usize::from(guards[1].0 > guards[0].0);
            let node = &self.guards.0[guards[younger].0];
            (guards[younger], own[younger]) = (node.parent, self.terms.and(own[younger], node.conjunct));
        }
        let (is_a, either) = (own[0], self.terms.or(own[0], own[1]));
        a.guard = self.narrowed(guards[0], either);
        self.spend(a.locals.len() / 8 + b.memory.len() / 2 + 1);
        for (mine, theirs) in a.locals.iter_mut().zip(b.locals) {
            *mine = self.choose(is_a, *mine, theirs);
        }
        self.merge_memory(is_a, &mut a.memory, &b.memory);
        let start = self.terms.constant(INDEX, 0);
        for cursor in a.cursors.keys().chain(b.cursors.keys()).copied().collect::<std::collections::BTreeSet<_>>() {
            let [mine, theirs] = [&a.cursors, &b.cursors].map(|it| it.get(&cursor).copied().unwrap_or(start));
            a.cursors.insert(cursor, self.choose_index(is_a, mine, theirs));
        }
        a.result = match (a.result, b.result) {
            (Some(mine), Some(theirs)) => Some(self.choose(is_a, mine, theirs)),
            (mine, theirs) => mine.or(theirs),
        };
        a
    }

    pub(super) fn choose(&mut self, condition: Term, a: Value, b: Value) -> Value {
        if a == b {
            return a;
        }
        let sort = self.terms.sort(a.bits).max(self.terms.sort(b.bits));
        let [x, y] = [a.bits, b.bits].map(|bits| self.terms.resize(bits, sort, false));
        let object = a.object.or(b.object).map(|_| {
            let [x, y] = [a, b].map(|pointer| self.object_of(pointer));
            self.choose_index(condition, x, y)
        });
        Value { bits: self.terms.ite(condition, x, y), object }
    }

    pub(super) fn occurrence(&self) -> Occurrence {
        Occurrence { site: self.frame.errand.map_or(self.scope.site, |errand| errand.0), context: self.frame.context() }
    }

    /// The current paths, narrowed to the part of an expression that is being evaluated.
    fn here(&mut self) -> Term {
        let guard = if self.dead { Term::FALSE } else { self.guards.0[self.state.guard.0].whole };
        self.terms.and(guard, self.scope.within)
    }

    pub(super) fn reached(&mut self) -> Term {
        let here = self.here();
        self.terms.and(self.alive, here)
    }

    /// Takes out the runs that are here and meet the condition, and returns them.
    pub(super) fn drop_runs(&mut self, condition: Term) -> Term {
        let here = self.here();
        let leaving = self.terms.and(here, condition);
        let (dropped, staying) = (self.terms.and(self.alive, leaving), self.terms.not(leaving));
        self.alive = self.terms.and(self.alive, staying);
        self.dead |= condition == Term::TRUE && self.scope.within == Term::TRUE;
        dropped
    }

    /// Ends the runs that are here and meet the condition.
    pub(super) fn end(&mut self, end: End, condition: Term) {
        if condition == Term::FALSE || self.note_in_probe(end, condition) {
            return;
        }
        let when = self.drop_runs(condition);
        let out = &mut self.out;
        let total = match end {
            _ if when == Term::FALSE => return,
            End::Excluded => &mut out.excluded,
            End::Cut => &mut out.cut,
            End::Inexact => &mut out.inexact,
            End::Unsupported(_) => &mut out.unsupported,
            _ if self.assumed > 0 => return,
            _ => &mut out.fails,
        };
        *total = self.terms.or(*total, when);
        let at = self.occurrence();
        self.out.endings.push(Ending { end, at, when });
    }

    pub(super) fn require(&mut self, end: End, condition: Term) {
        let broken = self.terms.not(condition);
        self.end(end, broken);
    }
}
