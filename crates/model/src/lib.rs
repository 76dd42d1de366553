//! What a Sandtable scenario is: its source types, their schemas, and the linked form that plays.
//!
//! Loading a package or compiling a folder *links* the merged files into a [`Scenario`]: every id
//! becomes a dense index and every reference is known to hold. The part that all rule systems
//! share is the [`World`], which holds all that is needed to draw the board and the forces.
//!
//! Only [`library`] is promised to other programs. The rest, such as each system's own rule data,
//! serves Sandtable's other crates and may change in any release.

pub mod board;
mod calendar;
mod clock;
#[macro_use]
pub mod codes;
mod condition;
mod event;
mod fallback;
mod field;
mod gazetteer;
mod geography;
mod ids;
mod key_path;
pub mod library;
pub mod limits;
mod link;
mod look;
mod measures;
pub mod parallel;
mod participation;
pub mod paths;
mod phrasing;
mod plan;
mod plural;
mod problem;
mod registry;
mod results_table;
mod roster;
mod scenario;
pub mod schema;
mod source;
mod system;
pub mod systems;
mod variants;
mod victory;
pub mod words;
mod world;

pub use board::Board;
pub use fallback::fallback;
pub use ids::id_from_name;
pub use library::*;
pub use link::LinkMemory;
pub use measures::{Shift, Tenths};
pub use phrasing::{Phrasing, entry_name};
pub use plural::counted;
pub use problem::{Problems, closest};
pub use results_table::{CombatResult, Effect, Odds, ResultsTable, reaches};
pub use scenario::{Linked, Others, Planned};
pub use source::{Assignment, Sections, test_file};
pub use system::System;
