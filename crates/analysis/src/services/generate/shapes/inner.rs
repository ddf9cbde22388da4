//! What lies within the arguments, and gets fewer shapes than they do. It follows types as `Maker` does.

use super::nodes::{Linked, list_ended_by};
use super::values::MAX_STRUCTS_DEEP;
use super::{Role, Shapes, usage};
use crate::base::session::Session;
use faultline_ir::{ExprKind, Type};
use indexmap::IndexSet;

/// Each set holds names for a sentence, such as "the field `next`".
#[derive(Default)]
pub(super) struct Inner {
    /// The pointers that are always null.
    pub(super) null: IndexSet<String>,
    /// The pointers to one value of their own.
    pub(super) single: IndexSet<String>,
    /// The pointers to the last node of a list.
    pub(super) ends: IndexSet<String>,
    /// The arguments that hold several lists or trees.
    pub(super) alike: IndexSet<String>,
    /// The arrays of characters that end with a 0.
    pub(super) texts: IndexSet<String>,
}

struct Survey<'a> {
    shapes: &'a Shapes,
    used_fields: IndexSet<&'a str>,
    /// The structs whose fields are being looked at.
    open: Vec<Type>,
    /// How many lists or trees the current argument holds. An array of them counts as two.
    lists: usize,
    found: Inner,
}

impl Inner {
    pub(super) fn of(shapes: &Shapes, session: &Session) -> Self {
        let (program, function) = (session.program, session.function());
        let fields = program.exprs.values().filter_map(|expr| match &expr.kind {
            ExprKind::Field { name, .. } => Some(name.as_str()),
            _ => None,
        });
        let mut survey =
            Survey { shapes, used_fields: fields.collect(), open: Vec::new(), lists: 0, found: Self::default() };
        for (parameter, &id) in shapes.parameters.iter().zip(&function.parameters) {
            let (Type::Pointer(element), false) = (&parameter.ty, matches!(parameter.role, Role::Absent)) else {
                continue;
            };
            let name = format!("`{}`", parameter.name);
            let within = format!("each {} within {name}", if shapes.holds_text(element) { "row" } else { "pointer" });
            match (&parameter.role, &**element) {
                (_, Type::Void) if usage::is_read(program, function, id) => _ = survey.found.null.insert(name.clone()),
                (Role::Array(_), Type::Pointer(cell)) if **cell != Type::Void => survey.target(cell, &within, 2),
                (Role::Array(_), _) => survey.value(element, &within, 2),
                _ => survey.target(element, &within, 1),
            }
            if std::mem::take(&mut survey.lists) > 1 {
                survey.found.alike.insert(name);
            }
        }
        survey.found
    }
}

impl Survey<'_> {
    /// Looks at a value of which there are `copies`. It recurses once for each level of the type.
    fn value(&mut self, ty: &Type, name: &str, copies: usize) {
        match ty {
            Type::Pointer(target) => {
                let target = &*target.resolved();
                if target.cells().is_none() || self.open.contains(target) || self.open.len() == MAX_STRUCTS_DEEP {
                    self.found.null.insert(name.to_owned());
                    return;
                }
                if Linked::of(target).is_none() && self.shapes.pointers_are_addresses {
                    self.found.single.insert(name.to_owned());
                }
                self.target(target, name, copies);
            }
            _ if self.shapes.holds_text(ty) => _ = self.found.texts.insert(name.to_owned()),
            Type::Array(element, _) => self.value(element, name, 2),
            Type::Struct(_) => self.fields(ty, None, copies),
            _ => {}
        }
    }

    /// Looks at what a pointer that is not null points to.
    fn target(&mut self, target: &Type, name: &str, copies: usize) {
        let open = self.open.len();
        self.open.extend(target.is_node().then(|| target.clone()));
        match Linked::of(target) {
            Some(linked) => {
                self.lists += copies;
                self.fields(target, Some(&linked), 2);
            }
            None => self.value(target, name, copies),
        }
        self.open.truncate(open);
    }

    fn fields(&mut self, holder: &Type, linked: Option<&Linked>, copies: usize) {
        let Type::Struct(layout) = holder else { return };
        for (index, field) in layout.fields.iter().enumerate() {
            let name = format!("the field `{}`", field.name);
            if !self.used_fields.contains(field.name.as_str()) || linked.is_some_and(|it| it.is_link(index)) {
                continue;
            } else if linked.is_none() && list_ended_by(layout, index).is_some() {
                self.found.ends.insert(name);
            } else {
                self.value(&field.ty, &name, copies);
            }
        }
    }
}
