//! One game as a single file.

use bmn_core::{Played, Rules};

use crate::{
    assets::{PLAYER_MARKUP, PLAYER_SCRIPTS, PLAYER_STYLE},
    replay::Replay,
};

/// A page that replays the game with no server or network, up to
/// [`MAX_REPLAY_CARDS`](crate::MAX_REPLAY_CARDS). The outcome is that under `rules`.
pub fn offline_page(played: &Played, rules: Rules) -> String {
    // Modules in order of dependency are one module once their imports, each a line, are dropped.
    let modules = PLAYER_SCRIPTS.iter().map(|&(_, text)| text);
    let script: String = modules
        .chain([include_str!("../assets/js/offline.js")])
        .flat_map(|module| module.split_inclusive('\n'))
        .filter(|line| !line.starts_with("import "))
        .collect();
    // It holds only cards, numbers and fixed names, so nothing in it can close the element.
    let game = serde_json::to_string(&Replay::of(played, rules)).expect("a replay is JSON");
    let scripts = format!(
        "<script type=\"application/json\" id=\"game\">{game}</script>\n\
         <script type=\"module\">\n{script}</script>"
    );
    include_str!("../assets/offline.html")
        .replace("<!-- style -->", &format!("<style>\n{}</style>", *PLAYER_STYLE))
        .replace("<!-- player -->", PLAYER_MARKUP)
        .replace("<!-- script -->", &scripts)
}
