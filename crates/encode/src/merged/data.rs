//! What a run starts from, as terms.

use crate::ops::sort;
use faultline_exec::{Case, Datum, Declaration};
use faultline_ir::{FuncId, GlobalId, Program, Scalar, Type};
use faultline_solver::{Model, Sort, Term, Terms};
use std::collections::BTreeMap;

/// A [`Datum`] whose numbers are terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Data {
    Number(Term),
    /// A null pointer. In what a run leaves, also a pointer that leads nowhere.
    Null,
    /// An array's elements, a struct's fields, or the values that a pointer points to.
    List(Vec<Data>),
    /// The first so many of the items, where the `int` depends on the input. Under induction an input may give
    /// none of them, which leaves the contents unknown.
    Prefix(Term, Vec<Data>),
    /// As [`Datum::Same`].
    Same(u32),
    /// A pointer back to a node on the way to this one, by the number of links that lie before that node.
    Back(u32),
    /// A node that is not written out. It matches nothing, so a comparison that gets this far is left to a real run.
    Deeper,
}

impl Data {
    pub fn constant(terms: &mut Terms, datum: &Datum, ty: &Type) -> Self {
        Self::build(datum, ty, "", &mut |_, scalar, bits| terms.constant(sort(scalar), bits))
    }

    /// A new variable for each number in `shape`.
    pub fn fresh(terms: &mut Terms, name: &str, shape: &Datum, ty: &Type) -> Self {
        Self::build(shape, ty, name, &mut |name, scalar, _| terms.variable(name, sort(scalar)))
    }

    fn build(datum: &Datum, ty: &Type, name: &str, number: &mut dyn FnMut(&str, Scalar, u64) -> Term) -> Self {
        let ty = &*ty.resolved();
        match (datum, ty.scalar()) {
            (&Datum::Same(node), _) => Self::Same(node),
            (Datum::Deeper(_), _) => Self::Deeper,
            (Datum::Scalar(_), None | Some(Scalar::Pointer)) => Self::Null,
            (Datum::Scalar(bits), Some(scalar)) => Self::Number(number(name, scalar, *bits)),
            (Datum::List(items), _) => {
                let part = |(index, item)| Self::build(item, ty.part(index), &format!("{name}[{index}]"), number);
                Self::List(items.iter().enumerate().map(part).collect())
            }
        }
    }

    /// Each number with its type, in order.
    pub fn numbers(&self, ty: &Type) -> Vec<(Term, Scalar)> {
        let ty = &*ty.resolved();
        match self {
            Self::Number(term) => vec![(*term, ty.scalar().unwrap_or(Scalar::LONG))],
            Self::Null | Self::Same(_) | Self::Back(_) | Self::Deeper => Vec::new(),
            Self::List(items) | Self::Prefix(_, items) => {
                items.iter().enumerate().flat_map(|(index, item)| item.numbers(ty.part(index))).collect()
            }
        }
    }

    pub fn datum(&self, terms: &Terms, model: &Model) -> Datum {
        let list = |items: &[Self]| Datum::List(items.iter().map(|item| item.datum(terms, model)).collect());
        match self {
            Self::Number(term) => Datum::Scalar(terms.evaluate(*term, model)),
            Self::Null => Datum::Scalar(0),
            Self::Same(node) => Datum::Same(*node),
            Self::Back(_) | Self::Deeper => Datum::Deeper(None),
            Self::List(items) => list(items),
            Self::Prefix(length, _) if terms.evaluate(*length, model) == u32::MAX.into() => Datum::Scalar(0),
            Self::Prefix(length, items) => list(&items[..items.len().min(terms.evaluate(*length, model) as usize)]),
        }
    }

    /// Equality as a test means it: see [`Datum::matches`].
    pub fn matches(&self, terms: &mut Terms, other: &Self, ty: &Type) -> Term {
        let ty = &*ty.resolved();
        match (self, other) {
            (&Self::Number(a), &Self::Number(b)) if ty.scalar().is_some_and(Scalar::is_floating) && a != b => {
                let (equal, a, b) = (terms.float_eq(a, b), terms.float_is_nan(a), terms.float_is_nan(b));
                let neither_a_number = terms.and(a, b);
                terms.or(equal, neither_a_number)
            }
            (&Self::Number(a), &Self::Number(b)) => terms.eq(a, b),
            (Self::Null, Self::Null) => Term::TRUE,
            (Self::Back(a), Self::Back(b)) if a == b => Term::TRUE,
            // Only a test names a node so. What a run leaves does not show which nodes are shared.
            (Self::Same(_), _) | (_, Self::Same(_)) => Term::TRUE,
            (Self::Null, &Self::Prefix(length, _)) | (&Self::Prefix(length, _), Self::Null) => {
                let of_null = terms.constant(INDEX, u64::MAX);
                terms.eq(length, of_null)
            }
            _ => {
                let (Some((length, a)), Some((other_length, b))) = (self.items(terms), other.items(terms)) else {
                    return Term::FALSE;
                };
                let mut same = terms.eq(length, other_length);
                for (index, (a, b)) in a.iter().zip(b).enumerate() {
                    let position = terms.constant(INDEX, index as u64);
                    let (present, equal) = (terms.slt(position, length), a.matches(terms, b, ty.part(index)));
                    let agrees = terms.implies(present, equal);
                    same = terms.and(same, agrees);
                }
                same
            }
        }
    }

    pub(super) fn items(&self, terms: &mut Terms) -> Option<(Term, &[Self])> {
        match self {
            Self::List(items) => Some((terms.constant(INDEX, items.len() as u64), items)),
            Self::Prefix(length, items) => Some((*length, items)),
            Self::Number(_) | Self::Null | Self::Same(_) | Self::Back(_) | Self::Deeper => None,
        }
    }
}

/// Of lengths, offsets and the numbers of objects.
pub(super) const INDEX: Sort = Sort::bits(32);

/// Where a run gets values that it asks for as it goes.
#[derive(Clone, Debug, Default)]
pub enum Stream<T> {
    /// New variables each time.
    #[default]
    Any,
    /// Variables too, but the nth value is the same in every encoding of these [`Inputs`]. It costs more terms.
    Shared,
    Given(T),
}

/// On some inputs, an argument points elsewhere than to its own data. Arguments are given by position.
#[derive(Clone, Copy, Debug)]
pub struct Redirection {
    pub argument: usize,
    /// The argument whose object it is then, and which is not redirected itself. `None` is null.
    pub target: Option<usize>,
    /// No two of one argument hold together.
    pub when: Term,
}

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub arguments: Vec<Data>,
    pub redirections: Vec<Redirection>,
    /// The boolean variables that choose a shape. With all of them false it is the plainest.
    pub choices: Vec<Term>,
    /// An input that breaks one of these is excluded.
    pub assumptions: Vec<Term>,
    /// These replace what the initialiser left.
    pub globals: Vec<(GlobalId, Data)>,
    /// Unless it is given, it is well formed: each read finds what it asks for, or, if the program can tell, the end.
    pub stdin: Stream<Vec<u8>>,
    pub nondet: Stream<Vec<(Scalar, u64)>>,
    /// `None` lets C's variables hold any value until they are assigned. Java's hold zero.
    pub uninitialised: Option<BTreeMap<Declaration, Vec<u64>>>,
    /// The variables of shared streams, by name and position.
    pub(super) shared: BTreeMap<(&'static str, u32, Sort), Term>,
}

impl Inputs {
    /// Exactly this case. What it expects is left to the caller.
    pub fn given(terms: &mut Terms, program: &Program, entry: FuncId, case: &Case) -> Self {
        Self {
            stdin: Stream::Given(case.stdin.clone()),
            nondet: Stream::Given(case.nondet.clone()),
            uninitialised: Some(case.uninitialised.clone()),
            ..Self::build(program, entry, case, |_, datum, ty| Data::constant(terms, datum, ty))
        }
    }

    /// Any input whose arrays are as long as those of `shape`. The globals that it sets may have any value too.
    pub fn shaped_like(terms: &mut Terms, program: &Program, entry: FuncId, shape: &Case) -> Self {
        Self::build(program, entry, shape, |name, datum, ty| Data::fresh(terms, name, datum, ty))
    }

    fn build(program: &Program, entry: FuncId, case: &Case, mut data: impl FnMut(&str, &Datum, &Type) -> Data) -> Self {
        let function = &program.functions[entry];
        let parameters = function.parameter_locals();
        let arguments = parameters.zip(&case.arguments).map(|(local, datum)| data(&local.name, datum, &local.ty));
        let arguments = arguments.collect();
        let global =
            |(id, datum): &(GlobalId, Datum)| (*id, data(&program.globals[*id].name, datum, &program.globals[*id].ty));
        let alias = |(&argument, &target)| Redirection { argument, target: Some(target), when: Term::TRUE };
        let redirections = case.aliases.iter().map(alias).collect();
        Self { arguments, redirections, globals: case.globals.iter().map(global).collect(), ..Self::default() }
    }

    /// The arguments of a model, and nothing else.
    pub(super) fn call(&self, terms: &Terms, model: &Model) -> Case {
        let arguments = self.arguments.iter().map(|data| data.datum(terms, model)).collect();
        let mut case = Case { arguments, ..Case::default() };
        for redirection in self.redirections.iter().filter(|it| terms.evaluate(it.when, model) != 0) {
            case.arguments[redirection.argument] = Datum::Scalar(0);
            case.aliases.extend(redirection.target.map(|target| (redirection.argument, target)));
        }
        case
    }
}
