//! Real geography, from GeoJSON.
//!
//! A file is [read](read) into features, each of which has a [class](classes) that says what it is.
//! They are cut to the board's [frame](frame), and then laid on [hexes](hexes) or on a [table](table).

mod bounds;
mod classes;
mod clipping;
mod courses;
mod cropping;
mod date_line;
mod entries;
mod frame;
mod globe;
mod hexes;
mod palette;
mod read;
mod table;

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sandtable_document::Document;
use sandtable_model::paths::MAP;
use sandtable_model::{Point, SystemInfo};

pub use self::bounds::{Bounds, NotBounds};
use self::classes::Form;
use self::frame::Frame;
pub(crate) use self::globe::{Axis, Globe};
use self::palette::{Palette, Use};
use self::read::{Feature, Shape};
use crate::options::Renames;
use crate::tiled::is_on_hexes;
use crate::wording::counted;
use crate::{Import, ImportError, Options};

/// A file of GeoJSON.
#[derive(Clone, Debug)]
pub struct GeoJson {
    features: Arc<[Feature]>,
    /// The features that have no geometry.
    empty: usize,
    /// Whose data the file says that it is.
    credit: Option<String>,
    extent: Bounds,
}

/// A ring of an area, or a line, in the board's plane.
type Line = Vec<Point>;

/// A line that is to go on the map.
struct Course {
    terrain: String,
    name: Option<String>,
    line: Line,
}

/// An area that is to go on the map, as its outline and its holes.
struct Area {
    /// It has none if it is land.
    terrain: Option<String>,
    name: Option<String>,
    rings: Vec<Line>,
}

/// A town that is to go on the map.
struct Town {
    name: String,
    at: Point,
    kind: Option<&'static str>,
    people: u64,
    /// That of its hex, if it is to have any.
    terrain: Option<String>,
}

/// All that is to go on the map, in its plane.
#[derive(Default)]
struct Layer {
    areas: Vec<Area>,
    courses: Vec<Course>,
    towns: Vec<Town>,
    /// The terrain of all that is not land, if the file says what is.
    sea: Option<String>,
}

impl GeoJson {
    /// The bounds of all that it holds.
    pub fn extent(&self) -> Bounds {
        self.extent
    }

    /// Each class of feature in it, by the name that a rename takes.
    pub fn classes(&self) -> Vec<String> {
        let labels = BTreeSet::from_iter(self.features.iter().map(|feature| &feature.class.label));
        labels.into_iter().cloned().collect()
    }

    pub(crate) fn import(
        &self,
        document: &Document,
        system: &'static SystemInfo,
        options: &Options,
        renames: &Renames<'_>,
    ) -> Result<Import, ImportError> {
        if system.defaults()[MAP.kind] == "locations" {
            let why = format!(
                "{} is played on linked locations, so it cannot take geography",
                system.name()
            );
            return Err(ImportError::Conflict(why));
        }
        let (mut import, is_hexes) = (Import::default(), is_on_hexes(system));
        let frame = Frame::new(document, is_hexes, options, self.extent, &mut import)?;
        let mut palette = Palette::new(document, is_hexes);
        let (layer, credits) = self.layer(&frame, &mut palette, options, renames, &mut import)?;
        match is_hexes {
            true => hexes::lay(&layer, &frame, &palette, document, &mut import)?,
            false => table::lay(&layer, &frame, document, &mut import),
        }
        palette.finish(&mut import);
        frame.finish(credits, document, &mut import);
        Ok(import)
    }

    /// What falls on the board and has a use there, and whose data that is.
    fn layer(
        &self,
        frame: &Frame,
        palette: &mut Palette<'_>,
        options: &Options,
        renames: &Renames<'_>,
        import: &mut Import,
    ) -> Result<(Layer, BTreeSet<String>), ImportError> {
        let cut = self
            .features
            .iter()
            .map(|feature| (feature, frame.cut(&feature.shape)));
        let (inside, outside): (Vec<_>, Vec<_>) = cut.partition(|(_, pieces)| !pieces.is_empty());
        if inside.is_empty() {
            return Err(frame.nothing_in(self.extent));
        }
        let is_all_known = inside.iter().all(|(feature, _)| feature.class.is_known());
        let (mut layer, mut credits) = (Layer::default(), BTreeSet::new());
        let (mut uses, mut unused) = (BTreeMap::new(), BTreeMap::<_, BTreeMap<_, usize>>::new());
        for (
            feature @ Feature {
                class, name, shape, ..
            },
            pieces,
        ) in inside
        {
            let asked = class.names().find_map(|name| renames.anywhere(name));
            let asked = asked.or(options
                .terrain
                .as_deref()
                .filter(|_| is_all_known || !class.is_known()));
            let found = match uses.entry((class, shape.form())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(palette.use_for(class, shape.form(), asked)?),
            };
            let name = name
                .as_deref()
                .map(|name| renames.anywhere(name).unwrap_or(name).to_owned());
            let left_out = match (found.clone(), name, shape) {
                (Use::Nothing(why), ..) => Some(why),
                (_, None, Shape::Point(_)) => Some("with no name to put on the map"),
                (found, name, _) => {
                    let is_land = matches!(found, Use::Land);
                    let whole = is_land
                        .then(|| cropping::uncropped(shape, self.extent))
                        .flatten();
                    let pieces = whole.map_or(pieces, |whole| frame.cut(&whole));
                    layer.add(found, name, feature, pieces, palette);
                    credits.extend(self.credit.clone().or(class.credit.map(str::to_owned)));
                    None
                }
            };
            if let Some(why) = left_out {
                *unused
                    .entry(why)
                    .or_default()
                    .entry(&class.label)
                    .or_default() += 1;
            }
        }
        if layer.sea.is_some() && !frame.is_within(self.extent) {
            let extent = self.extent;
            import.report.note(format!(
                "the board reaches past the file, which ends at {extent}; look at its edges"
            ));
        }
        // Of two towns in one hex, the first stays.
        layer.towns.sort_by_key(|town| {
            Reverse((town.kind == Some("city"), town.kind.is_none(), town.people))
        });
        let report = &mut import.report;
        for (why, classes) in unused {
            let all = counted(classes.values().sum(), "shape");
            let each = Vec::from_iter(
                classes
                    .iter()
                    .map(|(label, count)| format!("{label} ({count})")),
            );
            report.left_out.push(format!(
                "{all}, {why}: {}",
                crate::wording::listed(&each, ", ")
            ));
        }
        for (count, noun, why) in [
            (outside.len(), "shape", "off the map"),
            (self.empty, "feature", "with no geometry"),
        ] {
            report
                .left_out
                .extend((count > 0).then(|| format!("{} {why}", counted(count, noun))));
        }
        Ok((layer, credits))
    }
}

impl Layer {
    fn add(
        &mut self,
        found: Use,
        name: Option<String>,
        feature: &Feature,
        pieces: Vec<Line>,
        palette: &mut Palette<'_>,
    ) {
        let (form, kind) = (feature.shape.form(), feature.place_kind);
        let terrain = match found {
            Use::Land => {
                self.sea.get_or_insert_with(|| palette.sea());
                return self.areas.push(Area {
                    terrain: None,
                    name,
                    rings: pieces,
                });
            }
            Use::Terrain(terrain) => Some(terrain),
            Use::Place | Use::Nothing(_) => None,
        };
        match (form, terrain, name) {
            (Form::Area, terrain @ Some(_), name) if !palette.is_line(terrain.as_deref()) => {
                self.areas.push(Area {
                    terrain,
                    name,
                    rings: pieces,
                });
            }
            // An area that is to be a line, such as a hedge round a field, is its outline.
            (Form::Area | Form::Line, Some(terrain), name) => {
                let close = |mut line: Line| {
                    line.extend(line.first().copied().filter(|_| form == Form::Area));
                    Course {
                        terrain: terrain.clone(),
                        name: name.clone(),
                        line,
                    }
                };
                self.courses.extend(pieces.into_iter().map(close));
            }
            (_, terrain, name) => {
                let at = Point::mean(pieces.into_iter().take(1).flatten());
                self.towns.extend(name.zip(at).map(|(name, at)| Town {
                    name,
                    at,
                    kind,
                    people: feature.people,
                    terrain,
                }));
            }
        }
    }
}
