//! JSON that a person can read too.

use serde_json::Value;

/// Indented, with each list or object that holds only plain values on one line.
pub fn text(value: &Value) -> String {
    indented(value, "") + "\n"
}

fn indented(value: &Value, margin: &str) -> String {
    let inner = format!("{margin}  ");
    let is_nested = |item: &Value| item.is_array() || item.is_object();
    let (open, close, lines): (_, _, Vec<String>) = match value {
        Value::Array(items) if items.iter().any(is_nested) => {
            ('[', ']', items.iter().map(|item| indented(item, &inner)).collect())
        }
        Value::Object(fields) if fields.values().any(is_nested) => {
            let line = |(key, item): (&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), indented(item, &inner))
            };
            ('{', '}', fields.iter().map(line).collect())
        }
        flat => return flat.to_string(),
    };
    format!("{open}\n{inner}{}\n{margin}{close}", lines.join(&format!(",\n{inner}")))
}
