//! Enums whose JSON names the variant among its fields, as in `{"name": "locate", "deviations": 3}`.
//!
//! Serde's own way to read them compiles every way in which any format might hold each type within. That came to a
//! fifth of the page's download. [`Reader`] knows only what JSON does, and takes half the room.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Result, Value};

/// Defines an enum as `#[serde(tag = $tag)]` would, which is read through a [`Reader`].
macro_rules! tagged_enum {
    ($tag:literal, pub enum $name:ident { $($(#[$attribute:meta])* $variant:ident $(($inner:ty))?,)* }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(tag = $tag, rename_all = "kebab-case")]
        pub enum $name { $($(#[$attribute])* $variant $(($inner))?,)* }

        const _: () = {
            type Tagged = $name;

            #[derive(serde::Deserialize)]
            #[serde(remote = "Tagged", rename_all = "kebab-case")]
            enum Variants { $($(#[$attribute])* $variant $(($inner))?,)* }

            impl $name {
                fn from_value(value: &serde_json::Value) -> serde_json::Result<Self> {
                    Variants::deserialize(crate::tagged::Variant::tagged($tag, value)?)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    Self::from_value(&serde_json::Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
                }
            }
        };
    };
}
pub(crate) use tagged_enum;

/// A field of an object. One that is missing reads as null.
pub(crate) fn field<'a, T: Deserialize<'a>>(object: &'a Value, name: &str) -> Result<T> {
    T::deserialize(Reader(&object[name]))
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl<'a> Reader<'a> {
    // These are shared by every type that is read, and so are kept out of line.
    #[inline(never)]
    fn fields(self) -> Result<Fields<'a>> {
        let fields = self.0.as_object().ok_or_else(|| Error::custom(format!("expected an object, not {}", self.0)))?;
        Ok(Fields { rest: fields.iter(), value: self.0 })
    }

    #[inline(never)]
    fn items(self) -> Result<Items<'a>> {
        let items = self.0.as_array().ok_or_else(|| Error::custom(format!("expected a list, not {}", self.0)))?;
        Ok(Items(items.iter()))
    }

    /// Of an ordinary enum: `"name"`, or `{"name": contents}`.
    #[inline(never)]
    fn variant(self) -> Result<Variant<'a>> {
        if let Some(name) = self.0.as_str() {
            return Ok(Variant { name, contents: self });
        }
        let mut fields = self.fields()?;
        let name = fields.next_name().unwrap_or_default();
        Ok(Variant { name, contents: Self(fields.value) })
    }
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => number.deserialize_any(visitor),
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.fields()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self.variant()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct tuple tuple_struct
        identifier
    }
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    /// Of the last name.
    value: &'a Value,
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn next_name(&mut self) -> Option<&'a str> {
        let (name, value) = self.rest.next()?;
        self.value = value;
        Some(name)
    }
}

impl<'de> MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_name().map(|name| seed.deserialize(BorrowedStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader(self.value))
    }
}

pub(crate) struct Variant<'a> {
    name: &'a str,
    contents: Reader<'a>,
}

impl<'a> Variant<'a> {
    /// The tag stays among the contents, where it is one more unknown field.
    pub(crate) fn tagged(tag: &'static str, object: &'a Value) -> Result<Self> {
        Ok(Self { name: object[tag].as_str().ok_or_else(|| Error::missing_field(tag))?, contents: Reader(object) })
    }
}

impl<'de> Deserializer<'de> for Variant<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> EnumAccess<'de> for Variant<'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.contents)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.contents.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.contents.deserialize_map(visitor)
    }
}
