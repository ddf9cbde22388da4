//! C's input.

use super::Call;
use super::format::{Directive, Segment, segments, until_zero};
use crate::lower::types::{BYTE, Ty};
use crate::lower::{Lowered, Lowerer, Value, unsupported};
use crate::{Instr, Place, Scalar, ScanDirective, ScanKind, SiteKind, Span};
use faultline_syntax::Diagnostic;
use faultline_syntax::ast::{self, Expr, UnaryOp};

/// Where an argument of `scanf` says to store.
struct Destination {
    place: Place,
    /// Absent if the argument does not say.
    ty: Option<Ty>,
    span: Span,
}

impl Lowerer<'_> {
    pub(super) fn getchar(&mut self, call: Call) -> Lowered<Value> {
        call.exactly::<0>()?;
        Ok(self.scan_one(ScanKind::Byte, Ty::INT.scalar(), Ty::INT, call.span))
    }

    /// Reads with one directive of type `ty` into a temporary.
    pub(in crate::lower) fn scan_one(&mut self, kind: ScanKind, ty: Scalar, result: Ty, span: Span) -> Value {
        let (site, (local, value)) = (self.site(SiteKind::Input, span), self.temporary(result, span));
        let directive = ScanDirective::Value { kind, width: None, ty, place: Some(Place::Local(local)) };
        self.body.emit(Instr::Scan { site, directives: vec![directive], target: None });
        value
    }

    pub(super) fn scanf(&mut self, call: Call) -> Lowered<Value> {
        self.scan_from(None, call)
    }

    pub(super) fn sscanf(&mut self, call: Call) -> Lowered<Value> {
        let [text, _, ..] = call.arguments else { return call.wrong_count(2) };
        self.scan_from(Some(text), Call { arguments: &call.arguments[1..], ..call })
    }

    /// Reads a string, or without one standard input.
    fn scan_from(&mut self, text: Option<&Expr>, call: Call) -> Lowered<Value> {
        let Some((first, arguments)) = call.arguments.split_first() else { return call.wrong_count(1) };
        let ast::ExprKind::String(format) = &first.kind else {
            return unsupported(first.span, "a format that is not written out as a string");
        };
        self.at_site(if text.is_some() { SiteKind::Call } else { SiteKind::Input }, call.span, |this, site| {
            let mut destinations = this.destinations(arguments)?.into_iter();
            let text = text.map(|text| this.value_as(text, &this.char_type().pointer())).transpose()?;
            let mut directives = Vec::from_iter(text.map(ScanDirective::From));
            for segment in segments(until_zero(format), true) {
                match segment {
                    Segment::Text(text) => directives.extend(text.iter().map(|&byte| match byte {
                        b' ' | b'\t'..=b'\r' => ScanDirective::Space,
                        _ => ScanDirective::Literal(byte),
                    })),
                    Segment::Directive(it) if it.letter == Some(b'%') => {
                        directives.extend([ScanDirective::Space, ScanDirective::Literal(b'%')]);
                    }
                    Segment::Directive(it) => match this.scanned(&it, &mut destinations, first.span)? {
                        Some(directive) => directives.push(directive),
                        None => break,
                    },
                }
            }
            if let Some(extra) = destinations.next() {
                this.warn(extra.span, "The format has no `%` directive for this, so nothing is read into it.");
            }
            let (target, count) = call.is_used.then(|| this.temporary(Ty::INT, call.span)).unzip();
            this.body.emit(Instr::Scan { site, directives, target });
            Ok(count.unwrap_or_else(|| this.int(0, call.span)))
        })
    }

    fn destinations(&mut self, arguments: &[Expr]) -> Lowered<Vec<Destination>> {
        let mut marked = Vec::new();
        for argument in arguments.iter().rev() {
            marked.push((self.destination(argument)?, self.body.mark()));
        }
        let kept =
            marked.into_iter().rev().map(|(it, mark)| Destination { place: self.keep_place(it.place, mark), ..it });
        Ok(kept.collect())
    }

    /// `&x` names its place directly, so that `x` can stay a register.
    fn destination(&mut self, argument: &Expr) -> Lowered<Destination> {
        let span = argument.span;
        if let ast::ExprKind::Unary { op: UnaryOp::AddressOf, operand, .. } = &argument.kind {
            let (place, value) = self.place(operand)?;
            return Ok(Destination { place, ty: Some(value.ty.innermost().clone()), span });
        }
        let value = self.value(argument)?;
        if let Ty::Pointer(target) = &value.ty {
            let ty = Some(target.innermost().clone()).filter(|ty| *ty != Ty::Void);
            return Ok(Destination { place: Place::Cell(value.expr), ty, span });
        }
        let warning = Diagnostic::warning(span, "`scanf` needs the address of this variable, and crashes without it.");
        self.add_warning(warning.with_fix("Put `&` before it", Span::at(span.start), "&"));
        Ok(Destination { place: Place::Cell(self.integer(0, Scalar::Pointer, span)), ty: None, span })
    }

    /// Gives nothing for a directive that `scanf` does not know, since it stops there.
    fn scanned(
        &mut self,
        directive: &Directive,
        destinations: &mut impl Iterator<Item = Destination>,
        span: Span,
    ) -> Lowered<Option<ScanDirective>> {
        let integer = |radix| (ScanKind::Integer { radix }, directive.integer_type());
        let (kind, mut ty) = match directive.letter.filter(|_| directive.precision.is_none()) {
            _ if directive.is_exotic() || directive.letter == Some(b'p') => {
                return unsupported(span, &format!("{} in a format", directive.quoted()));
            }
            Some(b'd' | b'u') => integer(10),
            Some(b'i') => integer(0),
            Some(b'o') => integer(8),
            Some(b'x' | b'X') => integer(16),
            Some(b'f' | b'e' | b'g' | b'F' | b'E' | b'G') => {
                (ScanKind::Floating, if directive.size.is_empty() { Scalar::Float } else { Scalar::Double })
            }
            Some(b'c') => (ScanKind::Char, BYTE),
            Some(b's') => (ScanKind::Word, BYTE),
            Some(b'[') if !directive.set.is_empty() => (ScanKind::Set(directive.accepted()), BYTE),
            Some(b'n') => (ScanKind::Count, directive.integer_type()),
            _ => {
                self.warn(span, format!("`scanf` does not know {}, and stops reading there.", directive.quoted()));
                return Ok(None);
            }
        };
        let width = directive.width.filter(|&width| width > 0);
        if directive.has_star() {
            return Ok(Some(ScanDirective::Value { kind, width, ty, place: None }));
        }
        let Some(destination) = destinations.next() else {
            self.warn(span, format!("{} has no variable to read into, so what it reads is lost.", directive.quoted()));
            return Ok(Some(ScanDirective::Value { kind, width, ty, place: None }));
        };
        let fills_cells =
            matches!(kind, ScanKind::Word | ScanKind::Set(_)) || (kind == ScanKind::Char && width > Some(1));
        let held = destination.ty.clone().unwrap_or(Ty::Number(ty));
        let is_alike = held.number().is_some_and(|it| (it.bits(), it.is_floating()) == (ty.bits(), ty.is_floating()));
        let place = destination.place;
        if is_alike && (!fills_cells || matches!(place, Place::Cell(_))) {
            ty = held.scalar();
        } else if fills_cells {
            let (quoted, held_name) = (directive.quoted(), self.describe(&held));
            let message = format!("{quoted} stores several characters, but this has room for only one `{held_name}`.");
            let help =
                "To read a word, use a `char` array. To read one character, write `\" %c\"`, and for a number `%d`.";
            return Err(Diagnostic::error(destination.span, message).with_help(help).into());
        } else {
            let (read, held_name) = (self.describe(&Ty::Number(ty)), self.describe(&held));
            self.warn(destination.span, format!("{} reads `{read}`, but this is `{held_name}`.", directive.quoted()));
        }
        Ok(Some(ScanDirective::Value { kind, width, ty, place: Some(place) }))
    }
}
