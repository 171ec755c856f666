//! Prices.

use quaff_protocol::Reason;

use super::*;

const UNKNOWN: &str = "unidentified potion of paralysis";
const SHIRT: &str = "Hawaiian shirt (worn)";

/// A hero of Cha 12, unless `hero` says otherwise, who stands on one ware.
fn shop(ware: &str, hero: Value, rest: Value) -> Stage {
    let setup = json!({
        "level": {"kind": "shop"},
        "hero": with(json!({"attributes": {"cha": 12}}), hero),
        "objects": [{"item": ware, "at": [2, 2]}],
    });
    hall(with(setup, rest))
}

fn asked(scene: &mut Scene) -> u32 {
    scene.observation().objects[0].price.unwrap()
}

fn offered(scene: &mut Scene) -> u32 {
    scene.observation().inventory[0].price.unwrap()
}

#[track_caller]
fn assert_asked(ware: &str, hero: Value, prices: &[u32]) {
    let stage = shop(ware, hero.clone(), json!({}));
    assert_eq!(stage.tally(40, asked).results(), prices, "{ware} for {hero}");
}

#[test]
fn shp_01_a_fixed_quarter_of_unknown_items_costs_a_third_more_until_the_kind_is_known() {
    let hero = json!({"inventory": [UNKNOWN], "traits": ["free_action"]});
    let prices = shop(UNKNOWN, hero, json!({})).tally(600, |scene| {
        let price = asked(scene);
        assert_eq!(asked(scene.waits(2)), price);
        assert_eq!(asked(scene.quaffs()), 300);
        price
    });
    assert_eq!(prices.results(), [300, 400]);
    prices.assert_chance(400, 0.25);
}

#[test]
fn shp_01_charisma_scales_the_price() {
    let bands = [
        (3, 5, 600),
        (6, 7, 450),
        (8, 10, 400),
        (11, 15, 300),
        (16, 17, 225),
        (18, 18, 200),
        (19, 25, 150),
    ];
    for (least, most, price) in bands {
        for cha in [least, most] {
            assert_asked("potion of paralysis", json!({"attributes": {"cha": cha}}), &[price]);
        }
    }
}

#[test]
fn shp_01_a_young_tourist_or_a_bare_shirt_pays_a_third_more_once() {
    let cases = [
        (json!({"role": "tourist", "level": 14}), 400),
        (json!({"role": "tourist", "level": 15}), 300),
        (json!({"role": "tourist", "inventory": [SHIRT]}), 400),
        (json!({"inventory": [SHIRT]}), 400),
        (json!({"inventory": [SHIRT, "leather armor (worn)"]}), 300),
        (json!({"inventory": [SHIRT, "dwarvish cloak (worn)"]}), 300),
    ];
    for (hero, price) in cases {
        assert_asked("potion of paralysis", hero, &[price]);
    }
}

#[test]
fn shp_01_the_price_is_rounded_once_to_the_nearest() {
    // 177.8 and 237.04. Rounding after each factor would give 177 and 236.
    let tourist = json!({"role": "tourist", "attributes": {"cha": 9}});
    assert_asked("unidentified potion of extra healing", tourist, &[178, 237]);
}

#[test]
fn shp_01_the_base_counts_enchantment_and_is_five_for_what_is_worthless() {
    let wares = [
        ("+2 long sword", 35),
        ("-2 long sword", 15),
        ("+3 leather armor", 35),
        ("+3 ring of protection", 100),
        ("rock", 5),
        ("potion of water", 5),
        ("holy water", 100),
        ("unholy water", 100),
    ];
    wares.into_iter().for_each(|(ware, price)| assert_asked(ware, json!({}), &[price]));
}

#[test]
fn shp_01_hunger_raises_only_the_price_of_food_and_anger_that_of_everything() {
    for (nutrition, price) in [(151, 45), (150, 90), (50, 135), (0, 180)] {
        assert_asked("food ration", json!({"nutrition": nutrition}), &[price]);
        assert_asked("potion of fruit juice", json!({"nutrition": nutrition}), &[50]);
    }
    let angry = json!({"monsters": [{"kind": "shopkeeper", "attitude": "hostile"}]});
    assert_eq!(asked(&mut shop("potion of healing", json!({}), angry).scene(0)), 134);
}

#[test]
fn shp_01_buying_pays_the_asked_price_for_each_piece() {
    let hero = json!({"inventory": ["250 gold pieces"]});
    let mut scene = shop("3 potions of healing", hero, json!({})).scene(0);
    assert_eq!(scene.refusal(Action::PickUp { object: None }), Reason::ForSale);
    assert_eq!(scene.refusal(Action::Buy { object: None, count: None }), Reason::NoGold);
    scene.act(Action::Buy { object: None, count: Some(2) });
    assert_eq!((scene.hero.gold, scene.count_of(ItemKind::PotionOfHealing)), (50, 2));
    assert_eq!((scene.observation().objects[0].count, asked(&mut scene)), (1, 100));
}

#[test]
fn shp_02_a_shop_pays_half_or_a_third_and_one_keeper_in_four_less_for_unknown_kinds() {
    for (role, full, less) in [("valkyrie", 150, 113), ("tourist", 100, 75)] {
        let inventory = [UNKNOWN, "unidentified potion of gain level", "potion of gain ability"];
        let hero = json!({"role": role, "inventory": inventory, "attributes": {"cha": 5}});
        let offers = shop("apple", hero, json!({})).tally(600, |scene| {
            let offer = offered(scene);
            let all = scene.observation().inventory.iter().map(|item| item.price.unwrap());
            assert_eq!(Vec::from_iter(all), [offer, offer, full]);
            offer
        });
        assert_eq!(offers.results(), [less, full]);
        offers.assert_chance(less, 0.25);
    }
}

#[test]
fn shp_02_selling_pays_the_offer_for_each_piece_in_a_shop_that_wants_it() {
    let hero = json!({"inventory": ["3 potions of levitation", "dagger"]});
    let liquor = json!({"level": {"kind": "shop", "shop": "liquor"}});
    let mut scene = shop("potion of oil", hero, liquor).scene(0);
    assert_eq!(scene.refusal(Action::sell(slot('b'))), Reason::NoOffer);
    assert_eq!(scene.act(Action::sell(slot('a'))).hero.gold, 300);
    let sold = scene.observation().objects.iter().find(|item| item.count == 3);
    assert_eq!(sold.unwrap().price, Some(200));
}
