use super::*;

#[test]
fn no_clause_hides_behind_another() {
    for before in [
        "//@ assignable \\nothing;",
        "//@ assignable \\nothing",
        "//@ signals (Exception e) false",
        "//@ diverges \\forall int i; 0 <= i; i < x;",
        "//@ measured_by x;",
    ] {
        let method =
            |last| java(&format!("class A {{\n{before}\n//@ {last} \\result > 0;\n int f(int x) {{ return -1; }} }}"));
        assert_eq!(check(method("ensures")).verdict, Verdict::Fails, "{before}");
        assert!(faultline_analysis::analyse(&method("ensure"), &HOST).is_err(), "{before}");
    }
}

#[test]
fn keys_are_read_as_with_esc_set() {
    for (keys, is_read) in
        [("+ESC", true), ("-RAC", true), ("+RAC+ESC", true), ("+RAC", false), ("-ESC", false), ("+ESC-OPENJML", false)]
    {
        for comment in [format!("//{keys}@ ensures false;\n"), format!("/*{keys}@ ensures false; @*/")] {
            let report = check(java(&format!("{comment} int f() {{ return 0; }}")));
            assert_eq!(report.verdict == Verdict::Fails, is_read, "{comment}");
        }
    }
}

#[test]
fn a_failure_names_its_case() {
    let cases = "/*@ requires x >= 0; ensures \\result == x;
        also public normal_behavior requires x < 0 && x > -9; old int y = -x; ensures \\result == y; @*/
        int f(int x) {
            return x >= 0 ? x : «-x¦x»;
        }";
    leads_to_the_fault(java, cases, "in the case from line 2, the result is -1, and line 2 wants 1");
    let nested = "/*@ requires x > 0; {| requires x < 5; ensures \\result == 1;
        also requires x >= 5; ensures \\result == 2; |} @*/
        int f(int x) { return x < «5¦6» ? 1 : 2; }";
    leads_to_the_fault(java, nested, "in the case from line 2");
}

#[test]
fn every_case_that_applies_must_hold_and_a_call_must_meet_one() {
    let overlapping = "//@ requires x > 0; ensures \\result > 0; also requires x > 5; ensures \\result > 1;
        int f(int x) { return «2¦1»; }";
    tells_apart(java, overlapping, "wants \\result > 1");
    let caller = "class A { //@ requires x == 1; also requires x == 3;
        static void f(int x) {}
        public static void main(String[] args) { f(«3¦2»); } }";
    tells_apart(java, caller, "none of the cases");
}

#[test]
fn arithmetic_is_exact() {
    let product = |ty| java(&format!("//@ ensures \\result == a * b;\n {ty} f({ty} a, {ty} b) {{ return a * b; }}"));
    let message = |request, input| runs(given(request, input)).remove(0).failure.unwrap().message;
    assert!(message(product("int"), "a = 65536, b = 65536").ends_with("wants 4294967296"));
    assert!(message(product("long"), "a = 4294967296, b = 4294967296").ends_with("wants 18446744073709551616"));
    assert_eq!(check(Request { wrap_around: true, ..product("int") }).verdict, Verdict::Fails);
    let cast = "//@ ensures \\result == (int) (a + b) && a + 1 > a;\n int f(int a, int b) { return a + b; }";
    assert!(holds(Request { wrap_around: true, ..java(cast) }).caveats.is_empty());
    holds(java(
        "//@ requires 0 <= k && k < 32; ensures \\result == (x | 1 << k);\n int f(int x, int k) { return x | 1 << k; }",
    ));
}

#[test]
fn runs_beyond_the_solvers_width_are_left_out_only_if_there_are_any() {
    let sum =
        |limit| java(&format!("//@ requires {limit}; ensures \\result < a + 1;\n long f(long a) {{ return a; }}"));
    assert!(has_caveat(&holds(sum("true")), CaveatKind::Inexact));
    assert!(holds(sum("a < 100")).caveats.is_empty());
}

#[test]
fn a_quantifiers_variable_has_its_type() {
    let claim = |claim| check(java(&format!("//@ ensures {claim};\n void f() {{}}"))).verdict;
    assert_eq!(claim("(\\forall byte k; 0 <= k && k < 200; k <= 127)"), Verdict::Holds);
    assert_eq!(claim("(\\forall short k; 0 <= k && k < 200; k <= 127)"), Verdict::Fails);
    assert_eq!(claim("(\\exists char c; c == 'z' + 1)"), Verdict::Holds);
    assert_eq!(claim("(\\exists long k; 3000000000L <= k && k < 3000000009L; k % 7 == 0)"), Verdict::Holds);
    assert_eq!(claim("\\forall int i; 0 <= i < 3; \\exists int j; 0 <= j < 3; i + j == 2"), Verdict::Holds);
    assert_eq!(claim("(false <== true) <=!=> true"), Verdict::Holds);
}

#[test]
fn folds() {
    for (fold, start, step) in [
        ("\\sum int k; 0 <= k && k < a.length; a[k]", "0", "s + «a[i]¦1»"),
        ("\\product int k; 0 <= k && k < a.length && k < 2; a[k]", "1", "i < 2 ? s * «a[i]¦2» : s"),
        ("\\max int k; 0 <= k && k < a.length; a[k]", "Integer.MIN_VALUE", "Math.«max¦min»(s, a[i])"),
        ("\\min int k; 0 <= k && k < a.length; a[k]", "Integer.MAX_VALUE", "Math.«min¦max»(s, a[i])"),
        ("\\num_of int k; 0 <= k && k < a.length; a[k] > 0", "0", "s + (a[i] «>¦>=» 0 ? 1 : 0)"),
    ] {
        let source = format!(
            "//@ requires a.length <= 3; ensures \\result == ({fold});
            int f(int[] a) {{ int s = {start};
                for (int i = 0; i < a.length; i++)
                    s = {step};
                return s; }}"
        );
        leads_to_the_fault(java, &source, "the result is");
    }
}

#[test]
fn a_contract_calls_pure_and_model_methods() {
    let model = "class A {
        //@ public static model pure long fact(int n) { return n == 0 ? 1 : n * fact(n - 1); }
        //@ requires 0 <= n && n <= 4; ensures \\result == fact(n);
        static long f(int n) { long p = 1;
            for (int i = 1; i <= n; i++)
                p «*¦+»= i;
            return p; } }";
    leads_to_the_fault(java, model, "the result is 2, and line 3 wants 1");
    let looping = "class A {
        static /*@ pure @*/ boolean sorted(int[] a) { for (int i = 1; i < a.length; i++) if (a[i - 1] > a[i]) return false; return true; }
        //@ requires a.length == 3; ensures sorted(a) && (\\old(sorted(a)) ==> a[0] == \\old(a[0]));
        static void f(int[] a) {
            a[1] = a[0];
            a[2] = «a[1]¦-1»;
        } }";
    leads_to_the_fault(java, looping, "sorted(a) is false");
    let undefined = "class A { //@ requires d != 0;
        static /*@ pure @*/ int part(int d) { return 12 / d; }
        //@ requires «d > 0¦d >= 0»; ensures part(d) <= 12;
        static void f(int d) {} }";
    tells_apart(java, undefined, "calls part outside its precondition");
    is_refused(java("int n; int next() { return n++; } //@ ensures next() > 0;\n void f() {}"), "assigns a field");
    is_refused(java("//@ model int g() { return 1; }\n int f() { return g(); }"), "code cannot call it");
}

#[test]
fn frames_hold_of_every_store() {
    for (frame, body, message) in [
        ("assignable \\nothing;", "«int y¦count» = count;", "line 3 writes count, which line 2 does not allow"),
        ("pure", "int[] b = «new int[1]¦a»; b[0] = 1;", "line 2 says that the method is pure"),
        ("assignable a[1 .. 2];", "a[«2¦0»] = 1;", "writes a[0]"),
        ("assignable a[*], this.count;", "java.util.Arrays.fill(a, 1); «count¦other»++;", "writes other"),
        ("assignable a[0];", "java.util.Arrays.fill(a, 0, «1¦2», 7);", "writes a"),
        ("assignable count;", "set(«new int[1]¦a»);", "line 1 writes b[0]"),
        (
            "assignable other; also requires a[0] > 0; assignable \\nothing;",
            "if (a[0] «<=¦>=» 0) other = 1;",
            "writes other",
        ),
    ] {
        let source = format!(
            "class A {{ int count, other; void set(int[] b) {{ b[0] = 0; }}
            /*@ requires a.length == 3; {} @*/
            void f(int[] a) {{ {body} }} }}",
            if frame.contains("also") { format!("{{| {frame} |}}") } else { frame.to_owned() }
        );
        tells_apart(java, &source, message);
    }
    tells_apart(
        java,
        "//@ ensures \\fresh(\\result);\n int[] f(int[] a) { return «new int[0]¦a»; }",
        "\\fresh(\\result)",
    );
    holds(java("class A { int n; /*@ pure @*/ //@ ensures n == 1;\n A() { n = 1; } }"));
}

#[test]
fn a_variant_falls_and_stays_natural() {
    let looping = |variant, step| {
        format!(
            "//@ requires 0 <= n && n < 4;\n void f(int n) {{ int i = 0;\n //@ loop_decreases {variant};\n while (i < n)\n {step} }}"
        )
    };
    leads_to_the_fault(java, &looping("n - i", "i += «1¦0»;"), "wants n - i to get smaller, but it goes from 1 to 1");
    tells_apart(java, &looping("«n¦0» - i", "i++;"), "never to be negative, but it is -1");
    let repeating =
        "//@ requires 0 < n && n < 4;\n void f(int n) { //@ decreases n;\n do { n«--¦ = 1»; } while (n > 0); }";
    tells_apart(java, repeating, "to get smaller");
}

#[test]
fn a_proof_with_a_variant_covers_termination() {
    let looping = |variant| {
        java(&format!(
            "//@ ensures \\result >= n;\n int f(int n) {{ int i = 0; {variant}\n while (i < n) i++; return i; }}"
        ))
    };
    let (with, without) = (holds(looping("//@ decreases n - i;")), holds(looping("")));
    assert!(with.verdict == Verdict::Holds && !has_caveat(&with, CaveatKind::Termination));
    assert!(has_caveat(&without, CaveatKind::Termination));
}

#[test]
fn ghost_code_runs_but_is_never_to_blame() {
    let counted = "class A {
        //@ ghost int calls = 0;
        //@ requires 0 <= n && n < 4 && calls == 0; ensures calls == n;
        void f(int n) {
            for (int i = «0¦1»; i < n; i++) {
                //@ ghost int one = 1;
                //@ set calls = calls + one;
            }
        } }";
    leads_to_the_fault(java, counted, "calls is 0");
    tells_apart(java, "void f(int x) { if (x «!= x¦== 7») { //@ unreachable;\n } }", "unreachable");
    is_refused(java("void f(int x) { //@ set x = 1;\n }"), "only to ghost variables");
    is_refused(java("int f() { //@ ghost int g = 1;\n return g; }"), "only annotations");
    tells_apart(
        java,
        "//@ ensures_redundantly \\result > 0;\n int f(int x) { //@ show x;\n return «1¦0»; }",
        "\\result > 0",
    );
}

#[test]
fn the_receiver_is_any_object_that_meets_the_invariants() {
    let counter = "class A { private int n; //@ invariant 0 <= n && n <= 3;
        public void up() {
            if (n «<¦<=» 3) n++;
        } }";
    let named = |source: &str| Request { entry: "up".into(), ..java(source) };
    let (right, wrong, _) = versions(counter);
    assert!(holds(named(&right)).caveats.is_empty());
    assert_eq!(check(named(&wrong)).input.unwrap().to_string(), "n = 3");
    let setter =
        "class A { int x; //@ ensures this.x == x;\n void set(int x) { «this.x = x¦if (this.x != 5) this.x = x»; } }";
    tells_apart(java, setter, "this.x is 5");
    let stack = "class A { int[] items; int size; A() { items = new int[9]; } //@ invariant items.length == 9 && 0 <= size && size <= items.length;
        //@ requires size «<¦<=» items.length;
        void push() { items[size++] = 1; } }";
    tells_apart(java, stack, "index 9");
    holds(java(
        "class A { final int[] days = {31, 28}; //@ ensures \\result == days[1] && \\result < 30;\n int f() { return 28; } }",
    ));
}

#[test]
fn invariants_bind_constructors_and_public_methods_but_not_helpers() {
    let made = "class A { int n; //@ invariant n > 0;\n //@ requires k «>¦>=» 0;\n A(int k) { n = k; } }";
    tells_apart(java, made, "n > 0");
    let inner = "class A { static int n = 1; //@ static invariant n > 0;
        «/*@ helper @*/¦» public static void clear() { n = 0; }
        public static void main(String[] args) { clear(); n = 1; } }";
    tells_apart(java, inner, "n > 0");
    holds(java("class A { int n; //@ invariant n > 0;\n public static void main(String[] args) { assert true; } }"));
}

#[test]
fn null_needs_nullable() {
    let length = "//@ ensures \\result >= 0;\n int f(«¦/*@ nullable @*/» int[] a) { return a.length; }";
    tells_apart(java, length, "null");
    tells_apart(
        java,
        "//@ requires n > 0;\n «/*@ nullable @*/¦» int[] f(int n) { return null; }",
        "the result is null",
    );
}

#[test]
fn non_null_binds_callers_results_and_fields() {
    let caller =
        "class A { static void g(«¦/*@ non_null @*/» int[] a) {} public static void main(String[] args) { g(null); } }";
    tells_apart(java, caller, "a is null, which line 1 does not allow");
    tells_apart(java, "/*@ non_null @*/ int[] f() { return «new int[0]¦null»; }", "the result is null");
    tells_apart(java, "//@ requires a != null;\n int[] f(int[] a) { return «a¦null»; }", "the result is null");
    let field = "class A { /*@ non_null @*/ int[] a = {}; public void f() { a = «new int[1]¦null»; } }";
    tells_apart(java, field, "a is null");
}

#[test]
fn an_invariant_or_purity_is_contract_enough_to_be_checked() {
    let getter = "//@ ensures \\result == x;\n public int get() { return x; }";
    tells_apart(
        java,
        &format!("class A {{ int x = 1; //@ invariant x > 0;\n {getter} public void f() {{ x = «1¦0»; }} }}"),
        "x > 0",
    );
    tells_apart(
        java,
        &format!("class A {{ int x; {getter} /*@ pure @*/ int f() {{ return x«¦++»; }} }}"),
        "line 2 says that the method is pure",
    );
}

#[test]
fn a_long_constant_keeps_its_type() {
    holds(java("//@ ensures \\result == (x * 2L) >>> 1;\n long f(int x) { return (x * 2L) >>> 1; }"));
}

#[test]
fn ghost_code_cannot_write_the_programs_arrays() {
    is_refused(java("void f(int[] a) { //@ ghost int[] g = a; set g[0] = 1;\n }"), "only to ghost variables");
    is_refused(java("void f(int[] a) { //@ ghost int[] g = new int[1]; set g = a;\n }"), "another new array");
    tells_apart(
        java,
        "void f() { //@ ghost int[] g = new int[1]; set g[0] = «1¦2»; assert g[0] == 1;\n }",
        "g[0] is 2",
    );
}

#[test]
fn a_contract_allows_or_demands_an_exception() {
    let verdict = |contract: &str, body: &str| {
        check(java(&format!("class A {{ //@ {contract}\n int f(int x) {{ {body} return x; }} }}"))).verdict
    };
    let demands = "requires x > 0; also exceptional_behavior requires x <= 0;";
    let throws = "if (x <= 0) throw new IllegalStateException();";
    assert_eq!(verdict(demands, ""), Verdict::Fails);
    assert_eq!(verdict(demands, throws), Verdict::Holds);
    assert_eq!(verdict("signals_only IllegalStateException;", throws), Verdict::Holds);
    assert_eq!(verdict("signals_only IllegalArgumentException;", throws), Verdict::Fails);
}

#[test]
fn what_is_not_checked_is_named() {
    let method = |contract| java(&format!("class A {{ {contract}\n int f(int x) {{ return x; }} }}"));
    is_unchecked(method("//@ ensures (* it's right *);"), "in words");
    is_unchecked(method("//@ model int size; ensures size > 0;"), "`size`");
    is_unchecked(method("//@ ensures \\not_assigned(x);"), "`\\not_assigned`");
    is_unchecked(method("//@ ensures true; implies_that ensures false;"), "`implies_that`");
    assert_eq!(check(method("//@ ensures \\not_assigned(x) && \\result > 0;")).verdict, Verdict::Fails);
}

#[test]
fn a_costly_contract_does_not_make_a_run_endless() {
    let wide = "//@ ensures (\\forall int k; 0 <= k && k < n; k >= 0);\n void f(int n) {}";
    let limited = |input| Request { technique: Technique::Run, steps: Some(1000), ..given(java(wide), input) };
    assert!(runs(limited("n = 3000"))[0].passed);
    assert!(analyse(&limited("n = 9000")).cut.unwrap().contains("contract that takes too many steps"));
}
