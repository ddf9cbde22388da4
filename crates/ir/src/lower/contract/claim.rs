//! Claims: conditions that are typed apart from the program, and are no part of its contracts.

use crate::lower::body::Body;
use crate::lower::scope::{Binding, Declared, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Point};
use crate::{Clause, FuncId, SiteKind, Span};
use faultline_syntax::ast;

impl Lowerer<'_> {
    pub(in crate::lower) fn claim(&mut self, claim: &ast::Expr, id: FuncId, point: Point) -> Lowered<Clause> {
        let function = &self.program.functions[id];
        let (kind, mode, span) = match point {
            Point::Entry => (SiteKind::Requires, Mode::OnEntry, function.name_span),
            Point::Exit => (SiteKind::Ensures, Mode::OnExit, function.name_span),
            Point::LoopHead(looped) => {
                let looped = &function.loops[looped];
                let head =
                    looped.test.filter(|_| looped.body != looped.header).map(|test| self.program.sites[test].span);
                (SiteKind::Invariant, Mode::Midway, head.unwrap_or_else(|| first_statement(&self.program, id, looped)))
            }
        };
        self.body = Body::new(id);
        self.body.locals = function.locals.clone();
        self.body.result = self.tables.results[id].clone().unwrap_or(Ty::Void);
        self.body.result_pointer = function.parameters.first().copied().filter(|_| self.body.result.is_aggregate());
        self.enter_method(id);
        let condition = self.scoped(span, |this| {
            for Declared { name, binding, scope } in this.tables.variables[id].clone() {
                let is_parameter = matches!(binding, Binding::Variable(Variable { argument: Some(_), .. }));
                if is_parameter || (mode == Mode::Midway && scope.start < span.start && span.start < scope.end) {
                    this.bind(&name, binding);
                }
            }
            if mode != Mode::Midway {
                this.bind_locals_at_exit();
            }
            this.in_mode(mode, |this| this.condition(claim))
        })?;
        self.program.functions[id].locals = std::mem::take(&mut self.body.locals);
        Ok(Clause { site: self.site(kind, span), condition })
    }
}

/// Where a loop that does not start with a test starts: the names known there are those of its head.
fn first_statement(program: &crate::Program, id: FuncId, looped: &crate::Loop) -> Span {
    let header = &program.functions[id].blocks[looped.header];
    let site = header.instrs.first().map(crate::Instr::site).or_else(|| header.terminator.site());
    site.map_or(looped.span, |site| program.sites[site].span)
}
