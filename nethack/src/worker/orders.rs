//! The keys that begin each action, and what it has ready for the questions that follow.

use std::collections::VecDeque;

use quaff_catalog::{ItemClass, ItemKind};
use quaff_protocol::{Action, Aim, Dir, Item, Letter, Observation, Vessel};

use crate::legality;

/// One command to the game.
pub(super) struct Order {
    pub(super) action: Action,
    pub(super) keys: Vec<u8>,
    /// The item that the action is about, as the hero knew it beforehand.
    pub(super) subject: Option<Item>,
    /// The item on the hero's square that it is about.
    pub(super) lying: Option<Item>,
    /// The answers to "What do you want to …?", in order.
    pub(super) letters: VecDeque<String>,
    /// The answer to "In what direction?"
    pub(super) aim: Option<Aim>,
}

pub(super) fn aim_key(aim: Aim) -> u8 {
    b"kulnjbhy<>."[aim as usize]
}

const fn control(key: u8) -> u8 {
    key & 0x1f
}

const fn meta(key: u8) -> u8 {
    key | 0x80
}

fn counted(count: Option<u32>, rest: impl std::fmt::Display) -> String {
    count.map_or(String::new(), |count| count.to_string()) + &rest.to_string()
}

impl Order {
    /// One that has no answer ready.
    pub(super) fn bare(action: Action, keys: impl Into<Vec<u8>>) -> Self {
        let (subject, lying, letters, aim) = Default::default();
        Self { action, keys: keys.into(), subject, lying, letters, aim }
    }

    fn aimed(self, aim: impl Into<Option<Aim>>) -> Self {
        Self { aim: aim.into(), ..self }
    }

    fn toward(self, dir: Dir) -> Self {
        self.aimed(Aim::from(dir))
    }

    /// The first item that an order is given is its subject.
    fn with(mut self, item: Option<&Item>, count: Option<u32>) -> Self {
        self.subject = self.subject.or(item.copied());
        match item.and_then(|item| item.slot) {
            Some(slot) => self.letters.push_back(counted(count, slot)),
            None => self.lying = self.lying.or(item.copied()),
        }
        self
    }

    /// The game's letter for bare hands.
    fn with_hands(mut self) -> Self {
        self.letters.push_back("-".into());
        self
    }

    /// For an action that is one command, or the first command of one that is several.
    pub(super) fn of(action: Action, view: &Observation) -> Self {
        use Action::*;
        let key = |key: u8| Self::bare(action, [key]);
        let on = |command: u8, slot: Letter| key(command).with(view.item(slot), None);
        let lying = |id: Option<u32>| id.and_then(|_| legality::underfoot(view, id).ok());
        let either = |slot: Option<Letter>, id| slot.and_then(|it| view.item(it)).or(lying(id));
        let is_armor = |slot| view.item(slot).is_some_and(|item| item.class == ItemClass::Armor);
        match action {
            Move { dir } => key(aim_key(dir.into())),
            Attack { dir } => Self::bare(action, [b'F', aim_key(dir.into())]),
            Search { .. } => key(b's'),
            Ascend => key(b'<'),
            Descend => key(b'>'),
            Open { dir } => key(b'o').toward(dir),
            Close { dir } => key(b'c').toward(dir),
            Kick { dir } => key(control(b'd')).toward(dir),
            Chat { dir } => key(meta(b'c')).toward(dir),
            PickUp { object } => key(b',').with(legality::underfoot(view, object).ok(), None),
            Buy { object, count } => Self::bare(action, counted(count, ','))
                .with(legality::ware(view, object).ok().map(|(item, _)| item), None),
            Drop { item: Letter::GOLD, count } => {
                let mut gold = Item::new(0, ItemClass::Gold, view.hero.gold);
                (gold.kind, gold.slot) = (Some(ItemKind::GoldPiece), Some(Letter::GOLD));
                key(b'd').with(Some(&gold), count)
            }
            Drop { item, count } | Sell { item, count } => key(b'd').with(view.item(item), count),
            Quaff { item, .. } => on(b'q', item),
            Drink => key(b'q'),
            // The count keeps it to one piece.
            Throw { item, dir } => {
                Self::bare(action, *b"1t").with(view.item(item), None).aimed(dir)
            }
            Fire { dir } => {
                let subject = view.inventory.iter().find(|item| item.quivered).copied();
                Self { subject, ..key(b'f').aimed(dir) }
            }
            Wield { item } => item.map_or_else(|| key(b'w').with_hands(), |slot| on(b'w', slot)),
            Quiver { item } => item.map_or_else(|| key(b'Q').with_hands(), |slot| on(b'Q', slot)),
            Wear { item } => on(if is_armor(item) { b'W' } else { b'P' }, item),
            TakeOff { item } => on(if is_armor(item) { b'T' } else { b'R' }, item),
            Eat { item, object, .. } => key(b'e').with(either(item, object), None),
            Offer { item, object } => key(meta(b'o')).with(either(item, object), None),
            Dip { item, into: Vessel::Here } => on(meta(b'd'), item),
            Dip { item, into: Vessel::Potion(it) } => {
                on(meta(b'd'), item).with(view.item(it), None)
            }
            Read { item, .. } => on(b'r', item),
            Zap { item, dir, .. } => on(b'z', item).aimed(dir),
            Apply { item, dir, object, corpse } => {
                let tins = view.item(item).is_some_and(|it| it.kind == Some(ItemKind::TinningKit));
                let meat = legality::corpse_to_tin(view, (corpse, object)).ok().filter(|_| tins);
                on(b'a', item).with(meat, None).aimed(dir)
            }
            Loot { item, object } => {
                Self::opening(action, legality::container(view, item, object).ok())
            }
            Stash { item, into, object } => {
                let order = Self::opening(action, legality::container(view, into, object).ok());
                Self { subject: None, ..order }.with(view.item(item), None)
            }
            Rub { item, on: None } => on(meta(b'r'), item),
            Rub { item, on: Some(stone) } => on(meta(b'r'), stone).with(view.item(item), None),
            Cast { dir, .. } => key(b'Z').aimed(dir.unwrap_or(Aim::Oneself)),
            Pray => key(meta(b'p')),
            Engrave { .. } => key(b'E').with_hands(),
            Ride { dir } => key(meta(b'R')).aimed(dir),
            Pay => key(b'p'),
            Force => key(meta(b'f')),
            Enhance { .. } => key(meta(b'e')),
            Untrap { dir } => key(meta(b'u')).aimed(dir),
            Sit => key(meta(b's')),
            Quit => Self::bare(action, *b"#quit\n"),
            // `legality` has refused all the others but `wait`, `travel` and `keys`.
            _ => key(b'.'),
        }
    }

    fn opening(action: Action, container: Option<&Item>) -> Self {
        let is_carried = container.is_some_and(|item| item.slot.is_some());
        Self::bare(action, [if is_carried { b'a' } else { meta(b'l') }]).with(container, None)
    }
}
