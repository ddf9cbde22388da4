//! Answers the page's questions about a program that has not been run yet: what it takes, and what its tests say.

use crate::base::session::{self, Session};
use crate::base::suite;
use crate::services::specification::has_specification;
use crate::{Host, Refusable};
use faultline_api::{Column, Interface, Request, Signature, Test};

pub(crate) fn interface(request: &Request, host: &Host) -> Refusable<Interface> {
    let mut interface = Interface::default();
    interface.functions = session::functions(request)?;
    interface.entry = signature(request, host);
    interface.input = suite::parse_input(&request.input).unwrap_or_default();
    Ok(interface)
}

/// The request's tests. If the program does not compile, each heading has its plainest sense.
pub(crate) fn tests(request: &Request, host: &Host) -> Refusable<Vec<Test>> {
    Ok(suite::parse_tests(&request.tests, &signature(request, host).unwrap_or_default())?)
}

pub(crate) fn rows(request: &Request, host: &Host, columns: &[Column]) -> Refusable<Vec<Test>> {
    Ok(suite::parse_rows(&request.tests, &signature(request, host).unwrap_or_default(), columns)?)
}

fn signature(request: &Request, host: &Host) -> Option<Signature> {
    let describe = |session: &Session| {
        let mut signature = session.signature();
        signature.is_specified =
            has_specification(session) || session::functions_to_check(request, session.program).len() > 1;
        Ok(signature)
    };
    Session::open(request, host, describe).ok()
}
