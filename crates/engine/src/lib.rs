//! Loads a Sandtable package and plays it.
//!
//! A [`Game`] runs until a side must decide. Each side's [`Commander`] then gives an action, which
//! is either refused with a reason or turned into [`Event`]s. Only events change the state, so the
//! log explains every result and any moment of a game can be shown again.
//!
//! The same scenario and [`Setup`] give the same events on every machine.
//!
//! A game's own log and [`Snapshot`] are the umpire's: they hold both sides' secrets, such as the
//! cards in each hand. Show a player only the side's [`View`].
//!
//! ```no_run
//! use sandtable_engine::{Game, Setup};
//!
//! let mut game = Game::load("naseby.sandtable", &Setup::seeded(7))?;
//! game.play_to_end()?;
//! for event in game.events() {
//!     println!("{}: {}", event.turn(), event.text());
//! }
//! # Ok::<(), sandtable_engine::Error>(())
//! ```

mod arrivals;
mod combat;
mod common;
mod conditions;
mod decision;
mod dice;
mod error;
mod event;
mod fact;
mod field;
mod game;
mod hex_paths;
mod nearby;
mod place_order;
mod plans;
mod play;
mod report;
mod results;
mod runner;
mod scenario_events;
mod score;
mod sequence;
mod setup;
mod snapshot;
mod stacks;
mod systems;
mod table;
mod victory;
mod view;
mod wording;

/// The scenario's types, which this crate's interface is written in.
#[doc(inline)]
pub use sandtable_model::library as model;
/// Packages, for opening one from memory or playing many games from it.
pub use sandtable_package as package;

pub use decision::{Choice, Decision, Offer, OfferId, Range};
pub use error::{Error, Refusal};
pub use event::{Event, Part};
pub use fact::{Fact, Mark};
pub use field::Presence;
pub use game::{Game, Status};
pub use report::Tally;
pub use scenario_events::EventStatus;
pub use score::Score;
pub use setup::{Commander, Setup};
pub use snapshot::{Chit, Content, Lane, Marker, MarkerKind, Panel, Snapshot, UnitSnapshot};
pub use systems::event_kinds;
pub use victory::{Ending, Outcome};
pub use view::View;
