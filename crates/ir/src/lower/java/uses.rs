//! What the initial value of a field depends on, as far as its text shows.

use crate::lower::library::java_constant;
use faultline_syntax::ast::{self, ClassKind, Expr, ExprKind as Syntax, Item, StmtKind, TypeKind, Unit};

#[derive(Default)]
pub(super) struct Uses<'a> {
    pub(super) fields: Vec<&'a str>,
    /// It runs code of the program, which may do anything.
    pub(super) calls_a_method: bool,
    /// It has something that no constant expression has, whatever the fields are.
    pub(super) is_computed: bool,
}

impl<'a> Uses<'a> {
    pub(super) fn of(unit: &Unit, field: &'a ast::Variable) -> Self {
        let mut uses = Self::default();
        field.value.iter().for_each(|value| uses.add(unit, value));
        uses
    }

    pub(super) fn anything() -> Self {
        Self { fields: Vec::new(), calls_a_method: true, is_computed: true }
    }

    fn add(&mut self, unit: &Unit, expr: &'a Expr) {
        let (is_constant, parts): (_, Vec<&Expr>) = match &expr.kind {
            Syntax::Int { .. }
            | Syntax::Float(_)
            | Syntax::Double(_)
            | Syntax::Bool(_)
            | Syntax::Char(_)
            | Syntax::String(_) => return,
            Syntax::Name(name) => return self.fields.push(name),
            Syntax::Member { object, name } => match &object.kind {
                Syntax::Name(class) if class == "this" || own_class(unit, class).is_some() => {
                    return self.fields.push(&name.text);
                }
                Syntax::Name(class) if is_of_library(unit, object) => {
                    (java_constant(&format!("{class}.{}", name.text)).is_some(), Vec::new())
                }
                _ => (false, vec![object]),
            },
            Syntax::Unary { operand, .. } | Syntax::Cast { operand, .. } => (true, vec![operand]),
            Syntax::Binary { left, right, .. } => (true, vec![left, right]),
            Syntax::Conditional { condition, then, otherwise } => (true, vec![condition, then, otherwise]),
            Syntax::Assign { target: a, value: b, .. } | Syntax::Index { array: a, index: b } => (false, vec![a, b]),
            Syntax::Step { target, .. } => (false, vec![target]),
            Syntax::List(elements) => (false, elements.iter().map(|element| &element.value).collect()),
            Syntax::NewArray { lengths, values, .. } => (false, lengths.iter().chain(values.as_deref()).collect()),
            Syntax::Call { receiver, arguments, .. } => {
                let is_of_library = receiver.as_deref().is_some_and(|receiver| is_of_library(unit, receiver));
                self.calls_a_method |= !is_of_library;
                (false, receiver.as_deref().filter(|_| !is_of_library).into_iter().chain(arguments).collect())
            }
            Syntax::New { class, arguments, .. } => {
                let name = if let TypeKind::Class { path, .. } = &class.kind { path.last() } else { None };
                self.calls_a_method |=
                    name.and_then(|name| own_class(unit, &name.text)).is_some_and(|it| !only_keeps_arguments(unit, it));
                (false, arguments.iter().collect())
            }
            other => {
                self.calls_a_method |= matches!(other, Syntax::Switch { .. });
                (false, Vec::new())
            }
        };
        self.is_computed |= !is_constant;
        parts.into_iter().for_each(|part| self.add(unit, part));
    }
}

fn own_class(unit: &Unit, name: &str) -> Option<usize> {
    unit.classes.iter().position(|class| class.name.text == name)
}

/// Whether an expression names a class of the library. A name in capitals alone is taken for a constant.
fn is_of_library(unit: &Unit, expr: &Expr) -> bool {
    let is_class = |name: &str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    matches!(&expr.kind, Syntax::Name(name) if is_class(name) && own_class(unit, name).is_none())
}

/// Whether the constructors of an enum or a record do nothing but put their parameters in fields.
fn only_keeps_arguments(unit: &Unit, class: usize) -> bool {
    let is_keeping = |statement: &ast::Stmt| matches!(&statement.kind, StmtKind::Expr(Expr { kind: Syntax::Assign { op: None, value, .. }, .. }) if matches!(value.kind, Syntax::Name(_)));
    let is_plain = |item: &Item| match item {
        Item::Function(it) if it.is_constructor => it.body.iter().flat_map(|body| &body.statements).all(is_keeping),
        Item::Variables(fields) => fields.iter().all(|it| it.modifiers.is_static || it.value.is_none()),
        other => !matches!(other, Item::Initialiser { .. }),
    };
    matches!(unit.classes[class].kind, ClassKind::Enum | ClassKind::Record)
        && unit.items.iter().filter(|item| unit.owner(item) == Some(class)).all(is_plain)
}
