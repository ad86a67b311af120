//! Narrows a JSON Schema to what every client and small model understands: one plain type an argument.

use serde_json::{Map, Value, json};

/// Whatever fits the result fits `schema` too.
pub(crate) fn flat(schema: &Value) -> Value {
    flatten(schema, true)
}

fn flatten(schema: &Value, described: bool) -> Value {
    let mut flat = Map::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let (keyword, value) = match (keyword.as_str(), value) {
            ("anyOf" | "oneOf", Value::Array(forms)) => {
                let forms = forms.iter().map(|form| flatten(form, false));
                if let Some(Value::Object(form)) = forms.min_by_key(|form| preference(&form["type"])) {
                    flat.extend(form);
                }
                continue;
            }
            ("type", Value::Array(types)) => ("type", json!(types.iter().min_by_key(|it| preference(it)))),
            ("enum", Value::Array(words)) => {
                ("enum", words.iter().filter(|it| !it.is_null()).cloned().collect())
            }
            ("description", Value::String(text)) if described => {
                ("description", text.replace('\n', " ").into())
            }
            ("properties", Value::Object(properties)) => {
                let each = properties.iter().map(|(name, it)| (name.clone(), flatten(it, described)));
                ("properties", each.collect())
            }
            ("additionalProperties" | "unevaluatedProperties", Value::Bool(_)) => {
                ("additionalProperties", value.clone())
            }
            // The edits of a batch repeat the arguments that are described beside it.
            (keyword @ ("items" | "additionalProperties"), _) => (keyword, flatten(value, false)),
            (keyword @ ("type" | "required" | "minimum" | "maximum"), _) => (keyword, value.clone()),
            _ => continue,
        };
        flat.insert(keyword.into(), value);
    }
    flat.into()
}

/// Where there is a choice, a string can spell the others: "p-1,p-2", "2", "all".
fn preference(kind: &Value) -> u8 {
    match kind.as_str() {
        Some("string") => 0,
        Some("null") => 2,
        _ => 1,
    }
}
