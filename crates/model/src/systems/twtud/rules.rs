//! TWTUD's unit values, and the numbers and switches of command, fire, morale and close combat.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Deck, Generals, Twtud, codes, deck, generals};
use crate::link::{Linker, RULES};
use crate::source::Source;
use crate::system::unit_values;
use crate::{List, SideIx, TerrainIx, reaches};

/// How a unit fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    /// Formed infantry. Guns attach to it, and it can give rear support.
    CloseOrder,
    /// Infantry in open order. Each base skirmishes and is hard to hit, but counts against morale.
    Skirmishers,
    /// Formed horse. It can give rear support, but guns do not attach to it.
    Cavalry,
    /// A battery, whose bases are its gunners. It fights by joining a firefight.
    Guns,
}

impl Arm {
    /// Whether it stands in ranks, and so can give rear support.
    pub fn is_formed(self) -> bool {
        matches!(self, Self::CloseOrder | Self::Cavalry)
    }
}

unit_values! {
    /// The values of a TWTUD unit.
    pub struct Stats / StatsOverrides {
        /// How it fights.
        pub arm: Arm,
        /// Its bases, flags included. A battery's bases are its gunners.
        #[schemars(range(min = 1, max = 100), extend("x-unit" = "bases"))]
        #[schemars(extend("x-fixed" = true))]
        pub bases: u32,
        /// How many of its bases are flags, which count against morale and are lost last. The
        /// rawer the unit, the more it has.
        #[schemars(range(min = 0, max = 100), extend("x-unit" = "bases"))]
        #[schemars(extend("x-fixed" = true))]
        pub flags: u32,
        /// Its officers. They multiply its fire, and it obeys on a die at or under their number.
        #[schemars(range(min = 0, max = 6), extend("x-unit" = "officers"))]
        #[schemars(extend("x-fixed" = true))]
        pub officers: u32,
        /// The ranks that its bases stand in.
        #[schemars(range(min = 1, max = 20), extend("x-unit" = "ranks"))]
        pub ranks: u32,
        /// Whether it has rifles, which take officers first and may Shoot & Scoot.
        pub rifles: bool,
        /// For guns, whether joining a firefight deploys them, so that they move no more.
        pub deploys: bool,
        /// House rule. How far one order moves it.
        #[serde(rename = "move")]
        #[schemars(range(min = 0, max = 10), extend("x-unit" = "links"))]
        pub allowance: u32,
    }
}

impl Stats {
    /// What its counter shows at a given strength: bases and officers, or gunners alone.
    pub fn figures(&self, bases: u32, officers: u32) -> String {
        match self.arm {
            Arm::Guns => bases.to_string(),
            _ => format!("{bases}-{officers}"),
        }
    }
}

/// Activating generals and ordering units.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Command {
    /// The dice to activate a general at the commander-in-chief's location. Any one will do.
    #[schemars(range(min = 1, max = 6), extend("x-unit" = "dice"))]
    pub dice_together: u32,
    /// The dice to activate a general at any other location.
    #[schemars(range(min = 1, max = 6), extend("x-unit" = "dice"))]
    pub dice_apart: u32,
    /// House rule. The ability of a commander who is given none.
    #[schemars(range(min = 1, max = 6))]
    #[schemars(extend("x-fixed" = true))]
    pub ability: u32,
    /// House rule. How far from a general a unit can be and still take his order.
    #[schemars(range(min = 0, max = 10), extend("x-unit" = "links"))]
    pub range: u32,
    /// House rule. How far one action moves a general.
    #[schemars(range(min = 1, max = 10), extend("x-unit" = "links"))]
    pub ride: u32,
    /// House rule. A battery has no officers, and obeys on a die at or under this.
    #[schemars(range(min = 0, max = 6))]
    pub guns_obey: u32,
}

/// The side that pairs off the units of a firefight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pairing {
    /// The side whose turn it is.
    Active,
    /// The side that is attacked.
    Passive,
}

/// Skirmish fire and firefights.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fire {
    /// The points that give one casualty marker. Halves round up.
    #[schemars(range(min = 1, max = 100), extend("x-unit" = "points"))]
    pub points_per_marker: u32,
    /// The least die that turns a marker into a loss.
    #[schemars(range(min = 1, max = 7))]
    pub loss_on: u32,
    /// The same against skirmishers or a unit in cover.
    #[schemars(range(min = 1, max = 7))]
    pub sheltered_loss_on: u32,
    /// The ranks that fire. A deeper unit fires with that share of its bases.
    #[schemars(range(min = 1, max = 20), extend("x-unit" = "ranks"))]
    pub ranks: u32,
    /// The skirmish points of each skirmisher base.
    #[schemars(range(min = 0, max = 10), extend("x-unit" = "points"))]
    pub skirmisher_points: u32,
    /// House rule. The skirmish points of a whole formed unit.
    #[schemars(range(min = 0, max = 100), extend("x-unit" = "points"))]
    pub formed_skirmish_points: u32,
    /// House rule. Whether a unit that fails an order to enter a firefight skirmishes instead.
    pub failed_orders_skirmish: bool,
    /// House rule. The side that pairs off the units of a firefight.
    pub pairing: Pairing,
    /// House rule. One loss in this many falls on an attached gun, except under rifle fire.
    #[schemars(range(min = 1, max = 100), extend("x-unit" = "losses"))]
    pub gun_loss_every: u32,
}

impl Fire {
    /// The casualty markers for some points. Halves round up: no other rounding fits every published example.
    pub fn markers_for(&self, points: f64) -> u32 {
        let whole = (points / f64::from(self.points_per_marker)) as u32;
        whole + u32::from(reaches(points, self.points_for(whole + 1)))
    }

    /// The least points that give so many markers.
    pub fn points_for(&self, markers: u32) -> f64 {
        (f64::from(markers) - 0.5) * f64::from(self.points_per_marker)
    }
}

/// The morale test: a die and these modifiers, against these totals.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Morale {
    /// House rule. The least total that is Carry on.
    #[schemars(range(min = -50, max = 50))]
    #[schemars(extend("own-tied" = true))]
    pub carry_on: i32,
    /// House rule. The least total that is Halt.
    #[schemars(range(min = -50, max = 50))]
    #[schemars(extend("own-tied" = true))]
    pub halt: i32,
    /// House rule. The least total that is Repulsed. Less is Rout.
    #[schemars(range(min = -50, max = 50))]
    #[schemars(extend("own-tied" = true))]
    pub repulsed: i32,
    /// House rule. The modifier for each officer.
    #[schemars(range(min = -10, max = 10))]
    pub per_officer: i32,
    /// House rule. The modifier for each flag.
    #[schemars(range(min = -10, max = 10))]
    pub per_flag: i32,
    /// The modifier for each skirmisher base.
    #[schemars(range(min = -10, max = 10))]
    pub per_skirmisher_base: i32,
    /// House rule. The most skirmisher bases that count. Without it, they all do.
    #[schemars(range(min = 0, max = 100), extend("x-unit" = "bases"))]
    pub skirmisher_cap: Option<u32>,
    /// House rule. The modifier for rear support.
    #[schemars(range(min = -10, max = 10))]
    pub supported: i32,
    /// House rule. The modifier for a battery.
    #[schemars(range(min = -10, max = 10))]
    pub guns: i32,
    /// The bases that a repulsed unit loses as prisoners.
    #[schemars(range(min = 0, max = 100), extend("x-unit" = "bases"))]
    pub repulsed_prisoners: u32,
    /// The bases that a routed unit loses as prisoners.
    #[schemars(range(min = 0, max = 100), extend("x-unit" = "bases"))]
    pub rout_prisoners: u32,
    /// House rule. The officers that a routed unit loses.
    #[schemars(range(min = 0, max = 6), extend("x-unit" = "officers"))]
    pub rout_officers: u32,
}

/// What follows close combat.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CloseCombat {
    /// Whether the defender's rout makes its friends at the location test their morale.
    pub rout_spreads: bool,
    /// Whether an attacker that routs its enemy tests for an uncontrolled advance.
    pub uncontrolled_advance: bool,
    /// House rule. Whether an attacker that took losses tests its morale if the defender stands.
    pub attacker_tests: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct RulesSource {
    /// Activating generals and ordering units.
    command: Command,
    /// Skirmish fire and firefights.
    fire: Fire,
    /// The morale test: a die and these modifiers, against these totals.
    morale: Morale,
    /// What follows close combat.
    close_combat: CloseCombat,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TerrainSource {
    /// Whether it is cover for the side that held the location before the enemy came.
    #[serde(default)]
    cover: bool,
}

/// TWTUD's rules, generals and deck, linked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Activating generals and ordering units.
    pub command: Command,
    /// Skirmish fire and firefights.
    pub fire: Fire,
    /// The morale test.
    pub morale: Morale,
    /// What follows close combat.
    pub close_combat: CloseCombat,
    /// Whether each terrain is cover.
    pub cover: List<TerrainIx, bool>,
    /// The generals of both sides.
    pub generals: Generals,
    /// The Fate cards.
    pub deck: Deck,
}

impl Rules {
    /// The cards that `side` is dealt: the abilities of its commander-in-chief and named generals.
    pub fn opening_hand(&self, side: SideIx) -> u32 {
        let generals = self.generals.of_side(side);
        let counted = generals.filter(|(_, general)| general.brings_cards());
        counted.map(|(_, general)| general.ability).sum()
    }
}

pub(super) fn link(source: &Source<Twtud>, linker: &mut Linker<'_, Twtud>) -> Rules {
    let own = &source.rules.own;
    check_morale_table(&own.morale, linker);
    Rules {
        command: own.command.clone(),
        fire: own.fire.clone(),
        morale: own.morale.clone(),
        close_combat: own.close_combat.clone(),
        cover: linker.terrain(source, |_, terrain, _| terrain.effects.cover),
        generals: generals::link(source, own.command.ability, linker),
        deck: deck::link(&source.files.deck, linker),
    }
}

fn check_morale_table(morale: &Morale, linker: &mut Linker<'_, Twtud>) {
    let rows = [
        ("carry_on", morale.carry_on),
        ("halt", morale.halt),
        ("repulsed", morale.repulsed),
    ];
    let at = RULES.key("morale");
    if let Some(&[(better, high), (worse, low)]) = rows.windows(2).find(|two| two[0].1 < two[1].1) {
        let message = format!("`{worse}` starts at {low}, above `{better}` at {high}");
        let upturned = codes::UPTURNED_MORALE
            .at(at.key(worse), message)
            .given(at.key(better))
            .help("give a better result a higher total");
        linker.report(upturned);
    }
}
