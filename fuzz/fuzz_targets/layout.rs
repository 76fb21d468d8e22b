#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    kata_fuzz::layout(text);
});
