//! Potions and spells of healing.

use quaff_catalog::{Appearance, AttackEffect, Beatitude, ItemClass, ItemKind, Potion, Spell};
use quaff_protocol::{Action, Condition, Item, Observation};

use super::retreat::is_sheltered;
use crate::toolkit::pack::{carried, is_handy};
use crate::toolkit::threat::has_attack;
use crate::toolkit::{Threat, cost_of_fight, foes};
use crate::{Decision, Situation, Strategy};

/// Whether the damage that may come before the next move could kill.
pub(super) fn is_about_to_die(view: &Observation) -> bool {
    view.hero.hp as f32 <= Threat::before_next_move(view).unlucky(3.0) && !is_sheltered(view)
}

/// The HP that a potion is known to heal on average (XH-05, TAB-01).
pub(super) fn mean_healing(situation: &Situation<'_>, item: &Item) -> Option<i32> {
    let beatitude = item.beatitude.unwrap_or(Beatitude::Uncursed);
    match situation.memory.lore.potion(item)? {
        Potion::Healing => Some(beatitude.pick([20, 15, 10])),
        Potion::ExtraHealing => Some(beatitude.pick([36, 27, 18])),
        Potion::FullHealing => Some(400),
        _ => None,
    }
}

/// Whether a ghost or a djinni may come out in place of the drink (POT-02, POT-03).
fn may_be_occupied(situation: &Situation<'_>, item: &Item) -> bool {
    situation.task.world.bottle_occupants
        && matches!(item.appearance, Some(Appearance::Milky | Appearance::Smoky))
}

/// The strongest healing spell that is likely to work, and what it heals on average.
fn healing_spell(view: &Observation) -> Option<(Action, i32)> {
    let can_cast = |&(spell, _): &(Spell, i32)| {
        view.hero.spells.chance(spell).is_some_and(|percent| percent >= 70)
            && view.hero.energy >= spell.energy.into()
            && view.hero.hunger < quaff_protocol::Hunger::Weak
            && !view.hero.is(Condition::Confused)
            && is_handy(view)
    };
    let (spell, healing) =
        [(Spell::ExtraHealing, 27), (Spell::Healing, 15)].into_iter().find(can_cast)?;
    Some((Action::Cast { spell, dir: None }, healing))
}

/// Heals when the damage that may come before the next move could kill.
pub struct EmergencyHealing;

impl Strategy for EmergencyHealing {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let (hp, missing) = (hero.hp, hero.max_hp - hero.hp);
        // Close to full HP a potion would only cost a move.
        if missing * 4 < hero.max_hp || !is_about_to_die(view) {
            return None;
        }
        let threat = Threat::before_next_move(view);
        let danger =
            || format!("{hp} HP left, and up to {} may be lost before the next move", threat.worst);
        // The one that comes closest to filling the gap wastes the least.
        let flaws = |&(healing, item): &(i32, &Item)| {
            let falls_short = (healing as f32) < threat.mean;
            (
                falls_short,
                may_be_occupied(situation, item),
                (healing.min(2 * missing) - missing).abs(),
            )
        };
        let remedies =
            view.inventory.iter().filter_map(|it| Some((mean_healing(situation, it)?, it)));
        // One that heals much less than a round costs is a blow not struck.
        let gains = |healing: i32| healing.min(missing) as f32 >= 0.6 * threat.mean;
        if let Some((_, remedy)) = remedies.filter(|remedy| gains(remedy.0)).min_by_key(flaws) {
            return Some(Decision::new(Action::quaff(remedy.slot?), danger()));
        }
        if let Some((cast, _)) = healing_spell(view).filter(|spell| gains(spell.1)) {
            return Some(Decision::new(cast, danger()));
        }
        // An unknown potion is more often useless than not, so that is a last resort.
        let lore = &situation.memory.lore;
        let hope = |item: &Item| {
            let heals = |potion| {
                matches!(potion, Potion::Healing | Potion::ExtraHealing | Potion::FullHealing)
            };
            (100.0 * lore.expected(item, |potion| heals(potion).into())) as i32
        };
        let unknown =
            view.inventory.iter().filter(|it| it.class == ItemClass::Potion && lore.is_untried(it));
        let gamble = unknown.max_by_key(|item| hope(item)).filter(|item| hope(item) > 0)?;
        let is_desperate = 1.5 * hp as f32 <= threat.mean || hope(gamble) > 50;
        let note = danger() + "; gambling on an unknown potion";
        is_desperate.then_some(Decision::new(Action::quaff(gamble.slot?), note))
    }
}

/// Heals before a fight, while that costs no blow, if none of the potion would be wasted.
pub struct TopUp;

impl Strategy for TopUp {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let missing = hero.max_hp - hero.hp;
        if missing < 10 || Threat::before_next_move(view).worst > 0 {
            return None;
        }
        if let Some((cast, _)) = healing_spell(view).filter(|spell| spell.1 <= missing + 5) {
            return Some(Decision::new(cast, "energy comes back, so a spell is free healing"));
        }
        let cost: f32 = foes(view).map(|foe| cost_of_fight(view, foe)).sum();
        let can_rest =
            situation.task.world.regeneration && (cost < hero.hp as f32 || is_sheltered(view));
        let is_needed = !situation.must_endure() || cost > 0.0;
        if can_rest || !is_needed || situation.max_hp_wanted().is_some() {
            return None;
        }
        // Three turns of fright are affordable only now.
        let has_room = Threat::within(view, 4).worst == 0;
        let fits = |item: &&Item| {
            mean_healing(situation, item).is_some_and(|healing| healing <= missing)
                && (has_room || !may_be_occupied(situation, item))
        };
        let potion =
            view.inventory.iter().filter(fits).max_by_key(|it| may_be_occupied(situation, it))?;
        Some(Decision::new(Action::quaff(potion.slot?), "healing now, while it costs no blow"))
    }
}

pub(super) fn cures_sickness(situation: &Situation<'_>, item: &Item) -> bool {
    match situation.memory.lore.potion(item) {
        Some(Potion::Healing | Potion::Water) => item.beatitude == Some(Beatitude::Blessed),
        Some(Potion::ExtraHealing | Potion::FullHealing) => !item.is_known_cursed(),
        _ => false,
    }
}

/// Cures sickness: at once, or beside a monster that would bring it back, at the last sure moment.
pub struct CureSickness;

impl Strategy for CureSickness {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, .. } = *situation;
        let left = memory.illness.turns_left(view)?;
        let carriers = foes(view).filter(|foe| has_attack(foe.kind, AttackEffect::Disease));
        let doses: usize = carriers
            .filter(|foe| foe.pos().distance(view.hero.pos()) <= 2)
            .map(|foe| foe.kind.active_attacks().count())
            .sum();
        if doses > 0 && (0..doses).fold(left, |left, _| left / 3 + 1) > 1 && left > 1 {
            return None;
        }
        let horn = carried(view, ItemKind::UnicornHorn).filter(|horn| !horn.is_known_cursed());
        let horn = horn.filter(|_| is_handy(view)).and_then(|horn| horn.slot);
        let cures = |item: &&Item| cures_sickness(situation, item);
        let missing = view.hero.max_hp - view.hero.hp;
        let waste = |item: &&Item| {
            (mean_healing(situation, item).unwrap_or(0).min(view.hero.max_hp) - missing).abs()
        };
        let action = match (view.inventory.iter().filter(cures).min_by_key(waste), horn) {
            (Some(cure), None) => Action::quaff(cure.slot?),
            (Some(cure), _) if left <= 3 => Action::quaff(cure.slot?),
            (_, horn) => Action::apply(horn?, None),
        };
        Some(Decision::new(action, "deathly sick, and this cures it"))
    }
}
