//! The machine as it is found: its states, and the calls that lead between them or fail.

use super::history::History;
use faultline_exec::{Case, Datum};
use faultline_ir::SiteId;
use faultline_solver::{Term, Terms};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

/// A set of actions, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Enabled(u64);

impl Enabled {
    pub(super) fn contains(self, action: usize) -> bool {
        self.0 >> action & 1 == 1
    }

    pub(super) fn with(self, action: usize) -> Self {
        Self(self.0 | 1 << action)
    }

    pub(super) fn actions(self) -> impl Iterator<Item = usize> {
        (0..64).filter(move |&action| self.contains(action))
    }

    pub(super) fn names(self, names: &[String]) -> Vec<String> {
        self.actions().map(|action| names[action].clone()).collect()
    }

    /// Writes the set as in `{add, drop}`.
    pub(super) fn text(self, names: &[String]) -> String {
        format!("{{{}}}", self.names(names).join(", "))
    }

    /// A term which says that the `bits` of the actions in this set are true, and all the others false.
    pub(super) fn term(self, terms: &mut Terms, bits: &[Term]) -> Term {
        bits.iter().enumerate().fold(Term::TRUE, |all, (action, &bit)| {
            let wanted = if self.contains(action) { bit } else { terms.not(bit) };
            terms.and(all, wanted)
        })
    }
}

impl FromIterator<bool> for Enabled {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        bits.into_iter().enumerate().filter(|bit| bit.1).fold(Self::default(), |set, (action, _)| set.with(action))
    }
}

/// A call of one operation on one input. For an action, the globals of the case hold the fields' values before the
/// call.
#[derive(Clone)]
pub(super) struct Call {
    pub(super) operation: usize,
    pub(super) case: Case,
    /// If the module has a heap, these calls make the state, and the fields' values are only for show.
    pub(super) earlier: History,
}

impl Call {
    /// The earlier calls, and then this one.
    pub(super) fn history(&self) -> History {
        self.earlier.iter().cloned().chain([(self.operation, self.case.arguments.clone())]).collect()
    }

    pub(super) fn fields(&self) -> Vec<Datum> {
        self.case.globals.iter().map(|global| global.1.clone()).collect()
    }
}

/// Something that an operation can do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Behaviour {
    Edge(Edge),
    Fault { operation: usize, site: SiteId },
}

/// A call that leads from one state to another. For a constructor, `from` is `None`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) from: Option<Enabled>,
    pub(super) operation: usize,
    pub(super) to: Enabled,
}

/// A call that the interpreter has run, with the state that it was made in.
#[derive(Clone)]
pub(super) struct Witness {
    pub(super) from: Option<Enabled>,
    pub(super) call: Call,
    pub(super) behaviour: Behaviour,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// A call that shows the behaviour. An edge that has none is uncertain.
    pub(super) witness: Option<Witness>,
    /// A sequence of calls that starts with a constructor and ends with the witness. It is empty if none is known.
    pub(super) sequence: Vec<Witness>,
}

#[derive(Default)]
pub(super) struct Machine {
    pub(super) states: IndexSet<Enabled, FxBuildHasher>,
    pub(super) behaviours: IndexMap<Behaviour, Evidence, FxBuildHasher>,
    /// Whether the exploration finished, so that every action of every state has been asked about.
    pub(super) is_whole: bool,
}

impl Machine {
    /// Adds a behaviour that cannot be ruled out.
    pub(super) fn allow(&mut self, behaviour: Behaviour) -> &mut Evidence {
        if let Behaviour::Edge(edge) = behaviour {
            self.states.insert(edge.to);
        }
        self.behaviours.entry(behaviour).or_default()
    }

    /// Adds a behaviour that was seen, unless it starts in a state that the machine lacks.
    pub(super) fn show(&mut self, witness: Witness) {
        if witness.from.is_none_or(|from| self.states.contains(&from)) {
            self.allow(witness.behaviour).witness.get_or_insert(witness);
        }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Edge, &Evidence)> {
        self.behaviours.iter().filter_map(|(behaviour, evidence)| match behaviour {
            Behaviour::Edge(edge) => Some((*edge, evidence)),
            Behaviour::Fault { .. } => None,
        })
    }

    /// The behaviours that no sequence is known to reach.
    pub(super) fn unreached(&self) -> impl Iterator<Item = Behaviour> {
        self.behaviours.iter().filter(|(_, evidence)| evidence.sequence.is_empty()).map(|(behaviour, _)| *behaviour)
    }
}
