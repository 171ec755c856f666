//! Listens in on the game's main loop, and keeps it from healing anyone where a scenario says so.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::OnceLock;

use super::address::Address;
use super::creature;
use super::hero::{self, Health};
use super::library::{game, redirect};
use super::windows::SCREEN;

thread_local! {
    pub(super) static HAS_TIME_PASSED: Cell<bool> = const { Cell::new(false) };
    pub(super) static REGENERATES: Cell<bool> = const { Cell::new(true) };
    /// The hero is to be helpless for so many turns, and whether asleep. Set at a prompt, it would
    /// be undone by the next key.
    pub(super) static HELPLESS: Cell<Option<(c_int, bool)>> = const { Cell::new(None) };
    static BEFORE_HEALING: Cell<Health> = Cell::default();
}

static POLL_TERMINAL: OnceLock<extern "C" fn()> = OnceLock::new();

pub(super) fn listen() -> Result<(), String> {
    // Each round of the loop begins by polling the terminal.
    let slot = game().rl_procs.plus(40 + 8 * 3);
    POLL_TERMINAL.get_or_init(|| slot.get(0));
    slot.set(0, begin_round as extern "C" fn());
    // Once a turn the game calls these two, and heals the hero between them.
    redirect(c"run_regions", before_healing as _)?;
    redirect(c"dosounds", after_healing as _)?;
    redirect(c"mon_regen", heal_monster as _)
}

extern "C" fn begin_round() {
    const TOOK_TIME: usize = 56;
    SCREEN.with_borrow_mut(|screen| screen.keys_read = 0);
    HAS_TIME_PASSED.set(HAS_TIME_PASSED.get() || game().context.get::<u8>(TOOK_TIME) != 0);
    match HELPLESS.take() {
        Some((turns, true)) => (game().fall_asleep)(-turns, 1),
        Some((turns, false)) => (game().nomul)(-turns),
        None => {}
    }
    POLL_TERMINAL.get().inspect(|poll| poll());
}

extern "C" fn before_healing() {
    (game().run_regions)();
    SCREEN.with_borrow_mut(|screen| screen.note_health());
    BEFORE_HEALING.set(hero::health());
}

extern "C" fn after_healing() {
    let (before, now) = (BEFORE_HEALING.get(), hero::health());
    if !REGENERATES.get() && now.hp > before.hp && (Health { hp: before.hp, ..now }) == before {
        game().u.set(hero::hp_field(), before.hp);
    }
    SCREEN.with_borrow_mut(|screen| screen.note_health());
    (game().dosounds)();
}

extern "C" fn heal_monster(monster: Address, digests: c_int) {
    let hp: i32 = monster.get(creature::field::HP);
    (game().mon_regen)(monster, digests);
    if !REGENERATES.get() {
        monster.set(creature::field::HP, hp);
    }
}
