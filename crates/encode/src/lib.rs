//! Programs to bit-vector terms, along one path or with all paths merged.
