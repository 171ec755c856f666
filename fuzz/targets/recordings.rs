#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| quaff_fuzz::recordings(input));
