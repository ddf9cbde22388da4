//! What each kind of evidence counts for. `cargo xtask rankings --write` fits these numbers, and writes this file.

use faultline_api::Evidence;

pub(super) fn weight(kind: Evidence) -> f64 {
    match kind {
        Evidence::Repair => 4.8,
        Evidence::Earliest => 1.0,
        Evidence::Progress => 2.2,
        Evidence::Output => 2.1,
        Evidence::Warning => 1.5,
        Evidence::Diagnosis => 1.9,
        Evidence::Correction => 0.6,
        Evidence::Spectrum => 1.1,
        Evidence::Slice => 0.7,
        Evidence::Intricacy => 2.8,
    }
}
