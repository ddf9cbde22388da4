//! The making of blocks.

use super::Target;
use super::evaluate::Evaluated;
use super::steps::Encoder;
use faultline_exec::Pointer;
use faultline_ir::{ExprId, LocalId, SiteId};

impl Encoder<'_> {
    pub(super) fn allocate(
        &mut self,
        site: SiteId,
        target: LocalId,
        bytes: ExprId,
        old: Option<ExprId>,
    ) -> Evaluated<()> {
        let old = old.map(|old| self.evaluate(|evaluator| evaluator.fixed(old))).transpose()?.map(Pointer::from_bits);
        let kept = old.and_then(|old| self.machine.memory().room(old, false)).unwrap_or(0);
        let size = self.value(bytes)?;
        let size = self.pass(site, Target::Bytes, self.ty(bytes), size);
        self.advance();
        let made = self.machine.frame().local(target).filter(|&bits| bits != 0 && self.machine.outcome().is_none());
        let Some(block) = made.map(Pointer::from_bits) else { return Ok(()) };
        self.shadow.lengths.insert(block.object, size);
        for index in (0..kept).map(i128::from) {
            let term = old.and_then(|old| self.shadow.cells.remove(&old.moved(index)));
            self.shadow.cells.extend(term.map(|term| (block.moved(index), term)));
        }
        Ok(())
    }
}
