//! The functions of `math.h` that are operators of the IR. The others are written in C.

use super::Call;
use crate::lower::types::{FunctionType, Ty};
use crate::lower::{Lowered, Lowerer, Value};
use crate::{BinaryOp, ExprKind, MathOfOne, MathOfTwo, Scalar, UnaryOp};

#[derive(Clone, Copy)]
enum Operator {
    OfOne(MathOfOne),
    OfTwo(MathOfTwo),
}

/// A function such as `sqrt`, or its version for `float`, such as `sqrtf`.
#[derive(Clone, Copy)]
pub(super) struct MathFunction {
    operator: Operator,
    ty: Scalar,
}

impl MathFunction {
    pub(super) fn named(name: &str) -> Option<Self> {
        let of = |name: &str, ty| {
            let operator = MathOfOne::named(name).map(Operator::OfOne).or(MathOfTwo::named(name).map(Operator::OfTwo));
            Some(Self { operator: operator?, ty })
        };
        of(name, Scalar::Double).or_else(|| of(name.strip_suffix('f')?, Scalar::Float))
    }

    pub(super) fn ty(self) -> FunctionType {
        let number = Ty::Number(self.ty);
        let parameters = match self.operator {
            Operator::OfOne(_) => vec![number.clone()],
            Operator::OfTwo(MathOfTwo::Ldexp) => vec![number.clone(), Ty::INT],
            Operator::OfTwo(_) => vec![number.clone(); 2],
        };
        FunctionType { parameters: parameters.into(), result: number }
    }
}

impl Lowerer<'_> {
    /// The version for `float` computes in `double`, and rounds the result.
    pub(super) fn math(&mut self, function: MathFunction, values: Vec<Value>, call: Call) -> Lowered<Value> {
        let FunctionType { parameters, result } = function.ty();
        let mut operands = Vec::new();
        for (value, parameter) in values.iter().zip(&*parameters) {
            self.number_type(value)?;
            let passed = self.convert(value.expr, parameter.scalar());
            operands.push(self.convert(passed, Scalar::Double));
        }
        let kind = match (function.operator, &operands[..]) {
            _ if values.len() != parameters.len() => return call.wrong_count(parameters.len()),
            (Operator::OfTwo(op), &[left, right]) => ExprKind::Binary(BinaryOp::Math(op), left, right),
            (Operator::OfOne(op), &[operand]) => ExprKind::Unary(UnaryOp::Math(op), operand),
            _ => return call.wrong_count(parameters.len()),
        };
        let computed = self.node(kind, Scalar::Double, call.span);
        Ok(Value { expr: self.convert(computed, function.ty), ty: result })
    }
}
