//! The lengths, the sharing and the nulls that a search considers, and what its verdict says of the rest.

use crate::check::{check, failing};
use crate::support::*;
use faultline_api::*;

/// What a verdict that finds no failure assumes of the arguments.
#[track_caller]
fn assumed(request: Request) -> Vec<String> {
    let report = check(Request { unwind: Some(4), ..request });
    assert!(matches!(report.verdict, Verdict::Holds | Verdict::HoldsWithinBound), "{}", report.summary);
    let is_of_shapes = |caveat: &Caveat| matches!(caveat.kind, CaveatKind::Lengths | CaveatKind::References);
    report.caveats.into_iter().filter(is_of_shapes).map(|caveat| caveat.text).collect()
}

const NOTHING: [&str; 0] = [];
const SWAP: &str = "//@ ensures *a == \\old(*b) && *b == \\old(*a);
void swap(int *a, int *b) { *a ^= *b; *b ^= *a; *a ^= *b; }";

#[test]
fn two_parameters_may_be_the_same_object() {
    assert_eq!(failing(c(SWAP)), "a = [1], b = a");
    let clears =
        "void f(int[] a, int[] b) { if (a.length > 0 && b.length > 0) { a[0] = 1; b[0] = 0; assert a[0] == 1; } }";
    assert_eq!(failing(java(clears)), "a = [0], b = a");
    assert_eq!(failing(c("void f(char *s, char *t) { assert(s != t); }")), r#"s = "", t = s"#);
    let three = "void f(int *a, int *b, int *c) { assert(a != c || b != c); }";
    assert_eq!(failing(c(three)), "a = [0], b = a, c = a");
    assert_eq!(failing(c("void f(int *p, int a[2]) { a[0] = 0; *p = 1; assert(!a[0]); }")), "p = a, a = [0, 0]");
}

#[test]
fn sharing_is_not_proved_away_by_induction() {
    let source = "//@ requires a.length > 40 && b.length > 0;
        void f(int[] a, int[] b, int n) { a[0] = 0; for (int i = 0; i < n; i++) b[0] = 1; assert a[0] == 0; }";
    assert_ne!(check(Request { unwind: Some(2), ..java(source) }).verdict, Verdict::Holds);
}

#[test]
fn distinct_objects_are_tried_first() {
    let source = "void f(int[] a, int[] b) { assert a != b; assert a.length < 3 || a[2] * 3 != 999; }";
    assert_eq!(failing(java(source)), "a = [0, 0, 333], b = []");
}

#[test]
fn objects_are_distinct_where_the_program_says_so() {
    assert_eq!(assumed(c(&format!("//@ requires a != b;\n{SWAP}"))), NOTHING);
    assert_eq!(assumed(c("void f(int *a, long *b) { *a = 1; *b = 2; assert(*a == 1); }")), NOTHING);
    let by_value = "struct P { int x; }; void f(struct P p, struct P *q) { q->x = 1; p.x = 2; assert(q->x == 1); }";
    assert_eq!(assumed(c(by_value)), NOTHING);
}

#[test]
fn separated_and_restrict_keep_objects_apart() {
    assert_eq!(assumed(c(&format!("//@ requires \\separated(a, b);\n{SWAP}"))), NOTHING);
    assert_eq!(assumed(c(&format!("//@ requires a != b;\n//@ assigns *a, *b;\n{SWAP}"))), NOTHING);
    assert_eq!(assumed(c(&SWAP.replace("int *b", "int *restrict b"))), NOTHING);
    let copy = |separated: &str| {
        c(&format!(
            "/*@ requires \\valid(a + (0..n-1)) && \\valid(b + (0..n-1)) && \\separated({separated});
                ensures \\forall integer k; 0 <= k < n ==> b[k] == \\old(a[n-1-k]); */
            void f(int *a, int *b, int n) {{ for (int i = 0; i < n; i++) b[i] = a[n-1-i]; }}"
        ))
    };
    assert_eq!(assumed(copy("a + (0..n-1), b + (0..n-1)")), NOTHING);
    assert_eq!(assumed(copy("a, b")), ["No input was tried in which `a` and `b` overlap in part."]);
    assert!(failing(copy("a, b + 1")).ends_with("b = a, n = 2"));
}

#[test]
fn a_pointer_type_may_have_a_name_of_its_own() {
    assert_eq!(failing(c("typedef int *Cell; void f(Cell a, Cell b) { assert(a != b); }")), "a = [0], b = a");
}

#[test]
fn valid_gives_exactly_its_cells() {
    let f = |requires: &str, body: &str| c(&format!("//@ requires {requires};\nint f(int *a, int n) {{ {body} }}"));
    assert_eq!(assumed(f("n > 0 && \\valid(a + (0..n-1))", "return a[n - 1];")), NOTHING);
    assert_eq!(failing(f("n > 0 && \\valid(a + (0..n-2))", "return a[n - 1];")), "a = [], n = 1");
    assert_eq!(assumed(f("n >= 0 && \\valid(a + (0..n))", "return a[n];")), NOTHING);
    assert_eq!(failing(f("\\valid(a + (0..n-1))", "assert(n * 3 != -999); return 0;")), "a = [], n = -333");
    assert_eq!(failing(f("\\valid(a)", "return n == 2 ? a[n - 1] : 0;")), "a = [0], n = 2");
    let either = "n < 0 || \\valid(a + (0..n))";
    assert_eq!(assumed(f(either, "return n < 1 ? 0 : a[n - 1] ^ a[n];")), NOTHING);
    assert_eq!(failing(f(either, "return n != 1 ? 0 : a[n - 1] ^ a[n + 1];")), "a = [0, 0], n = 1");
}

#[test]
fn a_nullable_array_may_be_null() {
    assert_eq!(failing(java("int f(/*@ nullable @*/ int[] a) { return a.length; }")), "a = null");
    assert_eq!(assumed(java("int f(/*@ nullable @*/ int[] a) { return a == null ? 0 : a.length; }")), NOTHING);
    assert_eq!(assumed(java("int f(int[] a) { return a.length; }")), NOTHING);
}

#[test]
fn an_input_with_a_shared_object_is_run_and_explained() {
    for input in ["a = [5], b = a", "b = [5], a = b", r#"{"a": [5], "b": "a"}"#, r#"{"a": [5], "b": {"same as": "a"}}"#]
    {
        assert!(!runs(given(c(SWAP), input))[0].passed, "{input}");
    }
    assert_eq!(table(&locate(&given(c(SWAP), "a = [5], b = a"))).len(), 1);
    let text = runs(given(c("int f(char *s, char *t) { return s == t; }"), r#"s = "x", t = "s""#));
    assert_eq!(text[0].result, Some(0.into()));
    let refused = |input| refusal(&given(c("void f(int *a, int *b, long *c, int n) {}"), input));
    assert_eq!(refused("a = b, b = a, c = [], n = 0"), "`a` leads only to other names. Give one of them a value.");
    assert!(refused("a = [], b = [], c = a, n = 0").contains("of its own type, and `a` is not one"));
    assert!(refused("a = [], b = [], c = [], n = a").contains("`n` is no array or pointer"));
}

#[test]
fn an_integer_is_a_length_where_it_bounds_the_indices() {
    for function in [
        "int f(int a[], int n) { int s = 0; for (int i = 0; i < n; i++) s ^= a[i]; return s; }",
        "int f(int n, int k, int a[]) { int s = k; for (int i = n - 1; i >= 0; i--) s ^= a[i]; return s; }",
        "int f(int *a, int k, int n) { for (int *p = a; p < a + n; p++) if (*p == k) return 1; return 0; }",
        "int f(int *a, int n) { int s = 0; while (n-- > 0) s ^= *a++; return s; }",
        "int f(int *a, int n) { return n <= 0 ? 0 : *a ^ f(a + 1, n - 1); }",
        "int f(int a[], int k, int n) { return k >= 0 && k < n ? a[k] : 0; }",
        "//@ requires 0 <= k <= n;\nvoid f(int a[], int k, int n) { for (int i = 0; i < k; i++) assert(a[n-1-i] | 1); }",
        "int last(int m, int *b) { return m > 0 ? b[m - 1] : 0; }\nint f(int *a, int n) { return last(n, a); }",
        "int f(int a[], int k, int n) { int low = 0, high = n; while (low < high) {
            int mid = low + (high - low) / 2; if (a[mid] < k) low = mid + 1; else high = mid; } return low; }",
    ] {
        let assumed = assumed(Request { entry: "f".into(), ..c(function) });
        assert_eq!(assumed, ["`n` is taken for the length of `a`, as it bounds the indices."], "{function}");
    }
}

#[test]
fn any_other_integer_is_free() {
    let shift = "//@ ensures \\result >= 0;\nint f(char s[], int shift) { return s[0] == 'a' ? shift : 0; }";
    assert_eq!(failing(c(shift)), r#"s = "a", shift = -1"#);
    assert!(refusal(&given(c(shift), r#"s = "a""#)).starts_with("`shift` has no value"));
    let finds = "int f(char *s, int k) { for (int i = 0; s[i]; i++) if (i == k) return 1; return 0; }";
    assert_eq!(assumed(c(finds)), ["A 0 is taken to end `s`."]);
}

#[test]
fn a_pointer_that_no_callee_indexes_leads_to_one_value() {
    let source = "int get(int *p) { return *p; }\nint f(int *p) { return get(p); }";
    assert_eq!(assumed(Request { entry: "f".into(), ..c(source) }), NOTHING);
}

#[test]
fn a_declaration_gives_exactly_its_cells() {
    assert_eq!(failing(c("int f(int a[2], int i) { return i == 1 || i == 2 ? a[i] : 0; }")), "a = [0, 0], i = 2");
    assert_eq!(assumed(c("int f(int a[5]) { return a[4]; }")), NOTHING);
    assert_eq!(failing(c("int f(int n, int a[n]) { return n == 2 ? a[n] : 0; }")), "n = 2, a = [0, 0]");
    assert_eq!(assumed(c("int f(int n, int a[n + 1]) { return n < 0 ? 0 : a[n]; }")), NOTHING);
    let grid = |index| c(&format!("int f(int r, int c, int a[r * c]) {{ return r == 2 && c == 3 ? a[{index}] : 0; }}"));
    assert_eq!(assumed(grid(5)), NOTHING);
    assert_eq!(failing(grid(6)), "r = 2, c = 3, a = [0, 0, 0, 0, 0, 0]");
    assert_eq!(
        assumed(c("int f(int r, int c, int m[r][c]) { return r > 0 && c > 0 ? m[r - 1][c - 1] : 0; }")),
        NOTHING
    );
    assert_eq!(assumed(c("int f(char s[4]) { return strlen(s); }")), ["A 0 is taken to end `s`."]);
    assert_eq!(failing(c("void f(char s[1]) { assert(s[0] != 'x'); }")), "s = [120]");
    assert_eq!(runs(given(c("int f(int n, int a[n]) { return n; }"), "a = [7, 8]"))[0].result, Some(2.into()));
}

#[test]
fn a_constant_index_gives_only_the_least_length() {
    let last = |result| {
        java(&format!(
            "//@ requires a[1] == 77;\n//@ ensures \\result == a[a.length - 1];\nint f(int[] a) {{ return {result}; }}"
        ))
    };
    assert_eq!(failing(last("0")), "a = [0, 77]");
    assert_eq!(failing(last("a[1]")), "a = [0, 77, 0]");
    assert_eq!(failing(java("//@ requires a.length == 0 || a[0] > 0;\nint f(int[] a) { return a[0]; }")), "a = []");
}

#[test]
fn a_greatest_length_ends_the_search() {
    let source = "//@ requires a.length <= 2;\n//@ ensures (\\forall int k; 0 <= k && k < a.length; a[k] == 0);
        void f(int[] a) { for (int i = 0; i < a.length; i++) a[i] = 0; }";
    assert_eq!(check(java(source)).verdict, Verdict::Holds);
    assert_eq!(check(java(&source.replace("i < a.length", "i < a.length && i < 1"))).verdict, Verdict::Fails);
}

#[test]
fn rows_may_differ_in_length() {
    let given_rows =
        "//@ requires m.length == 2 && m[0].length == 2 && m[1].length == 3;\nvoid f(int[][] m) { assert false; }";
    assert_eq!(failing(java(given_rows)), "m = [[0, 0], [0, 0, 0]]");
    let sums = |row| {
        java(&format!(
            "int f(int[][] m) {{ int s = 0;
            for (int i = 0; i < m.length; i++) for (int j = 0; j < m[{row}].length; j++) s ^= m[i][j]; return s; }}"
        ))
    };
    assert_eq!(failing(sums("0")), "m = [[0], []]");
    assert_eq!(assumed(sums("i")), NOTHING);
    let words = "int f(char **w, int n) { int s = 0; for (int i = 0; i < n; i++) s ^= strlen(w[i]); return s; }";
    assert_eq!(assumed(c(words))[1], "A 0 is taken to end each row of `w`.");
    let grid = "void f(int **m, int r, int c) { for (int i = 0; i < r; i++) for (int j = 0; j < c; j++) assert(m[i][j] | 1); }";
    assert_eq!(assumed(c(grid))[1], "`c` is taken for the length of each row of `m`, as it bounds the indices.");
}

#[test]
fn a_c_contract_that_tests_for_null_allows_it() {
    assert_eq!(failing(c("//@ requires p == 0 || *p > 0;\nint f(int *p) { return *p; }")), "p = null");
    assert_eq!(assumed(c("//@ requires p == \\null || \\valid(p);\nint f(int *p) { return p ? *p : 0; }")), NOTHING);
    assert_eq!(assumed(c("int f(int *p) { return *p; }")), NOTHING);
}

#[test]
fn what_is_not_searched_is_named() {
    let list = "struct N { int v; struct N *next; int *p; }; void f(struct N *n) { assert(!n || n->next != n); }";
    assert_eq!(assumed(c(list)), ["Only lists without a cycle were tried for `n`, and none with a shared node."]);
    assert_eq!(
        assumed(c("struct S { int *p; }; void f(struct S *s) { assert(s->p); }")),
        ["Only a pointer to one value of its own was tried for the field `p`."]
    );
    assert_eq!(
        assumed(c("int g; void f(int *p) { g = 1; *p = 2; assert(g == 1); }")),
        ["No input was tried in which `p` shares memory with a global."]
    );
    assert_eq!(
        assumed(c("void f(int a[2], int b[2]) { a[1] = 1; b[0] = 2; assert(a[1] == 1); }")),
        ["No input was tried in which `a` and `b` overlap in part."]
    );
    assert_eq!(
        assumed(java("void f(int[][] m) { if (m.length > 0 && m[0].length > 0) m[0][0] = 1; }")),
        ["No input was tried in which a row of `m` is also another row or argument."]
    );
}

#[test]
fn the_verdict_names_what_lies_within_a_struct() {
    const NODE: &str = "struct n { int v; struct n *next; };";
    let says = |source: &str, text: &str| {
        let assumed = assumed(c(&format!("{NODE} {source}")));
        assert!(assumed.iter().any(|it| it == text), "{assumed:?}");
    };
    says(
        "struct t { struct t *kid[2]; }; void f(struct t *t) { assert(!t->kid[0]); }",
        "Only null was tried for the field `kid`.",
    );
    says(
        "struct b; struct a { struct b *b; }; struct b { struct a *a; }; void f(struct a *p) { assert(!p->b->a); }",
        "Only null was tried for the field `a`.",
    );
    says(
        "struct two { struct n *a, *b; }; void f(struct two *p) { if (p->a) p->b->v = 1; }",
        "The lists or trees within `p` were only tried with one shape for all.",
    );
    says(
        "struct q { struct n *front, *rear; }; void f(struct q *q) { assert(!q->front || !q->rear->next); }",
        "Only the last node of the list beside it was tried for the field `rear`.",
    );
    says(
        "struct s { char name[4]; }; void f(struct s *s) { assert(strlen(s->name) < 4); }",
        "A 0 is taken to end the field `name`.",
    );
}
