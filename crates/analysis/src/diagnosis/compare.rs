use crate::{Refusable, session::Session};
pub(crate) fn compare(_: &Session, _: &faultline_api::CompareOptions) -> Refusable<faultline_api::CompareReport> { Err(Vec::new()) }
