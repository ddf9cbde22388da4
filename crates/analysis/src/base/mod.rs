//! The lowest floor: the session that every analysis runs in, the user's tests, and words for reports.

pub(crate) mod parameters;
pub(crate) mod session;
pub(crate) mod suite;
pub(crate) mod trial;
pub(crate) mod words;

pub(crate) use faultline_api::order;
