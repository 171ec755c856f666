//! Which roles, races and alignments go together, and which role a seed picks.

use quaff_catalog::{Alignment, Content, Gender, Race, Role};
use sha2::{Digest, Sha256};

use super::{HeroSetup, Scenario};

impl HeroSetup {
    /// The alignment that is given. Without one it is the race's, or else the role's if the role
    /// does not allow that.
    pub fn alignment_or_default(&self) -> Alignment {
        let (of_race, allowed) = (self.race.alignment, self.role.alignments);
        let of_role = allowed.iter().next().filter(|_| !allowed.contains(of_race));
        self.alignment.or(of_role).unwrap_or(of_race)
    }

    /// Whether a hero of this role and race can have the alignment that is given.
    pub(super) fn alignment_suits(&self, role: Role) -> bool {
        self.alignment.is_none_or(|alignment| {
            role.alignments.contains(alignment)
                && (self.race == Race::Human || self.race.alignment == alignment)
        })
    }

    /// The roles that `random` may become.
    pub fn fitting_roles(&self, content: &Content) -> Vec<Role> {
        let is_male = self.gender == Some(Gender::Male);
        let fits = |&role: &Role| {
            role.races.contains(self.race)
                && self.alignment_suits(role)
                && !(is_male && role == Role::Valkyrie)
        };
        content.roles.iter().copied().filter(fits).collect()
    }
}

impl Scenario {
    /// The same scenario with the role that this seed picks. `None` unless the role is
    /// [`Role::RANDOM`] and some role fits.
    pub fn with_role_picked(&self, seed: u64) -> Option<Self> {
        if self.hero.role != Role::RANDOM {
            return None;
        }
        let roles = self.hero.fitting_roles(self.content());
        let hash = Sha256::new().chain_update(b"role").chain_update(seed.to_le_bytes()).finalize();
        let roll = usize::from(u16::from_le_bytes([hash[0], hash[1]]));
        let mut picked = self.clone();
        picked.hero.role = roles[roll.checked_rem(roles.len())?];
        Some(picked)
    }
}

#[cfg(test)]
mod tests {
    use quaff_catalog::Named;

    use super::*;

    #[test]
    fn the_default_alignment_suits_every_role_and_race() {
        for &role in Role::IN_ANY_GAME {
            for race in role.races.iter() {
                let mut hero = HeroSetup { role, race, ..HeroSetup::default() };
                hero.alignment = Some(hero.alignment_or_default());
                assert!(hero.alignment_suits(role), "{race} {role}");
                assert!(!Role::ALL.contains(&role) || hero.alignment == Some(race.alignment));
            }
        }
    }
}
