//! The bot that plays at random.

use quaff_catalog::{ItemClass, ItemKind, Terrain};
use quaff_protocol::{Action, Aim, Attitude, Condition, Dir, Encumbrance, ErrorReply, Observation};

use crate::dice::Dice;
use crate::toolkit::{Memory, Navigator};
use crate::{Bot, Decision, Session};

/// Picks among the `legal_actions` at random. Where the game was started without that list, it
/// picks among the common actions that it can tell to be legal.
#[derive(Default)]
pub struct Random {
    navigator: Navigator,
    memory: Memory,
    choices: Vec<Action>,
    /// The dice are fixed for a step, so without this a refused action would be chosen again.
    refusals: usize,
}

impl Bot for Random {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let (view, task) = (session.observation(), session.task());
        let discovered = self.navigator.observe(view);
        self.memory.observe(view, task, discovered);
        if self.memory.frustration(task) >= 1.0 {
            return Decision::new(Action::Quit, "nothing has worked for a long time");
        }
        let choices = view.legal_actions.as_ref().unwrap_or_else(|| {
            list_common_actions(view, &mut self.choices);
            &self.choices
        });
        let roll = Dice::for_step(session).below(choices.len()) + self.refusals;
        let choice = choices.get(roll % choices.len().max(1));
        Decision::new(choice.copied().unwrap_or(Action::WAIT), "at random")
    }

    fn refused(&mut self, _: &ErrorReply) {
        self.refusals += 1;
    }
}

fn list_common_actions(view: &Observation, actions: &mut Vec<Action>) {
    let (hero, here) = (&view.hero, view.hero.pos());
    actions.clear();
    actions.extend([Action::WAIT, Action::SEARCH]);
    let loose = view.inventory.iter().filter(|item| item.worn.is_none() && !item.wielded);
    for (slot, item) in loose.filter_map(|item| Some((item.slot?, item))) {
        actions.push(if item.class == ItemClass::Potion {
            Action::quaff(slot)
        } else {
            Action::drop(slot)
        });
    }
    if hero.encumbrance > Encumbrance::Burdened {
        return;
    }
    for dir in Dir::all() {
        let (terrain, monster) = (view.map.at(here.step(dir)), view.monster_at(here.step(dir)));
        let is_open = terrain.passable || (terrain.door && hero.has_hands());
        let is_free = monster.is_none_or(|monster| monster.attitude != Attitude::Peaceful);
        if is_open && is_free && !view.map.cuts_door(here, dir) {
            actions.push(Action::Move { dir });
        }
        actions.extend(monster.map(|_| Action::Attack { dir }));
    }
    let within_reach =
        view.objects_at(here).filter(|item| hero.reaches_floor && item.price.is_none());
    actions.extend(within_reach.map(|item| Action::pick_up(item.id)));
    if view.map.at(here).leads_down() && !hero.is(Condition::Held) {
        actions.push(Action::Descend);
    }
    if view.branch.is_some() {
        list_nethack_actions(view, actions);
    }
}

fn list_nethack_actions(view: &Observation, actions: &mut Vec<Action>) {
    let (hero, here) = (&view.hero, view.hero.pos());
    actions.extend(view.can_enhance.iter().flatten().map(|&skill| Action::Enhance { skill }));
    actions.extend(view.inventory.iter().any(|item| item.unpaid).then_some(Action::Pay));
    if !hero.reaches_floor || !hero.has_hands() {
        return;
    }
    actions.push(Action::Sit);
    if matches!(view.map.at(here), Terrain::Fountain | Terrain::Sink) {
        actions.push(Action::Drink);
    }
    for item in view.objects_at(here) {
        match item.kind {
            Some(ItemKind::Chest | ItemKind::LargeBox) => {
                actions.push(Action::Loot { item: None, object: Some(item.id) });
            }
            Some(ItemKind::Corpse) if view.map.at(here) == Terrain::Altar => {
                actions.push(Action::Offer { item: None, object: Some(item.id) });
            }
            _ => {}
        }
    }
    let spare =
        view.inventory.iter().filter(|item| item.class == ItemClass::Weapon && !item.wielded);
    for weapon in spare {
        if weapon.quivered {
            actions.extend(Dir::all().map(|dir| Action::Fire { dir: dir.into() }));
        } else {
            actions.push(Action::Quiver { item: weapon.slot });
        }
    }
    let trapped = Dir::all().filter(|&dir| view.trap_at(here.step(dir)).is_some());
    actions.extend(trapped.map(|dir| Action::Untrap { dir: Aim::from(dir) }));
}
