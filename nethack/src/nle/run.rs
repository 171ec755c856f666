//! Starting the game, pressing its keys, and learning how it ended.

use std::collections::BTreeMap;

use quaff_protocol::Harm;

use super::address::Address;
use super::arrays::Exchange;
use super::files;
use super::hero;
use super::library::game;
use super::turns::HAS_TIME_PASSED;

/// NLE's default options. With others, a seed could give another game, or need other keys.
const OPTIONS: &str = "autopickup,color,disclose:+i +a +v +g +c +o,mention_walls,nobones,\
    nocmdassist,nolegacy,nosparkle,pickup_burden:unencumbered,pickup_types:$?!/,runmode:teleport,\
    showexp,showscore,time";

/// `nle_settings`.
#[repr(C)]
struct Settings {
    folder: [u8; 4096],
    score_prefix: [u8; 4096],
    options: [u8; 32768],
    wizard_kit: [u8; 4096],
    spawns_monsters: i32,
    recording_name: [u8; 4096],
    seeds: [u64; 2],
    reseeds: bool,
    uses_seeds: bool,
    level_seed: u64,
    uses_level_seed: u64,
    fixes_moon: bool,
    calendar_seed: u64,
    uses_calendar_seed: bool,
}

const _: () = assert!(size_of::<Settings>() == 49224);

fn padded<const N: usize>(text: &str) -> [u8; N] {
    let mut bytes = [0; N];
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    bytes
}

/// The game takes some hidden facts, such as the prices of glass, from the time at which it began.
pub(crate) fn birthday(seed: u64) -> i64 {
    1_000_000_000 + (seed % 1_000_000_000) as i64
}

/// The one game of this process.
pub(crate) struct Run {
    context: Address,
    exchange: *mut Exchange,
    pressed: Vec<u8>,
}

/// How the game ended, by its own log.
pub(crate) struct End {
    pub(crate) way: Way,
    /// Such as "killed by a jackal, while fainted from lack of food".
    pub(crate) cause: String,
    pub(crate) score: Option<u32>,
}

pub(crate) enum Way {
    /// With the harm, where the game tells it.
    Died(Option<Harm>),
    Quit,
    Escaped,
    Ascended,
}

impl Way {
    fn numbered(how: i32) -> Self {
        use Harm::*;
        const DEATHS: [Harm; 10] =
            [Choking, Poison, Starvation, Drowning, Fire, Lava, Other, Stoning, Sliming, Genocide];
        match how {
            13 => Self::Quit,
            14 => Self::Escaped,
            15 => Self::Ascended,
            _ => Self::Died(DEATHS.get((how as usize).wrapping_sub(1)).copied()),
        }
    }
}

impl Run {
    /// Runs until the game first wants a key. `character` is such as `val-hum-neu-fem`.
    pub(crate) fn start(seed: u64, character: &str, spawns: bool, has_arrays: bool) -> Self {
        let settings = Box::new(Settings {
            folder: padded(files::FOLDER),
            score_prefix: padded(""),
            options: padded(&format!("{OPTIONS},name:Agent-{character}")),
            wizard_kit: padded(""),
            spawns_monsters: spawns.into(),
            recording_name: padded(""),
            seeds: [seed; 2],
            reseeds: false,
            uses_seeds: true,
            level_seed: 0,
            uses_level_seed: 0,
            fixes_moon: true,
            calendar_seed: seed.wrapping_add(1),
            uses_calendar_seed: true,
        });
        let (exchange, settings) = (Exchange::allocate(has_arrays), &raw const *settings);
        let context = (game().nle_start)(exchange.cast(), std::ptr::null_mut(), settings.cast());
        game().ubirthday.set(0, birthday(seed));
        Self { context, exchange, pressed: Vec::new() }
    }

    fn exchange(&self) -> &Exchange {
        // SAFETY: it is never freed, and the game writes to it only within `press`.
        unsafe { &*self.exchange }
    }

    /// Runs until the game wants the next key. After its end, nothing happens.
    pub(crate) fn press(&mut self, key: u8) {
        if !self.has_exited() {
            self.pressed.push(key);
            // SAFETY: as in `exchange`.
            unsafe { (*self.exchange).key = key.into() };
            (game().nle_step)(self.context, self.exchange.cast());
        }
    }

    pub(crate) fn pressed(&self) -> &[u8] {
        &self.pressed
    }

    /// Whether a command has used up a move of the hero's since the last call.
    pub(crate) fn take_time_passed(&mut self) -> bool {
        HAS_TIME_PASSED.take()
    }

    /// From then on the game only shows its closing screens. Its memory can still be read.
    pub(crate) fn is_over(&self) -> bool {
        game().program_state.get::<i32>(0) != 0 || self.has_exited()
    }

    /// From then on its memory is freed.
    pub(crate) fn has_exited(&self) -> bool {
        self.exchange().is_done != 0
    }

    /// It is logged when the game exits.
    pub(crate) fn end(&self) -> End {
        let log =
            String::from_utf8_lossy(&files::read("xlogfile").unwrap_or_default()).into_owned();
        let fields: BTreeMap<_, _> =
            log.trim().split('\t').flat_map(|it| it.split_once('=')).collect();
        let meanwhile = fields.get("while").map(|state| format!(", while {state}"));
        End {
            way: Way::numbered(self.exchange().how_done),
            cause: fields.get("death").unwrap_or(&"").to_string() + &meanwhile.unwrap_or_default(),
            score: fields.get("points").and_then(|points| points.parse().ok()),
        }
    }

    pub(crate) fn picks_up_by_itself(&self) -> bool {
        game().flags.get::<u8>(23) != 0
    }

    /// Whether keys have turned on the mode in which the hero cannot die.
    pub(crate) fn is_in_explore_mode(&self) -> bool {
        game().flags.get::<u8>(11) != 0
    }

    /// Gives the game new dice, for play and for hallucination.
    pub(crate) fn reseed(&mut self, seed: u64) {
        (game().set_random)(seed, game().rn2);
        (game().set_random)(seed, game().rn2_on_display_rng);
    }

    /// Sums up the state of the dice, the count of all that has been made, and the hero's needs.
    /// Games that differ in anything soon differ in these.
    pub(crate) fn digest(&self) -> u64 {
        let dice = [0, 4144].map(|offset| game().rnglist.plus(offset));
        let counters = dice.into_iter().flat_map(|dice| {
            let [a, b, c] = dice.get::<[u64; 3]>(4120);
            [dice.get::<u32>(16).into(), a, b, c]
        });
        let [made, nutrition]: [u32; 2] =
            [game().context.get(0), game().u.get(hero::field::NUTRITION)];
        let figures = [made, nutrition, hero::turn(), hero::health().hp as u32].map(u64::from);
        let mix =
            |sum: u64, word: u64| (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        counters.chain(figures).fold(0, mix)
    }

    /// NLE's arrays, without what a terminal would not show. There are none unless `start` was
    /// asked for them.
    pub(crate) fn arrays(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.exchange().masked_arrays()
    }
}
