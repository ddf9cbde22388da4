use super::*;

#[test]
fn behaviours_are_named_and_cover_what_they_claim() {
    let postage = |free, code| {
        format!(
            "/*@ behavior free: assumes total {free} 50; ensures \\result == 0;
              behavior paid: assumes total < 50; requires total >= 0; ensures \\result == 4;
              complete behaviors; disjoint behaviors free, paid; */
            int f(int total) {{
                return total {code} 50 ? 0 : 4;
            }}"
        )
    };
    leads_to_the_fault(c, &postage(">=", "«>=¦>»"), "in the behaviour \"free\", the result is 4");
    tells_apart(c, &postage("«>=¦>»", ">="), "no behaviour applies");
    let overlapping =
        "/*@ behavior a: assumes x > 0; behavior b: assumes x «<¦<=» 1; disjoint behaviors; */ void f(int x) {}";
    tells_apart(c, overlapping, "two behaviours apply");
    let tied = "/*@ behavior big: assumes x > 9; */ void f(int x) { x = x / «2¦20»; //@ for big: assert x > 0;\n }";
    tells_apart(c, tied, "x > 0");
    is_refused(c("/*@ behavior a: assumes x > 0; complete behaviors a, b; */ void f(int x) {}"), "no behaviour `b`");
}

#[test]
fn check_asserts_and_admit_assumes() {
    tells_apart(c, "void f(int x) { //@ admit x > «1¦0»;\n //@check x > 1;\n }", "x > 1");
    tells_apart(c, "//@ check ensures positive: \\result > 0;\n int f() { return «1¦0»; }", "\\result > 0");
}

#[test]
fn numbers_keep_their_values() {
    for ty in ["unsigned", "unsigned long"] {
        let report = holds(c(&format!("//@ ensures \\result > -1 && -1 < x;\n {ty} f({ty} x) {{ return x; }}")));
        assert!(report.verdict == Verdict::Holds && !has_caveat(&report, CaveatKind::Inexact));
    }
    let sum = "//@ requires «a < 9 && b < 9¦1»; ensures \\result == a + b;\n unsigned f(unsigned a, unsigned b) { return a + b; }";
    tells_apart(c, sum, "the result is");
    holds(c("//@ ensures \\result == (unsigned char) (x + 1) && \\abs(-x) == x && (1 << 40) > x && ~x < 0;
        int f(unsigned x) { return (x + 1) % 256; }"));
}

#[test]
fn a_chain_mixes_equality_with_one_direction() {
    let source = "//@ requires x <= «100¦101»; ensures \\result == x <= 100;\n int f(int x) { return x; }";
    tells_apart(c, source, "x <= 100");
    is_refused(c("//@ ensures 0 < x > 1;\n void f(int x) {}"), "one direction");
    is_refused(c("//@ ensures 0 < x != 1;\n void f(int x) {}"), "one direction");
}

#[test]
fn valid_gives_exactly_its_cells_and_binds_callers() {
    let last = "/*@ requires n > 0 && \\valid_read(a + (0..n-1)); assigns \\nothing; */ int f(int *a, int n) { return a[n«-1¦»]; }";
    tells_apart(c, last, "index");
    let caller = "//@ requires \\valid(&a[0 .. n - 1]);\n void f(char *a, int n) {}
        int main() { char a[3]; f(«a, 3¦a + 1, 3»); f(0, 0); }";
    tells_apart(c, caller, "\\valid(&a[0 .. n - 1])");
    tells_apart(
        c,
        "//@ requires «\\valid_read¦\\valid»(s);\n void f(char *s) {} int main() { f(\"text\"); }",
        "\\valid(s)",
    );
}

#[test]
fn separated_rules_out_sharing() {
    let pair = "/*@ requires \\valid(a) && \\valid(b) «&& \\separated(a, b)¦»; ensures *a == 1; */ void f(int *a, int *b) { *a = 1; *b = 2; }";
    tells_apart(c, pair, "*a is 2");
    let halves = "//@ requires \\separated(a + (0..1), b + (0..1));\n void f(int *a, int *b) {} int main() { int x[4]; f(x, x + «2¦1»); }";
    tells_apart(c, halves, "\\separated");
    holds(c("//@ ensures *a == 1;\n void f(int *restrict a, int *restrict b) { *a = 1; *b = 2; }"));
}

#[test]
fn assigns_holds_of_functions_and_loops() {
    let field =
        "struct p { int x, y; }; /*@ requires \\valid(p); assigns p->x; */ void f(struct p *p) { p->«x¦y» = 0; }";
    tells_apart(c, field, "writes p->y");
    holds(c(
        "struct p { int x; }; /*@ assigns \\nothing; */ struct p f(int n) { struct p r; int a[2]; a[0] = n; r.x = a[0]; return r; }",
    ));
    let filling = |frame, body| {
        format!(
            "/*@ requires 0 <= n < 4 && \\valid(a + (0..n)); assigns a[0..n]; */
            void f(int *a, int n) {{ int s = 0;
                //@ loop assigns {frame}; loop variant n - i;
                for (int i = 0; i < n; i++) {{ int t = 1; t++;
                    {body} }} }}"
        )
    };
    tells_apart(c, &filling("i, a[0..n-1]", "a[i«¦ + 1»] = 0;"), "writes a[i + 1]");
    tells_apart(c, &filling("i«, s¦»", "s++;"), "line 5 writes s, which line 3 does not allow");
    tells_apart(c, &filling("i, a[0..i-1]", "a[i«¦ + 1»] = 7;"), "changed an element that line 3 does not list");
}

#[test]
fn predicates_and_logic_functions_are_evaluated() {
    let recursive = "//@ logic integer sum{L}(int *a, integer n) = n <= 0 ? 0 : sum(a, n - 1) + \\at(a[n - 1], L);
        //@ logic integer MOST = 3;
        //@ requires 0 <= n <= MOST && \\valid(a + (0..n-1)); ensures \\result == sum(a, n);
        int sum(int *a, int n) { int s = 0;
            for (int i = 0; i < n; i++)
                s += «a[i]¦i»;
            return s; }";
    leads_to_the_fault(c, recursive, "the result is 0, and line 3 wants 1");
    let sorted = "//@ predicate sorted(int *a, integer n) = \\forall integer i, j; 0 <= i < j < n ==> a[i] <= a[j];
        //@ requires \\valid(a + (0..1)); ensures sorted(a, 2); ensures sorted{Pre}(a, 2) ==> a[1] == \\old(a[1]);
        void f(int *a) {
            if (a[0] > a[1])
                a[0] = a[1] «-¦+» 1;
        }";
    leads_to_the_fault(c, sorted, "sorted(a, 2)");
    let folded =
        "//@ requires \\valid(a + (0..1)); ensures \\let n = 1; \\result == \\sum(0, n, \\lambda integer n; a[n])
        //@   + \\numof(0, n, \\lambda integer k; a[k] > 0) * 0 + \\max(n, 0) - \\product(1, 0, \\lambda integer k; 5);
        int f(int *a) { return a[0] + a[«1¦0»]; }";
    leads_to_the_fault(c, folded, "wants");
}

#[test]
fn at_reads_the_state_of_a_label() {
    let doubling = "//@ requires 0 < n < 4 && \\valid(a + (0..n-1));
        void f(int *a, int n) { a[0] = 3;
            //@ loop invariant \\forall integer k; 0 <= k < i ==> a[k] == 2 * \\at(a[k], LoopEntry);
            //@ loop invariant \\forall integer k; i <= k < n ==> a[k] == \\at(a[k], LoopEntry);
            for (int i = 0; i < n; i++)
                a[i] «*¦+»= 2;
        }";
    leads_to_the_fault(c, doubling, "after iteration 1 of the loop, line 3 wants");
    let labelled = "int g; //@ requires 0 <= x < 9;\n void f(int x) { x++; g = x;
        L: x += «2¦3»; g = 0;
        //@ assert x == \\at(x, L) + 2 && \\at(g, L) == \\at(x, Pre) + 1 && \\at(\\at(g, Here), Pre) == 0;\n }";
    leads_to_the_fault(c, labelled, "x is 4");
    is_refused(c("void f(int x) { //@ assert \\at(x, L) > 0;\n L: ; }"), "No label `L`");
}

#[test]
fn ghost_code_may_branch_and_loop() {
    let source = "//@ requires 0 <= n < 4;
        void f(int n) {
            //@ ghost int twice = 0; for (int k = 0; k < n; k++) if (k >= 0) twice += 2;
            int r = n «*¦+» 2;
            //@ assert r == twice;
        }";
    leads_to_the_fault(c, source, "r is 2");
    is_refused(c("int f(int n) { //@ ghost return 1;\n return 0; }"), "where the program goes");
    is_refused(c("void f(int *p) { //@ ghost int *q = p; *q = 1;\n }"), "through a pointer");
}

#[test]
fn a_recursive_call_makes_the_measure_smaller() {
    let source = "//@ requires 0 <= n < 4; decreases n;\n int f(int n) { return n <= 0 ? 0 : f(n«-1¦»); }";
    tells_apart(c, source, "wants n to get smaller");
}

#[test]
fn a_global_that_a_precondition_names_is_an_input() {
    tells_apart(c, "int g; //@ requires g > 0; ensures \\result > 0;\n int f() { return g«¦ - 1»; }", "\\result > 0");
}

#[test]
fn a_global_that_only_a_postcondition_names_is_an_input_if_some_function_writes_it() {
    let ring = "int cells[4], head; void put(int x) { cells[head] = x; }
        //@ requires 0 <= head < 4; ensures \\result == cells[head];\n int first() { return cells[«head¦0»]; }";
    tells_apart(c, ring, "the result is 1");
    let total = "int total; //@ ensures total == x;\n void set(int x) { total «=¦|=» x; }";
    tells_apart(c, total, "total");
    let setting = "int limit = 9; //@ ensures \\result < limit;\n int f() { return «8¦9»; }";
    tells_apart(c, setting, "limit");
    holds(c("int calls; //@ assigns calls; ensures \\result == 1;\n int f() { return ++calls; }"));
}

#[test]
fn a_global_is_an_input_if_a_behaviour_assumes_it_or_an_alias_can_write_it() {
    tells_apart(
        c,
        "int g; /*@ behavior p: assumes g > 0; ensures \\result == 1; */ int f() { return «1¦g <= 0»; }",
        "behaviour \"p\"",
    );
    let table = "int t[2] = {1, 2}; void set(int *p) { «¦p[0] = 7;» } void k() { set(t); }
        //@ requires t[0] > 0; ensures \\result == 1;\n int f() { return t[0]; }";
    tells_apart(c, table, "the result is 2");
}

#[test]
fn frames_cover_ghosts_and_an_open_range_ends_with_its_array() {
    tells_apart(c, "//@ ghost int g;\n //@ assigns «g¦\\nothing»;\n void f() { //@ ghost g = 1;\n }", "writes g");
    let member = "struct s { int a[3]; int n; }; //@ requires \\valid(p); assigns p->a[..];\n void f(struct s *p) { p->«a[2]¦n» = 1; }";
    tells_apart(c, member, "writes p->n");
}

#[test]
fn labels_nest() {
    let source = "int main() { int i = 2, a[3] = {4, 5, 6};\n L: i = «1¦0»; a[1] = 0;\n M: i = 2;
        //@ assert \\at(a[\\at(i, M)], L) == 5;\n }";
    tells_apart(c, source, "is 4");
}

#[test]
fn other_ways_to_write_a_term() {
    for claim in
        ["\\result \\in {1, 3}", "\\result \\in (1..2)", "∃ ℤ k; 0 ≤ k < 2 ∧ \\result ≡ k", "final > 0 ⇒ \\result < 2"]
    {
        tells_apart(c, &format!("//@ requires final > 0; ensures {claim};\n int f(int final) {{ return «1¦4»; }}"), "");
    }
    tells_apart(
        c,
        "//@ requires «\\is_finite(x)¦!\\is_NaN(x)»; ensures \\result == 0;\n float f(float x) { return x - x; }",
        "NaN",
    );
    tells_apart(c, "void f() { int x = «1¦0»;\n //@check x == 1\n }", "x is 0");
}

#[test]
fn what_is_not_checked_is_named() {
    let function = |logic, claim| c(&format!("/*@ {logic} */\n//@ ensures {claim};\n int f(int *a) {{ return 1; }}"));
    is_unchecked(function("lemma l{L}: \\forall int *p, integer n; n < n + 1;", "1"), "`lemma`");
    let axioms =
        "axiomatic A { logic integer h(integer n) reads \\nothing; axiom x: h(0) == 1; logic integer one = 1; }";
    is_unchecked(function(axioms, "h(0) == 1"), "`h`");
    assert_eq!(check(function(axioms, "\\result != one")).verdict, Verdict::Fails);
    is_unchecked(function("inductive even(integer n) { case zero: even(0); } predicate p = even(2);", "p"), "`p`");
    is_unchecked(
        function("predicate same{K, L}(int *p) = \\at(*p, K) == \\at(*p, L);", "same{Pre, Post}(a)"),
        "labels",
    );
    is_unchecked(function("terminates \\true;", "\\initialized(a)"), "`\\initialized`");
    is_unchecked(c("//@ requires \\valid_read(p);\n void f(int *p) { *p = 1; }"), "only for reading");
    is_unchecked(c("//@ requires \\valid(a + (1..2));\n int f(int *a) { return a[0]; }"), "before this range");
    is_unchecked(c("//@ ensures \\result > 0;\n int g(void);\n //@ ensures 1;\n void f() {}"), "`g` has no body");
}

#[test]
fn a_contract_beside_a_directive_is_read() {
    assert_eq!(check(c("#include <stdio.h> //@ ensures \\false;\nvoid f() {}")).verdict, Verdict::Fails);
}
