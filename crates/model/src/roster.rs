//! The order of battle as its designer wrote it: in the order of the files, and with namesakes told apart.
//! Play goes by ids alone, so none of this changes a game.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use serde_json::Value;

use crate::{FormationIx, List, SideIx, UnitIx, World};

/// It is only ever looked into, so its order reaches no result.
type Map<K, V> = HashMap<K, V, FixedState>;

/// An entry's place in its table as the files write it, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed(u32);

/// The place of each key of a table.
fn listed(table: Option<&Value>) -> impl Fn(&str) -> Listed {
    let table = table.and_then(Value::as_object);
    let places = table.map(|table| Map::from_iter(table.keys().map(String::as_str).zip(0..)));
    let places = places.unwrap_or_default();
    move |id| Listed(places.get(id).copied().unwrap_or_default())
}

/// A name, and a number that it shares with just the names that read the same.
#[derive(Clone, Copy)]
struct Word<'w>(u32, &'w str);

/// Numbers names as it meets them, since numbers are quicker to compare.
#[derive(Default)]
struct Words<'w>(Map<&'w str, u32>);

impl<'w> Words<'w> {
    fn of(&mut self, name: &'w str) -> Word<'w> {
        let next = self.0.len() as u32;
        Word(*self.0.entry(name).or_insert(next), name)
    }
}

/// An entry's name, and the names and id that may tell it from its namesakes.
struct Namesake<'w> {
    name: Word<'w>,
    above: Word<'w>,
    side: Word<'w>,
    id: &'w str,
}

/// For each of some entries, unless its name is its alone, the name with the first remark that tells
/// it from all of its namesakes.
fn told_apart<'w>(entries: impl Iterator<Item = Namesake<'w>>) -> Vec<Option<String>> {
    let mut entries = Vec::from_iter(entries.enumerate());
    entries.sort_unstable_by_key(|(_, entry)| entry.name.0);
    let mut found = vec![None; entries.len()];
    let mut users = Map::<[Option<u32>; 2], usize>::default();
    let remarks = |entry: &Namesake<'w>| {
        let (above, side) = (Some(entry.above), Some(entry.side));
        [[above, None], [None, side], [above, side]]
    };
    let key = |remark: [Option<Word<'w>>; 2]| remark.map(|word| Some(word?.0));
    let groups = entries.chunk_by(|(_, one), (_, other)| one.name.0 == other.name.0);
    for namesakes in groups.filter(|namesakes| namesakes.len() > 1) {
        users.clear();
        // To clear a table costs as much as the largest group that it has held.
        users.shrink_to(4 * namesakes.len());
        for remark in namesakes.iter().flat_map(|(_, entry)| remarks(entry)) {
            *users.entry(key(remark)).or_default() += 1;
        }
        for (index, entry) in namesakes {
            let mut remarks = remarks(entry).into_iter();
            let [first, comma, second] = match remarks.find(|&remark| users[&key(remark)] == 1) {
                Some([Some(above), Some(side)]) => [above.1, ", ", side.1],
                Some([Some(only), _] | [_, Some(only)]) => [only.1, "", ""],
                _ => [entry.id, "", ""],
            };
            found[*index] = Some([entry.name.1, " (", first, comma, second, ")"].concat());
        }
    }
    found
}

/// The longer names of the entries that share theirs. A check has no need of them, so they are made
/// when one is first asked for.
#[derive(Debug)]
pub(crate) struct Namesakes {
    units: List<UnitIx, Option<String>>,
    formations: List<FormationIx, Option<String>>,
}

impl Namesakes {
    fn of(world: &World) -> Self {
        let mut words = Words::default();
        words.0.reserve(world.formations.len() + world.units.len());
        let sides = world.sides.iter().map(|side| words.of(&side.name));
        let sides = List::<SideIx, _>::from_iter(sides);
        let names = (world.formations.iter()).map(|formation| words.of(&formation.name));
        let names = List::<FormationIx, _>::from_iter(names);
        let units = world.units.iter().map(|unit| Namesake {
            name: words.of(&unit.name),
            above: names[unit.formation],
            side: sides[unit.side],
            id: &unit.id,
        });
        let formations = world
            .formations
            .iter()
            .zip(&names)
            .map(|(formation, &name)| {
                let side = sides[formation.side];
                Namesake {
                    name,
                    above: formation.parent.map_or(side, |parent| names[parent]),
                    side,
                    id: &formation.id,
                }
            });
        Self {
            units: told_apart(units).into(),
            formations: told_apart(formations).into(),
        }
    }
}

impl World {
    /// Takes the order from the tables of sides, formations and units.
    pub(crate) fn call_the_roll(&mut self, tables: [Option<&Value>; 3]) {
        let [of_side, of_formation, of_unit] = tables.map(listed);
        for side in &mut self.sides {
            side.listed = of_side(&side.id);
        }
        for formation in &mut self.formations {
            formation.listed = of_formation(&formation.id);
        }
        for unit in &mut self.units {
            unit.listed = of_unit(&unit.id);
        }
    }

    /// A unit's name and, if another unit has the same, its formation or side: "1st Brigade (II Corps)".
    pub fn unit_name(&self, unit: UnitIx) -> &str {
        let told_apart = self.namesakes().units[unit].as_ref();
        told_apart.unwrap_or(&self.units[unit].name)
    }

    /// A formation's name and, if another formation has the same, its parent or side.
    pub fn formation_name(&self, formation: FormationIx) -> &str {
        let told_apart = self.namesakes().formations[formation].as_ref();
        told_apart.unwrap_or(&self.formations[formation].name)
    }

    fn namesakes(&self) -> &Namesakes {
        self.namesakes.get_or_init(|| Namesakes::of(self))
    }

    /// The sides, in the order of the files.
    pub fn listed_sides(&self) -> Vec<SideIx> {
        let mut sides = Vec::from_iter(self.sides.keys());
        sides.sort_by_key(|&side| self.sides[side].listed);
        sides
    }

    /// The formations directly below one or, without one, at the top of a side, in the order of the files.
    pub fn listed_formations(&self, side: SideIx, parent: Option<FormationIx>) -> Vec<FormationIx> {
        let is_topmost = |&index: &FormationIx| {
            self.formations[index].side == side && self.formations[index].parent.is_none()
        };
        let mut formations = match parent {
            Some(parent) => self.formations[parent].children.clone(),
            None => self.formations.keys().filter(is_topmost).collect(),
        };
        formations.sort_by_key(|&formation| self.formations[formation].listed);
        formations
    }

    /// The units directly in a formation, in the order of the files.
    pub fn listed_units(&self, formation: FormationIx) -> Vec<UnitIx> {
        let mut units = self.formations[formation].units.clone();
        units.sort_by_key(|&unit| self.units[unit].listed);
        units
    }

    /// A side's units, from the top of its tree to the foot.
    pub fn order_of_battle(&self, side: SideIx) -> Vec<UnitIx> {
        let (mut units, mut waiting) = (Vec::new(), self.listed_formations(side, None));
        waiting.reverse();
        while let Some(formation) = waiting.pop() {
            units.extend(self.listed_units(formation));
            waiting.extend(
                self.listed_formations(side, Some(formation))
                    .into_iter()
                    .rev(),
            );
        }
        units
    }
}
