//! Builds terms that are true on the inputs for which a program and its reference behave differently.

use crate::base::session::Session;
use faultline_encode::merged::{Data, Encoding, Inputs, Printed, Unfolding};
use faultline_ir::{PrintPiece, Scalar, Type};
use faultline_solver::{Budget, Exhausted, Sort, Term, Terms};
use std::collections::BTreeMap;

const POSITION: Sort = Sort::bits(24);

pub(crate) struct Comparison {
    pub(crate) reference: Encoding,
    /// True when both programs pass but return different results.
    pub(crate) result_differs: Term,
    /// True when both programs pass but print different pieces. This is only a hint, since different pieces may still
    /// add up to the same text.
    pub(crate) pieces_differ: Term,
}

pub(crate) fn compare(
    reference: &Session,
    subject: &Encoding,
    (terms, inputs): (&mut Terms, &mut Inputs),
    bound: u32,
    budget: &Budget,
) -> Result<Comparison, Exhausted> {
    inputs.uninitialised = Some(BTreeMap::new());
    let wanted =
        Unfolding::new(&reference.interpreter, reference.entry, bound).encode(terms, inputs, &mut (), budget)?;
    let function = reference.function();
    let both_pass = terms.and(subject.passes, wanted.passes);
    let mut result_differs = Term::FALSE;
    let mut output_counts = Term::TRUE;
    if let Some(result) = wanted.result.as_ref().filter(|_| function.name != "main") {
        let same = subject.result.as_ref().map_or(Term::FALSE, |own| own.matches(terms, result, &function.result));
        let agrees = terms.and(subject.returned, same);
        let differs = terms.not(agrees);
        result_differs = terms.all([both_pass, wanted.returned, differs]);
        let prints = terms.any(wanted.printed.iter().map(|piece| piece.reached));
        output_counts = terms.implies(wanted.returned, prints);
    }
    let differ = if output_counts == Term::FALSE {
        Term::FALSE
    } else {
        differ(terms, &subject.printed, &wanted.printed, budget)?
    };
    Ok(Comparison { pieces_differ: terms.all([both_pass, output_counts, differ]), result_differs, reference: wanted })
}

/// A term that is true when the two programs print different numbers of pieces, or different pieces at some position.
pub(crate) fn differ(
    terms: &mut Terms,
    own: &[Printed],
    wanted: &[Printed],
    budget: &Budget,
) -> Result<Term, Exhausted> {
    budget.check_clauses(own.len().saturating_mul(wanted.len()).saturating_mul(8))?;
    let ((positions, count), (wanted_positions, wanted_count)) = (positions(terms, own), positions(terms, wanted));
    let mut differ = terms.ne(count, wanted_count);
    for (a, &position) in own.iter().zip(&positions) {
        budget.spend(8 * wanted.len() as u64)?;
        for (b, &wanted_position) in wanted.iter().zip(&wanted_positions) {
            let is_paired = terms.eq(position, wanted_position);
            if is_paired != Term::FALSE {
                let same = is_same(terms, a, b);
                let clash = [is_paired, a.reached, b.reached, terms.not(same)];
                let clash = terms.all(clash);
                differ = terms.or(differ, clash);
            }
        }
    }
    Ok(differ)
}

fn positions(terms: &mut Terms, pieces: &[Printed]) -> (Vec<Term>, Term) {
    let mut count = terms.constant(POSITION, 0);
    let mut positions = Vec::with_capacity(pieces.len());
    for piece in pieces {
        positions.push(count);
        let one = terms.resize(piece.reached, POSITION, false);
        count = terms.add(count, one);
    }
    (positions, count)
}

fn is_same(terms: &mut Terms, a: &Printed, b: &Printed) -> Term {
    match (&a.source, &b.source, &a.value, &b.value) {
        (PrintPiece::Text(a), PrintPiece::Text(b), ..) => terms.boolean(a == b),
        (PrintPiece::Value { format, .. }, PrintPiece::Value { format: other, .. }, Some(a), Some(b))
            if format == other =>
        {
            match (a, b) {
                (&Data::Number(a), &Data::Number(b)) if terms.sort(a) != terms.sort(b) => Term::FALSE,
                _ => a.matches(terms, b, &Type::Number(Scalar::LONG)),
            }
        }
        _ => Term::FALSE,
    }
}
