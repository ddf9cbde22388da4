//! Words the caveats for the objects of Java that a search does not try.

use super::Shapes;
use crate::base::session::Session;
use crate::base::words::listed;
use faultline_ir::{ClassId, ExprKind, Program, Scalar, Type};

impl Shapes {
    pub(super) fn object_assumptions(&self, session: &Session) -> Vec<String> {
        if self.pointers_are_addresses {
            return Vec::new();
        }
        let stand_ins = "An `Object` or a type variable was tried as only one class, such as `Integer`.";
        let stand_ins = session.function().takes_any_class.then(|| stand_ins.to_owned());
        [self.classes_tried(session), stand_ins, self.inner_objects(), self.literals(session)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Names the parameters that could also be objects of another class.
    fn classes_tried(&self, session: &Session) -> Option<String> {
        let (program, function) = (session.program, session.function());
        let tried = self.parameters.iter().enumerate().filter_map(|(index, parameter)| {
            let Type::Struct(layout) = innermost(&parameter.ty) else { return None };
            let is_open = match parameter.name.as_str() {
                "this" => has_subclass(program, layout.class?),
                _ => has_relatives(program, layout.class?) || (function.name == "equals" && index == 0),
            };
            is_open.then(|| format!("`{}` for `{}`", layout.name, parameter.name))
        });
        let receiver = function
            .receiver
            .filter(|it| function.kind != faultline_ir::FunctionKind::Constructor && has_subclass(program, it.class));
        let tried: Vec<_> =
            tried.chain(receiver.map(|it| format!("`{}` for `this`", program.classes[it.class].name))).collect();
        (!tried.is_empty()).then(|| format!("Objects of only one class were tried: {}.", listed(&tried, "and")))
    }

    /// The links of a list or a tree have a caveat of their own.
    fn inner_objects(&self) -> Option<String> {
        let leads_to_object = |ty: &Type| matches!(ty, Type::Pointer(it) if matches!(&*it.resolved(), Type::Struct(_)));
        let holders = self.parameters.iter().filter(|parameter| {
            parameter.linked.is_none()
                && matches!(innermost(&parameter.ty), Type::Struct(it) if it.fields.iter().any(|it| leads_to_object(&it.ty)))
        });
        let names: Vec<_> = holders.map(|parameter| format!("`{}`", parameter.name)).collect();
        (!names.is_empty()).then(|| {
            format!(
                "Each object inside {} was taken to be of one class, and neither null nor shared.",
                listed(&names, "and")
            )
        })
    }

    /// Only `==` can tell a literal from another string with the same characters.
    fn literals(&self, session: &Session) -> Option<String> {
        let program = session.program;
        let is_object = |expr| {
            program.exprs[expr].ty == Scalar::Pointer && !matches!(program.exprs[expr].kind, ExprKind::Constant(_))
        };
        let compares = program.exprs.values().any(|it| matches!(it.kind, ExprKind::Compare(_, a, b) if is_object(a) && is_object(b) && program.is_own(it.span) && !it.span.range().is_empty()));
        let takes_string = self.parameters.iter().any(|it| *innermost(&it.ty) == Type::STRING_UNIT);
        (compares && takes_string)
            .then(|| "No string in the input was tried as the very object that a literal is.".to_owned())
    }
}

fn innermost(ty: &Type) -> &Type {
    if let Type::Pointer(target) = ty { innermost(target) } else { ty }
}

fn has_subclass(program: &Program, class: ClassId) -> bool {
    program.classes.iter().any(|(other, it)| other != class && it.supertypes.contains(&class))
}

/// Whether another class shares one of the program's own supertypes with this one.
fn has_relatives(program: &Program, class: ClassId) -> bool {
    let mut own = program.classes[class].supertypes.iter().filter(|&&above| !program.classes[above].is_standard);
    own.any(|above| program.classes.iter().any(|(other, it)| other != class && it.supertypes.contains(above)))
}
