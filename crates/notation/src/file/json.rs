//! Deals in JSON, at any depth, as the commands print it.

use bmn_rules::{Deal, Rules};
use serde_json::{Map, Value};

use super::{
    Found,
    claim::{Claim, Field},
    looks,
};

/// Whether a line starts an object, or a list of them.
pub(super) fn starts(line: &str) -> bool {
    let inside = line.trim_start_matches(['[', ' ']).strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}

/// Every deal in one object, or in a stretch of a list of objects.
pub(super) fn find(text: &str) -> Result<Vec<Found>, String> {
    let items = text.trim_start_matches('[').trim_end_matches([',', ']', ' ']);
    let list = serde_json::from_str(items)
        .or_else(|error| serde_json::from_str(&format!("[{items}]")).map_err(|_| error));
    let mut found = Vec::new();
    let list = list.map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        format!("this is not valid JSON: {cause}")
    })?;
    walk(&list, Claim::default(), &mut found);
    Ok(found)
}

/// `implied` is what the enclosing objects say of every deal inside them.
fn walk(value: &Value, implied: Claim, found: &mut Vec<Found>) {
    match value {
        Value::String(text) if looks::is_deal_word(text) || text.parse::<Deal>().is_ok() => {
            found.push(Found { text: text.clone(), claim: Ok(implied) });
        }
        Value::Array(items) => items.iter().for_each(|item| walk(item, implied, found)),
        Value::Object(fields) => {
            let rules: Option<Rules> =
                field(fields, Field::Rules).and_then(|name| name.as_str()?.parse().ok());
            let implied = Claim { rules: rules.or(implied.rules), ..implied };
            let own = deal(fields);
            let has_own = own.is_some();
            found.extend(own.map(|text| Found { text, claim: claim(fields, implied) }));
            for (name, inner) in fields {
                let is_own = Field::named(name).is_some_and(Field::holds_cards);
                if has_own && (is_own || inner.is_string() || name == "trace") {
                    continue;
                }
                let outcome = (name == "endless").then_some("endless");
                walk(inner, Claim { outcome, ..implied }, found);
            }
        }
        _ => {}
    }
}

fn field(fields: &Map<String, Value>, wanted: Field) -> Option<&Value> {
    fields.iter().find(|(name, _)| Field::named(name) == Some(wanted)).map(|(_, value)| value)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn deal(fields: &Map<String, Value>) -> Option<String> {
    match (
        field(fields, Field::Deal),
        field(fields, Field::FirstHand),
        field(fields, Field::SecondHand),
    ) {
        (Some(deal), ..) if !deal.is_object() && !deal.is_number() => Some(text(deal)),
        (_, Some(one), Some(other)) if !one.is_number() => {
            Some(format!("{}/{}", text(one), text(other)))
        }
        _ => None,
    }
}

fn claim(fields: &Map<String, Value>, mut claim: Claim) -> Result<Claim, String> {
    for (name, value) in fields {
        // `period: {cards}` is the field `period_cards`.
        for (inner, value) in value.as_object().into_iter().flatten() {
            if let Some(field) = Field::named(&format!("{name}{inner}")) {
                claim.set(field, &text(value))?;
            }
        }
        if let Some(field) = Field::named(name) {
            claim.set(field, &text(value))?;
        }
    }
    Ok(claim)
}
