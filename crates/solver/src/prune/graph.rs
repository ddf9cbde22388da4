//! A formula as a list of vertices, which can be evaluated over ranges.

use super::guards::{self, Guard};
use crate::range::Range;
use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};

/// The index of a vertex in a graph. Operands come before the vertices that use them.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Constant(i64),
    /// The variable's number, and its *original* if it has one: the vertex whose value the variable replaces.
    Variable(u32, Option<Id>),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Ite(Id, Id, Id),
}

/// The values that a variable may take. `None` makes it equal to its original, or leaves it free if it has none.
pub(super) type Domain = Option<Range>;

/// What evaluation found out about one vertex.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) range: Range,
    /// The first vertex that is known to be equal to this one.
    pub(super) source: Id,
}

/// A formula. Its *goal* is that all of its requirements are met.
pub(crate) struct Graph {
    pub(super) vertices: Vec<(Operation, Sort)>,
    /// Each requirement is a boolean vertex and the value that it must have. They are sorted by vertex.
    pub(super) requirements: Vec<(Id, bool)>,
    pub(super) guards: Vec<Guard>,
}

impl Operation {
    /// Returns this operation with each vertex that it mentions replaced by the `name` of that vertex.
    #[inline(always)]
    pub(super) fn renamed(self, mut name: impl FnMut(Id) -> Id) -> Self {
        match self {
            Self::Constant(_) => self,
            Self::Variable(number, original) => Self::Variable(number, original.map(name)),
            Self::Unary(operator, a) => Self::Unary(operator, name(a)),
            Self::Binary(operator, a, b) => Self::Binary(operator, name(a), name(b)),
            Self::Ite(condition, a, b) => Self::Ite(name(condition), name(a), name(b)),
        }
    }
}

pub(super) fn sort_requirements(requirements: &mut [(Id, bool)]) {
    requirements.sort_unstable_by_key(|&(id, _)| id);
}

impl Graph {
    pub(crate) fn new(vertices: Vec<(Operation, Sort)>, mut requirements: Vec<(Id, bool)>) -> Self {
        sort_requirements(&mut requirements);
        Self { guards: guards::find(&vertices, &requirements), vertices, requirements }
    }

    /// Returns the graph that requires `goal` to be true, and its variables in the order of their numbers.
    /// `originals` pairs variables with their originals, and must be sorted by variable.
    pub(super) fn from_terms(terms: &Terms, goal: Term, originals: &[(Term, Term)]) -> (Self, Vec<Term>) {
        let roots: Vec<Term> = originals.iter().map(|pair| pair.1).chain([goal]).collect();
        let (mut ids, mut vertices, mut variables) = (vec![0; terms.count()], Vec::new(), Vec::new());
        for term in terms.cone(&roots, |_| false) {
            let (sort, id) = (terms.sort(term), |term: Term| ids[term.index()]);
            let operation = match terms.node(term) {
                Node::Constant(bits) => Operation::Constant(Range::of_bits(sort, bits).0),
                Node::Variable(_) => {
                    let original = originals.binary_search_by_key(&term, |pair| pair.0).map(|at| originals[at].1);
                    variables.push(term);
                    Operation::Variable(variables.len() as u32 - 1, original.ok().filter(|&it| it < term).map(id))
                }
                Node::Unary(operator, a) => Operation::Unary(operator, id(a)),
                Node::Binary(operator, a, b) => Operation::Binary(operator, id(a), id(b)),
                Node::Ite(condition, a, b) => Operation::Ite(id(condition), id(a), id(b)),
            };
            ids[term.index()] = vertices.len() as Id;
            vertices.push((operation, sort));
        }
        (Self::new(vertices, vec![(ids[goal.index()], true)]), variables)
    }

    /// Fills `values` with the value of every vertex, and returns the range of the goal.
    pub(super) fn evaluate(&self, domains: &[Domain], values: &mut Vec<Value>) -> Range {
        values.clear();
        values.reserve(self.vertices.len());
        for _ in &self.vertices {
            values.push(self.next_value(Guard::Never, |variable| domains[variable], true, values));
        }
        let mut goal = Range::TRUE;
        for &(id, wanted) in &self.requirements {
            goal = with_requirement(goal, values[id as usize].range, wanted);
        }
        goal
    }

    /// Like [`Self::evaluate`], but assumes that no forbidden overflow happens. The `values` are then narrower, but
    /// are valid only where the goal holds. They end at the first requirement that is false, or else at the last one.
    /// [`super::search::Order::FOLLOWS_BRANCHES`] explains `follows_branches`.
    #[inline(always)]
    pub(super) fn evaluate_for_goal(
        &self,
        domain: impl Fn(usize) -> Domain,
        follows_branches: bool,
        values: &mut Vec<Value>,
    ) -> Range {
        values.clear();
        values.reserve(self.vertices.len());
        let mut goal = Range::TRUE;
        for &(id, wanted) in &self.requirements {
            while values.len() <= id as usize {
                values.push(self.next_value(self.guards[values.len()], &domain, follows_branches, values));
            }
            goal = with_requirement(goal, values[id as usize].range, wanted);
            if goal == Range::FALSE {
                break;
            }
        }
        goal
    }

    /// Evaluates the first vertex that is not yet in `values`. The search spends most of its time here.
    #[inline(always)]
    fn next_value(
        &self,
        guard: Guard,
        domain: impl Fn(usize) -> Domain,
        follows_branches: bool,
        values: &[Value],
    ) -> Value {
        let (operation, sort) = self.vertices[values.len()];
        let of = |id: Id| values[id as usize];
        let own = |range| Value { range, source: values.len() as Id };
        let sort_of = |id: Id| self.vertices[id as usize].1;
        match operation {
            Operation::Constant(number) => own(Range(number, number)),
            Operation::Variable(number, original) => match (domain(number as usize), original) {
                (Some(range), _) => own(range),
                (None, Some(original)) => of(original),
                (None, None) => own(Range::all(sort)),
            },
            Operation::Unary(operator, a) => own(Range::unary(operator, sort_of(a), sort, of(a).range)),
            Operation::Binary(operator, a, b) => {
                let (x, y) = (of(a), of(b));
                let are_one = if follows_branches { x.source == y.source } else { a == b };
                let is_guarded = || match guard {
                    Guard::Never => false,
                    Guard::Always => true,
                    Guard::When(condition) => follows_branches && of(condition).range == Range::TRUE,
                };
                match operator {
                    Binary::Add | Binary::Sub | Binary::Mul if is_guarded() => {
                        own(Range::without_overflow(operator, sort, x.range, y.range, are_one))
                    }
                    Binary::And if follows_branches && sort == Sort::BOOL && x.range == Range::TRUE => y,
                    Binary::And if follows_branches && sort == Sort::BOOL && y.range == Range::TRUE => x,
                    Binary::Or if follows_branches && x.range == Range::FALSE => y,
                    Binary::Or if follows_branches && y.range == Range::FALSE => x,
                    _ => own(Range::binary(operator, sort_of(a), x.range, y.range, are_one)),
                }
            }
            Operation::Ite(condition, a, b) => match of(condition).range {
                Range::TRUE => of(a),
                Range::FALSE => of(b),
                _ if of(a).source == of(b).source => of(a),
                _ => own(of(a).range.hull(of(b).range)),
            },
        }
    }

    /// Estimates how large the circuit would be if this graph were bit-blasted, counted in adders.
    pub(super) fn weight(&self) -> usize {
        let is_constant = |id: Id| matches!(self.vertices[id as usize].0, Operation::Constant(_));
        let quarters = self.vertices.iter().map(|&(operation, sort)| match operation {
            Operation::Binary(Binary::Mul | Binary::MulOverflows, a, b) if !is_constant(a) && !is_constant(b) => 64,
            Operation::Binary(Binary::SignedDiv | Binary::SignedRem, ..) => 32,
            Operation::Binary(_, a, _) if self.vertices[a as usize].1 != Sort::BOOL => 4,
            Operation::Ite(..) if sort != Sort::BOOL => 4,
            _ => 1,
        });
        quarters.sum::<usize>().div_ceil(4)
    }

    /// Returns the number and the vertex of each variable, oldest first.
    pub(super) fn variables(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.vertices.iter().enumerate().filter_map(|(id, vertex)| match vertex.0 {
            Operation::Variable(number, _) => Some((number as usize, id)),
            _ => None,
        })
    }
}

/// Returns the range of `goal && vertex == wanted`, where `range` is that of the boolean vertex.
fn with_requirement(goal: Range, range: Range, wanted: bool) -> Range {
    if !range.is_point() {
        Range(0, goal.1)
    } else if (range.0 != 0) == wanted {
        goal
    } else {
        Range::FALSE
    }
}
