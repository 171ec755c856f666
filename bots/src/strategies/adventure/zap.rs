//! Attack wands and spells.

use quaff_catalog::{Feature, ItemClass, ItemKind, Spell, Trait};
use quaff_protocol::{Action, Dir, Item, Mark, Monster};

use super::moment::{
    can_shelter, distance, endangers_friend, has_room_for_ray, health, is_reeling, is_sheltered,
    line,
};
use crate::toolkit::pack::{can_cast, is_handy};
use crate::toolkit::threat::is_nuisance;
use crate::toolkit::{Odds, throw_line};
use crate::{Decision, Situation, Strategy};

/// Every beam and ray reaches this far.
const SURE_RANGE: i32 = 6;

/// Casts force bolt at what would hurt, and spends a wand's charge on a hard fight.
pub struct Zap;

impl Strategy for Zap {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, settings, .. } = *situation;
        let (odds, hp) = (&journal.odds, view.hero.hp as f32);
        let must_hide =
            health(view) < 0.8 && odds.risk_of_fighting_on() > 4.0 * settings.risk as f32;
        // Magic from Elbereth does not smudge it, and so counts as hypocrisy.
        let is_safer_hidden = (is_sheltered(situation) && health(view) < 0.85)
            || (must_hide && can_shelter(situation));
        if !is_handy(view) || is_reeling(view) || is_safer_hidden {
            return None;
        }
        let near = Odds::near_foes(view).filter(|foe| distance(view, foe) <= SURE_RANGE);
        let lined_up =
            near.filter_map(|foe| Some((foe, throw_line(view, view.hero.pos(), foe.pos())?)));
        let lined_up = lined_up.filter(|&(_, dir)| !endangers_friend(situation, dir, 13));
        let (foe, dir) = lined_up.max_by_key(|(foe, _)| (10.0 * odds.cost(view, foe)) as i32)?;
        let (cost, all) = (odds.cost(view, foe), odds.cost_of_all(view));
        let aimed = |action, note| {
            Some(Decision::new(action, note).mark([Mark::at(foe.pos()).colored("orange")]))
        };
        let is_warded = situation.memory.is_warded(view);
        let is_hard = (all > 0.7 * hp && cost > 0.15 * hp)
            || foe.kind.symbol == 'n'
            || foe.kind.has_feature(Feature::Lycanthrope)
            || odds.outranges_elbereth(view, foe);
        let wands = view.inventory.iter().filter(|it| is_hard && it.class == ItemClass::Wand);
        let ranked = wands.filter_map(|wand| Some((promise(situation, wand, foe, dir)?, wand)));
        if let Some((_, wand)) = ranked.max_by_key(|(promise, _)| *promise) {
            return aimed(
                Action::zap(wand.slot?, Some(dir.into())),
                "this fight is worth a charge",
            );
        }
        // A nymph's mirror would break, which is bad luck.
        let is_worth_it = (all > 0.15 * hp
            || is_nuisance(foe.kind)
            || view.hero.energy + 3 >= view.hero.max_energy)
            && foe.kind.symbol != 'n';
        let spell = Spell::ForceBolt;
        if is_worth_it && can_cast(view, spell, 60) && (!is_warded || is_hard) {
            return aimed(Action::Cast { spell, dir: Some(dir.into()) }, "casting force bolt");
        }
        None
    }
}

/// How much a wand promises against a foe. `None` if it would be useless, or as bad for the hero.
fn promise(situation: &Situation<'_>, wand: &Item, foe: &Monster, dir: Dir) -> Option<u8> {
    use ItemKind::*;
    let Situation { view, memory, journal, .. } = *situation;
    // A ray loses two squares on each victim, and one at the wall.
    let has_room = has_room_for_ray(view, dir) || line(view, dir).take(5).count() == 5;
    let ray = |resistance: Trait, promise: u8| {
        let is_safe = has_room || view.hero.traits.contains(resistance);
        (is_safe && !foe.kind.resists.contains(resistance)).then_some(promise)
    };
    let is_desperate = journal.odds.death_within(3) > 0.3;
    match wand.kind {
        _ if journal.is_spent(wand) => None,
        None => (memory.lore.is_untried(wand) && has_room).then_some(1),
        Some(WandOfDeath) => has_room_for_ray(view, dir).then_some(9),
        Some(WandOfSleep) if !journal.is_put_to_sleep(view, foe) => ray(Trait::SleepResistance, 8),
        Some(WandOfCold) => ray(Trait::ColdResistance, 7),
        Some(WandOfFire) => ray(Trait::FireResistance, 6),
        Some(WandOfLightning) => ray(Trait::ShockResistance, 5),
        Some(WandOfStriking) => Some(4),
        Some(WandOfMagicMissile) if distance(view, foe) > 1 || view.hero.level < 5 => {
            ray(Trait::MagicResistance, 3)
        }
        Some(WandOfTeleportation) if is_desperate && situation.task.world.teleport => Some(2),
        Some(WandOfPolymorph) if is_desperate => Some(2),
        _ => None,
    }
}
