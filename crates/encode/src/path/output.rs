//! What a run prints, to its output or into a string.

use super::evaluate::{Crash, Evaluated};
use super::steps::Encoder;
use super::{Goal, Printed, Target};
use crate::ops;
use faultline_exec::{Occurrence, Pointer};
use faultline_ir::{Conversion, ExprId, Format, PrintPiece, Scalar, SiteId};
use faultline_solver::Term;
use std::ops::Range;

const CHARACTER: Scalar = Scalar::Int { bits: 8, signed: false };

/// What one piece of a print is made from.
enum Source {
    Literal,
    Number(Term, Scalar, Format),
    /// A string. If it is printed as it stands, its start is given.
    Text(Term, Option<Pointer>),
}

impl Encoder<'_> {
    pub(super) fn print(&mut self, site: SiteId, pieces: &[PrintPiece]) -> Evaluated<()> {
        // Without an expected output, nothing could be mended by printing another number.
        let is_judged = self.machine.case().expected.stdout.is_some();
        let sources = self.sources(site, pieces, is_judged.then_some(Target::Result))?;
        let at = self.machine.occurrence(site);
        if is_judged && self.options.goal != Goal::Deviations {
            self.encoding.output_demands.append(&mut self.demands);
        }
        for (bytes, source) in self.advance().into_iter().zip(sources) {
            if let Source::Text(term, _) = source {
                self.texts.push((bytes.end, term));
            }
            match source {
                Source::Number(term, ty, format) => {
                    self.encoding.printed.push(Printed { at, bytes, number: Some((term, ty, format)) });
                }
                // Beyond ASCII, the units of a Java string are not its bytes.
                Source::Text(_, Some(start))
                    if is_judged
                        && (self.machine.program.classes.is_empty()
                            || self.machine.output()[bytes.clone()].is_ascii()) =>
                {
                    self.print_characters(at, bytes, start)
                }
                Source::Literal | Source::Text(..) => self.encoding.printed.push(Printed { at, bytes, number: None }),
            }
        }
        Ok(())
    }

    /// Makes a piece of each character that an assignment gave, and one of each run of the others.
    fn print_characters(&mut self, at: Occurrence, bytes: Range<usize>, start: Pointer) {
        let format = Format { conversion: Conversion::Char, ..Format::default() };
        let terms: Vec<_> =
            (0..bytes.len()).map(|index| self.shadow.cells.get(&start.moved(index as i128)).copied()).collect();
        let character = if self.machine.program.semantics().strings_end_with_zero { CHARACTER } else { Scalar::CHAR };
        let is_character = |&term: &Term| self.encoding.terms.sort(term) == ops::sort(character);
        let mut first = bytes.start;
        for run in terms.chunk_by(|a, b| a.is_none() && b.is_none()) {
            let number = run[0].filter(is_character).map(|term| (term, character, format));
            self.encoding.printed.push(Printed { at, bytes: first..first + run.len(), number });
            first += run.len();
        }
    }

    pub(super) fn print_to(&mut self, site: SiteId, room: Option<ExprId>, pieces: &[PrintPiece]) -> Evaluated<()> {
        let mut operands = Vec::from_iter(room.map(|room| self.value(room)).transpose()?.map(|room| room.term));
        for source in self.sources(site, pieces, Some(Target::Formatted))? {
            if let Source::Number(term, ..) | Source::Text(term, _) = source {
                operands.push(term);
            }
        }
        self.advance_unfollowed("sprintf", operands);
        Ok(())
    }

    /// With a `target`, each number is a soft constraint.
    fn sources(&mut self, site: SiteId, pieces: &[PrintPiece], target: Option<Target>) -> Evaluated<Vec<Source>> {
        let source = |piece: &PrintPiece| match *piece {
            PrintPiece::Text(_) => Ok(Source::Literal),
            PrintPiece::Value { value, format } if format.conversion != Conversion::String => {
                self.printed_number(site, value, format, target)
            }
            PrintPiece::Value { value, format } => {
                let start = Pointer::from_bits(self.evaluate(|evaluator| evaluator.fixed(value))?);
                let is_judged = target.is_some();
                let text = self.evaluate(|it| {
                    it.unfollowed("printf", Term::TRUE, if is_judged { it.characters(start) } else { Vec::new() })
                });
                Ok(Source::Text(text, Some(start).filter(|_| format.width.is_none() && !format.is_template)))
            }
            PrintPiece::Computed { value, width, precision, .. } => {
                let operands = [width, precision, Some(value)].into_iter().flatten().map(|it| Ok(self.value(it)?.term));
                let operands = operands.collect::<Evaluated<_>>()?;
                Ok(Source::Text(self.evaluate(|evaluator| evaluator.unfollowed("printf", Term::TRUE, operands)), None))
            }
        };
        pieces.iter().map(source).collect()
    }

    fn printed_number(
        &mut self,
        site: SiteId,
        value: ExprId,
        format: Format,
        target: Option<Target>,
    ) -> Evaluated<Source> {
        let (ty, number) = (self.ty(value), self.value(value)?);
        if format.needs_code_point(ty) {
            let is_code_point = ops::is_code_point(&mut self.encoding.terms, number.term);
            if number.bits > char::MAX.into() {
                return Err(Crash(is_code_point));
            }
            self.demands.push(is_code_point);
        }
        let term = match target {
            Some(target) => self.define(site, target, ty, number),
            None => {
                self.next_assignment(site);
                number.term
            }
        };
        Ok(Source::Number(term, ty, format))
    }
}
