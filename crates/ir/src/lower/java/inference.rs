//! What the type variables of a generic method stand for in one call.
//!
//! This is far less than javac does. A variable that nothing settles becomes [`Ty::Unknown`], which passes for any
//! type and is checked when the program runs.

use super::calls::{Invocation, Operand};
use super::methods::CONSTRUCTOR;
use super::overloads::{Chosen, parameter_at};
use super::types::Bindings;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value};
use crate::{ExprId, Instr, Place, Scalar, SiteKind, Span};

impl Lowerer<'_> {
    /// The type that the place of an expression wants of it, if it has said so.
    pub(in crate::lower) fn expected_at(&mut self, span: Span) -> Option<Ty> {
        self.expected.take().filter(|it| it.0 == span).map(|it| it.1)
    }

    /// Converts each operand to its parameter's type, and gives the type of the result.
    pub(super) fn pass_operands(
        &mut self,
        chosen: Chosen,
        receiver: Option<&Ty>,
        call: &Invocation,
    ) -> Lowered<(Vec<ExprId>, Ty)> {
        let method = self.method(chosen.id);
        let (mut variables, mut result) = (method.variables.clone(), method.result.clone());
        let mut known =
            receiver.zip(method.owner).map(|(ty, owner)| self.member_bindings(ty, owner)).unwrap_or_default();
        if let Some(class) = method.owner.filter(|_| method.name == CONSTRUCTOR && call.is_used) {
            // With `<>`, the variables of the class are found as those of a method are.
            variables.extend(known.extract_if(.., |it| it.1 == Ty::Unknown).map(|it| it.0));
            result = if matches!(receiver, Some(Ty::Object(_, given)) if given.is_empty()) {
                Ty::of(class)
            } else {
                self.own_type(class)
            };
        }
        if let Some(written) = self.unit.type_arguments.get(&call.name.span).filter(|_| !self.body.is_standard) {
            for (&variable, ty) in method.variables.iter().zip(written) {
                known.push((variable, self.resolve(ty)?));
                variables.retain(|&open| open != variable);
            }
        }
        let parameter = |at| parameter_at(&method.parameters, at, chosen.spreads);
        let mut found = Bindings::new();
        if !variables.is_empty() {
            for (at, operand) in call.operands.iter().enumerate() {
                if let Operand::Ready(value) = operand {
                    self.infer(parameter(at), &value.ty, &variables, &mut found);
                }
            }
            self.infer_from_place(&result, call.expected.as_ref(), &variables, &mut found);
        }
        let settled = |found: &Bindings| -> Bindings {
            let open = variables.iter().map(|&variable| (variable, Ty::Unknown));
            known.iter().chain(found).cloned().chain(open).collect()
        };
        let is_standard = method.owner.is_some_and(|class| self.program.classes[class].is_standard);
        let mut values = Vec::new();
        for (at, operand) in call.operands.iter().enumerate() {
            if let Operand::Later(expr) = operand {
                let is_open = |&&it: &&usize| result.mentions(it) && found.iter().all(|known| known.0 != it);
                if variables.iter().filter(is_open).any(|&it| parameter(at).mentions(it)) {
                    let hints = self.hints_of_function(expr, parameter(at), &parameter(at).with(&settled(&found)));
                    hints.iter().for_each(|(declared, given)| self.infer(declared, given, &variables, &mut found));
                }
            }
            let ty = parameter(at).with(&settled(&found));
            let expr = match operand {
                // The library is taken to store in an array only what fits its elements.
                Operand::Ready(value) if is_standard && ty.is_pointer() && self.is_subtype(&value.ty, &ty) => {
                    value.expr
                }
                Operand::Ready(value) => self.coerce(value.clone(), &ty)?,
                Operand::Later(expr) => self.value_as(expr, &ty)?,
            };
            values.push(Value { expr, ty });
        }
        let bindings = settled(&found);
        if chosen.spreads {
            let (rest, element) = (values.split_off(method.parameters.len() - 1), parameter(method.parameters.len()));
            self.require_code(call.span, "call a method with `...`")?;
            values.push(self.array_of(&element.with(&bindings), rest.iter().map(|it| it.expr).collect(), call.span)?);
        }
        Ok((values.into_iter().filter(|it| it.ty != Ty::Scanner).map(|it| it.expr).collect(), result.with(&bindings)))
    }

    /// A new array that holds these values.
    pub(super) fn array_of(&mut self, element: &Ty, values: Vec<ExprId>, span: Span) -> Lowered<Value> {
        let length = self.int(values.len() as i128, span).expr;
        let array = self.at_site(SiteKind::Bookkeeping, span, |this, _| this.new_array(element, vec![length], span));
        for (position, value) in (0..).zip(values) {
            let index = self.integer(position, Scalar::INT, span);
            let cell = self.element(&array, index, span)?;
            if let Some(place @ Place::Cell(_)) = self.place_of(&cell) {
                let site = self.current_site();
                self.body.emit(Instr::Hold { site, place, value });
            }
        }
        Ok(array)
    }

    /// Learns from a value of type `given` standing where `declared` is written.
    fn infer(&mut self, declared: &Ty, given: &Ty, variables: &[usize], found: &mut Bindings) {
        match (declared, given) {
            _ if given.is_null() || matches!(given, Ty::Unknown | Ty::Void) => {}
            (&Ty::Variable(variable), _) if variables.contains(&variable) => {
                let given = self.box_type(given);
                match found.iter().position(|it| it.0 == variable) {
                    Some(at) => {
                        found[at].1 = Some(self.common_supertype(&found[at].1, &given))
                            .filter(|it| *it != Ty::Unknown)
                            .unwrap_or_else(Ty::object)
                    }
                    None => found.push((variable, given)),
                }
            }
            (Ty::Pointer(declared), Ty::Pointer(given)) => self.infer(declared, given, variables, found),
            (Ty::Object(class, arguments), _) if !arguments.is_empty() && given.is_object() => {
                for (declared, (_, given)) in arguments.iter().zip(self.seen_as(given, *class).unwrap_or_default()) {
                    self.infer(declared, &given, variables, found);
                }
            }
            _ => {}
        }
    }

    /// A generic result must have the very arguments that its place wants, whatever the operands suggest.
    fn infer_from_place(&mut self, result: &Ty, expected: Option<&Ty>, variables: &[usize], found: &mut Bindings) {
        let mut wanted = Bindings::new();
        match (result, expected) {
            (&Ty::Variable(variable), Some(expected))
                if found.iter().all(|it| it.0 != variable) && expected.class() != Some(crate::ClassId::OBJECT) =>
            {
                self.infer(result, expected, variables, &mut wanted);
            }
            (Ty::Object(..), Some(Ty::Object(class, arguments))) => {
                for ((_, own), argument) in
                    self.seen_as(result, *class).unwrap_or_default().iter().zip(arguments.iter())
                {
                    self.infer(own, argument, variables, &mut wanted);
                }
            }
            _ => {}
        }
        // Wildcards are not kept, so a wider type may only be the bound of one. The operands then know better.
        wanted.retain(|(variable, ty)| {
            !found.iter().any(|it| it.0 == *variable && it.1 != *ty && self.is_subtype(ty, &it.1))
        });
        found.retain(|it| wanted.iter().all(|other| other.0 != it.0));
        found.extend(wanted);
    }
}
