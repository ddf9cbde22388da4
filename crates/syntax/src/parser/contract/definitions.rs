//! What annotations declare: ghost variables, model methods, and ACSL's predicates and logic functions.

use super::Contract;
use crate::ast::{Block, Function, Item, Modifiers, Parameter, StmtKind, Type, TypeKind, Variable};
use crate::clause_words::{ClauseWord, clause_word};
use crate::parser::advice::unsupported;
use crate::parser::{Mode, Parsed, Parser};
use crate::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn at_definition(&self) -> bool {
        use ClauseWord::*;
        matches!(clause_word(&self.peek().text), Some(Ghost | Model | Definition | Axiomatic))
    }

    /// A model method takes the clauses that wait in `contract`.
    pub(super) fn definition(&mut self, contract: &mut Contract) -> Parsed<()> {
        let (keyword, known) = (self.bump(), self.unit.items.len());
        match &*keyword.text {
            "axiomatic" => return self.axiomatic(keyword.span),
            "model" if self.is("import") || self.is_c() => drop(self.skip_unchecked(keyword.span)?),
            "ghost" | "model" if self.is_java() => self.java_specification_member(keyword.span, contract)?,
            "ghost" => self.in_mode(Mode::Ghost, |p| p.c_item(&mut Contract::default()))?,
            _ => self.logic_function(keyword.span, keyword.is("logic"))?,
        }
        let mut ghost_function = None;
        for item in &mut self.unit.items[known..] {
            let mark = |modifiers: &mut Modifiers| {
                (modifiers.is_ghost, modifiers.is_model) = (keyword.is("ghost"), !keyword.is("ghost"));
            };
            match item {
                Item::Variables(variables) => variables.iter_mut().for_each(|it| mark(&mut it.modifiers)),
                Item::Function(function) if keyword.is("ghost") => ghost_function = Some(function.name.span),
                Item::Function(function) => mark(&mut function.modifiers),
                Item::Enum(_) | Item::Invariant(_) | Item::Initialiser { .. } => {}
            }
        }
        ghost_function.map_or(Ok(()), |span| self.fail(unsupported(span, "Ghost functions")))
    }

    fn java_specification_member(&mut self, start: Span, contract: &mut Contract) -> Parsed<()> {
        let mut modifiers = Modifiers::default();
        while let Some(ClauseWord::Modifier(modifier)) =
            clause_word(&self.peek().text).filter(|_| self.starts_clause(0))
        {
            modifiers.is_static |= self.is("static");
            contract.add(modifier, self.bump().span);
        }
        self.in_mode(Mode::Ghost, |p| p.method_or_field(start, modifiers, contract))
    }

    /// Its definitions can be used, but nothing checks its axioms.
    fn axiomatic(&mut self, keyword: Span) -> Parsed<()> {
        self.name()?;
        self.expect("{")?;
        self.leave_unchecked(keyword, "`axiomatic` blocks are not checked.".into());
        while !self.eat("}") {
            match clause_word(&self.peek().text) {
                Some(ClauseWord::Definition) => self.nested(|p| p.definition(&mut Contract::default()))?,
                Some(ClauseWord::Unchecked) => {
                    self.bump();
                    self.skip_formula()?;
                    self.end_clause()?;
                }
                _ => return self.expected("`logic`, `predicate`, `axiom` or `}`"),
            }
        }
        Ok(())
    }

    /// `logic integer f(integer n) = ...;` reads as a function that returns that. One without `=` has no body.
    fn logic_function(&mut self, start: Span, has_type: bool) -> Parsed<()> {
        let result = if has_type { self.logic_type()? } else { Type { kind: TypeKind::Bool, span: start } };
        let (name, labels) = (self.name()?, self.labels()?);
        let parameters = if self.is("(") { self.parenthesised(Self::logic_parameter)? } else { Vec::new() };
        let mut function = Function::new(name, Modifiers::default(), result, parameters);
        if self.is("{") {
            self.skip_inductive_cases(start)?;
        } else {
            function.body = self.logic_body(labels.iter().map(|label| label.text.clone()).collect())?;
            self.end_clause()?;
        }
        function.span = self.since(start);
        self.unit.items.push(Item::Function(function));
        Ok(())
    }

    fn logic_body(&mut self, labels: Vec<String>) -> Parsed<Option<Block>> {
        if self.eat("reads") {
            return self.skip_formula().map(|()| None);
        }
        if !self.eat("=") {
            return Ok(None);
        }
        // With one label, a definition is about the state in which it is used. With more it relates several.
        let has_one_state = labels.len() <= 1;
        self.own_labels = labels;
        let value = self.nested(|p| p.child(Self::expression));
        self.own_labels.clear();
        let value = value?;
        let span = value.span;
        Ok(has_one_state.then(|| Block { statements: vec![*self.finish(span, StmtKind::Return(Some(value)))], span }))
    }

    fn skip_inductive_cases(&mut self, keyword: Span) -> Parsed<()> {
        self.bump();
        while self.eat("case") {
            self.skip_formula()?;
            self.end_clause()?;
        }
        self.leave_unchecked(keyword, "`inductive` predicates are not checked.".into());
        self.expect("}")
    }

    fn logic_parameter(&mut self) -> Parsed<Parameter> {
        let base = self.base_type()?;
        self.logic_declarator(base)
    }

    fn logic_type(&mut self) -> Parsed<Type> {
        let base = self.base_type()?;
        self.pointers_to(base)
    }

    /// A type of the dialect, or one of the logic's own.
    pub(in crate::parser) fn base_type(&mut self) -> Parsed<Type> {
        let kind = match &*self.peek().text {
            _ if self.is_java() => return self.java_type(),
            "integer" => TypeKind::Integer,
            "real" => TypeKind::Double,
            "boolean" => TypeKind::Bool,
            _ if self.is_c_type_start(self.peek()) => return Ok(self.specifiers()?.ty),
            // ACSL's own types, which `type` declares.
            _ if self.is_name(self.peek()) && self.is_name(self.ahead(1)) => TypeKind::Unsupported("logic types"),
            _ => return self.expected("a type and a name, such as `int k`"),
        };
        Ok(Type { kind, span: self.bump().span })
    }

    fn pointers_to(&mut self, mut ty: Type) -> Parsed<Type> {
        while self.is_c() && self.eat("*") {
            ty = Type { span: self.since(ty.span), kind: TypeKind::Pointer(Box::new(ty)) };
            self.check_type_depth(&ty)?;
        }
        Ok(ty)
    }

    /// `k`, `*a` or `a[]`.
    pub(super) fn logic_declarator(&mut self, base: Type) -> Parsed<Parameter> {
        let mut ty = self.pointers_to(base)?;
        let name = self.name()?;
        if self.is("[") && self.ahead(1).is("]") {
            self.at += 2;
            ty = Type { span: ty.span, kind: TypeKind::Pointer(Box::new(ty)) };
        }
        let span = name.span;
        Ok(Parameter::new(name, ty, span))
    }

    /// What follows JML's `old`.
    pub(super) fn old_declaration(&mut self) -> Parsed<Vec<Variable>> {
        let base = self.base_type()?;
        self.separated(|p| {
            let Parameter { name, ty, span, .. } = p.logic_declarator(base.clone())?;
            if !p.is("=") {
                return p.fail(Diagnostic::error(span, "An `old` declaration needs a value."));
            }
            p.variable(name, ty, Modifiers::default())
        })
    }
}
