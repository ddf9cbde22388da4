//! Any text as a permalink and as a saved analysis. What opens must survive being shared again.
#![no_main]

use faultline_api::link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for request in [link::decode(text), link::from_file(text)].into_iter().flatten() {
        if let Ok(shared) = link::encode(&request) {
            assert_eq!(link::decode(&shared).ok(), Some(request));
        }
    }
});
