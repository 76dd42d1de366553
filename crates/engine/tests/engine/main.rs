//! The engine, from source files through the compiler.

mod asoc;
mod bts;
mod ecw;
mod event_mutations;
mod events;
mod every_system;
mod kit;
mod mutations;
mod offers;
mod twtud;
mod views;
mod vlb;
