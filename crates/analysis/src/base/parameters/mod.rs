//! What a function's text says about its parameters: how long each array is, and which pointers may be null.
//!
//! Reading a user's input and making one up both need these answers, and must agree on them.

pub(crate) mod bounding;
pub(crate) mod extent;
pub(crate) mod required;
pub(crate) mod usage;

pub(crate) use extent::length_parameter;
pub(crate) use usage::{is_read, is_walked};
