//! Seeded programs that end, and whose behaviour is defined by the JVM, or by gcc with `-O0 -fwrapv`.
//!
//! Every name at the level of the file starts with `my_`, so that a test can rename them and join many programs.

pub(crate) mod algorithms;
mod draft;
mod expr;
pub(crate) mod heap;
pub(crate) mod library;
pub(crate) mod objects;
mod stmt;
mod unit;

use faultline_exec::{Case, Datum, ops};
use faultline_ir::{Dialect, Scalar};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Every array has this many elements, and a table this many rows.
const LENGTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub dialect: Dialect,
    /// About how many statements the program has.
    pub size: u32,
    pub features: Features,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// `main` reads standard input, and prints.
    Main,
    /// `int entry(...)` takes a few parameters, and returns a digest of its variables. It neither reads nor prints.
    Function,
}

/// What a program may use, beyond `int` locals, linear and bitwise arithmetic, `if` and `?:`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// The other integer types, and `boolean`.
    pub widths: bool,
    pub floats: bool,
    /// Products and quotients of variables, which a solver finds hard.
    pub nonlinear: bool,
    pub arrays: bool,
    /// C's pointers, structs and strings.
    pub pointers: bool,
    pub globals: bool,
    /// None runs more than four times.
    pub loops: bool,
    /// `switch`, `break`, `continue`, `goto` and early `return`.
    pub jumps: bool,
    /// With recursion, at most four deep.
    pub calls: bool,
    /// Assignments and calls that change variables, inside expressions.
    pub effects: bool,
    /// Assertions, and divisors and indices without a guard. With these, a run may fail.
    pub failures: bool,
}

impl Features {
    /// Everything with which every run passes.
    pub const DEFINED: Self = Self {
        widths: true,
        floats: true,
        nonlinear: true,
        arrays: true,
        pointers: true,
        globals: true,
        loops: true,
        jumps: true,
        calls: true,
        effects: true,
        failures: false,
    };
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub source: String,
    pub stdin: String,
    parameters: Vec<Variable>,
}

/// The same seed and options always give the same program.
pub fn generate(seed: u64, options: &Options) -> Sample {
    let generator = Generator {
        random: ChaCha8Rng::seed_from_u64(seed),
        options: *options,
        has: options.features,
        source: String::new(),
        stdin: String::new(),
        indent: 0,
        names: 0,
        variables: Vec::new(),
        functions: Vec::new(),
        context: Context::default(),
    };
    generator.unit()
}

impl Sample {
    /// An input for the entry: mostly small numbers, and some at the ends of their types.
    pub fn case(&self, seed: u64) -> Case {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut scalar = |ty: Scalar| {
            let small = random.random_range(-8..=8);
            Datum::Scalar(match random.random_range(0..16) {
                _ if ty.is_floating() => ops::from_f64(ty, f64::from(small) / 3.0),
                0 => ty.truncate(ty.range().0 as u64),
                1 => ty.truncate(ty.range().1 as u64),
                _ => ty.truncate(small as u64),
            })
        };
        let arguments = self.parameters.iter().map(|parameter| match parameter.shape {
            Shape::Array => Datum::List((0..LENGTH).map(|_| scalar(parameter.ty.scalar)).collect()),
            _ => scalar(parameter.ty.scalar),
        });
        Case { arguments: arguments.collect(), stdin: self.stdin.clone().into_bytes(), ..Case::default() }
    }
}

struct Generator {
    random: ChaCha8Rng,
    options: Options,
    has: Features,
    source: String,
    stdin: String,
    indent: usize,
    names: u32,
    /// Those in scope.
    variables: Vec<Variable>,
    functions: Vec<Function>,
    context: Context,
}

/// What is known about the place being written.
#[derive(Clone, Default)]
struct Context {
    /// The statements that the function may still have.
    budget: u32,
    /// How often this place can run in one call, and about how many statements a call runs.
    repeats: u32,
    cost: u32,
    /// A pure function changes its own scalars only, and prints nothing.
    is_pure: bool,
    /// Absent where `return` is not wanted.
    result: Option<Ty>,
    /// The labels of the loops around.
    loops: Vec<String>,
    /// A variable that C leaves undefined if the expression being written changes it too.
    reserved: Option<String>,
}

#[derive(Clone, Copy, Debug)]
struct Ty {
    name: &'static str,
    scalar: Scalar,
}

#[derive(Clone, Debug)]
struct Variable {
    name: String,
    ty: Ty,
    shape: Shape,
    /// Loop counters are not, and nor are globals within a pure function.
    is_writable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Scalar,
    Array,
    Table,
    Pointer,
    /// `struct my_pair`, whose fields are `int`s.
    Struct,
}

#[derive(Clone)]
struct Function {
    name: String,
    parameters: Vec<Variable>,
    result: Ty,
    is_pure: bool,
    /// Its first argument says how deep it recurses.
    recurses: bool,
    cost: u32,
}

const INT: Ty = Ty { name: "int", scalar: Scalar::INT };

impl Generator {
    fn is_java(&self) -> bool {
        self.options.dialect == Dialect::Java
    }

    fn below(&mut self, end: u32) -> u32 {
        self.random.random_range(0..end)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize].clone()
    }

    fn pick_variable(&mut self, accepts: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let accepted: Vec<_> = self.variables.iter().filter(|variable| accepts(variable)).cloned().collect();
        (!accepted.is_empty()).then(|| self.pick(&accepted))
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: impl AsRef<str>) {
        let text = text.as_ref();
        self.indent -= usize::from(text.starts_with('}'));
        self.source.extend([&"    ".repeat(self.indent), text, "\n"]);
        self.indent += usize::from(text.ends_with('{'));
    }

    fn integer_type(&mut self) -> Ty {
        if !self.has.widths || self.one_in(3) {
            return INT;
        }
        let (name, bits, signed) = if self.is_java() {
            self.pick(&[("byte", 8, true), ("short", 16, true), ("char", 16, false), ("long", 64, true)])
        } else {
            self.pick(&[
                ("char", 8, true),
                ("unsigned char", 8, false),
                ("short", 16, true),
                ("unsigned short", 16, false),
                ("unsigned", 32, false),
                ("long", 64, true),
                ("unsigned long", 64, false),
            ])
        };
        Ty { name, scalar: Scalar::Int { bits, signed } }
    }

    fn any_type(&mut self) -> Ty {
        match self.below(10) {
            0 if self.has.floats => Ty { name: "float", scalar: Scalar::Float },
            1 if self.has.floats => Ty { name: "double", scalar: Scalar::Double },
            2 if self.has.widths => Ty { name: if self.is_java() { "boolean" } else { "_Bool" }, scalar: Scalar::Bool },
            _ => self.integer_type(),
        }
    }
}

impl Ty {
    fn is_integer(self) -> bool {
        matches!(self.scalar, Scalar::Int { .. })
    }
}
