//! The routes that the pages call.

use std::{path::PathBuf, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use serde_json::json;
use tokio::sync::Mutex;

use crate::{
    family::{self, FamilyMap},
    offline_page,
    question::{Question, Refusal},
    records,
    replay::{self, Replay},
    runs::{Runs, Wanted},
};

type Answer = Result<Response, Refusal>;

pub fn routes(dir: Option<PathBuf>) -> Router {
    let runs = Arc::new(Mutex::new(Runs::new(dir)));
    Router::new()
        .route("/deal", post(read_deal))
        .route("/play", playing(play))
        .route("/play.svg", playing(play_svg))
        .route("/play.html", playing(play_html))
        .route("/family", playing(family))
        .route("/family.svg", playing(family_svg))
        .route("/family.dot", playing(family_dot))
        .route("/records", get(async || Json(records::published())))
        .route("/catalogue", get(async || Json(records::catalogue())))
        .route("/runs", post(show_runs).with_state(runs))
}

/// A route whose work is kept off the thread that takes requests.
fn playing(answer: fn(Question) -> Answer) -> MethodRouter {
    post(move |question: Question| on_worker(move || answer(question)))
}

async fn on_worker(work: impl FnOnce() -> Answer + Send + 'static) -> Answer {
    let failed = |error| (StatusCode::INTERNAL_SERVER_ERROR, format!("the server failed: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

async fn read_deal(Question { deal, .. }: Question) -> Response {
    Json(json!({ "warning": bmn_notation::deck_warning(&deal), "deal": deal })).into_response()
}

/// Requests take turns, so that runs never hold more than one worker however many pages watch.
async fn show_runs(State(runs): State<Arc<Mutex<Runs>>>, Json(wanted): Json<Wanted>) -> Answer {
    let mut runs = runs.lock_owned().await;
    on_worker(move || Ok(Json(runs.show(wanted)).into_response())).await
}

fn play(Question { deal, rules }: Question) -> Answer {
    Ok(Json(Replay::of(&replay::within_budget(deal, rules), rules)).into_response())
}

fn play_svg(Question { deal, rules }: Question) -> Answer {
    Ok(svg(bmn_draw::game_svg(&replay::within_budget(deal, rules), rules)))
}

fn play_html(Question { deal, rules }: Question) -> Answer {
    Ok(Html(offline_page(&replay::within_budget(deal, rules), rules)).into_response())
}

fn family(Question { deal, .. }: Question) -> Answer {
    Ok(Json(FamilyMap::of(&family::within_budget(&deal)?, &deal)?).into_response())
}

fn family_svg(Question { deal, .. }: Question) -> Answer {
    Ok(svg(bmn_draw::family_svg(&family::within_budget(&deal)?, &deal)))
}

fn family_dot(Question { deal, .. }: Question) -> Answer {
    let mut dot = Vec::new();
    bmn_draw::write_family_dot(&family::within_budget(&deal)?, &mut dot)
        .expect("memory takes any write");
    Ok(([(header::CONTENT_TYPE, "text/vnd.graphviz")], dot).into_response())
}

fn svg(picture: String) -> Response {
    ([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response()
}
