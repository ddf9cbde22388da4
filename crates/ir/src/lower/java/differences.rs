//! Warnings that a run may differ from one on the JVM. Each also becomes a caveat of a verdict.

use super::calls::Invocation;
use super::methods::Method;
use crate::lower::Lowerer;
use crate::lower::types::Ty;
use crate::{ClassId, Span};

impl Lowerer<'_> {
    pub(super) fn warn_if_unseeded(&mut self, class: ClassId, call: &Invocation) {
        if call.operands.is_empty() && self.program.classes[class].is_standard && call.name.text == "Random" {
            self.warn_of_randomness(call.span);
        }
    }

    pub(in crate::lower) fn warn_of_randomness(&mut self, span: Span) {
        self.warn_of_difference(
            span,
            "Java gives other random numbers on each run. Faultline always gives those of the seed 42.",
        );
    }

    pub(super) fn warn_if_clock(&mut self, method: &Method, span: Span) {
        let is_standard = method.owner.is_some_and(|class| self.program.classes[class].is_standard);
        if is_standard && ["currentTimeMillis", "nanoTime"].contains(&method.name.as_str()) {
            self.warn_of_difference(span, "Faultline's clock always gives 0, so that a run can be replayed.");
        }
    }

    /// An array does not know the class of its elements, which matters only where it is given another type.
    pub(super) fn warn_if_elements_differ(&mut self, from: &Ty, to: &Ty, span: Span) {
        let Ty::Pointer(needed) = to else { return };
        let given = match from {
            Ty::Pointer(given) if needed.is_pointer() => return self.warn_if_elements_differ(given, needed, span),
            Ty::Pointer(given) => given.class(),
            // An `Object` that is cast to an array may be one of any class.
            other => other.class(),
        };
        if let (Some(given), Some(needed)) = (given, needed.innermost().class())
            && (given != needed || !from.is_pointer())
        {
            let what = if self.extends(given, needed) { "each store into this array" } else { "this cast" };
            let message =
                format!("Java checks {what} against the class that the array was made with. Faultline does not.");
            self.warn_of_difference(span, message);
        }
    }
}
