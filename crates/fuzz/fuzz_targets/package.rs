#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| _ = sandtable_fuzz::targets::package(input));
