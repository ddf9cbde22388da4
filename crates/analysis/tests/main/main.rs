//! The engine from outside: a request in, a report out.

mod deviations;
mod inputs;
mod locfaults;
mod messages;
mod picture;
mod steps;
mod support;
