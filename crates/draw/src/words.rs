//! Numbers and times as people like to read them.

use thousands::Separable;

/// In seconds.
pub const YEAR: f64 = 365.25 * 86_400.0;

/// An exact count, such as `1,048,576`.
pub fn exact(count: impl Into<u128>) -> String {
    count.into().separate_with_commas()
}

/// An exact count with its noun, such as `1 game` or `2,000 games`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", exact(count), if count == 1 { "" } else { "s" })
}

/// What goes before a count that a limit may have cut short.
pub fn at_least(is_capped: bool) -> &'static str {
    if is_capped { "at least " } else { "" }
}

/// A rough count, such as `640`, `12.3 million` or `1.2e16`.
pub fn rough(count: f64) -> String {
    match count {
        ..1e6 => exact(count.round() as u64),
        1e6..1e9 => format!("{:.1} million", count / 1e6),
        1e9..1e12 => format!("{:.1} billion", count / 1e9),
        _ => format!("{count:.1e}"),
    }
}

/// A rough time, in the largest unit that gives at least two of it.
pub fn time(seconds: f64) -> String {
    let units = [(YEAR, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (unit, name) =
        units.into_iter().find(|(unit, _)| seconds >= 2.0 * unit).unwrap_or((1.0, "seconds"));
    match seconds / unit {
        ..0.05 => "under 0.1 seconds".to_owned(),
        count @ ..10.0 => format!("{count:.1} {name}"),
        count => format!("{} {name}", rough(count)),
    }
}

/// A chance, such as `37%` or `1 in 2,500`.
pub fn odds(chance: f64) -> String {
    match chance {
        0.995.. => "over 99%".to_owned(),
        0.01.. => format!("{:.0}%", 100.0 * chance),
        1e-30.. => format!("1 in {}", rough(1.0 / chance)),
        _ => "next to none".to_owned(),
    }
}
