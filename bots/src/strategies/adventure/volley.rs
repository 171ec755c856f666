//! Throwing and shooting.

use quaff_catalog::{Handling, MonsterKind};
use quaff_protocol::{Action, Condition, Dir, Item, Mark, Monster, MonsterCondition, Observation};

use super::moment::{distance, endangers_friend, is_reeling};
use crate::toolkit::obstacles::has_bystander;
use crate::toolkit::outfit::{is_welded, launcher_for};
use crate::toolkit::pack::is_handy;
use crate::toolkit::prowess::{Target, weapon_of};
use crate::toolkit::threat::{bursts, freezes_attacker, is_nuisance, petrifies_attacker};
use crate::toolkit::{foes, hostiles, is_best_left_alone, throw_line, throw_range};
use crate::{Decision, Situation, Strategy};

/// Further off than this, most shots miss.
const USEFUL_RANGE: i32 = 5;

/// Throws and fires at foes on their way in, and at close quarters too if that beats a blow. It also
/// clears away floating eyes and gas spores from a safe distance.
pub struct Volley;

impl Strategy for Volley {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, .. } = *situation;
        let (hero, odds) = (&view.hero, &journal.odds);
        if !is_handy(view)
            || (is_reeling(view) && !is_archer(view))
            || hero.is(Condition::Levitating)
            || hero.is(Condition::Engulfed)
        {
            return None;
        }
        let nearest = foes(view).map(|foe| distance(view, foe)).min().unwrap_or(i32::MAX);
        let lined_up = hostiles(view)
            .filter(|it| {
                distance(view, it) <= nearest.clamp(1, USEFUL_RANGE)
                    && is_worth_a_shot(situation, it)
            })
            .filter_map(|it| Some((it, throw_line(view, hero.pos(), it.pos())?)))
            .filter(|&(it, dir)| !endangers_friend(situation, dir, distance(view, it) + 6));
        let (foe, dir) = lined_up.max_by_key(|(foe, _)| (10.0 * odds.cost(view, foe)) as i32)?;
        let (range, target) = (distance(view, foe), Target::of(foe.kind));
        let blows = view.inventory.iter().map(Some).chain([None]);
        let blows = blows.map(|held| odds.prowess.blow(view, held, target));
        let blow = blows.map(|(chance, damage)| chance * damage).fold(0.0, f32::max);
        let is_untouchable = is_best_left_alone(foe) || petrifies_attacker(view, foe);
        let keepsake = situation.outfit().best_weapon().filter(|it| it.count == 1).map(|it| it.id);
        let worth = |stack: &Item| -> Option<f32> {
            let damage = odds.prowess.volley(view, stack, target, range);
            let is_in_range = throw_range(view, stack) >= range;
            match weapon_of(stack)
                .filter(|_| !stack.wielded && !stack.unpaid && keepsake != Some(stack.id))?
                .handling
            {
                Handling::Ammunition => match launcher_for(view, stack) {
                    Some(launcher) if launcher.wielded => Some(damage),
                    // Changing weapons takes a turn.
                    Some(_) if damage > 1.1 * blow && !is_welded(view) && !is_untouchable => {
                        (range > 1 || damage > 2.0 * blow).then_some(damage)
                    }
                    _ => (is_untouchable && is_in_range).then_some(0.1),
                },
                Handling::Missile | Handling::Throwable => is_in_range.then_some(damage),
                _ => None,
            }
        };
        let shots = view.inventory.iter().filter_map(|stack| Some((stack, worth(stack)?)));
        let (stack, damage) = shots.max_by(|a, b| a.1.total_cmp(&b.1))?;
        if range == 1 && !is_untouchable && damage < blow * if is_archer(view) { 0.7 } else { 1.2 }
        {
            return None;
        }
        Some(shoot(view, stack, dir, damage > 0.1)?.mark([Mark::at(foe.pos()).colored("orange")]))
    }
}

fn is_archer(view: &Observation) -> bool {
    view.wielded().and_then(weapon_of).is_some_and(|it| it.handling == Handling::Launcher)
}

/// Missiles break and get lost, so they are saved for what could hurt.
fn is_worth_a_shot(&Situation { view, journal, .. }: &Situation<'_>, monster: &Monster) -> bool {
    if bursts(monster) {
        return distance(view, monster) > 1 && !has_bystander(view, monster);
    }
    if is_best_left_alone(monster) {
        let is_acid_blob = monster.kind == MonsterKind::AcidBlob && view.hero.level < 7;
        return (freezes_attacker(view, monster) || is_acid_blob) && distance(view, monster) <= 3;
    }
    let is_costly = || journal.odds.cost_of_all(view) > 0.1 * view.hero.hp as f32;
    !monster.is(MonsterCondition::Asleep)
        && (is_nuisance(monster.kind)
            || journal.odds.outranges_elbereth(view, monster)
            || is_costly())
}

fn shoot(view: &Observation, stack: &Item, dir: Dir, is_aimed: bool) -> Option<Decision> {
    let (item, dir) = (stack.slot?, dir.into());
    // Only `fire` sends several at once, and quaff's small game does not have it.
    let can_fire = view.can_enhance.is_some() && stack.count > 1 && is_aimed;
    Some(match launcher_for(view, stack).filter(|_| is_aimed) {
        Some(launcher) if !launcher.wielded => {
            Decision::new(Action::Wield { item: launcher.slot }, "taking up a launcher")
        }
        _ if can_fire && !stack.quivered => {
            Decision::new(Action::Quiver { item: Some(item) }, "filling the quiver")
        }
        _ if can_fire => Decision::new(Action::Fire { dir }, "firing a volley"),
        _ => Decision::new(Action::Throw { item, dir }, "throwing"),
    })
}
