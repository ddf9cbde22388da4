//! The Web Worker that a visit starts with. It has only what the main job needs, which keeps the first load small.

fn main() {
    faultline_web::start_worker(faultline_analysis::answer_main_job);
}
