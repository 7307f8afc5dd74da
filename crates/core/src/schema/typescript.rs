//! A game's entities, buttons and input as TypeScript types.

use serde_json::{Value, json};

use super::{FieldInfo, Shape};
use crate::{Game, Input};

/// A module with no imports: an interface for each kind, and `Entity`, `Press` and `Input`.
#[doc(hidden)]
pub fn typescript<G: Game>() -> String {
    let mut text = format!("// Generated from the schema of {} by its `types` command.\n", G::NAME);
    let mut names = Vec::new();
    for kind in G::schema().kinds() {
        let name = pascal_case(kind.name) + "Entity";
        text += &format!(
            "\nexport interface {name} {{\n  id: number;\n  kind: {};\n",
            json!(kind.name)
        );
        for field in &kind.fields {
            text += &format!("  {}: {};\n", field.name, type_of(field));
        }
        text += "}\n";
        names.push(name);
    }
    text += &format!("\nexport type Entity = {};\n", union(names));
    text += &format!("\nexport type Press = {};\n", words(G::Input::BUTTONS));
    match serde_json::to_value(G::Input::default()).unwrap_or_default() {
        input @ Value::Object(_) => {
            text + &format!("\nexport interface Input {}\n", shape_of(&input, ""))
        }
        input => text + &format!("\nexport type Input = {};\n", shape_of(&input, "")),
    }
}

fn type_of(field: &FieldInfo) -> String {
    match field.shape {
        Shape::Flag => "boolean".into(),
        Shape::Choice => words(&field.options),
        Shape::Vector => "[x: number, y: number, z: number]".into(),
        Shape::Rotation => "[x: number, y: number, z: number, w: number]".into(),
        Shape::List => "number[]".into(),
        _ => "number".into(),
    }
}

/// As far as a default value tells it.
fn shape_of(value: &Value, indent: &str) -> String {
    match value {
        Value::Null => "unknown".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Number(_) => "number".into(),
        Value::String(_) => "string".into(),
        Value::Array(items) => {
            items.first().map_or("unknown".into(), |it| shape_of(it, indent)) + "[]"
        }
        Value::Object(fields) => {
            let inner = format!("{indent}  ");
            let lines =
                fields.iter().map(|(key, it)| format!("{inner}{key}: {};\n", shape_of(it, &inner)));
            format!("{{\n{}{indent}}}", lines.collect::<String>())
        }
    }
}

fn words(words: &[impl AsRef<str>]) -> String {
    union(words.iter().map(|word| json!(word.as_ref()).to_string()).collect())
}

fn union(members: Vec<String>) -> String {
    if members.is_empty() { "never".into() } else { members.join(" | ") }
}

fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split(|it: char| !it.is_alphanumeric()).map(capitalised).collect()
}
