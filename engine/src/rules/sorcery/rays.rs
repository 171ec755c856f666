//! Rays, which roll to hit and bounce off walls.

use quaff_catalog::{Attribute, Feature, Flag, Magic, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Blind, Immobile};
use quaff_protocol::{Actor, Condition, Dir, EventKind, Harm, Pos};

use super::Bolt;
use crate::Game;
use crate::rules::Cause;
use crate::rules::elements::Element;
use crate::rules::fights::Decay;
use crate::rules::potion::Identifies;
use crate::state::MonsterIndex;

impl Game {
    pub(crate) fn send_bolt(&mut self, bolt: Bolt, from: Pos, dir: Dir) -> Identifies {
        match bolt.magic {
            Magic::Digging => self.tunnel(from, dir),
            magic if magic.ray => self.send_ray(bolt, from, dir),
            _ => return self.send_beam_fully(bolt, from, dir).into(),
        }
        Identifies::Yes
    }

    fn ray_hits(&mut self, ac: i32) -> bool {
        match self.rng.below(20) {
            0 => self.rng.die(10) < ac,
            roll => roll + if ac < 0 { -self.rng.die(-ac) } else { ac } > 3,
        }
    }

    fn send_ray(&mut self, bolt: Bolt, mut pos: Pos, mut dir: Dir) {
        if let Some(who) = self.engulfer().filter(|_| bolt.by == Cause::Hero) {
            return self.ray_hits_monster(bolt, who);
        }
        let mut range = self.rng.between(7, 13);
        while range > 0 && !self.is_over() {
            let last = pos;
            (pos, range) = (pos.step(dir), range - 1);
            if let Some(who) = self.level.monster_at(pos) {
                if self.ray_hits(self.level.monsters[who].ac()) {
                    range -= 2;
                    if self.monster_has(who, Trait::Reflection) {
                        dir = dir.reverse()
                    } else {
                        self.ray_hits_monster(bolt, who)
                    }
                }
            } else if pos == self.hero.pos {
                self.knowledge.alarmed = true;
                if self.ray_hits(self.hero.ac()) {
                    range -= 2;
                    if self.hero.has(Trait::Reflection) {
                        self.emit(EventKind::MagicHit {
                            target: Actor::Hero,
                            magic: bolt.magic,
                            resisted: true,
                        });
                        dir = dir.reverse();
                    } else {
                        self.ray_hits_hero(bolt);
                    }
                }
                if bolt.magic == Magic::Lightning && !self.is_blind() {
                    self.afflict_rolled(Condition::Blind, bolt.dice.count.into(), 50);
                }
            }
            if self.stops_rays(pos) {
                (pos, dir) = self.bounce(last, pos, dir);
                range -= 1;
            }
        }
    }

    fn stops_rays(&self, pos: Pos) -> bool {
        let terrain = self.level.at(pos);
        !terrain.passable && !matches!(terrain, Terrain::Boulder | Terrain::IronBars)
    }

    /// A slanting ray mostly glances off like a billiard ball. Returns where it goes on from, and which way.
    fn bounce(&mut self, last: Pos, wall: Pos, dir: Dir) -> (Pos, Dir) {
        let odds = match self.level.at(wall) {
            Terrain::Rock => 10,
            _ if self.level.id.is_in_mines() => 20,
            _ => 75,
        };
        if !dir.is_diagonal() || self.rng.one_in(odds) {
            return (wall, dir.reverse());
        }
        let sides = [Pos::new(wall.x, last.y), Pos::new(last.x, wall.y)];
        let side = self.rng.pick(
            sides
                .into_iter()
                .filter(|&pos| !self.level.at(pos).door && self.level.at(pos).passable),
        );
        let turned = side.and_then(|side| {
            let (dx, dy) = dir.offset();
            let (dx, dy) = if side.x == wall.x { (dx, -dy) } else { (-dx, dy) };
            wall.line_to(Pos::new(wall.x + dx, wall.y + dy))
        });
        (wall, turned.unwrap_or(dir.reverse()))
    }

    pub(super) fn ray_hits_hero(&mut self, Bolt { magic, dice, by, .. }: Bolt) {
        let resisted = magic.resisted_by.is_some_and(|it| self.hero.has(it));
        let culprit = self.kind_behind(by);
        self.emit(EventKind::MagicHit { target: Actor::Hero, magic, resisted });
        let roll = self.rng.roll(dice);
        match magic {
            _ if resisted => {}
            Magic::Sleep => self.make_helpless(Condition::Asleep, roll),
            Magic::Disintegration if self.destroy_some_armor() => {}
            Magic::Death | Magic::Disintegration => self.die(Harm::Magic, culprit),
            Magic::PoisonGas => self.poison_attribute(Attribute::Dex, 15, culprit),
            _ => self.hurt(roll, Harm::Magic, culprit),
        }
        let element = match magic {
            Magic::Fire if self.decay_reaches_body(Decay::Rot) => Element::Fire,
            Magic::Cold => Element::Cold,
            Magic::Lightning => Element::Shock,
            _ => return,
        };
        if self.rng.one_in(3) {
            self.expose_pack(element, culprit);
        }
    }

    pub(crate) fn kind_behind(&self, by: Cause) -> Option<quaff_catalog::MonsterKind> {
        if let Cause::Monster(who) = by { Some(self.level.monsters[who].kind) } else { None }
    }

    fn ray_hits_monster(&mut self, Bolt { magic, dice, power, by }: Bolt, who: MonsterIndex) {
        let monster = self.level.monsters[who];
        let is_lifeless = monster.kind.has(Flag::Undead)
            || monster.kind.has_feature(Feature::Demon)
            || matches!(monster.kind.symbol, '\'' | 'v');
        let resisted = magic.resisted_by.is_some_and(|it| self.monster_has(who, it))
            || (magic == Magic::Death && is_lifeless);
        self.tell_of_magic(who, magic, resisted, by);
        let withstands = power.is_some_and(|power| monster.resists(power, &mut self.rng));
        let mut damage = self.rng.roll(dice);
        match magic {
            _ if resisted => return,
            Magic::Sleep if withstands => return,
            Magic::Sleep => {
                self.level.monsters[who].afflict(Immobile, monster.timer(Immobile) + damage);
                return self.release_hero_from(who);
            }
            Magic::Death | Magic::Disintegration => return self.kill(who, by),
            Magic::Fire if self.monster_has(who, Trait::ColdResistance) => damage += 7,
            Magic::Cold if self.monster_has(who, Trait::FireResistance) => {
                damage += self.rng.dice(dice.count.into(), 3)
            }
            Magic::Lightning if !monster.kind.has(Flag::Eyeless) => {
                self.level.monsters[who].afflict(Blind, self.rng.die(50))
            }
            _ => {}
        }
        self.wound(who, if withstands { (damage + 1) / 2 } else { damage }, by);
    }

    /// It wakes the monster, and the hero's angers it.
    pub(super) fn tell_of_magic(
        &mut self,
        who: MonsterIndex,
        magic: Magic,
        resisted: bool,
        by: Cause,
    ) {
        self.level.monsters[who].cure(Asleep);
        self.expose(who);
        if self.sees(who) {
            let target = self.actor(who);
            self.emit(EventKind::MagicHit { target, magic, resisted });
        }
        if by == Cause::Hero {
            self.erase_abused_elbereth(who);
            self.anger(who);
        }
    }

    /// It digs 8 to 25 squares, of which a wall or a door takes 3.
    fn tunnel(&mut self, mut pos: Pos, dir: Dir) {
        if let Some(who) = self.engulfer() {
            self.level.monsters[who].hp.now = 1;
            return self.release_hero_from(who);
        }
        let mut range = self.rng.between(8, 25);
        while range > 0 {
            pos = pos.step(dir);
            let terrain = self.level.at(pos);
            let is_dug = terrain != Terrain::Boulder && self.dig(pos);
            range -= if is_dug && terrain != Terrain::Rock { 3 } else { 1 };
        }
    }
}
