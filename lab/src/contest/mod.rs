//! What comparing and ranking share: bots and stored runs on the same seeds, and what the
//! differences between their games show.

mod entrant;
mod evidence;
mod interval_plot;
mod lineup;
mod shared_rows;
#[cfg(test)]
pub(crate) mod simulation;
mod standing;
mod terms;
mod verdict;

use quaff_protocol::scenario::SeedRange;

pub use entrant::Entrant;
pub(crate) use evidence::Evidence;
pub(crate) use interval_plot::{INTERVALS, IntervalPlot, STYLE};
pub(crate) use lineup::{Game, Lineup};
pub use standing::Side;
pub(crate) use standing::Standing;
pub use terms::Method;
pub(crate) use terms::Terms;
pub use verdict::Verdict;

use crate::error::Error;
use crate::metric::{Measure, Metric};
use crate::options::RunOptions;
use crate::setup::Setup;

/// Bots and stored runs, to be [compared](Self::compare) or [ranked](Self::rank) on the same
/// seeds. No stored game is played again.
///
/// ```
/// use quaff_lab::{Contest, Setup};
///
/// let mut contest = Contest::new(["random".parse()?, "medic".parse()?]);
/// contest.setup = Some(Setup::built_in("emergency-healing")?);
/// contest.seeds = Some("0..20".parse()?);
/// assert_eq!(contest.rank()?.ranking[0].name, "medic");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Contest {
    /// Who takes part.
    pub entrants: Vec<Entrant>,
    /// What is played. Every stored run must agree with it. Default: what the stored runs played,
    /// or else `dungeon`.
    pub setup: Option<Setup>,
    /// Default: those that all the stored runs have. With no stored run, `0..100` for a ranking
    /// and at most `0..10000` for a comparison.
    pub seeds: Option<SeedRange>,
    /// Default: depth for `dungeon`, and otherwise the win rate.
    pub measure: Option<Measure>,
    /// The largest difference that a comparison counts as none. Its default goes by the measure.
    pub margin: Option<f64>,
    /// The highest value of the measure that a game can have. If it is given, every verdict allows
    /// for rare games that high.
    pub ceiling: Option<u32>,
    /// The same, if the measure is the score.
    pub score_ceiling: Option<u32>,
    /// How the games are run.
    pub conduct: RunOptions,
}

impl Contest {
    /// A contest with all the defaults.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Self {
        Self {
            entrants: entrants.into_iter().collect(),
            setup: None,
            seeds: None,
            measure: None,
            margin: None,
            ceiling: None,
            score_ceiling: None,
            conduct: RunOptions::default(),
        }
    }

    /// Fails, before any game is played, unless the entrants can be set against each other.
    pub(crate) fn prepare(
        &self,
        method: Method,
        default_seeds: u64,
    ) -> Result<(Lineup<'_>, Terms), Error> {
        let Self { entrants, setup, seeds, conduct, .. } = self;
        let lineup = Lineup::new(entrants, setup.as_ref(), *seeds, default_seeds, conduct)?;
        let default = || Metric::default_for(&lineup.scenario).into();
        let measure = self.measure.clone().unwrap_or_else(default);
        let terms = Terms::new(measure, method, &lineup.scenario, lineup.ceilings)
            .with_margin(self.margin)?
            .with_ceiling(self.ceiling, self.score_ceiling)?;
        lineup.check_rows(&terms.measure)?;
        Ok((lineup, terms))
    }
}
