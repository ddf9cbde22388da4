//! The interpreter: runs, traces and forced deviations.
