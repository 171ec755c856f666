//! How hard the hero hits, with each weapon.

use quaff_catalog::{Handling, ItemKind, MonsterKind, Race, Role, Set, Size, Skill, Weapon};
use quaff_protocol::{Item, Observation};

use super::looks::likely_kind;
use super::pack::mean;

/// What matters about a monster to one who strikes it.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    ac: i32,
    size: Size,
}

impl Target {
    /// Stands in for all monsters, where weapons are compared.
    pub(crate) const TYPICAL: Self = Self { ac: 5, size: Size::Medium };

    pub(crate) fn of(kind: MonsterKind) -> Self {
        let armor = match kind.symbol {
            _ if !kind.wields_weapons() || kind.ac < 10 => 0,
            '@' => 4,
            'h' if kind.race == Some(Race::Dwarf) => 3,
            'o' => 1,
            _ => 0,
        };
        Self { ac: i32::from(kind.ac) - armor, size: kind.size }
    }
}

/// The hero's ranks in skills, which the game does not show.
#[derive(Clone, Default)]
pub(crate) struct Prowess {
    /// A skill stands here once for each rank above unskilled.
    ranks: Vec<Skill>,
}

pub(crate) fn weapon_of(item: &Item) -> Option<Weapon> {
    likely_kind(item)?.in_nethack().weapon
}

/// The skills of the better melee weapons that a role cannot learn.
fn is_barred(role: Role, skill: Skill) -> bool {
    use Skill::*;
    let barred: &[Skill] = match role {
        Role::Archeologist => &[Axe, Broadsword, LongSword, TwoHandedSword, Spear, Mace, Flail],
        Role::Caveman => &[ShortSword, Scimitar, Saber, Broadsword, LongSword, TwoHandedSword],
        Role::Healer => &[Axe, Broadsword, LongSword, TwoHandedSword, Flail, MorningStar],
        Role::Priest => &[Dagger, Axe, ShortSword, Scimitar, Saber, Broadsword, LongSword],
        Role::Ranger => &[Scimitar, Saber, Broadsword, LongSword, TwoHandedSword, Mace, Club],
        Role::Rogue => &[Axe, Trident, Quarterstaff],
        Role::Samurai => &[Axe, Mace, Club, MorningStar, Trident],
        Role::Valkyrie => &[Mace, Club, Flail, MorningStar],
        Role::Wizard => &[Scimitar, Saber, Broadsword, LongSword, TwoHandedSword, Flail],
        _ => &[],
    };
    barred.contains(&skill)
}

fn chance(total: i32) -> f32 {
    (total as f32 / 20.0).clamp(0.05, 1.0)
}

impl Prowess {
    /// A hero starts with the basic rank in the weapons of the kit.
    pub(super) fn of_new_hero(view: &Observation) -> Self {
        let skills: Set<Skill> =
            view.inventory.iter().filter_map(|item| Some(weapon_of(item)?.skill)).collect();
        Self { ranks: skills.iter().collect() }
    }

    pub(super) fn advance(&mut self, skill: Skill) {
        self.ranks.push(skill);
    }

    pub(crate) fn rank(&self, skill: Skill) -> usize {
        self.ranks.iter().filter(|&&it| it == skill).count()
    }

    /// The terms of the roll to hit and of the damage that come from the weapon and the skill.
    fn terms(&self, item: &Item, weapon: Weapon, target: Target, rank: usize) -> (i32, f32) {
        let (aim, force) = [(-4, -2), (0, 0), (2, 1), (3, 2)][rank.min(3)];
        let plus = i32::from(item.enchantment.unwrap_or(0));
        let dice: f32 = weapon.dice_against(target.size).iter().copied().map(mean).sum();
        let artifact = if item.artifact.is_some() { 4 } else { 0 };
        let force = force + plus + artifact - i32::from(item.erosion);
        (aim + plus + artifact + i32::from(weapon.to_hit), dice + force as f32)
    }

    /// The chance that a blow lands, and its mean damage if it does.
    pub(crate) fn blow(&self, view: &Observation, held: Option<&Item>, at: Target) -> (f32, f32) {
        self.blow_at_rank(view, held, at, 0)
    }

    fn blow_at_rank(
        &self,
        view: &Observation,
        held: Option<&Item>,
        target: Target,
        least_rank: usize,
    ) -> (f32, f32) {
        use Handling::{OneHanded, Throwable, TwoHanded};
        let (hero, body) = (&view.hero, &view.hero.attributes);
        let weapon = held.and_then(weapon_of);
        let weapon = weapon.filter(|it| matches!(it.handling, OneHanded | TwoHanded | Throwable));
        let (aim, force) = match held.zip(weapon) {
            Some((item, it)) => self.terms(item, it, target, self.rank(it.skill).max(least_rank)),
            None if held.is_none() && hero.role == Role::Monk => {
                let rank = self.rank(Skill::BareHands) as i32;
                (4 + rank, 4.5 + rank as f32)
            }
            None => (0, 1.5),
        };
        let level = i32::from(hero.level) + i32::from(hero.level < 3);
        let total = level + target.ac + aim + body.str_to_hit() + body.dex_to_hit();
        (chance(total), (force + body.str_damage() as f32).max(1.0))
    }

    /// The mean damage of a blow with it, once the hero has had some practice.
    pub(crate) fn promise(&self, view: &Observation, held: Option<&Item>) -> f32 {
        let at_rank = |rank| {
            let (chance, damage) = self.blow_at_rank(view, held, Target::TYPICAL, rank);
            chance * damage
        };
        let can_learn =
            held.and_then(weapon_of).is_some_and(|it| !is_barred(view.hero.role, it.skill));
        if can_learn { 0.2 * at_rank(0) + 0.8 * at_rank(1) } else { at_rank(0) }
    }

    /// The mean damage of throwing from this stack, or of shooting from it with its launcher.
    pub(crate) fn volley(&self, view: &Observation, stack: &Item, at: Target, range: i32) -> f32 {
        let Some(weapon) = weapon_of(stack) else { return 0.0 };
        let (hero, rank) = (&view.hero, self.rank(weapon.skill));
        let (aim, force) = self.terms(stack, weapon, at, rank);
        let is_shot = weapon.handling == Handling::Ammunition;
        let strength = if is_shot { 0 } else { hero.attributes.str_damage() };
        let is_specialty = match hero.role {
            Role::Ranger => weapon.skill != Skill::Dagger,
            Role::Rogue => weapon.skill == Skill::Dagger,
            Role::Samurai => likely_kind(stack) == Some(ItemKind::Ya),
            Role::Caveman => weapon.skill == Skill::Sling,
            _ => false,
        };
        let most = (rank.max(1) + usize::from(is_specialty)).min(stack.count as usize);
        let knack = hero.attributes.dex_to_hit() + if is_shot { 0 } else { 2 };
        let total = i32::from(hero.level) + at.ac + aim + knack + (1 - range).max(-6);
        (1 + most) as f32 / 2.0 * chance(total) * (force + strength as f32).max(1.0)
    }
}
