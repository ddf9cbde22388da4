//! Expected output as a goal: each printed number must be the one that stands in its place in the expected text.

use crate::services::printout::{expected_output, prints_as, readings};
use faultline_encode::path::{Encoding, Goal, Printed};
use faultline_exec::{Fault, Machine, Outcome};
use faultline_ir::SiteId;
use faultline_solver::{System, Term, Terms};

/// Adds the goal, if the path has one. Returns the print that no values can mend, if there is one.
pub(super) fn add_goal(encoding: &mut Encoding, ended: &Machine, goal: Goal) -> Option<SiteId> {
    let expected = expected_output(ended)?;
    let mut rest = &*expected;
    let is_wrong =
        ended.outcome().and_then(Outcome::failure).is_some_and(|failure| failure.fault == Fault::WrongOutput);
    if goal == Goal::Deviations || (goal == Goal::Check && !is_wrong) {
        return None;
    }
    let Encoding { terms, system: System { hard, .. }, printed, output_demands, .. } = encoding;
    hard.append(output_demands);
    for (index, piece) in printed.iter().enumerate() {
        let literal = printed.get(index + 1).filter(|next| next.number.is_none());
        let follows = literal.map_or(&[][..], |next| &ended.output()[next.bytes.clone()]);
        let Some((length, demand)) = align(terms, ended, piece, rest, follows) else {
            hard.push(terms.boolean(false));
            return Some(piece.at.site);
        };
        hard.extend(demand);
        rest = &rest[length..];
    }
    if !rest.is_empty() {
        hard.push(terms.boolean(false));
    }
    None
}

/// How much of the expected text a piece stands for, and what its value must be to print that.
fn align(
    terms: &mut Terms,
    ended: &Machine,
    piece: &Printed,
    expected: &[u8],
    follows: &[u8],
) -> Option<(usize, Option<Term>)> {
    let Some((term, ty, format)) = piece.number else {
        return expected.starts_with(&ended.output()[piece.bytes.clone()]).then_some((piece.bytes.len(), None));
    };
    let printing = &ended.program.semantics().printing;
    // The literal text that follows tells where the number ends. If another number follows instead, the length that
    // this one had on the run is preferred.
    let fit = |&(length, _): &(usize, u64)| {
        (
            !follows.is_empty() && expected[length..].starts_with(follows),
            follows.is_empty() && length == expected.len(),
            length == piece.bytes.len() && follows.is_empty(),
            length,
        )
    };
    let (length, bits) = readings(printing, &format, ty, expected).max_by_key(fit)?;
    Some((length, Some(prints_as(terms, printing, &format, ty, term, bits))))
}
