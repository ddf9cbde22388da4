//! Work that several techniques need, such as finding a failure or making up inputs. It uses only the base.

pub(crate) mod bench;
pub(crate) mod bound;
pub(crate) mod check;
pub(crate) mod contract_text;
pub(crate) mod coverage;
pub(crate) mod deepening;
pub(crate) mod dependence;
pub(crate) mod explain;
pub(crate) mod formula;
pub(crate) mod generate;
pub(crate) mod goal;
pub(crate) mod induction;
pub(crate) mod inference;
pub(crate) mod interface;
pub(crate) mod mutate;
pub(crate) mod picture;
pub(crate) mod printout;
pub(crate) mod run;
pub(crate) mod shrink;
pub(crate) mod specification;
pub(crate) mod steps;
pub(crate) mod unfilled;
