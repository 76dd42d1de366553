//! Boards, counters and cards as shapes, and those shapes as SVG, PNG and PDF. This crate is a part
//! of the Sandtable application, not a library with a stable interface.
//!
//! A [`Scene`] is a world at one moment. Seen through a [`Viewport`] it gives a [`Drawing`], whose
//! coordinates are *dots*: points on a screen or on paper, from the top left. The screen and the
//! printer paint the same drawings.

mod abbreviation;
mod board;
mod cards;
mod clearance;
mod color;
mod paragraph;
mod pdf;
mod picture;
mod pieces;
mod png;
pub mod print;
mod scene;
mod shape;
mod svg;
mod text;
mod viewport;

pub use board::{location_radius, terrain_swatch};
use cards::CARD_SIZE;
pub use cards::fate_card;
pub use color::{Rgba, Theme};
pub use pdf::PdfError;
pub use picture::{Picture, PictureError};
use pieces::draw_symbol;
pub use pieces::{Counter, Piece, Placement};
pub use png::PngError;
pub use scene::{Layers, Repaints, Scene};
pub use shape::{Drawing, Image, Paint, Path, Shape, Stroke, rectangle};
pub use text::{Align, Face, Text};
pub use viewport::{Detail, Viewport};
