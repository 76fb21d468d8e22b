#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    claims::bowling(text);
});
