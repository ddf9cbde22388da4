//! What slices and shrinking promise, on programs that are made at random.

use crate::support::*;
use faultline_api::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const NAMES: [&str; 5] = ["p", "q", "r", "s", "t"];

/// Writes Java with one statement on a line, so that any of them can be left out. No run of it crashes or is endless.
struct Writer {
    random: ChaCha8Rng,
    lines: Vec<String>,
    may_call: bool,
}

impl Writer {
    /// A class with the fields and a method `step`, and still open for one more.
    fn new(seed: u64) -> Self {
        let head = ["class Made {", "static int p, q, r, s, t;", "static void step() {"].map(String::from);
        let mut writer = Self { random: ChaCha8Rng::seed_from_u64(seed), lines: head.into(), may_call: false };
        writer.block(2, 1);
        writer.lines.push("}".into());
        Self { may_call: true, ..writer }
    }

    fn name(&mut self) -> &'static str {
        NAMES[self.random.random_range(0..NAMES.len())]
    }

    fn block(&mut self, statements: usize, depth: u32) {
        for _ in 0..statements {
            let ([a, b], number) = ([self.name(), self.name()], self.random.random_range(1..7));
            let counter = format!("i{}", self.lines.len());
            let line = match self.random.random_range(0..if depth == 0 { 4 } else { 8 }) {
                0 => format!("{a} = {number};"),
                1 if self.may_call => "step();".to_owned(),
                1 | 2 => format!("{a} = ({b} + {number}) % 7;"),
                3 => format!("{a} = ({a} * 2 + {b}) % 7;"),
                4..=6 => format!("if ({a} < {number}) {{"),
                _ => format!("for (int {counter} = {a} % 3; {counter} > 0; {counter}--) {{"),
            };
            let opens = line.ends_with('{');
            self.lines.push(line);
            if opens {
                self.block(2, depth - 1);
                self.lines.push("}".into());
            }
        }
    }

    fn write(&mut self, line: &str) {
        self.lines.push(line.to_owned());
    }
}

/// The program with only these lines of code. A branch or a loop that is left out is never entered.
fn only(lines: &[String], kept: &[u32]) -> String {
    let line = |(number, text): (u32, &String)| match text.as_str() {
        _ if kept.contains(&number) || text == "}" || text.starts_with("class") || text.starts_with("static") => {
            text.clone()
        }
        _ if text.ends_with('{') => "if (false) {".to_owned(),
        _ => String::new(),
    };
    Vec::from_iter((1..).zip(lines).map(line)).join("\n")
}

#[test]
fn replaying_only_a_relevant_slice_gives_the_criterion_its_value() {
    let (mut dropped, mut growths) = (0, 0);
    for seed in 0..150 {
        let mut writer = Writer::new(seed);
        writer.write("static int f(int n) {");
        writer.write("p = n;");
        writer.block(7, 2);
        let result = writer.name();
        writer.write(&format!("return {result};"));
        let at = Some(writer.lines.len() as u32);
        writer.lines.extend(["}".into(), "}".into()]);

        let request = |source: &str| Request { entry: "f".into(), ..given(java(source), &format!("n = {}", seed % 7)) };
        let (source, value) = (writer.lines.join("\n"), |source: &str| runs(request(source)).remove(0).result.unwrap());
        let [dynamic, relevant, whole] = SliceKind::ALL.map(|kind| {
            let technique = Technique::Slice(SliceOptions { at, kind, ..SliceOptions::default() });
            let Findings::Slice(report) = analyse(&Request { technique, ..request(&source) }).findings else {
                panic!()
            };
            report.lines
        });
        assert_eq!(value(&only(&writer.lines, &relevant)), value(&source), "{relevant:?} of\n{source}");
        assert!(dynamic.iter().all(|line| relevant.contains(line)), "{dynamic:?} of\n{source}");
        assert!(relevant.iter().all(|line| whole.contains(line)), "{relevant:?} of\n{source}");
        dropped += writer.lines.iter().filter(|line| line.ends_with(';')).count().saturating_sub(relevant.len());
        growths += usize::from(dynamic.len() < relevant.len());
    }
    assert!(dropped > 1000 && growths > 30, "{dropped} lines were dropped, and {growths} slices grew");
}

#[test]
fn no_element_of_a_shrunk_array_can_go() {
    let (mut failing, mut longer) = (0, 0);
    for seed in 0..120 {
        let mut writer = Writer::new(seed);
        writer.write("static void f(int[] values) {");
        writer.write("for (int value : values) {");
        writer.write("p = (p + value) % 7;");
        writer.block(4, 1);
        writer.write("t = (t * 3 + p + q + r + s) % 11;");
        writer.write("assert t != 9;");
        writer.lines.extend(["}".into(), "}".into(), "}".into()]);

        let source = writer.lines.join("\n");
        let request =
            |values: &[i64]| Request { entry: "f".into(), ..given(java(&source), &format!("values = {values:?}")) };
        let fails = |values: &[i64]| !runs(request(values))[0].passed;
        let values = Vec::from_iter((0..14).map(|_| writer.random.random_range(0..50)));
        if !fails(&values) {
            continue;
        }
        let technique = Technique::Shrink(ShrinkOptions::default());
        let Findings::Shrink(report) = analyse(&Request { technique, ..request(&values) }).findings else { panic!() };
        let least = report.input.unwrap().to_string();
        let least: Vec<i64> = serde_json::from_str(least.trim_start_matches("values = ")).unwrap();
        let without = |index: usize| [&least[..index], &least[index + 1..]].concat();
        assert!(fails(&least) && !(0..least.len()).any(|index| fails(&without(index))), "{least:?} for\n{source}");
        failing += 1;
        longer += usize::from(least.len() > 1);
    }
    assert!(failing >= 40 && longer >= 10, "{failing} failed, and {longer} kept several elements");
}
