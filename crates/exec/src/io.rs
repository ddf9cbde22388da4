//! Printing, and reading standard input.

use crate::machine::Flow;
use crate::scan::Scanner;
use crate::{Crash, Event, Fault, Location, Machine, Observer, Pointer, format};
use faultline_ir::{
    Characters, Conversion, ExprId, Format, Place, PrintPiece, Scalar, ScanDirective, ScanKind, SiteId,
};
use std::rc::Rc;

impl Machine<'_> {
    /// Prints the pieces, and returns how many bytes it wrote. If one of the values crashes, nothing is written.
    pub(crate) fn print(&mut self, site: SiteId, pieces: &[PrintPiece], observer: &mut dyn Observer) -> Flow<usize> {
        let texts = pieces.iter().map(|piece| match piece {
            PrintPiece::Text(text) => Ok(text.clone().into_bytes()),
            PrintPiece::Value { value, format } => self.formatted(site, *value, format, observer),
        });
        let texts = texts.collect::<Flow<Vec<_>>>()?;
        let first = self.output.len();
        for (piece, text) in texts.iter().enumerate() {
            let bytes = self.output.len()..self.output.len() + text.len();
            if bytes.end > self.limits.output_bytes {
                return Err(self.failed(Fault::OutputLimit, site));
            }
            if let Some(wanted) = &self.case.expected.stdout {
                match self.case.expected.comparison.advance(wanted, self.output_matched, text) {
                    Some(matched) => self.output_matched = matched,
                    None => self.output_strayed = true,
                }
            }
            Rc::make_mut(&mut self.output).extend(text);
            observer.observe(Event::Output { piece, bytes }, self);
        }
        Ok(self.output.len() - first)
    }

    fn formatted(
        &mut self,
        site: SiteId,
        value: ExprId,
        format: &Format,
        observer: &mut dyn Observer,
    ) -> Flow<Vec<u8>> {
        if format.width.max(format.precision).is_some_and(|size| size as usize > self.limits.output_bytes) {
            return Err(self.failed(Fault::OutputLimit, site));
        }
        let (bits, ty) = (self.assigned(value, site, observer)?, self.program.exprs[value].ty);
        let crashed = |crash| self.failed(Fault::Crash(crash, Some(value)), site);
        if format.needs_code_point(ty) && bits > char::MAX.into() {
            return Err(crashed(Crash::BadCodePoint));
        }
        if format.conversion != Conversion::String {
            return Ok(format::print_number(&self.program.semantics().printing, format, ty, bits));
        }
        let most = format.precision.map_or(usize::MAX, |precision| precision as usize);
        let text = self.memory.string_start(Pointer::from_bits(bits), most).map_err(crashed)?;
        if format.is_template {
            return format::without_escapes(&text).ok_or_else(|| crashed(Crash::StrayDirective));
        }
        Ok(format::pad(Characters::Bytes, format, text))
    }

    /// Reads input, and returns what `scanf` returns: the number of places assigned, or -1 if the input ended before
    /// the first.
    pub(crate) fn scan(
        &mut self,
        site: SiteId,
        directives: &[ScanDirective],
        observer: &mut dyn Observer,
    ) -> Flow<i32> {
        let mut scanner = Scanner { text: &self.case.stdin, position: self.stdin_position };
        let mut assigned = 0;
        for directive in directives {
            let matched = match *directive {
                ScanDirective::Close => {
                    self.stdin_closed = true;
                    true
                }
                _ if self.stdin_closed => return Err(self.failed(Fault::Crash(Crash::ClosedScanner, None), site)),
                ScanDirective::Space => {
                    scanner.skip_space();
                    true
                }
                ScanDirective::Literal(byte) => scanner.accept(byte),
                ScanDirective::Value { kind, width, ty, place } => match (scanner.read(kind, width, ty), place) {
                    (None, _) if kind == ScanKind::Token => {
                        return Err(self.failed(Fault::Crash(Crash::BadToken, None), site));
                    }
                    (Some(cells), Some(place)) => {
                        self.store_scanned(site, place, ty, &cells, observer)?;
                        assigned += 1;
                        true
                    }
                    (cells, _) => cells.is_some(),
                },
            };
            self.stdin_position = scanner.position;
            if !matched {
                return Ok(if assigned == 0 && scanner.is_at_end() { -1 } else { assigned });
            }
        }
        Ok(assigned)
    }

    /// Stores what one directive read. If its type is narrower than the variable's, as with `%d` for a `long`, the
    /// variable's other bytes stay as they were. That is what happens on x86.
    fn store_scanned(
        &mut self,
        site: SiteId,
        place: Place,
        ty: Scalar,
        cells: &[u64],
        observer: &mut dyn Observer,
    ) -> Flow {
        let first = self.location(place, site, observer)?;
        for (index, &cell) in (0..).zip(cells) {
            let (location, old, held) = match first {
                Location::Local(local) => (first, self.frame().local(local), &self.frame().function.locals[local].ty),
                Location::Cell(start) => {
                    let pointer = start.moved(index);
                    let Ok((object, at)) = self.memory.locate(pointer) else {
                        return self.store(place, Location::Cell(pointer), cell, site, observer);
                    };
                    (Location::Cell(pointer), Some(object.cells[at]), object.ty.cell(at as u32))
                }
            };
            let merged = old.unwrap_or(0) & !ty.truncate(u64::MAX) | cell;

            self.store(place, location, held.scalar().map_or(merged, |held| held.truncate(merged)), site, observer)?;
        }
        Ok(())
    }
}
