use quaff_protocol::Scenario;

const CLEAN: &str = r#"rules = "nethack-3.6.7"
map = """
-----
|@.L|
---
"""

[hero]
role = "healer"
conditions = ["paralyzed"]
inventory = ["leather armor (worn)", "2 potions of healing", "apple"]

[[monsters]]
kind = "wolf"
at = [2, 1]

[goal]
type = "kill_all"
"#;

fn read(text: &str) -> Result<Scenario, String> {
    Scenario::from_file_bytes(text.as_bytes()).map_err(|mistake| mistake.to_string())
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let utf_16 = |text: String, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    let variants = [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', " \t \n").into_bytes(),
        CLEAN.replace("\n---\n", "\n---  \n\n").into_bytes(),
        marked.clone().into_bytes(),
        utf_16(marked.clone(), u16::to_le_bytes),
        utf_16(marked, u16::to_be_bytes),
    ];
    for bytes in variants {
        assert_eq!(Scenario::from_file_bytes(&bytes).map_err(|why| why.to_string()), read(CLEAN));
    }
}

#[test]
fn a_file_in_an_unmarked_encoding_is_told_how_to_save_it() {
    let utf_16 = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf_16, b"description = 'caf\xe9'".to_vec()] {
        let complaint = Scenario::from_file_bytes(&bytes).unwrap_err().to_string();
        assert!(complaint.ends_with("save it as UTF-8"), "{complaint}");
    }
}

#[test]
fn a_file_means_the_same_however_it_is_spelled() {
    let clean = Ok(read(CLEAN).unwrap());
    assert_eq!(read(&CLEAN.to_uppercase()), clean);
    assert_eq!(read(&CLEAN.to_lowercase()), clean);
    for (ours, theirs) in [
        ("armor", "Armour"),
        ("paralyzed", "paralysed"),
        ("\"apple", "\"an Apple"),
        ("2 potions", "2 potion"),
        ("\"wolf", "\"a wolf"),
        ("wolf", "wolves"),
        ("[[monsters]]", "[[Monster]]"),
        ("kill_all", "Kill all"),
        ("nethack-3.6.7", "NetHack 3.6.7"),
    ] {
        assert_eq!(read(&CLEAN.replace(ours, theirs)), clean, "{theirs}");
    }
}

#[test]
fn a_mistake_is_given_its_line() {
    let mistake = |text: &str| read(text).unwrap_err();
    assert_eq!(
        mistake(&CLEAN.replace("kind = \"wolf", "Kind = \"wolv")),
        r#"line 14: monsters[0].kind: unknown monster "wolv"; the nearest is "wolf""#
    );
    assert!(mistake(&CLEAN.replace("@.L", "@?L")).starts_with("line 4: map: '?' at [2, 1]"));
    assert!(
        mistake("{\n\"hero\": {\n\"role\": \"hiler\"}}")
            .starts_with("line 3: hero.role: unknown role")
    );
    assert_eq!(
        mistake("{\"max_steps\": 1,\n\"max_steps\": 2}"),
        "line 2: max_steps: this is given twice"
    );
    assert!(mistake("[hero]\nhp = 1\nHP = 2").ends_with("hero.hp: this is given twice"));
}

#[test]
fn json_with_a_comment_is_told_so() {
    for (text, line) in [
        ("// A test\n{}", 1),
        ("\n/* A\ntest */ {}", 2),
        ("# A test\n# of mine\n{}", 1),
        ("{\n\"max_steps\": 1 // few\n}", 2),
    ] {
        let cause = "not valid JSON: JSON has no comments; remove this one";
        assert_eq!(read(text), Err(format!("line {line}: {cause}")));
    }
    assert!(read("[{}]").unwrap_err().ends_with("a table of fields"));
    assert!(read("// A test\nmax_steps = 1").unwrap_err().contains("not valid TOML"));
    assert!(read("# {\n[\"hero\"]").is_ok());
}
