//! The respects in which deaths are grouped, and which group a death falls into.

use std::collections::BTreeMap;

use quaff_catalog::{ItemClass, Named, Potion};
use quaff_protocol::{Branch, Condition, Ending, Harm, Hunger, Observation, Outcome};

use crate::game::Played;

/// Older notes than this say little about a death.
const RECENT_STEPS: u32 = 100;
/// So that a bot cannot make a row large.
const LONGEST_NOTE: usize = 120;

const ABLE: &str = "able to act";
const FAINTED: &str = "fainted from hunger";
const FAR_BELOW: &str = "3 or more below";
const KNOWN_HEALING: &str = "a known healing potion";

/// One respect in which deaths are grouped.
pub(in crate::eval) struct Circumstance {
    /// Its name in rows and in the JSON.
    pub(in crate::eval) key: &'static str,
    pub(in crate::eval) title: &'static str,
    /// The name of a death's group, unless this does not apply to the game.
    group: fn(&Death<'_>) -> Option<String>,
    /// What follows "3 of the 9 deaths" for a group, unless that group points to no mistake.
    pub(super) finding: fn(&str) -> Option<String>,
}

/// The state that a bot let itself get into comes before whatever struck the last blow.
pub(in crate::eval) const CIRCUMSTANCES: [Circumstance; 8] = [
    Circumstance {
        key: "hunger",
        title: "Hunger",
        group: |death| Some(words(death.hunger())),
        finding: |group| {
            matches!(group, "fainting" | "weak").then(|| format!("came while {group} from hunger"))
        },
    },
    Circumstance {
        key: "helplessness",
        title: "Helplessness",
        group: |death| Some(death.helplessness()),
        // Fainting is told under hunger.
        finding: |group| (![ABLE, FAINTED].contains(&group)).then(|| format!("came while {group}")),
    },
    Circumstance {
        key: "healing",
        title: "Healing left in the pack",
        group: |death| Some(death.healing().into()),
        finding: |group| (group == KNOWN_HEALING).then(|| format!("left {group} unused")),
    },
    Circumstance {
        key: "killer",
        title: "Killer",
        group: |death| Some(death.killer()),
        finding: |group| Some(format!("had the same killer: {group}")),
    },
    Circumstance {
        key: "branch",
        title: "Branch",
        group: |death| death.view.branch.map(|branch| branch.to_string()),
        finding: |group| {
            (group != Branch::Main.to_string()).then(|| format!("came in one branch: {group}"))
        },
    },
    Circumstance {
        key: "level_against_depth",
        title: "Experience level against depth",
        group: |death| Some(death.level_against_depth().into()),
        finding: |group| {
            (group == FAR_BELOW).then(|| format!("came at an experience level {group} the depth"))
        },
    },
    Circumstance {
        key: "last_note",
        title: "Last note",
        group: |death| death.last_note.map(shortened),
        finding: |group| Some(format!("followed the note \"{group}\"")),
    },
    Circumstance {
        key: "earlier_note",
        title: "The note before that",
        group: |death| death.earlier_note.map(shortened),
        finding: |_| None,
    },
];

/// The group of this game in each respect, by key. It is empty unless the hero died.
pub(in crate::eval) fn circumstances_of(played: &Played) -> BTreeMap<String, String> {
    let Some(death) = Death::of(played) else { return BTreeMap::new() };
    CIRCUMSTANCES.iter().filter_map(|it| Some((it.key.to_owned(), (it.group)(&death)?))).collect()
}

struct Death<'a> {
    view: &'a Observation,
    outcome: &'a Outcome,
    last_note: Option<&'a str>,
    /// The last one that differs from that.
    earlier_note: Option<&'a str>,
}

impl<'a> Death<'a> {
    fn of(played: &'a Played) -> Option<Self> {
        let view = played.view();
        let outcome = view.outcome.as_ref().filter(|_| played.ending() == Some(Ending::Died))?;
        let (log, steps) = (&played.session.timeline().log, played.session.steps());
        let recent = (steps.saturating_sub(RECENT_STEPS)..steps).rev();
        let mut notes = recent.filter_map(|step| log.get(step)?.note).filter(|it| !it.is_empty());
        let last_note = notes.next();
        Some(Self {
            view,
            outcome,
            last_note,
            earlier_note: notes.find(|&it| Some(it) != last_note),
        })
    }

    fn hunger(&self) -> Hunger {
        let has_starved = self.outcome.harm == Some(Harm::Starvation);
        if has_starved { Hunger::Fainting } else { self.view.hero.hunger }
    }

    fn helplessness(&self) -> String {
        match self.outcome.helpless {
            None => ABLE.into(),
            Some(Condition::Unconscious) if self.hunger() == Hunger::Fainting => FAINTED.into(),
            Some(condition) => condition.to_string(),
        }
    }

    fn healing(&self) -> &'static str {
        use Potion::{ExtraHealing, FullHealing, Healing};
        let pack = &self.view.inventory;
        let mut known = pack.iter().filter_map(|item| item.kind?.potion);
        if known.any(|potion| matches!(potion, Healing | ExtraHealing | FullHealing)) {
            KNOWN_HEALING
        } else if pack.iter().any(|item| item.class == ItemClass::Potion && item.kind.is_none()) {
            "only unidentified potions"
        } else {
            "none"
        }
    }

    /// The species if one is to blame, whatever it struck with.
    fn killer(&self) -> String {
        let Outcome { killer, harm, cause, .. } = self.outcome;
        match (killer, harm) {
            (Some(kind), _) => kind.name.into(),
            (None, Some(Harm::Other | Harm::Attack) | None) => {
                let cause = cause.split(", while ").next().unwrap_or_default();
                let leads = ["killed by an ", "killed by a ", "killed by the ", "killed by "];
                shortened(leads.iter().find_map(|lead| cause.strip_prefix(lead)).unwrap_or(cause))
            }
            (None, Some(harm)) => words(*harm),
        }
    }

    fn level_against_depth(&self) -> &'static str {
        match self.view.depth.saturating_sub(self.view.hero.level) {
            0 => "equal or above",
            1 | 2 => "1 or 2 below",
            _ => FAR_BELOW,
        }
    }
}

fn words(value: impl Named) -> String {
    value.id().replace('_', " ")
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
