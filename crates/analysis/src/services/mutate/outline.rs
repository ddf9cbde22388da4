//! A flat list of what may be edited in a program: its expressions, statements and declarations.

use super::{Kind, Mutation};
use crate::base::session::{Session, Spelling};
use faultline_ir::Semantics;
use faultline_syntax::ast::ClassKind;
use faultline_syntax::ast::{
    BinaryOp, Expr, ExprKind, Item, Loop, LoopKind, Name, Stmt, StmtKind, Type, TypeKind, UnaryOp, Unit, Variable,
};
use faultline_syntax::{Dialect, LineIndex, Span};
use std::collections::BTreeSet;

/// The most macros that are edited. Each one's body is parsed by itself, at a cost that grows with the file.
const MAX_MACROS: usize = 200;

/// The methods of Java's library whose arguments are indexes.
const TAKE_POSITIONS: &[&str] = &["charAt", "deleteCharAt", "get", "subList", "substring"];

/// The syntax that an [`Outline`] points into.
pub(crate) struct Parsed<'a> {
    source: &'a str,
    dialect: Dialect,
    unit: Unit,
    /// The macros that stand for an expression, by name.
    macros: Vec<(Name, Expr)>,
}

pub(crate) struct Outline<'a> {
    pub(crate) source: &'a str,
    semantics: &'static Semantics,
    pub(crate) spelling: &'static Spelling,
    pub(crate) unit: &'a Unit,
    pub(crate) lines: LineIndex,
    /// The expressions, each before its parts. The use of a macro is a single spot, and the macro's body has spots of
    /// its own.
    pub(crate) spots: Vec<Spot<'a>>,
    /// The statements, each with whether it stands in a block. If not, it is the lone body of an `if` or a loop.
    pub(crate) statements: Vec<(&'a Stmt, bool)>,
    /// The statements that only specify, which are never edited.
    checks: Vec<Span>,
    pub(crate) variables: Vec<Declared<'a>>,
    /// The macros and `enum` constants that stand for a value.
    pub(crate) constants: Vec<&'a str>,
}

/// An expression in its place.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub(crate) expr: &'a Expr,
    pub(crate) role: Role,
    pub(crate) parent: Option<&'a Expr>,
}

impl Spot<'_> {
    /// The code that is quoted to show a change of this expression.
    pub(super) fn context(&self) -> Span {
        self.parent.unwrap_or(self.expr).span
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The whole test of an `if`, a loop or a `?:`.
    Condition,
    /// An operand of `&&`, `||` or `!`.
    Clause,
    /// An operand of any other operator.
    Operand,
    Index,
    /// What a declaration gives its variable.
    Initial,
    /// What is assigned, passed or returned.
    Value,
    /// What is assigned to, indexed, or has its address taken.
    Target,
    /// Evaluated for its effect.
    Effect,
}

#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub(crate) name: &'a Name,
    pub(crate) ty: &'a Type,
    pub(crate) class: Class,
    pub(crate) scope: Span,
    /// The variable's declaration. A parameter has none.
    pub(crate) variable: Option<&'a Variable>,
}

/// Variables of one class can stand in for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Number,
    Truth,
    Array,
    Other,
}

impl Class {
    pub(crate) fn of(ty: &Type) -> Self {
        match ty.kind {
            TypeKind::Char
            | TypeKind::Int { .. }
            | TypeKind::Long { .. }
            | TypeKind::Enum(_)
            | TypeKind::Float
            | TypeKind::Double => Self::Number,
            TypeKind::Class { .. } if matches!(super::types::class_name(ty), Some("Integer" | "Long" | "Double")) => {
                Self::Number
            }
            TypeKind::Bool => Self::Truth,
            TypeKind::Array { .. } | TypeKind::Pointer(_) => Self::Array,
            _ => Self::Other,
        }
    }
}

impl<'a> Parsed<'a> {
    /// Parses a text of the session's program.
    pub(crate) fn of(session: &Session, source: &'a str) -> Self {
        Self::new(source, session.program.dialect, session.parse(source))
    }

    pub(super) fn new(source: &'a str, dialect: Dialect, unit: Unit) -> Self {
        let used: BTreeSet<_> = unit.expansions.iter().flat_map(|expansion| &expansion.defines).collect();
        let macros = unit.defines.iter().enumerate().filter(|(_, define)| unit.is_own(define.span));
        let macros = macros.filter(|(index, define)| {
            let has_parameters = source[define.name.span.end as usize..].starts_with('(');
            !has_parameters && (used.contains(index) || define.body.text(source).parse::<i64>().is_ok())
        });
        let macros = macros.take(MAX_MACROS).filter_map(|(_, define)| {
            // The padding makes the spans in the parsed body the same as in the file.
            let padded = " ".repeat(define.body.start as usize) + define.body.text(source);
            Some((define.name.clone(), faultline_syntax::parse_claim(&padded, dialect).ok()?))
        });
        Self { source, dialect, macros: macros.collect(), unit }
    }

    pub(crate) fn outline(&self) -> Outline<'_> {
        let mut outline = Outline {
            source: self.source,
            semantics: Semantics::of(self.dialect),
            spelling: Spelling::of(self.dialect),
            unit: &self.unit,
            lines: LineIndex::new(self.source),
            spots: Vec::new(),
            statements: Vec::new(),
            checks: Vec::new(),
            variables: Vec::new(),
            constants: Vec::new(),
        };
        for (name, body) in &self.macros {
            outline.constants.push(&name.text);
            outline.add_expr(body, Role::Value, None);
        }
        for item in &self.unit.items {
            outline.add_item(item);
        }
        outline
    }
}

impl<'a> Outline<'a> {
    /// Whether the language has references to objects, where C has pointers.
    pub(crate) fn has_objects(&self) -> bool {
        !self.semantics.pointers_are_addresses
    }

    pub(crate) fn text(&self, span: Span) -> &'a str {
        span.text(self.source)
    }

    pub(crate) fn mutation(&self, kind: Kind, span: Span, text: impl Into<String>, context: Span) -> Mutation {
        Mutation {
            kind,
            slip: None,
            line: self.lines.line(span.start),
            span,
            text: text.into(),
            context: context.to(span),
        }
    }

    /// The mutation that puts other text in place of a whole expression.
    pub(crate) fn replacement(&self, kind: Kind, spot: &Spot, text: impl Into<String>) -> Mutation {
        self.mutation(kind, spot.expr.span, text, spot.context())
    }

    /// The mutation that exchanges the code at two places. `first` must end before `second` starts.
    pub(crate) fn exchange(&self, kind: Kind, first: Span, second: Span, context: Span) -> Mutation {
        let between = self.text(Span::new(first.end, second.start));
        self.mutation(kind, first.to(second), [self.text(second), between, self.text(first)].concat(), context)
    }

    /// The variables that can be named at an offset, innermost first.
    pub(crate) fn visible_at(&self, offset: u32) -> impl Iterator<Item = &Declared<'a>> {
        self.variables.iter().rev().filter(move |variable| variable.scope.contains(Span::at(offset)))
    }

    /// The variable that an expression is the bare name of.
    pub(crate) fn variable(&self, expr: &Expr) -> Option<&Declared<'a>> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        self.visible_at(expr.span.start).find(|variable| variable.name.text == *name)
    }

    /// Whether some code holds an assertion, which an edit must neither drop nor jump over.
    pub(crate) fn has_check(&self, code: Span) -> bool {
        self.checks.iter().any(|&check| code.contains(check))
    }

    pub(crate) fn may_edit(&self, statement: &Stmt) -> bool {
        !self.unit.is_expanded(statement.span) && !is_only_a_check(statement)
    }

    fn add_item(&mut self, item: &'a Item) {
        match item {
            _ if item.is_in_annotation() => {}
            Item::Function(function) => {
                let Some(body) = function.body.as_ref().filter(|_| !is_check(&function.name.text)) else { return };
                for parameter in &function.parameters {
                    self.declare(&parameter.name, &parameter.ty, body.span, None);
                }
                for statement in &body.statements {
                    self.add_statement(statement, true, body.span);
                }
            }
            Item::Variables(variables) => {
                let class = self
                    .unit
                    .owner(item)
                    .map(|class| &self.unit.classes[class])
                    .filter(|it| it.outer.is_some() || it.kind != ClassKind::Class);
                let file = class.map_or(Span::new(0, self.source.len() as u32), |class| class.span);
                self.add_variables(variables, file, self.semantics.globals_are_visible_throughout);
            }
            Item::Enum(constants) => self.constants.extend(constants.iter().map(|each| each.name.text.as_str())),
            Item::Initialiser { block, .. } => self.add_block(block),
            Item::Invariant(_) => {}
        }
    }

    fn declare(&mut self, name: &'a Name, ty: &'a Type, scope: Span, variable: Option<&'a Variable>) {
        self.variables.push(Declared { name, ty, class: Class::of(ty), scope, variable });
    }

    fn add_variables(&mut self, variables: &'a [Variable], block: Span, are_visible_throughout: bool) {
        for variable in variables {
            if let Some(value) = &variable.value {
                self.add_expr(value, Role::Initial, None);
            }
            let scope = if are_visible_throughout { block } else { Span::new(variable.span.end + 1, block.end) };
            self.declare(&variable.name, &variable.ty, scope, Some(variable));
        }
    }

    fn add_statement(&mut self, statement: &'a Stmt, in_block: bool, block: Span) {
        if !self.may_edit(statement) {
            self.checks.extend(is_only_a_check(statement).then_some(statement.span));
            return;
        }
        self.statements.push((statement, in_block));
        match &statement.kind {
            StmtKind::Block(inner) => self.add_block(inner),
            StmtKind::Try(attempt) => {
                attempt.resources.iter().for_each(|resource| self.add_statement(resource, false, attempt.body.span));
                let catches = attempt.catches.iter().map(|catch| &catch.body);
                [&attempt.body]
                    .into_iter()
                    .chain(catches)
                    .chain(&attempt.finally)
                    .for_each(|block| self.add_block(block));
            }
            StmtKind::Variables(variables) => self.add_variables(variables, block, false),
            StmtKind::Expr(expr) => self.add_expr(expr, Role::Effect, None),
            StmtKind::Return(Some(value)) | StmtKind::Yield(value) => self.add_expr(value, Role::Value, None),
            StmtKind::If { branches, otherwise } => {
                for branch in branches {
                    self.add_expr(&branch.condition, Role::Condition, None);
                    self.add_statement(&branch.body, false, block);
                }
                if let Some(body) = otherwise {
                    self.add_statement(body, false, block);
                }
            }
            StmtKind::Switch { value, body } => {
                self.add_expr(value, Role::Value, None);
                for it in &body.statements {
                    self.add_statement(it, true, body.span);
                }
            }
            StmtKind::Case(Some(value)) => self.add_expr(value, Role::Value, None),
            StmtKind::Loop(repeated) => self.add_loop(repeated, statement.span),
            StmtKind::Labeled { body, .. } => self.add_statement(body, false, block),
            _ => {}
        }
    }

    fn add_block(&mut self, block: &'a faultline_syntax::ast::Block) {
        block.statements.iter().for_each(|statement| self.add_statement(statement, true, block.span));
    }

    fn add_loop(&mut self, repeated: &'a Loop, span: Span) {
        match &repeated.kind {
            LoopKind::While(condition) | LoopKind::DoWhile(condition) => {
                self.add_expr(condition, Role::Condition, None)
            }
            LoopKind::For { start, condition, step } => {
                match start.as_ref().map(|start| &start.kind) {
                    Some(StmtKind::Variables(variables)) => self.add_variables(variables, span, false),
                    Some(StmtKind::Expr(start)) => self.add_expr(start, Role::Effect, None),
                    _ => {}
                }
                if let Some(condition) = condition {
                    self.add_expr(condition, Role::Condition, None);
                }
                if let Some(step) = step {
                    self.add_expr(step, Role::Effect, None);
                }
            }
            LoopKind::ForEach { variable, array } => {
                self.add_expr(array, Role::Target, None);
                self.declare(&variable.name, &variable.ty, repeated.body.span, None);
            }
        }
        self.add_statement(&repeated.body, false, span);
    }

    fn add_expr(&mut self, expr: &'a Expr, role: Role, parent: Option<&'a Expr>) {
        let mut pending = vec![Spot { expr, role, parent }];
        while let Some(spot) = pending.pop() {
            if matches!(&spot.expr.kind, ExprKind::Call { name, .. } if is_check(&name.text)) {
                continue;
            }
            self.spots.push(spot);
            if let ExprKind::Switch { body, .. } = &spot.expr.kind {
                self.add_block(body);
            }
            if !self.unit.is_expanded(spot.expr.span) {
                let parts = parts(spot.expr).into_iter().rev();
                // In `p->x`, what follows `p` is only `p->`, which is no code to quote.
                let parent = if self.text(spot.expr.span).ends_with("->") { spot.parent } else { Some(spot.expr) };
                pending.extend(parts.map(|(expr, role)| Spot { expr, role, parent }));
            }
        }
    }
}

fn parts(expr: &Expr) -> Vec<(&Expr, Role)> {
    match &expr.kind {
        ExprKind::Unary { op: UnaryOp::Not, operand, .. } => vec![(operand, Role::Clause)],
        ExprKind::Unary { op: UnaryOp::AddressOf | UnaryOp::Deref, operand, .. } => vec![(operand, Role::Target)],
        ExprKind::Unary { operand, .. } | ExprKind::Cast { operand, .. } => vec![(operand, Role::Operand)],
        ExprKind::Binary { op, left, right, .. } => {
            let role = if matches!(op, BinaryOp::And | BinaryOp::Or) { Role::Clause } else { Role::Operand };
            vec![(left, role), (right, role)]
        }
        ExprKind::Assign { target, value, .. } => vec![(target, Role::Target), (value, Role::Value)],
        ExprKind::Step { target, .. } | ExprKind::Member { object: target, .. } => vec![(target, Role::Target)],
        ExprKind::Conditional { condition, then, otherwise } => {
            vec![(condition, Role::Condition), (then, Role::Value), (otherwise, Role::Value)]
        }
        ExprKind::Index { array, index } => vec![(array, Role::Target), (index, Role::Index)],
        ExprKind::Comma(parts) => parts.iter().map(|part| (part, Role::Effect)).collect(),
        ExprKind::Call { receiver: Some(object), name, arguments } if TAKE_POSITIONS.contains(&&*name.text) => {
            [(&**object, Role::Target)].into_iter().chain(arguments.iter().map(|it| (it, Role::Index))).collect()
        }
        ExprKind::Call { receiver: object, arguments, .. } | ExprKind::New { outer: object, arguments, .. } => {
            object.iter().map(|it| (&**it, Role::Target)).chain(arguments.iter().map(|it| (it, Role::Value))).collect()
        }
        ExprKind::InstanceOf { operand: value, .. } | ExprKind::Switch { value, .. } => vec![(value, Role::Value)],
        ExprKind::CallThrough { callee, arguments } => {
            [(&**callee, Role::Target)].into_iter().chain(arguments.iter().map(|it| (it, Role::Value))).collect()
        }
        ExprKind::List(elements) => elements.iter().map(|element| (&element.value, Role::Initial)).collect(),
        ExprKind::NewArray { lengths, values, .. } => {
            lengths.iter().chain(values.as_deref()).map(|part| (part, Role::Value)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a C function is part of the specification, as `assert` is.
pub(super) fn is_check(function: &str) -> bool {
    let name = function.trim_start_matches("__VERIFIER_").trim_start_matches('_');
    matches!(name, "assert" | "assert_fail" | "assume" | "assume_abort_if_not" | "error" | "reach_error")
}

/// Whether a statement does nothing but specify, as `if (x < 0) reach_error();` does.
pub(super) fn is_only_a_check(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Assert { .. } | StmtKind::Assume(_) => true,
        StmtKind::Expr(Expr { kind: ExprKind::Call { name, .. }, .. }) => is_check(&name.text) || name.text == "abort",
        StmtKind::Block(block) => !block.statements.is_empty() && block.statements.iter().all(is_only_a_check),
        StmtKind::Labeled { body, .. } => is_only_a_check(body),
        StmtKind::If { branches, otherwise: None } => branches.iter().all(|branch| is_only_a_check(&branch.body)),
        StmtKind::Loop(repeated) => is_only_a_check(&repeated.body),
        _ => false,
    }
}
