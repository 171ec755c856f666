//! What must hold between any two steps, whatever has been played.

use std::collections::BTreeSet;

use quaff_catalog::{Flag, Named, Terrain, Trait};
use quaff_protocol::{Condition, Observation, Squares};

use crate::Game;

pub(super) fn check(game: &Game, before: &Observation) {
    everyone_is_in_a_possible_place(game);
    the_caches_of_monsters_are_true(game);
    the_pack_is_as_published(game);
    the_furnishings_are_sound(game);
    ids_are_unique(game);
    ids_are_stable(game.observation(), before);
    assert!(game.observation().events.is_sorted_by_key(|event| event.turn));
    assert!(game.observation().turn >= before.turn);
    if !game.is_over() {
        the_hero_can_act(game);
        sight_is_up_to_date(game);
        what_is_seen_is_remembered_truly(game);
    }
}

pub(super) fn the_delta_holds_only_changes(game: &Game, before: &Observation) {
    let delta = game.delta();
    assert_ne!(delta.visible.as_deref(), Some(&before.visible));
    assert_ne!(delta.traps.as_deref(), Some(&*before.traps));
    assert_ne!(delta.monsters.as_deref(), Some(&*before.monsters));
    assert_ne!(delta.inventory.as_deref(), Some(&*before.inventory));
    assert_ne!(delta.objects.as_deref(), Some(&*before.objects));
    for run in delta.map.iter() {
        let mut squares = (run.start.x..).map(|x| [x, run.start.y].into()).zip(run.terrain.iter());
        assert!(squares.all(|(pos, &terrain)| before.map.at(pos) != terrain));
    }
}

fn everyone_is_in_a_possible_place(game: &Game) {
    let level = &game.level;
    for monster in &level.monsters {
        assert!(!monster.gone && monster.pos.on_map() && monster.pos != game.hero.pos);
        assert!((1..=monster.hp.max).contains(&monster.hp.now), "{monster:?}");
        let terrain = level.at(monster.pos);
        let needed = if terrain.liquid { Flag::Flies } else { Flag::PassesWalls };
        let is_at_home = game.rules.monsters.is_full() && monster.can_stand_on(terrain);
        assert!(
            terrain.is_land() || monster.kind.has(needed) || is_at_home,
            "{monster:?} in {terrain}"
        );
    }
    for (pos, item) in &level.objects {
        assert!(pos.on_map() && !level.at(*pos).liquid, "{item:?} at {pos}");
        assert!(item.count > 0 && item.worn.is_none() && !item.wielded, "{item:?}");
    }
}

fn the_furnishings_are_sound(game: &Game) {
    let level = &game.level;
    let trapped: Squares = level.traps.iter().map(|trap| trap.pos).collect();
    assert_eq!(trapped.count() as usize, level.traps.len(), "two traps share a square");
    assert!(trapped.iter().all(|pos| level.at(pos).is_land()));
    assert!(level.ground.beneath.iter().all(|(pos, _)| level.at(*pos) == Terrain::Boulder));
    assert!(level.engravings.iter().all(|(_, text)| !text.as_str().trim().is_empty()));
    let mut kinds = level.living().chain(game.dungeon.monsters()).map(|monster| monster.kind);
    assert!(kinds.all(|kind| !game.census.genocided[kind]), "a genocided monster lives");
    assert!(game.hero.pack.iter().all(|(_, item)| item.count > 0 && !item.for_sale));
    if let Some(shop) = level.shop {
        assert!(level.living().any(|monster| monster.serial == shop.keeper));
    }
}

fn the_caches_of_monsters_are_true(game: &Game) {
    let level = &game.level;
    let occupied: Squares = level.monsters.iter().map(|monster| monster.pos).collect();
    assert_eq!(level.occupied(), &occupied);
    assert_eq!(occupied.count() as usize, level.monsters.len(), "two share a square");
    let mut owned = 0;
    for (who, monster) in level.monsters.iter().enumerate() {
        let items = level.belongings(who).map(|(_, item)| item);
        let worn = items.clone().filter(|item| item.worn.is_some());
        assert_eq!(monster.protection, worn.map(|item| item.protection()).sum::<i32>());
        let count = items.count();
        assert!(monster.has_items || count == 0);
        owned += count;
    }
    assert_eq!(owned, level.carried.len(), "an item has no owner");
}

fn the_hero_can_act(game: &Game) {
    let (hero, level) = (&game.hero, &game.level);
    assert!(hero.helpless.is_none() && hero.points >= 12 && !hero.moved && !hero.busy);
    assert!(!hero.invulnerable && (-10..=10).contains(&hero.luck) && hero.faith.timeout >= 0);
    if let Some(steed) = &hero.steed {
        assert!(steed.monster.kind.has(Flag::Steed) && !steed.monster.gone);
        assert!(level.living().all(|monster| monster.serial != steed.monster.serial));
        assert!(
            game.observation().hero.has_hands() || game.rules.hero.is_full(),
            "a rider has no hands"
        );
    }
    for pool in [hero.hp(), hero.own_hp] {
        assert!((1..=pool.max).contains(&pool.now), "{pool:?}");
    }
    assert!((0..=hero.energy.max).contains(&hero.energy.now));
    assert_eq!(hero.gains.len() + 1, usize::from(hero.level));
    assert_eq!(hero.aloft, game.has_lift());
    assert!(game.knowledge.felt == hero.announced_state(), "a change has not been told");
    let terrain = level.at(hero.pos);
    assert!(hero.pos.on_map());
    assert!(terrain.passable || hero.form_has(Flag::PassesWalls), "the hero is in {terrain}");
    let afloat = hero.is_airborne()
        || hero.is(Condition::InLava)
        || (terrain == Terrain::Water
            && (hero.has(Trait::WaterWalking)
                || (game.rules.items.is_full() && game.breathes_water())))
        || (game.is_submerged() && hero.form_has(Flag::Breathless));
    assert!(!terrain.liquid || afloat, "the hero stands on {terrain}");
    if let Some(serial) = hero.held_by {
        let holder = level.living().find(|monster| monster.serial == serial);
        assert_eq!(holder.map(|monster| monster.pos.distance(hero.pos)), Some(1));
    }
    if let Some(entrapment) = hero.entrapment {
        let in_lava = entrapment.condition == Condition::InLava;
        assert!(if in_lava { terrain == Terrain::Lava } else { level.trap_at(hero.pos).is_some() });
    }
    for &condition in Condition::ALL {
        assert_eq!(hero.running_timers().contains(condition), hero.timer(condition) > 0);
    }
}

fn the_pack_is_as_published(game: &Game) {
    let (pack, view) = (&game.hero.pack, game.observation());
    let items = pack.iter().map(|(_, item)| item);
    let worn = items.clone().filter(|item| item.worn.is_some());
    let gear = pack.gear();
    assert_eq!(
        gear.weight,
        items.clone().map(|item| item.weight() * item.count as i32).sum::<i32>()
    );
    assert_eq!(gear.protection, worn.clone().map(|item| item.protection()).sum::<i32>());
    let searches = items
        .clone()
        .any(|item| item.wielded && item.artifact.is_some())
        .then_some(Trait::Searching);
    assert_eq!(
        gear.traits,
        worn.clone().filter_map(|item| item.kind.grants).chain(searches).collect()
    );
    assert_eq!(gear.worn.iter().count(), worn.count(), "two items are worn in one place");
    assert_eq!(items.filter(|item| item.wielded).count(), usize::from(gear.wielded.is_some()));
    assert_eq!(pack.iter().count(), view.inventory.len());
    for ((slot, item), seen) in pack.iter().zip(&view.inventory) {
        assert_eq!(
            (seen.slot, seen.id, seen.count, seen.worn, seen.wielded),
            (Some(slot), item.known.id, item.count, item.worn, item.wielded)
        );
        let named = item.known.appearance && game.knowledge.is_identified(item.kind);
        assert_eq!(seen.kind, named.then_some(item.kind));
        assert_eq!(seen.beatitude, item.known.beatitude.then_some(item.beatitude));
    }
}

fn assert_distinct(ids: impl Iterator<Item = u32>, what: &str) {
    let mut met = BTreeSet::new();
    ids.for_each(|id| assert!(id > 0 && met.insert(id), "{what} have the id {id} twice"));
}

fn ids_are_unique(game: &Game) {
    let (view, level) = (game.observation(), &game.level);
    assert_distinct(view.inventory.iter().chain(&view.objects).map(|item| item.id), "known items");
    assert_distinct(view.monsters.iter().map(|monster| monster.id), "perceived monsters");
    let lying = level.objects.iter().map(|(_, item)| item);
    let carried = level.carried.iter().map(|(_, item)| item);
    let saddlery = game.hero.steed.iter().flat_map(|steed| &steed.items);
    let own = game.hero.pack.iter().map(|(_, item)| item).chain(saddlery);
    let items = own.chain(lying).chain(carried);
    assert_distinct(items.map(|item| item.known.id).filter(|&id| id > 0), "items");
    let steed = game.hero.steed.iter().map(|steed| &steed.monster);
    let monsters = level.living().chain(game.dungeon.monsters()).chain(steed);
    assert_distinct(monsters.map(|monster| monster.known_as).filter(|&id| id > 0), "monsters");
    for seen in
        view.monsters.iter().filter(|seen| !game.hero.is_swallowed() || seen.pos() != game.hero.pos)
    {
        assert_eq!(
            level.monster_at(seen.pos()).map(|who| level.monsters[who].known_as),
            Some(seen.id)
        );
    }
}

/// An item that stays in the pack keeps its class and its slot.
fn ids_are_stable(now: &Observation, before: &Observation) {
    for item in &now.inventory {
        if let Some(old) = before.inventory.iter().find(|old| old.id == item.id) {
            assert_eq!((old.class, old.slot), (item.class, item.slot), "{item}");
        }
    }
}

fn sight_is_up_to_date(game: &Game) {
    let mut fresh = game.clone();
    fresh.knowledge.sight_is_stale = true;
    fresh.look();
    assert_eq!(game.observation().visible, fresh.observation().visible);
    assert_eq!(game.knowledge.line_of_sight, fresh.knowledge.line_of_sight);
}

fn what_is_seen_is_remembered_truly(game: &Game) {
    let (view, level) = (game.observation(), &game.level);
    let mut known = view.visible.clone();
    known.insert(game.hero.pos);
    for pos in known.iter() {
        let terrain = level.at(pos);
        assert_eq!(view.map.at(pos), level.apparent(pos), "at {pos}");
        assert_eq!(level.ground.open().contains(pos), terrain.passable);
        assert_eq!(level.ground.liquid().contains(pos), terrain.liquid);
        assert_eq!(level.ground.doors().contains(pos), terrain.door);
    }
    // The floor can be neither seen nor felt by a hero who is blind and floats over it.
    known.set(game.hero.pos, !(game.is_blind() && game.hero.aloft && !level.kind.is_plane()));
    // In the full game a trap can be used up behind the hero's back.
    for trap in view.traps.iter().filter(|trap| view.branch.is_none() || known.contains(trap.pos()))
    {
        assert_eq!(level.trap_at(trap.pos()).map(|real| real.kind), Some(trap.kind));
    }
    let sober = !game.hero.is(Condition::Hallucinating);
    let real: BTreeSet<_> = (level.objects.iter().filter(|(pos, _)| known.contains(*pos)))
        .map(|(pos, item)| {
            (item.known.id, pos.x, pos.y, sober.then_some((item.kind.class.id(), item.count)))
        })
        .collect();
    let remembered: BTreeSet<_> = (view.objects.iter())
        .filter_map(|item| item.pos().filter(|&pos| known.contains(pos)).map(|pos| (pos, item)))
        .map(|(pos, item)| (item.id, pos.x, pos.y, sober.then_some((item.class.id(), item.count))))
        .collect();
    if view.branch.is_none() {
        return assert_eq!(remembered, real);
    }
    // Of a distant pile, only the top shows.
    let squares = |items: &BTreeSet<(u32, i32, i32, _)>| {
        BTreeSet::from_iter(items.iter().map(|it| (it.1, it.2)))
    };
    assert!(
        remembered.is_subset(&real) && squares(&remembered) == squares(&real),
        "{remembered:?}\n{real:?}"
    );
}
