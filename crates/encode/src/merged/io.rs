//! What a run asks for as it goes, and what it prints.

use super::instructions::Location;
use super::state::{Cursor, Value};
use super::{Data, Encoder, End, Printed, Stream};
use crate::ops::{self, sort};
use faultline_exec::{Scanner, show};
use faultline_ir::{Conversion, LocalId, Place, PrintPiece, Scalar, ScanDirective, ScanKind};
use faultline_solver::{Model, Sort, Term, Terms};

const BYTE: Scalar = Scalar::Int { bits: 8, signed: false };

/// The values of [`Cursor::StdinMode`].
const ANYWHERE: u32 = 0;
const AFTER_NUMBER: u32 = 1;
const AFTER_SPACE: u32 = 2;
const AT_END: u32 = 3;

/// A part of an unknown standard input.
#[derive(Clone, Copy, Debug)]
pub(super) enum Piece {
    Number { value: Term, ty: Scalar, radix: u32 },
    Byte(Term),
    Space,
}

/// Text from which the same reads get the same pieces.
pub(super) fn write_stdin(pieces: impl Iterator<Item = Piece>, terms: &Terms, model: &Model) -> Vec<u8> {
    let mut text = Vec::new();
    for piece in pieces {
        if !matches!(piece, Piece::Byte(_)) && text.last().is_some_and(|last: &u8| !last.is_ascii_whitespace()) {
            text.push(b' ');
        }
        match piece {
            Piece::Number { value, radix: 8, .. } => text.extend(format!("{:o}", terms.evaluate(value, model)).bytes()),
            Piece::Number { value, radix: 16, .. } => {
                text.extend(format!("{:x}", terms.evaluate(value, model)).bytes())
            }
            Piece::Number { value, ty, .. } => text.extend(show(ty, terms.evaluate(value, model)).bytes()),
            Piece::Byte(byte) => text.push(terms.evaluate(byte, model) as u8),
            Piece::Space => {}
        }
    }
    text
}

/// What one directive did.
struct Read {
    matched: Term,
    /// It is at the end of the input.
    at_end: Term,
    /// Each cell that it may store, with the condition that it does.
    cells: Vec<(Term, Term)>,
}

impl Encoder<'_> {
    fn cursor(&mut self, cursor: Cursor) -> Term {
        self.state.cursors.get(&cursor).copied().unwrap_or_else(|| self.index(0))
    }

    fn set_cursor(&mut self, cursor: Cursor, condition: Term, position: u32) {
        let (old, new) = (self.cursor(cursor), self.index(position));
        let condition = self.terms.and(self.scope.within, condition);
        let chosen = self.choose_index(condition, new, old);
        self.state.cursors.insert(cursor, chosen);
    }

    /// Moves a cursor on by one if the condition holds, and returns where it may have stood.
    pub(super) fn advance(&mut self, cursor: Cursor, condition: Term) -> Vec<(u32, Term)> {
        let old = self.cursor(cursor);
        let cases = self.cases(old);
        let mut next = self.index(cases[0].0 + 1);
        for &(position, is_it) in &cases[1..] {
            let position = self.index(position + 1);
            next = self.choose_index(is_it, position, next);
        }
        let condition = self.terms.and(self.scope.within, condition);
        let chosen = self.choose_index(condition, next, old);
        self.state.cursors.insert(cursor, chosen);
        cases
    }

    /// A new variable, or the one that all encodings of these inputs have at one of the positions.
    fn unknown(&mut self, name: &'static str, ty: Scalar, positions: &[(u32, Term)]) -> Term {
        let mut value = None;
        for &(position, is_it) in positions {
            let shared = self.inputs.shared.entry((name, position, sort(ty)));
            let variable = *shared.or_insert_with(|| self.terms.variable(name, sort(ty)));
            self.out.variables.push((variable, ty));
            value = Some(value.map_or(variable, |others| self.terms.ite(is_it, variable, others)));
        }
        value.unwrap_or_else(|| {
            let variable = self.terms.variable(name, sort(ty));
            self.out.variables.push((variable, ty));
            variable
        })
    }

    pub(super) fn nondet(&mut self, target: LocalId) {
        let ty = self.frame.function.locals[target].ty.scalar().unwrap_or(Scalar::INT);
        if ty == Scalar::Pointer {
            return self.end(End::Unsupported("an arbitrary pointer"), Term::TRUE);
        }
        let is_counted = !matches!(self.inputs.nondet, Stream::Any);
        let positions = if is_counted { self.advance(Cursor::Nondet, Term::TRUE) } else { Vec::new() };
        let value = if let Stream::Given(given) = &self.inputs.nondet {
            positions.iter().fold(self.terms.constant(sort(ty), 0), |others, &(position, is_it)| {
                let (from, bits) = given.get(position as usize).copied().unwrap_or((Scalar::INT, 0));
                let value = self.terms.constant(
                    sort(ty),
                    faultline_exec::ops::convert_by(self.program.semantics().float_to_integer, from, ty, bits),
                );
                self.terms.ite(is_it, value, others)
            })
        } else {
            self.unknown("nondet", ty, &positions)
        };
        let reached = self.reached();
        self.out.nondet.push((reached, ty, value));
        self.set_local(target, value.into());
    }

    pub(super) fn print(&mut self, pieces: &[PrintPiece], target: Option<LocalId>) {
        let plain = |piece: &PrintPiece| match self.directive_of(piece) {
            Some((value, format)) => PrintPiece::Value { value, format },
            None => piece.clone(),
        };
        let pieces: Vec<_> = pieces.iter().map(plain).collect();
        let values: Vec<_> = pieces.iter().map(|piece| self.printed_value(piece)).collect();
        let (at, reached) = (self.occurrence(), self.reached());
        let printed = |(piece, (source, value))| Printed { at, piece, source, reached, value };
        self.out.printed.extend(pieces.into_iter().zip(values).enumerate().map(printed));
        if target.is_some() {
            self.end(End::Unsupported("the count that `printf` returns"), Term::TRUE);
        }
    }

    fn printed_value(&mut self, piece: &PrintPiece) -> Option<Data> {
        let PrintPiece::Value { value, format } = *piece else { return None };
        let (ty, value) = (self.program.exprs[value].ty, self.value(value));
        if format.needs_code_point(ty) {
            let is_code_point = ops::is_code_point(self.terms, value.bits);
            self.require(End::Crash, is_code_point);
        }
        if format.conversion != Conversion::String {
            return Some(Data::Number(value.bits));
        }
        let (mut length, mut characters) = match self.program.semantics().strings_end_with_zero {
            true => self.string_start(value, format.precision.unwrap_or(u32::MAX)),
            false => self.units(value),
        };
        if format.is_template {
            (length, characters) = self.without_escapes(length, &characters);
        }
        Some(self.list(length, characters.into_iter().map(Data::Number).collect()))
    }

    /// A string with `%` for each `%%`. The run crashes on any other `%`.
    fn without_escapes(&mut self, length: Term, characters: &[Term]) -> (Term, Vec<Term>) {
        let percent = self.terms.constant(Sort::bits(8), b'%'.into());
        let (mut kept, mut count, mut is_escaped) = (characters.to_vec(), self.index(0), Term::FALSE);
        for (position, &character) in (0..).zip(characters) {
            let index = self.index(position);
            let (is_inside, is_percent) = (self.terms.ult(index, length), self.terms.eq(character, percent));
            let is_percent = self.terms.and(is_inside, is_percent);
            self.only_if(is_escaped, |this| this.require(End::Crash, is_percent));
            let is_plain = self.terms.not(is_escaped);
            is_escaped = self.terms.and(is_plain, is_percent);
            // The first `%` of a pair is written too, and the second then takes its place.
            let places = self.terms.as_constant(count).map_or(position / 2..=position, |at| at as u32..=at as u32);
            for place in places {
                if !self.spend(3) {
                    return (count, kept);
                }
                let index = self.index(place);
                let is_there = self.terms.eq(count, index);
                kept[place as usize] = self.terms.ite(is_there, character, kept[place as usize]);
            }
            let counts = self.terms.xor(is_inside, is_escaped);
            let one = self.terms.resize(counts, super::data::INDEX, false);
            count = self.terms.add(count, one);
        }
        let is_complete = self.terms.not(is_escaped);
        self.require(End::Crash, is_complete);
        (count, kept)
    }

    pub(super) fn scan(&mut self, directives: &[ScanDirective], target: Option<LocalId>) {
        if directives.iter().any(|it| matches!(it, ScanDirective::Value { kind: ScanKind::Count, .. })) {
            return self.end(End::Unsupported("`%n` in `scanf`"), Term::TRUE);
        }
        self.scan_directives(directives, target);
    }

    pub(super) fn scan_directives(&mut self, directives: &[ScanDirective], target: Option<LocalId>) {
        let (mut going, mut assigned) = (Term::TRUE, self.index(0));
        for directive in directives {
            let read = self.only_if(going, |this| this.directive(directive, target.is_some()));
            let (none, end_of_file, unmatched) = (self.index(0), self.index(u32::MAX), self.terms.not(read.matched));
            let is_first = self.terms.eq(assigned, none);
            let ran_out = self.terms.all([going, unmatched, is_first, read.at_end]);
            going = self.terms.and(going, read.matched);
            if matches!(directive, ScanDirective::Value { place: Some(_), kind, .. } if *kind != ScanKind::Count) {
                let one = self.terms.resize(going, super::data::INDEX, false);
                assigned = self.terms.add(assigned, one);
            }
            assigned = self.terms.ite(ran_out, end_of_file, assigned);
        }
        if let Some(target) = target {
            self.set_local(target, assigned.into());
        }
    }

    fn directive(&mut self, directive: &ScanDirective, is_tested: bool) -> Read {
        if matches!(directive, ScanDirective::Value { kind: ScanKind::HasMetEnd, .. }) {
            self.end(End::Unsupported("`feof`"), Term::TRUE);
        }
        if !matches!(directive, ScanDirective::Close) {
            let (closed, never) = (self.cursor(Cursor::StdinClosed), self.index(0));
            let is_open = self.terms.eq(closed, never);
            self.require(End::Crash, is_open);
        }
        let read = match self.inputs.stdin {
            Stream::Given(_) => self.read_given(directive),
            _ => self.read_unknown(directive, is_tested),
        };
        if let ScanDirective::Value { kind, place, ty, .. } = *directive {
            if kind == ScanKind::Token {
                self.require(End::Crash, read.matched);
            }
            if let Some(place) = place {
                self.only_if(read.matched, |this| this.store_scanned(place, ty, &read.cells));
            }
        }
        read
    }

    /// A directive that is narrower than its variable leaves the other bytes alone, as on x86.
    fn store_scanned(&mut self, place: Place, ty: Scalar, cells: &[(Term, Term)]) {
        let first = self.location(place);
        for (index, &(stored, cell)) in (0..).zip(cells) {
            let (location, old) = match first {
                Location::Local(local) => (first, self.local(local).bits),
                Location::Cell(start) => {
                    let pointer = self.moved_by(start, index);
                    let targets = self.targets(pointer);
                    (Location::Cell(pointer), self.read_raw(&targets, pointer.bits, ty).bits)
                }
            };
            let width = self.terms.sort(old).max(sort(ty));
            let [old, cell] = [old, cell].map(|bits| self.terms.resize(bits, width, false));
            let others = self.terms.constant(width, !sort(ty).mask());
            let kept = self.terms.and(old, others);
            let merged = Value::from(self.terms.or(kept, cell));
            self.only_if(stored, |this| this.put(location, merged));
        }
    }

    /// Runs the interpreter's scanner from each position at which the input may stand.
    fn read_given(&mut self, directive: &ScanDirective) -> Read {
        let mut read = Read { matched: Term::FALSE, at_end: Term::FALSE, cells: Vec::new() };
        let position = self.cursor(Cursor::Stdin);
        for (position, is_it) in self.cases(position) {
            let Stream::Given(text) = &self.inputs.stdin else { break };
            let mut scanner = Scanner { text, position: position as usize };
            let (cells, ty) = match *directive {
                ScanDirective::Space => {
                    scanner.skip_space();
                    (Some(Vec::new()), BYTE)
                }
                ScanDirective::Unread => {
                    scanner.position = scanner.position.saturating_sub(1);
                    (Some(Vec::new()), BYTE)
                }
                ScanDirective::From(_) => (Some(Vec::new()), BYTE),
                ScanDirective::Close => return self.close_stdin(Term::TRUE),
                ScanDirective::Literal(byte) => (scanner.accept(byte).then(Vec::new), BYTE),
                ScanDirective::Value { kind, width, ty, .. } => (scanner.read(kind, width, ty), ty),
            };
            read.matched = self.terms.ite(is_it, self.terms.boolean(cells.is_some()), read.matched);
            read.at_end = self.terms.ite(is_it, self.terms.boolean(scanner.is_at_end()), read.at_end);
            for (index, bits) in cells.into_iter().flatten().enumerate() {
                let value = self.terms.constant(sort(ty), bits);
                match read.cells.get_mut(index) {
                    Some(cell) => *cell = (self.terms.or(is_it, cell.0), self.terms.ite(is_it, value, cell.1)),
                    None => read.cells.push((is_it, value)),
                }
            }
            self.set_cursor(Cursor::Stdin, is_it, scanner.position as u32);
        }
        read
    }

    fn close_stdin(&mut self, condition: Term) -> Read {
        self.set_cursor(Cursor::StdinClosed, condition, 1);
        Read { matched: Term::TRUE, at_end: Term::FALSE, cells: Vec::new() }
    }

    fn is_in_mode(&mut self, mode: u32) -> Term {
        let (current, mode) = (self.cursor(Cursor::StdinMode), self.index(mode));
        self.terms.eq(current, mode)
    }

    /// The input may end wherever the program looks for its end.
    fn read_unknown(&mut self, directive: &ScanDirective, is_tested: bool) -> Read {
        self.out.reads_stdin |= !matches!(directive, ScanDirective::Close);
        let (kind, ty) = match *directive {
            ScanDirective::Close => return self.close_stdin(Term::TRUE),
            ScanDirective::Space => return self.take(Piece::Space, AFTER_SPACE),
            ScanDirective::Literal(byte) => {
                let (byte, at_end) = (self.terms.constant(Sort::bits(8), byte.into()), self.is_in_mode(AT_END));
                return Read { matched: self.terms.not(at_end), ..self.take(Piece::Byte(byte), ANYWHERE) };
            }
            ScanDirective::Value { kind, ty, width, .. }
                if !matches!(kind, ScanKind::Word | ScanKind::Set(_)) && width.is_none() =>
            {
                (kind, ty)
            }
            ScanDirective::Value { .. } | ScanDirective::From(_) | ScanDirective::Unread => {
                let is_ungetc = matches!(directive, ScanDirective::Unread);
                let what =
                    if is_ungetc { "`ungetc` on an unknown input" } else { "`%s`, `%[` or a field width in `scanf`" };
                self.end(End::Unsupported(what), Term::TRUE);
                return Read { matched: Term::FALSE, at_end: Term::FALSE, cells: Vec::new() };
            }
        };
        let peeks = matches!(kind, ScanKind::HasToken | ScanKind::HasAnyToken);
        let is_shared = matches!(self.inputs.stdin, Stream::Shared);
        let positions = if is_shared { self.advance(Cursor::Stdin, self.terms.boolean(!peeks)) } else { Vec::new() };
        if is_tested || peeks || kind == ScanKind::Byte {
            let more = self.unknown("more input", Scalar::Bool, &positions);
            let ends = self.terms.not(more);
            self.set_cursor(Cursor::StdinMode, ends, AT_END);
        }
        let at_end = self.is_in_mode(AT_END);
        let present = self.terms.not(at_end);
        let (matched, value) = match kind {
            _ if peeks => (Term::TRUE, present),
            ScanKind::Char => (present, self.take_character(present, &positions, ty)),
            ScanKind::Byte => {
                let (character, none) =
                    (self.take_character(present, &positions, ty), self.terms.constant(sort(ty), u64::MAX));
                (Term::TRUE, self.terms.ite(present, character, none))
            }
            _ => {
                let radix = if let ScanKind::Integer { radix } = kind { radix } else { 10 };
                let value = self.unknown("stdin", ty, &positions);
                self.take(Piece::Number { value, ty, radix }, AFTER_NUMBER);
                (present, value)
            }
        };
        Read { matched, at_end, cells: vec![(Term::TRUE, value)] }
    }

    /// Adds a piece to the input, unless that has ended.
    fn take(&mut self, piece: Piece, mode: u32) -> Read {
        let (at_end, reached) = (self.is_in_mode(AT_END), self.reached());
        let present = self.terms.not(at_end);
        self.out.stdin.push((self.terms.and(reached, present), piece));
        self.set_cursor(Cursor::StdinMode, present, mode);
        Read { matched: Term::TRUE, at_end, cells: Vec::new() }
    }

    /// A printable character or a new line, which the read before it would not have taken.
    fn take_character(&mut self, present: Term, positions: &[(u32, Term)], ty: Scalar) -> Term {
        let byte = self.unknown("character", BYTE, positions);
        let [new_line, space, last] = [b'\n', b' ', b'~'].map(|code| self.terms.constant(Sort::bits(8), code.into()));
        let blank = [self.terms.eq(byte, new_line), self.terms.eq(byte, space)];
        let visible = [self.terms.ult(space, byte), self.terms.ule(byte, last)];
        let (blank, visible) = (self.terms.any(blank), self.terms.all(visible));
        let (after_number, after_space) = (self.is_in_mode(AFTER_NUMBER), self.is_in_mode(AFTER_SPACE));
        let either = self.terms.or(blank, visible);
        let unless_after_number = self.terms.ite(after_space, visible, either);
        let allowed = self.terms.ite(after_number, blank, unless_after_number);
        self.only_if(present, |this| this.require(End::Excluded, allowed));
        self.take(Piece::Byte(byte), ANYWHERE);
        ops::convert_integer(self.terms, BYTE, ty, byte)
    }

    /// Forgets what the last read was, and whether the input has ended.
    pub(super) fn forget_stdin(&mut self, may_close: bool) {
        if may_close {
            // The state stands for earlier iterations too, in which the input may still have been open.
            self.state.cursors.remove(&Cursor::StdinClosed);
            let is_closed = self.terms.variable("closed", Sort::BOOL);
            self.close_stdin(is_closed);
        }
        for mode in [ANYWHERE, AFTER_NUMBER, AFTER_SPACE, AT_END] {
            let is_it = self.terms.variable("mode", Sort::BOOL);
            self.set_cursor(Cursor::StdinMode, is_it, mode);
        }
    }
}
