//! Potions and spells of healing.

use quaff_catalog::{
    Appearance, AttackEffect, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind, Potion, Spell,
};
use quaff_protocol::{Action, Condition, Hunger, Item, Observation};

use super::retreat::{is_about_to_die, is_sheltered};
use crate::toolkit::pack::{carried, is_handy};
use crate::toolkit::threat::has_attack;
use crate::toolkit::{Threat, cost_of_fight, foes};
use crate::{Decision, Situation, Strategy};

/// The HP that a potion is known to heal on average.
pub(super) fn mean_healing(situation: &Situation<'_>, item: &Item) -> Option<i32> {
    let beatitude = item.beatitude.unwrap_or(Beatitude::Uncursed);
    match situation.memory.lore.potion(item)? {
        Potion::Healing => Some(beatitude.pick([20, 15, 10])),
        Potion::ExtraHealing => Some(beatitude.pick([36, 27, 18])),
        Potion::FullHealing => Some(400),
        _ => None,
    }
}

/// Whether a ghost or a djinni may come out in place of the drink.
fn may_be_occupied(situation: &Situation<'_>, item: &Item) -> bool {
    situation.task.world.bottle_occupants
        && matches!(item.appearance, Some(Appearance::Milky | Appearance::Smoky))
}

/// The strongest healing spell that is likely to work, and what it heals on average.
fn healing_spell(view: &Observation) -> Option<(Action, i32)> {
    let can_cast = |&(spell, _): &(Spell, i32)| {
        view.hero.spells.chance(spell).is_some_and(|percent| percent >= 70)
            && view.hero.energy >= spell.energy.into()
            && view.hero.hunger < Hunger::Weak
            && !view.hero.is(Condition::Confused)
            && is_handy(view)
    };
    let (spell, healing) =
        [(Spell::ExtraHealing, 27), (Spell::Healing, 15)].into_iter().find(can_cast)?;
    Some((Action::Cast { spell, dir: None }, healing))
}

/// The untried potion that promises the most healing, and the chance that it heals.
fn best_gamble<'a>(situation: &Situation<'a>) -> Option<(&'a Item, f32)> {
    use Potion::{ExtraHealing, FullHealing, Healing};
    let lore = &situation.memory.lore;
    let hope =
        |item| lore.expected(item, |it| matches!(it, Healing | ExtraHealing | FullHealing).into());
    let potions = situation.view.inventory.iter().filter(|item| item.class == ItemClass::Potion);
    let gambles = potions.filter(|item| lore.is_untried(item)).map(|item| (item, hope(item)));
    gambles
        .filter(|(_, hope)| *hope > 0.0)
        .max_by_key(|(item, hope)| (100.0 * hope) as u32 * item.count.min(9))
}

/// Heals when the damage that may come before the next move could kill.
pub struct EmergencyHealing;

impl Strategy for EmergencyHealing {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let (hp, missing) = (hero.hp, hero.max_hp - hero.hp);
        // Close to full HP a potion would only cost a move.
        let is_hurt = f64::from(hp) / f64::from(hero.max_hp) <= situation.settings.threshold;
        if !is_hurt || !is_about_to_die(view) {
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
        let (cast, _) = healing_spell(view).filter(|spell| spell.1 as f32 > threat.mean)?;
        Some(Decision::new(cast, danger()))
    }
}

/// Drinks an unknown potion when death is all but certain. Most are useless, so it comes last.
pub struct Gamble;

impl Strategy for Gamble {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        if hero.hp * 2 > hero.max_hp || !is_about_to_die(view) {
            return None;
        }
        let (potion, hope) = best_gamble(situation)?;
        let is_desperate = 1.5 * hero.hp as f32 <= Threat::before_next_move(view).mean;
        (is_desperate || hope > 0.5).then_some(Decision::new(
            Action::quaff(potion.slot?),
            "about to die; this may be healing",
        ))
    }
}

/// Ends blindness, and with a unicorn horn the other ailments of the senses.
pub struct CureSenses;

impl Strategy for CureSenses {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        use Condition::{Blind, Confused, Hallucinating, Stunned};
        let (view, hero) = (situation.view, &situation.view.hero);
        let is_masked = view.worn(BodySlot::Eyes).is_some() || hero.form.is_some();
        if is_masked || ![Blind, Confused, Hallucinating, Stunned].into_iter().any(|it| hero.is(it))
        {
            return None;
        }
        let horn = carried(view, ItemKind::UnicornHorn).filter(|horn| !horn.is_known_cursed());
        let carrot = carried(view, ItemKind::Carrot)
            .filter(|_| hero.is(Blind) && hero.hunger != Hunger::Satiated);
        // Blindness is only worth a potion while something is taking advantage of it.
        let is_dire = hero.is(Blind)
            && situation.memory.is_under_attack(view)
            && hero.hp * 4 < hero.max_hp * 3;
        let clears_eyes =
            |it: &&Item| is_dire && mean_healing(situation, it).is_some() && !it.is_known_cursed();
        let action = (carrot.and_then(|carrot| carrot.slot).map(Action::eat))
            .or_else(|| Some(Action::quaff(view.inventory.iter().find(clears_eyes)?.slot?)))
            .or_else(|| Some(Action::apply(horn?.slot?, None)))?;
        is_handy(view).then(|| Decision::new(action, "this will clear the senses"))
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
        if let Some(potion) =
            view.inventory.iter().filter(fits).max_by_key(|it| may_be_occupied(situation, it))
        {
            return Some(Decision::new(
                Action::quaff(potion.slot?),
                "healing now, while it costs no blow",
            ));
        }
        let is_doomed =
            cost > 1.2 * hero.hp as f32 && missing > hero.hp && !situation.task.world.regeneration;
        let (gamble, _) = best_gamble(situation).filter(|_| is_doomed)?;
        Some(Decision::new(
            Action::quaff(gamble.slot?),
            "too weak for this fight; gambling on a potion",
        ))
    }
}

pub(super) fn cures_sickness(situation: &Situation<'_>, item: &Item) -> bool {
    match situation.memory.lore.potion(item) {
        Some(Potion::Healing | Potion::Water) => item.beatitude == Some(Beatitude::Blessed),
        Some(Potion::ExtraHealing | Potion::FullHealing) => !item.is_known_cursed(),
        _ => false,
    }
}

/// Stops turning to stone, with a lizard corpse or acid, or else with a prayer.
pub struct CureStoning;

impl Strategy for CureStoning {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        if !view.hero.is(Condition::Stoning) {
            return None;
        }
        let cure = view.inventory.iter().find_map(|item| match (item.kind?, item.species) {
            (ItemKind::Corpse, Some(MonsterKind::Lizard)) => item.slot.map(Action::eat),
            (ItemKind::PotionOfAcid, _) => item.slot.map(Action::quaff),
            _ => None,
        });
        Some(Decision::new(cure.unwrap_or(Action::Pray), "turning to stone"))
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
