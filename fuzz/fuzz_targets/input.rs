//! Any text as the input of a run.
#![no_main]

use faultline_api::Request;

libfuzzer_sys::fuzz_target!(|text: &str| faultline_fuzz::run(Request { input: text.into(), ..Request::default() }));
