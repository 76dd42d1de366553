//! What a Sandtable scenario is: its source types, their schemas, and the linked form that plays.
//!
//! A scenario's files, merged into one JSON value, are *linked* by [`SystemInfo::link`] into a
//! [`Scenario`]: every id becomes a dense index and every reference is known to hold. The part
//! that all rule systems share is the [`World`]; a system's own part is its [`Linked`].

pub mod board;
#[macro_use]
pub mod codes;
mod gazetteer;
mod ids;
mod key_path;
pub mod limits;
mod link;
mod look;
mod measures;
mod problem;
mod registry;
mod results_table;
mod scenario;
pub mod schema;
mod source;
mod system;
pub mod systems;
mod victory;
mod world;

pub use board::{AnyBoard, Board, Hex, Point, Position};
pub use ids::{
    EntryIx, FormationIx, List, LocationIx, ObjectiveIx, SideIx, TerrainIx, TypeIx, UnitIx,
    id_from_name,
};
pub use key_path::{Key, KeyPath, NotAPath};
#[doc(hidden)]
pub use link::LinkMemory;
pub use look::{Background, Base, Color, Echelon, Pattern, Symbol};
pub use measures::{Degrees, Percent, Shift, Tenths, Turn};
pub use problem::{Code, Problem, Problems, Severity, closest};
pub use registry::SystemInfo;
pub use results_table::{CombatResult, Effect, Odds, ResultsTable};
pub use scenario::{Linked, Others, Planned, Scenario};
#[doc(hidden)]
pub use source::Sections;
pub use system::System;
pub use systems::SYSTEMS;
pub use victory::{Condition, Objective, Victory};
pub use world::{
    Arrival, Entry, Formation, Place, Region, Side, Terrain, TerrainKind, Unit, UnitType, World,
};

/// The version of the source and package formats that this release writes.
pub const FORMAT: u32 = 1;
