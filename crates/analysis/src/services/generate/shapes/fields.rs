//! The fields and globals that count as part of the input, because the entry's contract must hold whatever their
//! values.

use super::nodes::ONE_NODE;
use super::{Maker, Shapes, Size};
use crate::base::parameters::required::{self, Interval, Measure};
use crate::base::session::Session;
use faultline_encode::merged::Data;
use faultline_exec::{Case, Datum, Pointer};
use faultline_ir::{FreeField, GlobalId, Type};
use faultline_solver::{Sort, Terms};

#[derive(Clone)]
pub(super) struct Field {
    pub(super) global: GlobalId,
    pub(super) name: String,
    pub(super) ty: Type,
    shape: Shape,
}

#[derive(Clone)]
enum Shape {
    /// The field's type alone decides its shape.
    Plain,
    /// A Java array that keeps the length that the initialiser gave it. Its rows keep their lengths too.
    Like(Datum),
    /// A Java array of any length. Its rows, if it has any, are all equally long.
    Array { length: Size, rows: Option<Size> },
}

impl Field {
    pub(super) fn sizes(&self) -> impl Iterator<Item = Size> {
        let sizes = if let Shape::Array { length, rows } = self.shape { [Some(length), rows] } else { [None; 2] };
        sizes.into_iter().flatten()
    }
}

impl Shapes {
    pub(super) fn field(&mut self, session: &Session, FreeField { global, keeps_length }: FreeField) -> Field {
        let (program, declared) = (session.program, &session.program.globals[global]);
        let shape = match &declared.ty {
            Type::Pointer(target) if !self.pointers_are_addresses && super::objects::is_single(target) => Shape::Plain,
            Type::Pointer(_)
                if keeps_length
                    && program.adapters.iter().all(|it| it.0 != global)
                    && !declared.ty.is_string()
                    && let Some(datum) = initial_value(session, global) =>
            {
                Shape::Like(datum)
            }
            Type::Pointer(element) if !self.pointers_are_addresses => Shape::Array {
                length: self.size(required::interval(program, session.function(), Measure::FieldLength(global)), 0),
                rows: matches!(**element, Type::Pointer(_)).then(|| self.size(Interval::ANY, 0)),
            },
            _ => Shape::Plain,
        };
        Field { global, name: declared.name.clone(), ty: declared.ty.clone(), shape }
    }

    pub(super) fn field_values(&self, extra: &[u32], number: &mut dyn FnMut(&Type) -> u64) -> Vec<(GlobalId, Datum)> {
        let value = |field: &Field| {
            let datum = match (&field.shape, &field.ty) {
                (Shape::Like(datum), ty) => refilled(datum, ty, number),
                (Shape::Array { length, rows }, Type::Pointer(element)) => {
                    let row = rows.map_or(1, |rows| rows.length(extra));
                    Maker::new(self, ONE_NODE, extra, number).array(element, [length.length(extra), row], false)
                }
                (_, ty) => Maker::new(self, ONE_NODE, extra, number).datum(ty, 1, &mut 0),
            };
            (field.global, datum)
        };
        self.fields.iter().map(value).collect()
    }

    /// Makes solver variables for the fields, in the shapes that they have in the case `shape`. With `any_length`, an
    /// array whose length is not fixed gets a variable for its length instead.
    pub(super) fn field_terms(&self, terms: &mut Terms, shape: &Case, any_length: bool) -> Vec<(GlobalId, Data)> {
        let fresh = |(field, (_, datum)): (&Field, &(GlobalId, Datum))| {
            if any_length && field.sizes().any(|size| size.dimension.is_some()) {
                let length = terms.variable("length", Sort::bits(24));
                return (field.global, Data::Prefix(terms.resize(length, Sort::bits(32), false), Vec::new()));
            }
            (field.global, Data::fresh(terms, &field.name, datum, &field.ty))
        };
        self.fields.iter().zip(&shape.globals).map(fresh).collect()
    }
}

/// The value that the initialiser gives a global, or `None` if the initialiser fails.
fn initial_value(session: &Session, global: GlobalId) -> Option<Datum> {
    let case = Case::default();
    let machine = session.initialised(&case)?;
    Some(machine.datum_at(Pointer::to(global.into()), &session.program.globals[global].ty))
}

/// Copies the shape of `datum`, with new numbers drawn from `number`. It recurses once for each level of the type.
fn refilled(datum: &Datum, ty: &Type, number: &mut dyn FnMut(&Type) -> u64) -> Datum {
    match (datum, ty) {
        (Datum::List(items), Type::Pointer(element)) => {
            Datum::List(items.iter().map(|item| refilled(item, element, number)).collect())
        }
        (_, Type::Number(_) | Type::Char(_)) => Datum::Scalar(number(ty)),
        _ => datum.clone(),
    }
}
