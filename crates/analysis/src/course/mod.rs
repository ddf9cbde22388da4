//! The top floor: what combines techniques, and what a course needs to set and mark work.

pub(crate) mod diagnosis;
pub(crate) mod exercise;
pub(crate) mod experiment;
pub(crate) mod plant;
