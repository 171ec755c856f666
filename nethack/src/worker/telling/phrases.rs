//! The game's messages that have a type. The first that fits counts.

use std::sync::LazyLock;

use quaff_catalog::AttackMethod::{
    Bite, Butt, Claw, Engulf, Hug, Kick, Sting, Tentacle, Touch, Weapon,
};
use quaff_catalog::{Magic, TrapKind as Trap};
use quaff_protocol::{Condition as Is, Deed, EventKind, Failure, Harm, Notice, Remedy, Speech};

use super::meaning::Meaning::{self, *};
use super::pattern::{Pattern, spelled_out};

pub(super) static PHRASES: LazyLock<Vec<(Pattern, Meaning)>> = LazyLock::new(|| {
    let rows = [FIGHTS, FEATURED, MONSTERS, PLACES, FAILURES, BODY, CHANGES, TRAPS, MEALS, OTHERS];
    let spelled = |(meaning, patterns): &'static Row| {
        patterns.iter().flat_map(|it| spelled_out(it)).map(|it| (Pattern::new(&it), *meaning))
    };
    rows.into_iter().flatten().flat_map(spelled).collect()
});

type Row = (Meaning, &'static [&'static str]);

macro_rules! change {
    ($($kind:ident)|*) => {
        Change(|kind| matches!(kind, $(EventKind::$kind { .. })|*))
    };
}

#[rustfmt::skip]
const FIGHTS: &[Row] = &[
    (Blow(Weapon, true), &["@ {hit|smite|strike|lash|bash} @", "@ strike @ from behind", "@ hits{| @| again}"]),
    (Blow(Weapon, false), &["@ {miss|misses} @", "@ {misses|just misses|misses again}", "@ miss wildly and stumble forwards"]),
    (Blow(Bite, true), &["@ bites{| @| again}", "@ bite @"]),
    (Blow(Kick, true), &["@ kicks{| @}", "@ kick @"]),
    (Blow(Sting, true), &["@ stings{| @}", "@ sting @"]),
    (Blow(Butt, true), &["@ butts{| @}", "@ butt @"]),
    (Blow(Touch, true), &["@ {touches|touch} @", "@ reaches out, and you feel fever and chills", "@ reaches out, and your body shrivels"]),
    (Blow(Claw, true), &["@ claw @"]),
    (Blow(Hug, true), &["@ squeezes @"]),
    (Blow(Tentacle, true), &["@{'s|'} tentacles suck @"]),
    (Blow(Engulf, true), &["@ {engulfs|swallows} @"]),
    (Blow(Weapon, false), &["@ {swings|snaps|kicks|lunges} wildly{| and misses}", "@ attacks a spot beside you", "@ strikes at thin air", "@ strikes at your displaced image and misses you"]),
    (Blow(Weapon, false), &["@ starts to attack you, but pulls back"]),
    (Killed, &["@ {kill|destroy} @", "@ is {killed|destroyed}", "@ {die|dies|starves|drowns}"]),
    (Ray(Magic::Sleep), &["The sleep ray hits @"]),
    (Ray(Magic::MagicMissile), &["The magic missile hits @"]),
    (Ray(Magic::Fire), &["The {bolt of fire|blast of fire|fireball} hits @"]),
    (Ray(Magic::Cold), &["The {bolt of cold|blast of frost|cone of cold} hits @"]),
    (Ray(Magic::Striking), &["The {wand|spell} hits @"]),
    (Ray(Magic::OtherAimed), &["The {bolt of|blast of|death} * hits @"]),
    (Missile(true), &["@ {are|is} hit by %", "The % hits @", "@ is hit"]),
    (Missile(false), &["@ {are|is} almost hit by %", "{The|A|An} % misses{| @}", "@ is missed"]),
    (Shrugged, &["But it reflects from *", "You don't feel {sleepy|hot|cold}", "The missiles bounce off", "You aren't affected", "Boing"]),
    (Opening, &["You {throw|shoot} *", "You write in the * with your fingertip", "As you {read the scroll|pronounce the formula on it}, *", "You read the scroll"]),
    (Threw, &["@ {throws|shoots|hurls} %"]),
    (Zapped, &["@ zaps {himself|herself|itself} with %", "@ zaps %"]),
    (Drank, &["@ drinks %"]),
    (Read, &["@ reads %"]),
    (Stole, &["@ {stole|steals} %"]),
    (Note(Notice::ThinAir), &["You {attack|harmlessly attack} *"]),
];

/// The potions of healing, levitation and paralysis, and the nurse.
#[rustfmt::skip]
const FEATURED: &[Row] = &[
    (Healed(Remedy::Healing), &["@ {feel|looks} better"]),
    (Healed(Remedy::ExtraHealing), &["@ {feel|looks} much better"]),
    (Healed(Remedy::FullHealing), &["@ {feel|looks} completely healed"]),
    (Healed(Remedy::Splash), &["@ looks sound and hale again"]),
    (Splashed, &["The * crashes on @{'s|'} * and breaks into shards", "The * crashes on your * and breaks into shards", "The * crashes on @ and breaks into shards"]),
    (Shattered, &["The % evaporates"]),
    (Destroyed, &["{A|An|The|Your} % {shatters|shatter}{| into a thousand pieces}", "{Your|One of your|Some of your|All of your} % {boils and explodes|boil and explode|freezes and shatters|freeze and shatter|catches fire and burns|catch fire and burn}"]),
    (Started(Is::Levitating), &["You start to float in the air", "You float up*", "Up, up, and awaaaay!*", "You gain control over your movements", "It feels as though you've lost some weight"]),
    (Ended(Is::Levitating), &["You float gently to the *", "You {feel heavier|settle more firmly in the saddle|have stopped levitating*}", "Bummer!  You've *"]),
    (Note(Notice::LevitationWaning), &["You float slightly lower"]),
    (Note(Notice::LevitationFailing), &["You wobble unsteadily *"]),
    (HitHead, &["You hit your * on the *"]),
    (Hurt(Harm::Sink), &["You crash to the floor"]),
    (Note(Notice::Recoiled), &["You {float|hurtle} in the opposite direction"]),
    (Note(Notice::Tumbled), &["You tumble in place", "You can't control your movements very well", "It's hard to walk in thin air"]),
    (Failed(Failure::NoControl), &["You are floating high above the *"]),
    (Frozen, &["Your * frozen to the *", "You are {motionlessly suspended|frozen in place}"]),
    (Note(Notice::Stiffened), &["You {stiffen momentarily|momentarily stiffen*}"]),
    (Note(Notice::SomethingHolds), &["Something seems to be holding you"]),
    (Started(Is::Paralyzed), &["You are frozen{| by *}"]),
    (Freed, &["You {can move again|wake up|regain consciousness|are conscious again|awake*}"]),
    (NurseTouch, &["@ hits!  (I hope you don't mind.)"]),
    (Said(Speech::HateThisJob), &["I hate this job"]),
    (Said(Speech::HurtSomebody), &["Put that weapon away before you hurt somebody"]),
    (Said(Speech::HurtSomeone), &["Put that weapon away before you hurt someone"]),
    (Said(Speech::Cooperate), &["Doc, I can't help you unless you cooperate"]),
    (Said(Speech::Undress), &["Please undress so I can examine you"]),
    (Said(Speech::TakeOffShirt), &["Take off your shirt, please"]),
    (Said(Speech::Relax), &["Relax, this won't hurt a bit"]),
    (Note(Notice::PeculiarFeeling), &["You have a peculiar feeling for a moment, then it passes"]),
    (Note(Notice::NormalFeeling), &["You have a normal feeling for a moment, then it passes"]),
    (Note(Notice::Blast), &["BOOM!  They explode"]),
    (Note(Notice::Evaporated), &["The mixture glows brightly and evaporates"]),
    (change!(ItemChanged), &["The mixture {looks *|bubbles*}"]),
    (Note(Notice::Cannibalism), &["You cannibal!  You will regret this"]),
];

#[rustfmt::skip]
const MONSTERS: &[Row] = &[
    (Did(Deed::SwappedPlaces), &["You {swap places with|displaced} @"]),
    (Did(Deed::PickedUp), &["@ picks up *"]),
    (Did(Deed::Dropped), &["@ drops *"]),
    (Did(Deed::Ate), &["@ {eats|devours} *"]),
    (Did(Deed::Wielded), &["@ {wields|tries to wield} *"]),
    (Did(Deed::Wore), &["@ {puts on|removes} *"]),
    (Did(Deed::Swung), &["@ {swings|thrusts} {one of |}{his|her|its} *"]),
    (Did(Deed::Balked), &["@ {steps|moves} {only reluctantly|reluctantly *}"]),
    (Did(Deed::Fled), &["@ turns to flee"]),
    (Did(Deed::Woke), &["@ wakes up"]),
    (Did(Deed::Angered), &["@ gets angry"]),
    (Did(Deed::Appeared), &["@ {suddenly appears|appears}*"]),
    (Did(Deed::Vanished), &["@ {suddenly disappears|disappears|vanishes}*"]),
    (Did(Deed::Escaped), &["@ escapes {upstairs|downstairs|the dungeon}"]),
    (Did(Deed::Transformed), &["@ {turns|changes} into *"]),
    (Did(Deed::GainedLevel), &["@ grows up into *", "@ seems more experienced"]),
    (Did(Deed::SpedUp), &["@ is suddenly moving faster"]),
    (Did(Deed::Exploded), &["@ explodes"]),
    (Did(Deed::CastSpell), &["@ casts a spell*", "@ points {at you|all around}, then curses"]),
    (Did(Deed::CastSpell), &["The air crackles around @"]),
    (Did(Deed::Appeared), &["You find @"]),
    (Did(Deed::OpenedDoor), &["@ {opens|unlocks and opens} a door"]),
    (Did(Deed::Spat), &["@ {spits|breathes} *"]),
    (Did(Deed::Grabbed), &["@ {grabs you|swings itself around you}"]),
    (Did(Deed::Emerged), &["Wait!  {That's|There's} @{| hiding under *}", "@ was hidden under *", "That * is really @"]),
    (Did(Deed::Resisted), &["@ {resists|is not affected|is unaffected|is uninjured}"]),
    (Did(Deed::LookedIll), &["@ looks rather ill", "@ is confused from hunger"]),
    (Did(Deed::Scalded), &["@ {shrieks|writhes} in pain"]),
    (Did(Deed::Flinched), &["@ is {splashed by *|caught in *|blinded*|frozen by *|suddenly very *}", "@ {staggers*|reels*}"]),
    (Did(Deed::Cried), &["@ {whines|barks|yips|yelps|yowls|meows|mews|purrs|growls|hisses|snarls|howls|neighs|whinnies|whickers|squeaks|squeals|screams|grunts|shrieks}"]),
    (Did(Deed::Waited), &["@ pretends to be friendly"]),
    (Examined, &["Status of @ (*", "Status of *"]),
];

#[rustfmt::skip]
const PLACES: &[Row] = &[
    (Note(Notice::ItemsHere), &["You {see|feel} here *", "{|*\n}Things that {are|you feel} here:*", "There are {several|many} {|more }objects here", "You try to feel what is *"]),
    (Note(Notice::FeatureHere), &["There is {a|an} * here"]),
    (Note(Notice::EngravingHere), &["Something is {written|engraved} here *", "There's some graffiti *", "Some text has been * here", "You {read|feel the words}: *"]),
    (Note(Notice::Sound), &["You hear *"]),
    (Note(Notice::DoorOpened), &["The door opens", "You see a door {open|unlock and open}"]),
    (Note(Notice::DoorClosed), &["The door closes"]),
    (Note(Notice::DoorBroken), &["As you kick the door, it *", "You see a door crash open"]),
    (Note(Notice::DoorUnlocked), &["You succeed in {picking the lock|unlocking *}"]),
    (Note(Notice::FoundDoor), &["You find a hidden door"]),
    (Note(Notice::FoundPassage), &["You find a hidden passage"]),
    (Note(Notice::PushedBoulder), &["With {great|little} effort you move the boulder"]),
    (Note(Notice::BoulderSank), &["The boulder {fills a pit|falls into and plugs *|triggers and plugs *}"]),
    (Note(Notice::FellInWater), &["You {fall|plunge} into the {water|pool *|moat}"]),
    (Note(Notice::CrawledOut), &["Pheew!  That was close"]),
    (Hurt(Harm::Lava), &["You fall into the {lava|molten lava}", "You burn to a crisp"]),
    (change!(DepthChanged), &["You fall through", "You {descend|climb up|climb down|fall down|fly down} {the|along the} {stairs|ladder}", "With great effort, you climb up *"]),
    (Note(Notice::ShopGreeting), &["*!  Welcome {to|again to} *", "Thank you for shopping in *"]),
    (Note(Notice::PriceQuoted), &["For you, *", "You have no money*"]),
    (Note(Notice::Omen), &["You {have a|have an} * feeling*", "You enter what seems to be an older, more primitive world"]),
];

#[rustfmt::skip]
const FAILURES: &[Row] = &[
    (Failed(Failure::DoorResists), &["The door resists", "WHAMMM"]),
    (Failed(Failure::Locked), &["This door is locked", "Hmmm, * locked"]),
    (Failed(Failure::NoDoor), &["You {see|feel} no door there", "This door{way has no door| is already *| is broken}"]),
    (Failed(Failure::Blocked), &["It's {a wall|solid stone|a tree}", "You can't move diagonally *", "Ouch!  You bump into a door", "You cannot pass through the *"]),
    (Failed(Failure::Occupied), &["You stop.  *", "Pardon me, *", "Wait!  There's something there you can't see"]),
    (Failed(Failure::Narrow), &["You are carrying too much to get through", "Your body is too large to fit through", "You cannot pass that way"]),
    (Failed(Failure::BoulderStuck), &["You try to move the boulder, but in vain", "Perhaps that's why you cannot move it", "There's * on the other side"]),
    (Failed(Failure::Cursed), &["You can't.  {It is|They are} cursed", "* welded to your *"]),
    (Failed(Failure::TooHeavy), &["You collapse under your load", "You can't do that while carrying so much stuff", "You don't have enough stamina to move"]),
    (Failed(Failure::Held), &["Your foot is trapped", "You cannot escape from *", "You are being held, and cannot go *"]),
    (Failed(Failure::PackFull), &["Your knapsack cannot accommodate any more items"]),
    (Failed(Failure::NoAnswer), &["* does not {respond|seem to notice you}"]),
    (Failed(Failure::TooHard), &["* too hard to dig {in|into}"]),
    (Fizzled, &["You fail to cast the spell correctly"]),
    (Note(Notice::NothingHappens), &["Nothing {happens|seems to happen}"]),
    (Note(Notice::Struggled), &["You are {still in a pit|caught in a bear trap|stuck to the web}", "You are still in a pit*"]),
    (Hurt(Harm::Kick), &["Ouch!  That hurts", "Dumb move!  You strain a muscle"]),
];

#[rustfmt::skip]
const BODY: &[Row] = &[
    (Started(Is::Unconscious), &["You faint from lack of food", "The world spins and goes dark", "You pass out*"]),
    (Started(Is::Asleep), &["You {fall asleep|suddenly fall asleep|are put to sleep*}", "A cloud of gas puts you to sleep"]),
    (Started(Is::Blind), &["Everything suddenly goes dark", "A cloud of darkness falls upon you", "You are blinded*", "* blinds you", "You can't see any more"]),
    (Ended(Is::Blind), &["You can see again", "Far out!  Everything is all cosmic again"]),
    (Started(Is::Confused), &["You feel {rather light headed|rather trippy|confused|somewhat dizzy}", "Huh, What?  Where am I", "You are getting confused"]),
    (Ended(Is::Confused), &["You feel less {confused|trippy} now"]),
    (Started(Is::Stunned), &["You {stagger|reel|wobble in the saddle}"]),
    (Ended(Is::Stunned), &["You feel {a bit steadier|less wobbly} now"]),
    (Started(Is::Hallucinating), &["Oh wow!  {Everything looks so cosmic|Great stuff|Everything feels so cosmic}", "You are freaking out"]),
    (Ended(Is::Hallucinating), &["Everything {looks|feels} SO boring now"]),
    (Ended(Is::Deaf), &["You can hear again"]),
    (Started(Is::FoodPoisoned), &["You feel deathly sick"]),
    (Ended(Is::FoodPoisoned), &["You feel cured.  What a relief"]),
    (Ended(Is::Sick), &["You feel cured.  What a relief"]),
    (Started(Is::Stoning), &["You are slowing down"]),
    (Ended(Is::Stoning), &["You feel limber"]),
    (Started(Is::Hasted), &["You are suddenly moving {|much }faster"]),
    (Ended(Is::Hasted), &["You feel yourself slowing down*"]),
    (Ended(Is::WoundedLegs), &["Your {leg feels|legs feel} {|somewhat }better"]),
    (Ended(Is::InPit), &["You {crawl|climb} to the edge of the pit"]),
    (Ended(Is::InBearTrap), &["You finally wriggle free"]),
    (Ended(Is::InWeb), &["You disentangle yourself"]),
    (Ended(Is::Held), &["You pull free from *"]),
    (Note(Notice::Poisoned), &["* {was|were} poisoned", "Ecch - that must have been poisonous"]),
    (Note(Notice::Unaffected), &["The poison doesn't seem to affect you", "You seem unaffected by *", "The {frost doesn't seem cold|fire doesn't feel hot|zap doesn't shock you}", "You feel mildly {chilly|warm}"]),
    (Note(Notice::Feverish), &["You feel feverish"]),
    (Note(Notice::Purified), &["You feel purified"]),
    (Note(Notice::Vomited), &["You vomit"]),
    (Note(Notice::LowHealth), &["* is about to die", "*, your life force is running out"]),
    (Note(Notice::SkillReady), &["You feel more confident in your *skills"]),
    (Note(Notice::SkillAdvanced), &["You are now {more|most} skilled in *"]),
    (Note(Notice::Interrupted), &["You stop {searching|waiting|eating *|opening the tin|digging|studying}"]),
    (Note(Notice::GearDamaged), &["Your * {rusts|rust|corrodes|corrode|smoulders|smoulder|rots|rot}{| further| completely}"]),
    (Hurt(Harm::Acid), &["You are splashed by *", "You're covered in *acid*", "You have a very bad case of stomach acid"]),
    (Hurt(Harm::Explosion), &["You are caught in *"]),
    (Hurt(Harm::Cold), &["You are suddenly very cold", "You're covered in frost"]),
    (Hurt(Harm::Pit), &["You stumble over debris*"]),
    (Hurt(Harm::Stoning), &["You turn to stone"]),
    (Hurt(Harm::Illness), &["You die from your illness"]),
    (Hurt(Harm::Magic), &["You get zapped", "Your {head suddenly aches|brain is on fire}*"]),
    (Hurt(Harm::Fire), &["You are suddenly very hot", "You're on fire"]),
    (Hurt(Harm::Starvation), &["You die from {starvation|hunger and exhaustion}"]),
];

#[rustfmt::skip]
const CHANGES: &[Row] = &[
    (change!(HungerChanged), &["You are beginning to feel {hungry|weak}", "You {feel|only feel} {hungry|weak} now", "Your stomach feels content", "* needs food, badly", "You are getting the munchies", "You feel {hungry|weak}"]),
    (Note(Notice::Starving), &["* needs food, badly", "You are beginning to feel weak"]),
    (change!(EncumbranceChanged), &["Your movements are *", "You rebalance your load.*", "You {stagger under your|can barely move a handspan with this|can't even move a handspan with this} *"]),
    (change!(LevelChanged), &["Welcome {|back }to experience level *", "{Goodbye|Farvel|Fare thee well|Sayonara|Aloha} level *"]),
    (change!(AttributeChanged), &["You feel {|very }{strong|weak|weaker|smart|stupid|wise|foolish|agile|clumsy|tough|fragile|charismatic|repulsive}"]),
    (change!(TraitGained), &["You feel {healthy|especially healthy|quick|stealthy|sensitive|perceptive|wide awake|full of hot air|hardy|a momentary chill|very jumpy|a strange mental acuity}"]),
    (change!(Polymorphed), &["You {turn into|return to} *"]),
    (change!(SpellLearned), &["You {add|learn} *"]),
    (change!(Wore), &["You {are now wearing *|finish your dressing maneuver}", "* - * (on {left|right} *)", "* - * (being worn)"]),
    (change!(TookOff), &["You {were wearing|finish taking off} *"]),
    (change!(Wielded), &["* - * ({weapon in *|wielded})", "You are empty *", "You now wield *"]),
    (Note(Notice::Quivered), &["* - * ({in quiver*|at the ready})"]),
    (change!(PickedUp | ItemChanged), &["* - *"]),
    (change!(Dropped | Sold), &["You {drop|sold} *"]),
    (change!(Bought), &["You bought *"]),
    (change!(ItemRevealed), &["There is {an amber|a black} flash as *", "* on the altar"]),
];

#[rustfmt::skip]
const TRAPS: &[Row] = &[
    (Sprung(Trap::ArrowTrap), &["An arrow shoots out at you"]),
    (Sprung(Trap::DartTrap), &["A little dart shoots out at you"]),
    (Sprung(Trap::FallingRockTrap), &["A trap door in the * opens and * falls on your *"]),
    (Sprung(Trap::SqueakyBoard), &["A board beneath @ squeaks*"]),
    (Sprung(Trap::BearTrap), &["A bear trap closes on your *", "@ is caught in {a|your} bear trap"]),
    (Sprung(Trap::RustTrap), &["A gush of water hits *"]),
    (Sprung(Trap::FireTrap), &["A tower of flame *"]),
    (Sprung(Trap::SpikedPit), &["You land on a set of sharp iron spikes"]),
    (Sprung(Trap::Pit), &["@ {fall|falls} into {a|your} pit"]),
    (Sprung(Trap::Web), &["@ {stumble into|is caught in} {a|your} spider web"]),
    (Sprung(Trap::TrapDoor), &["A trap door opens up under you"]),
    (Sprung(Trap::Hole), &["There's a gaping hole under you"]),
    (Sprung(Trap::LandMine), &["KAABLAMM!!!  @ {triggered|triggers} *"]),
    (Sprung(Trap::RollingBoulderTrap), &["Click! {| }@ {trigger|triggers} *"]),
    (Sprung(Trap::LevelTeleporter), &["You step onto a level teleport trap"]),
    (Sprung(Trap::AntiMagicField), &["You feel your magical energy drain away"]),
    (Note(Notice::AvoidedTrap), &["You escape {a|an|your} *"]),
    (FoundTrap, &["You find {a|an} *"]),
];

#[rustfmt::skip]
const MEALS: &[Row] = &[
    (change!(Ate), &["You finish eating *", "You're finally finished", "You consume *"]),
    (Note(Notice::Taste), &["{This|These} * {tastes|taste|is|are} {terrible|okay|delicious|bland|gamey|stringy|fatty|tough|yummy}", "{That|This} food really hits the spot", "That satiated your *", "Yum*", "Delicious!*"]),
    (Discarded, &["You discard the open tin"]),
    (Note(Notice::OpeningTin), &["You {succeed in opening|easily open} the tin", "The tin {seems easy to open|opens like magic}", "It is not so easy to open this tin", "Using your * you try to open the tin"]),
    (Smelled, &["It smells like *"]),
    (Note(Notice::BadFood), &["Blecch!  {Rotten|Awful} *", "Ulch - that * was tainted*", "You feel {|very }sick"]),
    (Note(Notice::Stuffed), &["You're having a hard time getting all of it down"]),
    (Note(Notice::Resumed), &["You resume *"]),
    (Note(Notice::Fortune), &["This cookie has a scrap of paper inside", "It reads:"]),
];

#[rustfmt::skip]
const OTHERS: &[Row] = &[
    (Note(Notice::Welcome), &["* welcome to NetHack!*", "It is written in the Book of *"]),
    (Note(Notice::EngravingErased), &["You wipe out the message that was *", "The engraving beneath you fades"]),
    (Note(Notice::Dug), &["You dig a {pit in|hole through} the *", "You {make an opening|succeed in cutting away} *"]),
    (Note(Notice::Resumed), &["You continue digging*"]),
    (Opening, &["You start digging*"]),
    (Note(Notice::SensedObjects), &["You detect the presence of objects"]),
    (Note(Notice::SensedMonsters), &["You sense the presence of monsters"]),
    (Note(Notice::FruityTaste), &["This tastes like * juice"]),
    (Note(Notice::PrayerBegan), &["You begin praying to *"]),
    (Note(Notice::PrayerProtected), &["You are surrounded by a shimmering light"]),
    (Freed, &["You finish your prayer"]),
    (Note(Notice::GodPleased), &["You feel that * is {well-pleased|pleased|satisfied|pleased as punch|ticklish|full}"]),
    (Note(Notice::GodAngry), &["You feel that * is {displeased|bummed}", "Thou {hast angered me|must relearn thy lessons|art arrogant, *|hast strayed from the path, *|durst *}"]),
    (Genocided, &["Wiped out all *"]),
    (Note(Notice::Calendar), &["Be careful!  New moon tonight", "You are lucky!  Full moon tonight", "Watch out!  Bad things can happen on *"]),
    (Note(Notice::Exercised), &["You {must have been|haven't been} *"]),
    (Note(Notice::Guilt), &["You {feel like a hypocrite|caitiff|murderer|dishonorably attack the innocent|feel guilty*}"]),
    (Note(Notice::Awe), &["You feel full of awe"]),
    (Note(Notice::Dread), &["You feel full of dread"]),
    (Note(Notice::FoulTaste), &["Yecch!  This stuff tastes like poison"]),
    (Note(Notice::FieryTaste), &["Ooph!  This tastes like *"]),
    (Note(Notice::BlandTaste), &["This tastes like water"]),
    (Note(Notice::OilyTaste), &["That was smooth"]),
    (Note(Notice::Energized), &["Magical energies course through your body"]),
    (Note(Notice::Refreshed), &["Wow!  This makes you feel *"]),
    (Note(Notice::Mapped), &["A map coalesces in your mind"]),
    (Note(Notice::CursesLifted), &["You feel like someone is helping you"]),
];
