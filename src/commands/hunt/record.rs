//! Making sure that nobody misses a record.

use std::{
    collections::{BTreeSet, HashSet},
    fs::File,
    io::Write,
};

use bmn_rules::{Deal, Game};
use bmn_search::{Hunt, Hunter, NewRecord, Run};

use crate::{human, long::Meter};

/// What announces some records, wherever they are shown: the greatest in full, and the rest in a list.
pub fn announcements(records: &[NewRecord]) -> String {
    let (headlines, others): (Vec<_>, Vec<_>) = records.iter().partition(|it| it.is_headline);
    let mut text: String =
        headlines.into_iter().map(|record| announcement(record) + "\n").collect();
    if !others.is_empty() {
        let (at_least, count) =
            (human::at_least(records.len() >= Hunt::MAX_RECORDS), others.len() as u64);
        text += &format!(
            "Also past the length given with --record: {at_least}{}.\n",
            human::counted(count, "game")
        );
        text.extend(others.iter().map(|record| line(record) + "\n"));
        text += "\n";
    }
    text
}

fn line(NewRecord { game: Game { deal, length }, .. }: &NewRecord) -> String {
    format!("{deal}  {length}")
}

fn announcement(NewRecord { game, passes, entry, table, hunters, .. }: &NewRecord) -> String {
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

/// The records that this invocation has announced.
pub struct Records {
    announced: HashSet<Deal>,
    /// Whether the run saves them itself, in its directory.
    are_saved: bool,
}

impl Records {
    pub fn new(are_saved: bool) -> Records {
        Records { announced: HashSet::new(), are_saved }
    }

    /// Announces any that is new, and says whether there is one at all.
    pub fn watch(&mut self, run: &Run<Hunt>, meter: &Meter) -> bool {
        let records = run.search().new_records(run.records());
        let new = records.iter().filter(|record| !self.announced.contains(&record.game.deal));
        let text: String = new
            .map(|it| {
                if it.is_headline {
                    announcement(it)
                } else {
                    format!("also a record: {}\n", line(it))
                }
            })
            .collect();
        if !text.is_empty() {
            let saved = (!self.are_saved).then(|| save(run.search(), &text));
            meter.announce((text + &saved.unwrap_or_default()).trim_end());
        }
        self.announced = records.into_iter().map(|record| record.game.deal).collect();
        !self.announced.is_empty()
    }
}

/// Adds to a file in the working directory, and says how that went.
fn save(hunt: &Hunt, text: &str) -> String {
    let name = format!("bmn-record-{}.txt", hunt.seed);
    let file = File::options().create(true).append(true).open(&name);
    match file
        .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| bmn_search::sync(&file)))
    {
        Ok(()) => format!("It is saved in {name}."),
        Err(cause) => format!("COPY IT NOW: it could not be saved in {name}: {cause}."),
    }
}
