//! From a request to its answer.

use std::error::Error;

use bmn_core::{
    Source,
    unstable::{
        cpu_signature,
        page::{self, Forecaster, Planner, Player},
    },
};
use bmn_web::{ANSWERS, LISTS, Question, Views, to_json};
use serde_json::{from_slice as read, json};

use crate::{packs, view};

/// The bytes of a file, or why there are none.
pub type Reply = Result<Vec<u8>, Box<dyn Error>>;

/// What a worker keeps between requests, to save time.
#[derive(Default)]
pub struct Site {
    joined: Option<(Player, Planner)>,
    forecaster: Forecaster,
    views: Views,
}

impl Site {
    pub fn answer(&mut self, parts: Vec<Vec<u8>>) -> Reply {
        let mut parts = parts.into_iter();
        let (route, body) = parts.next().zip(parts.next()).ok_or("the request is cut short")?;
        let (route, mut packs) = (String::from_utf8(route)?, Vec::new());
        while let Some((name, bytes)) = parts.next().zip(parts.next()) {
            packs.push(Source::Pack { name: String::from_utf8(name)?.into(), bytes: bytes.into() });
        }
        if let Some((_, _, answer)) = ANSWERS.iter().find(|(name, ..)| *name == route) {
            let (deal, rules) = Question::of_json(&body)?.read()?;
            return Ok(answer(deal, rules)?);
        }
        if let Some((_, list)) = LISTS.iter().find(|(name, _)| *name == route) {
            return Ok(list());
        }
        match (route.as_str(), &packs[..]) {
            ("runs", _) => Ok(to_json(&packs::show(read(&body)?, &packs, &mut self.views))),
            ("pack", _) => packs::join(read(&body)?, &packs),
            ("signature", []) => {
                let (kernel, signature) = cpu_signature()?;
                Ok(to_json(&json!({ "kernel": kernel, "signature": signature })))
            }
            ("hunt/new", []) => page::begin(read(&body)?),
            ("hunt/add", [pack]) => page::add(read(&body)?, pack),
            ("hunt/adopt", _) => Ok(to_json(&page::adopt(read(&body)?, &packs)?)),
            ("hunt/view", [run, other @ ..]) => {
                view::show(read(&body)?, self.forecaster.standing(run, other)?)
            }
            ("hunt/join", [pack]) => {
                self.joined = Some(Player::join(pack)?);
                Ok(Vec::new())
            }
            ("hunt/play", []) => Ok(to_json(&self.joined()?.0.play(read(&body)?)?)),
            ("gpu/shader", []) => Ok(page::shader().into()),
            ("gpu/turn", report) => {
                let (player, planner) = self.joined()?;
                Ok(to_json(&planner.turn(player, read(&body)?, report)?))
            }
            ("gpu/extend", reports) => {
                Ok(to_json(&self.joined()?.0.extend(read(&body)?, reports)?))
            }
            _ => Err(format!("there is no route {route:?}").into()),
        }
    }

    fn joined(&mut self) -> Result<&mut (Player, Planner), &'static str> {
        self.joined.as_mut().ok_or("join a hunt first")
    }
}
