//! The slips of C's pointers, strings and heap are mended, blamed and planted. Each is made in a correct program.

use crate::diagnosis::diagnose;
use crate::repair::repairs;
use crate::support::*;
use faultline_api::*;

const DEQUE: &str = include_str!("deque.c");
const LIST: &str = include_str!("list.c");
const SORTED: &str = include_str!("sorted.c");
const TREE: &str = include_str!("tree.c");
const WORDS: &str = include_str!("words.c");

/// A correct program, with tests of what it prints.
fn with_tests(source: &str) -> Request {
    let inputs: &[_] = match source {
        WORDS => &["", "one", "red fox stop here", "a bc def"],
        _ => &["0", "1 5", "3 2 9 4", "5 7 3 8 3 1", "4 1 2 3 4"],
    };
    let test = |stdin: &&str| {
        let run = runs(Request { stdin: (*stdin).to_owned(), entry: "main".into(), ..c(source) }).remove(0);
        serde_json::json!({"stdin": stdin, "expect": {"stdout": run.stdout}})
    };
    tested(c(source), &serde_json::to_string(&inputs.iter().map(test).collect::<Vec<_>>()).unwrap())
}

fn with_slip(source: &str, right: &str, wrong: &str) -> Request {
    assert!(source.contains(right), "{right}");
    Request { source: source.replacen(right, wrong, 1), ..with_tests(source) }
}

fn assert_mended(source: &str, right: &str, wrong: &str, cure: &str) {
    let found = repairs(with_slip(source, right, wrong));
    let is_cure = |repair: &Repair| repair.source.contains(cure) && !repair.checked.contains("never freed");
    assert!(found.first().is_some_and(is_cure), "`{wrong}` for `{right}`: {found:#?}");
}

#[test]
fn the_first_repair_gives_the_program_back() {
    for (source, right, wrong) in [
        (WORDS, r#"strcmp(word, "stop") == 0"#, r#"word == "stop""#),
        (WORDS, "strlen(word) + 1", "strlen(word)"),
        (WORDS, "strcat(line", "strcpy(line"),
        (WORDS, "copy[0] = toupper", "toupper"),
        (SORTED, "ceil", "floor"),
        (SORTED, "items = realloc", "realloc"),
        (LIST, "list = insert", "insert"),
        (LIST, "at->next != NULL && ", ""),
        (LIST, "head == NULL || ", ""),
        (LIST, "if (head == NULL) return NULL;", ""),
        (LIST, "at->next->value", "at->value"),
        (LIST, "p != NULL; p", "p->next != NULL; p"),
        (LIST, "fresh->next = head", "fresh->next = NULL"),
        (LIST, "fresh->next = at->next;\n    at->next = fresh;", "at->next = fresh;\n    fresh->next = at->next;"),
        (TREE, "add(root->right", "add(root->left"),
        (DEQUE, "{value, q->last", "{value, q->first"),
        (DEQUE, "(*scale)(x + 1)", "(*scale)(x - 1)"),
    ] {
        assert_mended(source, right, wrong, right);
    }
}

#[test]
fn a_size_is_taken_from_the_pointer() {
    assert_mended(LIST, "sizeof(Node)", "sizeof(fresh)", "malloc(sizeof(*fresh))");
    assert_mended(SORTED, "room * sizeof(int)", "room", "malloc(room * sizeof(*items))");
    assert_mended(SORTED, "used, sizeof(int)", "used, sizeof(items)", "used, sizeof(items[0])");
}

#[test]
fn a_field_is_set_even_if_the_tests_pass_without() {
    assert_mended(LIST, "fresh->value = value;", "", "fresh->value = value;");
    assert_mended(TREE, "leaf->left = leaf->right = NULL;", "", "leaf->left = NULL;");
    assert_eq!(repairs(with_tests(TREE)), []);
}

const RELEASE: &str = "Node *dead = head;\n        head = head->next;\n        free(dead);";

#[test]
fn a_free_is_moved_and_not_dropped() {
    let unlink = "Node *rest = head->next;\n    free(head);";
    for (right, wrong, cure) in [
        (unlink, "free(head);\n    Node *rest = head->next;", unlink),
        (RELEASE, "free(head);\n        head = head->next;", "head = head->next; free(old);"),
        ("free(dead)", "free(head)", "free(dead)"),
    ] {
        let found = repairs(with_slip(LIST, right, wrong));
        assert!(!found.is_empty() && found.iter().all(|repair| repair.source.contains(cure)), "{found:#?}");
    }
}

#[test]
fn a_free_is_dropped_if_it_is_a_second_one_or_with_a_warning() {
    let twice = repairs(with_slip(LIST, "release(list);", "release(list); free(list);"));
    assert!(!twice[0].source.contains("free(list)") && !twice[0].checked.contains("never freed"), "{twice:#?}");
    let hidden = repairs(with_slip(LIST, RELEASE, "for (; head != NULL; head = head->next) free(head);"));
    assert!(!hidden.is_empty() && hidden.iter().all(|repair| repair.checked.contains("never freed")), "{hidden:#?}");
}

#[test]
fn the_line_that_made_or_freed_the_block_is_a_suspect() {
    for (source, right, wrong, line, reason) in [
        (LIST, "return rest", "return head", 28, "then uses."),
        (WORDS, "free(part);", "free(part);\nfree(part);", 20, "It frees a block that line 21 frees again."),
        (WORDS, "strlen(word) + 1", "strlen(word)", 7, "It makes a block that line 8 overruns."),
        (LIST, "fresh->value = value;", "", 10, "is read before it is set."),
    ] {
        let suspects = diagnose(with_slip(source, right, wrong)).suspects;
        let reasons = suspects.iter().take(5).find(|suspect| suspect.line == line).map(|suspect| &suspect.reasons);
        assert!(reasons.is_some_and(|all| all.iter().any(|it| it.ends_with(reason))), "{reason} {suspects:#?}");
    }
}

/// It has no loop, since a mutant that never ends is slow to judge.
const STACK: &str = r#"typedef struct node { int value, depth; struct node *next; } Node;
Node *push(Node *top, int value) {
    Node *fresh = malloc(sizeof(Node));
    fresh->value = value;
    fresh->depth = top != NULL && top->depth > 0 ? 2 : 1;
    fresh->next = top;
    return fresh;
}
int peek(Node *top) {
    if (top == NULL) return 0;
    return top->value;
}
int main(void) {
    Node *stack = push(NULL, 7);
    stack = push(stack, 9);
    printf("%d %d %d", stack->depth, peek(stack->next), peek(NULL));
}"#;

fn planted(source: &str, questions: Vec<Question>) -> Vec<Variant> {
    let technique = Technique::Plant(PlantOptions { count: 300, questions, ..PlantOptions::default() });
    let Findings::Plant(report) = analyse(&Request { technique, ..with_tests(source) }).findings else {
        panic!("nothing planted")
    };
    report.variants
}

#[test]
fn each_slip_is_planted_under_its_name() {
    let variants = [STACK, WORDS].map(|source| planted(source, vec![Ask::Mend.into()])).concat();
    for (kind, change) in [
        ("strings compared by address", r#"to `word == "stop"`"#),
        ("wrong field", "to `fresh->depth = value`"),
        ("wrong pointer", "to `fresh->next = NULL`"),
        ("one link too many or too few", "to `peek(stack)`"),
        ("wrong function", "to `strcpy(line, part)`"),
        ("missing null test", "to `top->depth > 0`"),
        ("missing null test", "remove `if (top == NULL) return 0;`"),
        ("pointers changed or freed in the wrong order", "to `free(part); strcat(line, part);`"),
        ("result thrown away", "to `push(stack, 9)`"),
        ("wrong size of a block", "to `malloc(sizeof(fresh))`"),
        ("wrong size of a block", "to `strlen(word)`"),
        ("field never set", "remove `fresh->value = value;`"),
    ] {
        assert!(variants.iter().any(|it| it.kind == kind && it.change.ends_with(change)), "{kind}: {change}");
    }
}

#[test]
fn either_of_two_exchanged_lines_is_the_faulty_one() {
    let variants = planted(WORDS, vec![Ask::Line(Vec::new()).into()]);
    let exchanged = variants.iter().find(|it| it.change.ends_with("to `free(part); strcat(line, part);`")).unwrap();
    let request = link::decode(&exchanged.link).unwrap();
    assert_eq!(request.exercise().unwrap().questions[0].ask, Ask::Line(vec![19, 20]));
}

#[test]
fn a_comparator_of_strings_follows_the_addresses_that_it_is_given() {
    let source = r#"int order(const void *a, const void *b) { return strcmp((char *) a, (char *) b); }
        int main() { char *words[] = {"b", "a"}; qsort(words, 2, sizeof *words, order); puts(words[0]); }"#;
    let found = repairs(tested(c(source), r#"[{"stdin": "", "expect": {"stdout": "a\n"}}]"#));
    assert!(found[0].source.contains("strcmp(*(char **) a, *(char **) b)"), "{found:#?}");
}

#[test]
fn a_use_after_free_is_not_mended_by_building_nothing() {
    let source = "struct node { struct node *next; };
        int main() { struct node *head = 0;
            for (int i = 0; i < 3; i++) { struct node *n = malloc(sizeof *n); n->next = head; head = n; }
            for (struct node *p = head; p; p = p->next) free(p); }";
    let found = repairs(c(source));
    assert!(
        found.iter().all(|it| it.source.contains("i = 0; i < 3; i++") && it.source.contains("malloc")),
        "{found:#?}"
    );
}
