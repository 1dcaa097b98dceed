//! The answer to each question about a deal or the records. Nothing here knows of a server.

use bmn_core::{
    Deal, Rules,
    unstable::{FamilyMap, deck_warning},
};
use serde::Serialize;
use serde_json::json;

use crate::{
    family, offline_page,
    question::Refusal,
    records,
    replay::{self, Replay},
};

/// Makes the bytes of a file.
pub type Answer = fn(Deal, Rules) -> Result<Vec<u8>, Refusal>;

const JSON: &str = "application/json";
const SVG: &str = "image/svg+xml";

/// The name that a page asks for, the answer's media type, and how it is made.
pub const ANSWERS: [(&str, &str, Answer); 8] = [
    ("deal", JSON, read_deal),
    ("play", JSON, play),
    ("play.svg", SVG, play_svg),
    ("play.html", "text/html; charset=utf-8", play_html),
    ("family", JSON, family),
    ("family.svg", SVG, family_svg),
    ("figure.svg", SVG, figure_svg),
    ("family.dot", "text/vnd.graphviz", family_dot),
];

/// Makes JSON, and takes no question.
pub type List = fn() -> Vec<u8>;

/// The name that a page asks for, and how the list is made.
pub const LISTS: [(&str, List); 2] = [
    ("records", || to_json(&records::published())),
    ("catalogue", || to_json(&records::catalogue())),
];

fn read_deal(deal: Deal, _: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(to_json(&json!({ "warning": deck_warning(&deal), "deal": deal })))
}

fn play(deal: Deal, rules: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(to_json(&Replay::of(&replay::within_budget(deal, rules).played, rules)))
}

fn play_svg(deal: Deal, rules: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(replay::within_budget(deal, rules).svg().into())
}

fn play_html(deal: Deal, rules: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(offline_page(&replay::within_budget(deal, rules).played, rules).into())
}

fn family(deal: Deal, _: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(to_json(&FamilyMap::of(&family::within_budget(&deal)?)))
}

fn family_svg(deal: Deal, _: Rules) -> Result<Vec<u8>, Refusal> {
    Ok(family::within_budget(&deal)?.svg().into())
}

fn figure_svg(deal: Deal, _: Rules) -> Result<Vec<u8>, Refusal> {
    let figure = family::within_budget(&deal)?.figure();
    Ok(figure.map_err(|cause| cause.to_string())?.into())
}

fn family_dot(deal: Deal, _: Rules) -> Result<Vec<u8>, Refusal> {
    let mut dot = Vec::new();
    family::within_budget(&deal)?.write_dot(&mut dot).expect("memory takes any write");
    Ok(dot)
}

/// An answer as it is sent.
pub fn to_json(answer: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(answer).expect("an answer is JSON")
}
