//! Which actions are tried against the played one, and which of them make the most sense.

use std::collections::HashSet;

use quaff_bots::Bot as _;
use quaff_catalog::{ItemClass, ItemKind};
use quaff_protocol::{Action, Aim, Condition, Encumbrance, Hunger, Item, Letter, Observation, Pos};
use quaff_session::{AnyGame, LocalSession, Session};

use super::futures::without_secrets;
use super::trial::Trial;
use crate::action_text::doing;
use crate::error::Error;
use crate::player::Player;

/// How much sense an action makes in danger, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sense {
    Healing,
    Moving,
    Sheltering,
    Waiting,
    UsingSomething,
    Odd,
    /// It is never advice. Where it seems to help, it is by passing a turn or by steering the
    /// follow-up bot, and some other action does that too.
    None,
}

/// The other legal actions that could be advice, the most sensible first.
pub(super) fn rivals(
    game: &AnyGame,
    played: Action,
    follow_up: &Player,
) -> Result<Vec<Trial>, Error> {
    let mut game = without_secrets(game)?;
    game.list_legal_actions().map_err(Error::Game)?;
    let view = game.observation();
    let legal = view.legal_actions.iter().flatten();
    let mut actions = Vec::from_iter(legal.map(|&action| (sense(action, view), action)));
    actions.sort_by_key(|&(sense, _)| sense);
    // An action that wastes a move ties with the rescue that the follow-up makes next, so the
    // follow-up's own choice wins a tie.
    let own = own_choice(&game, follow_up).filter(|&action| sense(action, view) != Sense::None);
    actions.splice(..0, own.map(|action| (Sense::Healing, action)));
    // Actions that read the same, as a move into a monster and an attack do, are tried once.
    let (mut known, mut trials) = (HashSet::from([doing(played, view)]), Vec::new());
    for (sense, action) in actions {
        if sense != Sense::None && known.insert(doing(action, view)) {
            let (preference, is_odd) = (trials.len(), sense == Sense::Odd);
            trials.push(Trial { preference, is_odd, ..Trial::of(action) });
        }
    }
    Ok(trials)
}

/// What the follow-up bot would do, if it plays in this process.
pub(super) fn own_choice(game: &AnyGame, follow_up: &Player) -> Option<Action> {
    let mut bot = follow_up.bot()?;
    let session = LocalSession::from(Session::from(game.clone()).sealed(true));
    let action = bot.decide(&session).action;
    game.clone().step(action).is_ok().then_some(action)
}

fn sense(action: Action, view: &Observation) -> Sense {
    let hero = &view.hero;
    let holds = |slot: Letter, test: &dyn Fn(&Item) -> bool| {
        view.inventory.iter().any(|item| item.slot == Some(slot) && test(item))
    };
    let has_target = |aim: Aim| {
        let is_in_line = |pos: Pos| aim.dir().is_some() && hero.pos().line_to(pos) == aim.dir();
        hero.is(Condition::Blind) || view.monsters.iter().any(|monster| is_in_line(monster.pos()))
    };
    let usual_if = |is_usual: bool| if is_usual { Sense::UsingSomething } else { Sense::Odd };
    let is_weapon = |item: &Item| item.class == ItemClass::Weapon;
    let is_potion = |item: &Item| item.class == ItemClass::Potion;
    match action {
        // The first two take no time, so they would get the credit for the follow-up's next move.
        Action::Quiver { .. } | Action::Enhance { .. } | Action::Quit => Sense::None,
        Action::Wield { item: None } => Sense::None,
        Action::Drop { item, .. } | Action::Throw { item, .. }
            if holds(item, &|it| it.wielded && !is_potion(it) || it.worn.is_some()) =>
        {
            Sense::None
        }
        Action::Drop { item, .. }
            if hero.encumbrance == Encumbrance::Unencumbered && !holds(item, &|it| it.unpaid) =>
        {
            Sense::None
        }
        Action::Throw { dir, .. } | Action::Fire { dir } if !has_target(dir) => Sense::None,
        Action::Throw { item, .. } => usual_if(holds(item, &|it| is_weapon(it) || is_potion(it))),
        Action::Wield { item: Some(item) } if holds(item, &is_weapon) => {
            usual_if(view.wielded().is_none())
        }
        Action::Wield { item: Some(item) } if !holds(item, &is_potion) => Sense::None,
        Action::Quaff { item, .. } if hero.hp < hero.max_hp && holds(item, &heals) => {
            Sense::Healing
        }
        Action::Attack { dir } => {
            let is_there = view.monster_at(hero.pos().step(dir)).is_some();
            if is_there { Sense::Moving } else { Sense::Odd }
        }
        Action::Move { .. } | Action::Ascend | Action::Descend => Sense::Moving,
        Action::Pray | Action::Engrave { .. } => Sense::Sheltering,
        Action::Wait { .. } | Action::Search { .. } => Sense::Waiting,
        Action::Eat { .. } => usual_if(hero.hunger >= Hunger::Hungry),
        Action::Zap { dir, .. } | Action::Cast { dir, .. } | Action::Apply { dir, .. } => {
            usual_if(dir.is_none_or(|aim| aim.dir().is_none() || has_target(aim)))
        }
        Action::Quaff { .. } | Action::Read { .. } | Action::Fire { .. } | Action::Wear { .. } => {
            Sense::UsingSomething
        }
        _ => Sense::Odd,
    }
}

fn heals(item: &Item) -> bool {
    use ItemKind::{PotionOfExtraHealing, PotionOfFullHealing, PotionOfHealing};
    matches!(item.kind, Some(PotionOfHealing | PotionOfExtraHealing | PotionOfFullHealing))
}
