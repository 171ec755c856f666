//! Refuses a scenario that names a monster, item or role which its ruleset lacks.

use quaff_catalog::{Content, InContent, MonsterKind, Named, Role, Terrain, TrapKind};

use super::{ItemPhrase, LevelKind, OneOf, Rules, Scenario, Stock};
use crate::input::mistake::Mistake;

type Checked = Result<(), Mistake>;

/// A ruleset's name, and the kinds that a scenario played by it may name.
#[derive(Clone, Copy)]
struct Allowed<'a> {
    rules: Rules,
    content: &'a Content,
}

impl Scenario {
    pub(super) fn check_kinds(&self, content: &Content) -> Checked {
        let (allowed, hero) = (Allowed { rules: self.rules, content }, &self.hero);
        allowed.kinds("level.shop", &self.level.shop)?;
        let mut tiles = self.map.iter().flat_map(|map| map.tiles());
        tiles.try_for_each(|(_, tile)| allowed.kinds("map", [&tile.terrain()]))?;
        if self.level.kind == LevelKind::Fire && !content.has(TrapKind::FireTrap) {
            return Err(Mistake::new(
                "level.kind",
                "only the ruleset faithful has the Plane of Fire",
            ));
        }
        allowed.kinds("hero.role", Some(&hero.role).filter(|&&role| role != Role::RANDOM))?;
        allowed.kinds("hero.race", [&hero.race])?;
        allowed.kinds("hero.form", &hero.form)?;
        allowed.kinds("hero.steed", &hero.steed)?;
        allowed.kinds("hero.traits", &hero.traits)?;
        allowed.kinds("hero.skills", hero.skills.keys())?;
        allowed.kinds("hero.spells", hero.spells.iter().flatten())?;
        allowed.inventory(hero.inventory.as_deref().unwrap_or_default()).map_err(inside("hero"))?;
        each("monsters", &self.monsters, |monster| {
            allowed.kinds("kind", monster.kind.options())?;
            if monster.race.is_some() && !content.has_nethack_values {
                return Err(Mistake::new("race", "only the ruleset faithful gives monsters races"));
            }
            allowed.inventory(&monster.inventory)
        })?;
        each("objects", &self.objects, |object| allowed.item(&object.item))?;
        each("traps", &self.traps, |trap| allowed.kinds("kind", trap.kind.options()))?;
        allowed.kinds("appearances", self.appearances.keys())?;
        self.appearances
            .iter()
            .try_for_each(|(kind, look)| allowed.kinds(kind.id(), [look]))
            .map_err(inside("appearances"))
    }
}

fn inside(key: &str) -> impl Fn(Mistake) -> Mistake {
    move |mistake| mistake.inside(key)
}

fn each<T>(name: &str, list: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    list.iter().enumerate().try_for_each(|(index, entry)| {
        check(entry).map_err(|mistake| mistake.inside(&format!("{name}[{index}]")))
    })
}

impl Allowed<'_> {
    fn game(self) -> String {
        let is_real = self.content.has_nethack_values && !self.content.has(MonsterKind::Uvuudaum);
        if is_real { "the real NetHack".into() } else { format!("the ruleset {}", self.rules) }
    }

    fn inventory(self, inventory: &[Stock]) -> Checked {
        each("inventory", inventory, |stock| self.item(&stock.item))
    }

    fn item(self, choices: &OneOf<ItemPhrase>) -> Checked {
        choices.options().iter().try_for_each(|phrase| {
            self.kinds("item", [&phrase.kind])?;
            self.kinds("item", &phrase.species)
        })
    }

    fn kinds<'k, K: InContent>(
        self,
        path: &str,
        kinds: impl IntoIterator<Item = &'k K>,
    ) -> Checked {
        match kinds.into_iter().find(|&&kind| !self.content.has(kind)) {
            Some(&kind) => Err(Mistake::new(path, self.why_refused(kind))),
            None => Ok(()),
        }
    }

    fn why_refused<K: InContent>(self, kind: K) -> String {
        const FEW: usize = 12;
        let mut cause = format!("{} has no {} {:?}", self.game(), K::NOUN, kind.id());
        let choices = K::listed_in(self.content);
        if choices.len() <= FEW {
            let ids = Vec::from_iter(choices.iter().map(|choice| choice.id()));
            cause += &format!(" (choose from {})", ids.join(", "));
        }
        match Rules::ALL.iter().find(|rules| rules.content().has(kind)) {
            // The real game has ladders and thrones too, but cannot stage them.
            Some(other) if Content::NETHACK.has(kind) && K::NOUN != Terrain::NOUN => {
                cause + &format!("; --rules {other} and --engine nethack have it")
            }
            Some(other) => cause + &format!("; --rules {other} has it"),
            None => cause,
        }
    }
}
