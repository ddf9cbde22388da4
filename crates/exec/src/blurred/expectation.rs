//! Whether a blurred run that has ended may have given what its test expects.

use super::{Blur, Ending};
use crate::{Datum, Location, Machine, Pointer};
use faultline_ir::{Scalar, Type};

impl Blur {
    /// Judges a run whose entry returns `result`. The blurred cells that the verdict may rest on are put in `reads`.
    pub(super) fn judge(&self, machine: &Machine, result: Option<u64>, reads: &mut Vec<Location>) -> Ending {
        let (function, expected) = (machine.frame().function, &machine.case.expected);
        if machine.thrown().is_some() {
            return Ending::Lost;
        }
        let looks_at_memory = expected.result.is_some() && matches!(function.result, Type::Pointer(_));
        let looks_at_memory = looks_at_memory || !expected.arguments.is_empty();
        // One copy has each blurred cell at the low end of its range, and the other at the high end.
        let (mut lowest, mut highest) = (machine.clone(), machine.clone());
        reads.clear();
        for (id, object) in machine.memory.objects().filter(|&(id, object)| looks_at_memory && self.covers(id, object))
        {
            for (offset, &cell) in (0..).zip(&object.cells) {
                let (pointer, range) = (Pointer { object: id, offset }, self.read(cell));
                lowest.memory.fill(pointer, &[Scalar::INT.truncate(range.low as u64)]);
                highest.memory.fill(pointer, &[Scalar::INT.truncate(range.high as u64)]);
                reads.push(Location::Cell(pointer));
            }
        }
        let may_return = |wanted| {
            let (Some(bits), Some(ty)) = (result, function.result.scalar()) else { return false };
            let range = super::Range::from_bits(ty, bits);
            let datum = |machine: &Machine, end: i128| machine.datum(ty.truncate(end as u64), &function.result);
            may_match(&datum(&lowest, range.low), &datum(&highest, range.high), wanted, &function.result)
        };
        let may_leave = |(position, wanted): &(usize, Datum)| {
            let ends = lowest.argument(*position).zip(highest.argument(*position));
            let ty = &function.locals[function.parameters[*position]].ty;
            ends.is_some_and(|(low, high)| may_match(&low, &high, wanted, ty))
        };
        let may_pass = expected.result.as_ref().is_none_or(may_return) && expected.arguments.iter().all(may_leave);
        if may_pass { Ending::MayPass } else { Ending::Fails }
    }
}

/// Whether some value between `low` and `high` may be the wanted one. Only `int`s and booleans differ in the two.
fn may_match(low: &Datum, high: &Datum, wanted: &Datum, ty: &Type) -> bool {
    match (low, high, wanted) {
        _ if low == high => low.matches(wanted, ty),
        (&Datum::Scalar(low), &Datum::Scalar(high), &Datum::Scalar(wanted)) => {
            (low as i32..=high as i32).contains(&(wanted as i32))
        }
        (Datum::List(lows), Datum::List(highs), Datum::List(wanted)) if lows.len() == highs.len() => {
            let (ty, mut parts) = (ty.resolved(), lows.iter().zip(highs).zip(wanted).enumerate());
            lows.len() == wanted.len()
                && parts.all(|(i, ((low, high), wanted))| may_match(low, high, wanted, ty.part(i)))
        }
        _ => true,
    }
}
