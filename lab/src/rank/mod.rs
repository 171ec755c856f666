//! Puts any number of bots in order, and tells which of the differences are real.

mod pairs;
mod report;
mod result;

use std::ops::ControlFlow;

use pairs::Pairs;
pub use pairs::RankedPair;
pub use result::{Place, Ranked};

use crate::contest::{Contest, Method, Standing};
use crate::error::Error;
use crate::stats::ERROR_RATE;

const DEFAULT_SEEDS: u64 = 100;
/// Every pair is tested, so time and memory grow with the square of this.
const MOST_ENTRANTS: usize = 200;

impl Contest {
    /// Orders the entrants by their means over all the seeds, and tests every pair.
    pub fn rank(&self) -> Result<Ranked, Error> {
        let count = self.entrants.len();
        if !(1..=MOST_ENTRANTS).contains(&count) {
            let cause = format_args!("a ranking takes 1 to {MOST_ENTRANTS} bots, not {count}");
            return Err(Error::input(cause));
        }
        let (lineup, terms) = self.prepare(Method::FixedSample, DEFAULT_SEEDS)?;
        // A ranking calls no two bots equal, so more seeds help only by parting them.
        let terms = terms.with_margin(Some(0.0))?;
        let standings = self.entrants.iter().map(|one| Standing::new(&lineup, one, &terms));
        let (mut standings, mut pairs) = (Vec::from_iter(standings), Pairs::new(count));
        let left_out = lineup.for_each_seed(|games| {
            let values = standings.iter_mut().zip(&games).map(|(one, game)| one.add(&game.row));
            pairs.add(&values.collect::<Result<Vec<_>, _>>()?);
            Standing::check_reported_early(&standings).map(ControlFlow::Continue)
        })?;
        Standing::check_reported(&standings)?;

        let readings = Vec::from_iter(standings.iter().map(|one| &one.readings));
        let mut order = Vec::from_iter(0..count);
        let demerit = |index: usize| 0.0 - terms.measure.sign() * readings[index].mean();
        order.sort_by(|&one, &other| demerit(one).total_cmp(&demerit(other)));
        let names = Vec::from_iter(order.iter().map(|&index| self.entrants[index].name()));
        let pairs = pairs.judge(&terms, &readings, &order, &names);
        let ranking =
            Vec::from_iter(order.iter().zip(names).zip(1..).map(|((&index, name), place)| {
                let led = pairs.iter().filter(|pair| pair.real && pair.places[0] == place);
                Place {
                    name,
                    place,
                    interval: readings[index].interval(),
                    ahead_of: led.map(|pair| pair.places[1]).collect(),
                    side: standings[index].side(),
                }
            }));
        let mut notes = terms.notes(&readings, pairs.iter().any(|pair| pair.real));
        notes.extend(ranking.iter().filter_map(|place| place.side.counter_note()).chain(left_out));
        Ok(Ranked {
            scenario: lineup.scenario.clone(),
            measure: terms.measure.clone(),
            games: readings[0].games(),
            confidence: 1.0 - ERROR_RATE,
            ranking,
            pairs,
            notes,
        })
    }
}
