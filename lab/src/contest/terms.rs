//! What is fixed before any result is looked at.

use serde::Serialize;

use crate::ceilings::{Ceilings, WHOLE_DUNGEON};
use crate::error::Error;
use crate::metric::{Measure, Metric};
use crate::readings::Readings;

/// How the interval of a difference is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// The results were looked at after each seed, and play stopped at the first verdict.
    Sequential,
    /// The seeds were fixed beforehand, and the results were looked at once.
    FixedSample,
}

#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) measure: Measure,
    pub(crate) method: Method,
    margin: Option<f64>,
    /// Those of a bot that has yet to play.
    pub(crate) no_readings: Readings,
    /// Whether a lead must outweigh a game at the ceiling, and not only one like those played.
    pub(crate) is_strict: bool,
}

impl Terms {
    pub(crate) fn new(
        measure: Measure,
        method: Method,
        scenario: &str,
        ceilings: Ceilings,
    ) -> Self {
        // In a small scenario one lucky win is worth many ordinary games. In a whole dungeon the
        // ceilings lie so far past what most bots reach that they would hide any lead.
        let is_small = scenario != "dungeon" && u64::from(ceilings.score) < WHOLE_DUNGEON;
        let is_strict = method == Method::Sequential
            || measure.metric() == Metric::WinRate
            || (measure.metric() == Metric::Score && is_small);
        let no_readings = Readings::new(&measure, ceilings);
        Self { measure, method, margin: None, no_readings, is_strict }
    }

    pub(crate) fn with_margin(self, margin: Option<f64>) -> Result<Self, Error> {
        match margin {
            Some(margin) if !(0.0..f64::INFINITY).contains(&margin) => {
                Err(Error::input(format_args!("the margin is 0 or more, not {margin}")))
            }
            Some(margin @ 1.0..) if self.measure.is_share() => Err(Error::input(format_args!(
                "a margin of {} is a share, such as 0.05, not {margin}",
                self.measure.title()
            ))),
            _ => Ok(Self { margin, ..self }),
        }
    }

    /// `score_ceiling` counts only for scores, and `ceiling` for any metric.
    pub(crate) fn with_ceiling(
        mut self,
        ceiling: Option<u32>,
        score_ceiling: Option<u32>,
    ) -> Result<Self, Error> {
        let score_ceiling = score_ceiling.filter(|_| self.measure.metric() == Metric::Score);
        let Some(ceiling) = ceiling.or(score_ceiling) else { return Ok(self) };
        if self.measure.is_share() {
            let title = self.measure.title();
            return Err(Error::input(format_args!("the ceiling of the {title} is always 100%")));
        }
        self.no_readings.set_ceiling(ceiling.max(1));
        Ok(Self { is_strict: true, ..self })
    }

    /// The largest difference that counts as none.
    pub(crate) fn margin(&self, old_mean: f64) -> f64 {
        self.margin.unwrap_or(match self.measure.metric() {
            Metric::WinRate => 0.05,
            Metric::Depth | Metric::Deepest | Metric::Level => 0.25,
            Metric::Score | Metric::Turns => old_mean.max(1.0) / 10.0,
            Metric::Progression => old_mean.max(0.01) / 10.0,
            Metric::Counter if old_mean == 0.0 => 0.1,
            Metric::Counter => old_mean.abs() / 10.0,
        })
    }

    /// What a reader must know to trust the intervals of these readings.
    pub(crate) fn notes(&self, all: &[&Readings], has_lead: bool) -> Vec<String> {
        let above: u64 = all.iter().map(|readings| readings.above_ceiling()).sum();
        let (unit, flag) = match self.measure.metric() {
            Metric::Score => ("points".to_owned(), "--score-ceiling"),
            Metric::Turns => ("turns".to_owned(), "--ceiling"),
            _ => (format!("in {}", self.measure.name()), "--ceiling"),
        };
        let subject = if all.len() > 2 { "The intervals allow" } else { "The interval allows" };
        let is_assumed = matches!(self.measure.metric(), Metric::Score | Metric::Turns);
        let ceiling = match self.no_readings.ceiling() {
            Some(ceiling) if above > 0 => {
                Some(crate::ceilings::ceiling_warning(above, ceiling, &unit, flag))
            }
            Some(ceiling) => {
                is_assumed.then(|| format!("{subject} for rare games of up to {ceiling} {unit}."))
            }
            None => Some(
                "The counter's range is guessed from these games. If you know it, give --ceiling."
                    .to_owned(),
            ),
        };
        let lead = "A lead is judged as if no rare games, far beyond those seen, would undo it.";
        ceiling.into_iter().chain((has_lead && !self.is_strict).then(|| lead.to_owned())).collect()
    }
}
