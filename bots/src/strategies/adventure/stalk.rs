//! Going after monsters, for their experience.

use quaff_catalog::AttackEffect;
use quaff_protocol::{Action, Condition, Encumbrance, Monster, MonsterCondition, Pos, Squares};

use super::moment::{distance, is_reeling, rearm};
use crate::toolkit::odds::worst_backlash;
use crate::toolkit::threat::{bursts, petrifies_attacker};
use crate::toolkit::{hostiles, is_best_left_alone};
use crate::{Decision, Situation, Strategy};

const LONGEST_APPROACH: u32 = 14;

/// Closes in on the nearest monster that it can beat with HP to spare.
#[derive(Default)]
pub struct Stalk {
    /// Where the quarry was last seen, and on which turn.
    trail: Option<(Pos, u32)>,
}

fn is_prey(situation: &Situation<'_>, monster: &Monster) -> bool {
    let Situation { view, journal, .. } = *situation;
    let share = || journal.odds.cost(view, monster) / view.hero.hp as f32;
    match monster.kind {
        _ if petrifies_attacker(view, monster) => false,
        _ if situation.must_kill() => true,
        _ if situation.must_endure() => false,
        _ if is_best_left_alone(monster) => is_easy_meat(situation, monster),
        _ if journal.is_put_to_sleep(view, monster) => true,
        // Nymphs steal, unicorns keep out of line, and swimmers drown their victims.
        kind if matches!(kind.symbol, 'n' | ';') || kind.name.ends_with("unicorn") => false,
        _ if view.map.at(monster.pos()).liquid => false,
        _ if monster.is(MonsterCondition::Asleep) => share() < 0.3,
        _ => share() < 0.6,
    }
}

/// Whether it is a mold or the like whose only defense the hero can shrug off.
fn is_easy_meat(situation: &Situation<'_>, monster: &Monster) -> bool {
    use AttackEffect::{Cold, Fire, Stun};
    let view = situation.view;
    let is_mild = monster.kind.passive().is_none_or(|it| matches!(it.effect, Cold | Fire | Stun));
    is_mild
        && !bursts(monster)
        && view.hero.hp > 2 * worst_backlash(view, monster) + view.hero.max_hp / 3
        && situation.is_calm()
}

impl Strategy for Stalk {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let (hero, here) = (&view.hero, view.hero.pos());
        if is_reeling(view)
            || hero.is(Condition::Blind)
            || hero.encumbrance >= Encumbrance::Stressed
        {
            return None;
        }
        let prey = hostiles(view).filter(|monster| is_prey(situation, monster));
        let prey = prey.min_by_key(|monster| distance(view, monster));
        if let Some(prey) = prey.filter(|prey| distance(view, prey) == 1) {
            let attack = Action::Attack { dir: here.line_to(prey.pos())? };
            return rearm(situation).or(Some(Decision::new(attack, "striking first")));
        }
        let is_warm =
            |&(pos, turn): &(Pos, u32)| view.turn < turn + 6 && !view.visible.contains(pos);
        self.trail = prey.map(|prey| (prey.pos(), view.turn)).or(self.trail.filter(is_warm));
        let beside: Squares = self.trail?.0.neighbors().collect();
        let route = navigator.safe_route(view, &beside).filter(|_| !beside.contains(here))?;
        (route.length <= LONGEST_APPROACH || situation.must_kill())
            .then(|| navigator.step_along(view, &route, "closing in on a monster"))
    }
}
