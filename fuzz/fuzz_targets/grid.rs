#![no_main]

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    kata_fuzz::grid(choices);
});
