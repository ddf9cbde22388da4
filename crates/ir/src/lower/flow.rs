//! Puts a function's blocks in their final form: loops nested, each entered at its header, and no dead code.

use super::body::Draft;
use super::types::Ty;
use super::{Lowered, Lowerer, refuse};
use crate::{Block, BlockId, Instr, Loop, LoopId, Place, Scalar, SiteKind, Terminator};
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap};
use faultline_syntax::MAX_NESTING;

/// How many times the `goto`s of one function may enter a loop in its middle.
const MAX_SIDE_ENTRIES: usize = 100;

type Positions = SecondaryMap<BlockId, usize>;

impl Lowerer<'_> {
    /// Ends the current function at its closing brace.
    pub(super) fn finish_flow(&mut self) -> Lowered<(PrimaryMap<BlockId, Block>, PrimaryMap<LoopId, Loop>)> {
        let mut innermost = self.nest_loops()?;
        let mut side_entries = 0;
        while let Some((from, to, entered)) = self.find_side_entry(&innermost) {
            side_entries += 1;
            if side_entries > MAX_SIDE_ENTRIES {
                let message = format!("`goto` jumps into loops more often than the limit of {MAX_SIDE_ENTRIES} times.");
                return refuse(self.body.name_span, message);
            }
            self.enter_by_header(from, to, entered);
            innermost = self.nest_loops()?;
        }
        let reachable = self.reachable(false);
        if reachable.contains(self.body.current) {
            let site = self.site(SiteKind::End, self.body.end);
            self.body.end(Terminator::Return { site, value: None });
        }
        Ok(self.renumber(&reachable, &innermost))
    }

    /// The blocks that can run. Deviating a constant condition makes more of them run than `follow_constants` finds.
    pub(super) fn reachable(&self, follow_constants: bool) -> EntitySet<BlockId> {
        let (mut seen, mut pending) = (EntitySet::new(), vec![self.body.order[0]]);
        while let Some(block) = pending.pop() {
            if !seen.insert(block) {
                continue;
            }
            // A handler has no edges to it while the function is being written.
            pending.extend(
                self.body.regions.iter().filter(|it| follow_constants && it.first == block).map(|it| it.handler),
            );
            match self.body.drafts[block].terminator {
                Some(Terminator::Branch { condition, then, .. })
                    if follow_constants && self.constant(condition) == Some(1) =>
                {
                    pending.push(then);
                }
                ref terminator => pending.extend(terminator.iter().flat_map(Terminator::successors)),
            }
        }
        seen
    }

    fn positions(&self) -> Positions {
        let mut positions = SecondaryMap::new();
        for (position, &block) in self.body.order.iter().enumerate() {
            positions[block] = position;
        }
        positions
    }

    /// Sorts the loops by their headers, stretches each over those that start within it, and finds each block's loop.
    fn nest_loops(&mut self) -> Lowered<SecondaryMap<BlockId, Option<LoopId>>> {
        let position = self.positions();
        let loops = &mut self.body.loops;
        loops.sort_by_key(|it| position[it.header]);
        let mut outermost: Vec<usize> = Vec::new();
        for outer in (0..loops.len()).rev() {
            loops[outer].parent = None;
            while let Some(inner) = outermost.pop_if(|it| position[loops[*it].header] <= position[loops[outer].last]) {
                loops[inner].parent = Some(LoopId::new(outer));
                if position[loops[inner].last] > position[loops[outer].last] {
                    loops[outer].last = loops[inner].last;
                    loops[outer].span = loops[outer].span.to(loops[inner].span);
                }
            }
            outermost.push(outer);
        }
        let (mut innermost, mut open) = (SecondaryMap::new(), Vec::new());
        let mut unopened = (0..loops.len()).peekable();
        for &block in &self.body.order {
            open.extend(unopened.next_if(|&it| loops[it].header == block));
            if open.len() > MAX_NESTING {
                let span = loops[open[MAX_NESTING]].span;
                return refuse(span, format!("Loops nest deeper than the limit of {MAX_NESTING}."));
            }
            innermost[block] = open.last().copied().map(LoopId::new);
            while open.pop_if(|it| loops[*it].last == block).is_some() {}
        }
        Ok(innermost)
    }

    /// An edge that enters a loop elsewhere than at its header, and the outermost such loop.
    fn find_side_entry(&self, innermost: &SecondaryMap<BlockId, Option<LoopId>>) -> Option<(BlockId, BlockId, LoopId)> {
        if self.body.labels.is_empty() {
            return None;
        }
        let (position, reachable, loops) = (self.positions(), self.reachable(false), &self.body.loops);
        self.body.order.iter().filter(|&&from| reachable.contains(from)).find_map(|&from| {
            self.body.drafts[from].terminator.as_ref()?.successors().find_map(|to| {
                let entered = std::iter::successors(innermost[to], |it| loops[it.index()].parent)
                    .take_while(|it| position[from] < position[loops[it.index()].header])
                    .last()?;
                (loops[entered.index()].header != to).then_some((from, to, entered))
            })
        })
    }

    /// Sends an edge through the loop's header, which a flag then tells to pass it on.
    fn enter_by_header(&mut self, from: BlockId, to: BlockId, entered: LoopId) {
        let Loop { header, span, .. } = self.body.loops[entered.index()];
        let (site, (flag, is_set)) = (self.site(SiteKind::Jump, span), self.temporary(Ty::BOOL, span));
        let [clear, set] = [0, 1].map(|value| {
            let value = self.integer(value, Scalar::Bool, span);
            Instr::Hold { site, place: Place::Local(flag), value }
        });
        let body = &mut self.body;
        body.drafts[body.order[0]].instrs.insert(0, clear.clone());
        let [before, pass_on] = [(set, header), (clear, to)].map(|(instr, target)| {
            body.drafts.push(Draft {
                instrs: vec![instr],
                terminator: Some(Terminator::Jump { site: None, target }),
                ..Draft::default()
            })
        });
        let usual = std::mem::take(&mut body.drafts[header]);
        let usual = body.drafts.push(usual);
        body.drafts[header].terminator =
            Some(Terminator::ShortCircuit { site, condition: is_set.expr, then: pass_on, otherwise: usual });
        if let Some(terminator) = &mut body.drafts[from].terminator {
            retarget(terminator, |target| if target == to { before } else { target });
        }
        let expand = |&block| if block == header { vec![before, header, pass_on, usual] } else { vec![block] };
        body.order = body.order.iter().flat_map(expand).collect();
    }

    fn renumber(
        &mut self,
        reachable: &EntitySet<BlockId>,
        innermost: &SecondaryMap<BlockId, Option<LoopId>>,
    ) -> (PrimaryMap<BlockId, Block>, PrimaryMap<LoopId, Loop>) {
        // A dead block takes the number of the last live one before it, which suits the end of a loop.
        let mut number = SecondaryMap::with_default(BlockId::new(0));
        let mut live = 0;
        for &block in &self.body.order {
            live += usize::from(reachable.contains(block));
            number[block] = BlockId::new(live - 1);
        }
        let mut loops = PrimaryMap::new();
        let mut loop_number: SecondaryMap<LoopId, Option<LoopId>> = SecondaryMap::new();
        for (index, old) in self.body.loops.iter().enumerate().filter(|(_, old)| reachable.contains(old.header)) {
            loop_number[LoopId::new(index)] = Some(loops.push(Loop {
                parent: old.parent.and_then(|parent| loop_number[parent]),
                header: number[old.header],
                body: number[if reachable.contains(old.body) { old.body } else { old.header }],
                last: number[old.last],
                ..*old
            }));
        }
        let blocks = self.body.order.iter().filter(|&&block| reachable.contains(block)).map(|&block| {
            let Draft { instrs, terminator, catches } = std::mem::take(&mut self.body.drafts[block]);
            let mut terminator = terminator.expect("every reachable block has been ended");
            retarget(&mut terminator, |target| number[target]);
            Block { instrs, terminator, catches, in_loop: innermost[block].and_then(|it| loop_number[it]) }
        });
        (blocks.collect(), loops)
    }
}

fn retarget(terminator: &mut Terminator, new: impl Fn(BlockId) -> BlockId) {
    match terminator {
        Terminator::Jump { target, .. } => *target = new(*target),
        Terminator::Branch { then, otherwise, .. } | Terminator::ShortCircuit { then, otherwise, .. } => {
            (*then, *otherwise) = (new(*then), new(*otherwise));
        }
        Terminator::Return { .. } | Terminator::Exit { .. } | Terminator::Error { .. } | Terminator::Throw { .. } => {}
    }
}
