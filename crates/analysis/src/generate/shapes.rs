//! How long the entry's arrays are: as its precondition says, or else any length from the shortest up.

use crate::session::Session;
use faultline_encode::merged::{Data, Inputs};
use faultline_exec::{Case, Datum};
use faultline_ir::{
    CompareOp, Dialect, ExprId, ExprKind, Function, Instr, LocalId, LogicOp, Place, Program, Scalar, Type,
};
use faultline_solver::{Sort, Term, Terms};

/// A precondition cannot ask for a longer array than this.
const MAX_LENGTH: i128 = 10_000;

pub(crate) struct Shapes {
    parameters: Vec<Parameter>,
    dimensions: usize,
}

struct Parameter {
    name: String,
    ty: Type,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    Array {
        length: Length,
        row: Option<Length>,
        is_string: bool,
    },
    /// C's integer after an array.
    Length(Length),
}

/// `least`, and as many more as one of the free dimensions says.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Length {
    least: u32,
    dimension: Option<usize>,
}

impl Length {
    fn with(self, extra: &[u32]) -> u32 {
        self.least + self.dimension.map_or(0, |dimension| extra[dimension])
    }
}

impl Shapes {
    pub(crate) fn of(session: &Session) -> Self {
        let (function, is_c) = (session.function(), session.program.dialect == Dialect::C);
        let mut shapes = Self { parameters: Vec::new(), dimensions: 0 };
        let types: Vec<_> = function.parameters.iter().map(|&id| &function.locals[id].ty).collect();
        let mut counted: Option<(LocalId, Length)> = None;
        for (index, &id) in function.parameters.iter().enumerate() {
            let role = match (types[index], counted) {
                (_, Some((count, length))) if count == id => Role::Length(length),
                (Type::Pointer(element), _) if !is_c || is_walked(session.program, function, id) => {
                    let count = length_parameter(session.program, function, index);
                    let shared = counted.filter(|counted| Some(counted.0) == count).map(|counted| counted.1);
                    let required = || required_length(session, id, count);
                    let length = shared.unwrap_or_else(|| shapes.length(required()));
                    counted = count.map(|count| (count, length));
                    let row = matches!(**element, Type::Pointer(_)).then(|| shapes.length((0, false)));
                    Role::Array { length, row, is_string: is_c && matches!(**element, Type::Char(_)) }
                }
                _ => Role::Plain,
            };
            shapes.parameters.push(Parameter {
                name: function.locals[id].name.clone(),
                ty: types[index].clone(),
                role,
            });
        }
        shapes
    }

    fn length(&mut self, (least, is_fixed): (u32, bool)) -> Length {
        self.dimensions += usize::from(!is_fixed);
        Length { least, dimension: (!is_fixed).then(|| self.dimensions - 1) }
    }

    /// How many lengths are free.
    pub(crate) fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The length of the shortest array, among those of free length, when each has `extra` more than it must.
    pub(crate) fn length_at(&self, extra: u32) -> Option<u32> {
        self.arrays().filter(|(_, length)| length.dimension.is_some()).map(|(_, length)| length.least + extra).min()
    }

    /// The arrays whose length the precondition decides.
    pub(crate) fn fixed_lengths(&self) -> impl Iterator<Item = (&str, u32)> {
        self.arrays().filter(|(_, length)| length.dimension.is_none()).map(|(name, length)| (name, length.least))
    }

    fn arrays(&self) -> impl Iterator<Item = (&str, Length)> {
        self.parameters.iter().flat_map(|parameter| {
            let lengths =
                if let Role::Array { length, row, .. } = parameter.role { [Some(length), row] } else { [None; 2] };
            lengths.into_iter().flatten().map(|length| (parameter.name.as_str(), length))
        })
    }

    /// Each choice of extra lengths whose greatest is `level`.
    pub(crate) fn level(&self, level: u32) -> impl Iterator<Item = Vec<u32>> {
        let next = move |extra: &Vec<u32>| {
            let raised = extra.iter().position(|&more| more < level)?;
            Some([&vec![0; raised][..], &[extra[raised] + 1], &extra[raised + 1..]].concat())
        };
        let all = std::iter::successors(Some(vec![0; self.dimensions]), next);
        all.filter(move |extra| extra.iter().max().copied().unwrap_or(0) == level)
    }

    /// Arguments with these extra lengths, and numbers from `number`.
    pub(crate) fn case(&self, extra: &[u32], number: &mut dyn FnMut(&Type) -> u64) -> Case {
        let argument = |parameter: &Parameter| match (parameter.role, &parameter.ty) {
            (Role::Array { length, row, is_string }, Type::Pointer(element)) => {
                let row = row.map_or(1, |row| row.with(extra));
                let items = (0..length.with(extra)).map(|_| datum(element, row, number));
                Datum::List(items.chain(is_string.then_some(Datum::Scalar(0))).collect())
            }
            (Role::Length(length), _) => Datum::Scalar(length.with(extra).into()),
            (_, ty) => datum(ty, 1, number),
        };
        Case { arguments: self.parameters.iter().map(argument).collect(), ..Case::default() }
    }

    /// Whether an argument is the length of another.
    pub(super) fn is_length(&self, index: usize) -> bool {
        matches!(self.parameters[index].role, Role::Length(_))
    }

    /// Any input whose arrays are as long as those of `shape`.
    pub(crate) fn inputs_like(&self, terms: &mut Terms, shape: &Case) -> Inputs {
        let mut inputs = Inputs::default();
        for (Parameter { name, ty, role }, datum) in self.parameters.iter().zip(&shape.arguments) {
            let mut data = match role {
                Role::Length(_) => Data::constant(terms, datum, ty),
                _ => Data::fresh(terms, name, datum, ty),
            };
            if let (Role::Array { is_string: true, .. }, Data::List(items)) = (role, &mut data) {
                items.pop();
                items.push(Data::Number(terms.constant(Sort::bits(8), 0)));
            }
            inputs.arguments.push(data);
        }
        inputs
    }

    /// Any input with these extra lengths.
    pub(crate) fn inputs(&self, terms: &mut Terms, extra: &[u32]) -> Inputs {
        self.inputs_like(terms, &self.case(extra, &mut |_| 0))
    }

    /// Any input at all, for induction.
    pub(crate) fn unbounded_inputs(&self, terms: &mut Terms) -> Inputs {
        let mut inputs = self.inputs(terms, &vec![0; self.dimensions]);
        let lengths: Vec<Term> = (0..self.dimensions).map(|_| terms.variable("length", Sort::bits(24))).collect();
        for (parameter, data) in self.parameters.iter().zip(&mut inputs.arguments) {
            match (parameter.role, parameter.ty.scalar()) {
                (Role::Array { length, row, is_string }, _) if length.dimension.is_some() || row.is_some() => {
                    let count = match length.dimension {
                        Some(dimension) => terms.resize(lengths[dimension], Sort::bits(32), false),
                        None => terms.constant(Sort::bits(32), length.least.into()),
                    };
                    let end = terms.constant(Sort::bits(32), is_string.into());
                    *data = Data::Prefix(terms.add(count, end), Vec::new());
                }
                (Role::Length(Length { dimension: Some(dimension), .. }), Some(ty)) => {
                    *data = Data::Number(terms.resize(lengths[dimension], Sort::bits(ty.bits()), false));
                }
                _ => {}
            }
        }
        inputs
    }
}

/// A pointer gets `length` values to point to, if their type is known.
fn datum(ty: &Type, length: u32, number: &mut dyn FnMut(&Type) -> u64) -> Datum {
    match ty {
        Type::Number(_) | Type::Char(_) => Datum::Scalar(number(ty)),
        Type::Pointer(element) if element.cells().is_some() => {
            Datum::List((0..length).map(|_| datum(element, length, number)).collect())
        }
        Type::Array(element, Some(count)) => Datum::List((0..*count).map(|_| datum(element, length, number)).collect()),
        Type::Struct(layout) => {
            Datum::List(layout.fields.iter().map(|field| datum(&field.ty, length, number)).collect())
        }
        _ => Datum::Scalar(0),
    }
}

fn reads(program: &Program, expr: ExprId, local: LocalId) -> bool {
    match program.exprs[expr].kind {
        ExprKind::Convert(inner) | ExprKind::Old(inner) => reads(program, inner, local),
        ExprKind::Read(place) => place == Place::Local(local),
        _ => false,
    }
}

/// In C, the integer after an array, or after several, is their length.
pub(crate) fn length_parameter(program: &Program, function: &Function, array: usize) -> Option<LocalId> {
    let rest = &function.parameters[array..];
    let arrays = rest.iter().take_while(|&&id| is_walked(program, function, id)).count();
    let is_count = |id: &LocalId| matches!(function.locals[*id].ty, Type::Number(Scalar::Int { .. }));
    rest.get(arrays).copied().filter(is_count).filter(|_| arrays > 0 && program.dialect == Dialect::C)
}

/// Whether a C pointer is used as an array, and not just to reach one value.
pub(crate) fn is_walked(program: &Program, function: &Function, pointer: LocalId) -> bool {
    let Type::Pointer(element) = &function.locals[pointer].ty else { return false };
    let is_inside = |span: faultline_ir::Span| (function.span.start..function.span.end).contains(&span.start);
    let own = program.exprs.iter().filter(|(_, expr)| is_inside(expr.span)).map(|(id, _)| id);
    let clauses = function.requires.iter().chain(&function.ensures);
    let is_indexed = own
        .chain(clauses.flat_map(|clause| program.subexpressions(clause.condition)))
        .any(|id| matches!(program.exprs[id].kind, ExprKind::Offset { base, .. } if reads(program, base, pointer)));
    let is_passed_on = function.instrs().any(|instr| match instr {
        Instr::Call { arguments, .. } => arguments.iter().any(|argument| reads(program, argument.value, pointer)),
        Instr::Assign { value, .. } | Instr::Hold { value, .. } => reads(program, *value, pointer),
        _ => false,
    });
    match **element {
        Type::Void => false,
        Type::Char(_) => true,
        Type::Struct(_) => is_indexed,
        _ => is_indexed || is_passed_on,
    }
}

/// The least length that the precondition asks for, and whether it is the only one.
fn required_length(session: &Session, array: LocalId, count: Option<LocalId>) -> (u32, bool) {
    let (program, requires) = (session.program, &session.function().requires);
    let kind = |id: ExprId| &program.exprs[id].kind;
    let is_length = |id| match *kind(id) {
        ExprKind::Length(pointer) => reads(program, pointer, array),
        _ => count.is_some_and(|count| reads(program, id, count)),
    };
    let constant = |id: ExprId| match *kind(id) {
        ExprKind::Constant(bits) => Some(program.exprs[id].ty.integer(bits)).filter(|n| (0..MAX_LENGTH).contains(n)),
        _ => None,
    };
    let all = || requires.iter().flat_map(|clause| program.subexpressions(clause.condition));
    let named = all().filter_map(|id| match *kind(id) {
        ExprKind::Offset { base, index, .. } if reads(program, base, array) => constant(index),
        _ => None,
    });
    if !all().any(is_length) {
        return named.max().map_or((0, false), |highest| (highest as u32 + 1, true));
    }
    let (mut least, mut conjuncts) = (0, requires.iter().map(|clause| clause.condition).collect::<Vec<_>>());
    while let Some(conjunct) = conjuncts.pop() {
        match *kind(conjunct) {
            ExprKind::Logic { op: LogicOp::And, left, right, .. } => conjuncts.extend([left, right]),
            ExprKind::Compare(op, left, right) => {
                match (op, is_length(left), is_length(right), constant(left).or(constant(right))) {
                    (_, false, false, _) | (.., None) => {}
                    (CompareOp::Equal, .., Some(length)) => return (length as u32, true),
                    (CompareOp::Greater, true, _, Some(n)) | (CompareOp::Less, _, true, Some(n)) => {
                        least = least.max(n + 1)
                    }
                    (CompareOp::GreaterOrEqual, true, _, Some(n)) | (CompareOp::LessOrEqual, _, true, Some(n)) => {
                        least = least.max(n);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    (least as u32, false)
}
