//! The sure ways out of mortal danger.

use quaff_catalog::{ItemKind, Spell};
use quaff_protocol::{Action, Aim, Condition, Item};

use super::moment::{can_shelter, health, is_on_soft_ground, is_sheltered};
use super::supplies::usable;
use crate::strategies::explore::is_at_bottom;
use crate::strategies::heal::mean_healing;
use crate::toolkit::pack::{can_cast, is_handy};
use crate::{Decision, Situation, Strategy};

/// Heals, teleports or digs through the floor when the next turn may well be the last.
pub struct Rescue;

impl Strategy for Rescue {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, .. } = *situation;
        let (hero, death) = (&view.hero, journal.odds.death_within(1));
        // Elbereth costs nothing, and comes out right three times in four.
        let bearable = if can_shelter(situation) { 0.04 } else { 0.01 };
        let potions = view.inventory.iter().filter(|item| mean_healing(situation, item).is_some());
        let bearable = bearable / potions.map(|item| item.count).sum::<u32>().max(1) as f32;
        if death < bearable || is_sheltered(situation) || hero.form.is_some() {
            return None;
        }
        let note =
            format!("{} HP left, and a {:.0}% chance to die this turn", hero.hp, 100.0 * death);
        let action = heal(situation).or_else(|| (death > 0.1).then(|| vanish(situation))?)?;
        Some(Decision::new(action, note))
    }
}

/// The potion or spell that suits the hero's wounds.
pub(super) fn heal(situation: &Situation<'_>) -> Option<Action> {
    let view = situation.view;
    if health(view) > 0.65 {
        return None;
    }
    let is_dire = situation.journal.odds.death_within(1) > 0.1;
    let missing = (view.hero.max_hp - view.hero.hp) * if is_dire { 2 } else { 1 };
    let mut spells = [Spell::ExtraHealing, Spell::Healing].into_iter();
    let spell = spells.find(|&spell| can_cast(view, spell, 85));
    let waste = |item: &&Item| {
        mean_healing(situation, item).map(|it| (it.min(2 * missing) - missing).abs())
    };
    let potions = view.inventory.iter().filter(|item| waste(item).is_some());
    let potion = potions.min_by_key(waste).and_then(|item| item.slot);
    let (spell, potion) =
        (spell.map(|spell| Action::Cast { spell, dir: None }), potion.map(Action::quaff));
    // A spell costs nothing that lasts, but heals less.
    if is_dire { potion.or(spell) } else { spell.or(potion) }
}

fn vanish(situation: &Situation<'_>) -> Option<Action> {
    let Situation { view, task, .. } = *situation;
    let slot = |kind| usable(situation, kind).filter(|_| is_handy(view))?.slot;
    let below = situation.journal.atlas.page(view.depth.saturating_add(1), view.branch);
    let can_fall = is_on_soft_ground(view)
        && !is_at_bottom(view)
        && below.is_none_or(|page| !page.is_dead_end)
        && !view.hero.is(Condition::Held)
        && !situation.must_kill();
    let scroll = slot(ItemKind::ScrollOfTeleportation).filter(|_| !view.hero.is(Condition::Blind));
    let wand =
        slot(ItemKind::WandOfTeleportation).map(|wand| Action::zap(wand, Some(Aim::Oneself)));
    let dig = slot(ItemKind::WandOfDigging).map(|wand| Action::zap(wand, Some(Aim::Down)));
    wand.or(scroll.map(Action::read)).filter(|_| task.world.teleport).or(dig.filter(|_| can_fall))
}
