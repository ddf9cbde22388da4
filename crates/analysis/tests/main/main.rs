//! The engine from outside: a request in, a report out.

mod bugassist;
mod deviations;
mod diagnosis;
mod inputs;
mod locfaults;
mod messages;
mod picture;
mod steps;
mod repair;
mod support;
