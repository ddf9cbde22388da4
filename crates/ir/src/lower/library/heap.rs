//! `malloc` and its kin.
//!
//! A block is made of typed cells, and `malloc` is told only a size. So the block takes the type of the first pointer
//! that it is converted to. Mostly that is known here. If `malloc` is wrapped in a function that returns `void *`, only
//! the run finds it out.

use super::Call;
use crate::lower::types::{Ty, UNSIGNED_LONG, is_variable};
use crate::lower::{Lowered, Lowerer, Mode, Value};
use crate::{BinaryOp, ExprId, ExprKind, Instr, Place, Scalar, SiteKind, Span, Type};

impl Lowerer<'_> {
    pub(super) fn allocate(&mut self, call: Call) -> Lowered<Value> {
        let size = Ty::Number(UNSIGNED_LONG);
        self.at_site(SiteKind::Call, call.span, |this, site| {
            let (old, bytes) = match call.name.text.as_str() {
                "calloc" => {
                    let [count, each] = this.values(call)?;
                    let factors = [this.coerce(count, &size)?, this.coerce(each, &size)?];
                    (None, this.size_of_array(factors, call.span))
                }
                "realloc" => {
                    let [old, bytes] = this.values(call)?;
                    (Some(this.coerce(old, &Ty::Void.pointer())?), this.coerce(bytes, &size)?)
                }
                _ => (None, this.value_as(&call.exactly::<1>()?[0], &size)?),
            };
            let ((target, block), zeroed) = (this.temporary(Ty::Void.pointer(), call.span), call.name.text == "calloc");
            this.body.emit(Instr::Allocate { site, target, element: Type::Void, bytes, zeroed, old });
            Ok(block)
        })
    }

    /// The product that `calloc` is asked for. A count that would wrap it around is lowered to one that is still too
    /// large. No `int` can do so, and its product is left as the user would write it.
    fn size_of_array(&mut self, [count, each]: [ExprId; 2], span: Span) -> ExprId {
        let exprs = &self.program.exprs;
        let is_narrow = matches!(exprs[count].kind, ExprKind::Convert(inner) if exprs[inner].ty.bits() <= 32);
        let most = self.constant(each).and_then(|each| u64::MAX.checked_div(each));
        let count = match most.filter(|&most| self.constant(count).map_or(!is_narrow, |count| count > most)) {
            Some(most) => {
                let most = self.node(ExprKind::Constant(most), UNSIGNED_LONG, span);
                self.node(ExprKind::Binary(BinaryOp::Min, count, most), UNSIGNED_LONG, span)
            }
            None => count,
        };
        self.node(ExprKind::Binary(BinaryOp::Multiply, count, each), UNSIGNED_LONG, span)
    }

    pub(super) fn free(&mut self, call: Call) -> Lowered<()> {
        self.at_site(SiteKind::Call, call.span, |this, site| {
            let [argument] = call.exactly()?;
            let pointer = this.value_as(argument, &Ty::Void.pointer())?;
            // The node of `&p` spans only `p`, and a message must quote what was freed.
            let pointer = this.node(this.program.exprs[pointer].kind.clone(), Scalar::Pointer, argument.span);
            this.body.emit(Instr::Free { site, pointer });
            Ok(())
        })
    }

    /// Notes that a `void *` is from now on used as a pointer to `target`.
    pub(in crate::lower) fn view(&mut self, pointer: ExprId, target: &Ty) {
        let is_no_object = matches!(target, Ty::Void | Ty::Function(_)) || self.constant(pointer).is_some();
        if self.mode != Mode::Code || is_no_object {
            return;
        }
        let viewed = self.publish(if is_variable(target) { target.innermost() } else { target });
        if viewed == Type::Void {
            return;
        }
        let read =
            if let ExprKind::Read(Place::Local(local)) = self.program.exprs[pointer].kind { Some(local) } else { None };
        match self.body.drafts[self.body.current].instrs.last_mut() {
            Some(Instr::Allocate { target, element, .. }) if read == Some(*target) => *element = viewed,
            _ => {
                let site = self.current_site();
                self.body.emit(Instr::View { site, pointer, element: viewed });
            }
        }
    }
}
