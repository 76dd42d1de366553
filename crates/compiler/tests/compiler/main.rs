//! The compiler, tested through its public interface.

mod as_saved;
mod contract;
mod dependents;
mod diagnostics;
mod hex_numbers;
mod layers;
mod mutation;
mod options;
mod packages;
mod pictures;
mod recheck;
mod recovery;
mod scratch;
mod single_file;
mod starters;
