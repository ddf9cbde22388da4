//! Answers the page's questions about a program that has not been run yet: what it takes, and what its tests say.

use crate::base::session::{self, Session};
use crate::base::suite;
use crate::services::specification::has_specification;
use crate::{Host, Refusable};
use faultline_api::{Column, Interface, Request, Signature, Test};

pub(crate) fn interface(request: &Request, host: &Host) -> Refusable<Interface> {
    let mut interface = Interface::default();
    (interface.functions, interface.entry) =
        match Session::open(request, host, |session| Ok((session.exact_functions(), describe(session)))) {
            Ok((functions, entry)) => (functions, Some(entry)),
            // No session opens while the entry is unclear, which is when the user most needs the list.
            Err(_) => (session::functions(request)?, None),
        };
    interface.input = suite::parse_input(&request.input).unwrap_or_default();
    Ok(interface)
}

/// The request's tests. If the program does not compile, each heading has its plainest sense.
pub(crate) fn tests(request: &Request, host: &Host) -> Refusable<Vec<Test>> {
    Ok(suite::parse_tests(&request.tests, &signature(request, host))?)
}

pub(crate) fn rows(request: &Request, host: &Host, columns: &[Column]) -> Refusable<Vec<Test>> {
    Ok(suite::parse_rows(&request.tests, &signature(request, host), columns)?)
}

fn signature(request: &Request, host: &Host) -> Signature {
    Session::open(request, host, |session| Ok(session.signature())).unwrap_or_default()
}

fn describe(session: &Session) -> Signature {
    let mut signature = session.signature();
    signature.is_specified =
        has_specification(session) || session::functions_to_check(session.request, session.program).len() > 1;
    signature
}
