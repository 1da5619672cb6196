#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| faxsprite_robustness::story::run(input));
