//! What the hero can tell of worn gear from armor class and from floating, without knowing its kind.

use quaff_catalog::{Appearance, Content, ItemClass, ItemKind, Terrain, Trait};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{self as protocol, Condition, EventKind, Failure, Notice, Observation};
use serde::{Deserialize, Serialize};

use super::doses::{Doses, is_trapped_fast};
use crate::state::Item;

/// The largest enchantment, up or down, that an item can have.
const STRONGEST: i32 = 99;

/// What has been deduced about each item that was worn while its effect was unknown.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct GearClues(Vec<Clue>);

/// A field is `None` until it is certain.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clue {
    id: u32,
    pub(crate) kind: Option<ItemKind>,
    lifts: Option<bool>,
    /// What it takes off AC.
    pub(crate) protection: Option<i8>,
}

/// One thing that a worn item could be.
#[derive(Clone, Copy)]
pub(crate) struct Guess<'a> {
    pub(crate) seen: &'a protocol::Item,
    /// `None` stands for all the rings that neither lift nor protect.
    pub(crate) kind: Option<ItemKind>,
    /// What it takes off AC. `None` is a share of [`Outfit::shared_protection`].
    pub(crate) protection: Option<i32>,
    odds: i32,
}

/// A guess for each worn item whose effect is unknown. Together they fit what the hero feels.
#[derive(Clone)]
pub(crate) struct Outfit<'a> {
    pub(crate) guesses: Vec<Guess<'a>>,
    pub(crate) shared_protection: i32,
}

/// The kinds that an unknown item can be.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<'a> {
    pub(crate) content: &'a Content,
    /// How likely an item with this look is to be of this kind.
    pub(crate) odds: &'a dyn Fn(Option<Appearance>, ItemKind) -> i32,
}

fn lifts(kind: Option<ItemKind>) -> bool {
    kind.is_some_and(|kind| kind.grants == Some(Trait::Levitation))
}

/// What the item would take off AC as this kind. `None` if that depends on an unknown enchantment.
fn protection_as(seen: &protocol::Item, kind: ItemKind) -> Option<i32> {
    let with = |enchantment| {
        Item { enchantment, erosion: seen.erosion, ..Item::new(kind, 1) }.protection()
    };
    seen.enchantment.map(with).or_else(|| (with(0) == with(1)).then(|| with(0)))
}

fn is_uncertain(seen: &&protocol::Item) -> bool {
    seen.worn.is_some() && seen.kind.is_none_or(|kind| protection_as(seen, kind).is_none())
}

/// The part of the hero's AC that known gear does not account for.
fn unexplained_protection(view: &Observation) -> i32 {
    let worn = view.inventory.iter().filter(|seen| seen.worn.is_some());
    let known: i32 = worn.filter_map(|seen| protection_as(seen, seen.kind?)).sum();
    view.hero.form.map_or(10, |form| form.ac.into()) - view.hero.ac - known
}

/// Whether something unknown that the hero wears gives levitation. `None` if there is no telling.
fn unknown_gear_lifts(view: &Observation, doses: &Doses) -> Option<bool> {
    if view.hero.is(Condition::Levitating) {
        let is_explained =
            view.hero.traits.contains(Trait::Levitation) || doses.may_lift(view.turn);
        return (!is_explained).then_some(true);
    }
    let here = view.map.at(view.hero.pos());
    let is_submerged = (view.level_kind, here) == (LevelKind::Water, Terrain::Water);
    let is_blocked = !here.passable || is_submerged || is_trapped_fast(view);
    (!is_blocked).then_some(false)
}

/// The value that all of these share, if they do.
fn common<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { first } else { None }
}

impl GearClues {
    pub(crate) fn about(&self, id: u32) -> Option<Clue> {
        self.0.iter().copied().find(|clue| clue.id == id)
    }

    /// Keeps whatever is certain now, since later a potion or another ring may hide it.
    #[inline]
    pub(super) fn update(
        &mut self,
        view: &Observation,
        doses: &Doses,
        content: &Content,
        pack_changed: bool,
    ) {
        let is_news = |event: &protocol::Event| {
            use EventKind::*;
            matches!(
                event.kind,
                ConditionStarted { .. }
                    | ConditionEnded { .. }
                    | ActionFailed { reason: Failure::StillAloft }
            ) || is_levitation_warning(event)
        };
        if (pack_changed || (!self.0.is_empty() && view.events.iter().any(is_news)))
            && view.inventory.iter().any(|seen| is_uncertain(&seen))
        {
            self.deduce(view, doses, content);
        }
    }

    #[cold]
    fn deduce(&mut self, view: &Observation, doses: &Doses, content: &Content) {
        let outfits = self.outfits(view, doses, Candidates { content, odds: &|_, _| 1 });
        for (index, seen) in view.inventory.iter().filter(is_uncertain).enumerate() {
            let guesses = || outfits.iter().map(|outfit| outfit.guesses[index]);
            let clue = Clue {
                id: seen.id,
                kind: common(guesses().map(|guess| guess.kind)),
                lifts: common(guesses().map(|guess| Some(lifts(guess.kind)))),
                protection: common(guesses().map(|guess| guess.protection?.try_into().ok())),
            };
            match self.0.iter_mut().find(|old| old.id == seen.id) {
                Some(old) => *old = clue,
                None => self.0.push(clue),
            }
        }
    }

    /// Everything that the uncertain gear could be. What a hero infers from the length of a dose,
    /// or concluded earlier, can be mistaken, so those are given up if nothing fits them.
    pub(crate) fn outfits<'a>(
        &self,
        view: &'a Observation,
        doses: &Doses,
        candidates: Candidates<'_>,
    ) -> Vec<Outfit<'a>> {
        // The warnings come only to a hero whose gear does not lift.
        let was_warned = view.events.iter().any(is_levitation_warning);
        let lift = if was_warned { Some(false) } else { unknown_gear_lifts(view, doses) };
        let sure = lift.filter(|&lifts| !lifts);
        let no_clues = Self::default();
        [(self, lift), (self, sure), (&no_clues, lift), (&no_clues, sure)]
            .into_iter()
            .map(|(clues, lift)| clues.fitting(view, lift, candidates))
            .find(|outfits| !outfits.is_empty())
            .unwrap_or_default()
    }

    fn fitting<'a>(
        &self,
        view: &'a Observation,
        lift: Option<bool>,
        candidates: Candidates<'_>,
    ) -> Vec<Outfit<'a>> {
        let mut combinations = vec![Vec::<Guess<'_>>::new()];
        for seen in view.inventory.iter().filter(is_uncertain) {
            let guesses = self.guesses(seen, candidates);
            let extend = |chosen: &Vec<Guess<'a>>| -> Vec<_> {
                let fits = |guess: &&Guess<'_>| chosen.iter().all(|other| guess.goes_with(other));
                guesses.iter().filter(fits).map(|&guess| [&chosen[..], &[guess]].concat()).collect()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        combinations.retain(|guesses| {
            lift.is_none_or(|lift| lift == guesses.iter().any(|guess| lifts(guess.kind)))
        });
        let protection = unexplained_protection(view);
        combinations.into_iter().filter_map(|guesses| Outfit::giving(protection, guesses)).collect()
    }

    fn guesses<'a>(&self, seen: &'a protocol::Item, candidates: Candidates<'_>) -> Vec<Guess<'a>> {
        let mut guesses = Vec::new();
        let mut other_rings = Guess { seen, kind: None, protection: Some(0), odds: 0 };
        for &kind in candidates.content.items.iter().filter(|kind| kind.class == seen.class) {
            let odds = match (seen.kind, seen.appearance) {
                (Some(known), _) => i32::from(kind == known),
                (None, Some(look)) if kind.looks != Some(look.looks) => 0,
                (None, look) => (candidates.odds)(look, kind),
            };
            let protection = protection_as(seen, kind);
            if kind.class == ItemClass::Ring && !lifts(Some(kind)) && protection == Some(0) {
                other_rings.odds += odds;
            } else {
                guesses.push(Guess { seen, kind: Some(kind), protection, odds });
            }
        }
        guesses.push(other_rings);
        let clue = self.about(seen.id);
        guesses.retain_mut(|guess| guess.odds > 0 && clue.is_none_or(|clue| guess.apply(clue)));
        guesses
    }
}

fn is_levitation_warning(event: &protocol::Event) -> bool {
    matches!(
        event.kind,
        EventKind::Notice { notice: Notice::LevitationWaning | Notice::LevitationFailing }
    )
}

impl Guess<'_> {
    /// Fills in what the clue settles. Returns whether the two agree.
    fn apply(&mut self, clue: Clue) -> bool {
        let felt = clue.protection.map(i32::from);
        // An unknown ring that does not protect is one of the other rings, whatever its kind.
        if felt != Some(0) || self.seen.kind.is_some() {
            self.protection = self.protection.or(felt);
        }
        felt.is_none_or(|felt| self.protection == Some(felt))
            && clue.lifts.is_none_or(|felt| felt == lifts(self.kind))
            && clue.kind.is_none_or(|kind| self.kind == Some(kind))
    }

    /// One look is one kind.
    fn goes_with(&self, other: &Guess<'_>) -> bool {
        match (self.seen.appearance, other.seen.appearance) {
            (Some(one), Some(two)) if one == two => lifts(self.kind) == lifts(other.kind),
            (Some(_), Some(_)) => self.kind.is_none() || self.kind != other.kind,
            _ => true,
        }
    }
}

impl<'a> Outfit<'a> {
    /// `None` if these cannot take just that much off AC.
    fn giving(protection: i32, mut guesses: Vec<Guess<'a>>) -> Option<Self> {
        let rest = protection - guesses.iter().filter_map(|guess| guess.protection).sum::<i32>();
        let mut open: Vec<_> = guesses.iter_mut().filter(|one| one.protection.is_none()).collect();
        let is_needless = rest == 0 && open.iter().any(|guess| guess.seen.kind.is_none());
        if is_needless || rest.abs() > STRONGEST * open.len() as i32 {
            return None;
        }
        if let [only] = &mut open[..] {
            only.protection = Some(rest);
        }
        Some(Self { guesses, shared_protection: rest })
    }

    /// How likely it is, against the other outfits.
    pub(crate) fn odds(&self) -> i32 {
        const MOST: i32 = 1 << 20;
        self.guesses.iter().fold(1, |odds: i32, guess| odds.saturating_mul(guess.odds)).min(MOST)
    }
}
