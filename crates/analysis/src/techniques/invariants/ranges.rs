//! Finds, for each parameter, the range of values for which a claim can be broken. Each end is found by bisection, with
//! the solver.

use super::refute::Breaking;
use crate::services::formula::in_range;
use crate::services::inference::Setting;
use crate::services::inference::claims::Claimed;
use faultline_encode::merged::Data;
use faultline_ir::{Scalar, Type};
use faultline_solver::{Budget, Exhausted, Term};

pub(super) const BOUND: u32 = 8;
const WORK: u64 = 10_000_000;

/// Describes the parameters' ranges over the runs that break the claim and end within [`BOUND`]. The list is empty if
/// there is no such run, if an array's length can vary, or if the work is too much.
pub(super) fn of_refutations(setting: &Setting, claimed: &Claimed, claim: usize) -> Vec<String> {
    let budget = claimed.session.budget().limit_work(WORK);
    if setting.shapes.dimensions() > 0 {
        Vec::new()
    } else {
        ranges(setting, claimed, claim, &budget).unwrap_or_default()
    }
}

fn ranges(setting: &Setting, claimed: &Claimed, claim: usize, budget: &Budget) -> Result<Vec<String>, Exhausted> {
    let mut breaking = Breaking::new(setting, claimed, &|index| index == claim, (BOUND, &[]), budget)?;
    let goal = [breaking.broken[claim], breaking.counted];
    let Some(model) = breaking.formula.find(&goal, budget)? else { return Ok(Vec::new()) };
    let (function, mut ranges) = (claimed.session.function(), Vec::new());
    for (&parameter, data) in function.parameters.iter().zip(&breaking.inputs.arguments) {
        let local = &function.locals[parameter];
        let (&Type::Number(ty @ Scalar::Int { .. }), &Data::Number(variable)) = (&local.ty, data) else { continue };
        let (formula, (least, greatest)) = (&mut breaking.formula, ty.range());
        let known = ty.integer(formula.terms.evaluate(variable, &model));
        let mut is_met = |range| {
            let inside: Term = in_range(&mut formula.terms, &[(variable, ty)], Some(range));
            formula.find(&[goal[0], goal[1], inside], budget).map(|model| model.is_some())
        };
        let low = farthest(known, least, |end| is_met((least, end)))?;
        let high = farthest(known, greatest, |end| is_met((end, greatest)))?;
        let name = &local.name;
        ranges.push(match (low == least, high == greatest) {
            _ if low == high => format!("{name} == {low}"),
            (true, true) => format!("any {name}"),
            (true, false) => format!("{name} <= {high}"),
            (false, true) => format!("{name} >= {low}"),
            (false, false) => format!("{low} <= {name} <= {high}"),
        });
    }
    Ok(ranges)
}

/// Finds by bisection the number nearest to `limit` for which `is_reached` is true. It must be true of `reached`.
fn farthest(
    mut reached: i128,
    mut limit: i128,
    mut is_reached: impl FnMut(i128) -> Result<bool, Exhausted>,
) -> Result<i128, Exhausted> {
    while reached != limit {
        let step = (limit - reached).signum();
        let middle = limit - (limit - reached) / 2;
        if is_reached(middle)? { reached = middle } else { limit = middle - step }
    }
    Ok(reached)
}
