//! Fuzzes the JSON reader, with replay and writing.
#![no_main]

#[path = "../exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::read_and_replay(&[b"{\"format_version\":1,", bytes].concat());
});
