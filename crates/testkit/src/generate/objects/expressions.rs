//! Expressions of each type. Any of them can stand before a dot, or as an operand.

use super::classes::METHODS;
use super::{Scope, Type, Writer};

const DEEPEST: u32 = 2;

impl Writer {
    pub(super) fn expression(&mut self, kind: Type, scope: &Scope) -> String {
        if kind.is_reference() && self.draft.one_in(150) {
            return format!("(({}) null)", kind.java());
        }
        // A change to a new collection is never seen again, so these are mostly variables.
        let is_container =
            matches!(kind, Type::Builder | Type::Array | Type::List | Type::Deque | Type::Set | Type::Map);
        if scope.expression_depth >= DEEPEST || self.draft.below(4) < if is_container { 3 } else { 1 } {
            return self.leaf(kind, scope);
        }
        let scope = &Scope { expression_depth: scope.expression_depth + 1, ..scope.clone() };
        let call = if self.draft.one_in(3) { self.call(kind, scope) } else { None };
        match call {
            Some(call) => call,
            None if self.draft.one_in(12) => self.expand(&format!("(`boolean` ? `{kind:?}` : `{kind:?}`)"), scope),
            None => self.expand_one(compounds(kind), scope),
        }
    }

    pub(super) fn literal(&mut self, kind: Type, scope: &Scope) -> String {
        self.expand_one(literals(kind), scope)
    }

    fn leaf(&mut self, kind: Type, scope: &Scope) -> String {
        let mut names: Vec<_> = scope.variables.iter().filter(|it| it.kind == kind).map(|it| &*it.name).collect();
        if kind == Type::Node && !scope.receivers.is_empty() {
            names.push("this");
        }
        // A constructor that made nodes freely would seldom return.
        let may_be_new = kind != Type::Node || scope.callable == METHODS.len();
        if may_be_new && self.draft.one_in(4) { self.literal(kind, scope) } else { self.draft.pick(&names).into() }
    }

    fn call(&mut self, kind: Type, scope: &Scope) -> Option<String> {
        let methods: Vec<_> = METHODS[..scope.callable].iter().filter(|method| method.result == kind).collect();
        if methods.is_empty() {
            return None;
        }
        let (method, receiver) = (self.draft.pick(&methods), self.draft.pick(&[scope.receivers, &["`node`"]].concat()));
        Some(self.expand(&format!("{receiver}.{}(`{:?}`)", method.name, method.parameter), scope))
    }
}

/// These read no variable, and only a node's can fail.
fn literals(kind: Type) -> &'static [&'static str] {
    match kind {
        Type::Int => &["`digit`", "`digit`", "`digit`", "(-3)", "17", "127", "128", "1000", "Integer.MAX_VALUE"],
        Type::Long => &["`digit`L", "5000000000L"],
        Type::Char => &["'a'", "'n'", "'Z'", "'7'", "' '"],
        Type::Boolean => &["true", "false"],
        Type::Text => &["`word`"],
        Type::Builder => &["new StringBuilder(`word` + \"abc\")"],
        Type::Box => &["Integer.valueOf(`digit`)", "((Integer) 127)", "((Integer) 128)"],
        Type::Array => &["(new int[3])", "(new int[] {`digit`, `digit`, `digit`, `digit`})"],
        Type::List => &[
            "new ArrayList<Integer>(List.of(`digit`, `digit`, 300, `digit`))",
            "new LinkedList<Integer>(Arrays.asList(`digit`, `digit`, `digit`))",
        ],
        Type::Deque => &["new ArrayDeque<String>(List.of(`word`, `word`))", "new LinkedList<String>(List.of(`word`))"],
        Type::Set => &[
            "new HashSet<Integer>(List.of(`digit`, 33, `digit`, -1))",
            "new TreeSet<Integer>(List.of(`digit`, `digit`))",
            "new LinkedHashSet<Integer>(List.of(200, `digit`, `digit`))",
        ],
        Type::Map => &[
            "new HashMap<String, Integer>(Map.of(`word`, `digit`))",
            "new TreeMap<String, Integer>(Map.of(\"bee\", `digit`, \"ant\", 500))",
            "new LinkedHashMap<String, Integer>(Map.of(`word`, `digit`))",
        ],
        Type::Colour => &["Colour.RED", "Colour.GREEN", "Colour.BLUE"],
        Type::Pair => &["new Pair(`digit`, `word`)"],
        Type::Function => &[
            "((Function<Integer, Integer>) Math::abs)",
            "((Function<Integer, Integer>) my_Sample::trace)",
            "Function.<Integer>identity()",
        ],
        Type::Shape => &["((Shape) () -> `digit`)", "Shape.unit()"],
        Type::Object => &["((Object) `word`)", "((Object) `digit`)", "((Object) 'c')", "((Object) 2.5)"],
        Type::Node => &["new `class`(`digit`)", "new `class`()"],
    }
}

fn compounds(kind: Type) -> &'static [&'static str] {
    match kind {
        Type::Int => INTS,
        Type::Long => &["(`long` * `int`)", "(`long` + `box`)", "Long.valueOf(`int`).longValue()", "(`=long`++)"],
        Type::Char => &[
            "`text`.charAt(`index`)",
            "`builder`.charAt(`index`)",
            "((char) ('a' + (`int` & 15)))",
            "Character.toUpperCase(`char`)",
        ],
        Type::Boolean => BOOLEANS,
        Type::Text => TEXTS,
        Type::Builder => &[
            "`builder`.append(`int`)",
            "`builder`.append(`char`).append(`boolean`)",
            "`builder`.reverse()",
            "`builder`.insert(`index`, clip(`text`))",
            "new StringBuilder(`text`)",
        ],
        Type::Box => &[
            "Integer.valueOf(`int`)",
            "((Integer) `int`)",
            "`list`.get(`index`)",
            "`map`.get(`text`)",
            "`map`.put(clip(`text`), `int`)",
            "`map`.getOrDefault(`text`, `int`)",
            "`function`.apply(`int`)",
            "larger(`box`, `box`)",
            "Collections.max(`set`)",
            "(`=box`++)",
            "new Cell<String>(`text`).map(String::length).content",
            "Optional.ofNullable(`box`).map(`function`).orElse(`int`)",
        ],
        Type::Array => &[
            "`array`.clone()",
            "Arrays.copyOf(`array`, `digit`)",
            "(new int[`index`])",
            "(new int[] {`int`, `int`, `int`})",
        ],
        Type::List => &[
            "new ArrayList<Integer>(`set`)",
            "new LinkedList<Integer>(`list`)",
            "new ArrayList<Integer>(`map`.values())",
            "new ArrayList<Integer>(`list`.subList(`index`, 2))",
            "Arrays.asList(`box`, `box`, `box`)",
            "Collections.unmodifiableList(`list`)",
        ],
        Type::Deque => {
            &["new ArrayDeque<String>(`map`.keySet())", "new LinkedList<String>(Arrays.asList(`text`.split(\",\")))"]
        }
        Type::Set => {
            &["new HashSet<Integer>(`list`)", "new TreeSet<Integer>(`set`)", "new LinkedHashSet<Integer>(`list`)"]
        }
        Type::Map => &["new HashMap<String, Integer>(`map`)", "new TreeMap<String, Integer>(`map`)"],
        Type::Colour => &["Colour.values()[`index`]", "Colour.valueOf(`colour`.name())", "`colour`.next()"],
        Type::Pair => &["new Pair(`int`, `text`)", "new Pair(`int`)", "larger(`pair`, `pair`)"],
        Type::Function => &[
            "((Function<Integer, Integer>) `1:box` -> { spend(); return `lambda``int`; })",
            "`function`.andThen(`1:box` -> { spend(); return `lambda``box`; })",
            "((Function<Integer, Integer>) `node`::weigh)",
            "((Function<Integer, Integer>) `list`::get)",
        ],
        Type::Shape => &[
            "((Shape) `node`)",
            "((Shape) `colour`)",
            "((Shape) () -> { spend(); return `lambda``int`; })",
            "((Shape) `text`::length)",
        ],
        Type::Object => &[
            "((Object) `text`)",
            "((Object) `int`)",
            "((Object) `long`)",
            "((Object) `node`)",
            "((Object) `pair`)",
            "((Object) `colour`)",
            "((Object) `list`)",
        ],
        Type::Node => &[
            "new `class`(`int`)",
            "new `class`(`int`)",
            "((`class`) (Node) `node`)",
            "Objects.<Node>requireNonNullElse(`node`.next, `node`)",
            "((Supplier<Node>) `class`::new).get()",
        ],
    }
}

const INTS: &[&str] = &[
    "(`int` + `int`)",
    "(`int` * `box`)",
    "(`int` - `char`)",
    "(`int` / `int`)",
    "((int) `long`)",
    "((int) `box`)",
    "(`boolean` ? `box` : `int`)",
    "trace(`int`)",
    "(`=int`++)",
    "(`=int` += `int`)",
    "`array`[`index`]",
    "sum(`array`)",
    "sum(`int`, `box`, `char`)",
    "`text`.length()",
    "`text`.indexOf(`char`)",
    "`text`.compareTo(`text`)",
    "`text`.hashCode()",
    "Integer.parseInt(`text`)",
    "`builder`.length()",
    "`list`.size()",
    "`list`.indexOf(`int`)",
    "`list`.hashCode()",
    "`map`.hashCode()",
    "`node`.value",
    "`node`.hidden",
    "((Node) `node`).hidden",
    "`node`.new Part(`int`).total()",
    "`class`.made",
    "`class`.LIMIT",
    "`class`.rank()",
    "Late.value",
    "`shape`.area()",
    "`colour`.ordinal()",
    "`pair`.number()",
    "(overloaded(`char`) + 10 * overloaded(`box`))",
    "(overloaded(`text`) + 10 * overloaded(`node`) + 100 * overloaded(`set`))",
    "(((Object) `object`) instanceof Integer `1` ? `1` + 1 : 0)",
    "(switch (`colour`) { case RED -> `int`; case GREEN -> `int`; case BLUE -> `int`; })",
    "(switch (`text`) { case \"ant\", \"bee\" -> `int`; default -> { trace(`int`); yield 1 + `int`; } })",
];

const BOOLEANS: &[&str] = &[
    "(`int` < `int`)",
    "(`int` % 2 == 0)",
    "(`box` == `box`)",
    "(`box` != `int`)",
    "(`boolean` && `boolean`)",
    "(`boolean` || !`boolean`)",
    "`box`.equals(`object`)",
    "`text`.equals(`text`)",
    "`text`.contains(`word`)",
    "(`word` == `word`)",
    "(new String(`text`) == `word`)",
    "Character.isLetter(`char`)",
    "`list`.contains(`int`)",
    "`list`.equals(`list`)",
    "`set`.add(`int`)",
    "`set`.remove(`int`)",
    "`map`.containsKey(`text`)",
    "`deque`.isEmpty()",
    "(`colour` == `colour`)",
    "`pair`.equals(`pair`)",
    "`node`.equals(`object`)",
    "(`node`.next == null)",
    "(((Node) `node`) instanceof `class`)",
    "(`shape` instanceof Named)",
    "(`object` instanceof Comparable)",
    "Objects.equals(`object`, `object`)",
];

/// An object that can change is the last operand of its `+`: before version 19, javac converts it to text too late.
const TEXTS: &[&str] = &[
    "(`text` + `int`)",
    "(`text` + `char` + `text`)",
    "(`int` + `char` + `text` + `box`)",
    "(`text` + `object`)",
    "(`word` + `long` + `boolean` + `list`)",
    "`text`.substring(`index`)",
    "`text`.toUpperCase()",
    "`text`.trim()",
    "`text`.replace('a', `char`)",
    "`text`.concat(`text`)",
    "`text`.repeat(`index`)",
    "larger(`text`, `text`)",
    "String.valueOf(`map`)",
    "String.join(\"/\", `deque`)",
    "String.format(\"%3d|%-4s|%s\", `int`, `text`, `node`)",
    "Arrays.toString(`array`)",
    "`builder`.toString()",
    "`deque`.peekLast()",
    "`deque`.pop()",
    "`node`.name",
    "`node`.getClass().getSimpleName()",
    "`shape`.label()",
    "`colour`.name()",
    "`pair`.toString()",
    "((String) `object`)",
];
