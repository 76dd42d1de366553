//! ECW's checks, explanations and starter scenario.

mod obstacles;
mod orders;
mod reach;

use sandtable_model::systems::ecw::Ecw;
use sandtable_model::{Code, Linked, Problems};

use super::Checked;

impl Checked for Ecw {
    const CHECK_CODES: &'static [Code] = &[obstacles::IMPASSABLE_OBSTACLE];
    const EXPLANATIONS: &'static str = include_str!("explanations.toml");
    const STARTER: &'static [(&'static str, &'static str)] =
        starter!("scenario", "map", "forces", "rules");

    fn check(scenario: &Linked<Self>, problems: &mut Problems) {
        obstacles::check(scenario, problems);
        orders::check(scenario, problems);
        reach::check(scenario, problems);
    }
}
