//! Evaluation of expressions in a blurred run, which gives a range for each.

use super::Evaluator;
use crate::blurred::{Blur, Ending, Range};
use crate::{Fault, Location, Pointer};
use faultline_ir::{BinaryOp, Expr, ExprId, ExprKind, LogicOp, Place, Quantifier, Scalar, UnaryOp};

pub(crate) struct RangeEvaluator<'a, 'p> {
    pub(crate) exact: Evaluator<'a, 'p>,
    pub(crate) blur: &'a Blur,
    /// The blurred variables and cells that have been read.
    pub(crate) reads: &'a mut Vec<Location>,
    /// Whether those may decide if the expression crashes.
    pub(crate) is_risky: bool,
}

fn is_integer(ty: Scalar) -> bool {
    matches!(ty, Scalar::Bool | Scalar::Int { .. } | Scalar::Integer)
}

fn ending(fault: Fault) -> Ending {
    if matches!(fault, Fault::Crash(..)) { Ending::Fails } else { Ending::Lost }
}

impl RangeEvaluator<'_, '_> {
    /// The values that an expression can have if it does not crash. It fails if the expression is sure to crash.
    pub(crate) fn range(&mut self, id: ExprId) -> Result<Range, Ending> {
        let exprs = &self.exact.machine.program.exprs;
        let ty = exprs[id].ty;
        Ok(match exprs[id].kind {
            ExprKind::Constant(bits) => Range::from_bits(ty, bits),
            ExprKind::Result => Range::from_bits(ty, self.exact.result.unwrap_or(0)),
            ExprKind::Read(Place::Local(local)) => {
                let range = Range::from_bits(ty, self.exact.local(id, local));
                self.reads.extend(range.known().is_none().then_some(Location::Local(local)));
                range
            }
            ExprKind::Read(Place::Cell(pointer)) => self.load(pointer, ty)?,
            ExprKind::Binary(op, left, right) if is_integer(ty) => {
                let (left, right) = (self.range(left)?, self.range(right)?);
                use BinaryOp::{Divide, Remainder, TrappingDivide, TrappingRemainder};
                self.is_risky |= matches!(op, Divide | Remainder | TrappingDivide | TrappingRemainder);
                left.combined(op, ty, right).ok_or(if ty == Scalar::Integer { Ending::Lost } else { Ending::Fails })?
            }
            ExprKind::Unary(UnaryOp::Not, operand) if ty == Scalar::Bool => {
                let Range { low, high } = self.range(operand)?;
                Range { low: 1 - high, high: 1 - low }
            }
            ExprKind::Unary(UnaryOp::Negate, operand) if is_integer(ty) => {
                Range::only(0).combined(BinaryOp::Subtract, ty, self.range(operand)?).ok_or(Ending::Lost)?
            }
            ExprKind::Compare(op, left, right) if is_integer(exprs[left].ty) => {
                self.range(left)?.compared(op, self.range(right)?)
            }
            ExprKind::Convert(operand) if is_integer(ty) && is_integer(exprs[operand].ty) => {
                self.range(operand)?.fitted(ty)
            }
            ExprKind::Logic { op, left, right, .. } => self.logic(op, left, right)?,
            ExprKind::Choose { condition, then, otherwise } => {
                let chosen = if self.known(condition)? != 0 { then } else { otherwise };
                self.range(chosen)?
            }
            ExprKind::Quantifier(quantifier) => self.quantify(quantifier)?,
            ExprKind::Old(inner) => {
                let outer = std::mem::replace(&mut self.exact.on_entry, true);
                let range = self.range(inner);
                self.exact.on_entry = outer;
                range?
            }
            ExprKind::Fold(_) | ExprKind::Let { .. } | ExprKind::Apply { .. } => return Err(Ending::Lost),
            ExprKind::StringLength(text) if self.points_into_blur(text)? => return Err(Ending::Lost),
            ref other => {
                if !self.is_plainly_exact(id) {
                    other.operands().try_for_each(|operand| self.known(operand).map(drop))?;
                }
                Range::only(self.exact.exact(id).map_err(ending)?)
            }
        })
    }

    /// The value of an expression that must owe nothing to what is blurred, as an index must.
    pub(crate) fn known(&mut self, id: ExprId) -> Result<i128, Ending> {
        let (before, range) = (self.reads.len(), self.range(id));
        if self.reads.len() > before { Err(Ending::Lost) } else { Ok(range?.low) }
    }

    /// Whether a glance shows that nothing blurred is read, as in most indices and lengths. That spares them being
    /// computed twice, once as ranges.
    fn is_plainly_exact(&self, id: ExprId) -> bool {
        let machine = self.exact.machine;
        let Expr { ref kind, ty, .. } = machine.program.exprs[id];
        match *kind {
            ExprKind::Constant(_) | ExprKind::Global(_) | ExprKind::Bound(_) => true,
            ExprKind::Read(Place::Local(local)) if !self.exact.on_entry => {
                machine.frame().local(local).is_some_and(|bits| Range::from_bits(ty, bits).known().is_some())
            }
            ExprKind::Length(operand)
            | ExprKind::Convert(operand)
            | ExprKind::Narrow(operand)
            | ExprKind::Field { base: operand, .. } => self.is_plainly_exact(operand),
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, left, right) => {
                self.is_plainly_exact(left) && self.is_plainly_exact(right)
            }
            ExprKind::Offset { base, index, stride, length: None } => {
                self.is_plainly_exact(base) && self.is_plainly_exact(index) && self.is_plainly_exact(stride)
            }
            _ => false,
        }
    }

    fn points_into_blur(&mut self, pointer: ExprId) -> Result<bool, Ending> {
        let id = Pointer::from_bits(self.known(pointer)? as u64).object;
        Ok(self.exact.memory().object(id).is_some_and(|object| self.blur.covers(id, object)))
    }

    fn load(&mut self, pointer: ExprId, ty: Scalar) -> Result<Range, Ending> {
        let pointer = Pointer::from_bits(self.known(pointer)? as u64);
        let (object, index) = self.exact.memory().locate(pointer).map_err(|_| Ending::Fails)?;
        // The memory that the entry began with is the same in every run, so it needs no blurring.
        let is_of_input = self.exact.on_entry && self.exact.machine.depth() == 0;
        if is_of_input || !self.blur.covers(pointer.object, object) {
            return Ok(Range::from_bits(ty, ty.truncate(object.cells[index])));
        }
        self.reads.push(Location::Cell(pointer));
        if ty == Scalar::INT && !self.exact.on_entry {
            Ok(self.blur.read(object.cells[index]))
        } else {
            Err(Ending::Lost)
        }
    }

    fn logic(&mut self, op: LogicOp, left: ExprId, right: ExprId) -> Result<Range, Ending> {
        let shortcut = Range::only(op.shortcut().into());
        self.is_risky = true;
        match self.range(left)?.known() {
            Some(truth) if (truth != 0) == op.continues_on() => self.range(right),
            Some(_) => Ok(shortcut),
            None => match self.range(right) {
                Err(Ending::Fails) => Ok(shortcut),
                range => Ok(range?.joined(shortcut)),
            },
        }
    }

    fn quantify(&mut self, quantifier: Quantifier) -> Result<Range, Ending> {
        let (decisive, mut is_open) = (Range::only((!quantifier.for_all).into()), false);
        for instance in self.known(quantifier.low)?..=self.known(quantifier.high)? {
            self.exact.spend(1).map_err(ending)?;
            self.exact.bound.push((quantifier.variable, instance as u64));
            let truth = self.range(quantifier.body);
            self.exact.bound.pop();
            match truth {
                // A run that does not crash here has stopped at an earlier instance.
                Err(Ending::Fails) if is_open => return Ok(decisive),
                _ if truth? == decisive => return Ok(decisive),
                _ => is_open |= truth?.known().is_none(),
            }
        }
        Ok(if is_open { Range::whole(Scalar::Bool) } else { Range::only(quantifier.for_all.into()) })
    }
}
