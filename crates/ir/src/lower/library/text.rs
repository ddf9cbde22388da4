//! Java's output. What is printed stays in pieces, so that a number in it is still a number to the solver.

use super::Call;
use super::format::{Directive, Segment, segments};
use super::formatter;
use crate::lower::body::Mark;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse, unsupported};
use crate::{Conversion, ExprId, Format, Instr, PrintPiece, Scalar, SiteId, SiteKind, Span, Terminator};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind};

enum Piece {
    Text(String),
    Value(Value, Format, Mark),
    /// An argument that the format has no directive for.
    Unprinted(Vec<Piece>),
    /// `?:` between strings. The flag holds which way its test went.
    Choice(ExprId, [Vec<Piece>; 2]),
}

impl Lowerer<'_> {
    /// What goes to `System.err` is evaluated, and not shown.
    pub(super) fn java_print(&mut self, call: Call, is_shown: bool) -> Lowered<()> {
        self.at_site(SiteKind::Output, call.span, |this, site| {
            let mut pieces = Vec::new();
            match (call.name.text.as_str(), call.arguments) {
                ("printf" | "format", _) => this.formatted(call, &mut pieces)?,
                ("println", []) => {}
                _ => this.whole(&call.exactly::<1>()?[0], &mut pieces)?,
            }
            pieces.extend((call.name.text == "println").then(|| Piece::Text("\n".into())));
            this.keep_pieces(&mut pieces);
            this.make_text(&mut pieces)?;
            this.print_pieces(site, pieces, is_shown);
            Ok(())
        })
    }

    /// Whether a print can be written out here. If not, the library does it, and throws as Java does on a bad format.
    pub(super) fn prints_in_pieces(&mut self, call: Call) -> bool {
        !matches!(call.name.text.as_str(), "printf" | "format") || self.has_plain_format(call.arguments)
    }

    fn has_plain_format(&mut self, arguments: &[Expr]) -> bool {
        let Some((format, text)) = arguments.first().and_then(|it| Some((it, literal(it)?))) else { return false };
        // An array that stands alone is the list of the values, and not one of them.
        if let [_, only] = arguments
            && !self.body.is_finding_type
            && matches!(self.type_of(only), Ok(Ty::Pointer(element)) if element.is_reference())
        {
            return false;
        }
        let mut values = arguments.len() - 1;
        for segment in segments(&text, false) {
            let Segment::Directive(it) = segment else { continue };
            let takes_value = !matches!(it.letter, Some(b'n' | b'%'));
            let fault =
                formatter::fault(&it).or((takes_value && values == 0).then(|| "it has no value to print".to_owned()));
            if let Some(fault) = &fault {
                self.warn(format.span, format!("Java throws an exception on {}, as {fault}.", it.quoted()));
            }
            if fault.is_some() || !it.letter.is_some_and(|letter| b"doxXcsbfeEn%".contains(&letter)) {
                return false;
            }
            values -= usize::from(takes_value);
        }
        true
    }

    fn is_text(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::String(_) => true,
            ExprKind::Binary { op: BinaryOp::Add, left, right, .. } => self.is_text(right) || self.is_text(left),
            ExprKind::Conditional { then, otherwise, .. } => self.is_text(otherwise) && self.is_text(then),
            ExprKind::Call { receiver: Some(class), name, arguments }
                if self.library_path(class).as_deref() == Some("String") =>
            {
                (name.text == "valueOf" && arguments.len() == 1)
                    || (name.text == "format" && self.has_plain_format(arguments))
            }
            _ => false,
        }
    }

    /// The only argument of a print or of `valueOf`, where an array of characters counts as text.
    fn whole(&mut self, expr: &Expr, pieces: &mut Vec<Piece>) -> Lowered<()> {
        let is_one_value = !self.is_text(expr);
        self.pieces(expr, pieces)?;
        if let Some(Piece::Value(value, _, mark)) = pieces.last_mut().filter(|_| is_one_value)
            && matches!(value.ty.target(), Some(Ty::Char(_)))
        {
            *value = self.call_of_string("valueOf", vec![value.clone()], expr.span)?;
            *mark = self.body.mark();
        }
        Ok(())
    }

    /// Turns the objects among the pieces into strings. Their `toString` may change what the other pieces read.
    fn make_text(&mut self, pieces: &mut [Piece]) -> Lowered<()> {
        let is_object = |piece: &Piece| matches!(piece, Piece::Value(value, ..) if value.ty.is_reference() && !value.ty.is_string());
        let Some(first) = pieces.iter().position(is_object) else { return Ok(()) };
        for (position, piece) in pieces.iter_mut().enumerate() {
            if let Piece::Value(value, ..) = piece
                && position != first
            {
                value.expr = self.hold_if_fragile(value.expr);
            }
        }
        for piece in pieces {
            if let Piece::Value(value, ..) = piece
                && value.ty.is_reference()
            {
                *value = self.text_of(value.clone())?;
            }
        }
        Ok(())
    }

    fn pieces(&mut self, expr: &Expr, pieces: &mut Vec<Piece>) -> Lowered<()> {
        match &expr.kind {
            ExprKind::String(text) => pieces.push(Piece::Text(String::from_utf8_lossy(text).into_owned())),
            ExprKind::Binary { left, right, .. } if self.is_text(expr) => {
                self.pieces(left, pieces)?;
                self.pieces(right, pieces)?;
            }
            ExprKind::Conditional { condition, then, otherwise } if self.is_text(expr) => {
                pieces.push(self.choice(condition, [then, otherwise])?);
            }
            ExprKind::Call { name, arguments, .. } if self.is_text(expr) => {
                let call = Call { name, arguments, span: expr.span, is_used: true };
                match name.text.as_str() {
                    "format" => self.formatted(call, pieces)?,
                    _ => self.whole(&arguments[0], pieces)?,
                }
            }
            _ => pieces.push(self.value_piece(expr)?),
        }
        Ok(())
    }

    fn value_piece(&mut self, expr: &Expr) -> Lowered<Piece> {
        let value = self.value(expr)?;
        let conversion = match value.ty {
            Ty::Number(_) => Conversion::Natural,
            Ty::Char(_) => Conversion::Char,
            _ => Conversion::String,
        };
        Ok(Piece::Value(value, Format { conversion, ..Format::default() }, self.body.mark()))
    }

    fn choice(&mut self, condition: &Expr, arms: [&Expr; 2]) -> Lowered<Piece> {
        let (flag, went) = self.temporary(Ty::BOOL, condition.span);
        let (otherwise, after) = (self.body.block(), self.body.block());
        self.branch(SiteKind::Ternary, condition, otherwise);
        let mut texts = [Vec::new(), Vec::new()];
        for ((arm, text), (way, next)) in arms.into_iter().zip(&mut texts).zip([(1, otherwise), (0, after)]) {
            let way = self.integer(way, Scalar::Bool, arm.span);
            self.set(flag, way);
            self.pieces(arm, text)?;
            self.make_text(text)?;
            self.body.jump(after);
            self.body.start(next);
        }
        Ok(Piece::Choice(went.expr, texts))
    }

    fn formatted(&mut self, call: Call, pieces: &mut Vec<Piece>) -> Lowered<()> {
        let Some((format, arguments)) = call.arguments.split_first() else { return call.wrong_count(1) };
        let (text, mut arguments) = (literal(format).unwrap_or_default(), arguments.iter());
        for segment in segments(&text, false) {
            match segment {
                Segment::Text(text) => pieces.push(Piece::Text(String::from_utf8_lossy(text).into_owned())),
                Segment::Directive(it) if it.letter == Some(b'n') => pieces.push(Piece::Text("\n".into())),
                Segment::Directive(it) if it.letter == Some(b'%') => pieces.push(padded("%", &it, format.span)?),
                Segment::Directive(it) => match arguments.next() {
                    Some(argument) => self.formatted_argument(&it, argument, format.span, pieces)?,
                    None => return refuse(format.span, format!("{} has no value to print.", it.quoted())),
                },
            }
        }
        for extra in arguments {
            self.warn(extra.span, "The format has no `%` directive for this value, so it is not printed.");
            let mut unprinted = Vec::new();
            self.pieces(extra, &mut unprinted)?;
            pieces.push(Piece::Unprinted(unprinted));
        }
        Ok(())
    }

    fn formatted_argument(
        &mut self,
        it: &Directive,
        argument: &Expr,
        span: Span,
        pieces: &mut Vec<Piece>,
    ) -> Lowered<()> {
        let mut format = it.format(it.conversion().unwrap_or(Conversion::Natural));
        match literal(argument) {
            _ if it.text() == "%s" && self.is_text(argument) => return self.pieces(argument, pieces),
            Some(text) if format.conversion == Conversion::String => {
                return padded(&String::from_utf8_lossy(&text), it, span).map(|piece| pieces.push(piece));
            }
            _ => {}
        }
        let mut value = self.value(argument)?;
        match (format.conversion, &value.ty) {
            (Conversion::Decimal | Conversion::Octal | Conversion::Hex, Ty::Number(Scalar::Int { .. }))
            | (Conversion::Char, Ty::Char(_) | &Ty::INT)
            | (Conversion::Natural, &Ty::BOOL) => {}
            (Conversion::Fixed | Conversion::Exponent, Ty::Number(Scalar::Float | Scalar::Double)) => {
                value = Value { expr: self.convert(value.expr, Scalar::Double), ty: Ty::DOUBLE };
            }
            (Conversion::String, Ty::Number(_)) if format.precision.is_none() => {
                format.conversion = Conversion::Natural
            }
            (Conversion::String, Ty::Char(_)) => format.conversion = Conversion::Char,
            (Conversion::String, _) if it.text() == "%s" => {}
            (conversion, ty) => {
                if !ty.is_reference() && conversion != Conversion::Natural {
                    self.warn(
                        argument.span,
                        format!(
                            "Java throws an exception, as {} cannot print this `{}`.",
                            it.quoted(),
                            self.describe(ty)
                        ),
                    );
                }
                let directive = self.string_literal(&it.text(), span);
                value = self.call_of_string("format", vec![directive, value], argument.span)?;
                format = Format { conversion: Conversion::String, ..Format::default() };
            }
        }
        pieces.push(Piece::Value(value, format, self.body.mark()));
        Ok(())
    }

    fn keep_pieces(&mut self, pieces: &mut [Piece]) {
        for piece in pieces.iter_mut().rev() {
            match piece {
                Piece::Text(_) => {}
                Piece::Value(value, _, mark) => value.expr = self.keep(value.expr, *mark),
                Piece::Unprinted(unprinted) => self.keep_pieces(unprinted),
                Piece::Choice(_, texts) => texts.iter_mut().rev().for_each(|text| self.keep_pieces(text)),
            }
        }
    }

    fn print_pieces(&mut self, site: SiteId, pieces: Vec<Piece>, is_shown: bool) {
        let mut run = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Text(_) if !is_shown => {}
                Piece::Value(value, ..) if !is_shown => self.discard(value.expr),
                Piece::Unprinted(unprinted) => self.print_pieces(site, unprinted, false),
                Piece::Text(text) => run.push(PrintPiece::Text(text)),
                Piece::Value(value, format, _) => run.push(PrintPiece::Value { value: value.expr, format }),
                Piece::Choice(condition, [first, second]) => {
                    self.print_run(site, std::mem::take(&mut run));
                    let [then, otherwise, after] = [(); 3].map(|()| self.body.block());
                    self.body.end(Terminator::ShortCircuit { site, condition, then, otherwise });
                    for (block, text) in [(then, first), (otherwise, second)] {
                        self.body.start(block);
                        self.print_pieces(site, text, is_shown);
                        self.body.jump(after);
                    }
                    self.body.start(after);
                }
            }
        }
        self.print_run(site, run);
    }

    fn print_run(&mut self, site: SiteId, pieces: Vec<PrintPiece>) {
        if !pieces.is_empty() {
            self.body.emit(Instr::Print { site, pieces, target: None });
        }
    }
}

/// The text of a string literal, or of several joined.
fn literal(expr: &Expr) -> Option<Vec<u8>> {
    match &expr.kind {
        ExprKind::String(text) => Some(text.clone()),
        ExprKind::Binary { op: BinaryOp::Add, left, right, .. } => Some([literal(left)?, literal(right)?].concat()),
        _ => None,
    }
}

/// Java measures a string in UTF-16 units.
fn padded(text: &str, directive: &Directive, span: Span) -> Lowered<Piece> {
    const WIDEST: u32 = 1000;
    let width = directive.width.unwrap_or(0);
    if width > WIDEST {
        return unsupported(span, &format!("a string in a field wider than {WIDEST}"));
    }
    let units: Vec<_> = text.encode_utf16().take(directive.precision.unwrap_or(u32::MAX) as usize).collect();
    let text: String = char::decode_utf16(units.iter().copied()).map(|it| it.unwrap_or('?')).collect();
    let spaces = " ".repeat((width as usize).saturating_sub(units.len()));
    Ok(Piece::Text(if directive.flags.contains(&b'-') { text + &spaces } else { spaces + &text }))
}
