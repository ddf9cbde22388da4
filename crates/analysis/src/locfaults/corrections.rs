use super::{failing::Failing, walk::Walk};
use faultline_solver::{Budget, Exhausted};
pub(super) struct Ended {
    pub(super) misprint: Option<faultline_ir::SiteId>,
}
pub(super) fn enumerate(
    _: &Failing,
    _: &Walk,
    _: &Budget,
    _: usize,
    _: &mut dyn FnMut(faultline_api::Mcs),
) -> Result<Ended, Exhausted> {
    Ok(Ended { misprint: None })
}
