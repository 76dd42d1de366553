#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    sandtable_fuzz_targets::package(input);
});
