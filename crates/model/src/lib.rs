//! What a Sandtable scenario is: its source types, their schemas, and the linked form that plays.
//!
//! Loading a package or compiling a folder *links* the merged files into a [`Scenario`]: every id
//! becomes a dense index and every reference is known to hold. The part that all rule systems
//! share is the [`World`], which holds all that is needed to draw the board and the forces.
//!
//! Items that this documentation does not show, such as each system's own rule data, serve
//! Sandtable's other crates and may change in any release.

pub mod board;
#[doc(hidden)]
#[macro_use]
pub mod codes;
mod field;
mod gazetteer;
mod ids;
mod key_path;
pub mod limits;
mod link;
mod look;
mod measures;
mod participation;
#[doc(hidden)]
pub mod paths;
mod plural;
mod problem;
mod registry;
mod results_table;
mod scenario;
#[doc(hidden)]
pub mod schema;
mod source;
mod system;
#[doc(hidden)]
pub mod systems;
mod victory;
mod world;

pub use board::{AnyBoard, Hex, Point, Position};
pub use field::{Choice, Field, FieldKind, PositionKind, TextKind};
pub use ids::{
    EntryIx, FormationIx, List, LocationIx, ObjectiveIx, SideIx, TerrainIx, TypeIx, UnitIx,
};
pub use key_path::{Key, KeyPath, NotAPath};
pub use look::{Background, Base, Color, Echelon, Pattern, Symbol};
pub use measures::{Degrees, Percent, Turn};
pub use problem::{Code, Problem, Severity};
pub use registry::SystemInfo;
pub use scenario::Scenario;
#[doc(inline)]
pub use systems::SYSTEMS;
pub use victory::{Condition, Objective, Victory};
pub use world::{
    Arrival, Entry, Formation, Place, Region, Side, Terrain, TerrainKind, Unit, UnitType, World,
};

// What only Sandtable's own crates need. Like all that is hidden, it may change in any release.
#[doc(hidden)]
pub use {
    board::Board,
    ids::id_from_name,
    link::LinkMemory,
    measures::{Shift, Tenths},
    participation::{Absence, Participation},
    plural::counted,
    problem::{Problems, closest},
    results_table::{CombatResult, Effect, Odds, ResultsTable, reaches},
    scenario::{Linked, Others, Planned},
    source::{Sections, test_file},
    system::System,
};

/// The version of the source and package formats that this release writes.
pub const FORMAT: u32 = 1;
