//! A stored game may hold only the kinds that its ruleset has, since the rules cover no others.

use quaff_catalog::{Content, InContent, ItemKind, Named};
use quaff_protocol as protocol;

use super::Canonical;
use crate::knowledge::LastShown;
use crate::state::{Item, Level};

type Verdict = Result<(), String>;

pub(super) fn check(content: &Content, game: &Canonical<'_>, shown: &LastShown) -> Verdict {
    let (hero, knowledge) = (&game.hero, &game.knowledge);
    for &kind in ItemKind::IN_ANY_GAME {
        let look = game.appearances.of(kind);
        has_all(content, look)?;
        let fits = match kind.fixed_look.filter(|_| content.has_nethack_values) {
            Some(fixed) => look == Some(fixed),
            None => {
                look.map(|look| look.looks)
                    == content.item(kind).looks.filter(|_| content.has(kind))
            }
        };
        if !fits {
            return Err("a kind has a look that it cannot have".into());
        }
    }
    has_all(content, [hero.role, shown.hero.role])?;
    has_all(content, (hero.acquired | knowledge.traits | shown.hero.traits.into()).iter())?;
    has_all(content, hero.form.map(|form| form.kind))?;
    has_all(content, shown.monsters.iter().map(|seen| seen.kind))?;
    has_all(content, knowledge.notes.sightings.met.iter().filter_map(|met| met.kind))?;
    hero.pack.iter().try_for_each(|(_, carried)| item(content, carried))?;
    let steed = hero.steed.iter().map(|steed| (&steed.monster, &steed.items));
    let migrants = game.dungeon.migrants.iter().map(|one| (&one.monster, &one.items));
    for (monster, items) in steed.chain(migrants) {
        has_all(content, [monster.kind])?;
        items.iter().try_for_each(|carried| item(content, carried))?;
    }
    level(content, &game.level)?;
    game.dungeon.visited().try_for_each(|visited| level(content, &visited.level))?;
    let memories = game.dungeon.memories();
    let remembered = memories.iter().map(|(_, memory)| &**memory).chain([&knowledge.memory]);
    has_all(content, remembered.clone().flat_map(|memory| &memory.traps).map(|trap| trap.kind))?;
    has_all(content, remembered.flat_map(|memory| memory.map.iter()).map(|(_, terrain)| terrain))?;
    game.dungeon.stashed.iter().try_for_each(|(_, stashed)| item(content, stashed))?;
    let elsewhere = memories.iter().flat_map(|(_, memory)| &memory.objects);
    knowledge.memory.objects.iter().chain(elsewhere).try_for_each(|seen| seen_item(content, seen))
}

fn has_all<K: InContent>(content: &Content, kinds: impl IntoIterator<Item = K>) -> Verdict {
    match kinds.into_iter().find(|&kind| !content.has(kind)) {
        Some(kind) => Err(format!("its ruleset has no {} {:?}", K::NOUN, kind.id())),
        None => Ok(()),
    }
}

fn level(content: &Content, level: &Level) -> Verdict {
    has_all(content, level.ground.terrain().iter().map(|(_, terrain)| terrain))?;
    has_all(content, level.monsters.iter().map(|monster| monster.kind))?;
    let lying = level.objects.iter().map(|(_, item)| item);
    lying.chain(level.carried.iter().map(|(_, item)| item)).try_for_each(|one| item(content, one))
}

fn item(content: &Content, item: &Item) -> Verdict {
    has_all(content, [item.kind]).and(has_all(content, item.species))
}

fn seen_item(content: &Content, seen: &protocol::Item) -> Verdict {
    has_all(content, seen.kind).and(has_all(content, seen.species))?;
    has_all(content, seen.appearance).and(has_all(content, [seen.class]))
}
