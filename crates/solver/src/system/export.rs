//! A system, before any shortcut, in the formats that other solvers read.

use super::System;
use crate::term::{Binary, Node, Unary};
use crate::{Budget, Exhausted, Sort, Term, Terms};

impl System {
    /// The whole system as CNF. Its last clauses are units, one for each soft constraint's selector, in order.
    pub fn to_dimacs(&self, terms: &mut Terms, budget: &Budget) -> Result<String, Exhausted> {
        self.to_clauses(terms, budget, false)
    }

    /// The same clauses as weighted CNF, in which only the selectors are soft.
    pub fn to_wcnf(&self, terms: &mut Terms, budget: &Budget) -> Result<String, Exhausted> {
        self.to_clauses(terms, budget, true)
    }

    fn to_clauses(&self, terms: &mut Terms, budget: &Budget, weighted: bool) -> Result<String, Exhausted> {
        let (solver, selectors) = self.with_selectors(terms);
        let cnf = solver.into_cnf(terms, &selectors, budget)?;
        let size = format!("{} {}", cnf.variables, cnf.clauses.len() + selectors.len());
        let top = selectors.len() + 1;
        let (mut text, hard, soft) = match weighted {
            true => (format!("p wcnf {size} {top}\n"), format!("{top} "), "1 "),
            false => (format!("p cnf {size}\n"), String::new(), ""),
        };
        for clause in &cnf.clauses {
            text += &hard;
            text.extend(clause.iter().map(|literal| format!("{literal} ")));
            text += "0\n";
        }
        text.extend(cnf.selectors.iter().map(|selector| format!("{soft}{selector} 0\n")));
        Ok(text)
    }

    /// An SMT-LIB script in which the boolean `keep_N` selects soft constraint N, counted from 0.
    pub fn to_smtlib(&self, terms: &Terms) -> String {
        let soft = self.soft.iter().flat_map(|soft| [soft.variable, soft.value, soft.demand]);
        let roots: Vec<Term> = soft.chain(self.hard.iter().copied()).collect();
        let smt = Smt(terms);
        let mut lines: Vec<String> = terms.cone(&roots, |_| false).into_iter().filter_map(|t| smt.declare(t)).collect();
        let logic = if lines.iter().any(|line| line.contains("to_fp")) { "QF_BVFP" } else { "QF_BV" };
        lines.insert(0, format!("(set-logic {logic})"));
        lines.extend(self.hard.iter().map(|&term| format!("(assert {})", smt.name(term))));
        for (index, soft) in self.soft.iter().enumerate() {
            let [variable, value, demand] = [soft.variable, soft.value, soft.demand].map(|term| smt.name(term));
            lines.push(format!("(declare-const keep_{index} Bool)"));
            lines.push(format!("(assert (=> keep_{index} (and (= {variable} {value}) {demand})))"));
        }
        let selectors: Vec<String> = (0..self.soft.len()).map(|index| format!("keep_{index}")).collect();
        lines.push(format!("(check-sat-assuming ({}))\n", selectors.join(" ")));
        lines.join("\n")
    }
}

struct Smt<'a>(&'a Terms);

fn bits(sort: Sort, value: u64) -> String {
    format!("(_ bv{value} {})", sort.width())
}

fn to_fp(sort: Sort) -> String {
    format!("to_fp {} {}", sort.width() - sort.fraction_bits() - 1, sort.fraction_bits() + 1)
}

/// SMT-LIB gives a float no pattern, so this uses z3's `fp.to_ieee_bv`.
fn pattern(sort: Sort, float: &str) -> String {
    format!("(let ((r {float})) (ite (fp.isNaN r) {} (fp.to_ieee_bv r)))", bits(sort, sort.quiet_nan()))
}

impl Smt<'_> {
    fn name(&self, term: Term) -> String {
        let sort = self.0.sort(term);
        match (self.0.as_constant(term), self.0.name(term)) {
            (Some(value), _) if sort == Sort::BOOL => (value == 1).to_string(),
            (Some(value), _) => bits(sort, value),
            (_, Some(name)) => {
                let name = name.replace(|c: char| !c.is_ascii_graphic() || c == '|' || c == '\\', "_");
                format!("|{name}!{}|", term.index())
            }
            _ => format!("t{}", term.index()),
        }
    }

    /// `term` as a bit-vector, even if it is a boolean.
    fn vector(&self, term: Term) -> String {
        if self.0.sort(term) == Sort::BOOL { format!("(ite {} #b1 #b0)", self.name(term)) } else { self.name(term) }
    }

    fn float(&self, term: Term) -> String {
        format!("((_ {}) {})", to_fp(self.0.sort(term)), self.name(term))
    }

    fn declare(&self, term: Term) -> Option<String> {
        let sort = self.0.sort(term);
        let boolean = sort == Sort::BOOL;
        let sort_name = if boolean { "Bool".into() } else { format!("(_ BitVec {})", sort.width()) };
        let of_sort = |vector: String| if boolean { format!("(= {vector} #b1)") } else { vector };
        let body = match self.0.node(term) {
            Node::Constant(_) => return None,
            Node::Variable(_) => return Some(format!("(declare-const {} {sort_name})", self.name(term))),
            Node::Ite(c, a, b) => format!("(ite {} {} {})", self.name(c), self.name(a), self.name(b)),
            Node::Unary(Unary::Not, a) if boolean => format!("(not {})", self.name(a)),
            Node::Unary(operator, a) => of_sort(self.unary(operator, a, sort)),
            Node::Binary(operator, a, b) => {
                self.predicate(operator, a, b).unwrap_or_else(|| of_sort(self.binary(operator, a, b)))
            }
        };
        Some(format!("(define-fun {} () {sort_name} {body})", self.name(term)))
    }

    fn unary(&self, operator: Unary, a: Term, to: Sort) -> String {
        let (x, added) = (self.vector(a), to.width().saturating_sub(self.0.sort(a).width()));
        let from_integer = |kind: &str| format!("(fp.to_ieee_bv ((_ {}) RNE {x}))", to_fp(to).replace("to_fp", kind));
        match operator {
            Unary::Not => format!("(bvnot {x})"),
            Unary::ZeroExtend => format!("((_ zero_extend {added}) {x})"),
            Unary::SignExtend => format!("((_ sign_extend {added}) {x})"),
            Unary::Truncate => format!("((_ extract {} 0) {x})", to.width() - 1),
            Unary::FloatToFloat => pattern(to, &format!("((_ {}) RNE {})", to_fp(to), self.float(a))),
            Unary::SignedToFloat => from_integer("to_fp"),
            Unary::UnsignedToFloat => from_integer("to_fp_unsigned"),
            Unary::FloatToSigned => self.saturate(a, to, "fp.to_sbv", to.least(), to.greatest()),
            Unary::FloatToUnsigned => self.saturate(a, to, "fp.to_ubv", 0, to.mask().into()),
        }
    }

    fn saturate(&self, a: Term, to: Sort, convert: &str, least: i128, greatest: i128) -> String {
        let edge = |value: i128| format!("((_ {}) RNE (_ bv{} 128))", to_fp(self.0.sort(a)), value as u128);
        let (below, above) = (edge(least), edge(greatest + 1));
        let [zero, least, greatest] = [0, least, greatest].map(|value| bits(to, value as u64 & to.mask()));
        format!(
            "(let ((x {})) (ite (fp.isNaN x) {zero} (ite (fp.leq x {below}) {least} \
             (ite (fp.geq x {above}) {greatest} ((_ {convert} {}) RTZ x)))))",
            self.float(a),
            to.width()
        )
    }

    /// The operators whose result is a `Bool` in SMT-LIB too.
    fn predicate(&self, operator: Binary, a: Term, b: Term) -> Option<String> {
        let sort = self.0.sort(a);
        let direct = |name: &str| format!("({name} {} {})", self.name(a), self.name(b));
        let (x, y) = (self.vector(a), self.vector(b));
        let overflows = |name: &str, extra: u32| {
            let wide = format!("(_ sign_extend {extra})");
            format!("(distinct ({name} ({wide} {x}) ({wide} {y})) ({wide} ({name} {x} {y})))")
        };
        Some(match operator {
            Binary::And if sort == Sort::BOOL => direct("and"),
            Binary::Or if sort == Sort::BOOL => direct("or"),
            Binary::Xor if sort == Sort::BOOL => direct("xor"),
            Binary::Equal => direct("="),
            Binary::SignedLess => format!("(bvslt {x} {y})"),
            Binary::UnsignedLess => format!("(bvult {x} {y})"),
            Binary::AddOverflows => overflows("bvadd", 1),
            Binary::SubOverflows => overflows("bvsub", 1),
            Binary::MulOverflows => overflows("bvmul", sort.width()),
            _ => return None,
        })
    }

    fn binary(&self, operator: Binary, a: Term, b: Term) -> String {
        use Binary::*;
        let float = |name: &str| pattern(self.0.sort(a), &format!("({name} RNE {} {})", self.float(a), self.float(b)));
        let name = match operator {
            And => "bvand",
            Or => "bvor",
            Xor => "bvxor",
            Add => "bvadd",
            Sub => "bvsub",
            Mul => "bvmul",
            SignedDiv => "bvsdiv",
            SignedRem => "bvsrem",
            UnsignedDiv => "bvudiv",
            UnsignedRem => "bvurem",
            ShiftLeft => "bvshl",
            LogicalShiftRight => "bvlshr",
            ArithmeticShiftRight => "bvashr",
            FloatAdd => return float("fp.add"),
            FloatMul => return float("fp.mul"),
            FloatDiv => return float("fp.div"),
            Equal | SignedLess | UnsignedLess | AddOverflows | SubOverflows | MulOverflows => {
                unreachable!("{operator:?} is a predicate")
            }
        };
        format!("({name} {} {})", self.vector(a), self.vector(b))
    }
}
