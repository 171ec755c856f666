//! What a search has found.

use std::collections::BTreeMap;

use quaff_protocol::Seed;
use quaff_protocol::scenario::SeedRange;
use serde::Serialize;
use serde_json::{Map, Value};

use super::model::Model;
use super::round::LostGame;
use super::search::{Confirmation, Record, Search};
use super::space::Point;
use crate::ceilings::ceiling_warning;
use crate::error::Error;
use crate::metric::{Measure, Metric};

/// At how many values the response to a number is given.
const RESPONSE_POINTS: u64 = 41;

/// Gives a point's bot, and the command that plays a seed with it.
pub(super) type Describe<'a> = &'a dyn Fn(&[u64], u64) -> Result<(String, String), Error>;

/// The result of a [`Tuning`](crate::Tuning). It is serialized as `quaff tune --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The best value of each parameter.
    pub best: Map<String, Value>,
    /// The bot with those values, as `--bot` takes it.
    pub best_bot: String,
    /// Its mean, on seeds that had no part in choosing it.
    pub mean: f64,
    /// The 95% interval of that mean.
    pub interval: [f64; 2],
    /// Its mean in the search's own games, which tends to flatter it.
    pub search_mean: f64,
    /// How many games were played in all.
    pub games: u64,
    /// How many of those the folder held already.
    #[serde(skip)]
    pub resumed: u64,
    pub(super) bot: String,
    pub(super) scenario: String,
    pub(super) metric: Measure,
    pub(super) confirmation: Confirmed,
    pub(super) rounds: usize,
    pub(super) notes: Vec<String>,
    pub(super) response: BTreeMap<String, Response>,
    /// The best first.
    pub(super) candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Confirmed {
    pub(super) seeds: SeedRange,
    #[serde(flatten)]
    pub(super) games: Games,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Candidate {
    pub(super) values: Map<String, Value>,
    pub(super) mean: f64,
    pub(super) estimate: f64,
    #[serde(flatten)]
    pub(super) games: Games,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Games {
    #[serde(rename = "games")]
    pub(super) count: u64,
    pub(super) forfeited: u64,
    pub(super) first_forfeit: Option<FirstForfeit>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct FirstForfeit {
    pub(super) seed: Seed,
    #[serde(flatten)]
    pub(super) fault: LostGame,
    pub(super) replay: String,
}

/// The estimates along one parameter, with the others at their best.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(super) struct Response {
    pub(super) points: Vec<Estimate>,
    #[serde(skip)]
    pub(super) is_choice: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Estimate {
    pub(super) value: Value,
    pub(super) estimate: f64,
    /// Two standard errors of its difference from the best, to each side.
    pub(super) band: [f64; 2],
    /// Whether it is one of the evenly spread values, which the best need not be.
    #[serde(skip)]
    pub(super) is_on_grid: bool,
}

impl Tuned {
    pub(super) fn new(
        bot: &str,
        scenario: &str,
        metric: &Measure,
        search: &Search<'_>,
        describe: Describe<'_>,
    ) -> Result<Self, Error> {
        let confirmation = search.confirmation.as_ref();
        let confirmation = confirmation.ok_or_else(|| Error::input("nothing was confirmed"))?;
        let Confirmation { point: best, first_seed, readings, record, .. } = confirmation;
        let model = search.model();
        let candidate = |(point, _): (&Point, f64)| {
            let record = &search.records[point];
            Ok(Candidate {
                values: search.space.values(point),
                mean: record.mean(),
                estimate: estimate(search, &model, point, best)[0],
                games: Games::new(point, record, describe)?,
            })
        };
        let response = response(search, &model, best);
        let candidates = search.ranked(&model).into_iter().map(candidate);
        Ok(Self {
            best: search.space.values(best),
            best_bot: describe(best, 0)?.0,
            mean: readings.mean(),
            interval: readings.interval(),
            search_mean: search.records.get(best).map_or(0.0, Record::mean),
            games: search.games,
            resumed: 0,
            bot: bot.into(),
            scenario: scenario.into(),
            metric: metric.clone(),
            confirmation: Confirmed {
                seeds: SeedRange::new(*first_seed..search.next_seed).map_err(Error::Input)?,
                games: Games::new(best, record, describe)?,
            },
            rounds: search.rounds(),
            notes: notes(search, confirmation, &response)
                .into_iter()
                .chain(ceiling_note(metric, confirmation))
                .collect(),
            response,
            candidates: candidates.collect::<Result<_, Error>>()?,
        })
    }

    /// Whether the best candidate failed to finish any game of the confirmation.
    pub fn is_broken(&self) -> bool {
        self.confirmation.games.forfeited == self.confirmation.games.count
    }
}

impl Games {
    fn new(point: &[u64], record: &Record, describe: Describe<'_>) -> Result<Self, Error> {
        let first = record.first_forfeit.clone().map(|(seed, fault)| {
            describe(point, seed).map(|(_, replay)| FirstForfeit {
                seed: Seed(seed),
                fault,
                replay,
            })
        });
        let (count, forfeited) = (record.games, record.forfeited);
        Ok(Self { count, forfeited, first_forfeit: first.transpose()? })
    }
}

/// The estimate at a point and the ends of its band, within the results that games have had.
fn estimate(search: &Search<'_>, model: &Model<'_>, point: &[u64], best: &[u64]) -> [f64; 3] {
    let (merit, error) = (model.at(point), model.error_between(point, best));
    let [lowest, highest] = search.extremes;
    // Adding 0 turns -0 into 0.
    [0.0, -2.0, 2.0].map(|errors| {
        search.sign * (merit + search.sign * errors * error).max(lowest).min(highest) + 0.0
    })
}

fn response(search: &Search<'_>, model: &Model<'_>, best: &Point) -> BTreeMap<String, Response> {
    let parameters = search.space.parameters.iter().enumerate();
    BTreeMap::from_iter(parameters.map(|(index, parameter)| {
        let is_choice = parameter.is_choice();
        let count = if is_choice { u64::MAX } else { RESPONSE_POINTS };
        let mut places = Vec::from_iter(parameter.spread(count).chain([best[index]]));
        places.sort_unstable();
        places.dedup();
        let points = places.into_iter().map(|place| {
            let mut point = best.clone();
            point[index] = place;
            let [estimate, low, high] = estimate(search, model, &point, best);
            let is_on_grid = parameter.spread(count).any(|other| other == place);
            Estimate { value: parameter.value(place), estimate, band: [low, high], is_on_grid }
        });
        (parameter.name.clone(), Response { points: points.collect(), is_choice })
    }))
}

fn notes(
    search: &Search<'_>,
    confirmation: &Confirmation,
    responses: &BTreeMap<String, Response>,
) -> Vec<String> {
    let mut notes = Vec::new();
    if search.is_flat() && search.records.values().all(|record| record.forfeited == 0) {
        notes.push(
            "All candidates had the same result on every seed, so the best is arbitrary.".into(),
        );
    } else {
        let pairs = search.space.parameters.iter().zip(&confirmation.point);
        let at_an_end =
            pairs.filter(|&(it, &place)| !it.is_choice() && place % (it.count() - 1) == 0);
        notes.extend(
            at_an_end.map(|(it, _)| format!("The best {} is an end of its range.", it.name)),
        );
        let best = search.space.values(&confirmation.point);
        notes.extend(responses.iter().filter_map(|(name, it)| it.plateau_note(name, &best[name])));
    }
    notes
}

impl Response {
    /// Tells if a third or more of a number's range may be as good as the best.
    fn plateau_note(&self, name: &str, best: &Value) -> Option<String> {
        let top =
            self.points.iter().position(|it| it.value == *best).filter(|_| !self.is_choice)?;
        let ties = |it: &&Estimate| (it.band[0]..=it.band[1]).contains(&self.points[top].estimate);
        let below = self.points[..top].iter().rev().take_while(ties).count();
        let above = self.points[top + 1..].iter().take_while(ties).count();
        let [low, high] = [top - below, top + above].map(|index| &self.points[index].value);
        ((below + above) * 3 >= self.points.len()).then(|| {
            format!("The search could not tell {name}={low}..{high} from the best. A larger --budget may.")
        })
    }
}

/// What the interval assumes, where the rules set no limit.
fn ceiling_note(metric: &Measure, confirmation: &Confirmation) -> Option<String> {
    let (unit, flag) = match metric.metric() {
        Metric::Score => ("points", "--score-ceiling"),
        Metric::Turns => ("turns", "--turn-ceiling"),
        Metric::Counter => {
            return Some("The interval rests on a guess at the counter's range.".into());
        }
        _ => return None,
    };
    Some(match (confirmation.above_ceiling, confirmation.readings.ceiling()?) {
        (0, ceiling) => format!("The interval allows for rare games of up to {ceiling} {unit}."),
        (games, ceiling) => ceiling_warning(games, ceiling, unit, flag),
    })
}
