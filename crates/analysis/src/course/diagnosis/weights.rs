//! What each kind of evidence counts for. `cargo xtask rankings --write` fits these numbers, and writes this file.
//! The manual quotes them.

use faultline_api::Evidence;

pub(super) fn weight(kind: Evidence) -> f64 {
    match kind {
        Evidence::Repair => 5.8,
        Evidence::Earliest => 0.73,
        Evidence::Progress => 1.78,
        Evidence::Output => 2.09,
        Evidence::Warning => 1.4,
        Evidence::Diagnosis => 1.63,
        Evidence::Correction => 0.93,
        Evidence::Spectrum => 1.06,
        Evidence::Slice => 0.43,
        Evidence::Intricacy => 2.54,
    }
}
