//! C programs that allocate, link and call the library: how they fail, and what is blamed.

use crate::check::{check, failing};
use crate::support::*;
use faultline_api::*;

const NODE: &str = "struct node { int v; struct node *next; };";

fn failure(source: &str) -> String {
    runs(c(source)).remove(0).failure.expect("the run passes").message
}

fn warnings(request: Request) -> Vec<String> {
    let report = analyse(&Request { technique: Technique::Run, ..request });
    report.warnings.into_iter().map(|warning| warning.message).collect()
}

fn printing(source: &str, stdout: &str) -> Request {
    tested(c(source), &serde_json::json!([{ "stdin": "", "expect": { "stdout": stdout } }]).to_string())
}

/// The sets of one assignment on a line, on any path.
fn sets_on(report: &LocateReport, line: u32) -> Vec<&Mcs> {
    let is_there = |mcs: &&Mcs| matches!(&mcs.members[..], [only] if only.at.line == line);
    report.paths.iter().flat_map(|path| &path.mcs).filter(is_there).collect()
}

#[test]
fn a_memory_error_says_where_the_block_was_made_and_freed() {
    let freed = "a block that line 1 made and line 2 freed";
    for (statements, message) in [
        ("free(p);\n return *p;", format!("line 3 follows p, which points to {freed}")),
        ("int *q = realloc(p, 16);\n return *p;", format!("line 3 follows p, which points to {freed}")),
        ("free(p);\n free(p);", format!("line 3 frees p again: it points to {freed}")),
        ("free(p + 1);", "line 2 frees p + 1, which is not the start of the block from line 1".to_owned()),
        ("free(&p);", "line 2 frees &p, which did not come from `malloc`".to_owned()),
        ("p[2] = 0;", "line 2 uses index 2 of p, and the block from line 1 has room for only 2 elements".to_owned()),
    ] {
        assert_eq!(failure(&format!("int main() {{ int *p = malloc(8);\n {statements} }}")), message);
    }
}

#[test]
fn a_crash_inside_the_library_is_told_at_the_call() {
    assert_eq!(
        failure("int main() { char *p = malloc(strlen(\"abc\"));\n strcpy(p, \"abc\"); }"),
        "line 2 calls strcpy, which goes to index 3, and the block from line 1 has room for only 3 elements"
    );
}

#[test]
fn only_a_block_that_nothing_leads_to_is_a_leak() {
    assert_eq!(warnings(c("int main() { int *p = malloc(8); }")), ["`malloc(8)` makes memory that is never freed."]);
    for source in ["int *kept; int main() { kept = malloc(8); }", "int *f() { return malloc(8); }"] {
        assert_eq!(warnings(c(source)), [""; 0], "{source}");
    }
}

#[test]
fn a_loop_that_allocates_without_end_fails_and_is_located() {
    let source = "int main() {
        int left = 2;
        while (left > 0)
            malloc(8);
    }";
    assert_eq!(failure(source), "line 4 allocates past the limit of 250000 blocks that are not freed");
    assert_eq!(table(&locate(&c(source)))[1], "{3:1}: {2}");
}

#[test]
fn a_wrong_link_is_corrected_by_a_node_with_the_users_name() {
    let source = format!(
        "{NODE} void insert(struct node *at, struct node *fresh) {{
            struct node *rest = at->next;
            at->next = fresh;
            fresh->next = 0;
            assert(at->next->next == rest);
        }}"
    );
    let report = locate(&given(c(&source), "at = {v = 1, next = {v = 3, next = null}}, fresh = {v = 2, next = null}"));
    let [mcs] = sets_on(&report, 4)[..] else { panic!("{:?}", table(&report)) };
    assert!(mcs.confirmed && !mcs.by_dependence);
    assert_eq!([&mcs.members[0].target, &mcs.members[0].was, &mcs.members[0].value], ["fresh->next", "null", "rest"]);
}

#[test]
fn a_pointer_that_makes_a_loop_too_short_is_blamed() {
    let source = format!(
        "{NODE} int length(struct node *head) {{
            int count = 0;
            struct node *p = head->next;
            for (; p; p = p->next) count++;
            assert(count == 2);
        }}"
    );
    let report = locate(&given(c(&source), "head = {v = 1, next = {v = 3, next = null}}"));
    let [mcs] = sets_on(&report, 3)[..] else { panic!("{:?}", table(&report)) };
    assert_eq!((mcs.confirmed, mcs.members[0].value.as_str()), (true, "head"));
}

#[test]
fn what_matters_only_through_pow_is_a_suspect_by_dependence() {
    let source = r#"int main() {
        int unused = 7;
        int base = 10;
        int exponent = 2;
        printf("%d", (int) pow(base, exponent));
    }"#;
    let report = locate(&printing(source, "1000"));
    let kinds = |line| Vec::from_iter(sets_on(&report, line).iter().map(|mcs| (mcs.by_dependence, mcs.confirmed)));
    assert_eq!([2, 3, 4].map(kinds), [vec![], vec![(true, false)], vec![(true, true)]]);
}

#[test]
fn the_library_is_never_deviated_but_what_it_calls_back_is() {
    let source = r#"int order(const void *a, const void *b) {
        if (*(int *) a > *(int *) b) return -1;
        return 1;
    }
    int main() { int v[] = {2, 1}; qsort(v, 2, sizeof(int), order); printf("%d%d", v[0], v[1]); }"#;
    let report = locate(&printing(source, "12"));
    let deviated = report.paths.iter().flat_map(|path| &path.deviations).map(|deviation| deviation.at.line);
    assert_eq!(Vec::from_iter(deviated), [2]);
}

#[test]
fn the_loops_of_the_library_do_not_count_against_the_bound() {
    let source = r#"void f(int n) { char s[20]; strcpy(s, "a long sentence"); assert(strlen(s) + n != 12345); }"#;
    assert_eq!(failing(Request { unwind: Some(1), ..c(source) }), "n = 12330");
}

#[test]
fn small_lists_and_trees_are_made_up() {
    let sums = format!("{NODE} void f(struct node *p) {{ assert(!p || !p->next || p->next->v * 3 != 999); }}");
    assert_eq!(failing(c(&sums)), "p = {v = 0, next = {v = 333, next = null}}");
    let leans = "struct tree { struct tree *left, *right; }; void f(struct tree *t) { assert(!t || !t->right); }";
    assert_eq!(failing(c(leans)), "t = {left = null, right = {left = null, right = null}}");
}

#[test]
fn a_verdict_says_what_it_assumes_of_the_heap() {
    let report = check(c("void f(int x) { int *p = malloc(4); *p = x; assert(*p == x); free(p); }"));
    assert_eq!(report.verdict, Verdict::Holds);
    assert_eq!(Vec::from_iter(report.caveats.iter().map(|caveat| caveat.kind)), [CaveatKind::Heap]);
}

#[test]
fn nothing_holds_of_what_the_solver_did_not_follow() {
    assert_eq!(check(c("void f(double x) { assert(sqrt(x * x) != 12345.678); }")).verdict, Verdict::Unknown);
}

#[test]
fn an_input_gives_the_arguments_of_main() {
    let echo = c(r#"int main(int argc, char **argv) { printf("%d %s", argc, argv[2]); }"#);
    assert_eq!(runs(given(echo, r#"args = ["a", "b"]"#))[0].stdout, "3 b");
}

#[test]
fn a_supporting_file_is_trusted() {
    let file = |name: &str, source: &str| SupportingFile { name: name.to_owned(), source: source.to_owned() };
    let supporting = vec![
        file("twice.h", "int twice(int x);"),
        file("twice.c", "#include \"twice.h\"\n\n\n\nint twice(int x) { int y = x; if (x) y += x; return y; }"),
    ];
    let source = "#include \"twice.h\"\nint main() {\n int n = 3;\n assert(twice(n) == 8); }";
    assert_eq!(table(&locate(&Request { supporting, ..c(source) })), ["{}: {3}"]);
}

fn with_reference(source: &str, reference: &str) -> Request {
    Request { reference: reference.to_owned(), ..c(source) }
}

#[test]
fn induction_forgets_the_pointers_that_memset_clears() {
    let source = format!(
        "{NODE} void f(int n) {{ struct node s; s.next = &s;
            for (int i = 0; i < n; i++) {{ if (i == 100000) memset(&s, 0, sizeof s); if (i == 200000) assert(s.next); }} }}"
    );
    assert_eq!(check(Request { unwind: Some(2), ..c(&source) }).verdict, Verdict::HoldsWithinBound);
}

#[test]
fn a_reference_is_compared_with_all_that_a_result_leads_to() {
    let items = |last: &str| {
        format!(
            "struct item {{ int x; struct item *owner; }}; struct bag {{ struct item *items; }};
             struct bag *f(int k) {{ struct bag *b = malloc(sizeof *b); b->items = calloc(2, sizeof *b->items);
                 b->items[1].x = {last}; return b; }}"
        )
    };
    assert_eq!(failing(with_reference(&items("k * 7 == 864199 ? 0 : k"), &items("k"))), "k = 123457");
    assert_eq!(check(with_reference(&items("k + 0"), &items("k"))).verdict, Verdict::Holds);

    let ring = |last: &str| {
        format!(
            "{NODE} struct node *f(int k) {{ struct node *a = calloc(1, sizeof *a), *b = calloc(1, sizeof *b);
                 a->v = 1; a->next = b; b->next = {last}; return a; }}"
        )
    };
    assert_eq!(failing(with_reference(&ring("k * 7 == 864199 ? b : a"), &ring("a"))), "k = 123457");
    assert_eq!(check(with_reference(&ring("a"), &ring("a"))).verdict, Verdict::Holds);

    let long = |value: &str| {
        format!(
            "{NODE} struct node *f(int n) {{ struct node *head = 0;
                 for (int i = 0; i < n; i++) {{ struct node *p = malloc(sizeof *p); p->v = {value}; p->next = head; head = p; }}
                 return head; }}"
        )
    };
    let fails = |value| runs(given(with_reference(&long(value), &long("i")), "n = 300")).remove(0).failure.is_some();
    assert_eq!([fails("i"), fails("i == 3 ? 0 : i")], [false, true]);
}

#[test]
fn a_verdict_names_the_state_of_the_library_and_the_lengths_that_the_bound_limits() {
    let caveats = |source| check(Request { unwind: Some(2), ..c(source) }).summary;
    assert!(
        caveats("//@ ensures \\result <= 6;\nint f(int k) { return rand() % 7 + 1; }").contains("the state of `rand`")
    );
    let block =
        "void f(int n) { if (n < 1 || n > 9000) return; int *p = malloc(n * 4); p[n / 3 == 1003 ? n : 0] = 1; }";
    assert!(caveats(block).contains("computed lengths are at most 4"), "{}", caveats(block));
}

#[test]
fn a_string_without_an_end_is_named() {
    for call in ["puts(s)", "printf(\"%s\", s)", "return strlen(s)"] {
        let source = format!("int main() {{ char s[4]; s[0] = 'a'; {call}; }}");
        assert_eq!(
            warnings(c(&source)),
            ["`s` has no `'\\0'` at its end. It ends here at the first cell that has no value."]
        );
    }
    assert_eq!(failure("int main() { char *s = 0; return strlen(s); }"), "line 1 follows s, which is null");
}

#[test]
fn each_c_file_has_its_own_macros_and_statics() {
    let file = |name: &str, source: &str| SupportingFile { name: name.to_owned(), source: source.to_owned() };
    let header =
        "#ifndef H\n#define H\n#define STEP 2\ntypedef struct { int count; } Box;\nint bump(Box *b);\n#endif\n";
    let other = "#include \"box.h\"\n#ifndef SIZE\n#define SIZE 3\n#endif\nstruct p { int count; };
        static int count, spare[2] = {1, 2};
        static int helper(void) { return SIZE; }
        static int (*chosen)(void) = helper;
        int bump(Box *b) { struct p q = {STEP}; count += q.count; b->count = count; return chosen(); }";
    let program = "#include \"box.h\"\n#define SIZE 5\nstruct p { int count; }; static int count, spare, chosen;
        static int helper(void) { return SIZE; }
        int main() { Box b; int size = bump(&b); printf(\"%d %d %d %d\", count, b.count, size, helper()); }";
    let request = Request { supporting: vec![file("box.c", other), file("box.h", header)], ..c(program) };
    assert_eq!(runs(request).remove(0).stdout, "0 2 3 5");
}

#[test]
fn a_condition_that_fetches_the_next_item_is_no_slip() {
    let of = |condition: &str| {
        let start = "struct node n = {0}, *p = &n; char *s = \"a\"; int c, i = 0;";
        warnings(c(&format!("{NODE} int main() {{ {start} while (({condition})) {{}} }}")))
    };
    for idiom in ["c = *s++", "c = s[i++]", "p = p->next"] {
        assert_eq!(of(idiom), [""; 0], "{idiom}");
    }
    assert_eq!(of("c = s[1]"), ["This condition assigns, and does not compare."]);
}

#[test]
fn a_sentence_does_not_repeat_itself() {
    let source = "int one() {\nreturn 0;\n}\nint main() { printf(\"%d %d\", one(), one()); }";
    let report = locate(&printing(source, "1 1"));
    let summaries: Vec<_> = report.paths[0].mcs.iter().map(|mcs| &*mcs.summary).collect();
    assert!(
        summaries.contains(&"Had line 2 returned 1 and not 0 on 2 occasions, the run would have passed."),
        "{summaries:?}"
    );
}

#[test]
fn a_main_in_a_supporting_file_drives_the_program() {
    let main = "int twice(int x);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); assert(n != 9); return 0; }";
    let supporting = vec![SupportingFile { name: "main.c".to_owned(), source: main.to_owned() }];
    let program = Request { supporting, ..c("int twice(int x) {\n    int y = x + 2;\n    return y;\n}\n") };
    let report = locate(&tested(program.clone(), r#"[{"stdin": "3", "expect": {"stdout": "6\n"}}]"#));
    assert_eq!(report.ranking.iter().map(|it| it.line).collect::<Vec<_>>(), [2, 3]);
    assert!(sets_on(&report, 2)[0].confirmed);
    assert_eq!(sets_on(&report, 2)[0].members[0].at.when().unwrap(), "in `twice`, which is call 1 into the program");
    let likeliest =
        crate::diagnosis::diagnose(tested(program.clone(), r#"[{"stdin": "3", "expect": {"stdout": "6\n"}}]"#));
    assert_eq!(likeliest.ranking.iter().map(|it| it.line).max(), Some(3));
    let failure = runs(given(program, r#"stdin = "9""#)).remove(0).failure.unwrap();
    assert_eq!(failure.message, "main, in a supporting file, fails a check (line 2 of main.c: `assert(n != 9)`)");
}

#[test]
fn a_wrong_size_or_type_in_a_sort_is_the_programs_mistake() {
    let sorted = |element: &str, size: &str| {
        failure(&format!(
            "int order(const void *a, const void *b) {{ return strcmp(({element}) a, ({element}) b); }}
             int main() {{ char *words[] = {{\"b\", \"a\"}}; qsort(words, 2, {size}, order); }}"
        ))
    };
    assert!(sorted("char *", "sizeof *words").contains("line 1 uses b as a pointer to another type"));
    assert!(sorted("char *", "sizeof(int)").starts_with("line 2 calls qsort, which is given a size that does not fit"));
}

#[test]
fn check_says_when_a_run_reads_what_malloc_left() {
    let source = format!(
        "{NODE} int main() {{ struct node *n = malloc(sizeof *n); int last = !n->next; free(n); return !last; }}"
    );
    let report = analyse(&Request { technique: Technique::Check, ..c(&source) });
    assert_eq!(report.warnings[0].message, "`n->next` is read before it has a value, and counts as 0 here.");
    assert!(check(c(&source)).summary.contains("so a real run may fail"));
}

#[test]
fn a_short_line_shows_a_fault_in_a_program_with_a_long_buffer() {
    let source = "int main() { char line[200]; if (!fgets(line, sizeof line, stdin)) return 0;
        char *word = strtok(line, \" \"); assert(!word || strcmp(word, \"q7\")); }";
    assert!(failing(c(source)).contains("q7"));
}

#[test]
fn files_are_linked_as_gcc_links_them() {
    let output = |program: &str, other: &str, header: &str| {
        let files = [("other.c", other), ("shared.h", header)];
        let supporting =
            files.map(|(name, source)| SupportingFile { name: name.to_owned(), source: source.to_owned() });
        let source =
            format!("{program}\nint f(void);\nint main() {{ int own = mine(); printf(\"%d %d\", own, f()); }}");
        runs(Request { supporting: supporting.into(), ..c(&source) }).remove(0).stdout
    };
    assert_eq!(output("static int c; int mine() { return c = 5; }", "int c; int f(void) { return ++c; }", ""), "5 1");
    assert_eq!(
        output("static int mine() { return 1; }", "int mine() { return 2; } int f(void) { return mine(); }", ""),
        "1 2"
    );
    assert_eq!(
        output("enum { EMPTY }; int mine() { return EMPTY; }", "enum { OK, EMPTY }; int f(void) { return EMPTY; }", ""),
        "0 1"
    );

    let including = |code: &str| format!("#include \"shared.h\"\n{code}");
    let header = "typedef enum { NO, YES } Answer; static int c = NO;\n//@ ensures \\result >= 0;\nint f(void);";
    assert_eq!(
        output(&including("int mine() { return c += 7; }"), &including("int f(void) { return c + YES; }"), header),
        "7 1"
    );
    let header = "#ifdef BODY\nint f(void) { return 4; }\n#endif";
    assert_eq!(
        output(&including("int mine() { return 0; }"), &format!("#define BODY\n{}", including("")), header),
        "0 4"
    );

    let other = "static __attribute__((unused)) int t[3]; struct s { int t[sizeof t / sizeof t[0]]; };
        static int name(void) { return sizeof __func__; } int f(void) { return sizeof(struct s) + name(); }";
    assert_eq!(output("int t; int mine() { return t; }", other, ""), "0 17");
}
