//! A formula as a dense list, which is evaluated over ranges and shrinks as its parts become known.

use super::guards::{self, Guard};
use crate::range::Range;
use crate::term::{Binary, Node, Unary};
use crate::{Sort, Term, Terms};

/// A place in a graph. Operands come before their users.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Constant(i64),
    /// Its number, and what it stands in for.
    Variable(u32, Option<Id>),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Ite(Id, Id, Id),
}

/// What a variable may be. With `None` it is what it stands in for.
pub(super) type Domain = Option<Range>;

#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) range: Range,
    /// The first vertex that is known to be equal to this one.
    pub(super) source: Id,
}

pub(super) struct Graph {
    pub(super) vertices: Vec<(Operation, Sort)>,
    pub(super) goal: Id,
    guards: Vec<Guard>,
}

impl Operation {
    fn renamed(self, mut name: impl FnMut(Id) -> Id) -> Self {
        match self {
            Self::Constant(_) => self,
            Self::Variable(number, original) => Self::Variable(number, original.map(name)),
            Self::Unary(operator, a) => Self::Unary(operator, name(a)),
            Self::Binary(operator, a, b) => Self::Binary(operator, name(a), name(b)),
            Self::Ite(condition, a, b) => Self::Ite(name(condition), name(a), name(b)),
        }
    }
}

impl Graph {
    /// With its variables, by number. `originals` is sorted.
    pub(super) fn new(terms: &Terms, goal: Term, originals: &[(Term, Term)]) -> (Self, Vec<Term>) {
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
        let goal = ids[goal.index()];
        (Self { guards: guards::find(&vertices, goal), vertices, goal }, variables)
    }

    /// Fills `values`, and returns the goal's range.
    pub(super) fn evaluate(&self, domains: &[Domain], values: &mut Vec<Value>) -> Range {
        self.evaluate_under(&[], domains, values)
    }

    /// Likewise, with narrower `values`, which hold only where the goal does.
    pub(super) fn evaluate_for_goal(&self, domains: &[Domain], values: &mut Vec<Value>) -> Range {
        self.evaluate_under(&self.guards, domains, values)
    }

    fn evaluate_under(&self, guards: &[Guard], domains: &[Domain], values: &mut Vec<Value>) -> Range {
        values.clear();
        for (id, &(operation, sort)) in (0..).zip(&self.vertices) {
            let (of, own) = (|id: Id| values[id as usize], |range| Value { range, source: id });
            let sort_of = |id: Id| self.vertices[id as usize].1;
            let value = match operation {
                Operation::Constant(number) => own(Range(number, number)),
                Operation::Variable(number, original) => match (domains[number as usize], original) {
                    (None, Some(original)) => of(original),
                    (domain, _) => own(domain.unwrap_or(Range::all(sort))),
                },
                Operation::Unary(operator, a) => own(Range::unary(operator, sort_of(a), sort, of(a).range)),
                Operation::Binary(operator, a, b) => {
                    let (x, y) = (of(a), of(b));
                    let neutral = match operator {
                        Binary::And if sort == Sort::BOOL => Some(Range::TRUE),
                        Binary::Or => Some(Range::FALSE),
                        _ => None,
                    };
                    let is_guarded = match guards.get(id as usize) {
                        Some(Guard::Always) => true,
                        Some(&Guard::When(condition)) => of(condition).range == Range::TRUE,
                        _ => false,
                    };
                    match () {
                        () if is_guarded => {
                            own(Range::without_overflow(operator, sort, x.range, y.range, x.source == y.source))
                        }
                        () if neutral == Some(x.range) => y,
                        () if neutral == Some(y.range) => x,
                        () => own(Range::binary(operator, sort_of(a), x.range, y.range, x.source == y.source)),
                    }
                }
                Operation::Ite(condition, a, b) => match of(condition).range {
                    Range::TRUE => of(a),
                    Range::FALSE => of(b),
                    _ if of(a).source == of(b).source => of(a),
                    _ => own(of(a).range.hull(of(b).range)),
                },
            };
            values.push(value);
        }
        values[self.goal as usize].range
    }

    /// What is still undecided, and matters to the goal. It holds for any domains within those that gave the `values`.
    pub(super) fn residue(&self, values: &[Value], keeps_originals: bool) -> Self {
        let source = |id: Id| values[id as usize].source;
        let operation = |id: usize| match self.vertices[id].0 {
            _ if values[id].range.is_point() => Operation::Constant(values[id].range.0),
            Operation::Variable(number, _) if !keeps_originals => Operation::Variable(number, None),
            other => other,
        };
        let (goal, mut matters) = (source(self.goal) as usize, vec![false; values.len()]);
        matters[goal] = true;
        let mut kept = Vec::new();
        for id in (0..=goal).rev() {
            if matters[id] {
                let mark = |operand| {
                    matters[source(operand) as usize] = true;
                    source(operand)
                };
                kept.push((id, operation(id).renamed(mark)));
            }
        }
        let (mut ids, mut vertices) = (vec![0; goal + 1], Vec::with_capacity(kept.len()));
        let mut guards = Vec::with_capacity(kept.len());
        for (id, operation) in kept.into_iter().rev() {
            guards.push(match self.guards[id] {
                Guard::When(condition) if values[condition as usize].range == Range::TRUE => Guard::Always,
                Guard::When(condition) if matters[source(condition) as usize] => {
                    Guard::When(ids[source(condition) as usize])
                }
                Guard::When(_) => Guard::Never,
                other => other,
            });
            ids[id] = vertices.len() as Id;
            vertices.push((operation.renamed(|operand| ids[operand as usize]), self.vertices[id].1));
        }
        Self { goal: ids[goal], vertices, guards }
    }

    /// Roughly the size of its circuit, in adders.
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

    /// The number and the place of each variable, oldest first.
    pub(super) fn variables(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.vertices.iter().enumerate().filter_map(|(id, vertex)| match vertex.0 {
            Operation::Variable(number, _) => Some((number as usize, id)),
            _ => None,
        })
    }
}
