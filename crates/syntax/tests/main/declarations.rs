use faultline_syntax::Dialect::{C, Java};
use faultline_syntax::ast::{Clause, Item};

use crate::show::{self, check, list};
use crate::{clean, functions};

fn clauses(all: &[Clause]) -> String {
    list(all, |clause| show::expr(&clause.condition))
}

#[test]
fn c_declarators_read_from_the_name_outwards() {
    check(C, "int *a[2], (*b)[3], c[2][n];", "a:[2]*i32 b:*[3]i32 c:[2][n]i32");
    check(C, "long unsigned int a; signed char b; char c; unsigned d; uint8_t e;", "a:u64 b:i8 c:Char d:u32 e:u8");
    check(C, "typedef int row[2]; const row *r; pthread_t t;", r#"; r:*[2]i32 t:Named("pthread_t")"#);
    check(C, "enum { A, B = 2, } e = A;", "enum[A B] e:enum=A");
    check(C, "int (*g)(int); union { int i; } u;", r#"g:*(i32)->i32 u:Unsupported("unions")"#);
    check(C, "typedef int bool; bool b = true; int false; false;", "; b:i32=Bool(true) false:i32 false");
}

#[test]
fn a_struct_is_one_type_under_all_its_names() {
    let unit = clean("typedef struct node N; struct node { int v; N *next; }; typedef struct { N n[2]; } Pair;", C);
    let shown = list(&unit.structs, |s| {
        format!("{}{{{}}}", s.name.text, list(s.fields.as_ref().unwrap(), |f| show::ty(&f.ty)))
    });
    assert_eq!(shown, "node{i32 *Struct(0)} Pair{[2]Struct(0)}");
}

#[test]
fn const_belongs_to_the_variable_only_if_it_is_the_outermost() {
    let unit = clean("const int a; const int *b; int *const c; const int d[2];", C);
    let is_const = |item: &Item| matches!(item, Item::Variables(all) if all[0].modifiers.is_const);
    assert_eq!(unit.items.iter().map(is_const).collect::<Vec<_>>(), [true, false, true, true]);
}

#[test]
fn old_style_and_preprocessed_c() {
    let source = r#"# 1 "x.c"
        extern int fail(__const char *__restrict, ...) __asm__ ("" "f") __attribute__ ((__nothrow__, __nonnull__ (1)));
        extern void (*signal(int, void (*)(int)))(int);
        main(argc, argv) char *argv[]; { }"#;
    let unit = clean(source, C);
    let [fail, signal, main] = functions(&unit)[..] else { panic!("{unit:?}") };
    assert!(fail.is_variadic && fail.body.is_none());
    assert_eq!(signal.name.text, "signal");
    assert_eq!(list(&main.parameters, |p| show::ty(&p.ty)), "i32 []*Char");
}

#[test]
fn a_java_class_with_contracts() {
    let source = r#"package a.b; import static java.lang.Math.*;
        public final class Stack {
            private /*@ spec_public @*/ int size = 0;
            //@ public invariant size >= 0;
            Stack() {}
            /*@ public normal_behavior
              @   requires \forall int k; k > 0; p;
              @   ensures \result == \old(size);
              @*/
            @SuppressWarnings("all") public /*@ pure @*/ int size() throws Exception { return size; }
        }"#;
    let unit = clean(source, Java);
    let [constructor, size] = functions(&unit)[..] else { panic!("{unit:?}") };
    assert!(constructor.is_constructor && size.modifiers.is_public && matches!(unit.items[1], Item::Invariant(_)));
    assert_eq!(size.class.as_deref(), Some("Stack"));
    assert_eq!(clauses(&size.requires), "(ForAll k:i32; (Gt k 0); p)");
    assert_eq!(clauses(&size.ensures), "(Eq Result (Old size))");
}

#[test]
fn a_contract_on_a_prototype_holds_for_the_definition() {
    let source = r"/*@ requires \valid(a + (0..n-1)); ensures all: \forall integer k; a[k]; ensures n; */
        void f(int *a, int n);
        //@ constructor
        void f(int *a, int n) {}";
    let unit = clean(source, C);
    let definition = functions(&unit)[1];
    assert!(definition.is_constructor);
    assert_eq!(clauses(&definition.ensures), "(ForAll k:Integer; ; a[k]) n");
}
