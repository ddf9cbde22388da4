//! Spectrum ranking: the lines that failing runs cover, and passing runs do not, are the suspects.

mod lines;

pub(crate) use lines::{executable_lines, of_trials};
