//! Ghost code: statements inside annotations. They run with the program, but cannot change it, and are never to blame.

use crate::lower::scope::Binding;
use crate::lower::{Lowered, Lowerer, Mode, refuse};
use crate::{Instr, SiteKind, Span, Terminator};
use faultline_syntax::ast::{self, ExprKind as Syntax};

impl Lowerer<'_> {
    pub(in crate::lower) fn as_ghost<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (first_site, targets) = (self.program.sites.len(), std::mem::take(&mut self.body.targets));
        let lowered = self.in_mode(Mode::Ghost, lower);
        self.body.targets = targets;
        for site in self.program.sites.values_mut().skip(first_site).filter(|site| !site.kind.is_specification()) {
            site.kind = SiteKind::Ghost;
        }
        lowered
    }

    /// Turns ghost assignments and branches into the kinds that no technique blames or deviates.
    pub(in crate::lower) fn hide_ghost_code(&mut self) {
        let is_ghost = |site| self.program.sites[site].kind == SiteKind::Ghost;
        for draft in self.body.drafts.values_mut() {
            for instr in &mut draft.instrs {
                if let Instr::Assign { site, place, value } = *instr
                    && is_ghost(site)
                {
                    *instr = Instr::Hold { site, place, value };
                }
            }
            if let Some(Terminator::Branch { site, condition, then, otherwise }) = draft.terminator
                && is_ghost(site)
            {
                draft.terminator = Some(Terminator::ShortCircuit { site, condition, then, otherwise });
            }
        }
    }

    /// Refuses an assignment where there is no code to put it in, and one by ghost code to anything but a ghost.
    pub(in crate::lower) fn check_assignment(
        &mut self,
        target: &ast::Expr,
        value: Option<&ast::Expr>,
        span: Span,
        effect: &str,
    ) -> Lowered<()> {
        if self.mode != Mode::Ghost {
            return self.require_code(span, effect);
        }
        let (mut whole, mut is_element) = (target, false);
        let binding = loop {
            match &whole.kind {
                Syntax::Name(name)
                    if self.lookup(name).is_none()
                        && self.is_ghost_field(name)
                        && self.global_field(None, name).is_none() =>
                {
                    return Ok(());
                }
                Syntax::Name(name) => break self.lookup(name).cloned().or_else(|| self.global_field(None, name)),
                Syntax::Member { object, name } if self.is_java() => {
                    match self.global_field(Some(object), &name.text) {
                        None if self.is_ghost_field(&name.text) => return Ok(()),
                        binding => break binding,
                    }
                }
                Syntax::Member { object, .. } => whole = object,
                Syntax::Index { array, .. } => (whole, is_element) = (array, true),
                _ => return refuse(target.span, "Ghost code cannot assign through a pointer."),
            }
        };
        match binding {
            Some(Binding::Variable(it)) if !it.is_ghost || (is_element && it.ty.is_pointer() && !it.is_own_array) => {
                refuse(
                    target.span,
                    "Ghost code can assign only to ghost variables, and to arrays that they were made with.",
                )
            }
            Some(Binding::Variable(it)) if it.is_own_array && !is_element && !value.is_some_and(is_new_array) => {
                refuse(target.span, "A ghost array that is made with `new` can only be given another new array.")
            }
            None if self.is_java() && self.operand(whole).is_ok() => {
                refuse(target.span, "Ghost code can assign only to ghost variables.")
            }
            _ => Ok(()),
        }
    }

    /// JML's `show` only asks to see values, so there is nothing to check but its names.
    pub(in crate::lower) fn show(&mut self, shown: &[ast::Expr], span: Span) -> Lowered<()> {
        for expr in shown.iter().filter(|expr| !matches!(expr.kind, Syntax::String(_))) {
            self.in_mode(Mode::Midway, |this| this.value(expr))?;
        }
        self.warn(span, "`show` prints nothing here. The steps of a run show every variable.");
        Ok(())
    }
}

/// Whether a value is an array that nothing else can point to.
pub(in crate::lower) fn is_new_array(value: &ast::Expr) -> bool {
    matches!(value.kind, Syntax::NewArray { .. } | Syntax::List(_) | Syntax::Null)
        || matches!(&value.kind, Syntax::Call { receiver: Some(_), name, .. } if name.text == "clone")
}
