//! Formats, and the corners that the generator does not reach.

use crate::compilers::{Trial, compare, is_installed};
use faultline_ir::Dialect;

macro_rules! trial {
    ($name:literal, $stdin:expr) => {
        Trial { name: $name.into(), source: include_str!(concat!("../programs/", $name)).into(), stdin: $stdin.into() }
    };
}

#[test]
fn c_programs_print_what_gcc_makes_them_print() {
    let input = "12 -7,x 0x1f 017 ff 123456 2.5e1 -.5 word 3:4 99999999999 skip 8 1.5 65 7 A 50% oops\nrest";
    if is_installed(Dialect::C) {
        let trials = [
            trial!("printf.c", ""),
            trial!("scanf.c", input),
            trial!("streams.c", &format!("1,,{},-5\n7 8\n", "9".repeat(130))),
            trial!("streams.c", "\n7 8"),
            trial!("untyped.c", ""),
            trial!("order.c", ""),
            trial!("corners.c", ""),
            trial!("platform.c", "-0x1.8p3 0x.ffffffffffffffffffp-2"),
        ];
        compare(Dialect::C, &trials);
    }
}

#[test]
fn java_programs_print_what_java_makes_them_print() {
    let input = "12 +7\n-9000000000 2.5 1e3 TRUE 100 -5 1,234 1 2 3 inf 4.5";
    if is_installed(Dialect::Java) {
        compare(
            Dialect::Java,
            &[trial!("Formats.java", input), trial!("Corners.java", ""), trial!("Statics.java", "")],
        );
    }
}
