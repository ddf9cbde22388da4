//! Printing, and reading standard input.

use crate::instructions::CELLS_A_STEP;
use crate::machine::Flow;
use crate::scan::Scanner;
use crate::{Crash, Event, Fault, Location, Machine, Observer, Pointer, format};
use faultline_ir::{Conversion, ExprId, Format, Place, PrintPiece, Scalar, ScanDirective, ScanKind, SiteId};
use std::rc::Rc;

impl Machine<'_> {
    /// Prints the pieces, and returns how many bytes it wrote. If one of the values crashes, nothing is written.
    pub(crate) fn print(&mut self, site: SiteId, pieces: &[PrintPiece], observer: &mut dyn Observer) -> Flow<usize> {
        let texts = pieces.iter().map(|piece| self.piece(site, piece, observer)).collect::<Flow<Vec<_>>>()?;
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

    /// Stores as much of the text as there is room for, and returns the length of all of it.
    pub(crate) fn print_to(
        &mut self,
        site: SiteId,
        to: ExprId,
        room: Option<ExprId>,
        pieces: &[PrintPiece],
        observer: &mut dyn Observer,
    ) -> Flow<usize> {
        let start = self.pointer(to, site, observer)?;
        let room = room.map_or(Ok(u64::MAX), |room| self.value(room, site, observer))?;
        let texts = pieces.iter().map(|piece| self.piece(site, piece, observer));
        let text = texts.collect::<Flow<Vec<_>>>()?.concat();
        self.count_steps(text.len() as u64 / CELLS_A_STEP, site)?;
        let Some(most) = room.checked_sub(1) else { return Ok(text.len()) };
        for (index, &byte) in (0..).zip(text[..most.min(text.len() as u64) as usize].iter().chain(&[0])) {
            self.store(Place::Cell(to), Location::Cell(start.moved(index)), byte.into(), site, observer)?;
        }
        Ok(text.len())
    }

    /// The text of one piece. A plain number counts as an assignment.
    fn piece(&mut self, site: SiteId, piece: &PrintPiece, observer: &mut dyn Observer) -> Flow<Vec<u8>> {
        match *piece {
            PrintPiece::Text(ref text) => Ok(text.clone().into_bytes()),
            PrintPiece::Value { value, format } => {
                let is_assigned = format.conversion != Conversion::String;
                self.formatted(site, value, &format, is_assigned, observer)
            }
            PrintPiece::Computed { value, format, width, precision } => {
                let mut size = |expr: Option<ExprId>| expr.map(|expr| self.integer(expr, site, observer)).transpose();
                let format = format.sized(size(width)?, size(precision)?);
                self.formatted(site, value, &format, false, observer)
            }
        }
    }

    fn formatted(
        &mut self,
        site: SiteId,
        value: ExprId,
        format: &Format,
        is_assigned: bool,
        observer: &mut dyn Observer,
    ) -> Flow<Vec<u8>> {
        if format.width.max(format.precision).is_some_and(|size| size as usize > self.limits.output_bytes) {
            return Err(self.failed(Fault::OutputLimit, site));
        }
        let bits = if is_assigned { self.assigned(value, site, observer) } else { self.value(value, site, observer) }?;
        let ty = self.program.exprs[value].ty;
        if format.conversion == Conversion::String && !self.program.semantics().strings_end_with_zero {
            return Ok(self.memory.java_string(bits).into_bytes());
        }
        let crashed = |crash| self.failed(Fault::Crash(crash, Some(value)), site);
        if format.needs_code_point(ty) && bits > char::MAX.into() {
            return Err(crashed(Crash::BadCodePoint));
        }
        if format.conversion != Conversion::String {
            return Ok(format::print_number(&self.program.semantics().printing, format, ty, bits));
        }
        let most = format.precision.map_or(usize::MAX, |precision| precision as usize);
        let text = self.memory.string_start(Pointer::from_bits(bits), most).map_err(crashed)?;
        if let Some(end) = self.memory.unwritten_end(Pointer::from_bits(bits), text.len()).filter(|_| text.len() < most)
        {
            observer.observe(Event::Uninitialised { expr: value, location: Location::Cell(end) }, self);
        }
        if format.is_template {
            return format::without_escapes(&text).ok_or_else(|| crashed(Crash::StrayDirective));
        }
        Ok(format::print_text(format, text))
    }

    /// Reads input, and returns what `scanf` returns: the number of places assigned, or -1 if the input ended before
    /// the first.
    pub(crate) fn scan(
        &mut self,
        site: SiteId,
        directives: &[ScanDirective],
        observer: &mut dyn Observer,
    ) -> Flow<i32> {
        let Some(&ScanDirective::From(text)) = directives.first() else {
            let mut scanner = Scanner { text: &self.case.stdin, position: self.stdin_position };
            let assigned = self.scan_with(&mut scanner, site, directives, observer);
            self.stdin_position = scanner.position;
            return assigned;
        };
        let start = self.pointer(text, site, observer)?;
        let text = self.memory.string(start).map_err(|crash| self.failed(Fault::Crash(crash, Some(text)), site))?;
        self.count_steps(text.len() as u64 / CELLS_A_STEP, site)?;
        self.scan_with(&mut Scanner { text: &text, position: 0 }, site, directives, observer)
    }

    fn scan_with(
        &mut self,
        scanner: &mut Scanner,
        site: SiteId,
        directives: &[ScanDirective],
        observer: &mut dyn Observer,
    ) -> Flow<i32> {
        let start = scanner.position;
        let reads_stdin = !matches!(directives.first(), Some(ScanDirective::From(_)));
        let mut assigned = 0;
        for directive in directives {
            let before = scanner.position;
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
                ScanDirective::From(_) | ScanDirective::Value { kind: ScanKind::Count, place: None, .. } => true,
                ScanDirective::Unread => {
                    scanner.position = scanner.position.saturating_sub(1);
                    true
                }
                ScanDirective::Value { kind: ScanKind::Count, ty, place: Some(place), .. } => {
                    let count = ty.truncate((scanner.position - start) as u64);
                    self.store_scanned(site, place, ty, &[count], observer).map(|()| true)?
                }
                ScanDirective::Value { kind: ScanKind::HasMetEnd, ty, place: Some(place), .. } => {
                    self.store_scanned(site, place, ty, &[self.stdin_met_end.into()], observer).map(|()| true)?
                }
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
            if reads_stdin {
                let has_looked = self.stdin_met_end || looks_ahead(directive, scanner.position.saturating_sub(before));
                self.stdin_met_end = has_looked && scanner.is_at_end();
            }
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

/// Whether a directive that took so many bytes has also looked at the one after them.
fn looks_ahead(directive: &ScanDirective, taken: usize) -> bool {
    match *directive {
        ScanDirective::Space => true,
        ScanDirective::Literal(_) => taken == 0,
        ScanDirective::Value { kind: ScanKind::Byte | ScanKind::Char, width, .. } => {
            taken < width.unwrap_or(1) as usize
        }
        ScanDirective::Value { kind, .. } => !matches!(kind, ScanKind::Count | ScanKind::HasMetEnd),
        ScanDirective::From(_) | ScanDirective::Unread | ScanDirective::Close => false,
    }
}
