//! Text: a line holds a deal or a hand, and then its results, which may go on below it.

mod advice;
mod content;
mod hands;
mod own;
mod sentence;
mod spans;

use std::{io::Read, ops::Range};

pub(super) use self::content::{has_cards, is_all_cards, is_comment};
use self::{
    advice::pattern_for,
    content::Content,
    hands::{Piece, Pieces},
    sentence::Sentence,
};
use super::{
    found::Found,
    lines::{Line, Lines},
    names::{self, Meaning},
    record::Record,
};

#[derive(Default)]
pub(super) struct Text {
    pieces: Pieces,
    /// Whether results on the next line are of the last deal.
    is_open: bool,
    /// A label on a line of its own, which belongs to the hand below it.
    label: Option<String>,
    /// Once results have stood above any deal, those below one may be of the next.
    has_results_above: bool,
    /// Below a heading of our own, the ending that it names.
    own_rules: Option<Option<String>>,
}

impl Text {
    /// Reads a batch of lines, and says whether there were any.
    pub fn read(&mut self, lines: &mut Lines<impl Read>, found: &mut Found) -> bool {
        let (options, is_own) = (&found.options, self.own_rules.is_some());
        let batch = options.each(lines.take(options.batch()).collect(), |line| {
            let line = line?.of_text()?;
            let content = (!is_own).then(|| Content::of(&line.text, options));
            let is_heading = !matches!(content, Some(Content::Bare)) && own::is_heading(&line.text);
            Ok((line, content, is_heading))
        });
        if batch.is_empty() {
            self.pieces.give(found);
            return false;
        }
        for line in batch {
            match line {
                Ok((line, content, is_heading)) => self.take(line, content, is_heading, found),
                Err(error) => found.push(Err(error)),
            }
        }
        true
    }

    fn take(&mut self, line: Line, content: Option<Content>, is_heading: bool, found: &mut Found) {
        let Line { number, mut text } = line;
        if is_heading {
            self.own_rules = Some(own::rules(&text));
            found.ignore(own::UNCHECKED);
        }
        let content = content.filter(|_| self.own_rules.is_none()).unwrap_or_else(|| {
            text = own::game(&text).unwrap_or_default().into_owned();
            Content::of(&text, &found.options)
        });
        match content {
            Content::Blank => self.is_open = false,
            Content::Bare => self.open(Piece::new(text, Record::new(number)), found),
            Content::Label(label) => self.label = Some(label),
            Content::Cards { line, cards, rest, said } => {
                self.take_cards([&line, &rest], &cards, &said, number, found)
            }
            Content::Results { line, said } => self.take_results(&line, &said, number, found),
            Content::Refused(cause) => self.refuse(number, cause, found),
        }
        if found.options.eager {
            self.pieces.give_whole(found);
        }
    }

    fn open(&mut self, mut piece: Piece, found: &mut Found) {
        if let Some(Some(rules)) = &self.own_rules {
            piece.record.add(Meaning::Rules, rules);
        }
        self.pieces.push(piece, found);
        self.is_open = true;
    }

    fn take_cards(
        &mut self,
        [line, rest]: [&str; 2],
        cards: &Range<usize>,
        said: &Sentence,
        number: u64,
        found: &mut Found,
    ) {
        let advice = || pattern_for(line, std::slice::from_ref(cards), said);
        let text = self.label.take().unwrap_or_default() + line[cards.clone()].trim();
        let mut piece = Piece::new(text, Record::new(number));
        if said.hides_players {
            return self.refuse(
                number,
                format!("who leads, or how many play, is not understood; {}", advice()),
                found,
            );
        }
        if !(said.unread_words.is_empty() && said.unread_numbers.is_empty()) {
            piece.stands_among(advice);
            piece.has_numbers = !said.unread_numbers.is_empty();
        }
        account(rest, said, &mut piece.record, number, advice, found);
        self.open(piece, found);
    }

    fn take_results(&mut self, line: &str, said: &Sentence, number: u64, found: &mut Found) {
        let advice = || {
            "--pattern reads only what it matches, as --pattern '<deal>: <tricks> tricks' does"
                .to_owned()
        };
        let is_of_deal = |(meaning, ..): &(Meaning, _, _)| {
            matches!(meaning, Meaning::Leader | Meaning::Players | Meaning::Dealt)
        };
        let above = self.pieces.last().filter(|_| self.is_open);
        if said.hides_players || above.is_none() && said.figures.iter().any(is_of_deal) {
            let advice = "put it on or below the line of its deal, or give a --pattern such as '<deal> <leader> leads'";
            return self.refuse(
                number,
                format!("who leads, or how many play, is not understood; {advice}"),
                found,
            );
        }
        let mut stray = Record::new(number);
        let record = above.unwrap_or(&mut stray);
        account(line, said, record, number, advice, found);
        // A line that ends with a colon is about what follows it.
        record.is_doubtful |=
            !said.figures.is_empty() && (self.has_results_above || line.trim_end().ends_with(':'));
        if !stray.values.is_empty() {
            self.has_results_above = true;
            found.unread(number, format!("\"{:.200}\" has results, but no deal is just above them; for results above a deal, give a pattern such as --pattern '<tricks> tricks <deal>'", line.trim()));
        }
    }

    fn refuse(&mut self, number: u64, cause: String, found: &mut Found) {
        self.pieces.give(found);
        self.is_open = false;
        found.refuse(number, cause);
    }
}

/// Adds what a line says to a record, and tells of all that is not understood.
fn account(
    line: &str,
    said: &Sentence,
    record: &mut Record,
    number: u64,
    advice: impl Fn() -> String,
    found: &mut Found,
) {
    said.figures.iter().for_each(|(meaning, value, _)| record.add(*meaning, value));
    said.unread_words.iter().for_each(|word| found.ignore(&line[word.clone()]));
    record.is_doubtful |=
        said.is_doubtful || !said.figures.is_empty() && !said.unread_numbers.is_empty();
    let Some(figure) = said.unread_numbers.first() else { return };
    let is_between = |range: Range<usize>| {
        line.get(range).is_some_and(|it| it.trim_matches([' ', ':', '=']).is_empty())
    };
    let name = said
        .unread_words
        .iter()
        .find(|it| is_between(it.end..figure.start) || is_between(figure.end..it.start));
    let phrase =
        name.map_or(figure.clone(), |it| it.start.min(figure.start)..it.end.max(figure.end));
    let label = name.map(|it| {
        format!(
            "say what it means, as in {} or =ignore; or ",
            names::advice(&line[it.clone()], "tricks")
        )
    });
    let more = said.unread_numbers[1..]
        .iter()
        .take(9)
        .map(|it| format!(", \"{:.60}\"", &line[it.clone()]));
    let (phrase, more) = (&line[phrase], String::from_iter(more));
    found.unread(
        number,
        format!(
            "not understood: \"{phrase:.200}\"{more}; {}{}",
            label.unwrap_or_default(),
            advice()
        ),
    );
}
