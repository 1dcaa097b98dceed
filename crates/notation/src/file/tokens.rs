//! Free text into names, numbers, and the punctuation that parts them.

use regex::{Match, regex};

use super::vocabulary::{Options, Word, Word::*};

/// The most words in one name, as in "number of cards played".
const MOST_WORDS: usize = 4;

pub(super) struct Token<'a> {
    pub word: Word,
    pub text: &'a str,
    pub start: usize,
    /// A `:` or an `=` follows it.
    pub assigns: bool,
}

/// The tokens of a text, without fillers. The words of one name, such as "not endless", are one.
pub(super) fn read<'a>(text: &'a str, options: &Options) -> Vec<Token<'a>> {
    let lexer = regex!(
        r"(?x) (?-u: \b (0x|[0-9]+[a-f]) [0-9a-f]{5,} \b )            # a hash
        | ([-\#]|\s[<>])? [0-9]+ ([-.,:/T_'\xa0\u2009\u202f][0-9]+)*  # a number, with its sign,
          ([eE]\+?[0-9]+)? (?-u: [%+] | (k|M|B|st|nd|rd|th)\b )?      # power and suffix
        | (?-u: [a-z]+ (/|\ per\ ) (s|sec|second|game|deal) \b )      # a rate
        | (?i-u: p|player[\ _]? ) [0-9]+ | n/a | [a-z](\.[a-z])+
        | [A-Z]?[\w--A-Z0-9_]+(['’]t)? | [A-Z]+                       # a word of camelCase too
        | != | [:=~≈≥≤≠?∞,;|.!()\[\]{}\#]"
    );
    let is_word = |it: &Match| it.as_str().starts_with(|c: char| c.is_alphabetic() || c == '∞');
    let pieces: Vec<Match> = lexer.find_iter(text).collect();
    let (mut rest, mut tokens) = (&pieces[..], Vec::<Token>::new());
    while let [first, ..] = rest {
        let words = rest.iter().take(MOST_WORDS).take_while(|it| is_word(it)).count();
        // In `8 cards period 6` each number has a name of its own.
        let is_before_number =
            rest.get(words).is_some_and(|it| regex!("^[0-9:=]").is_match(it.as_str()));
        let is_between = is_before_number && tokens.last().is_some_and(|last| last.word == Number);
        let is_unit = is_between && options.word(first.as_str()).is_unit();
        // `in finite time` is not `infinite`.
        let words = if is_unit || first.as_str() == "in" { 1 } else { words };
        let span = |count: usize| &text[first.start()..rest[count - 1].end()];
        let name = |count| Some((count, options.word(span(count)))).filter(|it| it.1 != Unknown);
        let (count, word) = (1..=words).rev().find_map(name).unwrap_or((1, Unknown));
        let (piece, before) = (span(count).trim(), &text[..first.start()]);
        let word = match piece {
            "a" if !before.trim_end().ends_with([':', '=']) => Filler,
            // As in `62 tricks in 1.5 s`.
            "in" if tokens.last().is_some_and(|last| last.word.is_unit()) && is_before_number => {
                Break
            }
            // As in `Some(P2)`, `hunt[42]` and `tricks: [13]`.
            "(" | "[" if before.ends_with(char::is_alphabetic) => Filler,
            "[" if tokens.last().is_some_and(|last| last.assigns && last.word.is_unit()) => Filler,
            "!=" | "~" | "≈" | "≥" | "≤" | "≠" | "?" => Hedge,
            _ if words == 0 && piece.contains(char::is_numeric) => Number,
            _ if words == 0 => Break,
            _ if count == 1 && regex!("/[sgd]| per ").is_match(piece) => Other,
            _ => word,
        };
        if let (":" | "=", Some(last)) = (piece, tokens.last_mut()) {
            last.assigns = true;
        } else if word != Filler {
            tokens.push(Token { word, text: piece, start: first.start(), assigns: false });
        }
        rest = &rest[count..];
    }
    tokens
}
