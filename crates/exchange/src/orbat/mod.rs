//! Orders of battle from ORBAT Mapper, of any version.
//!
//! A node with nothing below it is a unit, and any other is a formation. A *group* only sorts a
//! side's nodes on the screen, so it becomes a formation only when a unit has no other.

mod sidc;
mod unused;

use sandtable_model::paths::{FORMATION, SIDE, UNIT};
use sandtable_model::{Color, KeyPath, LonLat};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::sidc::Sidc;
use self::unused::Unused;
use crate::forces::{Node, Roster};
use crate::geography::Globe;
use crate::options::Renames;
use crate::wording::{counted, listed};
use crate::{EntryKind, ImportError, Report};

/// The start of the `type` of every file of ORBAT Mapper's.
const FILE_TYPE: &str = "ORBAT-mapper";

/// A scenario of ORBAT Mapper's.
#[derive(Clone, Debug, Deserialize)]
pub struct Orbat {
    sides: Vec<Item>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// A side, a group or a node.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    name: Option<String>,
    short_name: Option<String>,
    description: Option<String>,
    external_url: Option<String>,
    sidc: Option<String>,
    is_hidden: Option<bool>,
    groups: Option<Vec<Item>>,
    /// Old versions call a group's nodes `units`.
    #[serde(alias = "units")]
    sub_units: Option<Vec<Item>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Item {
    fn below(&self) -> &[Self] {
        self.sub_units.as_deref().unwrap_or_default()
    }

    fn label(&self) -> &str {
        filled(&self.name)
            .or(filled(&self.short_name))
            .unwrap_or("unnamed")
    }

    fn fill(&self) -> Option<&str> {
        let fill = self.rest.get("symbolOptions")?["fillColor"].as_str();
        fill.filter(|fill| !fill.is_empty())
    }

    /// Where it starts, or else where it is first said to be.
    fn place(&self) -> Option<LonLat> {
        let states = self
            .rest
            .get("state")
            .and_then(Value::as_array)
            .into_iter()
            .flatten();
        let mut places = self
            .rest
            .get("location")
            .into_iter()
            .chain(states.map(|state| &state["location"]));
        places.find_map(|place| {
            Some(LonLat {
                longitude: place[0].as_f64()?,
                latitude: place[1].as_f64()?,
            })
        })
    }

    fn color(&self) -> Option<&str> {
        self.fill()
            .filter(|&fill| Color::try_from(fill.to_owned()).is_ok())
    }

    /// The colour that every unit at or below it has for its own, if they all have the same.
    fn color_of_units(&self) -> Option<&str> {
        let mut colors = self.below().iter().map(Self::color_of_units);
        match colors.next() {
            None => self.color(),
            Some(first) => first.filter(|_| colors.all(|color| color == first)),
        }
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref()
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

impl Orbat {
    pub(crate) fn is_in(json: &Value) -> bool {
        let file_type = json["type"].as_str().unwrap_or_default();
        json.get("sides").is_some() || file_type.starts_with(FILE_TYPE)
    }

    pub(crate) fn from_json(json: &Value) -> Result<Self, ImportError> {
        if json.get("ciphertext").is_some() {
            return Err(ImportError::content(
                "the scenario is encrypted; open it in ORBAT Mapper and save it with no password",
            ));
        }
        serde_path_to_error::deserialize(json).map_err(|cause| {
            ImportError::content(format_args!("not an ORBAT Mapper scenario: {cause}"))
        })
    }

    /// The names of its sides, but for those that are hidden.
    pub fn sides(&self) -> impl Iterator<Item = &str> {
        let shown = self
            .sides
            .iter()
            .filter(|side| side.is_hidden != Some(true));
        shown.filter_map(|side| filled(&side.name))
    }

    pub(crate) fn roster(
        &self,
        globe: Option<Globe>,
        renames: &Renames<'_>,
        report: &mut Report,
    ) -> Result<Roster, ImportError> {
        let mut reader = Reader {
            roster: Roster::default(),
            renames,
            unused: Unused::default(),
            hidden: Vec::new(),
            idle_groups: Vec::new(),
            armless: Vec::new(),
            globe,
            off_map: Vec::new(),
            gathered: Vec::new(),
        };
        reader.unused.add_keys(&self.rest);
        for side in &self.sides {
            reader.add_side(side);
        }
        reader.finish(report)
    }
}

struct Reader<'a> {
    roster: Roster,
    renames: &'a Renames<'a>,
    unused: Unused,
    /// The sides and groups that the author has hidden.
    hidden: Vec<&'a str>,
    /// The groups that do not become formations.
    idle_groups: Vec<&'a str>,
    /// The units whose codes are near none of Sandtable's symbols.
    armless: Vec<&'a str>,
    globe: Option<Globe>,
    /// The units whose positions are not on the map.
    off_map: Vec<&'a str>,
    /// The units that stand at their formation's position, for lack of their own.
    gathered: Vec<&'a str>,
}

/// The place that nodes are added in.
#[derive(Clone, Copy, Default)]
struct Above<'a> {
    index: Option<usize>,
    /// The colour that a unit would have there.
    color: Option<&'a str>,
    /// That of a group which has no formation to hold it.
    group_color: Option<&'a str>,
    /// That of the nearest formation above which has one.
    place: Option<LonLat>,
}

impl<'a> Reader<'a> {
    fn add_side(&mut self, side: &'a Item) {
        if side.is_hidden == Some(true) {
            return self.hidden.push(side.label());
        }
        let top = self.add(EntryKind::Side, side, Above::default());
        for group in side.groups.iter().flatten() {
            if group.is_hidden == Some(true) {
                self.hidden.push(group.label());
            } else if group.below().iter().any(|node| node.below().is_empty()) {
                let formation = self.add(EntryKind::Formation, group, top);
                self.add_below(group, formation);
            } else {
                self.idle_groups.push(group.label());
                let group_color = group.color();
                self.add_below(group, Above { group_color, ..top });
            }
        }
        self.add_below(side, top);
    }

    /// The JSON parser's limit on nesting bounds the recursion.
    fn add_below(&mut self, item: &'a Item, above: Above<'a>) {
        for node in item.below() {
            let kind = if node.below().is_empty() {
                EntryKind::Unit
            } else {
                EntryKind::Formation
            };
            let added = self.add(kind, node, above);
            self.add_below(node, added);
        }
    }

    fn add(&mut self, kind: EntryKind, item: &'a Item, above: Above<'a>) -> Above<'a> {
        let name = filled(&item.name).or(filled(&item.short_name));
        let name = name.map(|name| self.renames.anywhere(name).unwrap_or(name));
        let mut node = Node::new(kind, name.map(str::to_owned), above.index);
        let sidc = filled(&item.sidc).map(Sidc::new);
        let sidc = sidc.as_ref();
        let notes = [&item.description, &item.external_url].map(filled);
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("\n");
        let notes = Some(&*notes).filter(|notes| !notes.is_empty());
        let color = match kind {
            EntryKind::Side => item.color(),
            // A unit has its formation's colour, so one that all of them share is given to that.
            EntryKind::Formation => (item
                .color_of_units()
                .filter(|&color| Some(color) != above.color))
            .or(item.color())
            .or(above.group_color),
            EntryKind::Unit => None,
        };
        let marks = [
            (UNIT.label, filled(&item.short_name)),
            (UNIT.echelon, sidc.and_then(Sidc::echelon).flatten()),
            (UNIT.sidc, sidc.map(|sidc| &*sidc.code)),
            (UNIT.notes, notes),
        ];
        let keys = match kind {
            EntryKind::Side => {
                // A side that the scenario has already keeps its name.
                node.is_mention = true;
                vec![(SIDE.color, color)]
            }
            EntryKind::Formation => [&[(FORMATION.color, color)][..], &marks].concat(),
            EntryKind::Unit => [&marks[..], &[(UNIT.symbol, sidc.map(Sidc::symbol))]].concat(),
        };
        let values = keys
            .into_iter()
            .filter_map(|(key, value)| Some((KeyPath::of([key]), value?.into())));
        match kind {
            EntryKind::Side => node.defaults.extend(values),
            _ => node.values.extend(values),
        }
        let own = item.place();
        let place = own.or(above.place);
        if let (EntryKind::Unit, Some(globe), Some(place)) = (kind, &self.globe, place) {
            match globe.position(place) {
                Some(at) => {
                    node.values.push((KeyPath::of([UNIT.at]), at));
                    self.gathered.extend(own.is_none().then(|| item.label()));
                }
                None => self.off_map.push(item.label()),
            }
        }
        let color = color.or(above.color);
        self.note_losses(kind, item, sidc, color);
        Above {
            index: Some(self.roster.add(node)),
            color,
            group_color: None,
            place,
        }
    }

    /// `color` is the one that the item has ended up with.
    fn note_losses(
        &mut self,
        kind: EntryKind,
        item: &'a Item,
        sidc: Option<&Sidc>,
        color: Option<&str>,
    ) {
        self.unused.add_keys(&item.rest);
        if item.fill().is_some_and(|fill| Some(fill) != color) {
            self.unused.add("fill colours of single symbols");
        }
        if kind == EntryKind::Side && filled(&item.description).is_some() {
            self.unused.add("descriptions of sides");
        }
        if sidc.is_some_and(|sidc| sidc.has_picture) {
            self.unused.add("pictures of custom symbols");
        }
        if sidc.and_then(Sidc::echelon) == Some(None) {
            self.unused
                .add("size marks below a section or above an army group");
        }
        if kind == EntryKind::Unit && sidc.is_some_and(|sidc| sidc.symbol() == sidc::OTHER) {
            self.armless.push(item.label());
        }
    }

    fn finish(self, report: &mut Report) -> Result<Roster, ImportError> {
        let hidden = listed(&self.hidden, ", ");
        if !self.hidden.is_empty() {
            if self
                .roster
                .nodes
                .iter()
                .all(|node| node.kind == EntryKind::Side)
            {
                return Err(ImportError::content(format_args!(
                    "every unit is hidden; show these in ORBAT Mapper, and save it again: {hidden}"
                )));
            }
            report.left_out.push(format!(
                "what is hidden in ORBAT Mapper, with all its units: {hidden}"
            ));
        }
        report.leave_out(
            "group",
            "whose formations, if any, are directly under their side",
            &self.idle_groups,
        );
        report.leave_out("position", "off the map", &self.off_map);
        report
            .left_out
            .extend(self.unused.line(self.globe.is_some()));
        let what = "units with no position have their formation's, so spread them out";
        report.note_all(what, &self.gathered);
        let count = counted(self.armless.len(), "unit");
        let what = format!("{count} of an arm that has no symbol here got an empty frame");
        report.note_all(&what, &self.armless);
        Ok(self.roster)
    }
}
