//! Making sure that nobody misses a record.

use std::collections::BTreeSet;

use bmn_core::{
    Game, Hunter, NewRecord,
    unstable::{MAX_RECORDS, words},
};

/// What announces some records, wherever they are shown: the greatest in full, and the rest in a list.
pub fn announcements(records: &[NewRecord]) -> String {
    let (headlines, others): (Vec<_>, Vec<_>) = records.iter().partition(|it| it.is_headline);
    let mut text: String =
        headlines.into_iter().map(|record| announcement(record) + "\n").collect();
    if !others.is_empty() {
        let (at_least, count) =
            (words::at_least(records.len() >= MAX_RECORDS), others.len() as u64);
        text += &format!(
            "Also past the length given with --record: {at_least}{}.\n",
            words::counted(count, "game")
        );
        text.extend(others.iter().map(|record| line(record) + "\n"));
        text += "\n";
    }
    text
}

pub fn line(NewRecord { game: Game { deal, length }, .. }: &NewRecord) -> String {
    format!("{deal}  {length}")
}

pub fn announcement(NewRecord { game, passes, entry, table, hunters, .. }: &NewRecord) -> String {
    let (rule, Game { deal, length }) = ("*".repeat(78), game);
    let mut text = format!("{rule}\nNEW RECORD: the game below passes {passes}.\n");
    if !hunters.is_empty() {
        text += &format!("It is credited to {}.\n", credit(hunters));
    }
    text += &format!("\n{deal}  {length}\n\n");
    if let Some(table) = table {
        text += &format!(
            "The public table of records is at\n{table}\nand writes the deal as\n\n{entry}\n{length}\n\n"
        );
    }
    text + &rule + "\n"
}

/// Names in quotation marks, so that none can pass for the program's own words.
pub fn credit(hunters: &BTreeSet<Hunter>) -> String {
    let quoted = hunters.iter().map(|name| format!("\"{}\"", name.to_string().replace('"', "'")));
    quoted.collect::<Vec<_>>().join(" and ")
}
