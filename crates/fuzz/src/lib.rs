//! What the fuzz targets share. `tests/fuzz` includes `targets.rs` too, and so keeps it compiling.

mod mutation;
pub mod targets;

pub use mutation::mutate;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
