//! The order of a bounded search: the bound doubles, and arrays grow with it.

use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::generate::Shapes;
use crate::services::specification::has_specification;
use faultline_encode::merged::{SPARE_ELEMENTS, library_bound_on_input};
use faultline_ir::{Effect, ExprKind, Instr};
use faultline_solver::{Budget, Exhausted};

const DEFAULT_BOUND: u32 = 32;
/// Unless the user chose a bound, the bounds above `SHALLOW_BOUND` together get only the time that is left divided by
/// this number.
const DEEP_SHARE: u32 = 6;
pub(crate) const SHALLOW_BOUND: u32 = 2;
/// The work allowed for a search that has only crashes to find, in a program that makes strings of its input.
const WORK_ON_TEXT: u64 = 3_000_000;
/// With several arrays, their lengths stop growing once one more element would add more combinations than this.
const MAX_COMBINATIONS: usize = 200;

/// The result of searching with one bound and one choice of array lengths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Searched {
    /// Nothing is left to look for, so the whole search can stop.
    Done,
    /// No run with these lengths exceeds the bound.
    Whole,
    Cut,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Depth {
    /// The last bound that was finished.
    pub(crate) bound: Option<u32>,
    /// The length up to which arrays were tried, if they could be longer.
    pub(crate) length: Option<u32>,
    /// The number of nodes up to which every list or tree was tried, if the input has any.
    pub(crate) nodes: Option<u32>,
    /// Whether the program computes the length of an array or a block, which the bound then limits too.
    pub(crate) limits_lengths: bool,
    /// Whether the program both reads input and calls the library, whose loops the bound then limits too.
    pub(crate) limits_library: bool,
    /// Whether the program has Java's strings or collections, to which `length` applies too.
    pub(crate) limits_collections: bool,
    /// Whether some run exceeds the bound, and so was not searched to its end.
    pub(crate) is_cut: bool,
    pub(crate) exhausted: Option<Exhausted>,
    /// Whether the search gave up on a bound that was taking long and that the user had not asked for.
    pub(crate) gave_up: bool,
}

impl Depth {
    pub(crate) fn is_exhaustive(self) -> bool {
        self.bound.is_some() && !self.is_cut && self.length.is_none() && self.nodes.is_none()
    }

    /// Describes the limits of the search, in words that complete the sentence "every run ...".
    pub(crate) fn limits(self) -> String {
        let bound = self.bound.filter(|_| self.is_cut);
        let times = |bound: u32| if bound == 1 { "once".to_owned() } else { format!("{bound} times") };
        let loops = bound.map(|bound| format!("whose loops and recursions repeat at most {}", times(bound)));
        let kinds = if self.limits_collections { "arrays, strings and collections" } else { "arrays" };
        let arrays =
            self.length.map(|length| format!("whose {kinds} have at most {}", counted(length as usize, "element")));
        let nodes =
            self.nodes.map(|nodes| format!("whose lists and trees have at most {}", counted(nodes as usize, "node")));
        let computed = bound
            .filter(|_| self.limits_lengths)
            .map(|bound| format!("whose computed lengths are at most {}", u64::from(bound) + SPARE_ELEMENTS));
        let library = bound.filter(|_| self.limits_library);
        let library = library.map(|bound| {
            format!("in which the library's loops repeat at most {} times", library_bound_on_input(bound))
        });
        loops.into_iter().chain(library).chain(computed).chain(arrays).chain(nodes).collect::<Vec<_>>().join(", and ")
    }
}

fn computes_lengths(session: &Session) -> bool {
    let program = session.program;
    let allocates = |instr: &&Instr| {
        instr
            .effects()
            .iter()
            .any(|it| matches!(it, Effect::MakesArray | Effect::MakesBlock | Effect::MakesLocalObject))
    };
    let functions = program.reachable_from(session.entry);
    let operands =
        functions.iter().flat_map(|&id| program.functions[id].instrs()).filter(allocates).flat_map(Instr::operands);
    operands.flat_map(|it| program.subexpressions(it)).any(|part| matches!(program.exprs[part].kind, ExprKind::Read(_)))
}

pub(crate) struct Deepening<'a> {
    session: &'a Session<'a>,
    shapes: &'a Shapes,
    budget: Budget,
    /// The choices of array lengths for which some run exceeded the bound. They are searched again with the next bound.
    open: Vec<Vec<u32>>,
    next_level: u32,
    is_over: bool,
    is_rationed: bool,
    /// The most that the bounds above `SHALLOW_BOUND` may spend together, unless the user chose a bound.
    pub(crate) deep_work: u64,
    pub(crate) depth: Depth,
}

impl<'a> Deepening<'a> {
    pub(crate) fn new(session: &'a Session<'a>, shapes: &'a Shapes, budget: &Budget) -> Self {
        let instrs = || session.program.instrs();
        let limits_library = instrs().any(Instr::reads_stdin) && instrs().any(|it| matches!(it, Instr::Library { .. }));
        let (budget, depth) = (
            budget.clone(),
            Depth {
                limits_lengths: computes_lengths(session),
                limits_library,
                limits_collections: session.program.has_strings_or_collections(),
                ..Depth::default()
            },
        );
        Self {
            session,
            shapes,
            budget,
            open: Vec::new(),
            next_level: 0,
            is_over: false,
            is_rationed: false,
            deep_work: u64::MAX,
            depth,
        }
    }

    /// Lets the search continue under a new budget.
    pub(crate) fn renew(&mut self, budget: &Budget) {
        self.budget = if self.is_rationed { budget.share(1, DEEP_SHARE) } else { budget.clone() };
    }

    /// Searches the next bound, unless it is past `most` or the search is over. Returns whether it tried.
    pub(crate) fn step(
        &mut self,
        most: u32,
        mut search: impl FnMut(u32, &[u32], &Budget) -> Result<Searched, Exhausted>,
    ) -> bool {
        let last = self.session.request.unwind.unwrap_or(DEFAULT_BOUND);
        let bound = self.depth.bound.map_or(1, |bound| 2 * bound).min(last);
        if self.is_over || bound > most {
            return false;
        }
        // Text that is read and then hashed or compared can fill all the terms allowed, even with the first bound.
        let is_costly = self.depth.limits_library && self.depth.limits_collections && !has_specification(self.session);
        if is_costly && self.session.request.unwind.is_none() && !self.is_rationed {
            (self.budget, self.is_rationed) = (self.budget.share(1, DEEP_SHARE).limit_work(WORK_ON_TEXT), true);
        }
        if bound > SHALLOW_BOUND && self.session.request.unwind.is_none() && !self.is_rationed {
            (self.budget, self.is_rationed) = (self.budget.share(1, DEEP_SHARE).limit_work(self.deep_work), true);
        }
        self.session.journal.progress(|| format!("Searching with a bound of {bound}"), bound.into(), Some(last.into()));
        match self.search_bound(bound, &mut search) {
            Ok(()) => self.is_over |= bound == last || self.depth.is_exhaustive(),
            Err(_) if self.is_rationed => (self.is_over, self.depth.gave_up) = (true, true),
            Err(exhausted) => (self.is_over, self.depth.exhausted) = (true, Some(exhausted)),
        }
        true
    }

    fn search_bound(
        &mut self,
        bound: u32,
        search: &mut impl FnMut(u32, &[u32], &Budget) -> Result<Searched, Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut choices = std::mem::take(&mut self.open);
        while self.next_level <= bound {
            let level: Vec<_> = self.shapes.level(self.next_level).take(MAX_COMBINATIONS + 1).collect();
            if level.is_empty() || level.len() > MAX_COMBINATIONS {
                break;
            }
            choices.extend(level);
            self.next_level += 1;
        }
        for extra in choices {
            self.session.check_budget().and(self.budget.check())?;
            match search(bound, &extra, &self.budget)? {
                Searched::Done => {
                    self.is_over = true;
                    return Ok(());
                }
                Searched::Whole => {}
                Searched::Cut => self.open.push(extra),
            }
        }
        let (length, nodes) = (self.shapes.length_at(self.next_level - 1), self.shapes.nodes_at(self.next_level - 1));
        self.depth = Depth { bound: Some(bound), length, nodes, is_cut: !self.open.is_empty(), ..self.depth };
        Ok(())
    }
}
