//! What the targets for inputs and tests share.

use std::time::Duration;

use faultline_analysis::{Host, analyse};
use faultline_api::{Request, Technique};

/// A parameter of each kind, and no loop, so that the time goes to reading and matching values.
const PROGRAM: &str = "struct point { int x; float y; };
    long f(int x, double y, int a[], int n, char *s, struct point p) { int c; scanf(\"%d\", &c); return x + c; }";

/// Runs that program on the request's input or tests. A refusal is a good answer; only a panic or a hang is not.
pub fn run(request: Request) {
    let request = Request { source: PROGRAM.into(), file_name: "f.c".into(), technique: Technique::Run, ..request };
    let _ = analyse(&request, &Host { clock: || Duration::ZERO, events: &|_| {} });
}
