//! An event as data: its kind, its facts, its units and its numbers.
//!
//! A rule system states all of these once, to a [`Report`], which keeps only what the reader wants.
//! So counting a game's losses makes no JSON.

use std::fmt::Display;

use sandtable_model::{Position, SideIx, UnitIx, World};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Fact, Mark};

/// One count in a summary of many games, such as a card among the cards played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Tally {
    /// The list that it is counted in, such as "Cards played".
    pub list: &'static str,
    /// Its entry in that list.
    pub entry: String,
}

impl Tally {
    /// The list in which cards are counted, by name.
    pub const CARDS: &str = "Cards played";
}

/// The part of a report that is to be read, besides its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Kind,
    Tally,
    Facts,
    Marks,
    Units,
    Data,
}

pub(crate) struct Report<'a> {
    pub(crate) world: &'a World,
    wanted: Wanted,
    pub(crate) kind: &'static str,
    pub(crate) tally: Option<Tally>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) marks: Vec<Mark>,
    /// It may hold repeats.
    pub(crate) units: Vec<UnitIx>,
    /// A list, since an empty map would cost every reader the seeding of its hasher.
    pub(crate) data: Vec<(&'static str, Value)>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(world: &'a World, wanted: Wanted) -> Self {
        Self {
            world,
            wanted,
            kind: "",
            tally: None,
            facts: Vec::new(),
            marks: Vec::new(),
            units: Vec::new(),
            data: Vec::new(),
        }
    }

    pub(crate) fn into_data(self) -> Map<String, Value> {
        let facts = self.facts.iter().map(|fact| fact.to_json(self.world));
        let facts = (!self.facts.is_empty()).then(|| ("facts", facts.collect()));
        let entries = self.data.into_iter().chain(facts);
        entries
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }

    pub(crate) fn kind(&mut self, kind: &'static str) -> &mut Self {
        self.kind = kind;
        self
    }

    pub(crate) fn tally(&mut self, list: &'static str, entry: impl Display) -> &mut Self {
        if self.wanted == Wanted::Tally {
            let entry = entry.to_string();
            self.tally = Some(Tally { list, entry });
        }
        self
    }

    pub(crate) fn fact(&mut self, fact: Fact) -> &mut Self {
        match self.wanted {
            Wanted::Facts | Wanted::Data => self.facts.push(fact),
            Wanted::Marks => self.marks.extend(fact.mark(self.world)),
            Wanted::Units => self.units.extend(fact.unit()),
            Wanted::Kind | Wanted::Tally => {}
        }
        self
    }

    /// Reports on each of some things in turn.
    pub(crate) fn each<T>(
        &mut self,
        things: impl IntoIterator<Item = T>,
        add: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        things.into_iter().fold(self, add)
    }

    pub(crate) fn moved(&mut self, unit: UnitIx, path: &[impl Copy + Into<Position>]) -> &mut Self {
        if matches!(self.wanted, Wanted::Kind | Wanted::Tally) {
            return self;
        }
        let path = path.iter().map(|&at| at.into()).collect();
        self.fact(Fact::Moved { unit, path })
    }

    /// A unit that had no room at all has not retreated.
    pub(crate) fn retreated<Spot>(&mut self, unit: UnitIx, path: &[Spot]) -> &mut Self
    where
        Spot: Copy + Into<Position> + PartialEq,
    {
        let retreat = (path.first() != path.last()).then_some(Fact::Retreated(unit));
        self.moved(unit, path).each(retreat, Self::fact)
    }

    pub(crate) fn fired<Spot: Into<Position>>(&mut self, from: Spot, at: Spot) -> &mut Self {
        let (from, at) = (from.into(), at.into());
        self.fact(Fact::Fired { from, at })
    }

    pub(crate) fn attacked<Spot: Into<Position>>(&mut self, from: Spot, at: Spot) -> &mut Self {
        let (from, at) = (from.into(), at.into());
        self.fact(Fact::Attacked { from, at })
    }

    pub(crate) fn lost(&mut self, unit: UnitIx, at: impl Into<Position>, amount: u32) -> &mut Self {
        let at = at.into();
        match amount {
            0 => self.unit(unit),
            _ => self.fact(Fact::LostStrength { unit, at, amount }),
        }
    }

    /// `left` is the strength that goes with it.
    pub(crate) fn destroyed(
        &mut self,
        unit: UnitIx,
        at: impl Into<Position>,
        left: u32,
    ) -> &mut Self {
        self.lost(unit, at, left).fact(Fact::Destroyed(unit))
    }

    /// A unit that the event is about, which the map picks out.
    pub(crate) fn unit(&mut self, unit: UnitIx) -> &mut Self {
        self.mark(Mark::Unit(unit)).mention(unit)
    }

    pub(crate) fn units(&mut self, units: impl IntoIterator<Item = UnitIx>) -> &mut Self {
        self.each(units, Self::unit)
    }

    /// A unit that has a part in the event, and that the map does not pick out.
    pub(crate) fn mention(&mut self, unit: UnitIx) -> &mut Self {
        if self.wanted == Wanted::Units {
            self.units.push(unit);
        }
        self
    }

    /// A unit's part in the event, such as `enemy`.
    pub(crate) fn role(&mut self, key: &'static str, unit: impl Into<Option<UnitIx>>) -> &mut Self {
        let (world, unit) = (self.world, unit.into());
        self.each(unit, Self::mention)
            .with(key, unit.map(|unit| &world.units[unit].id))
    }

    /// The units that share a part in the event, such as `attackers`.
    pub(crate) fn party(
        &mut self,
        key: &'static str,
        units: impl IntoIterator<Item = UnitIx>,
    ) -> &mut Self {
        let world = self.world;
        match self.wanted {
            Wanted::Units => self.each(units, Self::mention),
            _ => self.list(key, units, |unit| json!(world.units[unit].id)),
        }
    }

    /// A unit that acts on another, which has this part in the event. The map picks out both.
    pub(crate) fn pair(&mut self, unit: UnitIx, key: &'static str, other: UnitIx) -> &mut Self {
        self.units([unit, other]).role(key, other)
    }

    pub(crate) fn side(&mut self, side: SideIx) -> &mut Self {
        let world = self.world;
        self.with("side", &world.sides[side].id)
    }

    pub(crate) fn place(&mut self, key: &'static str, at: impl Into<Position>) -> &mut Self {
        let board = &self.world.board;
        self.made(key, || board.write(at.into()))
    }

    /// A place that the map picks out.
    pub(crate) fn marked_place(&mut self, key: &'static str, at: impl Into<Position>) -> &mut Self {
        let at = at.into();
        self.mark(Mark::Place(at)).place(key, at)
    }

    pub(crate) fn mark(&mut self, mark: Mark) -> &mut Self {
        if self.wanted == Wanted::Marks {
            self.marks.push(mark);
        }
        self
    }

    /// A value of the data that is worked out only if it is wanted. Null is left out.
    pub(crate) fn made(&mut self, key: &'static str, make: impl FnOnce() -> Value) -> &mut Self {
        if self.wanted == Wanted::Data {
            let value = make();
            self.data.extend((!value.is_null()).then_some((key, value)));
        }
        self
    }

    pub(crate) fn with(&mut self, key: &'static str, value: impl Serialize) -> &mut Self {
        self.made(key, || json!(value))
    }

    /// A value as it is written, such as a time or odds.
    pub(crate) fn written(&mut self, key: &'static str, value: impl Display) -> &mut Self {
        self.made(key, || value.to_string().into())
    }

    pub(crate) fn measure(&mut self, key: &'static str, number: f64) -> &mut Self {
        self.made(key, || thousandths(number))
    }

    pub(crate) fn list<T>(
        &mut self,
        key: &'static str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(T) -> Value,
    ) -> &mut Self {
        self.made(key, || items.into_iter().map(write).collect())
    }
}

/// A measurement, as exact as the positions that go with it.
pub(crate) fn thousandths(number: f64) -> Value {
    json!((number * 1000.0).round() / 1000.0)
}

/// What a rule, whose name is one or two plain words, adds to a roll or a column.
pub(crate) fn modifier((by, rule): (i32, &str)) -> Value {
    json!({ "rule": rule.replace(' ', "-"), "by": by })
}
