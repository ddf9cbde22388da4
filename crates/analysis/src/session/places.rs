//! Between the engine's offsets and ids, and the lines, columns and iterations that people read.

use super::Session;
use crate::explain::cut_short;
use faultline_api::{self as api, Range};
use faultline_exec::{ContextId, Nesting, Occurrence};
use faultline_ir::{Block, BlockId, ExprId, FuncId, Instr, Program, SiteId, SiteKind, Span, ThreadOp};
use faultline_syntax::LineIndex;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

const MAX_QUOTE: usize = 120;

pub(crate) struct Places<'a> {
    pub(crate) source: &'a str,
    program: &'a Program,
    lines: LineIndex,
    /// The sites that start at each offset, as several do in a macro.
    starting_at: OnceCell<FxHashMap<u32, Vec<SiteId>>>,
}

pub(super) fn range(lines: &LineIndex, span: Span) -> Range {
    let (start, end) = (lines.position(span.start), lines.position(span.end));
    Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}

impl<'a> Places<'a> {
    pub(super) fn new(source: &'a str, program: &'a Program) -> Self {
        Self { source, program, lines: LineIndex::new(source), starting_at: OnceCell::new() }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        range(&self.lines, span)
    }

    pub(crate) fn line(&self, site: SiteId) -> u32 {
        self.lines.line(self.program.sites[site].span.start)
    }

    /// Some source, on one line and of a length that fits in a sentence.
    pub(crate) fn quote(&self, span: Span) -> String {
        let words = span.text(self.source).split_whitespace().filter(|&word| word != "@");
        cut_short(words.flat_map(|word| " ".chars().chain(word.chars())).skip(1), MAX_QUOTE)
    }

    pub(crate) fn site_text(&self, site: SiteId) -> String {
        self.quote(self.program.sites[site].span)
    }

    pub(crate) fn expr_text(&self, expr: ExprId) -> String {
        self.quote(self.program.exprs[expr].span)
    }

    /// How many earlier sites start where this one does, and are `alike`.
    fn nth(&self, site: SiteId, alike: impl Fn(&faultline_ir::Site, &faultline_ir::Site) -> bool) -> u32 {
        let sites = &self.program.sites;
        let starting_at = self.starting_at.get_or_init(|| {
            let mut table = FxHashMap::<_, Vec<_>>::default();
            sites.iter().for_each(|(id, site)| table.entry(site.span.start).or_default().push(id));
            table
        });
        let earlier = starting_at[&sites[site].span.start].iter().take_while(|&&other| other != site);
        earlier.filter(|&&other| alike(&sites[other], &sites[site])).count() as u32
    }

    fn occurrence(&self, site: SiteId) -> api::Occurrence {
        let Range { line, column, end_line, end_column } = self.range(self.program.sites[site].span);
        let nth = self.nth(site, |a, b| a.span == b.span && is_condition(a.kind) == is_condition(b.kind));
        api::Occurrence { line, column, end_line, end_column, nth, ..Default::default() }
    }

    fn call(&self, site: SiteId, callee: FuncId) -> api::Call {
        let Range { line, column, .. } = self.range(self.program.sites[site].span);
        let nth = self.nth(site, |a, b| a.kind == b.kind);
        api::Call { function: self.program.functions[callee].name.clone(), line, column, nth }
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
                Nesting::Call { site, callee } => occurrence.calls.push(self.places.call(site, callee)),
            }
        }
        occurrence
    }

    /// The condition that a report's occurrence names, if this program has it.
    pub(crate) fn condition(&self, wanted: &api::Occurrence) -> Option<Occurrence> {
        self.find(wanted, true)
    }

    /// The statement that a report's occurrence names, or else the condition.
    pub(crate) fn resolve(&self, wanted: &api::Occurrence) -> Option<Occurrence> {
        self.find(wanted, false).or_else(|| self.condition(wanted))
    }

    fn find(&self, wanted: &api::Occurrence, condition: bool) -> Option<Occurrence> {
        let place = api::Occurrence { iteration: Vec::new(), calls: Vec::new(), ..wanted.clone() };
        let mut sites = self.program.sites.iter().filter(|(_, site)| is_condition(site.kind) == condition);
        let (site, _) =
            sites.find(|&(id, _)| self.places.line(id) == place.line && self.places.occurrence(id) == place)?;
        let (mut context, mut iterations) = (ContextId::ROOT, wanted.iteration.iter().copied());
        let mut function = self.entry;
        for call in &wanted.calls {
            let (block, site, callee) = self.find_call(function, call)?;
            context = self.enter_loops(context, function, block, &mut iterations)?;
            (context, function) = (self.interpreter.contexts.enter_call(context, site, callee), callee);
        }
        let function = self.program.sites[site].function;
        let mut blocks = self.program.functions[function].blocks.iter();
        // A contract's clause is in no block, and so in no loop.
        if let Some((block, _)) = blocks.find(|(_, block)| has_site(block, site)) {
            context = self.enter_loops(context, function, block, &mut iterations)?;
        }
        iterations.next().is_none().then_some(Occurrence { site, context })
    }

    fn find_call(&self, caller: FuncId, wanted: &api::Call) -> Option<(BlockId, SiteId, FuncId)> {
        let blocks = self.program.functions[caller].blocks.iter();
        blocks.flat_map(|(id, block)| block.instrs.iter().map(move |instr| (id, instr))).find_map(|(block, instr)| {
            let (Instr::Call { site, callee, .. }
            | Instr::Thread { site, op: ThreadOp::Create { function: callee, .. } }) = *instr
            else {
                return None;
            };
            (self.places.call(site, callee) == *wanted).then_some((block, site, callee))
        })
    }

    fn enter_loops(
        &self,
        context: ContextId,
        function: FuncId,
        block: BlockId,
        iterations: &mut impl Iterator<Item = u32>,
    ) -> Option<ContextId> {
        let contexts = &self.interpreter.contexts;
        let loops: Vec<_> = self.program.functions[function].loops_around(block).collect();
        loops.into_iter().try_rfold(context, |outer, id| {
            let iteration = iterations.next().filter(|iteration| (1..=super::MAX_UNWIND + 1).contains(iteration))?;
            Some((1..iteration).fold(contexts.enter_loop(outer, id), |context, _| contexts.next_iteration(context)))
        })
    }
}
