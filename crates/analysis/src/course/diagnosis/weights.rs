//! What each kind of evidence counts for. `cargo xtask rankings --write` fits these numbers, and writes this file.
//! The manual quotes them.

use faultline_api::Evidence;

pub(super) fn weight(kind: Evidence) -> f64 {
    match kind {
        Evidence::Repair => 5.77,
        Evidence::Earliest => 0.74,
        Evidence::Progress => 2.08,
        Evidence::Output => 2.05,
        Evidence::Warning => 1.39,
        Evidence::Diagnosis => 1.78,
        Evidence::Correction => 0.8,
        Evidence::Spectrum => 0.99,
        Evidence::Slice => 0.45,
        Evidence::Intricacy => 2.63,
    }
}
