//! Two serialisable values, as trees.

use std::fmt::Write;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value};

use super::{ABSENT, Difference, PRESENT};
use crate::EntityId;

/// The most characters of a value that are shown.
const SHOWN_CHARS: usize = 80;

pub(super) fn first<T: Serialize>(left: &T, right: &T) -> Option<Difference> {
    let tree = |it| Serializer::new().human_readable().serialize(it);
    let (left, right) = (tree(left), tree(right));
    let mut walk = Walk::default();
    let _ = walk.value(&left.expect(SERIALISABLE), &right.expect(SERIALISABLE));
    walk.found
}

const SERIALISABLE: &str = "a game's state and inputs must be serialisable";

#[derive(Default)]
struct Walk {
    path: String,
    /// The entity that the walk is in, and how much of the path leads to it.
    entity: Option<(EntityId, usize)>,
    found: Option<Difference>,
}

/// It breaks at the first difference that belongs to an entity.
type Flow = ControlFlow<()>;

impl Walk {
    fn value(&mut self, left: &Value<'_>, right: &Value<'_>) -> Flow {
        match (left, right) {
            (Value::Seq(a), Value::Seq(b)) | (Value::Tuple(a), Value::Tuple(b)) => self.list(a, b),
            (Value::Map(a), Value::Map(b)) => self.map(a, b),
            (Value::Option(Some(a)), Value::Option(Some(b))) => self.value(a, b),
            (Value::Struct(a), Value::Struct(b)) => self.data(&a.name, &a.data, &b.data),
            (Value::Enum(a), Value::Enum(b)) if a.variant_index == b.variant_index => {
                self.under(format_args!(".{}", a.variant), None, |walk| {
                    walk.data(&a.variant, &a.data, &b.data)
                })
            }
            _ if is_same_leaf(left, right) => Continue(()),
            _ => self.report(text(left), text(right)),
        }
    }

    fn data(&mut self, name: &str, left: &Data<'_>, right: &Data<'_>) -> Flow {
        let is_vector = matches!(name, "Vec2" | "Vec3" | "Vec3A" | "Vec4" | "Quat");
        match (left, right) {
            (Data::NewType { value: a }, Data::NewType { value: b }) => self.value(a, b),
            (Data::Tuple { values: a }, Data::Tuple { values: b }) if is_vector => {
                let mut parts = ["x", "y", "z", "w"].iter().zip(a.iter().zip(b));
                parts.try_for_each(|(part, (a, b))| {
                    self.under(format_args!(".{part}"), None, |walk| walk.value(a, b))
                })
            }
            (Data::Tuple { values: a }, Data::Tuple { values: b }) => self.list(a, b),
            (Data::Struct { fields: a }, Data::Struct { fields: b }) => {
                let id = a.iter().find(|(name, _)| name == "id").and_then(|(_, id)| entity_id(id));
                self.under(format_args!(""), id, |walk| {
                    let only_right = b.iter().filter(|it| a.iter().all(|ours| ours.0 != it.0));
                    a.iter().chain(only_right).try_for_each(|(name, _)| {
                        let [a, b] = [a, b].map(|side| side.iter().find(|it| it.0 == *name));
                        walk.under(format_args!(".{name}"), None, |walk| {
                            walk.either(a.map(|it| &it.1), b.map(|it| &it.1))
                        })
                    })
                })
            }
            _ => Continue(()),
        }
    }

    fn list(&mut self, left: &[Value<'_>], right: &[Value<'_>]) -> Flow {
        (0..=left.len().min(right.len())).try_for_each(|index| {
            self.under(format_args!("[{index}]"), None, |walk| {
                walk.either(left.get(index), right.get(index))
            })
        })
    }

    fn map<'a>(&mut self, left: &[Pair<'a>], right: &[Pair<'a>]) -> Flow {
        let alike = left.iter().zip(right).take_while(|(a, b)| a.0 == b.0).count();
        for ((key, a), (_, b)) in left.iter().zip(right).take(alike) {
            self.under(format_args!("[{}]", text(key)), entity_id(key), |walk| walk.value(a, b))?;
        }
        let (left, right) = (&left[alike..], &right[alike..]);
        let lone = |side: &[Pair<'a>], other: &[Pair<'a>]| {
            side.iter().find(|it| other.iter().all(|theirs| theirs.0 != it.0)).cloned()
        };
        let (key, sides) =
            match (lone(left, right), lone(right, left), left.first().zip(right.first())) {
                (Some((key, _)), ..) => (key, (PRESENT, ABSENT)),
                (None, Some((key, _)), _) => (key, (ABSENT, PRESENT)),
                (None, None, Some((a, b))) => {
                    let order = |key| format!("an order with {} next", text(key));
                    return self.report(order(&a.0), order(&b.0));
                }
                (None, None, None) => return Continue(()),
            };
        self.under(format_args!("[{}]", text(&key)), entity_id(&key), |walk| {
            walk.report(sides.0.to_owned(), sides.1.to_owned())
        })
    }

    fn either(&mut self, left: Option<&Value<'_>>, right: Option<&Value<'_>>) -> Flow {
        match (left, right) {
            (Some(left), Some(right)) => self.value(left, right),
            (None, None) => Continue(()),
            _ => self.report(left.map_or(ABSENT.into(), text), right.map_or(ABSENT.into(), text)),
        }
    }

    fn under(
        &mut self,
        step: std::fmt::Arguments<'_>,
        entity: Option<EntityId>,
        inside: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let (length, outer) = (self.path.len(), self.entity);
        let _ = self.path.write_fmt(step);
        self.entity = entity.map(|id| (id, self.path.len())).or(outer);
        inside(self)?;
        self.path.truncate(length);
        self.entity = outer;
        Continue(())
    }

    fn report(&mut self, left: String, right: String) -> Flow {
        if self.found.is_some() && self.entity.is_none() {
            return Continue(());
        }
        let (entity, start) = self.entity.unzip();
        let name = |from: usize, whole: &str| match self.path[from..].trim_start_matches('.') {
            "" => whole.to_owned(),
            name => name.to_owned(),
        };
        let field = name(start.unwrap_or(0), if entity.is_some() { "entity" } else { "value" });
        self.found = Some(Difference { entity, field, path: name(0, "value"), left, right });
        if entity.is_some() { Break(()) } else { Continue(()) }
    }
}

type Pair<'a> = (Value<'a>, Value<'a>);

fn is_same_leaf(left: &Value<'_>, right: &Value<'_>) -> bool {
    use Number::{F32, F64};
    match (left, right) {
        (Value::Number(F32(a)), Value::Number(F32(b))) => a.to_bits() == b.to_bits(),
        (Value::Number(F64(a)), Value::Number(F64(b))) => a.to_bits() == b.to_bits(),
        _ => left == right,
    }
}

fn entity_id(value: &Value<'_>) -> Option<EntityId> {
    let Value::Struct(it) = value else { return None };
    match (&*it.name, &it.data) {
        ("EntityId", Data::NewType { value: Value::Number(Number::U32(id)) }) => EntityId::new(*id),
        _ => None,
    }
}

fn text(value: &Value<'_>) -> String {
    let whole = match value {
        Value::Number(Number::F32(it)) if it.is_nan() => format!("NaN ({:#x})", it.to_bits()),
        Value::Number(Number::F32(it)) => format!("{it:?}"),
        Value::Number(Number::F64(it)) if it.is_nan() => format!("NaN ({:#x})", it.to_bits()),
        Value::Number(Number::F64(it)) => format!("{it:?}"),
        Value::Option(None) => "none".to_owned(),
        _ => serde_json::to_string(value).unwrap_or_else(|_| PRESENT.to_owned()),
    };
    match whole.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &whole[..end]),
        None => whole,
    }
}
