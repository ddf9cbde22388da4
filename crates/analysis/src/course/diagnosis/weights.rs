//! What each kind of evidence counts for. `cargo xtask rankings --write` fits these numbers, and writes this file.
//! The manual quotes them.

use faultline_api::Evidence;

pub(super) fn weight(kind: Evidence) -> f64 {
    match kind {
        Evidence::Repair => 5.8,
        Evidence::Earliest => 0.86,
        Evidence::Progress => 1.98,
        Evidence::Output => 2.12,
        Evidence::Warning => 1.43,
        Evidence::Diagnosis => 1.92,
        Evidence::Correction => 0.7,
        Evidence::Spectrum => 1.09,
        Evidence::Slice => 0.45,
        Evidence::Intricacy => 2.48,
    }
}
