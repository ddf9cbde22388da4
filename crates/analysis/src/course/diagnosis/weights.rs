//! What each kind of evidence counts for. `cargo xtask rankings --write` fits these numbers, and writes this file.

use faultline_api::Evidence;

pub(super) fn weight(kind: Evidence) -> f64 {
    match kind {
        Evidence::Repair => 5.81,
        Evidence::Earliest => 0.87,
        Evidence::Progress => 1.91,
        Evidence::Output => 2.12,
        Evidence::Warning => 1.51,
        Evidence::Diagnosis => 1.97,
        Evidence::Correction => 0.62,
        Evidence::Spectrum => 1.06,
        Evidence::Slice => 0.42,
        Evidence::Intricacy => 2.61,
    }
}
