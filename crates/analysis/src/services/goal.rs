//! "This test passes", as a term over all the paths of a program that has been loosened somewhere.

use crate::base::order::Order;
use crate::base::session::{MAX_UNWIND, Session};
use crate::services::bench::Entry;
use crate::services::printout::{prints_as, readings};
use faultline_encode::merged::{Data, End, Hooks, Inputs, Printed, Unfolding};
use faultline_exec::{Comparison, Occurrence, print_number};
use faultline_ir::{Conversion, Format, PrintPiece, Program, Scalar, Type};
use faultline_solver::{Budget, Exhausted, Sort, Term, Terms};

/// A Java string holds units of UTF-16, and is printed in UTF-8.
const MOST_BYTES_A_UNIT: usize = 3;

pub(crate) trait Freedom: Hooks {
    /// The condition under which a statement is free to do anything. A print that is free may write any text, or none.
    fn is_freed(&mut self, terms: &mut Terms, at: Occurrence) -> Term;
}

pub(crate) struct Goal {
    /// The run ends within the bound, meets the contract and what the test expects, and overflows only if the original
    /// run did.
    pub(crate) passes: Term,
    /// Whether a larger bound may allow more runs.
    pub(crate) is_cut: bool,
}

pub(crate) fn of_test(
    session: &Session,
    entry: &Entry,
    bound: u32,
    terms: &mut Terms,
    freedom: &mut impl Freedom,
    budget: &Budget,
) -> Result<Goal, Exhausted> {
    let (case, ty) = (&entry.trial.case, &session.function().result);
    let mut inputs = Inputs::given(terms, session.program, session.entry, case);
    let encoding = Unfolding::new(&session.interpreter, session.entry, bound.min(MAX_UNWIND)).encode(
        terms,
        &mut inputs,
        freedom,
        budget,
    )?;
    for ending in &encoding.endings {
        if let End::Unsupported(what) = ending.end {
            session
                .journal
                .note(format!("The solver cannot follow {what}, so a change may be missed if its run gets to that."));
        }
    }
    let mut demands = vec![encoding.passes];
    if !session.request.wrap_around && !entry.overflows {
        demands.push(terms.not(encoding.overflowed));
    }
    if let Some(wanted) = &case.expected.result {
        let wanted = Data::constant(terms, wanted, ty);
        demands.extend([
            encoding.returned,
            encoding.result.as_ref().map_or(Term::FALSE, |result| result.matches(terms, &wanted, ty)),
        ]);
    }
    for (position, wanted) in &case.expected.arguments {
        let function = session.function();
        let ty = &function.locals[function.parameters[*position]].ty;
        let wanted = Data::constant(terms, wanted, ty);
        demands.push(encoding.arguments.get(*position).map_or(Term::FALSE, |left| left.matches(terms, &wanted, ty)));
    }
    if let Some(text) = &case.expected.stdout {
        let wanted = Wanted { text, comparison: case.expected.comparison };
        demands.push(writes(session.program, &encoding.printed, wanted, terms, freedom, budget)?);
    }
    Ok(Goal { passes: terms.all(demands), is_cut: encoding.cut != Term::FALSE })
}

/// An expected output.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    text: &'a [u8],
    comparison: Comparison,
}

/// The condition that the printed pieces which the run reaches together spell `wanted`.
fn writes(
    program: &Program,
    pieces: &[Printed],
    wanted: Wanted,
    terms: &mut Terms,
    freedom: &mut impl Freedom,
    budget: &Budget,
) -> Result<Term, Exhausted> {
    budget.check_clauses(pieces.len().saturating_mul(wanted.text.len()).saturating_mul(8))?;
    // `written[n]` is the condition that the pieces so far spell the first `n` bytes.
    let mut written = vec![Term::FALSE; wanted.text.len() + 1];
    written[0] = Term::TRUE;
    for piece in pieces {
        budget.spend(20 * wanted.text.len() as u64)?;
        let is_freed = freedom.is_freed(terms, piece.at);
        let (skips, writes_anything) = (terms.not(piece.reached), terms.and(piece.reached, is_freed));
        let (mut next, mut earlier) = (vec![Term::FALSE; written.len()], Term::FALSE);
        for (start, &here) in written.iter().enumerate() {
            earlier = terms.or(earlier, here);
            let ways = [next[start], terms.and(here, skips), terms.and(earlier, writes_anything)];
            next[start] = terms.any(ways);
            if here != Term::FALSE {
                for (end, fits) in spellings(program, piece, wanted, start, terms) {
                    let way = terms.all([here, piece.reached, fits]);
                    next[end] = terms.or(next[end], way);
                }
            }
        }
        written = next;
    }
    Ok(written[wanted.text.len()])
}

/// The ways in which a piece could go on from the first `start` bytes of the expected text. Each is how much of that
/// text is then matched, with the condition under which the piece writes so.
fn spellings(
    program: &Program,
    piece: &Printed,
    wanted: Wanted,
    start: usize,
    terms: &mut Terms,
) -> Vec<(usize, Term)> {
    let (text, advance) =
        (&wanted.text[start..], |printed: &[u8]| wanted.comparison.advance(wanted.text, start, printed));
    match (&piece.source, &piece.value) {
        (PrintPiece::Text(own), _) => advance(own.as_bytes()).map(|end| (end, Term::TRUE)).into_iter().collect(),
        (PrintPiece::Value { value, format }, &Some(Data::Number(term))) => {
            let (printing, ty) = (&program.semantics().printing, program.exprs[*value].ty);
            let mut values: Vec<_> = readings(printing, format, ty, text).map(|(_, bits)| bits).collect();
            if wanted.comparison != Comparison::Exact {
                // The piece may write white space that the expected text does not have.
                let unpadded = Format { width: None, ..*format };
                values.extend(readings(printing, &unpadded, ty, text.trim_ascii_start()).map(|(_, bits)| bits));
                values.extend(b" \t\n".map(u64::from).into_iter().filter(|_| format.conversion == Conversion::Char));
                values.order();
                values.dedup();
            }
            let spelled = |bits| {
                let end = advance(&print_number(printing, format, ty, bits))?;
                Some((end, prints_as(terms, printing, format, ty, term, bits)))
            };
            values.into_iter().filter_map(spelled).collect()
        }
        (PrintPiece::Value { .. }, Some(string @ (Data::List(characters) | Data::Prefix(_, characters)))) => {
            let unit = characters
                .iter()
                .find_map(|it| if let &Data::Number(term) = it { Some(terms.sort(term)) } else { None });
            let is_wide = unit.is_some_and(|unit| unit != Sort::bits(8));
            let longest = characters.len() * if is_wide { MOST_BYTES_A_UNIT } else { 1 };
            let mut texts: Vec<_> = (0..=longest.min(text.len())).map(|end| text[..end].to_vec()).collect();
            if wanted.comparison != Comparison::Exact {
                // The string may hold white space that the expected text does not have: at its end, or where it is now.
                let ended = texts.iter().flat_map(|text| b" \t\n".map(|space| [&text[..], &[space]].concat()));
                texts.extend(ended.collect::<Vec<_>>());
                let known = |it: &Data| if let Data::Number(term) = it { terms.as_constant(*term) } else { None };
                let units =
                    Vec::from_iter(characters.iter().map_while(known).map(|it| it as u16).take_while(|&it| it != 0));
                texts.push(match is_wide {
                    true => String::from_utf16_lossy(&units).into_bytes(),
                    false => units.iter().map(|&it| it as u8).collect(),
                });
            }
            let spelled = |bytes: Vec<u8>| {
                let units: Vec<u16> = match is_wide {
                    true => str::from_utf8(&bytes).ok()?.encode_utf16().collect(),
                    false => bytes.iter().map(|&byte| byte.into()).collect(),
                };
                let end = advance(&bytes).filter(|_| units.len() <= characters.len())?;
                let sort = unit.unwrap_or(Sort::bits(8));
                let units = Data::List(units.iter().map(|&it| Data::Number(terms.constant(sort, it.into()))).collect());
                Some((end, string.matches(terms, &units, &Type::Number(Scalar::INT))))
            };
            texts.into_iter().filter_map(spelled).collect()
        }
        _ => Vec::new(),
    }
}
