//! Layouts are checked by their geometry, on generated graphs, and files by reading them back.

mod files;
mod generate;
mod layouts;
mod tex;
