//! Crashes that a `catch` may take. Before a step that could crash so, a test makes the exception and throws it.

use super::unwinding::Caught;
use crate::lower::Lowerer;
use crate::lower::types::Ty;
use crate::{
    BinaryOp, BlockId, ClassId, ClassQuery, CompareOp, ExprId, ExprKind, Instr, LogicOp, Place, Scalar, ScanDirective,
    ScanKind, SiteKind, Span,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crash {
    Null,
    Index,
    Division,
    Size,
    Cast,
    Token,
}

/// Each crash, with its exception and the method of the library's `Crashes` that makes one.
const CRASHES: [(Crash, &str, &str); 6] = [
    (Crash::Null, "NullPointerException", "nullPointer"),
    (Crash::Index, "ArrayIndexOutOfBoundsException", "badIndex"),
    (Crash::Division, "ArithmeticException", "divisionByZero"),
    (Crash::Size, "NegativeArraySizeException", "negativeSize"),
    (Crash::Cast, "ClassCastException", "badCast"),
    (Crash::Token, "InputMismatchException", "badToken"),
];

impl Crash {
    pub(super) fn bit(self) -> Caught {
        1 << self as u8
    }
}

struct Hazard {
    crash: Crash,
    when: ExprId,
    /// What the exception's message is made of.
    details: Vec<ExprId>,
}

impl Lowerer<'_> {
    /// Asks for the functions that make the exceptions which a `catch` of this class would take.
    pub(in crate::lower) fn prepare_crashes(&mut self, caught: ClassId) {
        for (crash, exception, maker) in CRASHES {
            let class = self.built_in(exception);
            let is_possible = crash != Crash::Token || self.unit.type_names.contains("Scanner");
            if is_possible && self.extends(class, caught) && self.tables.java.crashes.iter().all(|it| it.0 != crash) {
                let owner = self.built_in("Crashes");
                let maker = self.own_methods(Some(owner), maker).pop().and_then(|id| self.function_of(id).ok());
                self.tables.java.crashes.extend(maker.map(|maker| (crash, class, maker)));
            }
        }
    }

    pub(super) fn guard_instruction(&mut self, instr: &Instr, caught: Caught, handler: BlockId) {
        let kind = self.program.sites[instr.site()].kind;
        if caught.trailing_zeros() as usize >= CRASHES.len() || kind.is_specification() || kind == SiteKind::Ghost {
            return;
        }
        let mut hazards = Vec::new();
        instr.operands().into_iter().for_each(|operand| self.hazards_of(operand, None, &mut hazards));
        match *instr {
            Instr::Assign { place: Place::Cell(cell), .. } | Instr::Hold { place: Place::Cell(cell), .. } => {
                self.hazards_of_access(cell, None, &mut hazards);
            }
            Instr::NewArray { ref lengths, .. } => {
                for &length in lengths {
                    let when = self.against_zero(CompareOp::Less, length);
                    hazards.push(Hazard { crash: Crash::Size, when, details: vec![length] });
                }
            }
            Instr::Scan { site, ref directives, .. } if caught & Crash::Token.bit() != 0 => {
                if let [ScanDirective::Value { kind: ScanKind::Token, ty, width, .. }] = directives[..] {
                    let (local, has_token) = self.temporary(Ty::BOOL, self.program.sites[site].span);
                    let test =
                        ScanDirective::Value { kind: ScanKind::HasToken, width, ty, place: Some(Place::Local(local)) };
                    self.body.emit(Instr::Scan { site, directives: vec![test], target: None });
                    hazards.push(Hazard {
                        crash: Crash::Token,
                        when: self.negated(has_token.expr),
                        details: Vec::new(),
                    });
                }
            }
            _ => {}
        }
        self.guard_against(hazards, caught, handler);
    }

    pub(super) fn guard_operand(&mut self, operand: ExprId, caught: Caught, handler: BlockId) {
        let mut hazards = Vec::new();
        if (caught.trailing_zeros() as usize) < CRASHES.len() {
            self.hazards_of(operand, None, &mut hazards);
        }
        self.guard_against(hazards, caught, handler);
    }

    /// If a crash is not caught, the next test or the step itself meets it, and the run fails as it would without these.
    fn guard_against(&mut self, hazards: Vec<Hazard>, caught: Caught, handler: BlockId) {
        for Hazard { crash, when, details } in hazards.into_iter().filter(|it| caught & it.crash.bit() != 0) {
            let Some(&(_, class, routine)) = self.tables.java.crashes.iter().find(|it| it.0 == crash) else { continue };
            let span = self.span(when);
            let would_be_caught = self.node(ExprKind::WouldCatch(class), Scalar::Bool, span);
            let condition = self.joined(LogicOp::And, when, would_be_caught, span);
            self.when(condition, |this| {
                let (site, (target, exception)) = (this.current_site(), this.temporary(Ty::object(), span));
                this.body.emit(Instr::Library { site, routine, arguments: details, target: Some(target) });
                this.set_thrown(exception.expr);
                this.body.jump(handler);
            });
        }
    }

    /// Adds the ways in which an expression can crash, in their order. It is evaluated only if `reached` holds.
    fn hazards_of(&mut self, expr: ExprId, reached: Option<ExprId>, hazards: &mut Vec<Hazard>) {
        let crate::Expr { kind, ty, span } = self.program.exprs[expr].clone();
        if let ExprKind::Logic { op, left, right, .. } = kind {
            self.hazards_of(left, reached, hazards);
            let goes_on = if op.continues_on() { left } else { self.negated(left) };
            let goes_on = self.if_reached(reached, goes_on, span);
            return self.hazards_of(right, Some(goes_on), hazards);
        }
        kind.operands().for_each(|operand| self.hazards_of(operand, reached, hazards));
        let (crash, when) = match kind {
            ExprKind::Read(Place::Cell(cell)) => return self.hazards_of_access(cell, reached, hazards),
            ExprKind::Length(object) | ExprKind::Class(ClassQuery::Present | ClassQuery::Number, object) => {
                return self.hazard_of_null(object, reached, hazards);
            }
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) if !ty.is_floating() => {
                if self.constant(divisor).is_some_and(|it| it != 0) {
                    return;
                }
                (Crash::Division, self.against_zero(CompareOp::Equal, divisor))
            }
            ExprKind::Class(ClassQuery::As(class), object) => {
                let (is_present, fits) =
                    (self.against_zero(CompareOp::NotEqual, object), self.query(ClassQuery::Is(class), object, span));
                let misfits = self.negated(fits);
                (Crash::Cast, self.joined(LogicOp::And, is_present, misfits, span))
            }
            _ => return,
        };
        hazards.push(Hazard { crash, when: self.if_reached(reached, when, span), details: Vec::new() });
    }

    fn hazards_of_access(&mut self, cell: ExprId, reached: Option<ExprId>, hazards: &mut Vec<Hazard>) {
        let span = self.span(cell);
        match self.program.exprs[cell].kind {
            ExprKind::Field { base, .. } => self.hazard_of_null(base, reached, hazards),
            ExprKind::Offset { base, index, .. } => {
                self.hazard_of_null(base, reached, hazards);
                let length = self.node(ExprKind::Length(base), Scalar::INT, span);
                let is_past = self.compare(CompareOp::GreaterOrEqual, index, length, span).expr;
                let is_negative = self.against_zero(CompareOp::Less, index);
                let is_outside = self.joined(LogicOp::Or, is_past, is_negative, span);
                hazards.push(Hazard {
                    crash: Crash::Index,
                    when: self.if_reached(reached, is_outside, span),
                    details: vec![index, length],
                });
            }
            _ => {}
        }
    }

    fn hazard_of_null(&mut self, object: ExprId, reached: Option<ExprId>, hazards: &mut Vec<Hazard>) {
        let is_sure =
            matches!(self.program.exprs[object].kind, ExprKind::Global(_) | ExprKind::Class(ClassQuery::Present, _));
        if !is_sure && !self.is_this(object) {
            let is_null = self.against_zero(CompareOp::Equal, object);
            hazards.push(Hazard {
                crash: Crash::Null,
                when: self.if_reached(reached, is_null, self.span(object)),
                details: Vec::new(),
            });
        }
    }

    pub(in crate::lower) fn against_zero(&mut self, op: CompareOp, expr: ExprId) -> ExprId {
        let crate::Expr { ty, span, .. } = self.program.exprs[expr];
        let zero = self.integer(0, ty, span);
        self.compare(op, expr, zero, span).expr
    }

    fn if_reached(&mut self, reached: Option<ExprId>, condition: ExprId, span: Span) -> ExprId {
        reached.map_or(condition, |reached| self.joined(LogicOp::And, reached, condition, span))
    }
}
