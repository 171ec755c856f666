use quaff_catalog::{Beatitude, ItemKind, MonsterKind, Named, Tin};
use quaff_protocol::scenario::ItemPhrase;

fn canonical(written: &str) -> String {
    written.parse::<ItemPhrase>().map_or_else(|why| why, |phrase| phrase.to_string())
}

#[test]
fn phrases_are_read_as_players_write_them() {
    for (written, meant) in [
        ("A Potion of Extra Healing", "uncursed potion of extra healing"),
        ("3 holy waters", "3 blessed potions of water"),
        ("-1 cursed pair of Levitation Boots (worn)", "cursed -1 levitation boots (worn)"),
        ("ring of hunger (on left hand)", "uncursed ring of hunger (worn)"),
        ("leather armour", "uncursed +0 leather armor"),
        ("wand of sleep (0:5) (wielded)", "uncursed wand of sleep (5) (wielded)"),
        ("2 homemade tins of nurse", "2 uncursed homemade tins of nurse meat"),
        ("very corroded poisoned dart", "uncursed +0 poisoned very rusty dart"),
        ("Book of Levitation", "uncursed spellbook of levitation"),
        ("an unidentified Woodland-elf corpse", "unidentified uncursed Woodland-elf corpse"),
    ] {
        assert_eq!(canonical(written), meant);
    }
}

#[test]
fn every_kind_reads_back_from_its_canonical_phrase() {
    for &kind in ItemKind::IN_ANY_GAME {
        let mut phrase = ItemPhrase::new(kind, 1 + u32::from(kind.stacks), Beatitude::Cursed);
        phrase.tin = (kind == ItemKind::Tin).then_some(Tin::Homemade);
        let is_meat = matches!(kind, ItemKind::Corpse | ItemKind::Tin);
        phrase.species = is_meat.then_some(MonsterKind::Nurse);
        assert_eq!(phrase.to_string().parse(), Ok(phrase));
    }
}

#[test]
fn a_senseless_phrase_is_refused_with_its_cause() {
    for (written, cause) in [
        ("blessed cursed dagger", "the beatitude is given twice"),
        ("+2 apple", "apple cannot be enchanted"),
        ("dagger (worn)", "dagger cannot be worn"),
        ("2 helmets", "helmets do not stack; list each one"),
        ("0 darts", "the count must be from 1 to 1000000"),
        ("+999 dart", "the enchantment must be from -99 to +99"),
        ("blessed", "the item's name is missing"),
        (&"() ".repeat(400), "an item phrase has at most 1000 bytes"),
    ] {
        assert_eq!(canonical(written), cause);
    }
}
