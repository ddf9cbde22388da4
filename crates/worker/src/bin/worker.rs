//! The Web Worker that a visit starts with. It has only what the main job needs, which keeps the first load small.

fn main() {
    faultline_worker::start(faultline_analysis::answer_main_job);
}
