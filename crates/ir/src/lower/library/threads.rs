//! POSIX threads and mutexes. Every call succeeds, and gives 0.

use super::Call;
use crate::lower::types::{Ty, UNSIGNED_LONG};
use crate::lower::{Lowered, Lowerer, Refusal, Value, refuse, unsupported};
use crate::{ExprId, FuncId, Instr, Scalar, SiteKind, Terminator, ThreadOp};
use faultline_syntax::ast::{Expr, ExprKind, UnaryOp};

impl Lowerer<'_> {
    pub(super) fn pthread(&mut self, call: Call) -> Lowered<Value> {
        self.at_site(SiteKind::Call, call.span, |this, site| {
            if let Some(op) = this.thread_op(call)? {
                this.body.emit(Instr::Thread { site, op });
            }
            if call.name.text == "pthread_exit" {
                // Never reached. It tells the checks of flow that nothing follows.
                this.body.leave(Terminator::Exit { site });
                return Ok(this.nothing(Ty::Void, call.span));
            }
            Ok(this.int(0, call.span))
        })
    }

    fn thread_op(&mut self, call: Call) -> Lowered<Option<ThreadOp>> {
        let (thread, mutex) = (Ty::Number(UNSIGNED_LONG), Ty::INT.pointer());
        Ok(Some(match call.name.text.as_str() {
            "pthread_create" => {
                let [handle, attributes, function, argument] = call.exactly()?;
                self.require_null(attributes, "thread attributes")?;
                let function = self.thread_function(function)?;
                let argument = self.value_as(argument, &Ty::Void.pointer())?;
                let mark = self.body.mark();
                let handle = self.pointer_to(handle, &thread.pointer())?;
                ThreadOp::Create { handle, function, argument: self.keep(argument, mark) }
            }
            "pthread_join" => {
                let [handle, result] = call.exactly()?;
                let target = self.value_as(result, &Ty::Void.pointer())?;
                let handle = self.value_as(handle, &thread)?;
                if self.constant(target) == Some(0) {
                    return Ok(Some(ThreadOp::Join { handle }));
                }
                let (site, handle) = (self.current_site(), self.hold(handle));
                self.body.emit(Instr::Thread { site, op: ThreadOp::Join { handle } });
                ThreadOp::Result { handle, target }
            }
            "pthread_mutex_lock" => ThreadOp::Lock { mutex: self.pointer_to(&call.exactly::<1>()?[0], &mutex)? },
            "pthread_mutex_unlock" => ThreadOp::Unlock { mutex: self.pointer_to(&call.exactly::<1>()?[0], &mutex)? },
            "pthread_mutex_init" => {
                let [target, attributes] = call.exactly()?;
                self.require_null(attributes, "mutex attributes")?;
                let (target, free) = (self.pointer_to(target, &mutex)?, self.integer(0, Scalar::INT, call.span));
                return self.store(target, free, &Ty::INT, None).map(|()| None);
            }
            "pthread_mutex_destroy" => return self.pointer_to(&call.exactly::<1>()?[0], &mutex).map(|_| None),
            "pthread_detach" => return self.value_as(&call.exactly::<1>()?[0], &thread).map(|_| None),
            "pthread_exit" => ThreadOp::Exit { result: self.value_as(&call.exactly::<1>()?[0], &Ty::Void.pointer())? },
            name => return unsupported(call.span, &format!("`{name}`")),
        }))
    }

    fn pointer_to(&mut self, expr: &Expr, ty: &Ty) -> Lowered<ExprId> {
        let value = self.value(expr)?;
        if !value.ty.is_pointer() {
            return refuse(expr.span, "An address is needed here. Put `&` before the variable.");
        }
        self.coerce(value, ty)
    }

    fn require_null(&mut self, expr: &Expr, otherwise: &str) -> Lowered<()> {
        let is_address = matches!(expr.kind, ExprKind::Unary { op: UnaryOp::AddressOf, .. });
        let value = self.value(expr)?;
        if is_address || self.constant(value.expr) != Some(0) {
            return unsupported(expr.span, &format!("{otherwise}. Pass `NULL`"));
        }
        Ok(())
    }

    fn thread_function(&mut self, expr: &Expr) -> Lowered<FuncId> {
        let name = match &expr.kind {
            ExprKind::Name(name) => name,
            ExprKind::Unary { op: UnaryOp::AddressOf, operand, .. } | ExprKind::Cast { operand, .. } => {
                return self.thread_function(operand);
            }
            _ => return unsupported(expr.span, "function pointers. Name the thread's function here"),
        };
        let Some(overloads) = self.tables.functions.get(name) else {
            let known = self.tables.functions.keys().map(String::as_str);
            return Err(self.unknown(format!("There is no function `{name}`."), name, expr.span, known));
        };
        let function = overloads.first().ok_or(Refusal(None))?;
        match *function.parameters {
            [] | [Ty::Pointer(_)] if !function.result.is_aggregate() => Ok(function.id),
            _ => refuse(expr.span, format!("A thread's function takes one pointer, as in `void *{name}(void *arg)`.")),
        }
    }
}
