//! NLE's shared library: the functions and variables that quaff uses, and a way to redirect calls.

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_ulong, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::OnceLock;

use super::address::Address;

static LIBRARY: OnceLock<Library> = OnceLock::new();

/// The loaded library.
#[inline]
pub(super) fn game() -> &'static Library {
    LIBRARY.get().expect("a worker loads the library before all else")
}

macro_rules! library {
    (
        variables { $($variable:ident: $size:literal,)* }
        functions { $($function:ident($($argument:ty),*) $(-> $result:ty)?;)* }
    ) => {
        #[allow(non_snake_case, reason = "these are the library's names")]
        pub(super) struct Library {
            handle: Address,
            $(pub(super) $variable: Address,)*
            $(pub(super) $function: extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        fn find_all(handle: Address) -> Result<Library, String> {
            Ok(Library {
                handle,
                $($variable: find_variable(handle, stringify!($variable), $size)?,)*
                // SAFETY: each signature is that of NetHack's headers, in which a small argument is
                // passed as an int.
                $($function: unsafe {
                    std::mem::transmute::<Address, extern "C" fn($($argument),*) $(-> $result)?>(
                        find(handle, stringify!($function))?,
                    )
                },)*
            })
        }
    };
}

// A variable's size is checked, since a struct that has another size has other offsets too.
library! {
    variables {
        WIN_MAP: 4, WIN_MESSAGE: 4, context: 328, dnstair: 5, dnstairs_room: 8, doorindex: 4,
        dungeon_topology: 56, dungeons: 896, flags: 160, ftrap: 8, iflags: 392, invent: 8, lastseentyp: 1680,
        level: 40368, mons: 27504, moves: 8, mvitals: 1143, nroom: 4, nsubroom: 4, obj_descr: 7264,
        objects: 18160, program_state: 44, rl_procs: 408, rnglist: 8288, rooms: 17712,
        spl_book: 360, sstairs: 5, sstairs_room: 8, subrooms: 8, ttyDisplay: 8,
        u: 2392, uball: 8, ubirthday: 8, upstair: 5, upstairs_room: 8, viz_array: 8, viz_rmax: 8,
        viz_rmin: 8, wins: 160, xwaitingforspace: 1,
    }
    functions {
        acurr(c_int) -> i8;
        add_to_minv(Address, Address) -> c_int;
        addinv(Address) -> Address;
        artiname(c_int) -> Address;
        back_to_glyph(c_int, c_int) -> c_int;
        begin_burn(Address, c_int);
        botl_score() -> c_long;
        can_advance(c_int, c_int) -> i8;
        can_reach_floor(c_int) -> i8;
        del_engr_at(c_int, c_int);
        delete_contents(Address);
        delobj(Address);
        deltrap(Address);
        depth(Address) -> i8;
        discover_object(c_int, c_int, c_int);
        dmonsfree();
        docrt();
        doname(Address) -> Address;
        dosounds();
        dovspell() -> c_int;
        encumber_msg() -> c_int;
        engr_at(c_int, c_int) -> Option<Address>;
        fall_asleep(c_int, c_int);
        get_cost_of_shop_item(Address, *mut c_int) -> c_long;
        goto_level(*const [i8; 2], c_int, c_int, c_int);
        initedog(Address);
        m_dowear(Address, c_int);
        make_sick(c_long, *const c_char, c_int, c_int);
        makemon(Address, c_int, c_int, c_int) -> Option<Address>;
        maketrap(c_int, c_int, c_int) -> Option<Address>;
        mksobj(c_int, c_int, c_int) -> Address;
        mon_regen(Address, c_int);
        money_cnt(Option<Address>) -> c_long;
        mongone(Address);
        near_capacity() -> c_int;
        newuhs(c_int);
        nle_start(*mut c_void, *mut c_void, *const c_void) -> Address;
        nle_step(Address, *mut c_void) -> Address;
        nomul(c_int);
        place_object(Address, c_int, c_int);
        pluslvl(c_int);
        polymon(c_int) -> c_int;
        put_saddle_on_mon(Address, Address);
        rn2(c_int) -> c_int;
        rn2_on_display_rng(c_int) -> c_int;
        run_regions();
        set_corpsenm(Address, c_int);
        set_malign(Address);
        set_random(c_ulong, extern "C" fn(c_int) -> c_int);
        set_wear(Option<Address>);
        set_wounded_legs(c_long, c_int);
        setnotworn(Address);
        setuwep(Option<Address>);
        setworn(Address, c_long);
        shop_keeper(c_int) -> Option<Address>;
        skill_name(c_int) -> Address;
        t_at(c_int, c_int) -> Option<Address>;
        u_on_newpos(c_int, c_int);
        undiscover_object(c_int);
        unpaid_cost(Address, c_int) -> c_long;
        useupall(Address);
        vision_reset();
        weight(Address) -> c_int;
    }
}

pub(super) fn open(path: &Path) -> Result<(), String> {
    let name = CString::new(path.as_os_str().as_bytes()).map_err(|cause| cause.to_string())?;
    // SAFETY: the name is a C string. Binding all at once lets `redirect` find every call.
    let handle = Address::of(unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_NOW) });
    // SAFETY: it has no preconditions.
    let cause = || Address::of(unsafe { libc::dlerror() }.cast()).map(Address::text);
    let library = find_all(handle.ok_or_else(|| cause().unwrap_or_default())?)?;
    LIBRARY.set(library).map_err(|_| "it was loaded twice".into())
}

fn find(handle: Address, name: &str) -> Result<Address, String> {
    let symbol = CString::new(name).map_err(|cause| cause.to_string())?;
    // SAFETY: the handle is dlopen's, and the name is a C string.
    let found = unsafe { libc::dlsym(handle.number() as *mut c_void, symbol.as_ptr()) };
    Address::of(found).ok_or_else(|| format!("it has no {name}"))
}

fn find_variable(handle: Address, name: &str, size: u64) -> Result<Address, String> {
    const WITH_SYMBOL: c_int = 1;
    let variable = find(handle, name)?;
    let (mut place, mut symbol) = (std::mem::MaybeUninit::uninit(), null_mut());
    // SAFETY: both pointers are to places of the types that it fills in.
    unsafe { libc::dladdr1(variable.number() as _, place.as_mut_ptr(), &mut symbol, WITH_SYMBOL) };
    match Address::of(symbol).map(|symbol| symbol.get::<libc::Elf64_Sym>(0).st_size) {
        Some(found) if found != size => Err(format!("its {name} has {found} bytes, not {size}")),
        _ => Ok(variable),
    }
}

/// Makes the library call `replacement` wherever it calls the function of this name, be that its
/// own or the C library's. It makes all such calls through one table, which this edits.
pub(super) fn redirect(name: &CStr, replacement: *const ()) -> Result<(), String> {
    // The tags of the table and of the size of its relocations, in the ELF file's dynamic section.
    const TABLE: i64 = 3;
    const RELOCATIONS_SIZE: i64 = 2;
    const RESERVED_SLOTS: usize = 3;

    let (handle, name) = (game().handle, name.to_string_lossy());
    // glibc's handle is the library's `link_map`, which points to the dynamic section.
    let dynamic = handle.follow(16).ok_or("it has no dynamic section")?;
    let entry = |tag: i64| {
        let entries = (0..).map(|index| dynamic.plus(16 * index));
        entries.take_while(|it| it.get::<i64>(0) != 0).find(|it| it.get::<i64>(0) == tag)
    };
    let table = entry(TABLE).and_then(|it| it.follow(8)).ok_or("it has no table of calls")?;
    let slots = entry(RELOCATIONS_SIZE).map_or(0, |it| it.get::<usize>(8) / 24);
    let original = find(handle, &name)?;
    let mut offsets = (0..slots).map(|slot| 8 * (RESERVED_SLOTS + slot));
    let offset = offsets.find(|&offset| table.follow(offset) == Some(original));
    table.set(offset.ok_or_else(|| format!("it does not call {name} by its table"))?, replacement);
    Ok(())
}
