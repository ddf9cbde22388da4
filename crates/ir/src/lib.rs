//! A typed program whose functions are control-flow graphs.
