//! The slips of pointers, strings and the library. Those that are made here are their own cures: the same kind of edit
//! plants one and mends it.

use super::outline::is_check;
use super::types::{are_alike, is_link, is_pointer, pointee};
use super::{Kind, MAX_NAMES, Mutation, Outline, Role, Spot, objects};
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind, UnaryOp};

/// The library's functions that are easily taken for each other.
const FAMILIES: &[&[&str]] = &[
    &["strcpy", "strcat"],
    &["strncpy", "strncat"],
    &["strchr", "strrchr"],
    &["strcmp", "strcasecmp"],
    &["floor", "ceil", "round"],
    &["toupper", "tolower"],
    &["isupper", "islower", "isalpha", "isalnum", "isdigit"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slip {
    StringComparison,
    Field,
    Pointer,
    Reference,
    Link,
    Function,
    Method,
    Identity,
    ChangeInLoop,
    NullTest,
    Order,
    LostResult,
    Size,
    UnsetField,
    Cast,
}

impl Slip {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::StringComparison => "strings compared by address",
            Self::Field => "wrong field",
            Self::Pointer => "wrong pointer",
            Self::Reference => "wrong reference",
            Self::Method => "wrong method",
            Self::Identity => "`==` where `equals` is meant",
            Self::ChangeInLoop => "collection changed while a loop walks it",
            Self::Link => "one link too many or too few",
            Self::Function => "wrong function",
            Self::NullTest => "missing null test",
            Self::Order => "pointers changed or freed in the wrong order",
            Self::LostResult => "result thrown away",
            Self::Size => "wrong size of a block",
            Self::UnsetField => "field never set",
            Self::Cast => "wrong cast in a comparator",
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::StringComparison | Self::Identity => Kind::Relational,
            Self::Field | Self::Pointer | Self::Reference | Self::Function | Self::Method | Self::Cast => {
                Kind::Variable
            }
            Self::Link | Self::NullTest | Self::LostResult | Self::Size | Self::ChangeInLoop => Kind::Term,
            Self::Order => Kind::Order,
            Self::UnsetField => Kind::Statement,
        }
    }
}

impl Outline<'_> {
    pub(crate) fn slip(&self, slip: Slip, span: Span, text: impl Into<String>, context: Span) -> Mutation {
        Mutation { slip: Some(slip), ..self.mutation(slip.kind(), span, text, context) }
    }

    /// The pairs of statements that follow each other in a block.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&Stmt, &Stmt)> {
        let inner = self.statements.iter().filter_map(|it| match &it.0.kind {
            StmtKind::Block(block) | StmtKind::Switch { body: block, .. } => Some(block),
            _ => None,
        });
        let blocks = self.functions().filter(|it| !it.modifiers.is_model && !is_check(&it.name.text));
        let blocks = blocks.filter_map(|function| function.body.as_ref()).chain(inner);
        let pairs = blocks.flat_map(|block| block.statements.iter().zip(block.statements.iter().skip(1)));
        pairs.filter(|(first, second)| {
            first.span.end <= second.span.start && self.may_edit(first) && self.may_edit(second)
        })
    }
}

/// The pointer that a statement frees.
pub(crate) fn freed_by(statement: &Stmt) -> Option<&Expr> {
    match &statement.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Call { name, arguments, .. }, .. }) if name.text == "free" => {
            arguments.first()
        }
        _ => None,
    }
}

pub(crate) fn slips(outline: &Outline) -> Vec<Mutation> {
    let has_pointers = outline.variables.iter().any(|variable| is_pointer(variable.ty));
    let (has_objects, mut found) = (outline.has_objects(), Vec::new());
    for spot in outline.spots.iter().filter(|spot| !outline.unit.is_expanded(spot.expr.span)) {
        functions(outline, spot, &mut found);
        if has_objects {
            objects::slips(outline, spot, &mut found);
        }
        if has_pointers {
            fields(outline, spot, &mut found);
            pointers(outline, spot, &mut found);
        }
    }
    if has_pointers || has_objects {
        exchanges(outline, &mut found);
    }
    found.retain(|slip| slip.span.text(outline.source) != slip.text);
    found
}

/// Another function of the library, or another of the program's own that takes the same pointers.
fn functions(outline: &Outline, spot: &Spot, found: &mut Vec<Mutation>) {
    let (name, span) = match &spot.expr.kind {
        ExprKind::Call { receiver: None, name, .. } => (&*name.text, name.span),
        ExprKind::Name(name) if outline.variable(spot.expr).is_none() => (&**name, spot.expr.span),
        _ => return,
    };
    let mut add = |other: &str| found.push(outline.slip(Slip::Function, span, other, spot.expr.span));
    let Some(own) = outline.function(name) else {
        return FAMILIES.iter().filter(|it| it.contains(&name)).flat_map(|it| *it).for_each(|other| add(other));
    };
    let is_alike = |other: &&Function| other.body.is_some() && objects::has_signature(other, own);
    if own.parameters.iter().any(|parameter| is_pointer(&parameter.ty)) {
        outline.functions().filter(is_alike).take(MAX_NAMES).for_each(|other| add(&other.name.text));
    }
}

/// Another field of like type, and one link fewer.
fn fields<'a>(outline: &Outline<'a>, spot: &Spot<'a>, found: &mut Vec<Mutation>) {
    let ExprKind::Member { object, name } = &spot.expr.kind else { return };
    let Some((whole, own)) = outline.type_of(object).zip(outline.type_of(spot.expr)) else { return };
    for other in outline.fields(whole).iter().filter(|field| are_alike(&field.ty, own)).take(MAX_NAMES) {
        found.push(outline.slip(Slip::Field, name.span, &other.name.text, spot.context()));
    }
    if let ExprKind::Unary { op_span, .. } = object.kind
        && outline.text(op_span) == "->"
        && pointee(own).is_some_and(|next| are_alike(next, whole))
    {
        found.push(outline.slip(Slip::Link, op_span.to(name.span), "", spot.context()));
    }
}

/// Another pointer or `NULL`, and one link more.
fn pointers<'a>(outline: &Outline<'a>, spot: &Spot<'a>, found: &mut Vec<Mutation>) {
    let (span, code) = (spot.expr.span, outline.text(spot.expr.span));
    let mut add = |slip, text: &str| found.push(outline.slip(slip, span, text, spot.context()));
    if code == "NULL" {
        let others = outline.visible_at(span.start).filter(|variable| is_pointer(variable.ty));
        return others.take(MAX_NAMES).for_each(|other| add(Slip::Pointer, &other.name.text));
    }
    let is_place = !matches!(spot.expr.kind, ExprKind::Call { .. } | ExprKind::Cast { .. });
    let Some(own) = outline.pointer_type_of(spot.expr).filter(|_| is_place) else { return };
    // `p` for `p->next` has a name of its own.
    let owner = code.rsplit_once("->").map(|(owner, _)| owner);
    outline
        .names_of_type(own, span.start)
        .into_iter()
        .filter(|&other| Some(other) != owner)
        .for_each(|other| add(Slip::Pointer, other));
    let is_passed = spot.parent.is_some_and(|parent| matches!(parent.kind, ExprKind::Call { .. }));
    if matches!(spot.role, Role::Value | Role::Initial) && !is_passed {
        add(Slip::Pointer, "NULL");
    }
    let is_starred = matches!(spot.expr.kind, ExprKind::Unary { op: UnaryOp::Deref, .. });
    let base = if is_starred { format!("({code})") } else { code.to_owned() };
    let fields = pointee(own).map(|node| outline.fields(node)).unwrap_or_default();
    for link in fields.iter().filter(|field| are_alike(&field.ty, own)).take(MAX_NAMES) {
        add(Slip::Link, &format!("{base}->{}", link.name.text));
    }
}

/// Two assignments of pointers change places, or a `free` and its neighbour do.
fn exchanges(outline: &Outline, found: &mut Vec<Mutation>) {
    let sets_pointer = |statement: &Stmt| match &statement.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Assign { target, .. }, .. }) => {
            outline.type_of(target).is_some_and(is_link)
        }
        StmtKind::Variables(variables) => variables.iter().any(|it| is_link(&it.ty) && it.value.is_some()),
        _ => false,
    };
    for (first, second) in outline.pairs() {
        let both = [first, second];
        let are_simple = both.iter().all(|it| matches!(it.kind, StmtKind::Expr(_) | StmtKind::Variables(_)));
        if are_simple && (both.into_iter().all(sets_pointer) || both.into_iter().any(|it| freed_by(it).is_some())) {
            let exchange = outline.exchange(Kind::Order, first.span, second.span, first.span);
            found.push(Mutation { slip: Some(Slip::Order), ..exchange });
        }
    }
}
