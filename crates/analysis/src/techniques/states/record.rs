//! Solver variables that stand for any state, or for any arguments. This module also converts between those variables,
//! a run's terms and concrete values.

use super::module::Module;
use crate::base::parameters::{is_walked, length_parameter};
use faultline_encode::merged::Data;
use faultline_exec::Datum;
use faultline_ir::{Scalar, Type};
use faultline_solver::{Model, Sort, Term, Terms};

const LENGTH: Sort = Sort::bits(32);
/// The length of an array that is null.
const NULL: u64 = u32::MAX as u64;
/// These two bound how much an argument points to, however deep its type is.
const MAX_ARGUMENT_ROOM: u32 = 64;
const ROW_ROOM: u32 = 3;

pub(super) struct Record {
    pub(super) values: Vec<Data>,
    /// Each number and each length, in the order of `values`. A length comes before its elements.
    pub(super) variables: Vec<(Term, Scalar)>,
    /// The condition that every array fits in its room.
    pub(super) domain: Term,
    /// The variables that are characters of Java's strings.
    pub(super) letters: Vec<Term>,
}

impl Record {
    const EMPTY: Self = Self { values: Vec::new(), variables: Vec::new(), domain: Term::TRUE, letters: Vec::new() };

    pub(super) fn state(module: &Module, terms: &mut Terms) -> Self {
        let mut record = Self::EMPTY;
        for field in &module.fields {
            let global = &module.session.program.globals[field.id];
            let value = match &field.shape {
                Some(shape) => record.shaped(terms, shape, &global.ty),
                None => record.any(terms, &global.ty, [module.room; 2], field.nullable),
            };
            record.values.push(value);
        }
        record
    }

    pub(super) fn arguments(module: &Module, operation: usize, terms: &mut Terms) -> Self {
        let (program, function, mut record) = (module.session.program, module.function(operation), Self::EMPTY);
        let room = module.room.min(MAX_ARGUMENT_ROOM);
        let mut counted = Vec::new();
        for (index, &id) in function.parameters.iter().enumerate() {
            let (ty, count) = (&function.locals[id].ty, length_parameter(program, function, index));
            let value = match ty {
                Type::Pointer(element) if program.semantics().pointers_are_addresses && count.is_none() => {
                    record.pointed_to(terms, element, if is_walked(program, function, id) { room } else { 1 })
                }
                _ => record.any(terms, ty, [room, ROW_ROOM], false),
            };
            if let (Some(count), Data::Prefix(length, _)) = (count, &value) {
                counted.push((count, *length));
            }
            record.values.push(value);
        }
        for (id, length) in counted {
            let index = function.parameters.iter().position(|&parameter| parameter == id);
            if let Some(&Data::Number(count)) = index.map(|index| &record.values[index]) {
                let length = terms.resize(length, terms.sort(count), false);
                let agrees = terms.eq(count, length);
                record.domain = terms.and(record.domain, agrees);
            }
        }
        record
    }

    fn shaped(&mut self, terms: &mut Terms, shape: &Datum, ty: &Type) -> Data {
        let data = Data::fresh(terms, "value", shape, ty);
        self.variables.extend(data.numbers(ty));
        data
    }

    /// Makes variables for what a C pointer without a length points to, or for one Java object. A C string ends with 0.
    fn pointed_to(&mut self, terms: &mut Terms, element: &Type, length: u32) -> Data {
        if element.cells().is_none() {
            return Data::Null;
        }
        let mut items: Vec<_> =
            (0..length).map(|_| self.shaped(terms, &crate::base::trial::values::zero(element), element)).collect();
        if matches!(element, Type::Char(_)) {
            items.push(Data::constant(terms, &Datum::Scalar(0), element));
        }
        Data::List(items)
    }

    /// Makes variables for any value of a type. `room` is the most elements of an array, and then of each of its rows.
    fn any(&mut self, terms: &mut Terms, ty: &Type, room: [u32; 2], nullable: bool) -> Data {
        let Type::Pointer(element) = ty else { return self.shaped(terms, &crate::base::trial::values::zero(ty), ty) };
        if element.scalar().is_none() {
            return self.pointed_to(terms, &element.resolved(), 1);
        }
        let length = terms.variable("length", LENGTH);
        self.variables.push((length, Scalar::INT));
        let [most, null] = [room[0].into(), NULL].map(|number| terms.constant(LENGTH, number));
        let allowed = [terms.ule(length, most), if nullable { terms.eq(length, null) } else { Term::FALSE }];
        let allowed = terms.any(allowed);
        self.domain = terms.and(self.domain, allowed);
        let items: Vec<_> = (0..room[0]).map(|_| self.any(terms, element, [room[1], 1], nullable)).collect();
        if ty.is_string() {
            self.letters.extend(items.iter().flat_map(|item| item.numbers(element)).map(|variable| variable.0));
        }
        Data::Prefix(length, items)
    }

    pub(super) fn terms(&self) -> Vec<Term> {
        self.variables.iter().map(|variable| variable.0).collect()
    }

    pub(super) fn has_free_lengths(&self) -> bool {
        self.domain != Term::TRUE
    }

    /// The term that each variable stands for in `values`, and the condition that they fit.
    pub(super) fn cells<'d>(&self, terms: &mut Terms, values: impl Iterator<Item = &'d Data>) -> (Vec<Term>, Term) {
        let (mut cells, mut fits) = (Vec::new(), Term::TRUE);
        for (own, value) in self.values.iter().zip(values) {
            let fit = align(terms, own, Some(value), &mut cells);
            fits = terms.and(fits, fit);
        }
        (cells, fits)
    }

    /// The model that gives the variables these values. There is none if an array is too long for its room.
    pub(super) fn model(&self, values: &[Datum]) -> Option<Model> {
        let mut model = Model::default();
        self.values.iter().zip(values).all(|(own, value)| assign(own, value, &mut model)).then_some(model)
    }

    pub(super) fn concrete(&self, model: &Model, terms: &Terms) -> Vec<Datum> {
        self.values.iter().map(|data| concrete(data, model, terms)).collect()
    }
}

/// Adds to `cells` the term in `value` for each variable of `own`, and returns the condition that `value` fits. A cell
/// that `value` lacks may hold anything.
fn align(terms: &mut Terms, own: &Data, value: Option<&Data>, cells: &mut Vec<Term>) -> Term {
    let (length, items) = match value {
        Some(Data::Prefix(length, items)) => (*length, &items[..]),
        Some(Data::List(items)) => (terms.constant(LENGTH, items.len() as u64), &items[..]),
        Some(_) => (terms.constant(LENGTH, NULL), &[][..]),
        None => (terms.variable("unknown", LENGTH), &[][..]),
    };
    let (mut fits, parts) = match own {
        Data::Null | Data::Same(_) | Data::Back(_) | Data::Deeper => return Term::TRUE,
        &Data::Number(variable) => {
            let known = if let Some(&Data::Number(term)) = value { Some(term) } else { None };
            cells.push(known.unwrap_or_else(|| terms.variable("unknown", terms.sort(variable))));
            return Term::TRUE;
        }
        Data::List(parts) => {
            let wanted = terms.constant(LENGTH, parts.len() as u64);
            (terms.eq(length, wanted), parts)
        }
        Data::Prefix(_, parts) => {
            cells.push(length);
            let room = terms.constant(LENGTH, parts.len() as u64);
            (terms.sle(length, room), parts)
        }
    };
    for (index, part) in parts.iter().enumerate() {
        let fit = align(terms, part, items.get(index), cells);
        fits = terms.and(fits, fit);
    }
    fits
}

fn assign(own: &Data, value: &Datum, model: &mut Model) -> bool {
    let (parts, items) = match (own, value) {
        (&Data::Number(variable) | &Data::Prefix(variable, _), &Datum::Scalar(bits)) => {
            model.set(variable, if matches!(own, Data::Prefix(..)) { NULL } else { bits });
            return true;
        }
        (Data::Null, Datum::Scalar(_)) => return true,
        (Data::List(parts), Datum::List(items)) if parts.len() == items.len() => (parts, items),
        (Data::Prefix(length, parts), Datum::List(items)) if items.len() <= parts.len() => {
            model.set(*length, items.len() as u64);
            (parts, items)
        }
        _ => return false,
    };
    parts.iter().zip(items).all(|(part, item)| assign(part, item, model))
}

fn concrete(data: &Data, model: &Model, terms: &Terms) -> Datum {
    let list =
        |items: &[Data], length| Datum::List(items.iter().take(length).map(|it| concrete(it, model, terms)).collect());
    match data {
        &Data::Number(term) => Datum::Scalar(terms.as_constant(term).unwrap_or_else(|| model.get(term))),
        Data::List(items) => list(items, items.len()),
        Data::Prefix(length, items) if model.get(*length) != NULL => list(items, model.get(*length) as usize),
        Data::Prefix(..) | Data::Null | Data::Same(_) | Data::Back(_) | Data::Deeper => Datum::Scalar(0),
    }
}

/// Pairs each variable with the term that is to take its place.
pub(super) fn paired(variables: &[(Term, Scalar)], cells: &[Term]) -> Vec<(Term, Term)> {
    variables.iter().map(|variable| variable.0).zip(cells.iter().copied()).collect()
}
