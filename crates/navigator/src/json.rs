//! Reads typed values out of a [`Value`] in as little code as serde allows.
//!
//! With serde_json's own deserializers, every struct is also compiled to be read from an array, and every field from a
//! number and from bytes. That would make the browser's engine far larger.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Value, map};

pub fn read<'de, T: Deserialize<'de>>(value: &'de Value) -> Result<T, Error> {
    T::deserialize(Reader(value))
}

pub struct Reader<'de>(pub &'de Value);

impl Reader<'_> {
    fn mismatch(&self, expected: &dyn Expected) -> Error {
        Error::custom(format_args!("expected {expected}, not {}", self.0))
    }
}

/// Each of these methods takes one kind of value, and so compiles one method of the visitor.
macro_rules! only {
    ($($($method:ident)+: $kind:pat => |$visitor:ident| $visit:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value, Error> {
            match self.0 {
                $kind => $visit,
                _ => Err(self.mismatch(&$visitor)),
            }
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    only! {
        deserialize_bool: Value::Bool(flag) => |visitor| visitor.visit_bool(*flag);
        deserialize_str deserialize_string: Value::String(text) => |visitor| visitor.visit_borrowed_str(text);
        deserialize_seq: Value::Array(items) => |visitor| visitor.visit_seq(Items(items.iter()));
        deserialize_map: Value::Object(map) => |visitor| visitor.visit_map(Entries(map.iter(), &Value::Null));
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) => number.deserialize_any(visitor),
            Value::String(_) => self.deserialize_str(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    /// Only variants without data.
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        let name = self.0.as_str().ok_or_else(|| self.mismatch(&visitor))?;
        visitor.visit_enum(BorrowedStrDeserializer::new(name))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier
    }
}

struct Items<'de>(std::slice::Iter<'de, Value>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

/// The entries to come, and the value of the last key.
struct Entries<'de>(map::Iter<'de>, &'de Value);

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        let Some((key, value)) = self.0.next() else { return Ok(None) };
        self.1 = value;
        seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        seed.deserialize(Reader(self.1))
    }
}
