//! JSON: flat objects, and lists of them.

use std::{fmt, io::Read};

use regex::regex;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::{Deserializer, from_str, value::RawValue};

use super::{
    found::{Fallible, Found, Item, bad},
    lines::{Line, Lines},
    names,
    record::Record,
};

/// The lines that one thread takes at a time.
const LINES_TOGETHER: usize = 32;

/// Reads a batch of lines, and says whether there were any.
pub(super) fn read(lines: &mut Lines<impl Read>, found: &mut Found) -> bool {
    let options = &found.options;
    let next = || Some(lines.next()?.and_then(|line| whole(line, lines, options.side_by_side)));
    let mut batch = std::iter::from_fn(next).take(options.batch());
    let next =
        || Some(Vec::from_iter(batch.by_ref().take(LINES_TOGETHER))).filter(|it| !it.is_empty());
    let parts = options.each(std::iter::from_fn(next).collect(), |lines| {
        let mut found = Found::new(options.clone());
        for line in lines {
            line.and_then(|line| values(&line, &mut found))
                .unwrap_or_else(|error| found.push(Err(error)));
        }
        found
    });
    parts.into_iter().map(|part| found.append(part)).count() > 0
}

/// The values that start on this line. Unless each line holds its own, that is all the file.
fn whole(mut line: Line, lines: &mut Lines<impl Read>, may_wait: bool) -> Fallible<Line> {
    let start = line.text.trim_start();
    let is_cut_short = || from_str::<&RawValue>(start).is_err_and(|error| error.is_eof());
    // In a file of one object a line, a line that is cut short spoils only itself.
    let mut is_one_of_many =
        || !start.starts_with('[') && lines.peek(0).is_some_and(|it| it.starts_with('{'));
    // That is the quicker test, but it waits for the next line.
    if !(start.is_empty() || may_wait && is_one_of_many()) && is_cut_short() && !is_one_of_many() {
        lines.append_to(&mut line)?;
    }
    Ok(line)
}

fn values(line: &Line, found: &mut Found) -> Fallible {
    let (mut number, mut counted) = (line.number, 0);
    let mut line_of = |value: &RawValue| {
        let start = value.get().as_ptr().addr() - line.text.as_ptr().addr();
        number += line.text[counted..start].matches('\n').count() as u64;
        counted = start;
        number
    };
    for value in Deserializer::from_str(&line.text).into_iter::<&RawValue>() {
        let value = value.or_else(|error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let cause = error.to_string().replace(&place, "");
            bad(
                line.number + error.line().saturating_sub(1) as u64,
                format!("this is not valid JSON: {cause}"),
            )
        })?;
        let list = value.get().starts_with('[').then(|| from_str(value.get()).ok()).flatten();
        for item in list.unwrap_or_else(|| vec![value]) {
            object(item, line_of(item), found);
        }
    }
    Ok(())
}

fn object(value: &RawValue, line: u64, found: &mut Found) {
    let Some(fields) = fields(value) else {
        return found.refuse(
            line,
            "this is not an object; a --pattern such as '\"<deal>\"' reads other JSON",
        );
    };
    if is_answer(&fields) {
        return found.push(Ok(Item::Answer(line, value.get().to_owned())));
    }
    let fields: Vec<_> = fields.into_iter().flat_map(spread).collect();
    let meanings = names::meanings(fields.iter().map(|it| it.0.as_str()), &found.options.labels);
    let (mut record, mut unknown) = (Record::new(line), Vec::new());
    for ((name, value), meaning) in fields.iter().zip(meanings) {
        let text =
            value.get().starts_with('"').then(|| from_str::<String>(value.get()).ok()).flatten();
        if !record.take(meaning, text.as_deref().unwrap_or(value.get()).trim()) {
            unknown.push(name.as_str());
        }
    }
    if !record.has_cards() {
        let name = unknown.first().unwrap_or(&"NAME");
        return found.refuse(line, format!(
            "no field of this object is a deal; name one, as in {}, or read nested JSON with a --pattern such as '\"deal\": \"<deal>\"'",
            names::advice(name, "deal"),
        ));
    }
    unknown.iter().for_each(|name| found.ignore(name));
    found.record(record);
}

/// Whether the object has the marks of our own searches or families.
fn is_answer(fields: &[(String, &RawValue)]) -> bool {
    let get = |name| fields.iter().find(|it| it.0 == name).map(|it| it.1.get());
    let has_counts = get("deck").is_some_and(|it| regex!(r#"^"[0-9]+(,[0-9]+){4}"$"#).is_match(it));
    (has_counts && get("deal").is_none())
        || ["positions", "balanced", "deals"].map(get).iter().all(Option::is_some)
}

/// The one nesting that is read is that of `bmn play --json`.
fn spread((name, value): (String, &RawValue)) -> Vec<(String, &RawValue)> {
    match matches!(name.as_str(), "lead_in" | "period").then(|| fields(value)).flatten() {
        Some(parts) => parts.into_iter().map(|(unit, it)| (format!("{name}.{unit}"), it)).collect(),
        None => vec![(name, value)],
    }
}

/// A map would keep only one value of a name that is given twice.
fn fields(object: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Vec<(String, &'de RawValue)>;

        fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
            to.write_str("an object")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    Deserializer::from_str(object.get()).deserialize_map(InOrder).ok()
}
