//! What happens when a monster zaps, reads or throws something.
//!
//! An `index` is the item's position in the level's list of carried items.

use quaff_catalog::{AttackMethod, Attribute, ItemKind, Size};
use quaff_protocol::{Deed, Dir, EventKind, Harm};

use super::Cause;
use super::blows::AttackReport;
use super::melee::weapon_damage;
use super::potion::Identifies;
use super::throwing::{distance_term, target_terms};
use crate::Game;
use crate::state::{Item, MonsterIndex};

impl Game {
    pub(super) fn monster_zaps(&mut self, who: MonsterIndex, index: usize, dir: Dir) {
        let Some(magic) = self.level.carried[index].1.kind.magic else { return };
        let from = self.level.monsters[who].pos;
        self.monster_uses(who, index, |game| game.send_beam(magic, from, dir, Cause::Monster(who)));
    }

    pub(super) fn monster_digs_down(&mut self, who: MonsterIndex, index: usize) {
        self.monster_uses(who, index, |game| {
            game.make_hole(game.level.monsters[who].pos);
            game.witness(who, Deed::Escaped);
            game.fall_to_level_below(who);
            Identifies::Yes
        });
    }

    pub(super) fn monster_teleports(&mut self, who: MonsterIndex, index: usize) {
        self.monster_uses(who, index, |game| game.teleport_monster(who).into());
    }

    pub(super) fn monster_summons(&mut self, who: MonsterIndex, index: usize) {
        let near = self.level.monsters[who].pos;
        self.monster_uses(who, index, |game| game.summon_near(near, None).into());
    }

    /// Spends a charge of the wand, or the scroll, on `effect`.
    pub(super) fn monster_uses(
        &mut self,
        who: MonsterIndex,
        index: usize,
        effect: impl FnOnce(&mut Self) -> Identifies,
    ) {
        let is_wand = self.level.carried[index].1.kind.magic.is_some();
        let mut used =
            if is_wand { self.level.carried[index].1 } else { self.level.take_carried(index, 1) };
        let watched = self.sees(who);
        if watched {
            let (who, item) = (self.actor(who), self.examine_item(&mut used));
            self.emit(if is_wand {
                EventKind::Zapped { who, item }
            } else {
                EventKind::Read { who, item }
            });
        }
        if is_wand {
            // A hero who did not see this loses count of its charges.
            used.known.details &= watched;
            self.level.carried[index].1 = Item { charges: used.charges - 1, ..used };
        }
        if effect(self) == Identifies::Yes && watched {
            self.identify(&used);
        }
    }

    /// The missile flies as far as the hero, unless it strikes someone first. A cursed one may
    /// slip.
    pub(super) fn monster_throws(&mut self, who: MonsterIndex, index: usize, aimed: Dir) {
        let mut missile = self.level.take_carried(index, 1);
        let mut pos = self.level.monsters[who].pos;
        let mut range = pos.distance(self.hero.pos);
        if self.sees(who) {
            let (who, item) = (self.actor(who), self.examine_item(&mut missile));
            self.emit(EventKind::Threw { who, item });
        }
        let mut dir = aimed;
        if missile.is_cursed() && self.rng.one_in(7) {
            dir = self.rng.direction();
            range *= i32::from(!self.rng.one_in(9));
        }
        for distance in 1..=range {
            let next = pos.step(dir);
            if next != self.hero.pos && !self.level.at(next).passable {
                break;
            }
            pos = next;
            let spent = match self.level.monster_at(pos) {
                Some(bystander) => self.missile_meets_monster(&mut missile, who, bystander),
                None => {
                    pos == self.hero.pos && self.missile_meets_hero(&mut missile, who, distance)
                }
            };
            if spent {
                return;
            }
        }
        if self.rules.stray_potions_break {
            self.fall_to_ground(missile, pos);
        } else {
            self.come_to_rest(missile, pos);
        }
    }

    /// Returns whether it struck.
    fn missile_meets_monster(
        &mut self,
        missile: &mut Item,
        thrower: MonsterIndex,
        who: MonsterIndex,
    ) -> bool {
        let target = self.level.monsters[who];
        let hit = 5 + target.ac() + target_terms(&target) >= self.rng.die(20);
        let seen = self.sees(who).then(|| self.examine_item(missile));
        if seen.is_some() {
            self.tell_of_attack(
                AttackReport::Between { attacker: thrower, target: who, hit },
                AttackMethod::Weapon,
                seen,
            );
        }
        if hit && missile.kind.potion.is_some() {
            self.potion_strikes_monster(*missile, who, Cause::Monster(thrower));
        } else if hit {
            let damage =
                weapon_damage(missile, target.kind.size, target.kind.is_unholy(), &mut self.rng);
            self.wound(who, damage.max(1), Cause::Monster(thrower));
            self.envenom(missile, who, Cause::Monster(thrower));
            self.spend_missile(*missile, target.pos);
        }
        hit
    }

    /// Returns whether it struck, which a potion always does.
    fn missile_meets_hero(
        &mut self,
        missile: &mut Item,
        thrower: MonsterIndex,
        distance: i32,
    ) -> bool {
        let culprit = Some(self.level.monsters[thrower].kind);
        if missile.kind.potion.is_some() {
            self.potion_strikes_hero(*missile, culprit);
            return true;
        }
        let is_elven = self.rules.monsters.is_full() && missile.kind == ItemKind::ElvenArrow;
        let total = self.hero.ac()
            + 8
            + i32::from(missile.enchantment)
            + distance_term(distance)
            + 2 * i32::from(is_elven);
        let damage = (total > self.rng.die(20)).then(|| {
            self.hero.soften(
                weapon_damage(missile, Size::Medium, false, &mut self.rng).max(1)
                    + i32::from(is_elven),
            )
        });
        let seen = self.examine_item(missile);
        self.tell_of_attack(
            AttackReport::OnHero { attacker: thrower, damage },
            AttackMethod::Weapon,
            Some(seen),
        );
        if let Some(damage) = damage {
            self.spend_missile(*missile, self.hero.pos);
            self.lose_hp(damage, Harm::Missile, culprit);
            if missile.poisoned {
                if self.rules.monsters.is_full() {
                    self.poison_lightly(Attribute::Str, culprit)
                } else {
                    self.poison(30, culprit)
                }
            }
        }
        damage.is_some()
    }
}
