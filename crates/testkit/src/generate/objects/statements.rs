//! Statements. Each can complete normally as far as javac knows, so that none is unreachable.

use super::{Scope, Type, Writer};

const DEEPEST: u32 = 3;

impl Writer {
    pub(super) fn block(&mut self, scope: &Scope) -> String {
        let mut scope = Scope { block_depth: scope.block_depth + 1, ..scope.clone() };
        let mut lines = Vec::new();
        if self.draft.one_in(3) {
            lines.push(self.declaration(&mut scope));
        }
        for _ in 0..1 + self.draft.below(2) {
            lines.push(self.statement(&scope));
        }
        lines.join("\n")
    }

    fn declaration(&mut self, scope: &mut Scope) -> String {
        let (kind, name) = (self.draft.pick(&Type::ALL), self.draft.fresh("local"));
        let value = self.expression(kind, scope);
        if self.draft.one_in(2) {
            scope.add_local(&name, kind);
        } else {
            scope.add_constant(&name, kind);
        }
        format!("{} {name} = {value};", kind.java())
    }

    fn statement(&mut self, scope: &Scope) -> String {
        let may_nest = scope.block_depth < DEEPEST;
        match self.draft.below(16) {
            0 if may_nest => self.expand_one(BRANCHES, scope),
            1 | 2 if may_nest => self.expand_one(LOOPS, scope),
            3 | 4 if may_nest => self.expand_one(HANDLERS, scope),
            5 if may_nest => self.expand_one(CLOSURES, scope),
            6 | 7 if scope.block_depth > 1 => self.jump(scope),
            8..=11 => self.expand_one(CHANGES, scope),
            12 => {
                let kind = self.draft.pick(&Type::ALL);
                let clip = if kind == Type::Text { "clip" } else { "" };
                self.expand(&format!("`={kind:?}` = {clip}(`{kind:?}`);"), scope)
            }
            _ => self.expand_one(PRINTS, scope),
        }
    }

    fn jump(&mut self, scope: &Scope) -> String {
        let mut jumps = vec![format!("throw {};", self.draft.pick(EXCEPTIONS))];
        jumps.extend(scope.result.map(|kind| format!("return `{kind:?}`;")));
        if !scope.loops.is_empty() {
            let label = self.draft.pick(&scope.loops);
            jumps.extend([
                format!("break {label};"),
                format!("continue {label};"),
                "break;".into(),
                "continue;".into(),
            ]);
        }
        let jump = self.draft.pick(&jumps);
        self.expand(&format!("if (`boolean`) {jump}"), scope)
    }
}

const EXCEPTIONS: &[&str] = &[
    "new Trouble(`text`)",
    "new DeepTrouble(`int`)",
    "new IllegalArgumentException(`text`)",
    "new UnsupportedOperationException()",
    "new AssertionError((int) (`int`))",
];

const PRINTS: &[&str] = &[
    "show(`int`);",
    "show(`text`);",
    "show(`object`);",
    "show(`node`);",
    "System.out.println(`int` + \" \" + `boolean`);",
    "System.out.println(`text`);",
    "System.out.printf(\"%s %d %c%n\", `box`, `long`, `char`);",
];

/// Text is clipped before it is stored, as it could otherwise double at every turn of a loop.
const CHANGES: &[&str] = &[
    "`=int` += `int`;",
    "`=box` += `int`;",
    "`=text` += `char`;",
    "`=node` = `node`;",
    "`array`[`index`] += `int`;",
    "Arrays.sort(`array`);",
    "`node`.value ^= `int`;",
    "`node`.hidden++;",
    "`node`.name += `digit`;",
    "`node`.next = `node`;",
    "`class`.made += `int`;",
    "`builder`.append(clip(`text`));",
    "`builder`.deleteCharAt(`index`);",
    "`builder`.setCharAt(`index`, `char`);",
    "`list`.add(`int`);",
    "`list`.add(`index`, `box`);",
    "`list`.set(`index`, `int`);",
    "`list`.remove(`index`);",
    "`list`.remove(`box`);",
    "`list`.replaceAll(`function`::apply);",
    "`list`.sort(Comparator.reverseOrder());",
    "`list`.removeIf(`1:box` -> `lambda``boolean`);",
    "Collections.swap(`list`, `index`, `index`);",
    "`deque`.push(clip(`text`));",
    "`deque`.offerLast(clip(`text`));",
    "`set`.add(`int`);",
    "`set`.addAll(`list`);",
    "`set`.retainAll(`list`);",
    "`map`.put(clip(`text`), `int`);",
    "`map`.remove(`text`);",
    "`map`.merge(`word`, `int`, Integer::sum);",
    "`map`.computeIfAbsent(`word`, `1:text` -> `lambda``box`);",
    "Shape[] `1` = new Shape[2];\n`1`[`index`] = `node`;",
];

const BRANCHES: &[&str] = &[
    "if (`boolean`) {\n`block`\n} else {\n`block`\n}",
    "if (`object` instanceof String `1:text`) {\n`block`\n}",
    "if (`shape` instanceof `class` `1:node` && `boolean`) {\n`block`\n}",
    "switch (`int` & 3) {\ncase 0: {\n`block`\n}\ndefault: {\n`block`\nbreak;\n}\ncase 2: show(`int`);\n}",
    "switch (`text`) {\ncase \"ant\": show(`int`);\ncase \"\": {\n`block`\nbreak;\n}\ndefault: show(`text`);\n}",
    "switch (`colour`) {\ncase RED, BLUE -> {\n`block`\n}\ndefault -> show(`text`);\n}",
    "switch (`box`) {\ncase 1, 2, 3 -> show(`int`);\ncase 128 -> throw new DeepTrouble(128);
    default -> {\n`block`\n}\n}",
];

/// A variable comes into scope after the expression that the loop runs over.
const LOOPS: &[&str] = &[
    "`1:loop`: for (int `2` = 0; `2` < 3; `2`++) {\nspend();\nint `3:int` = `2`;\n`block`\n}",
    "int `2` = 0;\n`1:loop`: do {\nspend();\n`block`\n} while (++`2` < 2);",
    "`1:loop`: for (int `2` : `list`) {\nspend();\ntrace(`2:int`);\n`block`\n}",
    "`1:loop`: for (Integer `2` : `set`) {\nspend();\nshow(`2:box`);\n`block`\n}",
    "`1:loop`: for (var `2` : `deque`) {\nspend();\nshow(`2:text`);\n`block`\n}",
    "`1:loop`: for (int `2:int` : new Countdown(3)) {\nspend();\n`block`\n}",
    "`1:loop`: for (char `2` : `text`.toCharArray()) {\nspend();\ntrace(`2:char`);\n`block`\n}",
    "`1:loop`: for (Map.Entry<String, Integer> `2` : `map`.entrySet()) {\nspend();
    String `3:text` = `2`.getKey();\n`2`.setValue(`int`);\n`block`\n}",
    "`1:loop`: for (Iterator<Integer> `2` = `set`.iterator(); `2`.hasNext(); ) {\nspend();
    Integer `3:box` = `2`.next();\nif (`boolean`) `2`.remove();\n`block`\n}",
    "ListIterator<Integer> `2` = `list`.listIterator();\n`1:loop`: while (`2`.hasNext()) {\nspend();
    int `3:int` = `2`.next();\nif (`boolean`) `2`.add(`int`);\nelse `2`.set(`int`);\n`block`\n}",
    "`1:loop`: for (Node `2` = `node`; `2` != null; `2` = `2`.next) {\nspend();\nNode `3:node` = `2`;\n`block`\n}",
];

const HANDLERS: &[&str] = &[
    "try {\n`block`\n} catch (RuntimeException `1`) {\nreport(`1`);\n`block`\n}",
    "try {\n`block`\n} finally {\n`block`\n}",
    "try {\n`block`\n} catch (DeepTrouble `1`) {\nshow(`1`.code);
    } catch (Trouble | IndexOutOfBoundsException | NullPointerException `1`) {\nreport(`1`);\n} finally {\n`block`\n}",
    "try {\n`block`\n} catch (Exception `1`) {\nif (`boolean`) throw `1`;\nthrow new Trouble(`text`, `1`);\n}",
    "try {\n`block`\nif (`boolean`) throw new Refusal(`text`);\n} catch (Refusal `1`) {\nreport(`1`);\n`block`\n}",
    "try (Resource `1` = new Resource(`int`); Resource `2` = new Resource(`digit`)) {\n`block`\n}",
    "try (Resource `1` = `boolean` ? null : new Resource(`digit`)) {\n`block`
    } catch (Trouble `2`) {\nreport(`2`);\n} finally {\ntrace(`int`);\n}",
];

const CLOSURES: &[&str] = &[
    "`list`.forEach(`1:box` -> {\nspend();\n`lambda``block`\n});",
    "`map`.forEach((`1:text`, `2:box`) -> {\nspend();\n`lambda``block`\n});",
    "`=function` = `1:box` -> {\nspend();\n`lambda``returns box``block`\nreturn `int`;\n};",
    "`=shape` = new Shape() {\nint `1` = `inner``int`;\npublic int area() {\nspend();
    `returns int``block`\nreturn `1:int`++;\n}\n};",
    "class Local`1` implements Runnable {\npublic void run() {\nspend();\n`inner``block`\n}\n}\nnew Local`1`().run();",
    "List<Pair> `1` = new ArrayList<>(List.of(`pair`, `pair`, `pair`));
    `1`.sort(Comparator.comparing(Pair::word).thenComparingInt(`2` -> -`2`.number()));\nshow(`1`);",
    "Map<Node, List<Integer>> `1` = new HashMap<>();\nfor (Node `2` : new Node[] {`node`, `node`, `node`}) {
    `1`.computeIfAbsent(`2`, `3` -> new ArrayList<>()).add(`2`.hidden);\n}\nshow(`1`);",
    "Queue<Node> `1` = new PriorityQueue<>();\nCollections.addAll(`1`, `node`, `node`, `node`);\nshow(`1`.poll());",
];
