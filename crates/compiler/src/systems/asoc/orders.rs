//! Planned orders that the rules refuse however the game has gone.

use sandtable_model::paths::SETUP;
use sandtable_model::systems::asoc::{
    Action, ArmyIx, Asoc, Command, PriorityBox, Role, Tempo, Track,
};
use sandtable_model::{Linked, Problems, UnitIx};

use crate::checks::orders::{Futility, report_futile};

pub(super) fn check(scenario: &Linked<Asoc>, problems: &mut Problems) {
    let judge =
        |action: &Action| out_of_tempo(action, scenario).or_else(|| refused(action, scenario));
    report_futile(scenario, &SETUP.path(), judge, problems);
}

/// An order for a subphase in which one of its armies never acts.
fn out_of_tempo(action: &Action, scenario: &Linked<Asoc>) -> Option<Futility> {
    let (setup, tempo) = (&scenario.rules.setup, action.tempo?);
    let army_of = |unit: &UnitIx| setup.army_of[*unit];
    let armies: Vec<ArmyIx> = match &action.command {
        Command::Prioritise(boxes) => boxes.iter().map(|&(army, _)| army).collect(),
        Command::Activate(armies) => armies.clone(),
        Command::Reserve(army) => vec![*army],
        Command::March(unit, _) | Command::Rail(unit, _) | Command::Bombard(unit, _) => {
            Vec::from_iter(army_of(unit))
        }
        Command::Attack { units, .. } => units.iter().filter_map(army_of).collect(),
        _ => return None,
    };
    let absent = armies.into_iter().find(|army| match tempo {
        Tempo::Offensive => !setup
            .offensives
            .iter()
            .any(|plan| plan.armies.contains(army)),
        _ => setup.armies[*army].tempo() != tempo,
    })?;
    let id = &setup.armies[absent].id;
    let message = format!("`{id}` never acts in the {tempo} subphase");
    Some(("tempo", message, "change `tempo`, or remove it"))
}

fn refused(action: &Action, scenario: &Linked<Asoc>) -> Option<Futility> {
    let (rules, setup) = (&scenario.rules, &scenario.rules.setup);
    let id = |unit: UnitIx| &scenario.world.units[unit].id;
    Some(match action.command {
        Command::Reserve(army)
            if setup.armies[army].tempo() == Tempo::Limited
                && !rules.initiative.limited_reserves =>
        {
            (
                "reserve",
                format!(
                    "`{}` acts in the Limited subphase, which has no reserves",
                    setup.armies[army].id
                ),
                "activate it, or set `initiative.limited_reserves` in rules.toml",
            )
        }
        Command::Prioritise(ref boxes) => return misplaced(boxes, rules.track),
        Command::Bombard(unit, _) if scenario.stats[unit].role != Role::Siege => (
            "unit",
            format!("`{}` cannot bombard: it is not siege artillery", id(unit)),
            "order siege artillery, or write `attack`",
        ),
        _ => return None,
    })
}

/// The armies that are not named go to the starting box, so those that are must balance alone.
fn misplaced(boxes: &[(ArmyIx, PriorityBox)], track: Track) -> Option<Futility> {
    let places = || boxes.iter().map(|&(_, place)| place);
    if let Some(place) = places().find(|place| place.0 > track.last_box.0) {
        let message = format!(
            "the track has no box {}: its last is {}",
            place.0, track.last_box.0
        );
        return Some(("priorities", message, "use a lower box"));
    }
    let (sum, wanted) = (Track::sum(places()), track.balanced_sum(boxes.len()));
    (sum != wanted).then(|| {
        (
            "priorities",
            format!("the boxes add up to {sum}, and must add up to {wanted}"),
            "pay for each step of one army toward box 1 with a step of another away from it",
        )
    })
}
