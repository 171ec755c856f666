//! The reasons for which a careful player breaks off whatever they are doing.

use std::collections::BTreeMap;

use quaff_catalog::ShopKind;

use crate::text::danger::{foes, is_threat};
use crate::text::wording::{a_monster, bearing, counted, words};
use crate::{
    Actor, Branch, Deed, Event, EventKind, Failure, Hunger, Intent, Notice, Observation, Pos,
    Squares,
};

/// A foe that comes this near is about to strike.
const NEAR: i32 = 3;

/// What was so at the last look.
pub(super) struct Lookout {
    hp: i32,
    level: (u8, Option<Branch>),
    shop: Option<ShopKind>,
    is_on_elbereth: Option<Pos>,
    /// Where each foe was, by its id.
    foes: BTreeMap<u32, Pos>,
    presences: Squares,
    /// A hero who undresses for a nurse has to bear her blows meanwhile.
    bears_nurses: bool,
}

impl Lookout {
    pub(super) fn new(view: &Observation, bears_nurses: bool) -> Self {
        let hero = &view.hero;
        Self {
            hp: hero.hp,
            level: (view.depth, view.branch),
            shop: hero.shop,
            is_on_elbereth: hero.engraving.filter(|text| text.is_elbereth()).map(|_| hero.pos()),
            foes: foes(view).map(|foe| (foe.id, foe.pos())).collect(),
            presences: view.presences.iter().flatten().map(|presence| presence.pos()).collect(),
            bears_nurses,
        }
    }

    /// What has changed for the worse since the last look.
    pub(super) fn danger(&mut self, view: &Observation) -> Option<String> {
        let mut now = Self::new(view, self.bears_nurses);
        let danger =
            self.harm(view).or_else(|| self.monsters(view)).or_else(|| self.place(&now, view));
        // A foe that slips out of sight for a step is no news when it is back.
        std::mem::swap(self, &mut now);
        now.foes.append(&mut self.foes);
        self.foes = now.foes;
        danger
    }

    fn harm(&self, view: &Observation) -> Option<String> {
        let lost = self.hp.saturating_sub(view.hero.hp);
        let is_by_nurse = |event: &Event| matches!(attacker_of_hero(event), Some(Actor::Monster { kind, .. }) if kind.is_nurse());
        let is_borne = self.bears_nurses
            && view.hero.hp > view.hero.max_hp / 3
            && view.events.iter().any(is_by_nurse);
        (lost > 0 && !is_borne).then(|| format!("you lost {lost} HP"))
    }

    fn monsters(&self, view: &Observation) -> Option<String> {
        let here = view.hero.pos();
        let mut minded = Vec::from_iter(foes(view));
        minded.retain(|foe| !(self.bears_nurses && foe.kind.is_nurse()));
        minded.sort_by_key(|foe| foe.pos().distance(here));
        let about_foe = minded.into_iter().find_map(|foe| {
            let distance = foe.pos().distance(here);
            let what = match self.foes.get(&foe.id) {
                None => "came into view",
                Some(_) if !is_threat(foe) => return None,
                Some(_) if distance <= 1 => "is next to you",
                Some(was) if distance <= NEAR && distance < was.distance(here) => "is coming near",
                Some(_) => return None,
            };
            Some(format!("{} {what}, {}", a_monster(foe), bearing(here, foe.pos())))
        });
        let mut unseen = view.presences.iter().flatten().map(|presence| presence.pos());
        let is_new = |pos: &Pos| {
            pos.on_map() && pos.distance(here) <= NEAR && !self.presences.contains(*pos)
        };
        about_foe.or_else(|| {
            Some(format!("something unseen is {}", bearing(here, unseen.find(is_new)?)))
        })
    }

    fn place(&self, now: &Self, view: &Observation) -> Option<String> {
        if now.level != self.level {
            Some(format!("you are now on depth {}", view.depth))
        } else if now.shop.is_some() && self.shop.is_none() {
            Some("you entered a shop".into())
        } else if self.is_on_elbereth == Some(view.hero.pos()) && now.is_on_elbereth.is_none() {
            Some("your Elbereth wore away".into())
        } else {
            None
        }
    }
}

fn attacker_of_hero(event: &Event) -> Option<Actor> {
    match event.kind {
        EventKind::Attack { attacker, target: Actor::Hero, intent: Intent::Harm, .. } => {
            Some(attacker)
        }
        _ => None,
    }
}

/// The first event of the last step that a player would want to think about.
pub(super) fn news(view: &Observation) -> Option<String> {
    view.events.iter().find_map(|event| match event.kind {
        EventKind::Attack { attacker: Actor::Hero, .. } => Some("you struck something".into()),
        EventKind::Attack { .. } => attacker_of_hero(event).map(|_| "you were attacked".into()),
        EventKind::Hurt { damage, .. } => {
            Some(format!("you took {} of damage", counted(damage.unsigned_abs(), "point")))
        }
        EventKind::HungerChanged { hunger } => {
            (hunger >= Hunger::Hungry).then(|| format!("you are now {hunger}"))
        }
        EventKind::EncumbranceChanged { encumbrance } => Some(format!("you are now {encumbrance}")),
        EventKind::ConditionStarted { condition } => {
            Some(format!("you became {}", words(condition)))
        }
        EventKind::ConditionEnded { condition, .. } => {
            Some(format!("you are no longer {}", words(condition)))
        }
        EventKind::TrapFound { trap, .. } => Some(format!("you found a trap: {}", trap.name)),
        EventKind::TrapSprung { who: Actor::Hero, trap } => {
            Some(format!("you set off a trap: {}", trap.name))
        }
        EventKind::Notice { notice } if is_alarming(notice) => quoted(event),
        EventKind::ActionFailed { reason } if !is_in_the_way(reason) => quoted(event),
        EventKind::MonsterDid { deed: Deed::Angered | Deed::Woke | Deed::Grabbed, .. }
        | EventKind::PotionHit { target: Actor::Hero, .. }
        | EventKind::MagicHit { target: Actor::Hero, .. }
        | EventKind::Stolen { .. }
        | EventKind::ItemDestroyed { .. }
        | EventKind::Polymorphed { .. }
        | EventKind::Said { .. }
        | EventKind::PromptDeclined
        | EventKind::Message
        | EventKind::Unknown => quoted(event),
        _ => None,
    })
}

/// What foiled the last step, even if a walk would have dealt with it.
pub(super) fn failure(view: &Observation) -> Option<String> {
    let is_failure = |event: &&Event| matches!(event.kind, EventKind::ActionFailed { .. });
    view.events.iter().rfind(is_failure).and_then(quoted)
}

fn quoted(event: &Event) -> Option<String> {
    let text = event.to_string().replace('\n', " ");
    (!text.is_empty()).then(|| format!("\"{}\"", text.trim_end_matches('.')))
}

fn is_alarming(notice: Notice) -> bool {
    use Notice::*;
    matches!(
        notice,
        LevitationWaning
            | LevitationFailing
            | Teleported
            | FoundDoor
            | FoundPassage
            | FellInWater
            | Squeak
            | LowHealth
            | Starving
            | GearDamaged
    )
}

/// A walk deals with these failures itself.
fn is_in_the_way(failure: Failure) -> bool {
    use Failure::*;
    matches!(failure, Blocked | Locked | DoorResists | NotDone | Occupied | Narrow | BoulderStuck)
}

/// Whether an event is not worth telling once the hero has gone on.
pub(super) fn is_routine(event: &Event) -> bool {
    use Deed::{Balked, Dropped, PickedUp, SwappedPlaces, Waited};
    use Notice::{DoorOpened, FeatureHere, ItemsHere};
    matches!(
        event.kind,
        EventKind::MonsterDid { deed: Balked | Dropped | PickedUp | SwappedPlaces | Waited, .. }
            | EventKind::Notice { notice: DoorOpened | FeatureHere | ItemsHere }
            | EventKind::ActionFailed { reason: Failure::DoorResists | Failure::Occupied }
    )
}
