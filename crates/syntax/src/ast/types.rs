//! Types as they are written.

use super::{Expr, Name};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Void,
    /// `boolean`, `_Bool` or `bool`.
    Bool,
    /// Java's `char` or C's plain `char`: a number that is shown as a character.
    Char,
    /// Every other integer type, `long long` and `int32_t` among them.
    Int {
        bits: u8,
        signed: bool,
    },
    /// C's `long`, `size_t` and their kin, which have 64 bits only on some systems.
    Long {
        signed: bool,
    },
    /// A C `enum`, by its number in the file. Its [`Enumerator`](super::Enumerator)s decide what integer type it is.
    Enum(usize),
    /// JML's `\bigint` and ACSL's `integer`.
    Integer,
    Float,
    Double,
    Pointer(Box<Type>),
    /// `int a[2][3]` is an array of 2 arrays of 3. A Java array has no length.
    Array {
        element: Box<Type>,
        length: Option<Box<Expr>>,
    },
    /// A C function, as what a pointer points to.
    Function {
        result: Box<Type>,
        parameters: Vec<Type>,
    },
    /// An index into [`Unit::structs`](super::Unit::structs).
    Struct(usize),
    /// Java's `var`: the type of the initial value.
    Inferred,
    /// A C type that is not declared in the file: `pthread_t`, `pthread_mutex_t`, `FILE`.
    Named(String),
    /// A Java class or type variable, by its dotted name. With `<>` the arguments are present and empty.
    Class {
        path: Vec<Name>,
        arguments: Option<Vec<Type>>,
    },
    /// `?`, with what it extends or is a supertype of.
    Wildcard(Option<Box<Type>>),
    /// A type that Faultline cannot run, named in the plural: "unions", "bit-fields".
    /// Preprocessed headers are full of these, so the parser lets them by; using one is an error.
    Unsupported(&'static str),
}

#[derive(Clone, Debug)]
pub struct Struct {
    /// The tag, or else the first `typedef` name, or else empty.
    pub name: Name,
    /// `None` if it is only ever declared. A struct never contains itself but through a pointer.
    pub fields: Option<Vec<Field>>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
}
