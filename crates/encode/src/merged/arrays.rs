//! Reads an array at an offset that depends on the input.
//!
//! A write at such an offset makes every cell a choice. To see that a stack gives back what was pushed, Varisat would
//! have to go through the cells one by one. So, as in McCarthy's theory of arrays, a read of a large array compares its
//! offset with those of the writes, and looks at the cells only as they were before them.

use super::Encoder;
use super::state::Value;
use faultline_solver::Term;
use rustc_hash::FxHashMap;
use std::rc::{Rc, Weak};

/// Fewer cells are as quickly read one by one.
pub(super) const LEAST_CELLS: usize = 16;
/// An array is sparse if fewer than one cell in this many differs from the last.
const SPARSENESS: usize = 8;
/// A longer history is dropped, and the cells are then read as they stand.
const MAX_WRITES: usize = 32;
/// With how many of the latest reads a new one is compared.
const MAX_READS: usize = 8;

type Cells = Rc<Vec<Value>>;
/// Facts about cells, by their address. Each entry shares its cells, so a later change is made to a copy of them, of
/// which nothing is known.
type ByCells<T> = FxHashMap<*const Vec<Value>, (Cells, T)>;

/// A write that takes place on the runs in which `when` holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Write {
    pub(super) when: Term,
    pub(super) offset: Term,
    pub(super) value: Value,
}

/// Some cells, and the writes that were made to them, the earliest first.
#[derive(Clone)]
pub(super) struct History {
    start: Cells,
    writes: Vec<Write>,
}

#[derive(Default)]
pub(super) struct Histories(ByCells<History>);

#[derive(Default)]
pub(super) struct Reads {
    /// The latest reads of some cells, each an offset with its value.
    latest: ByCells<Vec<(Term, Value)>>,
    /// For each value that was read, the cells and the offset that it came from.
    places: FxHashMap<Term, (Cells, Term)>,
    /// What [`unlike_last`] gave for each large array, by its address. The weak pointer makes a write move the array to
    /// another address, which spares it the copy that sharing the cells would cost.
    exceptions: FxHashMap<*const Vec<Value>, (Weak<Vec<Value>>, Exceptions)>,
}

type Exceptions = Option<Rc<[u32]>>;

/// The positions of the cells that differ from the last one, unless they are too many to try one by one.
fn unlike_last(cells: &[Value]) -> Exceptions {
    let too_many = LEAST_CELLS.max(cells.len() / SPARSENESS);
    let differing = (0..).zip(cells).filter(|&(_, cell)| Some(cell) != cells.last());
    let positions: Rc<[u32]> = differing.map(|(position, _)| position).take(too_many).collect();
    (positions.len() < too_many).then_some(positions)
}

impl Reads {
    /// An array of thousands of cells is often read many times between two writes, so it is gone through only once.
    fn exceptions_in(&mut self, cells: &Cells) -> Exceptions {
        if cells.len() < LEAST_CELLS * SPARSENESS {
            return unlike_last(cells);
        }
        let known = self.exceptions.entry(Rc::as_ptr(cells));
        known.or_insert_with(|| (Rc::downgrade(cells), unlike_last(cells))).1.clone()
    }

    fn of(&mut self, cells: &Cells) -> &mut Vec<(Term, Value)> {
        &mut self.latest.entry(Rc::as_ptr(cells)).or_insert_with(|| (cells.clone(), Vec::new())).1
    }
}

impl Histories {
    fn get(&self, cells: &Cells) -> Option<&History> {
        self.0.get(&Rc::as_ptr(cells)).map(|(_, history)| history)
    }

    fn get_or_begin(&self, cells: &Cells) -> History {
        self.get(cells).cloned().unwrap_or_else(|| History { start: cells.clone(), writes: Vec::new() })
    }

    /// The history that some cells will have after a write, if it is worth keeping.
    pub(super) fn after_write(&self, cells: &Cells, write: Write) -> Option<History> {
        let mut history = (cells.len() >= LEAST_CELLS).then(|| self.get_or_begin(cells))?;
        history.writes.push(write);
        Some(history)
    }

    pub(super) fn keep(&mut self, cells: &Cells, history: Option<History>) {
        if let Some(history) = history.filter(|history| history.writes.len() <= MAX_WRITES) {
            self.0.insert(Rc::as_ptr(cells), (cells.clone(), history));
        }
    }
}

impl Encoder<'_> {
    /// The history of a choice between two versions of an array, if both come from nearly the same cells.
    pub(super) fn merged_history(&mut self, is_mine: Term, mine: &Cells, theirs: &Cells) -> Option<History> {
        let histories = &self.heap.histories;
        histories.get(mine).or(histories.get(theirs))?;
        let [mine, theirs] = [mine, theirs].map(|cells| histories.get_or_begin(cells));
        let theirs = self.starting_from(&mine.start, theirs)?;
        let shared = mine.writes.iter().zip(&theirs.writes).take_while(|(a, b)| a == b).count();
        let mut writes = mine.writes[..shared].to_vec();
        for (side, history) in [(is_mine, &mine), (self.terms.not(is_mine), &theirs)] {
            let own = history.writes[shared..].iter();
            writes.extend(own.map(|&write| Write { when: self.terms.and(side, write.when), ..write }));
        }
        Some(History { writes, ..mine })
    }

    /// The same history, told from other cells, if those differ from its own start in only a few places.
    fn starting_from(&mut self, start: &Cells, history: History) -> Option<History> {
        let differing = (0..).zip(start.iter().zip(history.start.iter())).filter(|(_, (a, b))| a != b);
        if start.len() != history.start.len() || differing.clone().count() > MAX_WRITES {
            return None;
        }
        let write = |(position, (_, &value))| Write { when: Term::TRUE, offset: self.index(position), value };
        let writes = differing.map(write).chain(history.writes.iter().copied()).collect();
        Some(History { start: start.clone(), writes })
    }

    /// Reads a cell at an offset that depends on the input.
    pub(super) fn read_at_unknown_offset(&mut self, cells: &Cells, offset: Term) -> Value {
        let History { start, writes } = self.heap.histories.get_or_begin(cells);
        let mut read = self.read_cells(&start, offset);
        self.spend(3 * writes.len());
        for write in writes {
            let is_there = self.terms.eq(offset, write.offset);
            let is_it = self.terms.and(write.when, is_there);
            read = self.choose(is_it, write.value, read);
        }
        read
    }

    fn read_cells(&mut self, cells: &Cells, offset: Term) -> Value {
        let Some(exceptions) = self.heap.reads.exceptions_in(cells) else {
            return self.read_like_earlier(cells, offset);
        };
        let mut read = cells.last().copied().unwrap_or(Value::ZERO);
        for (position, cell) in exceptions.iter().map(|&position| (position, cells[position as usize])) {
            if !self.spend(3) {
                break;
            }
            let position = self.index(position);
            let is_it = self.terms.eq(offset, position);
            read = self.choose(is_it, cell, read);
        }
        read
    }

    /// Reads a cell in a way that shows it to equal any recent read at the same offset.
    fn read_like_earlier(&mut self, cells: &Cells, offset: Term) -> Value {
        let earlier = self.heap.reads.of(cells).clone();
        if let Some(&(_, known)) = earlier.iter().find(|(its_offset, _)| *its_offset == offset) {
            return known;
        }
        let mut read = self.read_by_halves(cells, 0, offset);
        for (its_offset, value) in earlier.into_iter().rev() {
            let is_same = self.terms.eq(offset, its_offset);
            read = self.choose(is_same, value, read);
        }
        let reads = self.heap.reads.of(cells);
        if reads.len() == MAX_READS {
            reads.remove(0);
        }
        reads.push((offset, read));
        self.heap.reads.places.insert(read.bits, (cells.clone(), offset));
        read
    }

    /// Whether a value that was read from a large array equals a key of the input, if the terms are of those kinds.
    ///
    /// It chooses among the key's comparisons with each cell, which are the very terms of a contract about a search.
    pub(super) fn read_equals_key(&mut self, read: Term, key: Term) -> Option<Term> {
        self.terms.name(key)?;
        let (cells, offset) = self.heap.reads.places.get(&read)?.clone();
        let sort = self.terms.sort(key);
        let is_key = |cell: &Value| {
            let cell = self.terms.resize(cell.bits, sort, false);
            self.terms.eq(cell, key).into()
        };
        let matches: Vec<Value> = cells.iter().map(is_key).collect();
        Some(self.read_by_halves(&matches, 0, offset).bits)
    }

    /// Finds the cell by binary search, so that a value passes through few choices. The first is at offset `first`.
    fn read_by_halves(&mut self, cells: &[Value], first: u32, offset: Term) -> Value {
        if cells.iter().all(|&cell| cell == cells[0]) || !self.spend(3) {
            return cells[0];
        }
        let (lower, upper) = cells.split_at(cells.len() / 2);
        let middle = first + lower.len() as u32;
        let (lower, upper) = (self.read_by_halves(lower, first, offset), self.read_by_halves(upper, middle, offset));
        let middle = self.index(middle);
        let is_lower = self.terms.slt(offset, middle);
        self.choose(is_lower, lower, upper)
    }
}
