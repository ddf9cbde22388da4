//! Each layer of the solver against an independent one.

mod cases;
mod corrections;
mod examples;
mod paths;
mod preparing;
mod pruning;
mod random;
mod solving;
mod terms;
