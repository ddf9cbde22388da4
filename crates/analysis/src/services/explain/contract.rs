//! Why a postcondition or an assertion is false, with the values that make it so.

use crate::base::session::Session;
use crate::base::trial::values;
use crate::base::words::listed;
use faultline_exec::{Machine, Nesting, Next, Pointer, show};
use faultline_ir::{CompareOp, ExprId, ExprKind, Instr, LocalId, LogicOp, Place, Quantifier, Scalar, SiteId, SiteKind};

const MAX_VALUES: usize = 5;

struct Witness<'a> {
    session: &'a Session<'a>,
    machine: &'a Machine<'a>,
    /// The values chosen so far for the variables of `\forall` and `\let`. They make the condition false.
    bound: Vec<(LocalId, u64)>,
}

pub(super) fn broken(session: &Session, machine: &Machine, site: SiteId) -> String {
    let line = session.places.line(site);
    let Some(condition) = condition_at(session, machine, site) else { return format!("line {line} is false") };
    let mut witness = Witness { session, machine, bound: Vec::new() };
    let reason = match session.program.sites[site].kind {
        SiteKind::Variant => witness.variant(condition, line),
        SiteKind::Frame => witness.frame(condition, site),
        SiteKind::Complete => format!("no behaviour applies, and line {line} says that one always does"),
        SiteKind::Disjoint => format!("two behaviours apply, and line {line} says that they never do"),
        SiteKind::MustThrow => format!("the call returns, and line {line} wants an exception"),
        SiteKind::MayThrow if let Some(exception) = machine.thrown() => {
            format!(
                "the call throws {}, which line {line} does not allow",
                super::exceptions::named(machine, exception)
            )
        }
        SiteKind::NonNull => format!("the result is null, and line {line} does not say that it is nullable"),
        SiteKind::Requires if session.asks_for_a_case(site) => {
            return format!("it meets the precondition of none of the cases from line {line} on");
        }
        SiteKind::Invariant if matches!(machine.frame().next(), Next::Instr(_)) => {
            format!("{}, {}", when_in_loop(machine), false_part(&mut witness, condition))
        }
        _ => false_part(&mut witness, condition),
    };
    match session.case_of(site) {
        Some(case) => format!("in the {case}, {reason}"),
        None => reason,
    }
}

/// Says at which point a loop invariant broke. It must hold before the first iteration, and after each one.
fn when_in_loop(machine: &Machine) -> String {
    match machine.contexts().path(machine.frame().context).last() {
        Some(&Nesting::Loop { iteration: iteration @ 2.., .. }) => {
            format!("after iteration {} of the loop", iteration - 1)
        }
        _ => "when the loop starts".to_owned(),
    }
}

fn false_part(witness: &mut Witness, condition: ExprId) -> String {
    let (session, culprit) = (witness.session, witness.narrow(condition));
    let line = session.places.range(session.program.exprs[culprit].span).line;
    match *witness.kind(culprit) {
        ExprKind::Constant(_) if super::says_unreachable(witness.machine, culprit) => {
            return format!("the run reaches line {line}, which is said to be unreachable");
        }
        ExprKind::Compare(CompareOp::NotEqual, pointer, null) if witness.is_null(null) => {
            return format!("{} is null, which line {line} does not allow", witness.name(pointer));
        }
        _ => {}
    }
    if let Some((name, is, wanted)) = witness.equation(culprit) {
        return format!("{name} is {is}, and line {line} wants {wanted}");
    }
    let wants = format!("line {line} wants {}", session.places.expr_text(culprit));
    let values = witness.values(culprit);
    if values.is_empty() {
        format!("{wants}, which is false")
    } else {
        format!("{wants}, but {}", listed(&values, "and"))
    }
}

fn condition_at(session: &Session, machine: &Machine, site: SiteId) -> Option<ExprId> {
    if let Next::Instr(&Instr::Check { condition, site: checked, .. }) = machine.frame().next()
        && checked == site
    {
        return Some(condition);
    }
    let function = machine.frame().function;
    let mut clauses = function.requires.iter().chain(&function.ensures).chain(&session.program.invariants);
    clauses.find(|clause| clause.site == site).map(|clause| clause.condition)
}

impl<'a> Witness<'a> {
    fn kind(&self, expr: ExprId) -> &'a ExprKind {
        &self.session.program.exprs[expr].kind
    }

    fn value(&self, expr: ExprId) -> Option<u64> {
        self.machine.evaluate_instance(expr, &self.bound).ok()
    }

    /// The smallest part of a false condition that is to blame for it.
    fn narrow(&mut self, mut expr: ExprId) -> ExprId {
        loop {
            expr = match *self.kind(expr) {
                ExprKind::Logic { op: LogicOp::And, left, effects: false, .. } if self.value(left) == Some(0) => left,
                ExprKind::Logic { op: LogicOp::And | LogicOp::Implies, right, effects: false, .. } => right,
                ExprKind::Quantifier(quantifier) if quantifier.for_all && self.bind_false_instance(quantifier) => {
                    quantifier.body
                }
                ExprKind::Let { variable, value, body }
                    if self.follows(body, value)
                        && let Some(bits) = self.value(value) =>
                {
                    self.bound.push((variable, bits));
                    body
                }
                _ => return expr,
            };
        }
    }

    /// Whether one expression is written after another. That tells a `\let` of the user's from one that lowering made.
    fn follows(&self, later: ExprId, earlier: ExprId) -> bool {
        self.session.program.exprs[earlier].span.end <= self.session.program.exprs[later].span.start
    }

    /// Explains a broken variant. Its condition is either `before >= 0` or `before >= 0 && now < before`.
    fn variant(&mut self, condition: ExprId, line: u32) -> String {
        let part = self.narrow(condition);
        let ExprKind::Compare(op, left, right) = *self.kind(part) else { return format!("line {line} is false") };
        let (name, shown) = (self.name(left), |expr| self.shown(expr).unwrap_or_default());
        match op {
            CompareOp::Less => {
                format!("line {line} wants {name} to get smaller, but it goes from {} to {}", shown(right), shown(left))
            }
            _ => format!("line {line} wants {name} never to be negative, but it is {}", shown(left)),
        }
    }

    fn frame(&mut self, condition: ExprId, site: SiteId) -> String {
        let (places, part) = (&self.session.places, self.narrow(condition));
        let (line, span) = (places.line(site), self.session.program.exprs[part].span);
        let (written, clause) = match *self.kind(part) {
            ExprKind::Assignable(cell) => {
                (self.name(cell), self.value(cell).and_then(|it| self.machine.frame_against(Pointer::from_bits(it))))
            }
            ExprKind::Constant(_) => (self.register_assigned_next().unwrap_or("a variable").to_owned(), Some(span)),
            _ => return format!("the loop has changed an element that line {line} does not list"),
        };
        match clause {
            Some(clause) if super::says_pure(self.session.program, clause) => {
                format!(
                    "line {line} writes {written}, but line {} says that the method is pure",
                    places.range(clause).line
                )
            }
            _ => format!(
                "line {line} writes {written}, which line {} does not allow",
                places.range(clause.unwrap_or(span)).line
            ),
        }
    }

    /// Names the local variable that is about to be assigned. A write is checked against the frame just before it
    /// happens, so the assignment is the next instruction that is not a check.
    fn register_assigned_next(&self) -> Option<&'a str> {
        let frame = self.machine.frame();
        let mut rest = frame.function.blocks[frame.block].instrs[frame.index..].iter();
        match rest.find(|instr| !matches!(instr, Instr::Check { .. }))? {
            Instr::Assign { place: Place::Local(local), .. } | Instr::Hold { place: Place::Local(local), .. } => {
                Some(&frame.function.locals[*local].name)
            }
            _ => None,
        }
    }

    fn bind_false_instance(&mut self, quantifier: Quantifier) -> bool {
        let (Some(low), Some(high)) = (self.value(quantifier.low), self.value(quantifier.high)) else { return false };
        for instance in low as i64..=high as i64 {
            self.bound.push((quantifier.variable, instance as u64));
            if self.value(quantifier.body) == Some(0) {
                return true;
            }
            self.bound.pop();
        }
        false
    }

    /// If the expression is `a == b`, returns the name of the side being tested, its value, and the value of the other
    /// side.
    fn equation(&self, expr: ExprId) -> Option<(String, String, String)> {
        let ExprKind::Compare(CompareOp::Equal, left, right) = *self.kind(expr) else { return None };
        let [left, right] = [left, right].map(|side| self.without_widening(side));
        let is_subject = |side| matches!(self.kind(side), ExprKind::Result);
        let swap = is_subject(right) || matches!(self.kind(left), ExprKind::Constant(_));
        let (subject, wanted) = if swap { (right, left) } else { (left, right) };
        let is_plain = self.bound.is_empty() && self.session.program.exprs[subject].ty != Scalar::Pointer;
        let character = self.value(wanted).filter(|_| self.is_character(subject)).and_then(values::character);
        Some((self.name(subject), self.shown(subject)?, character.or_else(|| self.shown(wanted))?)).filter(|_| is_plain)
    }

    fn is_null(&self, expr: ExprId) -> bool {
        self.session.program.exprs[expr].ty == Scalar::Pointer && matches!(self.kind(expr), ExprKind::Constant(0))
    }

    fn without_widening(&self, expr: ExprId) -> ExprId {
        match *self.kind(expr) {
            ExprKind::Convert(operand) if self.session.program.exprs[expr].ty == Scalar::Integer => operand,
            _ => expr,
        }
    }

    /// Makes a phrase such as "x is 1" for each variable and cell that the expression reads.
    fn values(&self, expr: ExprId) -> Vec<String> {
        let (program, mut pending) = (self.session.program, vec![expr]);
        let mut values = Vec::new();
        while let Some(part) = pending.pop() {
            let is_read = matches!(
                self.kind(part),
                ExprKind::Read(_)
                    | ExprKind::Result
                    | ExprKind::Bound(_)
                    | ExprKind::Length(_)
                    | ExprKind::Old(_)
                    | ExprKind::Fold(_)
                    | ExprKind::Apply { .. }
            );
            if is_read && program.exprs[part].ty != Scalar::Pointer {
                let fact = self.shown(part).map(|value| format!("{} is {value}", self.name(part)));
                if let Some(fact) = fact
                    && !values.contains(&fact)
                {
                    values.push(fact);
                }
            }
            if !matches!(
                self.kind(part),
                ExprKind::Old(_)
                    | ExprKind::Quantifier(_)
                    | ExprKind::Fold(_)
                    | ExprKind::Let { .. }
                    | ExprKind::Read(Place::Local(_))
            ) {
                pending.extend(self.kind(part).operands().collect::<Vec<_>>().into_iter().rev());
            }
        }
        values.truncate(MAX_VALUES);
        values
    }

    fn name(&self, expr: ExprId) -> String {
        match self.kind(expr) {
            ExprKind::Result => "the result".to_owned(),
            _ => values::shortened(&self.session.places.expr_text(expr)),
        }
    }

    fn is_character(&self, expr: ExprId) -> bool {
        crate::base::session::is_character(self.session.program, self.machine.frame().function, expr)
    }

    fn shown(&self, expr: ExprId) -> Option<String> {
        if let Some(character) = self.value(expr).filter(|_| self.is_character(expr)).and_then(values::character) {
            return Some(character);
        }
        match self.session.program.exprs[expr].ty {
            Scalar::Integer => self.machine.evaluate_exactly(expr, &self.bound).ok().map(|number| number.to_string()),
            ty => self.value(expr).map(|bits| show(ty, bits)),
        }
    }
}
