//! Makes events of messages.

use quaff_catalog::{AttackMethod, ItemClass, Magic, Named, Set, TrapKind};
use quaff_protocol::{
    Action, Actor, Ceiling, Condition, Event, EventKind, Failure, Footing, Harm, Intent, Item,
    Notice, Remedy,
};

use super::meaning::Meaning;
use super::names::{Cast, Part, item_named, species_in};
use super::pattern::{Names, without_marks};
use super::phrases::PHRASES;
use crate::nle::windows::Shown;
use crate::worker::orders::Order;

/// The conditions in which the hero cannot act. The status line has none of them.
pub(super) const HELPLESS: [Condition; 4] =
    [Condition::Paralyzed, Condition::Asleep, Condition::Unconscious, Condition::Helpless];

/// The events of one command, as they are being put together.
pub(super) struct Story<'a> {
    pub(super) cast: Cast<'a>,
    pub(super) order: Option<&'a Order>,
    /// The changes that no message has told of yet.
    pub(super) changes: Vec<EventKind>,
    pub(super) conditions: &'a mut Set<Condition>,
    pub(super) events: Vec<Event>,
    /// Where this command's events begin.
    pub(super) first: usize,
    /// Whether the first of them is the deed that the action names.
    pub(super) has_opening: bool,
    /// What a loss of HP is put down to, going by the messages so far.
    pub(super) harm: Option<Harm>,
}

impl Story<'_> {
    pub(super) fn hear(&mut self, shown: Shown) {
        let Shown { turn, before, after, .. } = shown;
        let damage = if before.form == after.form { (before.hp - after.hp).max(0) } else { 0 };
        let text = without_marks(&shown.text);
        let mut phrases = PHRASES.iter().filter(|_| !text.is_empty());
        let found = phrases.find_map(|(pattern, meaning)| {
            let names = pattern.find(text, &|name| self.cast.is_actor(name))?;
            Some((*meaning, self.event(*meaning, &names, &shown, damage)?))
        });
        let kind = found.map_or(EventKind::Message, |(_, kind)| kind);
        if !shown.text.is_empty() {
            self.events.push(Event::worded(turn, kind, &*shown.text));
        }
        let sequel = match found.map(|(meaning, _)| meaning) {
            Some(Meaning::NurseTouch) => Some(healed(Actor::Hero, Remedy::Nurse, &shown)),
            Some(Meaning::Frozen | Meaning::Note(Notice::SomethingHolds)) => {
                Some(self.start(Condition::Paralyzed))
            }
            Some(Meaning::Ray(Magic::Sleep)) if text.ends_with(" you") => {
                Some(self.start(Condition::Asleep))
            }
            _ if matches!(kind, EventKind::Ate { .. }) && text.contains("nurse") => {
                Some(healed(Actor::Hero, Remedy::NurseMeat, &shown))
            }
            _ => None,
        };
        self.events.extend(sequel.map(|kind| Event::worded(turn, kind, "")));
        match kind {
            EventKind::Attack { damage: Some(_), .. } => self.harm = None,
            EventKind::Hurt { harm, .. } => self.harm = Some(harm),
            EventKind::HitHead { .. } => {}
            _ => self.account_for(kind, damage, turn),
        }
    }

    /// Puts down a loss of HP that has come after a message which is not about one.
    fn account_for(&mut self, kind: EventKind, lost: i32, turn: u32) {
        self.harm = match kind {
            EventKind::MagicHit { target: Actor::Hero, .. } => Some(Harm::Magic),
            EventKind::PotionHit { target: Actor::Hero, .. } => Some(Harm::Bottle),
            EventKind::TrapSprung { who: Actor::Hero, trap } => Some(harm_of(trap)),
            EventKind::Notice { notice: Notice::Poisoned } => Some(Harm::Poison),
            EventKind::ItemDestroyed { item } if item.class == ItemClass::Potion => {
                Some(Harm::BurstPotion)
            }
            EventKind::Notice { notice: Notice::Blast } => Some(Harm::Alchemy),
            _ => self.harm,
        };
        if lost == 0 {
            return;
        }
        // A blow's side effects are told before its damage is dealt.
        let mut recent =
            self.events[self.first..].iter_mut().rev().take_while(|it| it.turn == turn);
        let blow = recent.find_map(|event| match &mut event.kind {
            EventKind::Attack { damage: Some(damage), .. } => Some(damage),
            _ => None,
        });
        match (blow, self.harm) {
            (Some(damage), None) => *damage += lost,
            (_, harm) => {
                let kind = EventKind::Hurt { harm: harm.unwrap_or(Harm::Other), damage: lost };
                self.events.push(Event::worded(turn, kind, ""));
            }
        }
    }

    fn has_eaten(&self) -> bool {
        self.cast.view.hero.is(Condition::FoodPoisoned)
            || self.order.is_some_and(|order| matches!(order.action, Action::Eat { .. }))
    }

    fn start(&mut self, condition: Condition) -> EventKind {
        self.conditions.insert(condition);
        EventKind::ConditionStarted { condition }
    }

    fn end(&mut self, condition: Condition) -> EventKind {
        self.conditions.remove(condition);
        EventKind::ConditionEnded { condition, silently: false }
    }

    fn actor(&mut self, names: &Names, place: usize, part: Part, not: Option<Actor>) -> Actor {
        names.actors.get(place).map_or(Actor::Hero, |name| self.cast.actor(name, part, not))
    }

    /// Who last sent something flying, and what.
    fn thrower(&self) -> Option<(Actor, Item)> {
        self.events[self.first..].iter().rev().find_map(|event| match event.kind {
            EventKind::Threw { who, item } => Some((who, item)),
            _ => None,
        })
    }

    /// `None` if the message cannot mean this after all.
    fn event(
        &mut self,
        meaning: Meaning,
        names: &Names,
        shown: &Shown,
        lost: i32,
    ) -> Option<EventKind> {
        use Meaning::*;
        let part = if matches!(meaning, Killed) { Part::Killed } else { Part::Any };
        let who = self.actor(names, 0, part, None);
        let item = || item_named(names.item.unwrap_or_default());
        let (text, hero) = (without_marks(&shown.text), &self.cast.view.hero);
        let (form, pos) = (shown.before.form, hero.pos());
        Some(match meaning {
            Note(Notice::NothingHappens) if matches!(self.order?.action, Action::Zap { .. }) => {
                EventKind::ActionFailed { reason: Failure::NoCharges }
            }
            Note(notice) => EventKind::Notice { notice },
            Discarded => {
                self.changes.retain(|change| !matches!(change, EventKind::Ate { .. }));
                EventKind::Notice { notice: Notice::Declined }
            }
            Genocided => EventKind::Genocided { kind: species_in(text)? },
            Failed(reason) => EventKind::ActionFailed { reason },
            Did(_) if who == Actor::Hero => return None,
            Did(deed) => EventKind::MonsterDid { who, deed },
            Said(speech) => EventKind::Said { who: self.cast.actor("nurse", part, None), speech },
            Blow(..) | Missile(_) | NurseTouch => self.attack(meaning, names, who, lost),
            Ray(magic) => EventKind::MagicHit { target: who, magic, resisted: false },
            Killed if names.actors.len() < 2 => EventKind::Killed { victim: who, by: None },
            Killed => {
                EventKind::Killed { victim: self.actor(names, 1, part, Some(who)), by: Some(who) }
            }
            Hurt(harm) => EventKind::Hurt { harm, damage: lost },
            Healed(remedy) => healed(who, self.remedy(remedy, who)?, shown),
            HitHead => {
                let named = Ceiling::ALL.iter().filter(|it| text.ends_with(it.0));
                let ceiling = *named.max_by_key(|it| it.0.len())?;
                EventKind::HitHead { ceiling, form, damage: lost }
            }
            Frozen => {
                let named = Footing::ALL.iter().find(|it| text.ends_with(it.id())).copied();
                let other =
                    if text.ends_with("in place") { Footing::Saddle } else { Footing::Floor };
                EventKind::Frozen { footing: named.unwrap_or(other), form }
            }
            Threw => EventKind::Threw { who, item: item() },
            Drank => EventKind::Quaffed { who, item: item() },
            Read => EventKind::Read { who, item: item() },
            Zapped => EventKind::Zapped { who, item: item() },
            Stole => EventKind::Stolen { thief: who, item: item() },
            Destroyed => EventKind::ItemDestroyed { item: item() },
            Splashed => {
                let item = self.thrower().map_or_else(|| item_named("potion"), |(_, item)| item);
                EventKind::PotionHit { target: who, item }
            }
            Shattered => self.shattered(item())?,
            Sprung(trap) => EventKind::TrapSprung { who, trap },
            FoundTrap => {
                let mut near = self.cast.view.traps.iter().filter(|it| it.pos().distance(pos) <= 1);
                let trap = near.rfind(|it| text.ends_with(it.kind.name))?;
                EventKind::TrapFound { trap: trap.kind, x: trap.x, y: trap.y }
            }
            Examined => examined(who, text)?,
            Fizzled => self.fizzled()?,
            Smelled => {
                let mut item = self.order?.subject?;
                (item.count, item.species) = (1, species_in(text));
                EventKind::TinOpened { item }
            }
            Shrugged => self.shrugged(),
            Opening => self.take_opening()?,
            // The game has the same words for both kinds of sickness.
            Started(Condition::FoodPoisoned) if !self.has_eaten() => self.start(Condition::Sick),
            Started(condition) if self.conditions.contains(condition) => return None,
            Started(condition) => self.start(condition),
            Ended(condition) => self.conditions.contains(condition).then(|| self.end(condition))?,
            Freed => {
                let condition = HELPLESS.into_iter().find(|&it| self.conditions.contains(it));
                self.end(condition.unwrap_or(Condition::Helpless))
            }
            Change(is_it) => self.changes.remove(self.changes.iter().position(is_it)?),
        })
    }

    fn attack(&mut self, meaning: Meaning, names: &Names, first: Actor, lost: i32) -> EventKind {
        let (mut attacker, mut target, mut missile, mut intent) =
            (first, first, None, Intent::Harm);
        let (method, hit) = match meaning {
            Meaning::Blow(method, hit) => (method, hit),
            Meaning::Missile(hit) => (AttackMethod::Weapon, hit),
            _ => (AttackMethod::Claw, true),
        };
        if let Meaning::Missile(_) = meaning {
            let thrown = self.thrower().filter(|&(who, _)| who != target);
            attacker = thrown.map_or(Actor::Unseen, |(who, _)| who);
            let own = thrown.filter(|_| attacker == Actor::Hero).map(|(_, item)| item);
            missile = own.or_else(|| Some(item_named(names.item.unwrap_or_default())));
        } else {
            let part = if first == Actor::Hero { Part::StruckByHero } else { Part::Any };
            target = self.actor(names, 1, part, Some(first));
        }
        if let Meaning::NurseTouch = meaning {
            intent = Intent::Heal;
        }
        let damage = (hit && target == Actor::Hero).then_some(lost);
        EventKind::Attack { attacker, target, method, missile, hit, intent, damage }
    }

    /// "You feel better" is said of several things.
    fn remedy(&self, by_words: Remedy, who: Actor) -> Option<Remedy> {
        match self.order.map(|order| order.action) {
            _ if who != Actor::Hero => Some(by_words),
            Some(Action::Cast { .. }) => Some(Remedy::Spell),
            Some(Action::Pray) => Some(Remedy::Prayer),
            Some(Action::Quaff { .. } | Action::Keys { .. }) => Some(by_words),
            _ => None,
        }
    }

    /// The game names a potion that has hit someone only as it evaporates.
    fn shattered(&mut self, named: Item) -> Option<EventKind> {
        let target = self.events[self.first..].iter().rev().find_map(|event| match event.kind {
            EventKind::PotionHit { target, .. } => Some(target),
            _ => None,
        });
        let Actor::Monster { id, .. } = target? else {
            let pos = self.cast.view.hero.pos();
            let is_here = target == Some(Actor::Hero);
            return is_here.then_some(EventKind::PotionBroke { item: named, x: pos.x, y: pos.y });
        };
        let monster = self.cast.before.monsters.iter().find(|it| it.id == id)?;
        Some(EventKind::PotionBroke { item: named, x: monster.x, y: monster.y })
    }

    fn shrugged(&mut self) -> EventKind {
        let fell_asleep = EventKind::ConditionStarted { condition: Condition::Asleep };
        if self.events.pop_if(|last| last.kind == fell_asleep).is_some() {
            self.conditions.remove(Condition::Asleep);
        }
        if let Some(EventKind::MagicHit { resisted, .. }) =
            self.events.last_mut().map(|it| &mut it.kind)
        {
            *resisted = true;
        }
        EventKind::Notice { notice: Notice::Unaffected }
    }

    fn take_opening(&mut self) -> Option<EventKind> {
        let is_untold = self.has_opening && self.events.get(self.first)?.given_text() == Some("");
        self.has_opening = false;
        is_untold.then(|| self.events.remove(self.first).kind)
    }

    /// The casting has been told as a success so far.
    fn fizzled(&mut self) -> Option<EventKind> {
        let EventKind::Cast { spell, .. } = self.events.get(self.first)?.kind else { return None };
        self.events.remove(self.first);
        Some(EventKind::Cast { spell, success: false })
    }
}

fn healed(who: Actor, remedy: Remedy, Shown { before, after, .. }: &Shown) -> EventKind {
    let own = |gain: i32| (who == Actor::Hero).then_some(gain.max(0));
    let (amount, max_hp_gain) = (own(after.hp - before.hp), own(after.max_hp - before.max_hp));
    EventKind::Healed { who, remedy, amount, max_hp_gain }
}

/// From such as "Status of the newt (neutral):  Level 0  HP 2(2)  AC 8, asleep".
fn examined(who: Actor, text: &str) -> Option<EventKind> {
    use quaff_protocol::MonsterCondition::{Asleep, Blind, Confused, Fleeing, Immobile};
    let (_, figures) = text.split_once("Level ")?;
    let words = figures.split(|it: char| !it.is_ascii_digit() && it != '-');
    let mut numbers = words.filter_map(|word| word.parse::<i32>().ok());
    let (level, hp, max_hp) = (numbers.next()?.try_into().ok()?, numbers.next()?, numbers.next()?);
    let told = [
        ("asleep", Asleep),
        ("blind", Blind),
        ("confused", Confused),
        ("scared", Fleeing),
        ("can't move", Immobile),
    ];
    let told = told.into_iter().filter(|(word, _)| figures.contains(word));
    let conditions = told.map(|(_, condition)| condition).collect();
    Some(EventKind::Examined { who, level, hp, max_hp, ac: numbers.next()?, conditions })
}

fn harm_of(trap: TrapKind) -> Harm {
    match trap {
        TrapKind::Pit => Harm::Pit,
        TrapKind::SpikedPit => Harm::Spikes,
        TrapKind::BearTrap => Harm::BearTrap,
        TrapKind::FallingRockTrap => Harm::FallingObject,
        TrapKind::FireTrap => Harm::Fire,
        _ => Harm::Trap,
    }
}
