//! Shopkeepers and priests at their posts, the watch, and the guard of a vault.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{Feature, ItemKind, MonsterKind, Terrain};
use quaff_protocol::{Attitude, Deed, EventKind, Pos, Speech};

use super::Step;
use super::steps::Heading;
use super::ways::{bit_toward, keep};
use crate::Game;
use crate::state::{Item, MonsterIndex, RoomKind, Shop};

/// The turns in a vault after which its guard comes.
const GUARDS_ROUND: u8 = 30;

pub(crate) fn is_of_the_watch(kind: MonsterKind) -> bool {
    matches!(kind, MonsterKind::Watchman | MonsterKind::WatchCaptain)
}

impl Game {
    /// `None` for a monster that has no post.
    pub(super) fn keep_post(&mut self, who: MonsterIndex) -> Option<Step> {
        let monster = &self.level.monsters[who];
        if monster.kind.has_feature(Feature::KeepsShop) {
            let shop = self.level.shops().find(|shop| shop.keeper == monster.serial)?;
            return Some(shop.post().map_or(Step::Stayed, |post| self.mind_door(who, shop, post)));
        }
        let altar =
            monster.mind.errand.get().filter(|_| monster.kind == MonsterKind::AlignedPriest)?;
        let [dx, dy] = [(); 2].map(|()| self.rng.between(-1, 1));
        Some(self.step_within(who, Heading::Toward(Pos::new(altar.x + dx, altar.y + dy)), |_| true))
    }

    /// The keeper blocks the door against a debtor or a digger, and otherwise keeps out of the way.
    fn mind_door(&mut self, who: MonsterIndex, shop: Shop, post: Pos) -> Step {
        let (from, hero) = (self.level.monsters[who].pos, self.hero.pos);
        let is_unwelcome = || {
            self.hero.is_invisible()
                || self.hero.steed.is_some()
                || self.hero.pack.find(|item| item.kind.tool == Some(ToolUse::Digging)).is_some()
        };
        let blocks = self.hero.fortunes.debt > 0 || (Some(hero) == shop.door && is_unwelcome());
        let is_inside = |pos: Pos| shop.area.contains(pos) || !shop.area.contains(from);
        if blocks || from.distance(post) > 1 {
            return if from == post {
                Step::Stayed
            } else {
                self.step_within(who, Heading::Toward(post), is_inside)
            };
        }
        if from.line_to(hero).is_none() {
            return Step::Stayed;
        }
        if from != post && Some(hero) != shop.door {
            return self.step_within(who, Heading::Toward(post), is_inside);
        }
        match self.step_within(who, Heading::Anywhere, |pos| {
            is_inside(pos) && pos != post && pos.line_to(hero).is_none()
        }) {
            Step::Stayed if from == post => self.step_within(who, Heading::Anywhere, is_inside),
            step => step,
        }
    }

    fn step_within(
        &mut self,
        who: MonsterIndex,
        heading: Heading,
        is_allowed: impl Fn(Pos) -> bool,
    ) -> Step {
        let from = self.level.monsters[who].pos;
        let free = !self.level.occupied().around(from) & !bit_toward(from, self.hero.pos);
        let ways = keep(self.passable_ways(who) & free, from, is_allowed);
        self.level.monsters[who].mind.recent = Default::default();
        self.choose_way(who, ways, heading).map_or(Step::Stayed, |to| self.enter(who, to))
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.level.living().any(|it| {
            is_of_the_watch(it.kind)
                && it.attitude == Attitude::Peaceful
                && self.knowledge.line_of_sight.contains(it.pos)
        })
    }

    pub(crate) fn anger_watch(&mut self) {
        for who in 0..self.level.monsters.len() {
            if is_of_the_watch(self.level.monsters[who].kind) {
                self.turn_hostile(who);
            }
        }
    }

    /// In time a guard comes for a hero in a vault, has the gold put down, and opens a way out.
    pub(crate) fn patrol_vault(&mut self) {
        let here = self.hero.pos;
        let turns = &mut self.hero.fortunes.turns_in_vault;
        *turns =
            if self.level.is_in_room(here, RoomKind::Vault) { turns.saturating_add(1) } else { 0 };
        if *turns != GUARDS_ROUND {
            return;
        }
        let Some(pos) = self.level.vacancy_near(here, here, &mut self.rng) else { return };
        let guard = self.spawner().create(MonsterKind::Guard, pos, None);
        self.level.monsters[guard].attitude = Attitude::Peaceful;
        self.suffer_deed(guard, Deed::Appeared);
        let who = self.actor(guard);
        if self.hero.gold > 0 {
            let mut gold = Item::new(
                ItemKind::GoldPiece,
                self.hero.gold.min(quaff_protocol::scenario::ItemPhrase::MAX_COUNT),
            );
            self.hero.gold -= gold.count;
            self.emit(EventKind::Said { who, speech: Speech::DropGold });
            let item = self.examine_item(&mut gold);
            self.emit(EventKind::Dropped { item });
            self.come_to_rest(gold, here);
        }
        self.emit(EventKind::Said { who, speech: Speech::FollowMe });
        self.vanish(guard);
        self.level.rooms.retain(|room| !room.area.contains(here));
        self.dig_to_corridor(here);
    }

    fn dig_to_corridor(&mut self, mut pos: Pos) {
        // A niche is a corridor too, and may lead nowhere.
        let goes_on = |pos| self.level.ground.open().around(pos).count_ones() >= 2;
        let corridors = self
            .level
            .ground
            .terrain()
            .iter()
            .filter(|it| it.1 == Terrain::Corridor && goes_on(it.0));
        let Some(end) = corridors.map(|it| it.0).min_by_key(|it| it.distance_squared(pos)) else {
            return;
        };
        while pos != end {
            let (dx, dy) = ((end.x - pos.x).signum(), (end.y - pos.y).signum());
            pos = if dx == 0 { Pos::new(pos.x, pos.y + dy) } else { Pos::new(pos.x + dx, pos.y) };
            self.dig(pos);
        }
    }
}
