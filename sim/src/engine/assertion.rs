//! The subset match of `contains`.

use serde_json::Value;

use crate::difference::Difference;
use crate::json;

/// Where `actual` lacks what `pattern` asks for. Each key given must match, and each list item
/// given must match some item.
pub fn mismatches(pattern: &Value, actual: &Value) -> Vec<Difference> {
    let mut found = Vec::new();
    compare("", pattern, actual, &mut found);
    found
}

fn compare(path: &str, pattern: &Value, actual: &Value, found: &mut Vec<Difference>) {
    match (pattern, actual) {
        (Value::Object(members), Value::Object(_)) => {
            for (key, pattern) in members {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&path, pattern, &actual[key], found);
            }
        }
        (Value::Array(patterns), Value::Array(items)) => {
            for pattern in
                patterns.iter().filter(|p| items.iter().all(|item| !mismatches(p, item).is_empty()))
            {
                match &items[..] {
                    // With one candidate, the report can point inside it.
                    [only @ Value::Object(_)] => compare(path, pattern, only, found),
                    _ => found.push(Difference::new(path, vec![pattern.clone()], actual.clone())),
                }
            }
        }
        _ if json::same(pattern, actual) => {}
        _ => found.push(Difference::new(path, pattern.clone(), actual.clone())),
    }
}
