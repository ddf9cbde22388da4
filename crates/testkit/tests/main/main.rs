//! The interpreter against gcc and Java, and the generator against its own promises.

mod compilers;
mod course;
mod dialects;
mod effects;
mod generated;
mod handwritten;
mod heap;
mod library;
mod native;
mod quick;
mod sanitizer;
