use faultline_encode::merged::{Data, Encoding, Hooks, Inputs, Step, Stream, Unfolding};
use faultline_exec::{Case, Datum, Event, Interpreter, Limits, Machine, Outcome, print_number};
use faultline_ir::{Dialect, FuncId, PrintPiece, Program};
use faultline_solver::{Budget, Model, Solver, Term, Terms};
use faultline_testkit::lower;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

struct Encoded<'p> {
    program: &'p Program,
    entry: FuncId,
    bound: u32,
    terms: Terms,
    encoding: Encoding,
}

impl<'p> Encoded<'p> {
    /// With every argument a variable, so that all paths are there.
    fn new(program: &'p Program, entry: FuncId, shape: &Case, stdin: Stream<Vec<u8>>, bound: u32) -> Self {
        let (interpreter, mut terms) = (Interpreter::new(program), Terms::new());
        let mut inputs = Inputs::shaped_like(&mut terms, program, entry, shape);
        inputs.stdin = stdin;
        let unfolding = Unfolding::new(&interpreter, entry, bound);
        let encoding = unfolding.encode(&mut terms, &mut inputs, &mut (), &Budget::unlimited()).unwrap();
        Self { program, entry, bound, terms, encoding }
    }

    /// Gives the variables of the input these values, in turn, and compares the terms with a run.
    fn compare(&self, values: impl Iterator<Item = u64>, context: &str) -> Outcome {
        let (terms, encoding, mut model) = (&self.terms, &self.encoding, Model::default());
        encoding
            .variables
            .iter()
            .zip(values)
            .for_each(|(&(variable, ty), bits)| model.set(variable, ty.truncate(bits)));
        let (interpreter, case) = (Interpreter::new(self.program), encoding.case(terms, &model));
        let mut machine = interpreter.start(self.entry, &case, Limits::unwinding(Some(self.bound)));
        let mut overflowed = false;
        let outcome = machine.run(&mut |event, _: &Machine| overflowed |= matches!(event, Event::Overflow(_)));
        let roots = [
            encoding.passes,
            encoding.fails,
            encoding.excluded,
            encoding.cut,
            encoding.unsupported,
            encoding.overflowed,
        ];
        let is_excluded = matches!(outcome, Outcome::Excluded(_));
        let wanted = [
            outcome == Outcome::Passed,
            outcome.failure().is_some(),
            is_excluded,
            outcome == Outcome::Cut,
            false,
            overflowed,
        ];
        let context = format!("{outcome:?} on {case:?}\n{context}");
        assert_eq!(terms.evaluate_all(&roots, &model), wanted.map(u64::from), "{context}");
        if let Some(failure) = outcome.failure() {
            assert_eq!(encoding.ending(terms, &model).unwrap().at.site, failure.at.site, "{context}");
        }
        if let Some(result) = machine.result() {
            let ty = &self.program.functions[self.entry].result;
            let encoded = encoding.result.as_ref().unwrap().datum(terms, &model);
            assert!(encoded.matches(&machine.datum(result, ty), ty), "{encoded:?}, not {result}: {context}");
        }
        if outcome == Outcome::Passed {
            assert_eq!(
                String::from_utf8_lossy(&self.output(&model)),
                String::from_utf8_lossy(machine.output()),
                "{context}"
            );
        }
        outcome
    }

    fn output(&self, model: &Model) -> Vec<u8> {
        let mut text = Vec::new();
        for piece in self.encoding.printed.iter().filter(|piece| self.terms.evaluate(piece.reached, model) != 0) {
            match (&piece.source, piece.value.as_ref().map(|value| value.datum(&self.terms, model))) {
                (PrintPiece::Value { value, format }, Some(Datum::Scalar(bits))) => {
                    text.extend(print_number(
                        &self.program.semantics().printing,
                        format,
                        self.program.exprs[*value].ty,
                        bits,
                    ));
                }
                (PrintPiece::Value { format, .. }, Some(characters)) => {
                    let string: String = numbers(&characters).into_iter().map(|code| char::from(code as u8)).collect();
                    let (width, most) = (format.width.unwrap_or(0) as usize, format.precision.unwrap_or(999) as usize);
                    let padded = if format.left_align {
                        format!("{string:<width$.most$}")
                    } else {
                        format!("{string:>width$.most$}")
                    };
                    text.extend(padded.bytes());
                }
                (PrintPiece::Text(literal), _) => text.extend(literal.bytes()),
                _ => unreachable!(),
            }
        }
        text
    }
}

fn numbers(datum: &Datum) -> Vec<u64> {
    match datum {
        Datum::Scalar(bits) => vec![*bits],
        Datum::List(items) => items.iter().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn generated_programs_end_as_they_do_in_the_interpreter() {
    let mut outcomes = Vec::new();
    for (seed, dialect, sample) in crate::samples() {
        let (program, entry) = lower(&sample.source, dialect);
        let (stdin, bound) = (Stream::Given(sample.stdin.clone().into_bytes()), if seed % 5 == 0 { 2 } else { 4 });
        let encoded = Encoded::new(&program, entry, &sample.case(seed), stdin, bound);
        for case in (seed..seed + 3).map(|seed| sample.case(seed)) {
            outcomes.push(
                encoded.compare(case.arguments.iter().flat_map(numbers), &format!("seed {seed}\n{}", sample.source)),
            );
        }
    }
    assert!(outcomes.contains(&Outcome::Passed) && outcomes.contains(&Outcome::Cut));
    assert!(outcomes.iter().any(|outcome| outcome.failure().is_some()));
}

#[test]
fn generated_programs_with_a_heap_end_as_they_do_in_the_interpreter() {
    let mut outcomes = Vec::new();
    for (seed, sample) in crate::heap_samples() {
        let (program, entry) = lower(&sample.source, Dialect::C);
        let encoded = Encoded::new(&program, entry, &sample.case(seed), Stream::Given(Vec::new()), 12);
        for case in (seed..seed + 3).map(|seed| sample.case(seed)) {
            let context = format!("seed {seed}\n{}", sample.source);
            outcomes.push(encoded.compare(case.arguments.iter().flat_map(numbers), &context));
        }
    }
    assert!(outcomes.contains(&Outcome::Passed) && outcomes.iter().any(|outcome| outcome.failure().is_some()));
}

/// Tries every way to give the first three variables of the input a value in -1..=3. The others get 1.
fn check(dialect: Dialect, source: &str, arguments: Vec<Datum>) -> [bool; 2] {
    let (program, entry) = lower(source, dialect);
    let encoded = Encoded::new(&program, entry, &Case { arguments, ..Case::default() }, Stream::Any, 4);
    let values =
        |n: u64| [n % 5, n / 5 % 5, n / 25].into_iter().map(|digit| digit.wrapping_sub(1)).chain(std::iter::repeat(1));
    let outcomes: Vec<_> = (0..125).map(|n| encoded.compare(values(n), source)).collect();
    [outcomes.contains(&Outcome::Passed), outcomes.iter().any(|outcome| outcome.failure().is_some())]
}

const NUMBER: Datum = Datum::Scalar(0);
const SOME_PASS_AND_SOME_FAIL: [bool; 2] = [true, true];

#[test]
fn arrays_whose_length_is_an_input() {
    let c = "int f(int n, int i) { int a[n]; for (int k = 0; k < n; k++) a[k] = k * i; return a[i]; }";
    assert_eq!(check(Dialect::C, c, vec![NUMBER; 2]), SOME_PASS_AND_SOME_FAIL);
    let java = "int[] f(int n, int m, int i) { int[][] t = new int[n][m]; Arrays.fill(t[i], 7);
        return Arrays.copyOfRange(t[0], i, n); }";
    assert_eq!(check(Dialect::Java, java, vec![NUMBER; 3]), SOME_PASS_AND_SOME_FAIL);
}

#[test]
fn pointers_that_may_be_null_or_dangle() {
    let source = "int g; int *pick(int c, int *p) { int own = 5; return c == 0 ? 0 : c == 1 ? &own : c == 2 ? &g : p; }
        int f(int c, int i) { int a[2] = {3, 4}; int *p = pick(c, a); p[i] += 1; return g + a[0] + 2 * a[1]; }";
    assert_eq!(check(Dialect::C, source, vec![NUMBER; 2]), SOME_PASS_AND_SOME_FAIL);
}

#[test]
fn contracts_with_quantifiers_and_old_values() {
    let source = r"//@ requires n != 1;
        //@ ensures (\forall int k; 0 <= k && k < n; a[k] > \old(a[k])) && (\exists int k; k >= n && k < 3; k == 2);
        void f(int n, int[] a) { a[0]++; a[1] += a[0]; }";
    assert_eq!(check(Dialect::Java, source, vec![NUMBER, Datum::List(vec![NUMBER; 2])]), SOME_PASS_AND_SOME_FAIL);
}

/// Straight-line code and branches that read and write two arrays of 20 cells, at offsets that depend on `i`, `j` and `k`.
fn array_traffic(seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |count: usize| random.random_range(0..count);
    let offsets = ["i + 1", "j + 1", "k + 1", "i + j + 2", "16 - k", "2", "19", "6 * i + 6"];
    let mut body = String::new();
    for step in 0..4 + below(40) {
        let [to, from, other] = [(); 3].map(|()| format!("{}[{}]", ["a", "a", "b", "p"][below(4)], offsets[below(7)]));
        body += &match below(7) {
            0 => format!("{to} = {from} + {step};\n"),
            1 => format!("if (i < k) {to} = {step};\n"),
            2 => format!("if ({from} > {other}) {to} = {step}; else {other} = -{step};\n"),
            3 => format!("if (j == 1 && ({to} = {step}) > k) {other}++;\n"),
            4 => format!("sum = sum * 4u + 2 * ({from} == i) + (j != {other});\n"),
            _ => format!("sum = sum * 3u + {from};\n"),
        };
    }
    format!(
        "unsigned f(int i, int j, int k) {{ int a[20], b[20] = {{0}}, *p = j < k ? a : b; unsigned sum = 0;
        for (int n = 0; n < 4; n++) for (int m = 0; m < 4; m++) a[4 * n + m] = n - m * k;
        a[16] = i; a[17] = j; a[18] = 7; a[19] = 8;\n{body}return sum * 3u + a[{}]; }}",
        offsets[7]
    )
}

#[test]
fn large_arrays_give_back_what_was_written() {
    for seed in 0..30 {
        assert_eq!(check(Dialect::C, &array_traffic(seed), vec![NUMBER; 3]), SOME_PASS_AND_SOME_FAIL);
    }
}

#[test]
fn a_quantifier_up_to_an_unsigned_number_that_has_wrapped_around() {
    let source = r"/*@ requires i == 0; ensures \exists integer k; i <= k <= \result && k == x; */
        unsigned f(unsigned i, int x) { return i - 1; }";
    let (program, entry) = lower(source, Dialect::C);
    let shape = Case { arguments: vec![NUMBER; 2], ..Case::default() };
    assert_eq!(
        Encoded::new(&program, entry, &shape, Stream::Any, 4).compare([0, 2].into_iter(), source),
        Outcome::Passed
    );
}

#[test]
fn a_quantifier_between_two_offsets_from_one_input() {
    let source = r"//@ ensures (\forall int k; i - 1 < k && k <= i + 1; a[k] > 0) && !(\exists int k; i < k && k < i; true);
        void f(int i, int[] a) { }";
    assert_eq!(check(Dialect::Java, source, vec![NUMBER, Datum::List(vec![NUMBER; 4])]), SOME_PASS_AND_SOME_FAIL);
}

/// Shows, with little work, that a function of an array and some numbers can pass and cannot fail within a bound of 2.
fn assert_holds_on_100_cells(source: &str, numbers: usize) {
    let (program, entry) = lower(source, Dialect::Java);
    let arguments = [vec![Datum::List(vec![NUMBER; 100])], vec![NUMBER; numbers]].concat();
    let shape = Case { arguments, ..Case::default() };
    let Encoded { mut terms, encoding, .. } = Encoded::new(&program, entry, &shape, Stream::Any, 2);
    let is_exact = terms.not(encoding.overflowed);
    let has_model = |goal| {
        let outcome = Solver::new().solve(&terms, &[goal, is_exact], &Budget::unlimited().limit_work(50_000_000));
        outcome.map(|outcome| matches!(outcome, faultline_solver::Outcome::Sat(_)))
    };
    assert_eq!([encoding.fails, encoding.passes].map(has_model), [Ok(false), Ok(true)]);
}

#[test]
fn a_stack_of_100_cells_is_not_proved_cell_by_cell() {
    let source = r"class Calculator {
        //@ ensures (\forall int k; 0 <= k && k < 100 && k != top; cells[k] == \old(cells[k]));
        static void put(int[] cells, int top, int value) { cells[top] = value; }
        //@ requires 1 <= top && top < 100;
        //@ ensures \result == \old(cells[top] + cells[top - 1]);
        static int add(int[] cells, int top) {
            put(cells, top - 1, cells[top] + cells[top - 1]);
            return cells[top - 1];
        }
    }";
    assert_holds_on_100_cells(source, 1);
}

#[test]
fn a_search_from_the_top_of_a_stack_is_not_proved_value_by_value() {
    let source = r"//@ requires 0 <= top && top < 100;
        //@ ensures \result == (\exists int k; 0 <= k && k <= top; cells[k] == key);
        boolean contains(int[] cells, int top, int key) {
            for (int at = top; at >= 0; at--) if (key == cells[at]) return true;
            return false;
        }";
    assert_holds_on_100_cells(source, 2);
}

#[test]
fn values_that_a_run_asks_for_are_written_back() {
    let nondet = "int main() { int s = 0, unset; while (__VERIFIER_nondet_int() > 1) s++; assert(s != unset); }";
    let scanf =
        r#"int main() { int x = 0, s = 0; while (s < 3 && scanf("%d", &x) == 1) s += x; printf("%d", 6 / s); }"#;
    assert_eq!([nondet, scanf].map(|source| check(Dialect::C, source, Vec::new())), [SOME_PASS_AND_SOME_FAIL; 2]);
}

#[test]
fn what_the_platform_traps_on() {
    let c = [
        "int f(int a, int b) { return (a << 31) % (b | 1); }",
        "long f(long a, long b) { return (a << 63) / (b | 1); }",
        r#"int f(int a, int i) { char own[] = "ab", *p = a > 0 ? own : "ab"; p[i & 1] = 0; return *p; }"#,
        "const int fixed = 3; int loose; int f(int a, int b) { *(a > 0 ? &loose : (int *) &fixed) = b; return loose; }",
        r#"int f(int a, int b) { char s[] = "x%%y%%"; s[a + 1] = 'z'; s[b + 2] = b > 1 ? 0 : '%'; printf(s); }"#,
        r#"int f(int a, int b) { char s[3] = {'a', 'b', b + 1}; printf("%.2s", s + (a & 3)); }"#,
    ];
    let java = [
        r#"void f(int a, int b) { System.out.printf("%c", a * 0x60000); }"#,
        "void f(int a, int b) { Scanner s = new Scanner(System.in); if (a > 0) s.close(); if (b > 0) s.nextInt(); }",
    ];
    for (dialect, sources) in [(Dialect::C, &c[..]), (Dialect::Java, &java[..])] {
        for source in sources {
            assert_eq!(check(dialect, source, vec![NUMBER; 2]), SOME_PASS_AND_SOME_FAIL, "{source}");
        }
    }
}

#[test]
fn blocks_and_library_code() {
    let sources = [
        "int f(int n, int i) { int *a = malloc(n * sizeof *a); a[i] = 1; free(a); return 0; }",
        "struct p { int x; long y; }; int f(int n, int b) { struct p *a = malloc(n * 6); a->x = b; if (b) a->y = 2; return 0; }",
        "void *make(int n) { return malloc(n); } int f(int n, int i) { short *a = make(2 * n); return a[i] = 1; }",
        "int f(int n, int i) { int *a = calloc(2, 4); a[1] = 7; a = realloc(a, n * 4); return 1 / a[i]; }",
        "int f(int a, int b) { int *p = malloc(8); if (a > 1) free(p); free(p + (b == 2)); return 0; }",
        r#"int f(int a, int b) { char s[5] = "ab"; s[0] += a & 1; strcat(s, b > 1 ? "xyz" : "c"); return strcmp(s, "abc"); }"#,
        "int f(int n, int b) { int a[3] = {1, 2, 3}; memset(a + 1, b, (n & 3) * 4); return a[2]; }",
        "int less(const void *a, const void *b) { return *(int *) a - *(int *) b; }
         int f(int x, int y) { int a[] = {x, y, 1}; qsort(a, 3, sizeof *a, less); assert(a[1] != 2); return a[0]; }",
        "int one(int x) { return 1; } int f(int a, int b) { int (*g)(int) = a > 0 ? one : a ? abs : 0; return g(b); }",
    ];
    for source in sources {
        assert_eq!(check(Dialect::C, source, vec![NUMBER; 2]), SOME_PASS_AND_SOME_FAIL, "{source}");
    }
}

#[test]
fn forcing_each_condition_follows_one_path() {
    struct Force(Vec<bool>);
    impl Hooks for Force {
        fn condition(&mut self, terms: &mut Terms, _: Step, _: Term) -> Term {
            terms.boolean(self.0.pop().unwrap())
        }
    }
    let (program, entry) = lower("int f(int n) { int s = 0; while (s < n) s += 5; return s; }", Dialect::C);
    let (interpreter, mut terms) = (Interpreter::new(&program), Terms::new());
    let mut inputs =
        Inputs::shaped_like(&mut terms, &program, entry, &Case { arguments: vec![NUMBER], ..Case::default() });
    let mut force = Force(vec![false, true, true]);
    let encoding =
        Unfolding::new(&interpreter, entry, 9).encode(&mut terms, &mut inputs, &mut force, &Budget::unlimited());
    let Some(Data::Number(result)) = encoding.unwrap().result else { panic!("no result") };
    assert_eq!(terms.as_constant(result), Some(10));
}

#[test]
fn induction_covers_every_run() {
    let mut covered = 0;
    for (seed, dialect, sample) in crate::samples() {
        let ((program, entry), case) = (lower(&sample.source, dialect), sample.case(seed));
        let (interpreter, mut terms) = (Interpreter::new(&program), Terms::new());
        let mut machine = interpreter.start(entry, &case, Limits::default());
        let passes = machine.run(&mut ()) == Outcome::Passed;
        if !case.stdin.is_empty() || machine.bound_needed() < 2 {
            continue;
        }
        let mut inputs = Inputs::given(&mut terms, &program, entry, &case);
        let unfolding = Unfolding { induction: Some(seed as u32 / 8 % 2), ..Unfolding::new(&interpreter, entry, 4) };
        let encoding = unfolding.encode(&mut terms, &mut inputs, &mut (), &Budget::unlimited()).unwrap();
        let mut same_end = if passes { encoding.passes } else { encoding.fails };
        if let (Some(bits), Some(Data::Number(result))) = (machine.result(), encoding.result) {
            let wanted = terms.constant(terms.sort(result), bits);
            let same_result = terms.eq(result, wanted);
            same_end = terms.and(same_end, same_result);
        }
        let goal = terms.or(same_end, encoding.cut);
        if let Ok(outcome) = Solver::new().solve(&terms, &[goal], &Budget::unlimited().limit_work(3_000_000)) {
            assert!(matches!(outcome, faultline_solver::Outcome::Sat(_)), "seed {seed}\n{}", sample.source);
            covered += 1;
        }
    }
    assert!(covered > 0);
}
