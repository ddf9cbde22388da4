//! Bit-vector terms, bit-blasting into Varisat, and minimal correction sets.
