//! The syntax tree, one for both dialects.
//!
//! The parser has already resolved macros, `typedef`s and `struct` tags; every other name is still text.
//! Code that came from a macro has the span of the macro's whole use.
//! No path from a function down to a leaf has more than [`MAX_DEPTH`](crate::MAX_DEPTH) nodes, so a pass may recurse.

mod class;
mod contract;
mod expr;
mod stmt;
mod types;

pub use class::*;
pub use contract::*;
pub use expr::*;
pub use stmt::*;
pub use types::*;

use std::collections::{BTreeMap, BTreeSet};

use crate::Span;

/// One source file. The members of all its Java classes are listed together.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// In the order in which they end.
    pub items: Vec<Item>,
    /// In the order in which they begin.
    pub classes: Vec<Class>,
    /// The names that are written as a type, or before `::`.
    pub type_names: BTreeSet<String>,
    pub has_catch: bool,
    /// The types that a call such as `Collections.<T>emptyList()` spells out, by the place of the method's name.
    pub type_arguments: BTreeMap<Span, Vec<Type>>,
    pub static_imports: Vec<StaticImport>,
    /// The names of JUnit's tests. [`crate::TEST_ENTRY`] runs each by its position here.
    pub tests: Vec<String>,
    /// The tests that stand in the source itself, and the classes that hold nothing else.
    pub test_code: Vec<Span>,
    /// Every `struct`, indexed by [`TypeKind::Struct`].
    pub structs: Vec<Struct>,
    /// Every comment in source order, contracts among them.
    pub comments: Vec<Span>,
    pub defines: Vec<Define>,
    /// In source order.
    pub expansions: Vec<Expansion>,
    /// The first C number with the suffix `L`, whose width depends on the system.
    pub long_literal: Option<Span>,
    pub unchecked: Vec<Unchecked>,
    /// Where each supporting file lies, after the source.
    pub supporting: Vec<Span>,
}

impl Name {
    /// The name as it was written, without what sets the `static` names of a supporting file apart.
    pub fn written(&self) -> &str {
        crate::preprocess::linkage::as_written(&self.text)
    }
}

impl Unit {
    #[doc(hidden)]
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None })
    }

    /// Whether a span is in the source itself, and not in a supporting file or a test.
    pub fn is_own(&self, span: Span) -> bool {
        self.supporting.first().is_none_or(|first| span.start < first.start)
            && !self.test_code.iter().any(|test| test.contains(span))
    }

    /// The `#define`s that the code under `span` came from, in source order.
    pub fn defines_in(&self, span: Span) -> Vec<&Define> {
        let mut used: Vec<usize> = self.expansions_in(span).flat_map(|e| &e.defines).copied().collect();
        used.sort_unstable();
        used.dedup();
        used.into_iter().map(|index| &self.defines[index]).collect()
    }

    /// Whether `span` lies within the use of a macro, so that the text there is not the code itself.
    pub fn is_expanded(&self, span: Span) -> bool {
        self.expansions_in(span).any(|expansion| expansion.span.contains(span))
    }

    fn expansions_in(&self, span: Span) -> impl Iterator<Item = &Expansion> {
        let first = self.expansions.partition_point(|expansion| expansion.span.end <= span.start);
        self.expansions[first..].iter().take_while(move |expansion| expansion.span.start < span.end)
    }
}

#[derive(Clone, Debug)]
pub struct Define {
    pub name: Name,
    /// The replacement text.
    pub body: Span,
    /// The whole directive.
    pub span: Span,
}

/// One use of a macro in the program's text.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub span: Span,
    /// Indices into [`Unit::defines`]: the macro, and those that it used in turn.
    pub defines: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most items are functions, so a box would save nothing")]
pub enum Item {
    Function(Function),
    /// C globals, or Java fields.
    Variables(Vec<Variable>),
    /// The constants of a C `enum`.
    Enum(Vec<Enumerator>),
    Invariant(Clause),
    /// A block among the members of a Java class.
    Initialiser {
        is_static: bool,
        block: Block,
    },
}

impl Item {
    /// Whether it gives a new object's field a value, or runs code when the object is made.
    #[doc(hidden)]
    pub fn initialises_instance(&self) -> bool {
        match self {
            Self::Variables(fields) => fields.iter().any(|it| it.value.is_some() && !it.modifiers.is_static),
            other => matches!(other, Self::Initialiser { is_static: false, .. }),
        }
    }

    /// Whether it belongs to the specification, and not to the code.
    pub fn is_in_annotation(&self) -> bool {
        match self {
            Self::Function(function) => function.modifiers.is_model,
            Self::Variables(variables) => variables.iter().any(|it| it.modifiers.is_ghost || it.modifiers.is_model),
            Self::Enum(_) | Self::Initialiser { .. } => false,
            Self::Invariant(_) => true,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    /// The Java class that it is a member of.
    pub class: Option<String>,
    pub modifiers: Modifiers,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    pub throws: Vec<Type>,
    /// It is a record's constructor without parameters of its own, which sets the fields when it ends.
    pub is_compact: bool,
    /// A Java constructor, whose result is `void`, or a C function marked `//@ constructor`.
    pub is_constructor: bool,
    pub result: Type,
    pub parameters: Vec<Parameter>,
    /// The parameters end in `...`.
    pub is_variadic: bool,
    /// These two hold in every case of its contract.
    pub requires: Vec<Clause>,
    pub ensures: Vec<Clause>,
    pub contract: Box<Contract>,
    /// A prototype has none.
    pub body: Option<Block>,
    /// From the first modifier to the closing brace, without the contract.
    pub span: Span,
}

impl Function {
    /// A function that has no name, no parameters and no body.
    pub fn nameless() -> Self {
        let result = Type { kind: TypeKind::Void, span: Span::default() };
        Self::new(Name::default(), Modifiers::default(), result, Vec::new())
    }

    /// A function that has nothing yet but its head.
    pub(crate) fn new(name: Name, modifiers: Modifiers, result: Type, parameters: Vec<Parameter>) -> Self {
        Function {
            span: name.span,
            name,
            class: None,
            annotations: Vec::new(),
            type_parameters: Vec::new(),
            throws: Vec::new(),
            is_compact: false,
            modifiers,
            is_constructor: false,
            result,
            parameters,
            is_variadic: false,
            requires: Vec::new(),
            ensures: Vec::new(),
            contract: Box::default(),
            body: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// Empty where a prototype gives none.
    pub name: Name,
    /// As written: a C array has not yet decayed to a pointer.
    pub ty: Type,
    /// JML's `nullable`.
    pub is_nullable: bool,
    /// C's `restrict`.
    pub is_restrict: bool,
    /// The parameter itself is `const` or `final`.
    pub is_const: bool,
    /// It is a C pointer or array whose elements are `const`, and are no pointers themselves.
    pub has_const_elements: bool,
    pub span: Span,
}

impl Parameter {
    pub(crate) fn new(name: Name, ty: Type, span: Span) -> Self {
        Parameter { name, ty, is_nullable: false, is_restrict: false, is_const: false, has_const_elements: false, span }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub is_static: bool,
    pub is_extern: bool,
    pub is_public: bool,
    /// `private` or `protected`.
    pub is_private: bool,
    pub is_protected: bool,
    pub is_abstract: bool,
    /// A field that JML calls `nullable`.
    pub is_nullable: bool,
    /// `final`, or a `const` that applies to the variable itself and not to what it points at.
    pub is_const: bool,
    /// A variable that is declared in an annotation, and that only annotations can use.
    pub is_ghost: bool,
    /// A model method or field of JML, or a predicate or logic function of ACSL.
    pub is_model: bool,
}

/// One declarator: `int a = 1, b[2];` has two.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub modifiers: Modifiers,
    /// May be an [`ExprKind::List`].
    pub value: Option<Expr>,
    /// From the name to the end of the value.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Enumerator {
    /// The number of its [`TypeKind::Enum`].
    pub enumeration: usize,
    pub name: Name,
    pub value: Option<Expr>,
}

/// One clause of a contract.
#[derive(Clone, Debug)]
pub struct Clause {
    pub condition: Expr,
    /// From the keyword to the end of the condition.
    pub span: Span,
}
