//! Refuses a scenario that names a monster, item or role which its ruleset lacks.

use quaff_catalog::{Content, InContent, Named, Role};

use super::{ItemPhrase, OneOf, Rules, Scenario, Stock};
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
        let mut cause = format!("the ruleset {} has no {} {:?}", self.rules, K::NOUN, kind.id());
        let choices = K::listed_in(self.content);
        if choices.len() <= FEW {
            let ids = Vec::from_iter(choices.iter().map(|choice| choice.id()));
            cause += &format!(" (choose from {})", ids.join(", "));
        }
        match Rules::ALL.iter().find(|rules| rules.content().has(kind)) {
            Some(other) => cause + &format!("; the ruleset {other} has it"),
            None => cause + "; --engine nethack has it",
        }
    }
}

#[cfg(test)]
mod tests {
    use quaff_catalog::{Content, MonsterKind};
    use serde_json::json;

    use crate::Scenario;

    #[test]
    fn a_kind_that_no_ruleset_has_is_refused_wherever_it_is_named() {
        let carried = json!([{ "kind": "gnome", "inventory": ["apple", "katana"] }]);
        for (scenario, path, named) in [
            (json!({ "monsters": [{ "kind": ["newt", "fox"] }] }), "monsters[0].kind", "fox"),
            (json!({ "monsters": carried }), "monsters[0].inventory[1].item", "katana"),
            (
                json!({ "objects": [{ "item": "wand of wishing" }] }),
                "objects[0].item",
                "wand_of_wishing",
            ),
            (json!({ "objects": [{ "item": "fox corpse" }] }), "objects[0].item", "fox"),
            (json!({ "hero": { "inventory": ["tin of fox"] } }), "hero.inventory[0].item", "fox"),
            (json!({ "hero": { "role": "knight" } }), "hero.role", "knight"),
            (json!({ "hero": { "form": "fox" } }), "hero.form", "fox"),
            (json!({ "hero": { "steed": "horse" } }), "hero.steed", "horse"),
            (json!({ "hero": { "traits": ["reflection"] } }), "hero.traits", "reflection"),
            (json!({ "hero": { "skills": { "whip": "basic" } } }), "hero.skills", "whip"),
            (json!({ "appearances": { "wand_of_death": "oak" } }), "appearances", "wand_of_death"),
            (
                json!({ "appearances": { "wand_of_fire": "iridium_wand" } }),
                "appearances.wand_of_fire",
                "iridium_wand",
            ),
        ] {
            let error = Scenario::from_json(&scenario).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{path}: the ruleset wiki has no ")), "{error}");
            assert!(error.contains(&format!("{named:?}")), "{error}");
            assert!(error.ends_with("; --engine nethack has it"), "{error}");
            let file = scenario.to_string();
            assert!(Scenario::from_file_bytes_for(file.as_bytes(), Some("nethack")).is_ok());
        }
    }

    #[test]
    fn the_refusal_names_a_ruleset_that_has_the_kind() {
        let mut newts_only = Content::SMALL_GAME;
        newts_only.monsters = &[MonsterKind::Newt];
        let json = json!({ "rules": "nethack-3.7", "monsters": [{ "kind": "nurse" }] });
        let error = Scenario::from_json(&json).unwrap().check_against(&newts_only).unwrap_err();
        assert_eq!(
            error.to_string(),
            "monsters[0].kind: the ruleset nethack-3.7 has no monster \"nurse\" \
             (choose from newt); the ruleset wiki has it"
        );
    }
}
