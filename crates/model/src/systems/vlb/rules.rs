//! VLB's distances, delays and morale table, and where the generals stand.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    ByQuality, Drills, Minutes, Pace, Stats, TerrainRules, Timetable, Vlb, Yards, codes, terrain,
};
use crate::World;
use crate::board::TableUnit;
use crate::codes::CONFLICTING_KEYS;
use crate::link::{FORCES, Linker, RULES};
use crate::measures::measure;
use crate::source::Source;
use crate::{Degrees, Formation, FormationIx, List, Percent, Point, Side, SideIx, TerrainIx};

measure! {
    /// What is added to the dice of a morale test or melee.
    Modifier(i32), "on the dice", -20..=20
}

/// The morale test, which both units take when enemies come within its distance.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Morale {
    /// House rule. How near enemies come, from centre to centre, before they test.
    #[schemars(range(min = 10, max = 5_000))]
    #[schemars(extend("own-tied" = true))]
    pub distance: Yards,
    /// House rule. A pair stays engaged, and does not test again, until it is this share of that
    /// distance apart.
    #[schemars(range(min = 105, max = 400))]
    pub retest_percent: Percent,
    /// House rule. The six-sided dice that each unit rolls.
    #[schemars(range(min = 0, max = 10), extend("x-unit" = "dice"))]
    pub dice: u32,
    /// House rule. A unit breaks on this score or less.
    #[schemars(range(min = -100, max = 100))]
    #[schemars(extend("own-tied" = true))]
    pub breaks_at: i32,
    /// House rule. A unit falls back on this score or less. On more it halts and fires.
    #[schemars(range(min = -100, max = 100))]
    #[schemars(extend("own-tied" = true))]
    pub falls_back_at: i32,
    /// House rule. Horse, and foot that are advancing, charge on this score or more.
    #[schemars(range(min = -100, max = 100))]
    #[schemars(extend("own-tied" = true))]
    pub charges_at: i32,
    /// House rule. What each quality of troops adds.
    pub quality: ByQuality<Modifier>,
    /// House rule. What a unit adds when its losses reach its breaking point. Fewer losses add
    /// their share of it, rounded toward 0.
    pub losses: Modifier,
    /// House rule. The arc of a unit's front. An enemy outside it is on the flank.
    pub front_arc: Degrees,
    /// House rule. What a unit adds when the enemy is on its flank.
    pub flanked: Modifier,
    /// House rule. What a unit adds when it is changing formation or falling back.
    pub disordered: Modifier,
    /// House rule. What a unit adds when the enemy has twice its men or more.
    pub outnumbered: Modifier,
    /// House rule. What horse add against foot or guns that are neither in square nor a garrison.
    pub horse: Modifier,
    /// House rule. How far a unit falls back.
    pub fall_back: Yards,
}

/// The melee at the end of a charge. Each unit scores as in a morale test, and the lower loses.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Melee {
    /// How near enemies come, from centre to centre, before they fight hand to hand.
    #[schemars(range(min = 1, max = 5_000))]
    #[schemars(extend("own-tied" = true))]
    pub distance: Yards,
    /// The loser breaks if it loses by this much. Otherwise it falls back.
    #[schemars(range(min = 1, max = 100))]
    pub breaks_by: i32,
    /// The men that the winner loses, as a share of the smaller unit.
    pub winner_loss_percent: Percent,
    /// The men that the loser loses, as a share of the smaller unit.
    pub loser_loss_percent: Percent,
}

/// How long orders take.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Command {
    /// House rule. The time to write a grand-tactical order.
    pub writing: Minutes,
    /// House rule. How fast a courier carries it.
    pub courier: Pace,
    /// House rule. The time to act on it once it is delivered.
    pub acting: Minutes,
    /// The standard time of a tactical order.
    pub tactical: Minutes,
    /// House rule. An order to one unit is tactical if an enemy is in sight this near to it.
    pub tactical_distance: Yards,
    /// House rule. The longest that the automatic commander lets a bound run.
    #[schemars(range(min = 1))]
    pub review: Minutes,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct RulesSource {
    /// The share of its men whose loss breaks a unit.
    #[schemars(extend("x-fixed" = true))]
    breaking_percent: ByQuality<Percent>,
    /// House rule. How far troops see.
    sight: Yards,
    /// House rule. How long a change of formation takes. The unit halts and holds its fire.
    form_change: Minutes,
    /// House rule. Beyond close range, guns do not fire on an enemy that is engaged with friends.
    friends_mask_guns: bool,
    /// House rule. What each formation does.
    forms: Drills,
    /// House rule. The morale test.
    morale: Morale,
    /// House rule. Charges that go home.
    melee: Melee,
    /// How long orders take.
    command: Command,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct General {
    /// Where his headquarters stands. He writes the orders for all below him who have no nearer
    /// general with one. An army with none has it at the centre of its starting positions.
    pub(crate) at: Option<Point>,
}

/// VLB's rules, linked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The share of its men whose loss breaks a unit.
    pub breaking: ByQuality<Percent>,
    /// How far troops see.
    pub sight: Yards,
    /// How long a change of formation takes.
    pub form_change: Minutes,
    /// Whether guns spare a distant enemy that is engaged with their friends.
    pub friends_mask_guns: bool,
    /// What each formation does.
    pub forms: Drills,
    /// The morale test.
    pub morale: Morale,
    /// Charges that go home.
    pub melee: Melee,
    /// How long orders take.
    pub command: Command,
    /// What each terrain does.
    pub terrain: List<TerrainIx, TerrainRules>,
    /// What the clock fixes.
    pub timetable: Timetable,
    /// Where the orders for the members of each formation are written.
    pub headquarters: List<FormationIx, Point>,
    /// Where each side's plans are made: at the headquarters of its largest army.
    pub chief_headquarters: List<SideIx, Point>,
}

/// A headquarters as the map shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Headquarters {
    /// The first formation that it commands.
    pub formation: FormationIx,
    /// Its general's or its formation's. One that several formations share is named for their side.
    pub name: String,
    /// Where it stands.
    pub at: Point,
}

impl Rules {
    /// Each headquarters once. A formation with none of its own shares that of the one above it.
    pub fn all_headquarters(&self, world: &World) -> Vec<Headquarters> {
        let mut all = IndexMap::<_, Headquarters, FixedState>::default();
        for (formation, listed) in world.formations.iter_enumerated() {
            let at = self.headquarters[formation];
            if (listed.parent).is_none_or(|parent| self.headquarters[parent] != at) {
                let name = listed.commander.as_ref().unwrap_or(&listed.name).clone();
                all.entry((listed.side, [at.x, at.y].map(f64::to_bits)))
                    .and_modify(|shared| {
                        shared.name = format!("{} HQ", world.sides[listed.side].name)
                    })
                    .or_insert(Headquarters {
                        formation,
                        name,
                        at,
                    });
            }
        }
        all.into_values().collect()
    }

    /// How far apart two enemies must get before their engagement is over.
    #[inline]
    pub fn parting_distance(&self) -> Yards {
        Yards(self.morale.distance.0 * self.morale.retest_percent.fraction())
    }

    /// The men whose loss breaks a unit.
    pub fn breaking_point(&self, stats: &Stats) -> u32 {
        self.breaking[stats.quality].of(stats.strength).max(1)
    }
}

pub(super) fn link(source: &Source<Vlb>, linker: &mut Linker<'_, Vlb>) -> Rules {
    linker.board.require_unit(TableUnit::Yards, linker.problems);
    let own = &source.rules.own;
    require_rising(own, linker);
    for (unit, stats) in linker.world.units.iter().zip(linker.stats) {
        if !stats.arm.can_take(stats.form) {
            let message = format!("`{}` starts in square, which only foot can form", unit.id);
            let at = FORCES.key("units").key(&unit.id).key("form");
            let square = codes::CANNOT_FORM_SQUARE.at(at, message);
            let help = "give it, or its type, `form = \"line\"` or `form = \"column\"`";
            let square = square.given(RULES.key("types")).help(help);
            linker.report(square);
        }
    }
    let headquarters = headquarters(source, linker);
    Rules {
        breaking: own.breaking_percent.clone(),
        sight: own.sight,
        form_change: own.form_change,
        friends_mask_guns: own.friends_mask_guns,
        forms: own.forms.clone(),
        morale: own.morale.clone(),
        melee: own.melee.clone(),
        command: own.command.clone(),
        terrain: linker.terrain(source, terrain::link),
        timetable: Timetable::of(&linker.world.calendar),
        chief_headquarters: chief_headquarters(&headquarters, linker.world),
        headquarters,
    }
}

fn require_rising(rules: &RulesSource, linker: &mut Linker<'_, Vlb>) {
    let (morale, at) = (&rules.morale, RULES.key("morale"));
    let steps = [
        ("breaks_at", morale.breaks_at),
        ("falls_back_at", morale.falls_back_at),
        ("charges_at", morale.charges_at),
    ];
    if let Some([(lower, low), (upper, high)]) = steps.array_windows().find(|[a, b]| b.1 < a.1) {
        let message = format!("`{upper}` is {high}, which is below `{lower}` at {low}");
        let fall = codes::MORALE_OUT_OF_ORDER.at(at.key(upper), message);
        let fall = fall.related(at.key(lower), "the step before it");
        let help = "the scores rise from `breaks_at` through `falls_back_at` to `charges_at`";
        linker.report(fall.given(at.key(lower)).help(help));
    }
    if rules.melee.distance >= morale.distance {
        let (melee, test) = (rules.melee.distance, morale.distance);
        let message = format!("troops would fight at {melee}, before they test morale at {test}");
        let early = CONFLICTING_KEYS.at(RULES.key("melee").key("distance"), message);
        let early = early.related(at.key("distance"), "the distance of the test");
        let help = "make `melee.distance` less than `morale.distance`";
        linker.report(early.given(at).help(help));
    }
}

fn chief_headquarters(all: &List<FormationIx, Point>, world: &World) -> List<SideIx, Point> {
    let of_side = |side: SideIx| {
        let armies = (world.formations.iter_enumerated())
            .filter(|(_, formation)| formation.side == side && formation.parent.is_none());
        let men = |army| {
            world
                .units_under(army)
                .iter()
                .map(|&unit| u64::from(world.units[unit].strength))
                .sum::<u64>()
        };
        let largest = armies.map(|(army, _)| army).max_by_key(|&army| men(army));
        largest.map(|army| all[army]).unwrap_or_default()
    };
    world.sides.keys().map(of_side).collect()
}

fn headquarters(source: &Source<Vlb>, linker: &mut Linker<'_, Vlb>) -> List<FormationIx, Point> {
    let world = linker.world;
    let mut link_own = |id: &String| {
        let commander = source.forces.formations.get(id)?.commander.as_ref()?;
        let at = FORCES.key("formations").key(id).key("commander").key("at");
        linker.open_spot(&commander.own.at?, at)
    };
    let own: List<FormationIx, _> = world.formations.iter().map(|f| link_own(&f.id)).collect();
    let starts = |side: &Side| {
        let first_places = side
            .units
            .iter()
            .filter_map(|&unit| world.units[unit].entry_place());
        Point::mean(first_places.map(|at| world.board.centre(at))).unwrap_or_default()
    };
    let centres: List<SideIx, Point> = world.sides.iter().map(starts).collect();
    let nearest = |(formation, entry): (FormationIx, &Formation)| {
        let given = world.chain_of_command(formation).find_map(|f| own[f]);
        given.unwrap_or(centres[entry.side])
    };
    world.formations.iter_enumerated().map(nearest).collect()
}
