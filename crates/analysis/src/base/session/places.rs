//! Translates between the engine's offsets and ids, and the lines, columns and iterations that people read.

use super::{MAX_UNWIND, Session};
use crate::base::words::{cut_short, range};
use faultline_api::{self as api, Range};
use faultline_exec::{ContextId, Nesting, Occurrence};
use faultline_ir::{Block, BlockId, ExprId, FuncId, Instr, Program, SiteId, SiteKind, Span, ThreadOp};
use faultline_syntax::LineIndex;
use std::cell::OnceCell;

const MAX_QUOTE: usize = 120;

pub(crate) struct Places<'a> {
    pub(crate) source: &'a str,
    program: &'a Program,
    lines: LineIndex,
    /// The sites, sorted by the offset at which they start. Sites that come from one macro can share a start.
    by_start: OnceCell<Vec<(u32, SiteId)>>,
    /// What reports say about each site. It is cached, since a report may mention a site many times.
    described: Vec<OnceCell<Described>>,
}

struct Described {
    range: Range,
    /// These two numbers tell apart sites at the same place. `nth` counts the earlier sites with the same span, with
    /// conditions and statements counted apart. `nth_of_kind` counts the earlier sites of the same kind and start.
    nth: u32,
    nth_of_kind: u32,
    text: OnceCell<String>,
}

impl<'a> Places<'a> {
    pub(super) fn new(source: &'a str, program: &'a Program) -> Self {
        let described = program.sites.keys().map(|_| OnceCell::new()).collect();
        Self { source, program, lines: LineIndex::new(source), by_start: OnceCell::new(), described }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        range(&self.lines, span)
    }

    pub(crate) fn line(&self, site: SiteId) -> u32 {
        self.lines.line(self.program.sites[site].span.start)
    }

    /// Quotes a piece of the source on one line, cut short so that it fits in a sentence.
    pub(crate) fn quote(&self, span: Span) -> String {
        let text = span.text(self.source);
        let is_plain = |word: &[u8]| !word.is_empty() && word != b"@" && word.iter().all(u8::is_ascii_graphic);
        if text.len() <= MAX_QUOTE && text.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
            return text.to_owned();
        }
        let words = text.split_whitespace().filter(|&word| word != "@");
        cut_short(words.flat_map(|word| " ".chars().chain(word.chars())).skip(1), MAX_QUOTE)
    }

    pub(crate) fn site_text(&self, site: SiteId) -> String {
        self.described(site).text.get_or_init(|| self.quote(self.program.sites[site].span)).clone()
    }

    pub(crate) fn expr_text(&self, expr: ExprId) -> String {
        self.quote(self.program.exprs[expr].span)
    }

    fn described(&self, id: SiteId) -> &Described {
        self.described[id.as_u32() as usize].get_or_init(|| {
            let (sites, own) = (&self.program.sites, &self.program.sites[id]);
            let by_start = self.by_start.get_or_init(|| {
                let mut starts: Vec<_> = sites.iter().map(|(id, site)| (site.span.start, id)).collect();
                starts.sort_unstable();
                starts
            });
            let same_start = &by_start[by_start.partition_point(|other| other.0 < own.span.start)..];
            let earlier = || same_start.iter().take_while(|other| other.1 != id).map(|other| &sites[other.1]);
            let twins = earlier().filter(|it| it.span == own.span && is_condition(it.kind) == is_condition(own.kind));
            let nth_of_kind = earlier().filter(|other| other.kind == own.kind).count() as u32;
            Described { range: self.range(own.span), nth: twins.count() as u32, nth_of_kind, text: OnceCell::new() }
        })
    }

    fn occurrence(&self, site: SiteId) -> api::Occurrence {
        let Described { range: Range { line, column, end_line, end_column }, nth, .. } = *self.described(site);
        api::Occurrence { line, column, end_line, end_column, nth, ..Default::default() }
    }

    fn call(&self, site: SiteId, callee: FuncId, round: u32) -> api::Call {
        let Described { range: Range { line, column, .. }, nth_of_kind: nth, .. } = *self.described(site);
        let line = if self.program.is_own_site(site) { line } else { 0 };
        api::Call { function: self.program.functions[callee].name.clone(), line, column, nth, round }
    }
}

fn is_condition(kind: SiteKind) -> bool {
    matches!(kind, SiteKind::If | SiteKind::LoopTest | SiteKind::Ternary | SiteKind::Case)
}

fn has_site(block: &Block, site: SiteId) -> bool {
    let passes =
        |instr: &Instr| matches!(instr, Instr::Call { arguments, .. } if arguments.iter().any(|it| it.site == site));
    block.terminator.site() == Some(site) || block.instrs.iter().any(|instr| instr.site() == site || passes(instr))
}

impl Session<'_> {
    pub(crate) fn occurrence(&self, at: Occurrence) -> api::Occurrence {
        let mut occurrence = self.places.occurrence(at.site);
        for nesting in self.interpreter.contexts.path(at.context) {
            match nesting {
                Nesting::Loop { iteration, .. } => occurrence.iteration.push(iteration),
                Nesting::Call { site, callee } => occurrence.calls.push(self.places.call(site, callee, 0)),
                Nesting::Callback { site, callee, round } => {
                    occurrence.calls.push(self.places.call(site, callee, round))
                }
            }
        }
        occurrence
    }

    /// The condition that a report's occurrence names, if this program has it.
    pub(crate) fn condition(&self, wanted: &api::Occurrence) -> Option<Occurrence> {
        self.find(wanted, true)
    }

    /// Finds the statement that a report's occurrence names. If there is no such statement, it looks for a condition.
    pub(crate) fn resolve(&self, wanted: &api::Occurrence) -> Option<Occurrence> {
        self.find(wanted, false).or_else(|| self.condition(wanted))
    }

    fn find(&self, wanted: &api::Occurrence, condition: bool) -> Option<Occurrence> {
        let place = api::Occurrence { iteration: Vec::new(), calls: Vec::new(), ..wanted.clone() };
        let mut sites = self.program.own_sites().filter(|(_, site)| is_condition(site.kind) == condition);
        let (site, _) =
            sites.find(|&(id, _)| self.places.line(id) == place.line && self.places.occurrence(id) == place)?;
        let (mut context, mut iterations) = (ContextId::ROOT, wanted.iteration.iter().copied());
        let mut function = self.entry;
        for (position, call) in wanted.calls.iter().enumerate() {
            // Overloads and overriding methods share a name, so the right one is that in which the way goes on.
            let leads_on = |callee| match wanted.calls.get(position + 1) {
                Some(next) => self.calls_like(callee, next).next().is_some(),
                None => self.program.sites[site].function == callee,
            };
            let candidates = || self.calls_like(function, call);
            let (block, site, callee) = candidates().find(|it| leads_on(it.2)).or_else(|| candidates().next())?;
            context = self.enter_loops(context, function, block, &mut iterations)?;
            context = match call.round {
                0 => self.interpreter.contexts.enter_call(context, site, callee),
                round => self.interpreter.contexts.enter_callback(context, site, callee, round),
            };
            function = callee;
        }
        let function = self.program.sites[site].function;
        let mut blocks = self.program.functions[function].blocks.iter();
        // A contract's clause is in no block, and so in no loop.
        if let Some((block, _)) = blocks.find(|(_, block)| has_site(block, site)) {
            context = self.enter_loops(context, function, block, &mut iterations)?;
        }
        if iterations.next().is_some() {
            // The occurrence gives more iterations than there are loops around the site.
            return None;
        }
        Some(Occurrence { site, context })
    }

    fn calls_like(&self, caller: FuncId, wanted: &api::Call) -> impl Iterator<Item = (BlockId, SiteId, FuncId)> {
        let blocks = self.program.functions[caller].blocks.iter();
        blocks.flat_map(|(id, block)| block.instrs.iter().map(move |instr| (id, instr))).flat_map(
            move |(block, instr)| {
                let callees = match *instr {
                    Instr::Call { callee, .. }
                    | Instr::Thread { op: ThreadOp::Create { function: callee, .. }, .. } => vec![callee],
                    Instr::Library { .. } if wanted.round > 0 => self
                        .program
                        .functions
                        .iter()
                        .filter(|(_, it)| it.name == wanted.function)
                        .map(|it| it.0)
                        .collect(),
                    _ => Vec::new(),
                };
                let site = instr.site();
                let is_wanted = move |&callee: &FuncId| self.places.call(site, callee, wanted.round) == *wanted;
                callees.into_iter().filter(is_wanted).map(move |callee| (block, site, callee))
            },
        )
    }

    fn enter_loops(
        &self,
        mut context: ContextId,
        function: FuncId,
        block: BlockId,
        iterations: &mut impl Iterator<Item = u32>,
    ) -> Option<ContextId> {
        let contexts = &self.interpreter.contexts;
        let loops: Vec<_> = self.program.functions[function].loops_around(block).collect();
        for id in loops.into_iter().rev() {
            let iteration = iterations.next()?;
            if !(1..=MAX_UNWIND + 1).contains(&iteration) {
                return None;
            }
            context = contexts.enter_loop(context, id);
            for _ in 1..iteration {
                context = contexts.next_iteration(context);
            }
        }
        Some(context)
    }
}
