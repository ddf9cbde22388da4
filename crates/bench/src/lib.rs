//! What the benchmark and the fit of the ranking's weights share.

pub mod corpora;
