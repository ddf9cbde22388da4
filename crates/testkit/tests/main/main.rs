//! The interpreter against gcc and Java, and the generator against its own promises.

mod compilers;
mod course;
mod dialects;
mod effects;
mod generated;
mod handwritten;
mod heap;
mod library;
mod library_calls;
mod native;
mod objects;
mod patching;
mod quick;
mod sanitizer;
