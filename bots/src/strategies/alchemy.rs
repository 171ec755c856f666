//! Mixing, blessing and drinking potions for max HP.

use quaff_catalog::{Beatitude, ItemClass, ItemKind, Potion, Recipe};
use quaff_protocol::{Action, Item, Letter, Vessel};

use super::explore::{finish_line, wants_depth};
use super::heal::mean_healing;
use crate::{Decision, Situation, Strategy};

/// A blast does up to 9 damage, and 1 for each of up to 8 potions.
const WORST_BLAST: i32 = 17;
/// How many dips ahead a plan looks.
const DEPTH: u32 = 3;
/// The stacks that a plan considers, which bounds its cost.
const BENCH: usize = 10;

/// The max HP that one potion adds on average, when it is drunk at full HP.
pub(super) fn growth(potion: Potion, beatitude: Beatitude) -> f32 {
    beatitude.pick(match potion {
        Potion::Healing => [1.0, 1.0, 0.0],
        Potion::ExtraHealing => [5.0, 2.0, 0.0],
        Potion::FullHealing => [8.0, 4.0, 0.0],
        Potion::GainLevel => [5.0, 5.0, 0.0],
        _ => [0.0; 3],
    })
}

/// A stack as a plan sees it: with an expected count, and uncursed unless known otherwise.
#[derive(Clone, Copy)]
struct Stack {
    /// `None` for one that is yet to be made.
    slot: Option<Letter>,
    kind: ItemKind,
    beatitude: Beatitude,
    count: f32,
    diluted: bool,
}

impl Stack {
    fn yield_if(&self, beatitude: Beatitude) -> f32 {
        self.count * self.kind.potion.map_or(0.0, |potion| growth(potion, beatitude))
    }

    fn is_holy_water(&self) -> bool {
        self.kind == ItemKind::PotionOfWater && self.beatitude == Beatitude::Blessed
    }
}

/// The stacks after the first of two is dipped into the second, if that can be of use.
fn dip(bench: &[Stack], dipped: usize, into: usize) -> Option<Vec<Stack>> {
    let (stack, potion) = (bench[dipped], bench[into]);
    if dipped == into || stack.count < 0.5 || potion.count < 0.5 {
        return None;
    }
    let made = if potion.is_holy_water() {
        let beatitude =
            stack.beatitude.pick([Beatitude::Blessed, Beatitude::Blessed, Beatitude::Uncursed]);
        let is_water = stack.kind == ItemKind::PotionOfWater && stack.count > 1.0;
        let helps = stack.yield_if(beatitude) > stack.yield_if(stack.beatitude) || is_water;
        (helps && beatitude != stack.beatitude).then_some(Stack { beatitude, ..stack })?
    } else {
        let recipe =
            Recipe::of(stack.kind, potion.kind).filter(|_| stack.beatitude != Beatitude::Cursed)?;
        let count =
            if stack.count <= 3.0 { stack.count } else { (3.0 + stack.count.min(8.0)) / 2.0 };
        let made = Stack {
            slot: None,
            kind: recipe.result,
            beatitude: Beatitude::Uncursed,
            count,
            diluted: true,
        };
        (recipe.thirds == 3 && made.yield_if(Beatitude::Uncursed) > 0.0).then_some(made)?
    };
    let mut after = bench.to_vec();
    after[dipped].count -= made.count;
    after[into].count = (potion.count - 1.0).max(0.0);
    // One mix in ten blows up.
    let count = made.count * if potion.is_holy_water() { 1.0 } else { 0.9 };
    let merges = |old: &&mut Stack| {
        (old.kind, old.beatitude, old.diluted) == (made.kind, made.beatitude, made.diluted)
    };
    match after.iter_mut().find(merges) {
        Some(old) => old.count += count,
        None => after.push(Stack { count, ..made }),
    }
    Some(after)
}

/// What drinking everything would give, if the holy water first went where it does most.
fn harvest(bench: &[Stack]) -> f32 {
    let plain = |stack: &Stack| stack.yield_if(stack.beatitude);
    let holy: f32 = bench.iter().filter(|it| it.is_holy_water()).map(|it| it.count).sum();
    let uncursed = bench.iter().filter(|stack| stack.beatitude == Beatitude::Uncursed);
    let mut blessings: Vec<f32> =
        uncursed.map(|it| it.yield_if(Beatitude::Blessed) - plain(it)).collect();
    blessings.sort_by(|a, b| b.total_cmp(a));
    // A blessing that is still to come counts a little less, so that it is given in the end.
    bench.iter().map(plain).sum::<f32>() + 0.99 * blessings.iter().take(holy as usize).sum::<f32>()
}

/// The best yield within so many dips, and the first of them.
fn plan(bench: &[Stack], dips: u32) -> (f32, Option<(usize, usize)>) {
    let mut best = (harvest(bench), None);
    let pairs =
        (0..bench.len()).flat_map(|dipped| (0..bench.len()).map(move |into| (dipped, into)));
    for (dipped, into) in pairs.filter(|_| dips > 0) {
        let Some(after) = dip(bench, dipped, into) else { continue };
        let (worth, _) = plan(&after, dips - 1);
        if worth > best.0 + 0.001 {
            best = (worth, Some((dipped, into)));
        }
    }
    best
}

/// Turns healing potions into max HP. Unless that is the goal, it keeps some for emergencies.
pub struct Alchemy;

impl Alchemy {
    /// Whether this strategy would use the item.
    pub fn has_use_for(situation: &Situation<'_>, item: &Item) -> bool {
        use Potion::*;
        let is_free = item.price.is_none() || item.slot.is_some();
        match situation.memory.lore.potion(item) {
            Some(Speed | GainEnergy | GainLevel | Healing | ExtraHealing | FullHealing) => is_free,
            Some(Water) => is_free && !item.is_known_cursed(),
            _ => false,
        }
    }
}

impl Strategy for Alchemy {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero, lore) = (situation.view, &situation.view.hero, &situation.memory.lore);
        let potions = view.inventory.iter().filter(|item| item.class == ItemClass::Potion);
        let remedies = potions.clone().filter(|item| mean_healing(situation, item).is_some());
        let wanted = situation.max_hp_wanted();
        let has_surplus = || {
            wants_depth(situation)
                && finish_line(situation).is_none()
                && remedies.clone().map(|item| item.count).sum::<u32>() > 8
        };
        if !situation.is_calm() || (wanted.is_none() && !has_surplus()) {
            return None;
        }
        let stack = |item: &Item| {
            let (kind, beatitude) =
                (lore.kind(item)?, item.beatitude.unwrap_or(Beatitude::Uncursed));
            Some(Stack {
                slot: item.slot,
                kind,
                beatitude,
                count: item.count as f32,
                diluted: item.diluted,
            })
        };
        let useful = potions.filter(|item| Self::has_use_for(situation, item));
        let bench: Vec<Stack> = useful.filter_map(stack).take(BENCH).collect();
        let as_they_are: f32 = bench.iter().map(|stack| stack.yield_if(stack.beatitude)).sum();
        let is_enough = wanted.is_some_and(|wanted| as_they_are >= wanted as f32);
        let missing = hero.max_hp - hero.hp;
        let rest = || {
            situation.task.world.regeneration.then(|| {
                Decision::new(
                    Action::Search { count: Some(50) },
                    "resting, so that no potion is wasted",
                )
            })
        };
        if let (false, (_, Some((dipped, into)))) = (is_enough, plan(&bench, DEPTH)) {
            let action =
                Action::Dip { item: bench[dipped].slot?, into: Vessel::Potion(bench[into].slot?) };
            if bench[into].is_holy_water() {
                return Some(Decision::new(action, "blessed, they will add more max HP"));
            } else if hero.hp > WORST_BLAST || (missing == 0 && wanted.is_some()) {
                return Some(Decision::new(action, "mixed, they will add more max HP"));
            } else if missing > 0
                && let Some(rest) = rest()
            {
                return Some(rest);
            }
        }
        // The weakest goes first: if the hero is hurt, it is the one whose gain may be lost.
        let gain = |item: &Item| stack(item).map_or(0.0, |it| it.yield_if(it.beatitude) / it.count);
        let tonics = view
            .inventory
            .iter()
            .filter(|item| item.class == ItemClass::Potion && gain(item) > 0.0);
        let potion = tonics.min_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        let overflows = mean_healing(situation, potion).is_none_or(|healing| 2 * missing < healing);
        let drink =
            Decision::new(Action::quaff(potion.slot?), "at full HP, this raises the maximum");
        if overflows { Some(drink) } else { wanted.map(|_| rest().unwrap_or(drink)) }
    }
}
