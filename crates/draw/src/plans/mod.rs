//! Plans as the arrows and lines of a staff map.
//!
//! A [`Deployment`] knows where each formation stands, and lays out a [`PlanSign`] for what it is
//! to do. A *caption* says when a later plan begins.

mod caption;
mod deployment;
mod sign;

pub use caption::plan_caption;
pub use deployment::Deployment;
pub use sign::{PlanSign, stance_swatch};

use crate::{Drawing, Scene, Viewport};

impl Scene<'_> {
    /// The signs alone, the first lowest, with their captions clear of the units and names.
    pub fn draw_plans(&self, signs: &[PlanSign], viewport: &Viewport) -> Drawing {
        let mut drawing = Drawing::new(viewport.size);
        for sign in signs {
            sign.draw(&mut drawing, self.theme);
        }
        caption::letter(&mut drawing, self, signs, viewport);
        drawing
    }
}
