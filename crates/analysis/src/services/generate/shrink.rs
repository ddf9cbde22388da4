//! Makes an input smaller, one array or number at a time, while it keeps some property.

use super::Shapes;
use crate::base::session::Session;
use faultline_exec::{Case, Datum, ops};
use faultline_ir::{Scalar, Type};

const MAX_TRIES: usize = 300;

/// Makes `case` as small as it can while `keeps` stays true of it. Standard input is not changed, and nor is a number
/// that gives an array's length.
pub(crate) fn shrink(session: &Session, mut case: Case, mut keeps: impl FnMut(&Case) -> bool) -> Case {
    let (shapes, mut tries) = (Shapes::of(session), 0);
    loop {
        let before = case.clone();
        for index in 0..case.arguments.len() {
            case = shapes.shortened(&case, index).into_iter().find(&mut keeps).unwrap_or(case);
        }
        for index in 0..numbers(session, &shapes, &mut case).len() {
            let (ty, &mut old) = numbers(session, &shapes, &mut case).swap_remove(index);
            for smaller in smaller_than(ty, old).into_iter().chain([old]) {
                *numbers(session, &shapes, &mut case)[index].1 = smaller;
                tries += 1;
                if smaller != old && tries <= MAX_TRIES && keeps(&case) {
                    break;
                }
            }
            if tries > MAX_TRIES {
                return case;
            }
        }
        if case == before {
            return case;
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

/// The smaller values to try in place of a number, the best first. A positive number counts as smaller than its
/// negative.
fn smaller_than(ty: Scalar, bits: u64) -> Vec<u64> {
    let number = if ty.is_floating() { ops::to_f64(ty, bits) as i128 } else { ty.integer(bits) };
    let size = |number: i128| (number.saturating_abs(), number < 0);
    let encode =
        |number: i128| if ty.is_floating() { ops::from_f64(ty, number as f64) } else { ty.truncate(number as u64) };
    let mut candidates = vec![0, 1, -1, 2, number / 2, number - number.signum(), number.saturating_abs()];
    candidates.retain(|&it| size(it) < size(number) && (it >= 0 || ty.is_signed() || ty.is_floating()));
    candidates.into_iter().map(encode).collect()
}
