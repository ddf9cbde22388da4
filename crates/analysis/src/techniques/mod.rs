//! One folder for each technique, to be read beside its paper.
//!
//! A technique uses the services and the base, but never another technique. Where it needs one, its caller hands it in.

pub(crate) mod bugassist;
pub(crate) mod delta;
pub(crate) mod guided;
pub(crate) mod invariants;
pub(crate) mod locfaults;
pub(crate) mod mutation;
pub(crate) mod oracles;
pub(crate) mod races;
pub(crate) mod repair;
pub(crate) mod slicing;
pub(crate) mod spectrum;
pub(crate) mod states;
