//! What values are, and how they lie in memory.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock, Weak};

/// What one variable or memory cell holds. A value is its bits in a `u64`, with the unused high bits zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int {
        bits: u8,
        signed: bool,
    },
    /// A number of a contract. Operations on it are exact and never wrap, but a variable holds only 64 bits of it.
    Integer,
    Float,
    Double,
    /// An object and an offset in cells. Java's arrays are pointers too. Null is all zero.
    Pointer,
}

impl Scalar {
    /// The bits of a number after a cast to this type, which may wrap or round it.
    #[doc(hidden)]
    pub fn cast(self, number: i128) -> u64 {
        match self {
            Self::Bool => (number != 0).into(),
            Self::Float => (number as f32).to_bits().into(),
            Self::Double => (number as f64).to_bits(),
            _ => self.truncate(number as u64),
        }
    }

    pub const INT: Self = Self::Int { bits: 32, signed: true };
    /// Java's `char`.
    pub const CHAR: Self = Self::Int { bits: 16, signed: false };
    pub const LONG: Self = Self::Int { bits: 64, signed: true };

    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int { bits, .. } => bits.into(),
            Self::Float => 32,
            Self::Integer | Self::Double | Self::Pointer => 64,
        }
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Int { signed: true, .. } | Self::Integer)
    }

    #[inline]
    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// Keeps the low bits that this type has.
    #[inline]
    pub fn truncate(self, bits: u64) -> u64 {
        bits & (u64::MAX >> (64 - self.bits()))
    }

    /// The number that an integer's bits stand for.
    #[inline]
    pub fn integer(self, bits: u64) -> i128 {
        let spare = 64 - self.bits();
        if self.is_signed() { (((bits << spare) as i64) >> spare).into() } else { bits.into() }
    }

    /// The least and the greatest value of an integer or boolean type.
    pub fn range(self) -> (i128, i128) {
        let size = 1i128 << self.bits();
        if self.is_signed() { (-size / 2, size / 2 - 1) } else { (0, size - 1) }
    }
}

/// A type as the user declared it: enough to read an input, lay out an object and show a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    /// Any scalar but a pointer or a character.
    Number(Scalar),
    /// An integer that is shown as a character: C's `char`, or Java's.
    Char(Scalar),
    /// A C pointer, a C array parameter, or a Java reference. One to a struct refers to a single object, and one to a
    /// collection is given as if to an array of what that holds.
    Pointer(Box<Type>),
    /// A C array, in place. A variable-length one has no length here.
    Array(Box<Type>, Option<u32>),
    Struct(Layout),
    /// The struct that a field of a struct points to. It is only named here, so that a type can lead back to itself.
    /// Like `Void` it has no cells, until it is [resolved](Self::resolved).
    Link(Link),
}

/// The place of a struct in [`crate::Program::records`]. Links are equal if their names are, even between programs.
#[derive(Clone, Debug)]
pub struct Link {
    pub name: String,
    pub(crate) index: usize,
    pub(crate) target: Weak<OnceLock<Type>>,
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Link {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub name: String,
    pub fields: Arc<[Field]>,
    pub cells: u32,
    /// Its size and its alignment on x86-64.
    pub bytes: u64,
    pub alignment: u64,
    /// Present if it holds the fields of a Java object.
    pub class: Option<crate::ClassId>,
    pub spelt: crate::Spelt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    /// A pointer to a struct has a [`Type::Link`] for its target.
    pub ty: Type,
    /// In cells, from the start of the struct.
    pub offset: u32,
}

impl Field {
    /// Whether lowering made it, as it does the link from an inner class's object to the one around it.
    pub fn is_hidden(&self) -> bool {
        self.name.contains(' ')
    }
}

impl Type {
    /// A Java `String` is an array of these. Only the sign tells it from a `char[]`: its cells are read as `char`s.
    pub const STRING_UNIT: Self = Self::Char(Scalar::Int { bits: 16, signed: true });

    /// Whether it holds the fields of a Java object.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Struct(Layout { class: Some(_), .. }))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::Pointer(unit) if **unit == Self::STRING_UNIT)
    }

    /// The scalar that holds a value of this type, unless it is an aggregate or `Void`.
    #[inline]
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Number(scalar) | Self::Char(scalar) => Some(*scalar),
            Self::Pointer(_) => Some(Scalar::Pointer),
            Self::Void | Self::Array(..) | Self::Struct(_) | Self::Link(_) => None,
        }
    }

    /// How many cells a value takes, unless that is only known on the run.
    pub fn cells(&self) -> Option<u32> {
        match self {
            Self::Void | Self::Link(_) => None,
            Self::Number(_) | Self::Char(_) | Self::Pointer(_) => Some(1),
            Self::Array(element, length) => Some(element.cells()?.saturating_mul((*length)?)),
            Self::Struct(layout) => Some(layout.cells),
        }
    }

    /// The struct that a link names, or else the type itself. A struct that is never defined is `Void`.
    pub fn resolved(&self) -> Cow<'_, Type> {
        let Self::Link(link) = self else { return Cow::Borrowed(self) };
        Cow::Owned(link.target.upgrade().and_then(|target| target.get().cloned()).unwrap_or(Self::Void))
    }

    /// Whether this is a struct that points to structs, as a node of a list or a tree does.
    pub fn is_node(&self) -> bool {
        let is_link = |ty: &Type| matches!(ty, Self::Pointer(target) if matches!(**target, Self::Link(_)));
        matches!(self, Self::Struct(_)) && self.has_cell(&is_link)
    }

    /// Whether this is a struct that points to its own kind.
    pub fn links_to_itself(&self) -> bool {
        let Self::Struct(layout) = self else { return false };
        let is_own = |target: &Type| matches!(target, Self::Link(link) if link.name == layout.name);
        self.has_cell(&|cell| matches!(cell, Self::Pointer(target) if is_own(target)))
    }

    /// The type of an element or a field, by its position. For a pointer, it is the type that is pointed to.
    pub fn part(&self, index: usize) -> &Type {
        match self {
            Self::Pointer(element) | Self::Array(element, _) => element,
            Self::Struct(layout) => layout.fields.get(index).map_or(self, |field| &field.ty),
            _ => self,
        }
    }

    /// Whether one of the cells of a value has a type that `is_wanted` accepts.
    pub fn has_cell(&self, is_wanted: &dyn Fn(&Type) -> bool) -> bool {
        match self {
            Self::Array(element, _) => element.has_cell(is_wanted),
            Self::Struct(layout) => layout.fields.iter().any(|field| field.ty.has_cell(is_wanted)),
            _ => is_wanted(self),
        }
    }

    /// The subscripts and fields that lead to a cell of a value, such as `[2].x`.
    pub fn selectors(&self, offset: u32) -> String {
        match self {
            Self::Array(element, _) => {
                let stride = element.cells().unwrap_or(1).max(1);
                format!("[{}]{}", offset / stride, element.selectors(offset % stride))
            }
            Self::Struct(layout) => {
                let field = layout.fields.iter().rfind(|field| field.offset <= offset);
                field.map_or_else(String::new, |it| format!(".{}{}", it.name, it.ty.selectors(offset - it.offset)))
            }
            _ => String::new(),
        }
    }

    /// The type of one cell, among values of this type laid end to end.
    pub fn cell(&self, offset: u32) -> &Type {
        match self {
            Self::Array(element, _) => element.cell(offset),
            Self::Struct(layout) => {
                let offset = offset % layout.cells.max(1);
                let field = layout.fields.iter().rfind(|field| field.offset <= offset);
                field.map_or(self, |field| field.ty.cell(offset - field.offset))
            }
            _ => self,
        }
    }
}
