//! Java's classes. Their members are items of the unit, and belong to the class whose span holds them.

use super::{Expr, Item, Modifiers, Name, Parameter, Type, Unit};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Class {
    /// Empty for an anonymous class or a lambda.
    pub name: Name,
    pub kind: ClassKind,
    /// The position of the class around this one.
    pub outer: Option<usize>,
    pub modifiers: Modifiers,
    pub annotations: Vec<Annotation>,
    pub type_parameters: Vec<TypeParameter>,
    pub extends: Option<Type>,
    /// For an interface, those that it extends.
    pub implements: Vec<Type>,
    /// The head of a record. Each is among the items as a field too.
    pub components: Vec<Parameter>,
    /// The constants of an enum. Each is among the items as a static field too.
    pub constants: Vec<Name>,
    /// Present if it is declared inside code: the words in it that may name a local variable around it.
    pub free_names: Option<Vec<String>>,
    /// Of an anonymous class, only the braces.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Anonymous,
    /// It has one method, whose name is its arrow. Without braces, its body is a `return`.
    Lambda,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Name,
    pub bounds: Vec<Type>,
}

/// Such as `@Test(timeout = 100)`. Only those of JUnit keep their arguments.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub name: Name,
    /// An argument without a name is called `value`.
    pub arguments: Vec<(String, Expr)>,
}

/// `import static java.lang.Math.max`, or with no member `Math.*`.
#[derive(Clone, Debug)]
pub struct StaticImport {
    pub class: Vec<Name>,
    pub member: Option<Name>,
}

impl Unit {
    /// The position of the class that an item is a member of.
    pub fn owner(&self, item: &Item) -> Option<usize> {
        self.class_at(match item {
            Item::Function(function) => function.name.span.start,
            Item::Variables(variables) => variables.first()?.name.span.start,
            Item::Invariant(clause) => clause.span.start,
            Item::Initialiser { block, .. } => block.span.start,
            Item::Enum(_) => return None,
        })
    }

    /// The position of the innermost class that holds an offset.
    pub fn class_at(&self, offset: u32) -> Option<usize> {
        let last_begun = self.classes.partition_point(|class| class.span.start <= offset).checked_sub(1);
        let mut around = std::iter::successors(last_begun, |&index| self.classes[index].outer);
        around.find(|&index| offset < self.classes[index].span.end)
    }
}
