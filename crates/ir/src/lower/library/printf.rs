//! C's output.

use super::Call;
use super::format::{Directive, Segment, segments, until_zero};
use crate::lower::convert::promote;
use crate::lower::types::{Ty, UNSIGNED_LONG};
use crate::lower::{Lowered, Lowerer, Value, unsupported};
use crate::{Conversion, ExprId, Format, Instr, PrintPiece, Scalar, SiteId, SiteKind, Span};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind};
use std::collections::VecDeque;

const UNSIGNED_CHAR: Scalar = Scalar::Int { bits: 8, signed: false };

/// On x86-64, floating-point arguments travel apart from the others. So a directive takes the next of its own kind.
struct Registers {
    floating: VecDeque<(usize, Value)>,
    other: VecDeque<(usize, Value)>,
    taken: usize,
}

/// The arguments of a call with a format.
struct Formatted {
    /// Those before the format.
    leading: Vec<Value>,
    pieces: Vec<PrintPiece>,
    /// For each `%n`: how many pieces there are since the one before it, where it stores, and as what.
    counts: Vec<(usize, ExprId, Scalar)>,
}

impl Lowerer<'_> {
    pub(super) fn printf(&mut self, call: Call) -> Lowered<Value> {
        if let [text] = call.arguments
            && !matches!(text.kind, ExprKind::String(_))
        {
            return self.put(call);
        }
        self.at_site(SiteKind::Output, call.span, |this, site| {
            let Formatted { pieces, counts, .. } = this.formatted_call(call, 0)?;
            // `%n` stores what the prints before it have counted.
            let (mut pieces, mut total) = (pieces.into_iter(), None);
            for (count_of_pieces, pointer, ty) in counts {
                let before = pieces.by_ref().take(count_of_pieces).collect();
                let count = this.print(site, before, Call { is_used: true, ..call });
                let sum = this.plus(total, count, call.span)?;
                let stored = this.convert(sum.expr, ty);
                this.store(pointer, stored, &Ty::Number(ty), None)?;
                total = Some(sum);
            }
            let count = this.print(site, pieces.collect(), call);
            this.plus(total, count, call.span)
        })
    }

    fn plus(&mut self, total: Option<Value>, count: Value, span: Span) -> Lowered<Value> {
        total.map_or(Ok(count.clone()), |total| self.combine(BinaryOp::Add, total, count, span))
    }

    /// `sprintf` and `snprintf`.
    pub(super) fn sprintf(&mut self, call: Call) -> Lowered<Value> {
        self.at_site(SiteKind::Call, call.span, |this, site| {
            let Formatted { leading, pieces, counts } =
                this.formatted_call(call, 1 + usize::from(call.name.text == "snprintf"))?;
            let to = this.coerce(leading[0].clone(), &this.char_type().pointer())?;
            let room = leading.get(1).map(|room| this.coerce(room.clone(), &Ty::Number(UNSIGNED_LONG))).transpose()?;
            // `%n` stores the length of the text before it, which a print with no room measures.
            let mut end = 0;
            for (count_of_pieces, pointer, ty) in counts {
                end += count_of_pieces;
                let ((target, length), none) =
                    (this.temporary(Ty::INT, call.span), this.integer(0, UNSIGNED_LONG, call.span));
                let pieces = pieces[..end].to_vec();
                this.body.emit(Instr::PrintTo { site, to, room: Some(none), pieces, target: Some(target) });
                let stored = this.convert(length.expr, ty);
                this.store(pointer, stored, &Ty::Number(ty), None)?;
            }
            let (target, count) = call.is_used.then(|| this.temporary(Ty::INT, call.span)).unzip();
            this.body.emit(Instr::PrintTo { site, to, room, pieces, target });
            Ok(count.unwrap_or_else(|| this.int(0, call.span)))
        })
    }

    /// Evaluates the arguments of a call whose format stands at `position`.
    fn formatted_call(&mut self, call: Call, position: usize) -> Lowered<Formatted> {
        let Some(Expr { kind, span }) = call.arguments.get(position) else { return call.wrong_count(position + 1) };
        let ExprKind::String(format) = kind else {
            return unsupported(*span, "a format that is not written out as a string");
        };
        let (before, after) = (&call.arguments[..position], &call.arguments[position + 1..]);
        let mut leading = self.arguments(before.iter().chain(after))?;
        let values = leading.split_off(position).into_iter().enumerate();
        let (floating, other) = values.partition(|(_, value)| value.ty.scalar().is_floating());
        let mut registers = Registers { floating, other, taken: 0 };
        let (mut pieces, mut counts) = (Vec::new(), Vec::new());
        for segment in segments(until_zero(format), true) {
            match segment {
                Segment::Text(text) => pieces.extend(self.text_pieces(text, *span)),
                Segment::Directive(it) if it.letter == Some(b'n') => {
                    let pointer = self.next_argument(&it, Scalar::Pointer, &mut registers, *span)?;
                    let earlier: usize = counts.iter().map(|count: &(usize, _, _)| count.0).sum();
                    counts.push((pieces.len() - earlier, pointer, it.integer_type()));
                }
                Segment::Directive(it) => pieces.push(self.printed(&it, &mut registers, *span)?),
            }
        }
        registers.floating.iter().chain(&registers.other).for_each(|(_, unprinted)| self.discard(unprinted.expr));
        if let Some(extra) = after.get(registers.taken) {
            self.warn(extra.span, "The format has no `%` directive for this value, so it is not printed.");
        }
        Ok(Formatted { leading, pieces, counts })
    }

    /// A byte that is no part of a UTF-8 character is printed as by `%c`.
    fn text_pieces(&mut self, text: &[u8], span: Span) -> Vec<PrintPiece> {
        let (mut pieces, format) = (Vec::new(), Format { conversion: Conversion::Char, ..Format::default() });
        for chunk in text.utf8_chunks() {
            pieces.push(PrintPiece::Text(chunk.valid().to_owned()));
            for &byte in chunk.invalid() {
                pieces.push(PrintPiece::Value { value: self.integer(byte.into(), UNSIGNED_CHAR, span), format });
            }
        }
        pieces
    }

    fn print(&mut self, site: SiteId, pieces: Vec<PrintPiece>, call: Call) -> Value {
        let (target, count) = call.is_used.then(|| self.temporary(Ty::INT, call.span)).unzip();
        self.body.emit(Instr::Print { site, pieces, target });
        count.unwrap_or_else(|| self.int(0, call.span))
    }

    fn printed(&mut self, directive: &Directive, registers: &mut Registers, span: Span) -> Lowered<PrintPiece> {
        if directive.is_exotic() {
            return unsupported(span, &format!("{} in a format", directive.quoted()));
        }
        let address = (directive.letter == Some(b'p')).then_some(Conversion::Address);
        let Some(conversion) = directive.conversion().or(address) else {
            if directive.letter == Some(b'%') {
                return Ok(PrintPiece::Text("%".into()));
            }
            self.warn(span, format!("{} is not a directive. To print `%`, write `%%`.", directive.quoted()));
            return Ok(PrintPiece::Text(directive.letter.map(|_| directive.text()).unwrap_or_default()));
        };
        let ty = match conversion {
            Conversion::Fixed | Conversion::Exponent | Conversion::General => Scalar::Double,
            Conversion::String | Conversion::Address => Scalar::Pointer,
            Conversion::Char => UNSIGNED_CHAR,
            _ => directive.integer_type(),
        };
        let mut size =
            |is_star: bool| is_star.then(|| self.next_argument(directive, Scalar::INT, registers, span)).transpose();
        let (width, precision) = (size(directive.has_star())?, size(directive.has_star_precision)?);
        let (value, format) = (self.next_argument(directive, ty, registers, span)?, directive.format(conversion));
        Ok(match width.or(precision) {
            None if address.is_none() => PrintPiece::Value { value, format },
            _ => PrintPiece::Computed { value, format, width, precision },
        })
    }

    fn next_argument(&mut self, it: &Directive, ty: Scalar, registers: &mut Registers, span: Span) -> Lowered<ExprId> {
        let kind = match ty {
            Scalar::Double => "a `float` or a `double`",
            Scalar::Pointer if it.letter == Some(b's') => "a string",
            Scalar::Pointer => "a pointer",
            Scalar::Int { bits: 64, .. } => "a `long`",
            _ => "an `int`",
        };
        let queue = if ty.is_floating() { &mut registers.floating } else { &mut registers.other };
        registers.taken += 1;
        let Some((position, value)) = queue.pop_front() else {
            let message =
                format!("{} needs {kind}, and is given none. C prints garbage, and Faultline 0.", it.quoted());
            self.warn_of_difference(span, message);
            return Ok(self.integer(0, ty, span));
        };
        let (given, span) = (promote(value.ty.scalar()), self.span(value.expr));
        let is_alike =
            ty.is_floating() || (given.bits() == promote(ty).bits() && (given == ty || ty != Scalar::Pointer));
        if !is_alike || position + 1 != registers.taken || (value.ty.is_pointer() && ty != Scalar::Pointer) {
            self.warn(
                span,
                format!("{} needs {kind} in its place, but gets this `{}`.", it.quoted(), self.describe(&value.ty)),
            );
        }
        if ty == Scalar::Pointer {
            return self.force(value, &Ty::Void.pointer(), span);
        }
        // An `int` fills only the low half of its register.
        let passed =
            if given.bits() < ty.bits() && !ty.is_floating() { Scalar::Int { bits: 32, signed: false } } else { ty };
        let passed = self.force(value, &Ty::Number(passed), span)?;
        Ok(self.convert(passed, ty))
    }

    /// `puts`, `putchar` and their kin.
    pub(super) fn put(&mut self, call: Call) -> Lowered<Value> {
        let [argument] = call.exactly()?;
        let name = call.name.text.as_str();
        self.at_site(SiteKind::Output, call.span, |this, site| {
            let is_template = name.ends_with("printf");
            let piece = |value, conversion| PrintPiece::Value {
                value,
                format: Format { conversion, is_template, ..Format::default() },
            };
            if matches!(name, "putchar" | "putc" | "fputc") {
                let byte = Ty::Number(UNSIGNED_CHAR);
                let mut value = this.value_as(argument, &byte)?;
                if call.is_used {
                    value = this.hold(value);
                }
                this.print(site, vec![piece(value, Conversion::Char)], Call { is_used: false, ..call });
                return Ok(Value { expr: this.convert(value, Scalar::INT), ty: Ty::INT });
            }
            let mut pieces = match &argument.kind {
                ExprKind::String(text) => this.text_pieces(until_zero(text), argument.span),
                _ => vec![piece(this.value_as(argument, &this.char_type().pointer())?, Conversion::String)],
            };
            if name == "fputs" {
                // glibc's returns 1, and not a count.
                this.print(site, pieces, Call { is_used: false, ..call });
                return Ok(this.int(1, call.span));
            }
            pieces.extend((name == "puts").then(|| PrintPiece::Text("\n".into())));
            Ok(this.print(site, pieces, call))
        })
    }
}
