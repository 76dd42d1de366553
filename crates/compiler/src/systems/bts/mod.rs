//! BTS's checks, explanations and starter scenario.

mod reach;
mod units;

use sandtable_model::systems::bts::Bts;
use sandtable_model::{Code, KeyPath, Linked, Problems};

use super::Checked;

const SHORT_BATTLES: Code = Code::warning("short-battles");
/// Below this many rounds a battle is cut off before loss tolerances can matter.
const FEWEST_SOUND_ROUNDS: u32 = 3;

impl Checked for Bts {
    const CHECK_CODES: &'static [Code] = &[SHORT_BATTLES, units::STRANDED_UNIT];
    const EXPLANATIONS: &'static str = include_str!("explanations.toml");
    const STARTER: &'static [(&'static str, &'static str)] =
        starter!("scenario", "map", "forces", "rules");

    fn check(scenario: &Linked<Self>, problems: &mut Problems) {
        short_battles(scenario, problems);
        units::stranded(scenario, problems);
        units::futile_orders(scenario, problems);
        reach::check(scenario, problems);
    }
}

fn short_battles(scenario: &Linked<Bts>, problems: &mut Problems) {
    let most = scenario.rules.time.max_rounds_per_battle;
    if most < FEWEST_SOUND_ROUNDS {
        let path = KeyPath::of(["rules", "time", "max_rounds_per_battle"]);
        let message = format!("with a limit of {most}, most battles stop before a side breaks off");
        let help = format!("allow {FEWEST_SOUND_ROUNDS} rounds or more");
        problems.report(SHORT_BATTLES.at(path, message).help(help));
    }
}
