//! Text that comes from a stranger, and is shown to the user.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The name under which someone wants their finds credited.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Hunter(String);

const MAX_NAME_CHARACTERS: usize = 100;
/// A message that quotes a file is cut off here.
const MAX_MESSAGE_CHARACTERS: usize = 1000;

/// Whether a terminal or a page would act on it: by moving, or by turning the text around.
fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Refuses what is not one short line of plain text.
pub(crate) fn check(name: &str) -> Result<(), String> {
    if name.chars().count() > MAX_NAME_CHARACTERS {
        Err(format!("a name has at most {MAX_NAME_CHARACTERS} characters"))
    } else if name.contains(is_command) {
        Err("a name is one line, with no control characters".to_owned())
    } else {
        Ok(())
    }
}

/// A message made fit to show, whatever it quotes.
pub(crate) fn shown(message: &str) -> String {
    let plain =
        |character| if is_command(character) { char::REPLACEMENT_CHARACTER } else { character };
    message.chars().take(MAX_MESSAGE_CHARACTERS).map(plain).collect()
}

impl FromStr for Hunter {
    type Err = String;

    fn from_str(name: &str) -> Result<Hunter, String> {
        match name.trim() {
            "" => Err("a name cannot be empty".to_owned()),
            name => check(name).map(|()| Hunter(name.to_owned())),
        }
    }
}

impl TryFrom<String> for Hunter {
    type Error = String;

    fn try_from(name: String) -> Result<Hunter, String> {
        name.parse()
    }
}

impl fmt::Display for Hunter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
