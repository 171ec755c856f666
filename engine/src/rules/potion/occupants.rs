//! Ghosts in milky potions and djinn in smoky ones.

use quaff_catalog::{Beatitude, Feature, ItemKind, MonsterKind, Quality};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Attitude, Condition, Deed, EventKind, MonsterCondition, Notice, Pos, Speech};

use crate::Game;
use crate::state::{Item, Known, MonsterIndex, Provenance};

const FRIGHT_TURNS: i32 = 3;
const DJINNI_TAMENESS: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum DjinniMood {
    Grateful,
    Stays(Attitude),
    Leaves,
}

impl Game {
    /// Returns whether the bottle held someone in place of a potion.
    pub(super) fn hero_frees_occupant(&mut self, bottle: &Item, wish: Option<ItemPhrase>) -> bool {
        let Some(kind) = self.roll_occupant(bottle) else { return false };
        let occupant = self.let_out(kind, self.hero.pos);
        if let Some(occupant) = occupant {
            // Even a blind hero can tell that something has left the bottle in hand.
            let who = self.actor(occupant);
            self.emit(EventKind::MonsterDid { who, deed: Deed::Appeared });
        }
        match occupant {
            None => self.notice(Notice::EmptyBottle),
            Some(_) if !kind.has_feature(Feature::GrantsWishes) => {
                if !self.is_blind() {
                    self.make_helpless(Condition::Helpless, FRIGHT_TURNS);
                }
            }
            Some(djinni) => self.meet_djinni(djinni, bottle.beatitude, wish),
        }
        true
    }

    /// Returns whether a monster's bottle held someone. A ghost freezes it, and a djinni grants
    /// nothing.
    pub(super) fn monster_frees_occupant(&mut self, bottle: &Item, drinker: MonsterIndex) -> bool {
        let Some(kind) = self.roll_occupant(bottle) else { return false };
        let occupant = self.let_out(kind, self.level.monsters[drinker].pos);
        occupant.into_iter().for_each(|who| self.witness(who, Deed::Appeared));
        match occupant {
            None => {}
            Some(_) if !kind.has_feature(Feature::GrantsWishes) => {
                self.level.monsters[drinker].afflict(MonsterCondition::Immobile, FRIGHT_TURNS);
            }
            Some(djinni) if self.rng.one_in(2) => self.vanish(djinni),
            Some(djinni) => self.level.monsters[djinni].attitude = Attitude::Peaceful,
        }
        true
    }

    fn roll_occupant(&mut self, bottle: &Item) -> Option<MonsterKind> {
        let look = self.appearances.of(bottle.kind).filter(|_| self.world.bottle_occupants)?;
        let kind = *self.rules.content.monsters.iter().find(|kind| kind.haunts == Some(look))?;
        self.rng.one_in(13 + 2 * i32::from(self.census.born[kind])).then_some(kind)
    }

    fn let_out(&mut self, kind: MonsterKind, near: Pos) -> Option<MonsterIndex> {
        let pos = self.level.vacancy_near(near, self.hero.pos, &mut self.rng)?;
        Some(self.spawner().create(kind, pos, None))
    }

    fn roll_mood(&mut self, beatitude: Beatitude) -> DjinniMood {
        use Attitude::*;
        let odds = |mood| match mood {
            DjinniMood::Grateful => beatitude.pick([80, 20, 5]),
            DjinniMood::Stays(Hostile) => beatitude.pick([5, 20, 80]),
            DjinniMood::Stays(Tame | Peaceful) | DjinniMood::Leaves => beatitude.pick([5, 20, 5]),
        };
        let moods = [
            DjinniMood::Grateful,
            DjinniMood::Stays(Tame),
            DjinniMood::Stays(Peaceful),
            DjinniMood::Leaves,
            DjinniMood::Stays(Hostile),
        ];
        self.rng.weighted(&moods, odds).unwrap_or(DjinniMood::Leaves)
    }

    pub(crate) fn grant_wish(&mut self, djinni: MonsterIndex, wish: Option<ItemPhrase>) {
        let who = self.actor(djinni);
        self.emit(EventKind::Said { who, speech: Speech::Wish });
        self.fulfill_wish(wish);
    }

    /// A wish gives at most two of a thing, enchanted to at most +3, and never the Amulet.
    pub(crate) fn fulfill_wish(&mut self, wish: Option<ItemPhrase>) {
        let default = ItemPhrase::new(ItemKind::PotionOfFullHealing, 2, Beatitude::Blessed);
        let wish = wish.filter(|wish| !wish.kind.has(Quality::Unique)).unwrap_or(default);
        let mut gift = Item::from_phrase(wish, self.turn);
        (gift.count, gift.enchantment) = (gift.count.min(2), gift.enchantment.clamp(-3, 3));
        gift.known = Known { provenance: Provenance::Unique, ..Known::default() };
        gift.charges = gift.charges.min(gift.kind.charges.map_or(0, |[_, most]| most));
        self.receive(gift);
    }

    fn meet_djinni(
        &mut self,
        djinni: MonsterIndex,
        beatitude: Beatitude,
        wish: Option<ItemPhrase>,
    ) {
        match self.roll_mood(beatitude) {
            DjinniMood::Stays(Attitude::Tame) => self.level.monsters[djinni].tame(DJINNI_TAMENESS),
            DjinniMood::Stays(attitude) => self.level.monsters[djinni].attitude = attitude,
            DjinniMood::Leaves => self.vanish(djinni),
            DjinniMood::Grateful => {
                self.grant_wish(djinni, wish);
                self.vanish(djinni);
            }
        }
    }

    /// From a lamp.
    pub(crate) fn free_djinni(&mut self, beatitude: Beatitude, wish: Option<ItemPhrase>) {
        if let Some(djinni) = self.let_out(MonsterKind::Djinni, self.hero.pos) {
            self.suffer_deed(djinni, Deed::Appeared);
            self.meet_djinni(djinni, beatitude, wish);
        }
    }
}
