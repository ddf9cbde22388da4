//! JUnit's tests, as a function that runs the one whose number it is given.
//!
//! The function is written out as Java and parsed like the rest, so that later code knows nothing of annotations.

use crate::ast::{Annotation, Class, ClassKind, Expr, ExprKind, Function, Item, Parameter, TypeKind, Unit};
use crate::token::Token;
use crate::{Diagnostic, Dialect, Span, lexer};

/// The name of the function in which every test starts. Its argument is the test's position, or that plus the number of
/// tests for a run with the opposite order of identity hash codes.
pub const TEST_ENTRY: &str = "JUnit";

/// The name of the function that it calls, which is test code.
pub const TEST_RUNNER: &str = "$test";

const TESTS: [&str; 2] = ["Test", "ParameterizedTest"];
const SKIPPED: [&str; 2] = ["Ignore", "Disabled"];
const BEFORE: [[&str; 2]; 2] = [["BeforeClass", "BeforeAll"], ["Before", "BeforeEach"]];
const AFTER: [[&str; 2]; 2] = [["After", "AfterEach"], ["AfterClass", "AfterAll"]];
const SOURCES: [&str; 2] = ["ValueSource", "CsvSource"];
const NOT_READ: [&str; 12] = [
    "RepeatedTest",
    "TestFactory",
    "MethodSource",
    "EnumSource",
    "CsvFileSource",
    "NullSource",
    "EmptySource",
    "NullAndEmptySource",
    "Rule",
    "RunWith",
    "ExtendWith",
    "Nested",
];
const MAX_TESTS: usize = 2000;

pub(crate) fn keeps_arguments(annotation: &str) -> bool {
    annotation == "Test" || SOURCES.contains(&annotation)
}

pub(crate) fn is_not_read(annotation: &str) -> bool {
    NOT_READ.contains(&annotation)
}

fn find<'a>(annotations: &'a [Annotation], names: &[&str]) -> Option<&'a Annotation> {
    annotations.iter().find(|it| names.contains(&it.name.text.as_str()))
}

impl Function {
    /// Whether it is a test, or runs before or after each.
    pub fn is_test_code(&self) -> bool {
        [TESTS].iter().chain(&BEFORE).chain(&AFTER).any(|names| find(&self.annotations, names).is_some())
    }
}

impl Annotation {
    fn argument(&self, name: &str) -> Option<&Expr> {
        self.arguments.iter().find(|it| it.0 == name).map(|it| &it.1)
    }
}

/// Lists the tests in `unit.tests`, and gives the text of the functions that run them.
pub(crate) fn runner(unit: &mut Unit, source: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<String> {
    let (mut names, mut cases) = (Vec::<String>::new(), String::new());
    let can_be_made =
        |&class: &usize| unit.classes[class].kind == ClassKind::Class && !unit.classes[class].modifiers.is_abstract;
    let is_test = |item: &Item| matches!(item, Item::Function(it) if find(&it.annotations, &TESTS).is_some());
    unit.items.iter().find(|item| is_test(item))?;
    for class in (0..unit.classes.len()).filter(can_be_made) {
        let methods = methods(unit, class);
        for test in methods.iter().filter(|it| find(&it.annotations, &TESTS).is_some()) {
            if let Some(skip) = find(&test.annotations, &SKIPPED).or(find(&unit.classes[class].annotations, &SKIPPED)) {
                let message = format!("The test `{}` is not run, because of `@{}`.", test.name.text, skip.name.text);
                diagnostics.push(Diagnostic::warning(skip.name.span, message));
                continue;
            }
            let calls = argument_lists(test, source).map_err(|error| diagnostics.push(error)).unwrap_or_default();
            for (number, arguments) in (1..).zip(&calls) {
                if names.len() == MAX_TESTS {
                    let message = format!("There are more tests than the limit of {MAX_TESTS}.");
                    diagnostics.push(Diagnostic::error(test.name.span, message));
                    return None;
                }
                let run = one_test(&full_name(unit, class), &methods, test, arguments, source);
                cases += &format!("case {}: {{ {run} }} ", names.len());
                let name = &test.name.text;
                let name = if test.parameters.is_empty() { name.clone() } else { format!("{name}[{number}]") };
                names.push(if names.contains(&name) { format!("{}.{name}", full_name(unit, class)) } else { name });
            }
        }
    }
    (unit.test_code, unit.tests) = (test_code(unit), names);
    let entry = format!("static void {TEST_ENTRY}(int test) {{ {TEST_RUNNER}(test); }}");
    let choice = format!("switch (test % {}) {{ {cases} }}", unit.tests.len());
    (!cases.is_empty()).then(|| format!("{entry} static void {TEST_RUNNER}(int test) {{ {choice} }}"))
}

/// A class with tests is all test code, unless the source has no other class for it to be about.
fn test_code(unit: &Unit) -> Vec<Span> {
    let tests = unit.items.iter().filter_map(|item| match item {
        Item::Function(it) if it.is_test_code() && unit.is_own(it.span) => Some((it.span, unit.owner(item)?)),
        _ => None,
    });
    let tests: Vec<_> = tests.collect();
    let is_apart = |class: &Class| {
        tests.iter().all(|test| !class.span.contains(test.0) && !unit.classes[test.1].span.contains(class.span))
    };
    let has_subject = unit.classes.iter().any(|class| unit.is_own(class.span) && is_apart(class));
    let mut spans: Vec<_> =
        tests.iter().map(|&(test, class)| if has_subject { unit.classes[class].span } else { test }).collect();
    spans.dedup();
    spans
}

/// The runner stands at the end of the source, where no code of the user's can.
pub(crate) fn tokens(runner: &str, end: u32) -> Vec<Token<'_>> {
    let tokens = lexer::lex(runner, Dialect::Java).tokens;
    tokens.into_iter().map(|token| Token { span: Span::at(end), ..token }).collect()
}

fn full_name(unit: &Unit, class: usize) -> String {
    let around = std::iter::successors(Some(class), |&inner| unit.classes[inner].outer);
    let mut names: Vec<_> = around.map(|index| unit.classes[index].name.text.as_str()).collect();
    names.reverse();
    names.join(".")
}

/// The annotated methods of a class, after those that it inherits and does not override.
fn methods(unit: &Unit, class: usize) -> Vec<&Function> {
    let superclass = |&class: &usize| match &unit.classes[class].extends.as_ref()?.kind {
        TypeKind::Class { path, .. } => {
            unit.classes.iter().position(|it| Some(&it.name.text) == path.last().map(|it| &it.text))
        }
        _ => None,
    };
    let mut methods = Vec::<&Function>::new();
    for owner in std::iter::successors(Some(class), superclass).take(crate::MAX_HIERARCHY) {
        let own = unit.items.iter().filter_map(|item| match item {
            Item::Function(it) if it.is_test_code() && unit.class_at(it.name.span.start) == Some(owner) => Some(it),
            _ => None,
        });
        let own: Vec<_> = own.filter(|it| methods.iter().all(|lower| lower.name.text != it.name.text)).collect();
        methods.splice(..0, own);
    }
    methods
}

fn one_test(class: &str, methods: &[&Function], test: &Function, arguments: &str, source: &str) -> String {
    let calls = |stages: &[[&str; 2]]| -> String {
        let chosen = stages.iter().flat_map(|names| methods.iter().filter(|it| find(&it.annotations, names).is_some()));
        chosen.map(|it| format!("{}.{}();", if it.modifiers.is_static { class } else { "$it" }, it.name.text)).collect()
    };
    let start = format!("{} {class} $it = new {class}(); {}", calls(&BEFORE[..1]), calls(&BEFORE[1..]));
    let (call, end) = (format!("$it.{}({arguments});", test.name.text), calls(&AFTER) + "return;");
    match find(&test.annotations, &TESTS).and_then(|it| it.argument("expected")).map(|it| &it.kind) {
        Some(ExprKind::Member { object, .. }) => {
            let expected = object.span.text(source).split_whitespace().collect::<String>();
            let message = format!("{} was to throw {expected}, and did not", test.name.text);
            format!("{start} try {{ {call} }} catch ({expected} $e) {{ {end} }} throw new AssertionError({message:?});")
        }
        _ => format!("{start} {call} {end}"),
    }
}

/// The arguments of each call of a test, as Java text.
fn argument_lists(test: &Function, source: &str) -> Result<Vec<String>, Diagnostic> {
    if test.parameters.is_empty() {
        return Ok(vec![String::new()]);
    }
    let missing = || Diagnostic::error(test.name.span, "A test with parameters needs `@ValueSource` or `@CsvSource`.");
    let values = find(&test.annotations, &SOURCES).ok_or_else(missing)?;
    let [(_, list)] = &values.arguments[..] else {
        return Err(Diagnostic::error(
            values.name.span,
            "Faultline reads only the list of values here, and no option.",
        ));
    };
    let rows = match &list.kind {
        ExprKind::List(elements) => elements.iter().map(|element| &element.value).collect(),
        _ => vec![list],
    };
    let arguments = |row: &Expr| match (&row.kind, &test.parameters[..]) {
        (ExprKind::String(text), parameters) if values.name.text == "CsvSource" => {
            let cells = cells(&String::from_utf8_lossy(text));
            let passed =
                parameters.iter().zip(&cells).map(|(parameter, cell)| converted(cell.as_deref(), parameter, source));
            (cells.len() >= parameters.len()).then(|| passed.collect::<Vec<_>>().join(", "))
        }
        (ExprKind::String(text), [only]) => Some(converted(Some(&String::from_utf8_lossy(text)), only, source)),
        (_, [_]) => Some(row.span.text(source).to_owned()),
        _ => None,
    };
    let too_few = |row: &Expr| Diagnostic::error(row.span, "This has fewer values than the test has parameters.");
    rows.into_iter().map(|row| arguments(row).ok_or_else(|| too_few(row))).collect()
}

/// The cells of a row of `@CsvSource`. One that is empty and not in single quotes stands for null.
fn cells(row: &str) -> Vec<Option<String>> {
    let mut is_quoted = false;
    let is_separator = |c: char| {
        is_quoted ^= c == '\'';
        c == ',' && !is_quoted
    };
    let cell = |text: &str| match text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(quoted) => Some(quoted.replace("''", "'")),
        None => (!text.is_empty()).then(|| text.to_owned()),
    };
    row.split(is_separator).map(str::trim).map(cell).collect()
}

/// Java text that makes a value of a parameter's type from a string, as JUnit does.
fn converted(text: Option<&str>, parameter: &Parameter, source: &str) -> String {
    let Some(text) = text else { return "null".to_owned() };
    let literal = format!("\"{}\"", text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>());
    let class = match parameter.ty.span.text(source) {
        "String" | "Object" | "CharSequence" => return literal,
        "char" | "Character" => return format!("{literal}.charAt(0)"),
        "int" => "Integer",
        "long" => "Long",
        "short" => "Short",
        "byte" => "Byte",
        "double" => "Double",
        "float" => "Float",
        "boolean" => "Boolean",
        class => class,
    };
    format!("{class}.valueOf({literal})")
}
