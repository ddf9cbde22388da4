//! The Web Worker that has every technique. The page turns to it when first it needs one.

fn main() {
    faultline_worker::start(|request, query, host| Some(faultline_analysis::answer(request, query, host)));
}
