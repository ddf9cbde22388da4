use faultline_syntax::Dialect::{self, C, Java};
use faultline_syntax::parse_claim;

use crate::show::{self, check};

#[track_caller]
fn claim(dialect: Dialect, text: &str, expected: &str) {
    assert_eq!(show::expr(&parse_claim(text, dialect).unwrap()), expected);
}

#[test]
fn precedence_and_grouping() {
    check(C, "a = b += c - d - e * f;", "(= a (Add= b (Sub (Sub c d) (Mul e f))))");
    check(
        C,
        "a || b && c | d ^ e & f == g < h << i;",
        "(Or a (And b (BitOr c (BitXor d (BitAnd e (Eq f (Lt g (Shl h i))))))))",
    );
    check(C, "a ? b, c : d ? e : f, g;", "(, (? a (, b c) (? d e f)) g)");
    check(C, "a < b < c;", "(Lt (Lt a b) c)");
    check(C, "x-->0; a+++b; - --c;", "(Gt (PostSub x) 0) (Add (PostAdd a) b) (Neg (PreSub c))");
    check(C, "*p++ = &q->r[1].s;", "(= (Deref (PostAdd p)) (AddressOf (Deref q).r[1].s))");
    check(Java, "a >>>= b >>> 1; x = a <= b;", "(UnsignedShr= a (UnsignedShr b 1)) (= x (Le a b))");
}

#[test]
fn casts_are_told_from_parentheses() {
    check(Java, "x = (int) -y + (z) - 1;", "(= x (Sub (Add (as i32 (Neg y)) z) 1))");
    check(Java, "x = (N) - (a < b ? 1 : 0);", "(= x (Sub N (? (Lt a b) 1 0)))");
    check(C, "typedef long T; (T) * p; { int T; (T) * p; }", "; (as i64 (Deref p)) {T:i32 (Mul T p)}");
    check(C, "sizeof(int *) + sizeof a / sizeof(a[0]);", "(Add (sizeof type *i32) (Div (sizeof a) (sizeof a[0])))");
}

#[test]
fn literals_have_their_dialects_types() {
    check(C, "2147483648; 0x80000000; 010; 1u; 1ULL; 0b11;", "2147483648i64 2147483648u32 8 1u32 1u64 3");
    check(Java, "f(-2147483648, 0xFFFFFFFF, 1_000L, 0x1e+1);", "f((Neg 2147483648) 4294967295 1000i64 (Add 30 1))");
    check(Java, "f(1e-3, .5f, 2d, 1., 0x1.8p1);", "f(Double(0.001) Float(0.5) Double(2.0) Double(1.0) Double(3.0))");
    check(C, r#"'\xff'; '\0'; '\''; "a\n" "\101" PRId64;"#, r#"Char(-1) Char(0) Char(39) "a\nAld""#);
    check(Java, r#"f('é', '\u0041', "“é” // \\");"#, r#"f(Char(233) Char(65) "“é” // \\")"#);
}

#[test]
fn java_objects_and_arrays() {
    check(Java, "int[] m[] = new int[n][], a = {1, 2,};", "m:[][]i32=(new [][]i32 n) a:[]i32={1 2}");
    check(Java, "f(new long[] {1}.length);", "f((new []i64 {1}).length)");
    check(Java, "var s = new java.util.Scanner(System.in);", "s:Inferred=(new java.util.Scanner System.in)");
    check(Java, "System.out.println(this.x);", "System.out.println(this.x)");
}

#[test]
fn contracts_have_operators_of_their_own() {
    claim(Java, "a ==> b ==> c || d <==> e", "(Iff (Implies a (Implies b (Or c d))) e)");
    claim(C, "0 <= i < j <= n", "(And (And (Le 0 i) (Lt i j)) (Le j n))");
    claim(C, "(a < b) < c", "(Lt (Lt a b) c)");
    claim(Java, r"(\forall int i, j; i < j; p) && q", "(And (ForAll i:i32 j:i32; (Lt i j); p) q)");
    claim(C, r"\exists integer i, int j; p && q", "(Exists i:Integer j:i32; ; (And p q))");
    claim(C, r"return == orig(x) + \old(y);", "(Eq Result (Add (Old x) (Old y)))");
}

#[test]
fn a_bad_claim_is_refused() {
    for (text, message) in
        [("", "Expected a value"), ("x = 1", "cannot change"), ("a b", "Expected an operator"), ("(a", "`)`")]
    {
        let error = parse_claim(text, Java).unwrap_err();
        assert!(error.message.contains(message), "{text}: {error:?}");
    }
}
