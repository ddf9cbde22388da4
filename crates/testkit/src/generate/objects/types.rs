//! The types of the values that programs compute.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Int,
    Long,
    Char,
    Boolean,
    Text,
    Builder,
    Box,
    Array,
    List,
    Deque,
    Set,
    Map,
    Colour,
    Pair,
    Function,
    Shape,
    Object,
    Node,
}

impl Type {
    pub(super) const ALL: [Self; 18] = {
        use Type::*;
        [
            Int, Long, Char, Boolean, Text, Builder, Box, Array, List, Deque, Set, Map, Colour, Pair, Function, Shape,
            Object, Node,
        ]
    };

    /// A template calls a type by the name of its variant, in lower case.
    pub(super) fn named(name: &str) -> Self {
        let found = Self::ALL.into_iter().find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name));
        found.unwrap_or_else(|| panic!("a template has the unknown hole `{name}`"))
    }

    pub(super) fn java(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Long => "long",
            Self::Char => "char",
            Self::Boolean => "boolean",
            Self::Text => "String",
            Self::Builder => "StringBuilder",
            Self::Box => "Integer",
            Self::Array => "int[]",
            Self::List => "List<Integer>",
            Self::Deque => "Deque<String>",
            Self::Set => "Set<Integer>",
            Self::Map => "Map<String, Integer>",
            Self::Colour => "Colour",
            Self::Pair => "Pair",
            Self::Function => "Function<Integer, Integer>",
            Self::Shape => "Shape",
            Self::Object => "Object",
            Self::Node => "Node",
        }
    }

    /// The others may print an identity hash code.
    pub(super) fn is_printable(self) -> bool {
        !matches!(self, Self::Array | Self::Function | Self::Shape)
    }

    pub(super) fn is_reference(self) -> bool {
        !matches!(self, Self::Int | Self::Long | Self::Char | Self::Boolean)
    }
}
