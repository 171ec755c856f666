//! The scenarios of random play.

use quaff_catalog::{Content, Flag, ItemClass, ItemKind, MonsterKind, Named, Rank, Trait};
use quaff_protocol::scenario::{LevelKind, MAX_DEPTH, Rules};
use quaff_protocol::{Condition, HEIGHT, MonsterCondition, WIDTH};
use serde_json::{Value, json};

use crate::rng::Stream;

pub(in crate::tests) const SMALL_GAMES: &[Rules] =
    &[Rules::Wiki, Rules::NetHack367, Rules::NetHack37];

pub(in crate::tests) fn dungeon(dice: &mut Stream) -> Value {
    dungeon_under(SMALL_GAMES, dice)
}

pub(in crate::tests) fn nasty(dice: &mut Stream) -> Value {
    nasty_under(SMALL_GAMES, dice)
}

pub(in crate::tests) fn faithful_dungeon(dice: &mut Stream) -> Value {
    dungeon_under(&[Rules::Faithful], dice)
}

pub(in crate::tests) fn faithful_nasty(dice: &mut Stream) -> Value {
    nasty_under(&[Rules::Faithful], dice)
}

/// Generated levels, and any hero with the kit of the role.
fn dungeon_under(rulesets: &[Rules], dice: &mut Stream) -> Value {
    let role = dice.pick_from(rulesets[0].content().roles);
    let mut scenario = json!({
        "rules": dice.pick_from(rulesets),
        "level": { "depth": dice.die(MAX_DEPTH.into()) },
        "hero": { "role": role, "race": dice.pick(role.races.iter().filter(|&race| rulesets[0].content().has(race))) },
    });
    if !dice.one_in(5) {
        scenario["hero"]["max_hp"] = json!(5000);
        scenario["hero"]["level"] = json!(dice.die(30));
        if dice.chance(3, 4) {
            scenario["hero"]["traits"] = json!(["slow_digestion"]);
        }
        scenario["hero"]["nutrition"] = json!(dice.die(1200));
    }
    scenario
}

/// A drawn jumble of all that a scenario can state.
fn nasty_under(rulesets: &[Rules], dice: &mut Stream) -> Value {
    let (mut scenario, content) = (dungeon_under(rulesets, dice), rulesets[0].content());
    scenario["map"] = json!(nasty_map(dice, scenario["level"]["depth"] == MAX_DEPTH));
    scenario["level"]["lit"] = json!(dice.chance(2, 3));
    if dice.one_in(2) {
        let kinds = [LevelKind::Shop, dice.pick_from(LevelKind::ALL)];
        let kind = dice.pick_from(&kinds);
        scenario["level"]["kind"] = json!(kind);
        if kind == LevelKind::Shop {
            scenario["level"]["shop"] = json!(dice.pick_from(content.shops));
            scenario["level"]["stock"] = json!([0, 30]);
        }
    }
    scenario["world"] = json!({ "spawning": dice.one_in(2), "teleport": dice.chance(3, 4) });
    scenario["monsters"] = some(10, dice, |dice| nasty_monster(content, dice));
    scenario["objects"] = some(12, dice, |dice| json!({ "item": any_item(content, dice) }));
    // The air of a plane has no floor to hold a trap.
    let is_plane = ["air", "water"].iter().any(|&plane| scenario["level"]["kind"] == plane);
    scenario["traps"] = some(
        if is_plane { 0 } else { 6 },
        dice,
        |dice| json!({ "kind": content.traps, "known": dice.one_in(2) }),
    );
    nasty_hero(content, &mut scenario["hero"], dice);
    scenario
}

fn nasty_hero(content: &Content, hero: &mut Value, dice: &mut Stream) {
    hero["inventory"] = some(52, dice, |dice| json!(any_item(content, dice)));
    if let Some(first) = hero["inventory"].get_mut(0) {
        let outfits = [
            "levitation boots",
            "ring of levitation",
            "ring of conflict",
            "ring of teleportation",
            "ring of polymorph",
            "+9 plate mail",
            "cursed blindfold",
        ];
        *first = json!(format!("{} (worn)", dice.pick_from(&outfits)));
    }
    if let Some(second) = hero["inventory"].get_mut(1) {
        *second = json!(format!("{} gold pieces", dice.die(5000)));
    }
    hero["spells"] = json!(content.spells);
    hero["energy"] = json!([0, 300]);
    hero["prayer_timeout"] = json!(dice.below(300));
    hero["alignment_record"] = json!(dice.between(-2, 10));
    for &skill in content.skills {
        hero["skills"][skill.id()] = json!(dice.pick_from(Rank::ALL));
    }
    hero["luck"] = json!(dice.between(-10, 10));
    hero["attributes"] =
        json!({ "str": [10, 25], "con": [10, 25], "dex": [3, 25], "wis": [3, 25] });
    let traits = content.traits.iter().filter(|&&gift| {
        gift != Trait::Levitation && dice.one_in(if gift == Trait::FireResistance { 2 } else { 8 })
    });
    hero["traits"] = json!(traits.collect::<Vec<_>>());
    for &condition in Condition::ALL.iter().filter(|&&condition| condition < Condition::Held) {
        let deadly = matches!(condition, Condition::Sick | Condition::FoodPoisoned);
        if dice.one_in(if deadly { 30 } else { 6 }) {
            let longest = if condition < Condition::Paralyzed { 300 } else { 10 };
            hero["conditions"][condition.id()] = json!(dice.die(longest));
        }
    }
    if dice.one_in(3) {
        let allowed = |kind: &&MonsterKind| !kind.has(Flag::NoPolymorph) && kind.speed > 0;
        let odd = |kind: &&MonsterKind| kind.has(Flag::Flies) || kind.has(Flag::PassesWalls);
        let any = dice.one_in(2);
        let forms = content.monsters.iter().filter(allowed).filter(|kind| any || odd(kind));
        hero["form"] = json!(dice.pick(forms));
        hero["max_hp"] = json!(dice.die(200));
        hero["level"] = json!(30);
    }
    let levitates = hero.pointer("/conditions/levitating").is_some();
    let wears_lift =
        hero["inventory"].get(0).is_some_and(|item| item.to_string().contains("levitation"));
    if hero.get("form").is_none() && (levitates || !wears_lift) && dice.one_in(4) {
        hero["steed"] = json!(any_steed(content, dice));
        hero["levitation_control"] = json!(levitates);
    }
}

fn any_steed(content: &Content, dice: &mut Stream) -> Option<&'static MonsterKind> {
    dice.pick(content.monsters.iter().filter(|kind| kind.has(Flag::Steed)))
}

fn some(most: i32, dice: &mut Stream, one: impl Fn(&mut Stream) -> Value) -> Value {
    (0..dice.between(0, most)).map(|_| one(dice)).collect()
}

/// A jumble of terrain with no wall around it, in a corner of the map or over all of it.
fn nasty_map(dice: &mut Stream, last_level: bool) -> String {
    let (width, height) =
        if dice.one_in(10) { (WIDTH, HEIGHT) } else { (dice.between(8, 14), dice.between(6, 9)) };
    let (left, top) = (dice.pick_from(&[0, WIDTH - width]), dice.pick_from(&[0, HEIGHT - height]));
    let hazards = dice
        .pick_from(&["}}}L+'|-#", "}}}}}}", "++''XSH,|- #", "}+'X,|- #", "000}L#", "{K_IBGAC0"])
        .as_bytes();
    let mut rows = vec![vec![b' '; WIDTH as usize]; HEIGHT as usize];
    let mut squares = Vec::new();
    for (y, row) in rows.iter_mut().enumerate().skip(top as usize).take(height as usize) {
        for (x, square) in row.iter_mut().enumerate().skip(left as usize).take(width as usize) {
            *square = if dice.one_in(3) { dice.pick_from(hazards) } else { b'.' };
            squares.push((x, y));
        }
    }
    for symbol in if last_level { &b"@<"[..] } else { b"@<>" }.iter().copied() {
        let (x, y) = squares.swap_remove(dice.below(squares.len() as i32) as usize);
        rows[y][x] = symbol;
    }
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

fn nasty_monster(content: &Content, dice: &mut Stream) -> Value {
    let mut monster = json!({
        "kind": dice.pick_from(content.monsters),
        "attitude": dice.pick_from(&["hostile", "hostile", "hostile", "peaceful", "tame"]),
        "inventory": some(4, dice, |dice| json!(any_item(content, dice))),
        "random_gear": true,
    });
    if dice.one_in(6) {
        monster["kind"] = json!(any_steed(content, dice));
        monster["attitude"] = json!("tame");
        monster["conditions"] = json!(dice.pick_from(&[&["saddled"][..], &[]]));
    } else if dice.one_in(3) {
        monster["conditions"] = json!([dice.pick_from(MonsterCondition::ALL)]);
    }
    if dice.one_in(3) {
        (monster["hp"], monster["max_hp"]) = (json!([1, 12]), json!(60));
    }
    monster
}

fn any_item(content: &Content, dice: &mut Stream) -> String {
    let class = dice.pick_from(&[
        Some(ItemClass::Potion),
        Some(ItemClass::Potion),
        Some(ItemClass::Ring),
        Some(ItemClass::Wand),
        Some(ItemClass::Scroll),
        Some(ItemClass::Tool),
        None,
        None,
        None,
    ]);
    let kinds = content.items.iter().filter(|kind| class.is_none_or(|class| kind.class == class));
    let kind = if dice.one_in(25) { ItemKind::Corpse } else { *dice.pick(kinds).unwrap() };
    let most = if dice.one_in(500) { 1_000_000 } else { 3 };
    let count = if kind.stacks { dice.die(most) } else { 1 };
    let known = dice.pick_from(&["", "unidentified"]);
    let beatitude = dice.pick_from(&["blessed", "uncursed", "cursed"]);
    let wear = match kind {
        ItemKind::OilLamp | ItemKind::PotionOfOil => "lit",
        ItemKind::PotionOfWater => "",
        _ if kind.potion.is_some() => "diluted",
        _ if kind.poisonable => "poisoned",
        _ if kind.is_weapon() || kind.armor.is_some() => "very rusty",
        _ => "",
    };
    let wear = dice.pick_from(&[wear, ""]);
    let detail = match kind {
        ItemKind::Tin => {
            let meat = format!("{} meat", dice.pick_from(content.monsters).id());
            let contents = dice.pick_from(&[meat.as_str(), meat.as_str(), "spinach"]);
            return format!("{count} {known} {beatitude} tin of {contents}");
        }
        ItemKind::Corpse => dice.pick_from(content.monsters).id().to_owned(),
        _ if kind.enchantable => format!("{:+}", dice.between(-7, 7)),
        _ => String::new(),
    };
    format!("{count} {known} {beatitude} {wear} {detail} {}", kind.id())
}
