//! What Sandtable's benchmarks share: a scenario of any size, a stopwatch, and the table in which
//! each figure stands beside its target. `cargo bench --workspace` runs them all.

mod campaign;
mod report;
mod stopwatch;

pub use campaign::Campaign;
pub use report::{Target, figure, heading, held_to, wanted};
pub use stopwatch::{median, millis, race, time};

/// The program's own allocator, so that every benchmark is on equal terms with it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
