//! What bots are judged by: a figure of each game's row, or one of the bot's own counters.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use crate::error::Error;
use crate::eval::Row;
use crate::setup::Setup;
use crate::text::{percent, printable};

const COUNTER: &str = "counters.";
const LESS_IS_BETTER: &str = "min:";
/// The sizes whose squares can be summed. A smaller value counts as 0.
const COUNTER_SIZES: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// The figure of a game that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Metric {
    /// The share of games that are won.
    WinRate,
    /// The mean depth at the end of a game.
    Depth,
    /// The mean score at the end of a game.
    Score,
    /// The mean turn on which a game ends.
    Turns,
    /// The mean experience level.
    Level,
    /// The mean of the greatest depth that a game reached.
    Deepest,
    /// The mean of BALROG's progression, from 0 to 1.
    Progression,
    /// One of the bot's counters. A [`Measure`] says which.
    #[serde(skip_deserializing)]
    Counter,
}

impl Metric {
    pub(crate) const NAMES: &str = "win_rate, depth, score, turns, level, deepest, progression";

    /// Depth for `dungeon`, and otherwise the win rate.
    pub(crate) fn default_for(scenario: &str) -> Self {
        if scenario == "dungeon" { Self::Depth } else { Self::WinRate }
    }
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.into()).map_err(|_| format!("choose from {}", Self::NAMES))
    }
}

/// A [`Metric`] or a counter, and whether more or less of it is better.
///
/// It is written as its name. Any name that no metric has is a counter's, and `counters.NAME` is
/// always one. After `min:`, less is better.
///
/// ```
/// use quaff_lab::{Measure, Metric};
///
/// let measure: Measure = "min:counters.turns".parse()?;
/// assert_eq!((measure.metric(), measure.is_less_better()), (Metric::Counter, true));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    metric: Metric,
    /// Empty unless the metric is a counter.
    counter: String,
    is_less_better: bool,
}

impl Measure {
    /// Depth for `dungeon`, and otherwise the win rate.
    pub fn default_for(setup: &Setup) -> Self {
        Metric::default_for(setup.name()).into()
    }

    /// The figure that is measured.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether the best bot is the one with the lowest mean.
    pub fn is_less_better(&self) -> bool {
        self.is_less_better
    }

    /// The value of one game. A counter that the game lacks is 0. It fails for a figure that the
    /// release which wrote the row did not keep.
    pub fn of(&self, row: &Row) -> Result<f64, Error> {
        let value = match self.metric {
            Metric::WinRate => Some(u8::from(row.is_won()).into()),
            Metric::Depth => Some(row.depth.into()),
            Metric::Score => Some(row.score.into()),
            Metric::Turns => Some(row.turns.into()),
            Metric::Level => row.level.map(f64::from),
            Metric::Deepest => row.deepest.map(f64::from),
            Metric::Progression => row.progression,
            Metric::Counter => {
                let value = row.counters.get(&self.counter).and_then(|value| value.as_f64());
                Some(value.filter(|value| value.abs() >= *COUNTER_SIZES.start()).unwrap_or(0.0))
            }
        };
        let (name, seed) = (self.name(), row.seed);
        match value {
            Some(value) if value.abs() <= *COUNTER_SIZES.end() => Ok(value),
            Some(value) => Err(Error::input(format_args!(
                "{name} is {value:e} on seed {seed}, and a metric must lie within ±1e100"
            ))),
            None => Err(Error::input(format_args!(
                "seed {seed} has no {name}, which an earlier release did not keep; \
                 choose another metric, or run that eval again with --fresh"
            ))),
        }
    }

    pub(crate) fn counter(&self) -> Option<&str> {
        (self.metric == Metric::Counter).then_some(&self.counter)
    }

    /// What a value is multiplied by, so that more is better.
    pub(crate) fn sign(&self) -> f64 {
        if self.is_less_better { -1.0 } else { 1.0 }
    }

    pub(crate) fn name(&self) -> String {
        let built_in = || serde_json::json!(self.metric).as_str().unwrap_or_default().to_owned();
        self.counter().map_or_else(built_in, printable)
    }

    /// In words, such as `win rate` or `mean depth`.
    pub(crate) fn title(&self) -> String {
        match self.metric {
            Metric::WinRate => "win rate".into(),
            Metric::Deepest => "mean deepest level".into(),
            _ => format!("mean {}", self.name()),
        }
    }

    /// Whether its values run from 0 to 1, and are shown as percentages.
    pub(crate) fn is_share(&self) -> bool {
        matches!(self.metric, Metric::WinRate | Metric::Progression)
    }

    /// A mean, or an end of its interval, as reports show it.
    pub(crate) fn show(&self, mean: f64) -> String {
        match self.metric {
            Metric::WinRate => percent(mean),
            Metric::Progression => format!("{:.2}%", mean * 100.0),
            Metric::Score | Metric::Turns => format!("{mean:.1}"),
            Metric::Depth | Metric::Level | Metric::Deepest => format!("{mean:.2}"),
            Metric::Counter => crate::text::figure(mean),
        }
    }

    /// The size of a difference, without its [`unit`](Self::unit).
    pub(crate) fn show_amount(&self, difference: f64) -> String {
        self.show(difference.abs()).trim_end_matches('%').into()
    }

    /// The same with its sign.
    pub(crate) fn show_difference(&self, difference: f64) -> String {
        format!("{}{}", if difference < 0.0 { '-' } else { '+' }, self.show_amount(difference))
    }

    /// What follows a difference.
    pub(crate) fn unit(&self) -> &'static str {
        if self.is_share() { " points" } else { "" }
    }

    /// What follows the title, if less is better.
    pub(crate) fn direction(&self) -> &'static str {
        if self.is_less_better { " (less is better)" } else { "" }
    }
}

impl From<Metric> for Measure {
    fn from(metric: Metric) -> Self {
        Self { metric, counter: String::new(), is_less_better: false }
    }
}

impl FromStr for Measure {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let reversed = written.strip_prefix(LESS_IS_BETTER);
        let (name, is_less_better) = (reversed.unwrap_or(written), reversed.is_some());
        if let Ok(metric) = name.parse::<Metric>() {
            return Ok(Self { is_less_better, ..metric.into() });
        }
        match name.strip_prefix(COUNTER).unwrap_or(name) {
            "" => Err(format!("choose from {}, or name a counter", Metric::NAMES)),
            name => Ok(Self { metric: Metric::Counter, counter: name.into(), is_less_better }),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_less_better {
            f.write_str(LESS_IS_BETTER)?;
        }
        let Some(name) = self.counter() else { return self.metric.serialize(f) };
        let is_plain = name.parse().is_ok_and(|read: Self| read.counter() == Some(name));
        write!(f, "{}{name}", if is_plain { "" } else { COUNTER })
    }
}

impl Serialize for Measure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_measure_is_written_as_it_is_read() {
        for (written, metric, counter, sign) in [
            ("deepest", Metric::Deepest, None, 1.0),
            ("min:turns", Metric::Turns, None, -1.0),
            ("counter", Metric::Counter, Some("counter"), 1.0),
            ("min:potions drunk", Metric::Counter, Some("potions drunk"), -1.0),
            ("counters.depth", Metric::Counter, Some("depth"), 1.0),
            ("counters.min:hp", Metric::Counter, Some("min:hp"), 1.0),
            ("counters.counters.x", Metric::Counter, Some("counters.x"), 1.0),
        ] {
            let measure: Measure = written.parse().unwrap();
            assert_eq!(
                (measure.metric, measure.counter(), measure.sign()),
                (metric, counter, sign)
            );
            assert_eq!(measure.to_string(), written);
        }
        assert!(["", "min:", "counters."].iter().all(|name| name.parse::<Measure>().is_err()));
    }
}
