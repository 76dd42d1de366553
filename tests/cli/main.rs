//! The `sandtable` program, run as its users run it.

mod bundled;
mod check;
mod exchange;
mod export;
mod extremes;
mod faults;
mod formats;
mod frozen;
mod fuzz;
mod generated;
mod killed;
mod new;
mod no_effect;
mod options;
mod outputs;
mod packages;
mod packing;
mod playtest;
mod preview;
mod reference;
mod sandbox;
mod tutorial;
mod usage;
mod watch;
