//! Trees as short text, with their structure made plain.

use faultline_syntax::ast::{Expr, ExprKind, LoopKind, Stmt, StmtKind, Type, TypeKind};

pub(crate) fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(" ")
}

fn int(bits: u8, signed: bool) -> String {
    format!("{}{bits}", if signed { 'i' } else { 'u' })
}

pub(crate) fn ty(t: &Type) -> String {
    match &t.kind {
        &TypeKind::Int { bits, signed } => int(bits, signed),
        &TypeKind::Long { signed } => int(64, signed),
        TypeKind::Class { path, .. } => path.iter().map(|name| name.text.as_str()).collect::<Vec<_>>().join("."),
        TypeKind::Enum(_) => "enum".into(),
        TypeKind::Function { result, parameters } => {
            format!("({})->{}", parameters.iter().map(ty).collect::<Vec<_>>().join(","), ty(result))
        }
        TypeKind::Pointer(inner) => format!("*{}", ty(inner)),
        TypeKind::Array { element, length } => format!("[{}]{}", maybe(length.as_deref()), ty(element)),
        other => format!("{other:?}"),
    }
}

fn maybe(e: Option<&Expr>) -> String {
    e.map(expr).unwrap_or_default()
}

pub(crate) fn expr(e: &Expr) -> String {
    match &e.kind {
        ExprKind::Int { value, bits: 32, signed: true } => value.to_string(),
        &ExprKind::Int { value, bits, signed } => format!("{value}{}", int(bits, signed)),
        ExprKind::String(bytes) => format!("{:?}", String::from_utf8_lossy(bytes)),
        ExprKind::Name(name) => name.clone(),
        ExprKind::Unary { op, operand, .. } => format!("({op:?} {})", expr(operand)),
        ExprKind::Binary { op, left, right, .. } => format!("({op:?} {} {})", expr(left), expr(right)),
        ExprKind::Assign { op, target, value, .. } => {
            format!("({}= {} {})", op.map(|op| format!("{op:?}")).unwrap_or_default(), expr(target), expr(value))
        }
        ExprKind::Step { op, is_prefix, target, .. } => {
            format!("({}{op:?} {})", if *is_prefix { "Pre" } else { "Post" }, expr(target))
        }
        ExprKind::Conditional { condition, then, otherwise } => {
            format!("(? {} {} {})", expr(condition), expr(then), expr(otherwise))
        }
        ExprKind::Comma(all) => format!("(, {})", list(all, expr)),
        ExprKind::Cast { ty: t, operand } => format!("(as {} {})", ty(t), expr(operand)),
        ExprKind::Call { receiver, name, arguments } => {
            format!(
                "{}{}({})",
                receiver.as_ref().map(|r| expr(r) + ".").unwrap_or_default(),
                name.text,
                list(arguments, expr)
            )
        }
        ExprKind::Index { array, index } => format!("{}[{}]", expr(array), expr(index)),
        ExprKind::Member { object, name } => format!("{}.{}", expr(object), name.text),
        ExprKind::SizeOfType(t) => format!("(sizeof type {})", ty(t)),
        ExprKind::SizeOf(operand) => format!("(sizeof {})", expr(operand)),
        ExprKind::List(elements) => format!("{{{}}}", list(elements, |element| expr(&element.value))),
        ExprKind::NewArray { ty: t, lengths, values } => {
            format!("(new {} {}{})", ty(t), list(lengths, expr), maybe(values.as_deref()))
        }
        ExprKind::New { class, arguments, .. } => format!("(new {} {})", ty(class), list(arguments, expr)),
        ExprKind::Statements(block) => format!("({{{}}})", list(&block.statements, stmt)),
        ExprKind::Old(operand) => format!("(Old {})", expr(operand)),
        ExprKind::Quantified { quantifier, variables, range, body } => {
            let variables = list(variables, |v| format!("{}:{}", v.name.text, ty(&v.ty)));
            format!("({quantifier:?} {variables}; {}; {})", maybe(range.as_deref()), expr(body))
        }
        other => format!("{other:?}"),
    }
}

pub(crate) fn stmt(s: &Stmt) -> String {
    match &s.kind {
        StmtKind::Throw(exception) => format!("(throw {})", expr(exception)),
        StmtKind::Yield(value) => format!("(yield {})", expr(value)),
        StmtKind::Class(index) => format!("(class {index})"),
        StmtKind::Try(it) => format!("(try {{{}}} {} catches)", list(&it.body.statements, stmt), it.catches.len()),
        StmtKind::Block(block) => format!("{{{}}}", list(&block.statements, stmt)),
        StmtKind::Variables(all) => list(all, |v| {
            format!(
                "{}:{}{}",
                v.name.text,
                ty(&v.ty),
                v.value.as_ref().map(|e| format!("={}", expr(e))).unwrap_or_default()
            )
        }),
        StmtKind::Enum(all) => format!("enum[{}]", list(all, |constant| constant.name.text.clone())),
        StmtKind::Expr(e) => expr(e),
        StmtKind::If { branches, otherwise } => {
            let branches = list(branches, |branch| format!("{}:{}", expr(&branch.condition), stmt(&branch.body)));
            format!("if[{branches}{}]", otherwise.as_ref().map(|s| format!(" else:{}", stmt(s))).unwrap_or_default())
        }
        StmtKind::Switch { value, body } => format!("switch[{} {}]", expr(value), list(&body.statements, stmt)),
        StmtKind::Case(value) => format!("case[{}]", maybe(value.as_ref())),
        StmtKind::Loop(l) => {
            let head = match &l.kind {
                LoopKind::While(condition) => format!("while[{}", expr(condition)),
                LoopKind::DoWhile(condition) => format!("do[{}", expr(condition)),
                LoopKind::For { start, condition, step } => {
                    format!(
                        "for[{};{};{}",
                        list(start.as_slice(), stmt),
                        maybe(condition.as_ref()),
                        maybe(step.as_ref())
                    )
                }
                LoopKind::ForEach { variable, array } => format!("each[{} {}", variable.name.text, expr(array)),
            };
            let invariants: String =
                l.invariants.iter().map(|clause| format!(" inv:{}", expr(&clause.condition))).collect();
            format!("{head}{invariants} {}]", stmt(&l.body))
        }
        StmtKind::Break(label) => format!("break[{}]", list(label.as_slice(), |name| name.text.clone())),
        StmtKind::Continue(label) => format!("continue[{}]", list(label.as_slice(), |name| name.text.clone())),
        StmtKind::Return(value) => format!("return[{}]", maybe(value.as_ref())),
        StmtKind::Goto(label) => format!("goto[{}]", label.text),
        StmtKind::Labeled { label, body } => format!("{}:{}", label.text, stmt(body)),
        StmtKind::Assert { condition, .. } => format!("assert[{}]", expr(condition)),
        StmtKind::Assume(condition) => format!("assume[{}]", expr(condition)),
        StmtKind::Show(shown) => format!("show[{}]", shown.iter().map(expr).collect::<Vec<_>>().join(" ")),
        StmtKind::Ghost(statements) => format!("ghost[{}]", statements.iter().map(stmt).collect::<Vec<_>>().join(" ")),
        StmtKind::Empty => ";".into(),
    }
}

/// Checks how the statements of a function's body are read.
#[track_caller]
pub(crate) fn check(dialect: faultline_syntax::Dialect, statements: &str, expected: &str) {
    let unit = crate::clean(&format!("void f() {{\n{statements}\n}}"), dialect);
    assert_eq!(list(crate::body(&unit), stmt), expected, "{statements}");
}
