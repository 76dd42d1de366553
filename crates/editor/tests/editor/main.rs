//! The editor as a designer uses it: clicks and keys, with no display.

mod balance;
mod driver;
mod events;
mod exchange;
mod export;
mod forces;
mod forms;
mod layers;
mod map;
mod options;
mod plans;
mod preview;
mod shell;
mod systems;
