//! Pictures: a scanned map, or the hexes of a map that is seen from too far to show their shape.
//! This crate is a part of the Sandtable application, not a library with a stable interface.
//!
//! The compiler, the exports and the editor all read through [`Picture::decode`], so what one
//! accepts the others draw. A [`Picture`] holds nothing of its file but the pixels, so no metadata
//! can reach what is written from it.

mod metadata;
mod picture;
mod reading;

pub use metadata::without_metadata;
pub use picture::{Encoding, Picture};
pub use reading::PictureError;
