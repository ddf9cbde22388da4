//! The Web Worker that hosts the engine.

fn main() {
    faultline_web::start_worker();
}
