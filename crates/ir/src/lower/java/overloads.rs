//! Which of the methods of one name a call means (JLS 15.12.2).

use super::calls::{Invocation, Operand};
use super::methods::{CONSTRUCTOR, Code, MethodId};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Refusal, refuse, refuse_with};

#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub(super) id: MethodId,
    /// Its last arguments are gathered into an array.
    pub(super) spreads: bool,
}

/// Java tries these in turn. The last is for values whose type inference has given up on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Strict,
    Boxing,
    Spreading,
    Guessing,
}

/// The type that the argument at a position is passed as.
pub(super) fn parameter_at(parameters: &[Ty], position: usize, spreads: bool) -> &Ty {
    match parameters.last() {
        Some(Ty::Pointer(element)) if spreads && position + 1 >= parameters.len() => element,
        _ => &parameters[position],
    }
}

impl Lowerer<'_> {
    pub(super) fn choose_method(
        &mut self,
        candidates: &[MethodId],
        receiver: Option<&Ty>,
        call: &Invocation,
    ) -> Lowered<Chosen> {
        if candidates.iter().any(|&id| self.method(id).code == Code::Refused) {
            return Err(Refusal(None));
        }
        let is_accessible = |&id: &MethodId| {
            Some(self.method(id)).is_some_and(|it| it.owner.is_none_or(|owner| self.is_accessible(owner, it.modifiers)))
        };
        let accessible: Vec<_> = candidates.iter().copied().filter(is_accessible).collect();
        if let (Some(owner), true) = (self.method(candidates[0]).owner, accessible.is_empty()) {
            return self.private_member(owner, call.name);
        }
        let count = call.operands.len();
        let mut fitting = Vec::new();
        for &id in &accessible {
            let method = self.method(id);
            if method.parameters.len() == count || (method.is_variadic && count + 1 >= method.parameters.len()) {
                let bindings =
                    receiver.zip(method.owner).map(|(ty, owner)| self.member_bindings(ty, owner)).unwrap_or_default();
                fitting.push((
                    id,
                    method.parameters.iter().map(|it| it.with(&bindings)).collect::<Vec<_>>(),
                    method.is_variadic,
                ));
            }
        }
        // The one method that can be meant is taken, so that an error can name the very argument that is wrong.
        if let [(id, _, false)] = fitting[..] {
            return Ok(Chosen { id, spreads: false });
        }
        for phase in [Phase::Strict, Phase::Boxing, Phase::Spreading, Phase::Guessing] {
            let spreads = phase == Phase::Spreading;
            let mut applicable = fitting.clone();
            applicable.retain(|(_, parameters, is_variadic)| {
                let mut operands = call.operands.iter().enumerate();
                (if spreads { *is_variadic } else { parameters.len() == count })
                    && operands.all(|(at, operand)| self.accepts(parameter_at(parameters, at, spreads), operand, phase))
            });
            // A parameter that is known to be a function goes before one that is only a type variable.
            let knows_functions = |(_, parameters, _): &(MethodId, Vec<Ty>, bool)| {
                let mut waiting = call.operands.iter().enumerate().filter(|it| matches!(it.1, Operand::Later(_)));
                waiting.all(|(at, _)| !matches!(parameter_at(parameters, at, spreads), Ty::Variable(_)))
            };
            if applicable.iter().any(knows_functions) {
                applicable.retain(knows_functions);
            }
            if !applicable.is_empty() {
                let id = self.most_specific(&applicable, spreads, phase, call)?;
                return Ok(Chosen { id, spreads });
            }
        }
        self.no_overload(&accessible, fitting.is_empty(), call)
    }

    fn accepts(&mut self, parameter: &Ty, operand: &Operand, phase: Phase) -> bool {
        match operand {
            Operand::Ready(value) if value.ty == Ty::Unknown && phase == Phase::Guessing => true,
            Operand::Ready(value) => self.converts(&self.argument_type(value), parameter, phase > Phase::Strict),
            Operand::Later(expr) => self.could_stand_for(expr, parameter),
        }
    }

    fn most_specific(
        &mut self,
        applicable: &[(MethodId, Vec<Ty>, bool)],
        spreads: bool,
        phase: Phase,
        call: &Invocation,
    ) -> Lowered<MethodId> {
        let declared: Vec<_> = applicable.iter().map(|it| self.method(it.0).parameters).collect();
        let is_ready = |at: &usize| !matches!(call.operands.get(*at), Some(Operand::Later(_)));
        for (own, (id, ..)) in declared.iter().zip(applicable) {
            let is_within = |other: &std::sync::Arc<[Ty]>| {
                let mut positions = (0..call.operands.len().max(own.len()).max(other.len())).filter(is_ready);
                positions
                    .all(|at| self.converts(parameter_at(own, at, spreads), parameter_at(other, at, spreads), false))
            };
            if declared.iter().all(is_within) {
                return Ok(*id);
            }
        }
        if phase == Phase::Guessing {
            return Ok(applicable[0].0);
        }
        let message =
            format!("More than one {} takes `({})`.", self.callee_words(applicable[0].0), self.operand_types(call));
        refuse_with(call.span, message, "Cast an argument, so that only one of them fits.")
    }

    fn callee_words(&self, id: MethodId) -> String {
        let method = self.method(id);
        match method.owner.filter(|_| method.name == CONSTRUCTOR) {
            Some(class) => format!("constructor of `{}`", self.class_name(class)),
            None => format!("method `{}`", method.name),
        }
    }

    fn operand_types(&self, call: &Invocation) -> String {
        let name = |operand: &Operand| {
            if let Operand::Ready(value) = operand { self.describe(&value.ty) } else { "a function".into() }
        };
        call.operands.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    fn no_overload(&mut self, candidates: &[MethodId], is_miscounted: bool, call: &Invocation) -> Lowered<Chosen> {
        const LISTED: usize = 4;
        if let ([only], true) = (candidates, is_miscounted) {
            let wanted = self.method(*only).parameters.len();
            let wanted = if wanted == 0 {
                "no arguments".into()
            } else {
                format!("{wanted} argument{}", if wanted == 1 { "" } else { "s" })
            };
            let (name, given) = (&call.name.text, call.operands.len());
            if self.method(*only).name != super::methods::CONSTRUCTOR {
                return refuse(call.span, format!("`{name}` takes {wanted}, but is given {given}."));
            }
            let message = format!("The constructor of `{name}` takes {wanted}, but is given {given}.");
            // Where no call is written, its place is that of the name which stands for it.
            if call.span == call.name.span {
                let help = "Begin the constructor of the subclass with `super(...)`, and pass them there.";
                return crate::lower::refuse_with(call.span, message, help);
            }
            return refuse(call.span, message);
        }
        let head = |&id: &MethodId| {
            format!(
                "`({})`",
                self.method(id).parameters.iter().map(|it| self.describe(it)).collect::<Vec<_>>().join(", ")
            )
        };
        let heads = candidates.iter().take(LISTED).map(head).collect::<Vec<_>>().join(", ");
        let message = format!("No {} takes `({})`.", self.callee_words(candidates[0]), self.operand_types(call));
        refuse_with(
            call.span,
            message,
            format!("There are those for {heads}{}.", if candidates.len() > LISTED { " and more" } else { "" }),
        )
    }
}
