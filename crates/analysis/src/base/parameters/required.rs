//! What the contract says about lengths and about null.
//!
//! The search uses this only to avoid inputs that the precondition would exclude anyway.

use super::extent::{Count, unconverted};
use super::usage::reads;
use faultline_ir::{CompareOp, ExprId, ExprKind, Function, GlobalId, LocalId, LogicOp, Place, Program};

#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub(crate) least: i128,
    pub(crate) most: i128,
}

impl Interval {
    pub(crate) const ANY: Self = Self { least: i128::MIN, most: i128::MAX };

    pub(crate) fn meet(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// The value of an integer parameter.
    Value(LocalId),
    Length(LocalId),
    /// The length of any row of this array.
    RowLength(LocalId),
    FieldLength(GlobalId),
}

/// An interval in which the measure lies on every input that meets the precondition.
pub(crate) fn interval(program: &Program, function: &Function, measure: Measure) -> Interval {
    let reader = Reader { program, function, measure };
    conjuncts(program, function).into_iter().map(|it| reader.interval(it)).fold(Interval::ANY, Interval::meet)
}

/// An interval for the length of the longest row. It has no upper end, since what is said of one row does not limit the
/// others.
pub(crate) fn longest_row(program: &Program, function: &Function, array: LocalId) -> Interval {
    Interval { most: i128::MAX, ..interval(program, function, Measure::RowLength(array)) }
}

/// Whether a parameter may be null. C has no `nullable`, so there a contract allows null by testing for it.
pub(crate) fn is_nullable(program: &Program, function: &Function, parameter: LocalId) -> bool {
    let is_null = |id: ExprId| matches!(program.exprs[id].kind, ExprKind::Constant(0));
    let tests_for_null = |id: ExprId| match program.exprs[id].kind {
        ExprKind::Compare(CompareOp::Equal, a, b) => {
            (reads(program, a, parameter) && is_null(b)) || (reads(program, b, parameter) && is_null(a))
        }
        _ => false,
    };
    let clauses = function.requires.iter().chain(&function.ensures);
    let is_tested = || clauses.flat_map(|clause| program.subexpressions(clause.condition)).any(tests_for_null);
    let reference = function.references.iter().find(|reference| reference.parameter == parameter);
    reference.is_some_and(|reference| reference.nullable || (program.semantics().null_test_allows_null && is_tested()))
}

/// Whether the precondition has a `\valid` of this parameter's own cells.
pub(super) fn asks_for_room(program: &Program, function: &Function, parameter: LocalId) -> bool {
    let mut parts = function.requires.iter().flat_map(|clause| program.subexpressions(clause.condition));
    parts.any(|id| match program.exprs[id].kind {
        ExprKind::Room { pointer, .. } => reads(program, program.root(pointer), parameter),
        _ => false,
    })
}

pub(crate) fn conjuncts(program: &Program, function: &Function) -> Vec<ExprId> {
    let (mut found, mut pending) =
        (Vec::new(), program.preconditions(function).map(|it| it.condition).collect::<Vec<_>>());
    while let Some(id) = pending.pop() {
        match program.exprs[id].kind {
            ExprKind::Logic { op: LogicOp::And, left, right, .. } => pending.extend([left, right]),
            _ => found.push(id),
        }
    }
    found
}

struct Reader<'p> {
    program: &'p Program,
    function: &'p Function,
    measure: Measure,
}

impl Reader<'_> {
    /// Where the measure lies if a condition is true.
    fn interval(&self, condition: ExprId) -> Interval {
        match self.program.exprs[condition].kind {
            ExprKind::Logic { op: LogicOp::And, left, right, .. } => self.interval(left).meet(self.interval(right)),
            ExprKind::Logic { op: LogicOp::Or, left, right, .. } => self.interval(left).join(self.interval(right)),
            ExprKind::Compare(op, left, right) => self.compared(op, left, right).meet(self.indexed(condition)),
            _ => self.indexed(condition),
        }
    }

    fn compared(&self, op: CompareOp, left: ExprId, right: ExprId) -> Interval {
        let (number, is_left) = match (self.constant(left), self.constant(right)) {
            (None, Some(number)) if self.is_measure(left) => (number, true),
            (Some(number), None) if self.is_measure(right) => (number, false),
            _ => return Interval::ANY,
        };
        let gap = i128::from(matches!(op, CompareOp::Less | CompareOp::Greater));
        match op {
            CompareOp::Equal => Interval { least: number, most: number },
            CompareOp::NotEqual => Interval::ANY,
            _ if matches!(op, CompareOp::Less | CompareOp::LessOrEqual) == is_left => {
                Interval { most: number - gap, ..Interval::ANY }
            }
            _ => Interval { least: number + gap, ..Interval::ANY },
        }
    }

    /// If a condition always reads the element at some constant index, the array must be long enough to have it.
    fn indexed(&self, root: ExprId) -> Interval {
        let (mut least, mut pending) = (i128::MIN, vec![root]);
        while let Some(id) = pending.pop() {
            match self.program.exprs[id].kind {
                ExprKind::Logic { left: first, .. } | ExprKind::Choose { condition: first, .. } => pending.push(first),
                ExprKind::Read(Place::Cell(pointer)) => {
                    least = least.max(self.position(pointer).map_or(i128::MIN, |position| position + 1));
                    pending.push(pointer);
                }
                ref kind @ (ExprKind::Compare(..)
                | ExprKind::Binary(..)
                | ExprKind::Unary(..)
                | ExprKind::Convert(_)
                | ExprKind::Length(_)
                | ExprKind::Offset { .. }) => pending.extend(kind.operands()),
                _ => {}
            }
        }
        Interval { least, ..Interval::ANY }
    }

    /// The constant index at which a pointer lies in the measured array.
    fn position(&self, pointer: ExprId) -> Option<i128> {
        match self.program.exprs[pointer].kind {
            ExprKind::Offset { base, index, .. } if self.is_array(base) => self.constant(index),
            ExprKind::Field { base, .. } => self.position(base),
            _ => None,
        }
    }

    fn constant(&self, id: ExprId) -> Option<i128> {
        if let Count::Constant(number) = Count::of(self.program, self.function, id)? { Some(number) } else { None }
    }

    fn is_measure(&self, id: ExprId) -> bool {
        match (&self.program.exprs[unconverted(self.program, id)].kind, self.measure) {
            (&ExprKind::Read(place), Measure::Value(parameter)) => place == Place::Local(parameter),
            (&ExprKind::Length(pointer), _) => self.is_array(pointer),
            _ => false,
        }
    }

    fn is_array(&self, pointer: ExprId) -> bool {
        let kind = |id: ExprId| &self.program.exprs[id].kind;
        match (self.measure, kind(pointer)) {
            (Measure::Length(array), _) => reads(self.program, pointer, array),
            (Measure::FieldLength(field), &ExprKind::Read(Place::Cell(cell))) => {
                matches!(*kind(cell), ExprKind::Global(it) if it == field)
            }
            (Measure::RowLength(array), &ExprKind::Read(Place::Cell(cell))) => {
                matches!(*kind(cell), ExprKind::Offset { base, .. } if reads(self.program, base, array))
            }
            _ => false,
        }
    }
}
