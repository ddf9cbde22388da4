//! `throw` and `try`. The edges that lead to a handler are added by [`super::unwinding`].

use super::calls::Subject;
use crate::lower::scope::{Binding, Home, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{
    BlockId, ClassId, ClassQuery, CompareOp, ExprId, ExprKind, Instr, LocalId, LogicOp, Place, Scalar, SiteKind, Span,
    Terminator,
};
use faultline_syntax::ast::{self, Stmt, StmtKind};

/// The blocks from `first` up to `handler`, in the order in which they were written.
pub(in crate::lower) struct Region {
    pub(in crate::lower) first: BlockId,
    pub(in crate::lower) handler: BlockId,
    pub(super) catches: Vec<ClassId>,
}

/// A `finally` that is open. Its code is written once, and a number says how to go on after it.
pub(in crate::lower) struct Finally {
    entry: BlockId,
    way: LocalId,
    /// How many statements that `break` can leave are around it.
    targets: usize,
    /// The jumps out of it, each with the position of the statement that it leaves.
    exits: Vec<(Terminator, Option<usize>)>,
}

/// The ways that are no jump. Those of the exits follow.
const ENDED: i128 = 0;
const THREW: i128 = 1;

/// The exception that waits while a `finally` runs.
struct Pending {
    is_there: crate::ExprId,
    exception: crate::ExprId,
}

impl Lowerer<'_> {
    pub(in crate::lower) fn throw(&mut self, exception: &ast::Expr, span: Span) -> Lowered<()> {
        self.require_code(span, "throw")?;
        self.at_site(SiteKind::Statement, span, |this, site| {
            let value = this.value(exception)?;
            let class = this.check_throwable(&value.ty, exception.span)?;
            // A variable may be one of a `catch`, which javac lets out as whatever the `try` can throw.
            if !matches!(exception.kind, ast::ExprKind::Name(_)) && value.ty.class().is_some() {
                this.warn_if_unhandled(class, span);
            }
            let present = this.query(ClassQuery::Present, value.expr, exception.span);
            let exception =
                if matches!(exception.kind, ast::ExprKind::New { .. }) { value.expr } else { this.hold(present) };
            this.body.leave(Terminator::Throw { site, exception });
            Ok(())
        })
    }

    pub(in crate::lower) fn check_throwable(&mut self, ty: &Ty, span: Span) -> Lowered<ClassId> {
        let throwable = Ty::of(self.built_in("Throwable"));
        if !self.is_subtype(ty, &throwable) && *ty != Ty::Unknown {
            let message = format!("`{}` is no exception.", self.describe(ty));
            return refuse_with(span, message, "An exception is an object of a class that extends `Exception`.");
        }
        Ok(self.run_time_class(ty))
    }

    /// The cell that holds the exception on its way to a handler.
    pub(in crate::lower) fn thrown_cell(&mut self, span: Span) -> ExprId {
        let global = self.program.thrown.unwrap_or_else(|| self.hidden_global("the exception", Scalar::Pointer));
        self.program.thrown = Some(global);
        self.node(ExprKind::Global(global), Scalar::Pointer, span)
    }

    /// The exception on its way, or null.
    pub(in crate::lower) fn thrown(&mut self, span: Span) -> ExprId {
        let cell = self.thrown_cell(span);
        self.load(cell, Ty::object(), span).expr
    }

    pub(super) fn set_thrown(&mut self, value: ExprId) {
        let (site, place) = (self.current_site(), Place::Cell(self.thrown_cell(self.span(value))));
        self.body.emit(Instr::Hold { site, place, value });
    }

    /// Stops the exception on its way, and gives it.
    pub(super) fn take_thrown(&mut self, span: Span) -> ExprId {
        let thrown = self.thrown(span);
        let (caught, null) = (self.hold(thrown), self.integer(0, Scalar::Pointer, span));
        self.set_thrown(null);
        caught
    }

    pub(in crate::lower) fn try_statement(&mut self, written: &ast::Try, span: Span) -> Lowered<()> {
        self.require_code(span, "hold a `try`")?;
        self.body.statement = Span::new(span.start, written.body.span.start);
        match &written.finally {
            Some(block) => self.with_finally(
                true,
                |this| this.try_and_catch(written),
                |this, _| this.block(block.span, |this| this.statements(&block.statements)),
            ),
            None => self.try_and_catch(written),
        }
        Ok(())
    }

    fn try_and_catch(&mut self, written: &ast::Try) {
        let [first, handler, after] = [(); 3].map(|()| self.body.block());
        self.body.start(first);
        let (outer, taken) =
            (self.body.open_catches.len(), self.classes_of(written.catches.iter().flat_map(|it| &it.types)));
        self.body.open_catches.extend(taken);
        self.block(written.body.span, |this| this.with_resources(&written.resources, &written.body));
        self.body.open_catches.truncate(outer);
        let Some(span) = written.catches.first().map(|it| it.head) else { return };
        self.body.jump(after);
        self.body.start(handler);
        // The region is known from here on, so that the code in its handlers counts as reachable.
        let region = self.body.regions.len();
        self.body.regions.push(Region { first, handler, catches: Vec::new() });
        let (caught, mut catches) =
            (self.at_site(SiteKind::Bookkeeping, span, |this, _| this.take_thrown(span)), Vec::new());
        for catch in &written.catches {
            let lowered = self.scoped(catch.body.span, |this| this.catch(catch, caught, after, &mut catches));
            self.report(lowered);
        }
        let site = self.site(SiteKind::Bookkeeping, span);
        self.body.end(Terminator::Throw { site, exception: caught });
        catches.iter().for_each(|&class| self.prepare_crashes(class));
        self.body.regions[region].catches = catches;
        self.body.start(after);
    }

    fn catch(&mut self, catch: &ast::Catch, caught: ExprId, after: BlockId, earlier: &mut Vec<ClassId>) -> Lowered<()> {
        let (mut tests, mut shared) = (Vec::new(), None);
        for written in &catch.types {
            let ty = self.resolve(written)?;
            let (class, name) = (self.check_throwable(&ty, written.span)?, self.describe(&ty));
            if earlier.iter().any(|&other| self.extends(class, other)) {
                return refuse(written.span, format!("An earlier `catch` already takes every `{name}`."));
            } else if ["StackOverflowError", "OutOfMemoryError"].contains(&name.as_str()) {
                self.warn_of_difference(
                    written.span,
                    format!("Faultline never throws `{name}`. Such a run ends at one of its limits."),
                );
            }
            earlier.push(class);
            tests.push(self.query(ClassQuery::Is(class), caught, catch.head));
            shared = Some(shared.map_or(ty.clone(), |other| self.common_supertype(&other, &ty)));
        }
        let (condition, ty) = (self.all_joined(LogicOp::Or, &tests, catch.head), shared.unwrap_or(Ty::Unknown));
        let local = self.local_for(&catch.name, &ty)?;
        self.declare_name(&catch.name, Binding::Variable(Variable::new(Home::Local(local), ty)));
        self.at_site(SiteKind::Catch, catch.head, |this, _| {
            this.when(condition, |this| {
                this.set(local, caught);
                this.statements(&catch.body.statements);
                this.body.jump(after);
            });
        });
        Ok(())
    }

    fn with_resources(&mut self, resources: &[Stmt], body: &ast::Block) {
        let Some((first, others)) = resources.split_first() else { return self.statements(&body.statements) };
        let resource = match &first.kind {
            StmtKind::Variables(variables) => {
                self.statement(first);
                self.name(&variables[0].name.text, variables[0].name.span)
            }
            StmtKind::Expr(name) => self.value(name),
            _ => return,
        };
        let Some(resource) = self.report(resource) else { return };
        // If nothing catches the exception, nobody can tell whether a reader was closed first.
        let class = &self.program.classes[self.run_time_class(&resource.ty)];
        let is_reader = resource.ty == Ty::Scanner
            || (class.is_standard && (class.name == "Scanner" || class.name.ends_with("Reader")));
        let close = |this: &mut Self, pending: Option<Pending>| {
            let Some(Pending { is_there, exception }) = pending.filter(|_| !is_reader) else {
                let closed = this.close(resource.clone(), first.span);
                this.report(closed);
                return;
            };
            this.when(is_there, |this| {
                let values = vec![resource.clone(), Value { expr: exception, ty: Ty::of(this.built_in("Throwable")) }];
                let crashes = this.built_in("Crashes");
                let closed = this.call_static(crashes, "closeAfter", values, first.span);
                this.report(closed);
            });
            let is_absent = this.negated(is_there);
            this.when(is_absent, |this| {
                let closed = this.close(resource.clone(), first.span);
                this.report(closed);
            });
        };
        self.with_finally(!is_reader, |this| this.with_resources(others, body), close);
    }

    fn close(&mut self, resource: Value, span: Span) -> Lowered<()> {
        if resource.ty == Ty::Scanner {
            self.close_scanner(span);
            return Ok(());
        }
        let null = self.integer(0, Scalar::Pointer, span);
        let (is_open, mut closed) = (self.compare(CompareOp::NotEqual, resource.expr, null, span).expr, Ok(()));
        self.when(is_open, |this| {
            closed = this.call_for_lowering(Subject::Object(resource), "close", Vec::new(), span).map(drop)
        });
        closed
    }

    fn with_finally(
        &mut self,
        catches: bool,
        body: impl FnOnce(&mut Self),
        action: impl FnOnce(&mut Self, Option<Pending>),
    ) {
        let ([first, handler, entry], span) = ([(); 3].map(|()| self.body.block()), self.body.statement);
        let (way, chosen) = self.temporary(Ty::INT, span);
        self.body.finallies.push(Finally { entry, way, targets: self.body.targets.len(), exits: Vec::new() });
        self.body.start(first);
        body(self);
        let exits = self.body.finallies.pop().map(|it| it.exits).unwrap_or_default();
        let can_end = self.reachable(true).contains(self.body.current);
        let (mut ways, mut pending): (Vec<_>, _) = ((THREW + 1..).zip(exits).collect(), None);
        self.at_site(SiteKind::Bookkeeping, span, |this, site| {
            this.choose_way(way, ENDED, entry);
            if catches {
                this.body.start(handler);
                let (exception, threw) = (this.take_thrown(span), this.int(THREW, span).expr);
                pending = Some(Pending {
                    is_there: this.compare(CompareOp::Equal, chosen.expr, threw, span).expr,
                    exception,
                });
                ways.push((THREW, (Terminator::Throw { site, exception }, None)));
                this.choose_way(way, THREW, entry);
                let throwable = this.built_in("Throwable");
                this.prepare_crashes(throwable);
                this.body.regions.push(Region { first, handler, catches: vec![throwable] });
            }
        });
        self.body.start(entry);
        action(self, pending);
        let only_other = ways.pop_if(|_| !can_end);
        self.at_site(SiteKind::Bookkeeping, span, |this, _| {
            for (number, (terminator, target)) in ways {
                let number = this.int(number, span).expr;
                let is_taken = this.compare(CompareOp::Equal, chosen.expr, number, span).expr;
                this.when(is_taken, |this| this.leave_through_finally(terminator, target));
            }
            only_other.into_iter().for_each(|(_, (terminator, target))| this.leave_through_finally(terminator, target));
        });
    }

    fn choose_way(&mut self, way: LocalId, number: i128, entry: BlockId) {
        let number = self.int(number, self.body.statement).expr;
        self.set(way, number);
        self.body.jump(entry);
    }

    /// Leaves the function, or the statement at position `target` among those that `break` can leave. Each `finally` on
    /// the way runs first.
    pub(in crate::lower) fn leave_through_finally(&mut self, mut terminator: Terminator, target: Option<usize>) {
        let is_crossed = |it: &Finally| target.is_none_or(|target| target < it.targets);
        if !self.body.finallies.last().is_some_and(is_crossed) || matches!(terminator, Terminator::Throw { .. }) {
            return self.body.leave(terminator);
        }
        if let Terminator::Return { value: Some(value), .. } = &mut terminator {
            *value = self.hold(*value);
        }
        let Some(finally) = self.body.finallies.last_mut() else { return };
        finally.exits.push((terminator, target));
        let (way, number, entry) = (finally.way, THREW + finally.exits.len() as i128, finally.entry);
        self.choose_way(way, number, entry);
        self.body.start_apart();
    }
}
