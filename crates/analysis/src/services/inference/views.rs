//! The numbers that stand for a Java reference: whether it is null, how long it is, and what it is equal to.

use faultline_exec::{Contents, Machine};
use faultline_ir::{Scalar, Spelt, Type};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// How a variable's number is read from its bits.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum View {
    /// A number itself. A pointer counts as 0 if it is null, and else as 1.
    Plain,
    /// That of a string, or the size of a collection.
    Length,
    /// A digest of a string, which is only good for telling whether two are equal.
    Text,
    /// The position of a constant of the enum with this name and these constants.
    Constant(String, Arc<[String]>),
}

impl View {
    /// The views of a reference that is no array, each with the call that a user writes after the reference's name.
    pub(super) fn all(ty: &Type, is_collection: bool) -> Vec<(Self, &'static str)> {
        let others = match ty.part(0) {
            _ if ty.is_string() => vec![(Self::Text, ""), (Self::Length, ".length()")],
            _ if is_collection => vec![(Self::Length, ".size()")],
            Type::Struct(layout) if let Spelt::AsOneOf(names) = &layout.spelt => {
                vec![(Self::Constant(layout.name.clone(), names.clone()), "")]
            }
            _ => Vec::new(),
        };
        others.into_iter().chain([(Self::Plain, "")]).collect()
    }

    /// A view that has no order and no arithmetic counts as a pointer.
    pub(super) fn scalar(&self) -> Scalar {
        if *self == Self::Length { Scalar::INT } else { Scalar::Pointer }
    }

    /// Reads a view that is not plain. Null has none.
    pub(super) fn read(&self, machine: &Machine, bits: u64) -> Option<i64> {
        Some(match (self, machine.memory().contents(machine.program, bits)?) {
            (Self::Length, Contents::Text(text)) => text.encode_utf16().count() as i64,
            (Self::Length, Contents::Items(items)) => items.len() as i64,
            (Self::Length, Contents::Entries(entries)) => entries.len() as i64,
            (Self::Text, Contents::Text(text)) => {
                let mut hasher = DefaultHasher::new();
                text.hash(&mut hasher);
                hasher.finish() as i64
            }
            (Self::Constant(..), Contents::Constant(_, position)) => position as i64,
            _ => return None,
        })
    }
}
