//! Finishes the observation at the end of a step.

use std::mem;

use quaff_catalog::{Set, set};
use quaff_protocol::{self as protocol, Branch, Condition, Ending, Field, MonsterCondition};

use crate::knowledge::{Knowledge, LastShown};
use crate::{Game, legality};

const PLAIN_TO_SEE: Set<MonsterCondition> =
    set![MonsterCondition: Asleep, Immobile, Fleeing, Trapped, Invisible, Saddled];

/// The real game does not say who sleeps or flees.
const SHOWN_BY_NETHACK: Set<MonsterCondition> = set![MonsterCondition: Trapped, Invisible, Saddled];

/// Makes `current` equal to `next` and empties `next`. Returns whether they differed.
pub(super) fn replace<T: Copy + PartialEq>(current: &mut Vec<T>, next: &mut Vec<T>) -> bool {
    let differs = current != next;
    if differs {
        current.clone_from(next);
    }
    next.clear();
    differs
}

impl Game {
    pub(crate) fn publish(&mut self) {
        if self.level.shop.is_some() || self.knowledge.changes.hero_before.shop.is_some() {
            self.publish_prices();
        }
        self.look();
        self.knowledge.forget_undone_changes();
        if self.hero.pack.changed {
            self.publish_inventory();
        }
        self.publish_monsters();
        self.publish_hero();
        self.publish_totals();
        if self.rules.senses.is_full() {
            self.publish_presences();
            self.publish_skills();
        }
        self.take_notes();
        let (view, changed) = (&mut self.knowledge.view, &mut self.knowledge.changes.fields);
        if let Some(mut actions) = view.legal_actions.take() {
            let next = &mut self.knowledge.buffers.actions;
            legality::list(view, &self.knowledge.walkable, next);
            changed.insert_if(Field::LegalActions, replace(&mut actions, next));
            view.legal_actions = Some(actions);
        }
    }

    /// Fills in the parts of a loaded game's observation that are not stored. It draws no dice.
    pub(crate) fn look_again(&mut self, shown: &LastShown) {
        let kept = (self.knowledge.view.visible.clone(), self.knowledge.footsteps.clone());
        self.cast_sight();
        (self.knowledge.view.visible, self.knowledge.footsteps) = kept;
        self.publish_inventory();
        self.publish_hero();
        self.publish_totals();
        if self.rules.senses.is_full() {
            self.knowledge.view.presences = Some(shown.presences.clone());
            self.publish_skills();
        }
        self.knowledge.felt = self.hero.announced_state();
        // Just after resampling, these can be as they were shown and not as they now are.
        let (view, seen) = (&mut self.knowledge.view, shown.hero);
        let hero = &mut view.hero;
        (hero.ac, hero.encumbrance, hero.conditions) = (seen.ac, seen.encumbrance, seen.conditions);
        (hero.traits, hero.spells, hero.shop) = (seen.traits, seen.spells, seen.shop);
        view.inventory.iter_mut().zip(&shown.offers).for_each(|(item, offer)| item.price = *offer);
        self.hero.pack.changed = true;
        self.knowledge.changes = Default::default();
        self.knowledge.changes.hero_before = view.hero;
    }

    fn take_notes(&mut self) {
        let pricing = self.pricing();
        let Knowledge { notes, view, changes, last_item_id, events_noted, .. } =
            &mut self.knowledge;
        notes.update(
            view,
            &view.events[*events_noted..],
            changes.fields,
            &self.setting,
            self.rules.content,
            *last_item_id,
        );
        if let Some(pricing) = pricing.filter(|_| {
            changes.fields.contains(Field::Objects) || changes.fields.contains(Field::Inventory)
        }) {
            notes.compare_prices(self.rules.content, view, pricing.customer, pricing.angered);
        }
    }

    pub(super) fn publish_totals(&mut self) {
        let score = self.score();
        let (view, changed) = (&mut self.knowledge.view, &mut self.knowledge.changes.fields);
        changed.insert_if(Field::Turn, mem::replace(&mut view.turn, self.turn) != self.turn);
        changed.insert_if(Field::Score, mem::replace(&mut view.score, score) != score);
        let depth = self.level.depth();
        changed.insert_if(Field::Depth, mem::replace(&mut view.depth, depth) != depth);
        let kind = self.level.kind;
        changed.insert_if(Field::LevelKind, mem::replace(&mut view.level_kind, kind) != kind);
        if self.rules.dungeon.is_full() {
            let branch =
                Some(if self.level.id.is_in_mines() { Branch::Mines } else { Branch::Main });
            changed.insert_if(Field::Branch, mem::replace(&mut view.branch, branch) != branch);
        }
    }

    fn publish_skills(&mut self) {
        if mem::take(&mut self.knowledge.skills_are_stale) {
            let skills = self.rules.content.skills.iter().copied();
            let ready = Some(skills.filter(|&skill| self.hero.can_enhance(skill)).collect());
            let Knowledge { view, changes, .. } = &mut self.knowledge;
            changes.fields.insert_if(Field::CanEnhance, view.can_enhance != ready);
            view.can_enhance = ready;
        }
    }

    fn score(&self) -> u32 {
        const FOR_WINNING: u32 = 1000;
        let ending = self.observation().outcome.as_ref().map(|end| end.ending);
        let won = ending == Some(Ending::Won);
        let descent = u32::from(self.dungeon.deepest.saturating_sub(self.setting.level.depth));
        let hero = &self.hero;
        let mut deeds = hero.experience.saturating_sub(hero.starting_experience).saturating_mul(4);
        let mut wealth = hero.gold.saturating_sub(hero.starting_gold);
        if self.rules.hero.is_full() {
            deeds = hero.fortunes.score;
            wealth -= if ending == Some(Ending::Died) { wealth / 10 } else { 0 };
        }
        deeds.saturating_add(wealth).saturating_add(50 * descent + u32::from(won) * FOR_WINNING)
    }

    /// Prices change with the hero's charm, hunger and knowledge, so those in sight are asked anew.
    fn publish_prices(&mut self) {
        if self.rules.dungeon.is_full() {
            return self.mind_shops();
        }
        self.close_untended_shop();
        let (level, before) = (&mut self.level, &self.knowledge.changes.hero_before);
        self.hero.pack.changed |= before.shop.is_some() || level.shop_at(self.hero.pos).is_some();
        for (pos, _) in level.objects.iter().filter(|(_, item)| item.for_sale) {
            level.stale.insert(*pos);
        }
    }

    pub(crate) fn publish_hero(&mut self) {
        let reaches_floor = self.reaches_floor();
        let (hero, knowledge) = (&self.hero, &mut self.knowledge);
        let (seen, hp, announced) = (&mut knowledge.view.hero, hero.hp(), hero.announced_state());
        (seen.x, seen.y) = (hero.pos.x, hero.pos.y);
        (seen.hp, seen.max_hp, seen.ac) = (hp.now, hp.max, hero.ac());
        (seen.level, seen.experience) = (hero.level, hero.experience);
        (seen.role, seen.race, seen.alignment) = (hero.role, hero.race, hero.faith.alignment);
        seen.form = hero.form.map(|form| form.kind);
        seen.attributes = hero.attributes();
        (seen.energy, seen.max_energy) = (hero.energy.now, hero.energy.max);
        (seen.hunger, seen.encumbrance) = (announced.hunger, announced.encumbrance);
        seen.gold = hero.gold;
        seen.traits = (hero.body_traits() | knowledge.traits | knowledge.gear_traits).into();
        seen.conditions = announced.conditions.into();
        seen.spells = hero.spells.iter().map(|spell| (spell, hero.chance_of(spell))).collect();
        seen.steed = hero.steed.as_ref().map(|steed| steed.monster.kind);
        seen.reaches_floor = reaches_floor;
        let sighted = !announced.conditions.contains(Condition::Blind);
        seen.engraving = self.level.engraving_at(hero.pos).filter(|_| sighted);
        seen.shop = self.level.shop_at(hero.pos).map(|shop| shop.kind);
    }

    fn publish_inventory(&mut self) {
        let pricing = self.level.shop_at(self.hero.pos).and_then(|_| self.pricing());
        let (by_sight, knowledge) = (!self.is_blind(), &mut self.knowledge);
        self.hero.pack.edit_all(|slot, item| {
            let mut seen = knowledge.examine(item, by_sight, &self.appearances);
            seen.slot = Some(slot);
            seen.price = if self.rules.dungeon.is_full() {
                seen.unpaid.then_some(item.owed)
            } else {
                pricing.and_then(|pricing| pricing.offered(item, seen.kind.is_some()))
            };
            knowledge.buffers.items.push(seen);
        });
        self.hero.pack.changed = false;
        let changed = replace(&mut knowledge.view.inventory, &mut knowledge.buffers.items);
        knowledge.changes.fields.insert_if(Field::Inventory, changed);
        let worn = knowledge.view.inventory.iter().filter(|item| item.worn.is_some());
        knowledge.gear_traits = worn.filter_map(|item| item.kind?.grants).collect();
    }

    fn publish_monsters(&mut self) {
        let mut monsters = mem::take(&mut self.knowledge.buffers.monsters);
        // Until it is recognized, an entry's id holds its monster's place in the level's list.
        for (who, monster) in self.level.monsters.iter().enumerate() {
            if !monster.gone && self.perceives(who) {
                let mut seen =
                    protocol::Monster::new(who as u32, monster.kind, monster.pos, monster.attitude);
                let mut plain = PLAIN_TO_SEE;
                if self.rules.senses.is_full() {
                    plain = SHOWN_BY_NETHACK;
                    plain.insert_if(MonsterCondition::Immobile, monster.mind.is_known_frozen);
                    seen.race = monster.mind.race;
                    if self.hero.is_swallowed() && self.hero.held_by == Some(monster.serial) {
                        (seen.x, seen.y) = (self.hero.pos.x, self.hero.pos.y);
                    }
                }
                seen.conditions = Set::from(monster.conditions) & plain;
                monsters.push(seen);
            }
        }
        // By square, so that ids tell nothing of the order in which monsters were made.
        monsters.sort_unstable_by_key(|seen| (seen.y, seen.x));
        for seen in &mut monsters {
            (seen.id, seen.kind) = self.recognize(seen.id as usize);
        }
        monsters.sort_unstable_by_key(|seen| seen.id);
        let changed = replace(&mut self.knowledge.view.monsters, &mut monsters);
        self.knowledge.changes.fields.insert_if(Field::Monsters, changed);
        self.knowledge.buffers.monsters = monsters;
    }
}
