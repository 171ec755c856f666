//! The hero's side of a full game: the calendar, lasting ills, bills, containers and unseen neighbors.

use quaff_catalog::{Feature, MonsterKind, Quality};
use quaff_protocol::MonsterCondition::Invisible;
use quaff_protocol::{self as protocol, Condition};

use super::KnownFacts;
use crate::Game;
use crate::calendar::Calendar;
use crate::knowledge::describe;
use crate::rng::Stream;
use crate::state::{Fortunes, Item};

impl Game {
    /// Of what is in containers, only what the hero has handled.
    pub(super) fn known_contents(&self) -> Vec<(u32, protocol::Item)> {
        let handled = self.dungeon.stashed.iter().filter(|(_, item)| item.known.id > 0);
        handled
            .map(|(id, it)| {
                (*id, describe(it, self.knowledge.is_identified(it.kind), &self.appearances))
            })
            .collect()
    }

    /// Without what the hero was not told: how angry the god is, how many blows will confuse, which
    /// animal is in the hero's blood, and that the room is a vault.
    pub(super) fn known_fortunes(&self) -> Fortunes {
        let (fortunes, form) = (self.hero.fortunes, self.hero.form.map(|form| form.kind));
        let shown = form.filter(|kind| kind.has_feature(Feature::Lycanthrope));
        Fortunes {
            anger: (self.knowledge.notes.god_is_angry && self.rules.hero.is_full()).into(),
            confusing_blows: 0,
            lycanthropy: fortunes.lycanthropy.map(|_| shown.unwrap_or(MonsterKind::Werejackal)),
            turns_in_vault: 0,
            ..fortunes
        }
    }
}

impl KnownFacts<'_> {
    pub(super) fn redraw_calendar(&self, rng: &mut Stream) -> Calendar {
        let hour = if self.rules.hero.is_full() { rng.below(24) as u8 } else { 0 };
        Calendar { hour, ..self.calendar }
    }

    pub(super) fn restore_fortunes(&self, game: &mut Game) {
        let seen = &self.view.hero;
        for (holder, item) in &self.stashed {
            let item = self.redraw_item(game, item);
            game.dungeon.stashed.push((*holder, item));
        }
        for slot in self.view.inventory.iter().filter_map(|it| it.slot) {
            if let Some(mut bag) =
                game.hero.pack.get(slot).filter(|it| it.kind.has(Quality::Container))
            {
                bag.unopened = 0;
                game.weigh_contents(&mut bag);
                game.hero.pack.edit(slot, |item| *item = bag);
            }
        }
        self.match_prices_underfoot(game);
        let hero = &mut game.hero;
        let attributes = hero.pack.gear().boosted(hero.base, -1);
        hero.base = if hero.pack.gear().boosts.is_some() { attributes } else { hero.base };
        self.view.can_enhance.iter().flatten().for_each(|&skill| hero.make_ready(skill));
        for (condition, most) in
            [(Condition::Stoning, 4), (Condition::Sliming, 9), (Condition::Strangled, 5)]
        {
            if seen.is(condition) {
                hero.set_timer(condition, game.rng.die(most) as u32);
            }
        }
        if seen.is(Condition::Engulfed) {
            self.put_in_belly(game);
        }
        self.put_presences(game);
    }

    fn match_prices_underfoot(&self, game: &mut Game) {
        let Some(pricing) = game.pricing() else { return };
        for seen in self.view.objects_at(game.hero.pos).filter(|it| it.price.is_some()) {
            let fits = |ware: &Item| pricing.asked(ware, seen.kind.is_some()) == seen.price;
            let fitting = (0..40).map(|_| self.redraw_ware(game, seen)).find(fits);
            if let Some((_, ware)) =
                game.level.objects.iter_mut().find(|(_, it)| it.known.id == seen.id)
            {
                *ware = fitting.unwrap_or(*ware);
            }
        }
    }

    /// The engulfer is shown on the hero's square, and stands next to it.
    fn put_in_belly(&self, game: &mut Game) {
        let here = game.hero.pos;
        let id = self.view.monster_at(here).map(|it| it.id);
        let shown = game.level.monsters.iter().position(|it| Some(it.known_as) == id);
        let who = shown.or_else(|| {
            let pos = game
                .level
                .vacancy_near(here, here, &mut game.rng)
                .filter(|it| it.distance(here) == 1)?;
            Some(game.spawner().create(MonsterKind::DustVortex, pos, None))
        });
        game.hero.held_by = who.map(|who| game.level.monsters[who].serial);
        game.hero.swallowed = who.map(|_| game.rng.die(8));
    }

    /// Whatever warning shows is there. What was only felt may have moved on.
    fn put_presences(&self, game: &mut Game) {
        for presence in self.view.presences.iter().flatten() {
            let pos = presence.pos();
            let is_likely = presence.warning.is_some() || pos.distance(game.hero.pos) == 1;
            if is_likely && game.level.vacant(game.hero.pos).contains(pos) {
                let kind = game.spawner().random_kind().unwrap_or(MonsterKind::Newt);
                let who = game.spawner().create(kind, pos, presence.warning.map(|grade| 4 * grade));
                let is_plain_to_see = game.sees(who);
                game.level.monsters[who].conditions.insert_if(Invisible, is_plain_to_see);
                if game.perceives(who) {
                    game.level.remove_monster(who);
                }
            }
        }
        game.level.drop_departed();
    }
}
