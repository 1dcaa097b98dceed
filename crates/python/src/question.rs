//! What Python asks, and which function of the library answers it.

use std::{fmt::Display, path::PathBuf, str::FromStr, time::Duration};

use bmn_core::{
    Answer, DEFAULT_MAX_POSITIONS, DEFAULT_MAX_TRICKS, Deal, Dealing, Dealt, Deck, Error,
    ForecastOptions, Format, HouseRules, Label, Measure, Notation, Pattern, Pickup, Reading,
    Replay, ReportOptions, Rules, Source, VerifyOptions, Work,
    unstable::{Ended, Picture, Request, fresh_seed},
};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};

pub fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every answer has a JSON form")
}

pub fn house(rules: Rules, pickup: Pickup, seed: Option<u64>) -> HouseRules {
    HouseRules::from(rules).pickup(pickup).seed(seed.unwrap_or_else(fresh_seed))
}

/// A value that is read from text as its option on the command line is.
pub struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Parsed).map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Deal {
        text: String,
        reading: ReadingOptions,
    },
    Read {
        file: PathBuf,
        reading: ReadingOptions,
    },
    Play {
        deal: Hands,
        rules: Parsed<Rules>,
        pickup: Parsed<Pickup>,
        seed: Option<u64>,
        max_tricks: Option<u64>,
        form: GameForm,
    },
    Family {
        deal: Deal,
        by: Measure,
        max_positions: Option<usize>,
        form: FamilyForm,
    },
    Search(Request),
    Explain(Deal),
    Forecast {
        options: ForecastOptions,
        time: Option<String>,
        sources: Option<Vec<Place>>,
    },
    Records,
    HouseRecords,
    EndlessDeals,
    Atlas {
        decks: Vec<Deck>,
        compute: Option<u64>,
    },
    Report {
        sources: Vec<Place>,
        options: ReportOptions,
        pack: Option<PathBuf>,
    },
    Plot(String),
    MayDrawIn(PathBuf),
    Verify {
        sources: Vec<Place>,
        rules: Parsed<Rules>,
        pickup: Parsed<Pickup>,
        seed: Option<u64>,
        reading: ReadingOptions,
        max_tricks: Option<u64>,
        recompute: u64,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hands {
    Given(Deal),
    Random { deck: Option<Deck>, players: Option<usize>, split: Option<usize> },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameForm {
    Outcome,
    Trace,
    Svg,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FamilyForm {
    Summary,
    Positions,
    Svg,
    Figure,
}

/// A path, or the index of a pack that came with the question.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Place {
    Path(PathBuf),
    Pack(usize),
}

impl Question {
    /// The answer as JSON. A search also leaves its run in `ended`.
    pub fn answer(
        self,
        work: &Work,
        packs: &[impl AsRef<[u8]>],
        ended: &mut Option<Ended>,
    ) -> Result<String, Error> {
        let source = |place| match place {
            Place::Path(path) => Source::Path(path),
            Place::Pack(index) => Source::Pack {
                name: format!("result {index}").into(),
                bytes: packs[index].as_ref().into(),
            },
        };
        let found = |places: Vec<Place>| places.into_iter().map(source).collect::<Vec<_>>();
        Ok(match self {
            Question::Deal { text, reading } => json(&Reading::from(reading).deal(&text)?),
            Question::Read { file, reading } => {
                let mut entries = Reading::from(reading).file(&file)?;
                let deals = entries.by_ref().map(|entry| Ok(entry?.deal));
                json(&(deals.collect::<Result<Vec<_>, Error>>()?, entries.matched()))
            }
            Question::Play { deal, rules, pickup, seed, max_tricks, form } => {
                let house = house(rules.0, pickup.0, seed);
                let max_tricks = max_tricks.unwrap_or(DEFAULT_MAX_TRICKS);
                let replay = match deal {
                    Hands::Given(deal) => Replay::under(deal, house, max_tricks)?,
                    Hands::Random { deck, players, split } => {
                        let (deck, players) =
                            (deck.unwrap_or(Deck::STANDARD), players.unwrap_or(2));
                        Replay::random(&Dealing::new(deck, players, split)?, house, max_tricks)?
                    }
                };
                match form {
                    GameForm::Outcome => json(&replay),
                    GameForm::Trace => json(&replay.traced()),
                    GameForm::Svg => json(&replay.check_drawable().map(|()| replay.svg())?),
                }
            }
            Question::Family { deal, by, max_positions, form } => {
                let family =
                    bmn_core::family(&deal, max_positions.unwrap_or(DEFAULT_MAX_POSITIONS))?;
                match form {
                    FamilyForm::Summary => json(&family.sorted(by)),
                    FamilyForm::Positions => json(&family.members().collect::<Vec<_>>()),
                    FamilyForm::Svg => json(&family.svg()),
                    FamilyForm::Figure => json(&family.figure()?),
                }
            }
            Question::Search(request) => {
                let ended = ended.insert(work.run(&request)?);
                ended.stopped.take().map_or(Ok(()), Err)?;
                json(&ended.answer()?)
            }
            Question::Explain(deal) => json(&bmn_core::explain(&deal)?),
            Question::Forecast { options, time, sources } => {
                let time: Option<Duration> =
                    time.as_deref().map(bmn_core::read_time).transpose()?;
                let options = options.time(time);
                json(&match sources {
                    None => work.forecast(&options)?,
                    Some(it) => {
                        work.report(&found(it), &ReportOptions::new())?.forecast(&options)?
                    }
                })
            }
            Question::Records => json(&bmn_core::records()),
            Question::HouseRecords => json(&bmn_core::house_records()),
            Question::EndlessDeals => {
                json(&bmn_core::endless_deals().collect::<Result<Vec<_>, _>>()?)
            }
            Question::Atlas { decks, compute } => {
                json(&work.atlas(&decks, compute)?.collect::<Result<Vec<_>, _>>()?)
            }
            Question::Report { sources, options, pack } => {
                let report = match pack {
                    Some(path) => work.pack(&found(sources), &options, &path)?,
                    None => work.report(&found(sources), &options)?,
                };
                json(&(report.kind(), &report))
            }
            Question::Plot(answer) => json(&Answer::from_json(&answer)?.svg()),
            Question::MayDrawIn(path) => json(&Picture::Svg.may_replace(&path)?),
            Question::Verify { sources, rules, pickup, seed, reading, max_tricks, recompute } => {
                let options = VerifyOptions::new(reading.into()).rules(rules.0);
                let options = options.pickup(pickup.0).seed(seed);
                let options = options.max_tricks(max_tricks.unwrap_or(DEFAULT_MAX_TRICKS));
                json(&work.verify(&found(sources), &options.recompute(recompute))?)
            }
        })
    }
}

#[derive(Deserialize)]
pub struct ReadingOptions {
    notation: Parsed<Notation>,
    dealt: Parsed<Dealt>,
    labels: Vec<Parsed<Label>>,
    format: Option<Parsed<Format>>,
    pattern: Option<Parsed<Pattern>>,
    players_from: u8,
    players: Option<usize>,
}

impl From<ReadingOptions> for Reading {
    fn from(it: ReadingOptions) -> Reading {
        let reading =
            Reading::new().notation(it.notation.0).dealt(it.dealt.0).players_from(it.players_from);
        let reading = reading
            .players(it.players)
            .format(it.format.map(|it| it.0))
            .pattern(it.pattern.map(|it| it.0));
        it.labels.into_iter().fold(reading, |reading, label| reading.label(label.0))
    }
}
