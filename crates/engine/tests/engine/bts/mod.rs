//! BTS, from source files through the compiler and the engine.

mod campaigns;
mod combat;
mod commander;
mod duel;
mod examples;
mod lanes;
mod movement;
mod support;
mod time;
