//! Any text as the tests of a run.
#![no_main]

use faultline_api::Request;

libfuzzer_sys::fuzz_target!(|text: &str| faultline_fuzz::run(Request { tests: text.into(), ..Request::default() }));
