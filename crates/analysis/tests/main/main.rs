//! The engine from outside: a request in, a report out.

mod bugassist;
mod check;
mod deviations;
mod diagnosis;
mod exercises;
mod inputs;
mod lessons;
mod invariants;
mod locfaults;
mod messages;
mod picture;
mod plant;
mod steps;
mod repair;
mod support;
