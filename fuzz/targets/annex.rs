#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| faxsprite_robustness::annex::run(input));
