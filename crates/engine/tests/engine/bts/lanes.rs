//! A proving ground of parallel lanes, one hex wide with sea between, where battles are fought
//! apart and last exactly as long as their dice say.

use sandtable_engine::{Game, MarkerKind, Setup, Snapshot};
use sandtable_model::Hex;

use crate::kit;

/// The column in which each lane's defender stands.
pub(super) const FRONT: u32 = 25;
/// On this ground's results table, whatever the odds: no effect.
pub(super) const GO_ON: u8 = 1;
/// One loss to the defender.
pub(super) const HIT: u8 = 2;
/// One loss to the attacker.
pub(super) const HURT: u8 = 3;
/// The defender retreats two hexes.
pub(super) const ROUT: u8 = 4;
/// The attacker breaks off.
pub(super) const REPULSE: u8 = 5;
/// The defender retreats one hex.
pub(super) const RETREAT: u8 = 6;

const RULES: &str = "
    proficiency.usual = 100
    terrain.clear = { foot_cost = 1, motorized_cost = 1 }
    type_defaults = { move = 10, strength = 1000 }
    [results_table]
    odds = ['1:1']
    rolls = { 1 = ['0/0'], 2 = ['0/1'], 3 = ['1/0'], 4 = ['0/RR'], 5 = ['R/0'], 6 = ['0/R'] }";

/// The dice of battles that last so many rounds each, and end with the attacker breaking off.
pub(super) fn lasting(rounds: &[usize]) -> Vec<u8> {
    let dice = |&rounds: &usize| std::iter::repeat_n(GO_ON, rounds - 1).chain([REPULSE]);
    rounds.iter().flat_map(dice).collect()
}

/// Blue's first turn, in the making. The lanes are the even rows.
#[derive(Clone, Default)]
pub(super) struct Lanes {
    units: String,
    orders: String,
    overrides: Vec<String>,
    battles: u32,
}

impl Lanes {
    /// Adds infantry, which is red if its id starts with `red`.
    pub(super) fn unit(mut self, id: &str, at: [u32; 2], values: &str) -> Self {
        let side = if id.starts_with("red") { "red" } else { "blue" };
        let values = values.replace(", ", "\n");
        self.units += &format!("[units.{id}]\nformation = '{side}'\ntype = 'infantry'\n");
        self.units += &format!("at = {at:?}\n{values}\n");
        self
    }

    pub(super) fn order(self, unit: &str, keys: &str) -> Self {
        self.side_order(&format!("unit = '{unit}', {keys}"))
    }

    pub(super) fn side_order(mut self, keys: &str) -> Self {
        self.orders += &format!("{{ {keys} }},\n");
        self
    }

    pub(super) fn resolve(self) -> Self {
        self.side_order("resolve = 'blue'")
    }

    pub(super) fn set(mut self, assignment: &str) -> Self {
        self.overrides.push(assignment.to_owned());
        self
    }

    /// In the next lane N, `blue-N` spends part of its allowance to come up to `red-N`.
    pub(super) fn contact(mut self, spent: u32, allowance: u32) -> Self {
        let (lane, row) = (self.battles, 2 * self.battles);
        self.battles += 1;
        let (blue, values) = (
            format!("blue-{lane}"),
            format!("move = {allowance}, bombard = 1"),
        );
        let lanes = self.unit(&format!("red-{lane}"), [FRONT, row], "");
        let lanes = lanes.unit(&blue, [FRONT - 1 - spent, row], &values);
        match spent {
            0 => lanes,
            _ => lanes.order(&blue, &format!("move = [[{}, {row}]]", FRONT - 1)),
        }
    }

    /// As [`contact`](Self::contact), and it is then ordered to `attack` or `bombard`.
    pub(super) fn fight(self, verb: &str, spent: u32, allowance: u32) -> Self {
        let lane = self.battles;
        let keys = format!("{verb} = [{FRONT}, {}]", 2 * lane);
        self.contact(spent, allowance)
            .order(&format!("blue-{lane}"), &keys)
    }

    /// Adds `count` fights by units that have not moved.
    pub(super) fn fresh(self, verb: &str, count: u32) -> Self {
        (0..count).fold(self, |lanes, _| lanes.fight(verb, 0, 10))
    }

    pub(super) fn play(&self, dice: &[u8]) -> Game {
        self.play_turns(1, dice)
    }

    pub(super) fn play_turns(&self, turns: u32, dice: &[u8]) -> Game {
        let row = |row: usize| format!("'{}',", [". ", "~ "][row % 2].repeat(40));
        let rows: String = (0..14).map(row).collect();
        let files = kit::files(&[
            (
                "scenario",
                "format = 1\nsystem = 'bts'\nsides = { blue = {}, red = {} }",
            ),
            (
                "map",
                &format!("legend = {{ '.' = 'clear', '~' = 'sea' }}\nrows = [{rows}]"),
            ),
            (
                "forces",
                &format!(
                    "[formations]\nblue.side = 'blue'\nred.side = 'red'\n{}",
                    self.units
                ),
            ),
            ("rules", RULES),
            (
                "orders",
                &format!("others = 'hold'\norders = [{}]", self.orders),
            ),
        ]);
        let overrides: Vec<&str> = self.overrides.iter().map(String::as_str).collect();
        kit::play(
            &kit::compile(&files, &overrides),
            &Setup::seeded(0).with_dice(dice),
            turns,
        )
    }
}

/// The game just after its first event of a kind.
pub(super) fn after(game: &Game, kind: &str) -> Snapshot {
    let event = game.events().find(|event| event.kind() == kind);
    game.snapshot_after(event.expect("there is such an event").index() + 1)
}

/// The stamped hexes, by column and row.
pub(super) fn hex_stamps(snapshot: &Snapshot) -> Vec<([i32; 2], u32)> {
    let stamps = snapshot
        .markers
        .iter()
        .filter(|marker| marker.kind == MarkerKind::Stamp);
    let read = stamps.map(|marker| {
        Some((
            Hex::try_from(marker.at).ok()?.into(),
            marker.label.parse().ok()?,
        ))
    });
    read.collect::<Option<_>>()
        .expect("a stamp is a number in a hex")
}

/// A unit's `stamp` or `spent`.
pub(super) fn value(game: &Game, snapshot: &Snapshot, unit: &str, key: &str) -> u64 {
    let unit = game
        .scenario()
        .world()
        .unit_named(unit)
        .expect("the unit exists");
    snapshot.units[unit]
        .value(key)
        .and_then(|value| value.as_u64())
        .expect("the unit has that number")
}

/// Asserts that the event of a kind with this index among them says `words`.
#[track_caller]
pub(super) fn assert_says(game: &Game, kind: &str, index: usize, words: &str) {
    let says = kit::said(game, kind)
        .get(index)
        .is_some_and(|text| text.contains(words));
    assert!(
        says,
        "no `{words}` in {kind} {index} of {:#?}",
        kit::log(game)
    );
}
