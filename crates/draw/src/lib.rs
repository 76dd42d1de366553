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
mod image;
pub mod markdown;
mod paragraph;
mod pdf;
mod pieces;
mod plans;
mod plates;
mod png;
pub mod print;
mod scene;
mod shape;
mod svg;
mod text;
mod tones;
mod viewport;

pub use self::png::PngError;
pub use board::{location_radius, terrain_swatch};
use cards::CARD_SIZE;
pub use cards::fate_card;
pub use color::{Rgba, Theme};
pub use image::Image;
pub use pdf::PdfError;
use pieces::draw_symbol;
pub use pieces::{Counter, Piece, Placement};
pub use plans::{Deployment, PlanSign, plan_caption, stance_swatch};
pub use plates::Plates;
pub use sandtable_model::words::capitalised;
pub use sandtable_picture::{Picture, PictureError};
pub use scene::{Layers, Repaints, Scene};
use shape::Medium;
pub use shape::{Drawing, Paint, Path, Shape, Stroke, rectangle};
pub use text::{Align, Face, MissingLetters, Text};
pub use tones::Tone;
pub use viewport::{Detail, Viewport};
