//! Moves the numbers of an input towards 0.

use super::Shrinker;
use crate::base::session::Session;
use crate::services::generate::Shapes;
use faultline_exec::{Case, Datum, ops, show};
use faultline_ir::{Scalar, Type};

impl Shrinker<'_> {
    /// A number that gives an array's length moves only with that array.
    pub(super) fn lower_numbers(&mut self) {
        for index in 0..numbers(self.session, &self.shapes, &mut self.case).len() {
            let mut case = self.case.clone();
            let (ty, &mut old) = numbers(self.session, &self.shapes, &mut case).swap_remove(index);
            for smaller in smaller_bits(ty, old) {
                *numbers(self.session, &self.shapes, &mut case)[index].1 = smaller;
                if self.try_number(&case, show(ty, old), show(ty, smaller)) {
                    break;
                }
            }
            if self.is_stopped {
                return;
            }
        }
    }
}

fn numbers<'c>(session: &Session, shapes: &Shapes, case: &'c mut Case) -> Vec<(Scalar, &'c mut u64)> {
    let (function, mut found) = (session.function(), Vec::new());
    for (index, (&parameter, datum)) in function.parameters.iter().zip(&mut case.arguments).enumerate() {
        if !shapes.is_length(index) {
            collect(datum, &function.locals[parameter].ty, &mut found);
        }
    }
    for (global, datum) in &mut case.globals {
        collect(datum, &session.program.globals[*global].ty, &mut found);
    }
    found.extend(case.nondet.iter_mut().map(|(ty, bits)| (*ty, bits)));
    found
}

/// Gathers the numbers in `datum` that may be shrunk. Characters are left out, since they are easiest to read as they
/// are.
fn collect<'c>(datum: &'c mut Datum, ty: &Type, found: &mut Vec<(Scalar, &'c mut u64)>) {
    match (datum, &*ty.resolved()) {
        (Datum::Scalar(bits), Type::Number(scalar)) => found.push((*scalar, bits)),
        (Datum::List(items), Type::Pointer(element) | Type::Array(element, _)) => {
            for item in items {
                collect(item, element, found);
            }
        }
        (Datum::List(items), Type::Struct(layout)) => {
            for (item, field) in items.iter_mut().zip(layout.fields.iter()) {
                collect(item, &field.ty, found);
            }
        }
        _ => {}
    }
}

fn smaller_bits(ty: Scalar, bits: u64) -> Vec<u64> {
    let number = if ty.is_floating() { ops::to_f64(ty, bits) as i128 } else { ty.integer(bits) };
    let encode =
        |number: i128| if ty.is_floating() { ops::from_f64(ty, number as f64) } else { ty.truncate(number as u64) };
    smaller_than(number).into_iter().filter(|&it| it >= 0 || ty.is_signed() || ty.is_floating()).map(encode).collect()
}

/// The values to try in place of a number, the best first. A positive number counts as smaller than its negative.
pub(super) fn smaller_than(number: i128) -> Vec<i128> {
    let size = |number: i128| (number.saturating_abs(), number < 0);
    // The steps halve, so that a threshold is found in few trials.
    let nearer = std::iter::successors(Some(number / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
    let candidates = [0, 1, -1, 2].into_iter().chain(nearer.map(|step| number - step)).chain([number.saturating_abs()]);
    candidates.filter(|&it| size(it) < size(number)).collect()
}
