//! Builds solver terms that stand for every input of one shape, or of any shape. The solver also chooses which
//! arguments are null, and which are the same object.

use super::{Parameter, Role, Rows, Shapes};
use faultline_encode::merged::{Data, Inputs, Redirection};
use faultline_exec::{Case, Datum};
use faultline_ir::{Scalar, Type};
use faultline_solver::{Sort, Term, Terms};

const LENGTH: Sort = Sort::bits(32);

impl Shapes {
    /// Terms for any input whose arrays are longer than their least lengths by `extra`.
    pub(crate) fn inputs(&self, terms: &mut Terms, extra: &[u32]) -> Inputs {
        self.inputs_like(terms, &self.case(extra, &mut |_| 0))
    }

    /// Terms for any input whose arrays are as long as those of `shape`, and whose rows are no longer than its rows.
    pub(crate) fn inputs_like(&self, terms: &mut Terms, shape: &Case) -> Inputs {
        let mut inputs = Inputs::default();
        for (parameter, datum) in self.parameters.iter().zip(&shape.arguments) {
            let data = self.argument(terms, parameter, datum, &mut inputs);
            inputs.arguments.push(data);
        }
        for (index, array) in self.arrays() {
            if let (Some(extent), Data::List(items)) = (&array.extent, &inputs.arguments[index]) {
                let (length, is_possible) = extent.term(terms, &|_, index| number(&inputs.arguments[index]));
                let actual = terms.constant(LENGTH, (items.len() - usize::from(array.is_string)) as u64);
                inputs.assumptions.extend([is_possible, terms.eq(length, actual)]);
            }
        }
        inputs.globals = self.field_terms(terms, shape, false);
        self.redirect(terms, &mut inputs);
        inputs
    }

    /// Terms for an input with arrays of any length, as induction needs. Returns `None` for an array whose rows are
    /// stored in place and have no fixed length, and for a list or a tree, since those cannot be modelled.
    pub(crate) fn unbounded_inputs(&self, terms: &mut Terms) -> Option<Inputs> {
        if self.growing_fields.is_some() || self.parameters.iter().any(|parameter| parameter.linked.is_some()) {
            return None;
        }
        let (mut inputs, shape) = (Inputs::default(), self.case(&vec![0; self.dimensions()], &mut |_| 0));
        for (parameter, datum) in self.parameters.iter().zip(&shape.arguments) {
            let data = match (&parameter.role, &parameter.ty) {
                (_, Type::Pointer(element)) if matches!(**element, Type::Array(_, None)) => return None,
                (Role::Array(array), _) if array.rows.is_some() => Data::Null,
                (&Role::Length { size, .. }, ty) if size.dimension.is_some() => {
                    Data::fresh(terms, &parameter.name, datum, ty)
                }
                _ => self.argument(terms, parameter, datum, &mut inputs),
            };
            inputs.arguments.push(data);
        }
        for (index, array) in self.arrays() {
            let length = match (&array.extent, array.length.dimension) {
                (Some(extent), _) => {
                    let (length, is_possible) = extent.term(terms, &|_, index| number(&inputs.arguments[index]));
                    inputs.assumptions.push(is_possible);
                    length
                }
                (None, Some(_)) => {
                    let length = terms.variable("length", Sort::bits(24));
                    terms.resize(length, LENGTH, false)
                }
                (None, None) => terms.constant(LENGTH, array.length.length(&[]).into()),
            };
            if array.length.dimension.is_some() || array.rows.is_some() {
                let end = terms.constant(LENGTH, array.is_string.into());
                inputs.arguments[index] = Data::Prefix(terms.add(length, end), Vec::new());
            }
        }
        inputs.globals = self.field_terms(terms, &shape, true);
        self.redirect(terms, &mut inputs);
        Some(inputs)
    }

    fn argument(&self, terms: &mut Terms, parameter: &Parameter, shape: &Datum, inputs: &mut Inputs) -> Data {
        let Parameter { name, ty, role, .. } = parameter;
        if let &Role::Length { size, is_open_below } = role {
            let least = Datum::Scalar(ty.scalar().unwrap_or(Scalar::INT).truncate(size.least as u64));
            if !is_open_below || *shape != least {
                return Data::constant(terms, shape, ty);
            }
        }
        let mut data = Data::fresh(terms, name, shape, ty);
        let (Role::Array(array), Data::List(items), Type::Pointer(element)) = (role, &mut data, ty) else {
            self.end_strings(terms, &mut data, ty);
            return data;
        };
        for item in items.iter_mut() {
            self.end_strings(terms, item, element);
        }
        if array.is_string {
            end_string(terms, items);
        }
        if let (Some(Rows { count: None, .. }), Type::Pointer(cell)) = (array.rows, &**element) {
            for row in items {
                shorten(terms, row, self.is_text(cell), inputs);
            }
        }
        data
    }

    /// Puts a 0 at the end of every string within `data`. It recurses once for each level of the type.
    fn end_strings(&self, terms: &mut Terms, data: &mut Data, ty: &Type) {
        match (data, &*ty.resolved()) {
            (Data::List(items), Type::Pointer(element)) if self.is_text(element) => end_string(terms, items),
            (Data::List(items), array) if self.holds_text(array) => end_string(terms, items),
            (Data::List(items), Type::Pointer(element) | Type::Array(element, _)) => {
                for item in items {
                    self.end_strings(terms, item, element);
                }
            }
            (Data::List(items), Type::Struct(layout)) => {
                for (item, field) in items.iter_mut().zip(layout.fields.iter()) {
                    self.end_strings(terms, item, &field.ty);
                }
            }
            _ => {}
        }
    }

    /// Lets the solver make an argument null, or make it point to another argument's object. That other argument must
    /// not be redirected itself.
    fn redirect(&self, terms: &mut Terms, inputs: &mut Inputs) {
        let nullable = self.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_nullable);
        let mut possible: Vec<_> = nullable.map(|(argument, _)| (argument, None, Term::TRUE)).collect();
        for &(first, second) in &self.sharing {
            let [Some(a), Some(b)] = [first, second].map(|index| length(terms, &inputs.arguments[index])) else {
                continue;
            };
            // C cannot see how long an object is, so a short array may be the start of a longer one.
            let fits = if self.pointers_are_addresses { terms.ule(b, a) } else { terms.eq(a, b) };
            let is_longer = if self.pointers_are_addresses { terms.not(fits) } else { Term::FALSE };
            possible.extend([(second, Some(first), fits), (first, Some(second), is_longer)]);
        }
        let (mut redirected, mut choices) = (vec![Term::FALSE; self.parameters.len()], Vec::new());
        for (argument, target, is_possible) in possible.into_iter().filter(|it| it.2 != Term::FALSE) {
            let (chosen, is_first) = (terms.variable("redirected", Sort::BOOL), terms.not(redirected[argument]));
            let when = terms.all([chosen, is_possible, is_first]);
            redirected[argument] = terms.or(redirected[argument], when);
            choices.push(chosen);
            inputs.redirections.push(Redirection { argument, target, when });
        }
        for redirection in &mut inputs.redirections {
            let is_kept = redirection.target.map_or(Term::TRUE, |target| terms.not(redirected[target]));
            redirection.when = terms.and(redirection.when, is_kept);
        }
        inputs.choices.splice(..0, choices);
    }
}

fn number(data: &Data) -> Option<Term> {
    if let Data::Number(term) = *data { Some(term) } else { None }
}

fn length(terms: &mut Terms, data: &Data) -> Option<Term> {
    match data {
        Data::List(items) => Some(terms.constant(LENGTH, items.len() as u64)),
        Data::Prefix(length, _) => Some(*length),
        _ => None,
    }
}

fn end_string(terms: &mut Terms, characters: &mut [Data]) {
    if let Some(last) = characters.last_mut() {
        *last = Data::Number(terms.constant(Sort::bits(8), 0));
    }
}

/// Lets the solver end a row before any of its elements. If the row is a string, it then has its 0 at that place.
fn shorten(terms: &mut Terms, row: &mut Data, is_string: bool, inputs: &mut Inputs) {
    let Data::List(items) = row else { return };
    let end = usize::from(is_string);
    if items.len() <= end {
        return;
    }
    let mut length = terms.constant(LENGTH, items.len() as u64);
    for (position, item) in items[..items.len() - end].iter().enumerate().rev() {
        let (ends, shorter) = (terms.variable("ends", Sort::BOOL), terms.constant(LENGTH, (position + end) as u64));
        length = terms.ite(ends, shorter, length);
        inputs.choices.push(ends);
        if let Some(character) = number(item).filter(|_| is_string) {
            let zero = terms.constant(Sort::bits(8), 0);
            let is_zero = terms.eq(character, zero);
            inputs.assumptions.push(terms.implies(ends, is_zero));
        }
    }
    *row = Data::Prefix(length, std::mem::take(items));
}
