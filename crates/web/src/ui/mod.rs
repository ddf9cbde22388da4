//! The pieces that every view is built from. Their styles are in `www/styles`.

mod button;
mod fields;
mod icon;
mod lists;
mod overlay;
mod picker;
mod plot;
mod spot;
mod term;
pub(crate) mod words;

pub(crate) use button::Button;
pub(crate) use fields::{Choice, LinesField, NumberField, ParsedField, TextField, Toggle};
pub(crate) use icon::{Icon, Mark};
pub(crate) use lists::{Ranking, Section, place, ranked_line, use_shown};
pub(crate) use overlay::{Dialog, Menu};
pub(crate) use picker::Picker;
pub(crate) use plot::{Axis, Plot, Series};
pub(crate) use spot::Spot;
pub(crate) use term::Term;
