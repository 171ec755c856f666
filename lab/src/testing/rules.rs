//! Holds one game against each expectation.

use std::fmt;

use quaff_protocol::scenario::{Chance, Expect, Occurrence, Pattern};
use quaff_protocol::{Action, Observation};
use quaff_session::Session;
use serde_json::{Value, json};

use crate::action_text;
use crate::error::Error;
use crate::eval::Row;
use crate::game::Played;
use crate::text::percent;

/// How one game went against one expectation.
pub(super) struct Breach {
    pub(super) step: u32,
    pub(super) message: String,
}

/// One expectation.
pub(super) enum Rule<'a> {
    Finishes,
    Wins(Chance),
    Must(&'a Occurrence),
    Never(&'a Occurrence),
}

impl<'a> Rule<'a> {
    pub(super) fn all(expect: &'a Expect) -> Vec<Self> {
        let fixed = [Self::Finishes].into_iter().chain(expect.min_win_rate.map(Self::Wins));
        let musts = expect.must.iter().map(Self::Must);
        fixed.chain(musts).chain(expect.never.iter().map(Self::Never)).collect()
    }

    /// Whether it is met although so many of the games went against it.
    pub(super) fn allows(&self, breaches: u64, games: u64) -> bool {
        let Self::Wins(least) = self else { return breaches == 0 };
        let (above, below) = least.fraction();
        u128::from(games - breaches) * u128::from(below) >= u128::from(games) * u128::from(above)
    }
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, occurrence) = match self {
            Self::Finishes => return f.write_str("finishes every game"),
            Self::Wins(least) => {
                let (above, below) = least.fraction();
                return write!(f, "wins at least {}", percent(f64::from(above) / f64::from(below)));
            }
            Self::Must(occurrence) => ("must", occurrence),
            Self::Never(occurrence) => ("never", occurrence),
        };
        match &occurrence.name {
            Some(name) => f.write_str(name),
            None => write!(f, "{word} {}", json!(occurrence)),
        }
    }
}

/// One observation and, unless it is the last, the step that answered it.
struct Moment {
    step: u32,
    view: Value,
    action: Option<Value>,
    events: Value,
    words: String,
}

/// What each rule has to say of a game, which is played again from `start`.
pub(super) fn breaches(
    rules: &[Rule<'_>],
    row: &Row,
    start: Session,
    played: &Played,
) -> Result<Vec<Option<Breach>>, Error> {
    let ending = || Breach { step: row.steps, message: format!("{} ({})", row.outcome, row.cause) };
    // `Some` once a rule is settled.
    let mut verdicts: Vec<Option<Option<Breach>>> = rules
        .iter()
        .map(|rule| match rule {
            Rule::Finishes => Some(row.is_forfeited().then(ending)),
            Rule::Wins(_) => Some((!row.is_won()).then(ending)),
            Rule::Must(_) | Rule::Never(_) => None,
        })
        .collect();
    let mut session = start;
    for action in played.log.actions.iter().copied().map(Some).chain([None]) {
        if verdicts.iter().all(Option::is_some) {
            break;
        }
        let moment = Moment::play(&mut session, action)?;
        for (rule, verdict) in
            rules.iter().zip(&mut verdicts).filter(|(_, verdict)| verdict.is_none())
        {
            *verdict = moment.settle(rule);
        }
    }
    let unsettled = |rule: &Rule<'_>| match rule {
        Rule::Must(Occurrence { before: None, .. }) => {
            let Breach { step, message } = ending();
            Some(Breach { step, message: format!("it had not happened by the end: {message}") })
        }
        _ => None,
    };
    let verdicts = rules.iter().zip(verdicts);
    Ok(verdicts.map(|(rule, verdict)| verdict.unwrap_or_else(|| unsettled(rule))).collect())
}

impl Moment {
    fn play(session: &mut Session, action: Option<Action>) -> Result<Self, Error> {
        let (step, seen) = (session.steps(), session.observation());
        let mut words = format!("{} HP", seen.hero.hp);
        let view = json!(seen);
        let Some(action) = action else {
            return Ok(Self { step, view, action: None, events: Value::Null, words });
        };
        words += &format!(", {}", action_text::did(action, Some(seen)));
        words.extend(action_text::subject(action, seen).map(|subject| format!(" ({subject})")));
        let fields = with_items(action, seen);
        session.act(action, None, None)?;
        let events = json!(session.observation().events);
        Ok(Self { step, view, action: Some(fields), events, words })
    }

    fn settle(&self, rule: &Rule<'_>) -> Option<Option<Breach>> {
        let breach = |message| Some(Some(Breach { step: self.step, message }));
        let is_late =
            |wanted: &Occurrence| wanted.before.as_ref().is_some_and(|end| end.matches(&self.view));
        match rule {
            Rule::Must(wanted) if is_late(wanted) => {
                breach(format!("it had not happened yet, at {} HP", self.view["hero"]["hp"]))
            }
            Rule::Never(unwanted) if is_late(unwanted) => Some(None),
            Rule::Must(wanted) if self.shows(wanted) => Some(None),
            Rule::Never(unwanted) if self.shows(unwanted) => breach(self.words.clone()),
            _ => None,
        }
    }

    fn shows(&self, Occurrence { when, action, event, .. }: &Occurrence) -> bool {
        let fits = |pattern: &Option<Pattern>, found: Option<&Value>| {
            pattern.as_ref().is_none_or(|pattern| found.is_some_and(|found| pattern.matches(found)))
        };
        let events = self.action.as_ref().map(|_| &self.events);
        fits(when, Some(&self.view)) && fits(action, self.action.as_ref()) && fits(event, events)
    }
}

/// The action's JSON, with each inventory letter replaced by its item.
fn with_items(action: Action, view: &Observation) -> Value {
    let mut fields = json!(action);
    for key in ["item", "into"] {
        if let Some(letter) = fields.get_mut(key)
            && let Some(item) = view.inventory.iter().find(|item| json!(item.slot) == *letter)
        {
            *letter = json!(item);
        }
    }
    fields
}
