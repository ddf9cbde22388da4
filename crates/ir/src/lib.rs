//! A typed program whose functions are control-flow graphs. Dialects end here.
//!
//! Expressions are pure: lowering moves every effect into an instruction of its own, and makes every conversion
//! explicit. So the interpreter and the encoders need not know which language they run. Where languages
//! still differ at run time, [`Program::semantics`] names each difference.
//!
//! ```
//! use faultline_ir::{Dialect, Terminator, choose_entry, compile};
//!
//! let compiled = compile("int abs_of(int x) { if (x < 0) x = -x; return x; }", Dialect::C);
//! let program = compiled.program.expect("the source has no errors");
//! let function = &program.functions[choose_entry(&program, None).unwrap()];
//!
//! // The `if` has become the branch that ends the first block.
//! let first = function.blocks.values().next().unwrap();
//! assert!(matches!(first.terminator, Terminator::Branch { .. }));
//! assert_eq!(first.terminator.successors().count(), 2);
//! ```

mod classes;
mod effects;
mod entry;
mod expr;
mod formats;
mod function;
mod instr;
mod listing;
mod lower;
mod math;
pub mod notation;
mod program;
mod semantics;
mod site;
mod sizes;
mod types;
mod verify;
mod writes;

pub use classes::{Adapter, Class, ClassId, ClassQuery, Receiver, Spelt};
#[doc(hidden)]
pub use effects::{Effect, Write, WriteKind};
pub use entry::{EntryError, choose_entry};
pub use expr::{BinaryOp, CompareOp, Expr, ExprId, ExprKind, Fold, LogicOp, Place, Quantifier, UnaryOp};
pub use faultline_syntax::{Dialect, Span, SupportingFile};
pub use formats::{ByteSet, Conversion, Format, PrintPiece, ScanDirective, ScanKind};
pub use function::{
    CallForm, Case, Clause, Frame, FreeField, Function, FunctionKind, Local, LocalId, Loop, LoopId, Reference, Role,
    Storage,
};
pub use instr::{Argument, Block, BlockId, Check, Gap, Instr, Terminator, ThreadOp};
#[doc(hidden)]
pub use listing::listing;
pub use lower::{Compiled, Point, compile, compile_for_claims, compile_with};
#[doc(hidden)]
pub use lower::{Patched, Patcher};
pub use math::{MathOfOne, MathOfTwo};
pub use program::{CommandLine, FuncId, Global, GlobalId, Program, Unchecked};
#[doc(hidden)]
pub use semantics::{Characters, FloatToInteger, Rounding};
pub use semantics::{Printing, Semantics};
pub use site::{Site, SiteId, SiteKind};
pub use types::{Field, Layout, Link, Scalar, Type};
#[doc(hidden)]
pub use verify::verify;
pub use writes::GlobalWrites;

/// The most cells in one array or struct.
pub const MAX_CELLS: u32 = 1_000_000;
