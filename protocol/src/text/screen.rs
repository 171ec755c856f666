//! An observation drawn as plain text.

use quaff_catalog::{Named, Terrain};

use crate::{Branch, Encumbrance, HEIGHT, Hunger, Observation, Pos, WIDTH};

impl Observation {
    /// The map with all that is on it, without blank rows above and below, above a status line.
    pub fn screen(&self) -> String {
        let row = |y| (0..WIDTH).map(|x| self.glyph(Pos::new(x, y))).collect::<String>();
        let rows: Vec<_> = (0..HEIGHT).map(|y| row(y).trim_end().to_owned()).collect();
        format!("{}\n{}", rows.join("\n").trim_matches('\n'), self.status_line())
    }

    pub(super) fn glyph(&self, pos: Pos) -> char {
        if pos == self.hero.pos() {
            '@'
        } else if let Some(monster) = self.monster_at(pos) {
            monster.kind.symbol
        } else if let Some(presence) = self.presences.iter().flatten().find(|it| it.pos() == pos) {
            presence.warning.and_then(|level| char::from_digit(level.into(), 10)).unwrap_or('I')
        } else if let Some(item) = self.objects_at(pos).last() {
            item.class.symbol()
        } else if self.trap_at(pos).is_some() {
            '^'
        } else if self.map.at(pos) == Terrain::Rock {
            ' '
        } else {
            self.map.at(pos).symbol
        }
    }

    pub(super) fn status_line(&self) -> String {
        let (hero, Self { depth, turn, score, .. }) = (&self.hero, self);
        let mut line = format!(
            "{}  HP {}/{}  AC {}  Level {}  Depth {depth}  Turn {turn}  Score {score}",
            hero.role.name, hero.hp, hero.max_hp, hero.ac, hero.level
        );
        if let Some(branch) = self.branch.filter(|&branch| branch != Branch::Main) {
            line += &format!("  Branch {branch}");
        }
        let hunger = (hero.hunger != Hunger::NotHungry).then(|| hero.hunger.id());
        let load = (hero.encumbrance != Encumbrance::Unencumbered).then(|| hero.encumbrance.id());
        for state in hunger.into_iter().chain(load).chain(hero.conditions.iter().map(Named::id)) {
            line += "  ";
            line += state;
        }
        line
    }
}
