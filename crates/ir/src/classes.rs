//! The classes of objects, as a run needs to know them.

use crate::{FuncId, LocalId, Program, Scalar, Type};
use cranelift_entity::entity_impl;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(u32);
entity_impl!(ClassId, "class");

/// What the arrays of the first classes hold, in order. All arrays of references are of one class.
pub(crate) const ARRAY_ELEMENTS: [(Scalar, &str); 9] = [
    (Scalar::Pointer, "[Ljava.lang.Object;"),
    (Scalar::Bool, "[Z"),
    (Scalar::CHAR, "[C"),
    (Scalar::Int { bits: 8, signed: true }, "[B"),
    (Scalar::Int { bits: 16, signed: true }, "[S"),
    (Scalar::INT, "[I"),
    (Scalar::LONG, "[J"),
    (Scalar::Float, "[F"),
    (Scalar::Double, "[D"),
];

impl ClassId {
    pub const OBJECT: Self = Self(ARRAY_ELEMENTS.len() as u32);
    pub const STRING: Self = Self(Self::OBJECT.0 + 1);

    pub(crate) fn of_array(element: Scalar) -> Self {
        Self(ARRAY_ELEMENTS.iter().position(|it| it.0 == element).unwrap_or(0) as u32)
    }
}

#[derive(Clone, Debug)]
pub struct Class {
    /// Without its package or the classes around it.
    pub name: String,
    /// Every class and interface that its objects are instances of, itself among them.
    pub supertypes: Vec<ClassId>,
    /// It is of the standard library, so its fields are not for the user to see.
    pub is_standard: bool,
    /// The fields that an input gives in a plain form, by their offsets.
    pub adapters: Vec<(u32, Adapter)>,
}

/// A library function that makes an object of the plain form that an input has: a list of an array, say.
pub type Adapter = FuncId;

/// How people write a value of a struct type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelt {
    ByFields,
    /// As the value of its one field, as an `Integer` is.
    AsItsValue,
    /// As the name of a constant. Its one field is the position in this list.
    AsOneOf(Arc<[String]>),
}

/// What can be asked of the object that a pointer refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassQuery {
    /// The number of its class, as an `int`. Null crashes.
    Number,
    /// `instanceof`. It is false of null.
    Is(ClassId),
    /// The same pointer. It crashes unless that is null, or refers to an instance of this class.
    As(ClassId),
    /// The same pointer. Null crashes.
    Present,
    /// Whether a call in progress would catch it, if it were thrown now.
    IsCaught,
}

/// The object of a method that no input gives: that of a constructor, or of a class without fields. A call passes it
/// after the parameters. If the method is the entry, it is a new object.
#[derive(Clone, Copy, Debug)]
pub struct Receiver {
    pub local: LocalId,
    pub class: ClassId,
}

impl Program {
    /// The class of an object that holds values of this type.
    #[inline]
    pub fn class_of(&self, held: &Type) -> ClassId {
        match held {
            Type::Struct(layout) => layout.class.unwrap_or(ClassId::OBJECT),
            &Type::STRING_UNIT => ClassId::STRING,
            element => ClassId::of_array(element.scalar().unwrap_or(Scalar::Pointer)),
        }
    }

    #[inline]
    pub fn is_subclass(&self, class: ClassId, of: ClassId) -> bool {
        class == of || of == ClassId::OBJECT || self.classes[class].supertypes.contains(&of)
    }

    #[doc(hidden)]
    pub fn has_supertype(&self, class: ClassId, name: &str) -> bool {
        self.classes[class].supertypes.iter().any(|&supertype| self.classes[supertype].name == name)
    }

    /// The struct that an object of a class holds.
    pub fn fields_of(&self, class: ClassId) -> &Type {
        self.records.get(class.0 as usize).and_then(|record| record.get()).unwrap_or(&Type::Void)
    }
}
