//! Making expressions, sites and temporaries.
//!
//! An expression is evaluated by the instruction that uses it, which is after the effects of any later operand. So an
//! operand is marked when it is lowered, and gets a temporary at that mark only if such an effect could change it.

use super::body::Mark;
use super::types::Ty;
use super::{Lowered, Lowerer, Value, refuse};
use crate::{BinaryOp, Expr, ExprId, ExprKind, Instr, LocalId, Place, Scalar, Site, SiteId, SiteKind, Span, Type};

/// Copies of large structs can make a program far larger than its text.
const MAX_EXPRESSIONS: usize = 3_000_000;

impl Lowerer<'_> {
    pub(super) fn node(&mut self, kind: ExprKind, ty: Scalar, span: Span) -> ExprId {
        let span = self.placed(span);
        self.program.exprs.push(Expr { kind, ty, span })
    }

    /// The library's spans are offsets into its own text, and must not be taken for places in the user's.
    pub(super) fn placed(&self, span: Span) -> Span {
        if self.body.is_standard { Span::at(u32::MAX) } else { span }
    }

    pub(super) fn check_size(&self, span: Span) -> Lowered<()> {
        if self.program.exprs.len() > MAX_EXPRESSIONS {
            return refuse(span, format!("The program is larger than the limit of {MAX_EXPRESSIONS} operations."));
        }
        Ok(())
    }

    pub(super) fn integer(&mut self, value: i128, ty: Scalar, span: Span) -> ExprId {
        self.node(ExprKind::Constant(ty.truncate(value as u64)), ty, span)
    }

    pub(super) fn int(&mut self, value: i128, span: Span) -> Value {
        Value { expr: self.integer(value, Scalar::INT, span), ty: Ty::INT }
    }

    /// The value of a type that has none to compute.
    pub(super) fn nothing(&mut self, ty: Ty, span: Span) -> Value {
        Value { expr: self.integer(0, Scalar::Pointer, span), ty }
    }

    pub(super) fn read_local(&mut self, local: LocalId, ty: Scalar, span: Span) -> ExprId {
        self.node(ExprKind::Read(Place::Local(local)), ty, span)
    }

    pub(super) fn span(&self, expr: ExprId) -> Span {
        self.program.exprs[expr].span
    }

    pub(super) fn site(&mut self, kind: SiteKind, span: Span) -> SiteId {
        // A header may hold the contract of one of the user's functions. Its clauses are reported at that function.
        let is_from_header =
            !self.unit.is_own(span) && !self.scopes.is_empty() && self.unit.is_own(self.body.name_span);
        let span = self.placed(if is_from_header && !self.body.is_static { self.body.name_span } else { span });
        let defines = self.unit.defines_in(span).into_iter().map(|define| define.span);
        let macros = defines.filter(|&define| self.unit.is_own(define)).collect();
        self.program.sites.push(Site { kind, span, function: self.body.id, macros })
    }

    /// Lowers the parts of a new site, whose temporaries belong to it.
    pub(super) fn at_site<T>(&mut self, kind: SiteKind, span: Span, lower: impl FnOnce(&mut Self, SiteId) -> T) -> T {
        let site = self.site(kind, span);
        let outer = self.body.site.replace(site);
        let lowered = lower(self, site);
        self.body.site = outer;
        lowered
    }

    pub(super) fn current_site(&mut self) -> SiteId {
        let site = self.body.site.unwrap_or_else(|| self.site(SiteKind::Statement, self.body.statement));
        *self.body.site.insert(site)
    }

    /// A new temporary, and the value that reads it.
    pub(super) fn temporary(&mut self, ty: Ty, span: Span) -> (LocalId, Value) {
        let held = self.publish(&if ty.is_aggregate() { ty.clone().pointer() } else { ty.clone() });
        let local = self.body.temporary(held, span);
        (local, Value { expr: self.read_local(local, ty.scalar(), span), ty })
    }

    pub(super) fn set(&mut self, local: LocalId, value: ExprId) {
        let site = self.current_site();
        self.body.emit(Instr::Hold { site, place: Place::Local(local), value });
    }

    /// Evaluates `expr` now.
    pub(super) fn hold(&mut self, expr: ExprId) -> ExprId {
        self.hold_at(expr, self.body.mark())
    }

    /// Evaluates `expr` now, unless only a register's change could make a later evaluation differ.
    pub(super) fn hold_if_fragile(&mut self, expr: ExprId) -> ExprId {
        if self.program.subexpressions(expr).any(|part| self.is_fragile(part)) { self.hold(expr) } else { expr }
    }

    /// Evaluates an expression whose value is lost, since it may still crash.
    pub(super) fn discard(&mut self, expr: ExprId) {
        if self.program.exprs[expr].kind.operands().next().is_some() {
            self.hold(expr);
        }
    }

    pub(super) fn hold_at(&mut self, expr: ExprId, mark: Mark) -> ExprId {
        let Expr { ty, span, .. } = self.program.exprs[expr];
        let held = if ty == Scalar::Pointer { Type::Pointer(Box::new(Type::Void)) } else { Type::Number(ty) };
        let (local, site) = (self.body.temporary(held, span), self.current_site());
        self.body.insert(mark, Instr::Hold { site, place: Place::Local(local), value: expr });
        self.read_local(local, ty, span)
    }

    /// An expression for the value that `expr` had at `mark`.
    pub(super) fn keep(&mut self, expr: ExprId, mark: Mark) -> ExprId {
        let could_be_overtaken = self.order_of_crashes_shows() && self.body.has_steps_since(mark);
        let is_disturbed = |part| match self.program.exprs[part].kind {
            ExprKind::Read(Place::Local(local)) => self.body.local_changed_since(local, mark),
            ExprKind::Length(_) => could_be_overtaken,
            _ => (could_be_overtaken || self.body.world_changed_since(mark)) && self.is_fragile(part),
        };
        let may_differ = could_be_overtaken || self.body.changed_since(mark);
        if !may_differ || !self.program.subexpressions(expr).any(is_disturbed) {
            return expr;
        }
        match self.program.exprs[expr].kind {
            ExprKind::Field { .. } if !self.order_of_crashes_shows() => self.hold_at(expr, mark),
            ExprKind::Offset { .. } | ExprKind::Field { .. } => self.keep_address(expr, |this, it| this.keep(it, mark)),
            _ => self.hold_at(expr, mark),
        }
    }

    /// As [`Self::hold_if_fragile`], for the address of a cell that is stored to and then read.
    pub(super) fn hold_address(&mut self, address: ExprId) -> ExprId {
        if !self.order_of_crashes_shows() {
            return self.hold_if_fragile(address);
        }
        self.keep_address(address, Self::hold_if_fragile)
    }

    /// Keeps the parts of an address, so that its subscript or field stays in sight. Java checks them at the store,
    /// after the right side of an assignment.
    fn keep_address(&mut self, address: ExprId, mut keep: impl FnMut(&mut Self, ExprId) -> ExprId) -> ExprId {
        let Expr { mut kind, ty, span } = self.program.exprs[address].clone();
        match &mut kind {
            ExprKind::Offset { base, index, .. } => (*index, *base) = (keep(self, *index), keep(self, *base)),
            ExprKind::Field { base, .. } => *base = keep(self, *base),
            _ => return keep(self, address),
        }
        self.node(kind, ty, span)
    }

    /// Where a program has a `catch`, it can tell which of two crashes came first, and what was done before.
    pub(super) fn order_of_crashes_shows(&self) -> bool {
        self.unit.has_catch && !self.body.is_standard && self.mode == super::Mode::Code
    }

    /// As [`Self::keep`], for an operand. gcc reads a lone register only when the operation needs it.
    pub(super) fn keep_operand(&mut self, value: Value, mark: Mark) -> Value {
        if let Some(held) = self.keep_box(&value, mark) {
            return held;
        }
        let is_late = !self.is_java() && matches!(self.program.exprs[value.expr].kind, ExprKind::Read(Place::Local(_)));
        if is_late { value } else { Value { expr: self.keep(value.expr, mark), ..value } }
    }

    pub(super) fn keep_place(&mut self, place: Place, mark: Mark) -> Place {
        match place {
            Place::Local(_) => place,
            Place::Cell(pointer) => Place::Cell(self.keep(pointer, mark)),
        }
    }

    /// Whether an operation reads memory or may crash, so that it matters when it is evaluated.
    fn is_fragile(&self, expr: ExprId) -> bool {
        match self.program.exprs[expr].kind {
            ExprKind::Read(Place::Cell(_))
            | ExprKind::StringLength(_)
            | ExprKind::Class(crate::ClassQuery::As(_), _)
            | ExprKind::Binary(BinaryOp::TrappingDivide | BinaryOp::TrappingRemainder, ..) => true,
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) => {
                !matches!(self.program.exprs[divisor].kind, ExprKind::Constant(1..))
            }
            _ => false,
        }
    }
}
