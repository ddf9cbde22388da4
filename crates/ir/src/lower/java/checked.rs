//! Checked exceptions that are neither caught nor declared (JLS 11.2).
//!
//! javac refuses such a program. It has a plain meaning all the same, so here it gets a warning and runs.

use super::Within;
use super::methods::Method;
use crate::lower::Lowerer;
use crate::{ClassId, Span};
use faultline_syntax::ast;

impl Lowerer<'_> {
    pub(super) fn warn_of_checked_exceptions(&mut self, called: &Method, span: Span) {
        let Some(written) = self.written_method(called).filter(|it| !it.throws.is_empty()) else { return };
        for class in self.elsewhere(Within::class(called.owner), |this| this.classes_of(&written.throws)) {
            self.warn_if_unhandled(class, span);
        }
    }

    pub(super) fn warn_if_unhandled(&mut self, thrown: ClassId, span: Span) {
        let is_written_code = self.unit.is_own(span) && !self.body.is_standard && !self.in_annotation();
        // What a lambda may throw is up to its interface, and that is not looked at.
        let is_in_method = |it: &&ast::Function| {
            it.body.is_some() && self.lambda_parameters().is_none() && it.name.text != faultline_syntax::TEST_RUNNER
        };
        let Some(caller) = self.definition().filter(|it| is_written_code && is_in_method(it)) else { return };
        let mut handled = self.classes_of(&caller.throws);
        if handled.len() < caller.throws.len() {
            return;
        }
        handled.extend(["RuntimeException", "Error"].map(|unchecked| self.built_in(unchecked)));
        handled.extend(&self.body.open_catches);
        if !handled.into_iter().any(|class| self.extends(thrown, class)) {
            let name = self.class_name(thrown);
            let message = format!(
                "This can throw `{name}`, so javac wants a `catch` for that, or `throws {name}` on `{}`.",
                caller.name.text
            );
            self.warn(span, message);
        }
    }

    /// A type variable is left out, and so is a mistake, which is reported where the type is used.
    pub(super) fn classes_of<'t>(&mut self, types: impl IntoIterator<Item = &'t ast::Type>) -> Vec<ClassId> {
        types.into_iter().filter_map(|written| self.resolve(written).ok()?.class()).collect()
    }
}
