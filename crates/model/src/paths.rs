//! The keys of the source files that code names, each tied to its field of a source type.
//!
//! `FORCES.units.key(id).key(UNIT.at)` is a path, `merged[SCENARIO.title]` a value, and
//! `unit[UNIT.at]` a value within an entry. To rename a field is then a compile error here, and to
//! follow it here is one wherever the key is used. Add a key when some code first needs it.

use std::ops::Index;

use serde_json::Value;

use crate::board::{Numbering, hex_source, locations, table_source};
use crate::results_table::ResultsTableSource;
use crate::source::{self, Source, forces, map, rules, scenario, test_file};
use crate::systems::ecw::{self, Ecw};
use crate::systems::{asoc, bts, twtud, vlb};
use crate::{Background, Geography, Key, KeyPath};

/// A key at the top of a source file, such as `forces.units`. It indexes the merged files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKey {
    stem: &'static str,
    /// The key within its file.
    pub name: &'static str,
}

impl FileKey {
    /// Its path.
    pub fn path(self) -> KeyPath {
        KeyPath::of([self.stem, self.name])
    }

    /// The path to a key or an entry of the table here.
    pub fn key(self, name: impl AsRef<str>) -> KeyPath {
        KeyPath::of([self.stem, self.name, name.as_ref()])
    }

    /// The steps of `path` below this key, if it leads through it.
    pub fn steps_below(self, path: &KeyPath) -> Option<&[Key]> {
        let [Key::Name(stem), Key::Name(name), below @ ..] = path.keys() else {
            return None;
        };
        (stem == self.stem && name == self.name).then_some(below)
    }

    /// Whether `path` is this key or lies below it.
    pub fn holds(self, path: &KeyPath) -> bool {
        self.steps_below(path).is_some()
    }

    /// The id of the entry at `path`, if that is an entry of the table here.
    pub fn id_at(self, path: &KeyPath) -> Option<&str> {
        match self.steps_below(path)? {
            [id] => id.name(),
            _ => None,
        }
    }
}

impl Index<FileKey> for Value {
    type Output = Self;

    fn index(&self, key: FileKey) -> &Self {
        &self[key.stem][key.name]
    }
}

/// A key, which compiles only if each of the types has the field. A field that serde renames is
/// given as `name = field as "key"`.
macro_rules! key {
    ($types:tt $name:ident) => {
        key!($types $name = $name as stringify!($name))
    };
    ([$($type:ty),+] $name:ident = $field:ident as $key:expr) => {{
        $(let _ = std::mem::offset_of!($type, $field);)+
        $key
    }};
}

/// Declares the keys of files, and those of the tables in them. After `in` comes where such a
/// table stands, with `*` for an id or an item.
macro_rules! keys {
    (
        files {$(
            $file:ident: $file_keys:ident = $stem:ident of $root:ty {
                $($file_types:tt $($top:ident $(= $top_field:ident as $top_key:literal)?),+;)+
            }
        )+}
        tables {$(
            $table:ident: $table_keys:ident in $place:literal {
                $($types:tt $($name:ident $(= $field:ident as $key:literal)?),+;)+
            }
        )+}
    ) => {
        $(
            #[doc = concat!("The type of [`", stringify!($file), "`].")]
            #[expect(missing_docs, reason = "the source types describe the keys")]
            pub struct $file_keys {
                pub stem: &'static str,
                $($(pub $top: FileKey,)+)+
            }

            impl $file_keys {
                /// The path of the whole file.
                pub fn path(&self) -> KeyPath {
                    KeyPath::of([self.stem])
                }
            }

            #[doc = concat!("The keys of `", stringify!($stem), ".toml`.")]
            pub const $file: $file_keys = $file_keys {
                stem: key!([$root] $stem),
                $($($top: FileKey {
                    stem: stringify!($stem),
                    name: key!($file_types $top $(= $top_field as $top_key)?),
                },)+)+
            };
        )+
        $(
            #[doc = concat!("The type of [`", stringify!($table), "`].")]
            #[expect(missing_docs, reason = "the source types describe the keys")]
            pub struct $table_keys {
                $($(pub $name: &'static str,)+)+
            }

            #[doc = concat!("The keys of a table such as `", $place, "`.")]
            pub const $table: $table_keys = $table_keys {
                $($($name: key!($types $name $(= $field as $key)?),)+)+
            };
        )+

        #[cfg(test)]
        const ALL: &[(&str, &[&str])] = &[
            $(($file.stem, &[$($($file.$top.name),+),+]),)+
            $(($place, &[$($($table.$name),+),+]),)+
        ];
    };
}

// Any one system stands for all in a type that they share.
keys! {
    files {
        SCENARIO: ScenarioKeys = scenario of Source<Ecw> {
            [scenario::ScenarioFile<Ecw>] title, description, authors, version, date, turns, first,
                sides, objectives, victory, notes, start, events, options, format = _format as "format",
                system = _system as "system", extends = _extends as "extends",
                remove = _remove as "remove", include = _include as "include",
                allow = _allow as "allow", base_version = _base_version as "base_version";
            [scenario::InTurns] turn_length;
            [vlb::timetable::Hours] end;
        }
        MAP: MapKeys = map of Source<Ecw> {
            [map::MapFile<Ecw>] places, entries, regions, background, geography;
            [hex_source::HexSource] kind = _kind as "kind", layout, km_per_hex, rows, legend, hexes,
                numbering;
            [hex_source::HexSource, table_source::TableSource] features;
            [table_source::TableSource] unit, size;
            [locations::LocationsSource] locations;
        }
        FORCES: ForcesKeys = forces of Source<Ecw> {
            [forces::ForcesFile<Ecw>] formations, units;
        }
        RULES: RulesKeys = rules of Source<Ecw> {
            [rules::RulesFile<Ecw>] types, type_defaults, terrain;
            [ecw::rules::RulesSource] area_rule, variable_movement;
        }
        ORDERS: OrdersKeys = orders of Source<Ecw> {
            [source::OrdersFile<Ecw>] orders, others, plans;
        }
        DECK: DeckKeys = deck of twtud::deck::Files {
            [twtud::deck::DeckFile] draw, cards;
        }
        SETUP: SetupKeys = setup of asoc::setup_source::Files {
            [asoc::setup_source::SetupFile] nations, armies, offensives, reinforcements, modifiers;
        }
    }
    tables {
        ENTRY: EntryKeys in "scenario.objectives.*" {
            [
                forces::Unit<Ecw>, scenario::Objective<Ecw>, map::Place<Ecw>, map::Entry<Ecw>,
                locations::LocationSource
            ] name, at;
        }
        PLACE: PlaceKeys in "map.places.*" {
            [map::Place<Ecw>] kind;
        }
        SIDE: SideKeys in "scenario.sides.*" {
            [scenario::Side] color, briefing;
        }
        OBJECTIVE: ObjectiveKeys in "scenario.objectives.*" {
            [scenario::Objective<Ecw>] points, points_per_turn, points_per_hour, exit_for,
                worth_to;
        }
        EVENT: EventKeys in "scenario.events.*" {
            [source::events::Event] when, set, lasts_turns, lasts_minutes, chance_percent, times,
                news, points, replacements, surprise, last_turn, winner;
        }
        CONDITION: ConditionKeys in "scenario.events.*.when" {
            [source::condition::Clauses] from_turn, by_turn, from_time, by_time, side, holds,
                enemy_losses_percent, enters, unit_lost, formation_lost, after, delay_turns,
                delay_minutes;
            [source::condition::Condition] any, unless;
        }
        REPLACEMENTS: ReplacementsKeys in "scenario.events.*.replacements" {
            [source::events::Replacements] unit, formation, strength, percent;
        }
        SURPRISE: SurpriseKeys in "scenario.events.*.surprise" {
            [source::events::Surprise] side, formation, turns, minutes;
        }
        VICTORY_CONDITION: VictoryConditionKeys in "scenario.victory.conditions.*" {
            [scenario::Condition] name, winner;
        }
        VICTORY: VictoryKeys in "scenario.victory" {
            [scenario::Victory<Ecw>] conditions, levels;
        }
        TURN_LENGTH: TurnLengthKeys in "scenario.turn_length" {
            [scenario::TurnLength] minutes, hours, days, months;
        }
        OPTION: OptionKeys in "scenario.options.*" {
            [source::events::ScenarioOption] name, description, set = _set as "set",
                remove = _remove as "remove";
        }
        FORMATION: FormationKeys in "forces.formations.*" {
            [forces::Formation<Ecw>] side, parent, commander, color;
        }
        COMMANDER: CommanderKeys in "forces.formations.*.commander" {
            [forces::Commander<Ecw>] name;
            [twtud::generals::CommanderSource, vlb::rules::General] at;
            [bts::setup::CommanderSource] objectives;
        }
        UNIT: UnitKeys in "forces.units.*" {
            [forces::Unit<Ecw>] formation, unit_type = unit_type as "type", at, arrives, leaves,
                label, symbol, echelon, sidc = _sidc as "sidc", notes = _notes as "notes";
            [table_source::Facing] facing;
            [ecw::Stats] strength, width, depth;
            [ecw::Stats, bts::Stats] allowance = allowance as "move";
            [bts::Stats] attack, defense, bombard;
            [twtud::Stats] bases;
        }
        ARRIVAL: ArrivalKeys in "forces.units.*.arrives" {
            [forces::Arrival<Ecw>] at, entry;
            [forces::Moment] turn, time, event;
        }
        UNIT_TYPE: UnitTypeKeys in "rules.types.*" {
            [rules::UnitType<Ecw>] like, symbol, echelon;
        }
        TERRAIN: TerrainKeys in "rules.terrain.*" {
            [rules::Terrain<Ecw>] kind, color, pattern;
            [ecw::rules::TerrainSource] penalty_cm, halts, reduction_percent, reduction_percent_for;
            [ecw::rules::TerrainSource] shift;
        }
        RESULTS_TABLE: ResultsTableKeys in "rules.results_table" {
            [ResultsTableSource] odds, rolls, loss_percent;
        }
        FEATURE: FeatureKeys in "map.features.*" {
            [hex_source::FeatureSource, table_source::FeatureSource] terrain;
            [hex_source::FeatureSource] edges, path;
            [table_source::FeatureSource] line, gaps;
            [table_source::FeatureSource, table_source::AreaSource] area;
        }
        GAP: GapKeys in "map.features.*.gaps.*" {
            [table_source::GapSource] at, width;
        }
        REGION: RegionKeys in "map.regions.*" {
            [hex_source::HexesSource] hexes;
            [locations::LocationList] locations;
            [map::Region<Ecw>] closed_to, until_event;
        }
        LOCATION: LocationKeys in "map.locations.*" {
            [locations::LocationSource] terrain, links;
        }
        BACKGROUND: BackgroundKeys in "map.background" {
            [Background] image, top_left, top_right;
        }
        GEOGRAPHY: GeographyKeys in "map.geography" {
            [Geography] longitude, latitude, at, km_per_unit, credits;
        }
        NUMBERING: NumberingKeys in "map.numbering" {
            [Numbering] first_column, first_row;
        }
        CARD: CardKeys in "deck.cards.*" {
            [twtud::card::CardSource] copies, trigger, target, effects, sides;
        }
        EFFECT: EffectKeys in "deck.cards.*.effects.*" {
            [twtud::effect::EffectSource] kind, amount;
        }
        ARMY: ArmyKeys in "setup.armies.*" {
            [asoc::setup_source::Army] nation, corps_capable, pool, priority, axis;
        }
        NATION: NationKeys in "setup.nations.*" {
            [asoc::setup_source::Nation] side, pool, production;
        }
        OFFENSIVE: OffensiveKeys in "setup.offensives.*" {
            [asoc::setup_source::Offensive] nation, armies, targets, units;
        }
        ORDER: OrderKeys in "orders.orders.*" {
            [source::Order<Ecw>] turn;
            [ecw::orders::Order] unit, waypoints = waypoints as "move";
        }
        PLAN: PlanKeys in "orders.plans.*" {
            [source::plans::Plan<Ecw>] formation, stance, objective, at, when;
        }
        TEST_FILE: TestFileKeys in "" {
            [test_file::TestFile] tests = _tests as "tests";
        }
        TEST: TestKeys in "tests.*" {
            [test_file::Test] turns, seed, dice, draws, options, set, runs, orders, others, expect;
        }
        EXPECT: ExpectKeys in "tests.*.expect" {
            [test_file::Expect] units, winner, finished, objectives, score, level, events,
                win_percent, findings;
        }
        EVENT_PATTERN: EventPatternKeys in "tests.*.expect.events.*" {
            [test_file::EventPattern] kind, turn;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Field, SYSTEMS};

    /// The compiler cannot see a `serde(rename)`.
    #[test]
    fn every_key_is_spelt_as_the_files_spell_it() {
        let roots = SYSTEMS
            .iter()
            .flat_map(|system| [system.fields(), system.test_fields()]);
        for (place, keys) in ALL {
            let table_in = |root: &'static Field| {
                place
                    .split_terminator('.')
                    .try_fold(root, |field, step| match step {
                        "*" => Some(field.member()),
                        key => field.key(key),
                    })
            };
            for key in *keys {
                let mut tables = roots.clone().filter_map(table_in);
                assert!(
                    tables.any(|table| table.key(key).is_some()),
                    "{place}.{key}"
                );
            }
        }
    }

    #[test]
    fn a_key_knows_its_entries_from_what_lies_in_them() {
        let unit = KeyPath::of(["forces", "units", "a"]);
        assert_eq!(FORCES.units.key("a"), unit);
        assert_eq!(FORCES.units.id_at(&unit), Some("a"));
        assert_eq!(FORCES.units.id_at(&unit.key("at")), None);
        assert!(FORCES.units.holds(&unit.key("at")));
        assert!(!FORCES.formations.holds(&unit) && !FORCES.units.holds(&FORCES.path()));
    }
}
