//! What a page asks about a deal, and how the server says no.

use std::fmt::Display;

use axum::{
    Json,
    extract::{FromRequest, Request},
    http::StatusCode,
};
use bmn_notation::Notation;
use bmn_rules::{Deal, Rules};
use serde::Deserialize;

use crate::server::MAX_BODY_BYTES;

/// A status, with a message for the user.
pub type Refusal = (StatusCode, String);

pub fn bad_request(cause: impl Display) -> Refusal {
    (StatusCode::BAD_REQUEST, cause.to_string())
}

/// A deal and an ending, read as the command line reads them.
///
/// It comes as JSON, which a browser will not send from another site without the server's leave.
pub struct Question {
    pub deal: Deal,
    pub rules: Rules,
}

#[derive(Deserialize)]
struct Body {
    deal: String,
    rules: Option<String>,
    notation: Option<Digits>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Digits {
    Digits,
    Ranks,
}

impl<S: Send + Sync> FromRequest<S> for Question {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Question, Refusal> {
        let Json(body) = Json::<Body>::from_request(request, state).await.map_err(|rejection| {
            let message = match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => {
                    format!("the text is over the limit of {} KiB", MAX_BODY_BYTES / 1024)
                }
                _ => rejection.body_text(),
            };
            (rejection.status(), message)
        })?;
        let notation = match body.notation {
            None => Notation::Auto,
            Some(Digits::Digits) => Notation::Digits,
            Some(Digits::Ranks) => Notation::Ranks,
        };
        let rules = body.rules.as_deref().map(str::parse).transpose().map_err(bad_request)?;
        Ok(Question { deal: one_deal(&body.deal, notation)?, rules: rules.unwrap_or_default() })
    }
}

/// A pasted deal may have its hands on two lines.
fn one_deal(text: &str, notation: Notation) -> Result<Deal, Refusal> {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut deals = Vec::new();
    for (line, result) in bmn_notation::parse_each(&lines, notation) {
        deals.push(result.map_err(|error| match lines.len() {
            1 => bad_request(error),
            _ => bad_request(format!("line {}: {error}", line + 1)),
        })?);
    }
    match <[Deal; 1]>::try_from(deals) {
        Ok([deal]) => Ok(deal),
        Err(deals) if deals.is_empty() => Err(bad_request("write a deal, such as J--/-J-")),
        Err(deals) => Err(bad_request(format!("this reads as {} deals: give one", deals.len()))),
    }
}
