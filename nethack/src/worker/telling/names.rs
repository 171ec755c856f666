//! Who and what a message names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use quaff_catalog::{Appearance, ItemClass, ItemKind, MonsterKind, Named};
use quaff_protocol::{Actor, Attitude, Condition, Item, Monster, Observation, Pos};

use super::before::Before;
use crate::worker::sight::Monsters;

pub(super) static SPECIES: LazyLock<BTreeMap<&str, MonsterKind>> = LazyLock::new(|| {
    // Of two species with one name, such as a werewolf's, the first counts.
    MonsterKind::IN_ANY_GAME.iter().rev().map(|&kind| (shown_name(kind), kind)).collect()
});

fn shown_name(kind: MonsterKind) -> &'static str {
    kind.shown_as.unwrap_or(kind.name)
}

const ADJECTIVES: [&str; 12] = [
    "The ",
    "the ",
    "Your ",
    "your ",
    "A ",
    "a ",
    "An ",
    "an ",
    "poor ",
    "invisible ",
    "saddled ",
    "hidden ",
];

enum Name {
    Certain(Actor),
    Species(MonsterKind),
    /// A hallucinating hero has called it something.
    Imagined,
}

/// Those whom the messages of one command may be about.
pub(super) struct Cast<'a> {
    pub(super) before: &'a Before,
    pub(super) view: &'a Observation,
    pub(super) monsters: &'a mut Monsters,
    /// The square that the hero's action is aimed at.
    pub(super) aimed_at: Option<Pos>,
    /// Those who came and went between two looks.
    pub(super) passers: Vec<Actor>,
}

/// What a message says of a monster, which helps to tell it from others of its species.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Any,
    StruckByHero,
    Killed,
}

impl Cast<'_> {
    fn read(&self, name: &str) -> Option<Name> {
        match name {
            "You" | "you" | "yourself" => return Some(Name::Certain(Actor::Hero)),
            "It" | "it" | "Something" | "something" | "Someone" | "someone" => {
                return Some(Name::Certain(Actor::Unseen));
            }
            _ => {}
        }
        let bare = ADJECTIVES.iter().fold(name, |name, it| name.strip_prefix(it).unwrap_or(name));
        if [&self.before.hero, &self.view.hero].iter().any(|it| it.is(Condition::Hallucinating)) {
            return (bare.split(' ').count() <= 4 && !bare.starts_with("You"))
                .then_some(Name::Imagined);
        }
        let own_name = bare.split(" the ").next().unwrap_or(bare);
        if let Some(&(id, kind)) = self.monsters.names.get(own_name) {
            return Some(Name::Certain(Actor::Monster { id, kind }));
        }
        let species = match bare.split(" called ").next().unwrap_or(bare) {
            name if name.starts_with("priest of") || name.starts_with("priestess of") => {
                "aligned priest"
            }
            name if name.ends_with(" ghost") => "ghost",
            name => name,
        };
        SPECIES.get(species).copied().map(Name::Species)
    }

    pub(super) fn is_actor(&self, name: &str) -> bool {
        self.read(name).is_some()
    }

    /// Of several of one species, the message does not say which. This takes the likeliest.
    pub(super) fn actor(&mut self, name: &str, part: Part, not: Option<Actor>) -> Actor {
        let species = match self.read(name) {
            Some(Name::Certain(actor)) => return actor,
            Some(Name::Species(kind)) => Some(kind),
            Some(Name::Imagined) | None => None,
        };
        let as_actor = |it: &Monster| Actor::Monster { id: it.id, kind: it.kind };
        let unlikeliness = |it: &&Monster| {
            let is_gone = !self.view.monsters.iter().any(|other| other.id == it.id);
            let was_aimed_at =
                |other: &Monster| other.id == it.id && Some(other.pos()) == self.aimed_at;
            (
                part != Part::Any && !self.before.monsters.iter().any(was_aimed_at),
                part == Part::Killed && !is_gone,
                it.pos().distance(self.view.hero.pos()),
                it.attitude != Attitude::Hostile,
            )
        };
        let likeliest = (self.view.monsters.iter().chain(&self.before.monsters))
            .filter(|it| species.is_none_or(|kind| shown_name(kind) == shown_name(it.kind)))
            .filter(|it| Some(as_actor(it)) != not)
            .min_by_key(unlikeliness);
        match (likeliest, species) {
            (Some(monster), _) => as_actor(monster),
            (None, Some(kind)) => self.passer(kind),
            (None, None) => Actor::Unseen,
        }
    }

    fn passer(&mut self, species: MonsterKind) -> Actor {
        let is_it = |it: &&Actor| matches!(it, Actor::Monster { kind, .. } if *kind == species);
        self.passers.iter().find(is_it).copied().unwrap_or_else(|| {
            let actor = Actor::Monster { id: self.monsters.ids.fresh(), kind: species };
            self.passers.push(actor);
            actor
        })
    }
}

/// An item that is known only from a message. Its id is 0.
pub(super) fn item_named(name: &str) -> Item {
    let kinds = ItemKind::IN_ANY_GAME.iter().map(|&it| (it.name, Some(it), None));
    let looks = Appearance::IN_ANY_GAME.iter().map(|&it| (it.name, None, Some(it)));
    let fitting = kinds.chain(looks).filter(|(words, ..)| name.contains(words));
    let (_, kind, look) = fitting.max_by_key(|(words, ..)| words.len()).unwrap_or_default();
    let has_look = |it: &ItemKind| look.is_some_and(|look| it.looks == Some(look.looks));
    let alike = kind.or_else(|| ItemKind::IN_ANY_GAME.iter().copied().find(has_look));
    let by_word = ItemClass::IN_ANY_GAME.iter().copied().find(|class| name.contains(class.id()));
    let class = alike.map(|kind| kind.class).or(by_word).unwrap_or(ItemClass::Strange);
    let mut item = Item::new(0, class, 1);
    (item.kind, item.appearance) = (kind, look);
    item
}

/// The species that a message names in the plural, as in "It smells like dwarves."
pub(in crate::worker) fn species_in(plural: &str) -> Option<MonsterKind> {
    let singular = plural.replace("ves", "f").replace("ies", "y").replace("men", "man");
    let named =
        SPECIES.iter().filter(|(name, _)| plural.contains(*name) || singular.contains(*name));
    named.max_by_key(|(name, _)| name.len()).map(|(_, &kind)| kind)
}
