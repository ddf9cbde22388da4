use faultline_syntax::Dialect::{C, Java};

use crate::show::check;

#[test]
fn an_else_belongs_to_the_nearest_if_and_ladders_are_flat() {
    check(C, "if (a) if (b) x; else y;", "if[a:if[b:x else:y]]");
    check(C, "if (a) x; else if (b) y; else (z)++;", "if[a:x b:y else:(PostAdd z)]");
}

#[test]
fn what_only_looks_like_a_mistake() {
    check(C, "if (a) then++;", "if[a:(PostAdd then)]");
    check(Java, "Scanner\n  in = null;", "in:Scanner=Null");
}

#[test]
fn loops() {
    check(Java, "for (i = 0, j = 1; ; i++, j--) ;", "for[(, (= i 0) (= j 1));;(, (PostAdd i) (PostSub j)) ;]");
    check(Java, "out: for (final int[] r : m) continue out;", "out:each[r m continue[out]]");
    check(C, "do x; while (y); while (1) goto end; end:", "do[y x] while[1 goto[end]] end:;");
}

#[test]
fn switches() {
    check(C, "switch (x) { case 1: case A: y; break; default: ; }", "switch[x case[1] case[A] y break[] case[] ;]");
    check(
        Java,
        "switch (x) { case 1, 2 -> f(); default -> {} }",
        "switch[x case[1] case[2] f() break[] case[] {} break[]]",
    );
    check(Java, "switch (x) { case (A) -> f(); }", "switch[x case[A] f() break[]]");
}

#[test]
fn contracts_among_statements() {
    check(Java, "//@ assume a; assert b\nassert c : \"why\";", "assume[a] assert[b] assert[c]");
    check(Java, "if (a) //@ assert b;\n f();", "if[a:{assert[b] f()}]");
    check(Java, "//@ assert a &&\n//@   b; // why", "assert[(And a b)]");
    check(Java, "//@Override\n/*@ non_null @*/ int x; //@ see above", "x:i32");
}

#[test]
fn an_invariant_finds_its_loop() {
    check(Java, "//@ loop_invariant p;\n//@ decreases n;\nl: while (a) {}", "l:while[a inv:p {}]");
    check(
        C,
        "/*@ loop invariant p; loop assigns i, a[0..n]; loop invariant q; */ while (a);",
        "while[a inv:p inv:q ;]",
    );
    check(C, "while (a) /*@ loop invariant p; */ {}", "while[a inv:p {}]");
    check(C, "while (a) /*@ loop invariant p; */ while (b);", "while[a while[b inv:p ;]]");
}

#[test]
fn a_preprocessed_assert() {
    check(C, "__extension__ ({ if (x) ; else fail(__func__, __LINE__); });", r#"({if[x:; else:fail("f" 2)]})"#);
}
