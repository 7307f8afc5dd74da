//! A file's values with their places, and how the format's types are read from them.
//!
//! Serde alone would read a list as a struct, field by field, and would word its errors for programmers.

use std::fmt;

use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_saphyr::Spanned;

pub(super) enum Node {
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Spanned<Node>)>),
}

impl Node {
    fn mismatch(&self, expected: impl fmt::Display) -> Error {
        let found = match self {
            Self::Nothing => "nothing".to_owned(),
            Self::Flag(flag) => format!("`{flag}`"),
            Self::Number(number) => format!("`{number}`"),
            Self::Text(text) => format!("`{text:.60}`"),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Map(pairs) => format!("{} keys with values", pairs.len()),
        };
        Error::custom(format!("found {found}, expected {expected}"))
    }
}

impl<'de> IntoDeserializer<'de, Error> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match *self {
                Node::Number(it) if f64::from(it as $type) == it => visitor.visit_u64(it as u64),
                _ => Err(self.mismatch(format_args!("a whole number from 0 to {}", <$type>::MAX))),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::Nothing => visitor.visit_unit(),
            Node::Flag(flag) => visitor.visit_bool(*flag),
            Node::Number(number) => visitor.visit_f64(*number),
            Node::Text(text) => visitor.visit_str(text),
            Node::List(items) => {
                SeqDeserializer::new(items.iter().map(|it| &it.value)).deserialize_any(visitor)
            }
            Node::Map(pairs) => visitor.visit_map(entries(pairs)),
        }
    }

    whole_numbers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::Number(number) => visitor.visit_f64(*number),
            _ => Err(self
                .mismatch("a number. Fix: write one such as 2.5, with no unit. Times are seconds")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::Flag(flag) => visitor.visit_bool(*flag),
            _ => Err(self.mismatch("`true` or `false`")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::Text(text) => visitor.visit_str(text),
            Node::Number(number) => visitor.visit_string(number.to_string()),
            _ => Err(self.mismatch("a text")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Node::Nothing = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::List(_) => self.deserialize_any(visitor),
            Node::Nothing => visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<Self>())),
            _ => Err(self.mismatch("a list. Fix: put it in square brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Node::List(items) if items.len() == length => self.deserialize_any(visitor),
            _ => Err(self.mismatch(format_args!("a list of {length}, such as [x, z] for a point"))),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Node::Map(pairs) => visitor.visit_map(entries(pairs)),
            Node::Nothing => visitor.visit_map(entries(&[])),
            _ => Err(self.mismatch("keys and values")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Node::Map(_) | Node::Nothing => self.deserialize_map(visitor),
            _ => Err(self
                .mismatch(format_args!("keys and values. Fix: use the keys {}", keys.join(", ")))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Node::Text(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Node::Map(pairs) if pairs.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(pairs)))
            }
            _ => Err(self.mismatch(format_args!("just one of {}", words.join(", ")))),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u64 f64 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

fn entries(pairs: &[(Spanned<String>, Spanned<Node>)]) -> impl MapAccess<'_, Error = Error> {
    MapDeserializer::new(pairs.iter().map(|(key, it)| (key.value.as_str(), &it.value)))
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! plain {
    ($($method:ident: $type:ty => $node:expr),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok($node(value))
        }
    )*};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    plain! {
        visit_bool: bool => Node::Flag,
        visit_i64: i64 => |it| Node::Number(it as f64),
        visit_u64: u64 => |it| Node::Number(it as f64),
        visit_f64: f64 => |it: f64| if it.is_finite() { Node::Number(it) } else { Node::Text(it.to_string()) },
        visit_str: &str => |it: &str| Node::Text(it.to_owned())
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Nothing)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| pairs.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Map)
    }
}
