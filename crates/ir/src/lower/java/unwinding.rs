//! The edges that exceptions take.
//!
//! A `throw` that nothing would catch ends the run on the spot. Any other puts the exception in a global, and jumps to
//! the handler or returns. Its callers test that global after the call, and do the same. Code that no `try` can reach
//! is left as it is.

use crate::lower::Lowerer;
use crate::lower::body::Body;
use crate::{
    BlockId, ClassId, ClassQuery, Clause, CompareOp, ExprId, FuncId, Instr, LogicOp, Scalar, SiteKind, Terminator,
};
use cranelift_entity::{EntityRef, SecondaryMap};

/// What would be caught at some place: a bit for each kind of crash, and [`EXCEPTIONS`].
pub(super) type Caught = u8;
const EXCEPTIONS: Caught = 1 << 7;

/// The innermost handler of each block, and all that the handlers around it catch.
type Handlers = SecondaryMap<BlockId, (Option<BlockId>, Caught)>;

/// What is known of each function, once all have been reached.
#[derive(Debug)]
pub(super) struct Unwinding {
    /// What its callers, or its contract, would catch.
    above: Vec<Caught>,
    /// Whether it may return with an exception on its way.
    unwinds: Vec<bool>,
    /// Whether its contract lets some exception out.
    permits: Vec<bool>,
}

impl Lowerer<'_> {
    pub(super) fn write_out_exceptions(&mut self, bodies: &mut [Body]) {
        if bodies.iter().all(|body| body.regions.is_empty() && body.permitted.is_empty()) {
            return;
        }
        let handlers: Vec<_> = bodies.iter_mut().map(|body| self.handlers(body)).collect();
        let calls: Vec<Vec<(BlockId, FuncId)>> = bodies.iter().map(calls).collect();
        let permitted = |body: &Body| {
            let exceptions = if body.permitted.is_empty() { 0 } else { EXCEPTIONS };
            body.permitted_crashes.iter().fold(exceptions, |caught, &class| caught | self.crashes_caught_by(class))
        };
        let mut above: Vec<_> = bodies.iter().map(permitted).collect();
        let mut pending: Vec<_> = (0..bodies.len()).collect();
        while let Some(caller) = pending.pop() {
            for &(block, callee) in &calls[caller] {
                let caught = above[callee.index()] | above[caller] | handlers[caller][block].1;
                pending.extend(
                    (std::mem::replace(&mut above[callee.index()], caught) != caught).then_some(callee.index()),
                );
            }
        }
        let mut unwinds: Vec<_> =
            bodies.iter().zip(&above).map(|(body, &above)| above > EXCEPTIONS || (above > 0 && throws(body))).collect();
        while let Some(more) = (0..bodies.len())
            .find(|&it| !unwinds[it] && above[it] > 0 && calls[it].iter().any(|call| unwinds[call.1.index()]))
        {
            unwinds[more] = true;
        }
        let permits = bodies.iter().map(|body| !body.permitted.is_empty()).collect();
        let known = Unwinding { above, unwinds, permits };
        for (index, body) in bodies.iter_mut().enumerate() {
            std::mem::swap(&mut self.body, body);
            self.add_edges(&handlers[index], &calls[index], &known);
            std::mem::swap(&mut self.body, body);
        }
        self.tables.java.unwinding = Some(known.into());
    }

    /// Does the same for the present body alone, which replaces another. Returns false if that would change what is
    /// known of the functions.
    pub(super) fn write_out_exceptions_again(&mut self) -> bool {
        let Some(known) = self.tables.java.unwinding.clone() else { return self.body.regions.is_empty() };
        let id = self.body.id;
        let mut body = std::mem::replace(&mut self.body, Body::new(id));
        let (handlers, calls, above) = (self.handlers(&mut body), calls(&body), known.above[id.index()]);
        self.body = body;
        let is_foreseen =
            |&(block, callee): &(BlockId, FuncId)| (above | handlers[block].1) & !known.above[callee.index()] == 0;
        let unwinds = above > 0 && (throws(&self.body) || calls.iter().any(|call| known.unwinds[call.1.index()]));
        let fits = calls.iter().all(is_foreseen) && (known.unwinds[id.index()] || !unwinds);
        if fits {
            self.add_edges(&handlers, &calls, &known);
        }
        fits
    }

    /// Also tells each block which classes are caught in it.
    fn handlers(&mut self, body: &mut Body) -> Handlers {
        let mut handlers = Handlers::new();
        for &block in body.order.iter().filter(|_| !body.permitted.is_empty()) {
            body.drafts[block].catches.clone_from(&body.permitted);
        }
        // A region is complete only after those inside it, so the innermost comes first.
        for region in &body.regions {
            let caught =
                region.catches.iter().fold(EXCEPTIONS, |caught, &class| caught | self.crashes_caught_by(class));
            for &block in
                body.order.iter().skip_while(|&&it| it != region.first).take_while(|&&it| it != region.handler)
            {
                handlers[block] = (handlers[block].0.or(Some(region.handler)), handlers[block].1 | caught);
                body.drafts[block].catches.extend(&region.catches);
            }
        }
        handlers
    }

    fn add_edges(&mut self, handlers: &Handlers, calls: &[(BlockId, FuncId)], known: &Unwinding) {
        let (Unwinding { unwinds, permits, .. }, above) = (known, known.above[self.body.id.index()]);
        let calls_one_that_permits = calls.iter().any(|it| unwinds[it.1.index()] && permits[it.1.index()]);
        if !unwinds[self.body.id.index()] && self.body.regions.is_empty() && !calls_one_that_permits {
            return;
        }
        let way_out = self.body.block();
        let place = |block: BlockId| (handlers[block].0.unwrap_or(way_out), handlers[block].1 | above);
        let each_instr = |this: &mut Self, instr: Instr, block| {
            let ((handler, caught), callee) = (place(block), instr.callee().map(FuncId::index));
            this.guard_instruction(&instr, caught, handler);
            this.body.emit(instr);
            if let Some(callee) = callee.filter(|&it| unwinds[it] && (caught > 0 || permits[it])) {
                this.follow_exception(permits[callee], caught, handler);
            }
        };
        let each_terminator = |this: &mut Self, terminator: Terminator, block| {
            let (handler, caught) = place(block);
            match terminator {
                Terminator::Throw { exception, .. } => this.raise(exception, caught, handler),
                other => {
                    other.operand().into_iter().for_each(|operand| this.guard_operand(operand, caught, handler));
                    this.body.end(other);
                }
            }
        };
        self.rewrite(each_instr, each_terminator);
        let site = self.site(SiteKind::Unwinding, self.body.end);
        self.body.order.push(way_out);
        self.body.drafts[way_out].terminator = Some(Terminator::Return { site, value: None });
        if unwinds[self.body.id.index()] {
            self.judge_exceptions();
        }
    }

    /// After a call, goes the way of the exception if there is one. If the callee's contract has let it out, nothing
    /// is known to catch it.
    fn follow_exception(&mut self, was_permitted: bool, caught: Caught, handler: BlockId) {
        let site = self.current_site();
        let span = self.program.sites[site].span;
        let has_thrown = self.has_thrown(CompareOp::NotEqual, span);
        self.when(has_thrown, |this| match was_permitted {
            true => {
                let exception = this.take_thrown(span);
                this.raise(exception, caught, handler);
            }
            false => this.body.jump(handler),
        });
    }

    pub(in crate::lower) fn has_thrown(&mut self, against_null: CompareOp, span: crate::Span) -> ExprId {
        let (thrown, null) = (self.thrown(span), self.integer(0, Scalar::Pointer, span));
        self.compare(against_null, thrown, null, span).expr
    }

    fn raise(&mut self, exception: ExprId, caught: Caught, handler: BlockId) {
        if caught > 0 {
            let is_caught = self.query(ClassQuery::IsCaught, exception, self.span(exception));
            self.when(is_caught, |this| {
                this.set_thrown(exception);
                this.body.jump(handler);
            });
        }
        let site = self.current_site();
        self.body.end(Terminator::Throw { site, exception });
    }

    /// A postcondition is about calls that return. What the contract says of exceptions is checked on the others.
    fn judge_exceptions(&mut self) {
        let id = self.body.id;
        let mut clauses = self.signal_clauses();
        for clause in std::mem::take(&mut self.program.functions[id].ensures) {
            clauses.push(self.if_returned(clause));
        }
        self.program.functions[id].ensures = clauses;
        // A constructor that throws has made no object for the invariants to be about.
        if self.program.functions[id].kind == crate::FunctionKind::Constructor {
            let invariants: Vec<_> = self.program.invariants_of(&self.program.functions[id]).copied().collect();
            self.program.functions[id].exempt_from.extend(invariants.iter().map(|it| it.site));
            self.program.functions[id].invariants = invariants.into_iter().map(|it| self.if_returned(it)).collect();
        }
    }

    fn if_returned(&mut self, Clause { site, condition }: Clause) -> Clause {
        let span = self.span(condition);
        let returned = self.has_thrown(CompareOp::Equal, crate::Span::at(span.start));
        Clause { site, condition: self.joined(LogicOp::Implies, returned, condition, span) }
    }

    fn crashes_caught_by(&mut self, class: ClassId) -> Caught {
        let crashes = self.tables.java.crashes.clone().into_iter();
        crashes.filter(|it| self.extends(it.1, class)).fold(0, |caught, it| caught | it.0.bit())
    }
}

fn throws(body: &Body) -> bool {
    body.drafts.values().any(|it| matches!(it.terminator, Some(Terminator::Throw { .. })))
}

fn calls(body: &Body) -> Vec<(BlockId, FuncId)> {
    body.drafts
        .iter()
        .flat_map(|(block, draft)| draft.instrs.iter().filter_map(move |it| Some((block, it.callee()?))))
        .collect()
}
