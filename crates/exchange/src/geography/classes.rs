//! What a feature is, by Natural Earth's classes and OpenStreetMap's tags.

use geojson::JsonObject;

const NATURAL_EARTH: &str = "Made with Natural Earth";
const OPEN_STREET_MAP: &str = "© OpenStreetMap contributors, ODbL";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Point,
    Line,
    Area,
}

/// What a feature is on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Land,
    Town,
    Sea,
    Lake,
    Woods,
    Marsh,
    Sand,
    Rough,
    Hills,
    Mountains,
    BuiltUp,
    Building,
    River,
    /// What only a table is fine enough for.
    Stream,
    Road,
    Lane,
    Railway,
    Hedge,
    Wall,
    Cliff,
}

use Meaning::*;

/// Natural Earth's `featurecla`, in lower case.
const CLASSES: [(Meaning, &str); 12] = [
    (
        Land,
        "land,minor island,country,admin-0 country,admin-0 map unit,admin-0 sovereignty,continent,island",
    ),
    (Sea, "ocean,sea,bay,gulf,sound,strait,lagoon"),
    (Lake, "lake,alkaline lake,reservoir"),
    (Marsh, "wetlands,delta"),
    (Sand, "desert,playa"),
    (Hills, "foothills"),
    (Mountains, "range/mtn"),
    (BuiltUp, "urban area"),
    (
        River,
        "river,lake centerline,river (intermittent),intermittent river,canal",
    ),
    (Road, "road"),
    (Railway, "railroad"),
    (Town, "populated place,historic place"),
];

/// OpenStreetMap's keys, with their values. A feature goes by the first key that it has.
const TAGS: [(&str, &[(Meaning, &str)]); 8] = [
    (
        "waterway",
        &[
            (River, "river,canal"),
            (Stream, "stream,ditch,drain"),
            (Lake, "riverbank"),
        ],
    ),
    ("railway", &[(Railway, "rail,narrow_gauge,light_rail")]),
    (
        "highway",
        &[
            (Road, "motorway,trunk,primary,secondary"),
            (Lane, "tertiary,unclassified,residential,track,road"),
        ],
    ),
    (
        "natural",
        &[
            (Woods, "wood"),
            (Lake, "water"),
            (Sea, "bay"),
            (Marsh, "wetland,mud"),
            (Sand, "sand,beach,dune,desert"),
            (Rough, "scrub,heath,scree,bare_rock"),
            (Cliff, "cliff"),
            (Hedge, "tree_row"),
        ],
    ),
    (
        "landuse",
        &[
            (Woods, "forest,orchard"),
            (Lake, "reservoir"),
            (BuiltUp, "residential,industrial,commercial,retail"),
            (Building, "farmyard"),
        ],
    ),
    ("place", &[(Town, "city,town,village,hamlet")]),
    ("barrier", &[(Hedge, "hedge"), (Wall, "wall,city_wall")]),
    (BUILDING, &[]),
];
const BUILDING: &str = "building";

/// Its keys for what is no terrain and no town, and those under which its exports give an id.
const OTHER_TAGS: [&str; 12] = [
    "amenity",
    "shop",
    "tourism",
    "historic",
    "leisure",
    "man_made",
    "military",
    "office",
    "craft",
    "public_transport",
    "power",
    "aeroway",
];
const IDS: [&str; 2] = ["@id", "osm_id"];

impl Meaning {
    /// The form that a feature must have to mean it.
    fn form(self) -> Form {
        match self {
            Town => Form::Point,
            River | Stream | Road | Lane | Railway | Hedge | Wall | Cliff => Form::Line,
            _ => Form::Area,
        }
    }
}

/// The features that are treated alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// "Lake", or "natural=wood".
    pub(super) label: String,
    pub(super) meaning: Option<Meaning>,
    pub(super) credit: Option<&'static str>,
}

/// The text under a key in any letter case, unless it is blank.
pub(super) fn property<'p>(properties: &'p JsonObject, key: &str) -> Option<&'p str> {
    let value = properties.get(key).or_else(|| {
        Some(
            properties
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(key))?
                .1,
        )
    });
    value?
        .as_str()
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

fn meaning_of(word: &str, table: &[(Meaning, &str)]) -> Option<Meaning> {
    let is_its =
        |(_, words): &&(Meaning, &str)| words.split(',').any(|own| own.eq_ignore_ascii_case(word));
    table.iter().find(is_its).map(|&(meaning, _)| meaning)
}

/// A town's population, if the file gives it.
pub(super) fn people(properties: &JsonObject) -> Option<f64> {
    properties.iter().find_map(|(key, value)| {
        let is_population = ["pop_max", "population"]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(key));
        is_population.then(|| value.as_f64().or_else(|| value.as_str()?.parse().ok()))?
    })
}

/// The `kind` of place that a town is, unless that is the usual one.
pub(super) fn place_kind(properties: &JsonObject) -> Option<&'static str> {
    match (property(properties, "place"), people(properties)) {
        (Some("city"), _) | (None, Some(250_000.0..)) => Some("city"),
        (Some("village" | "hamlet"), _) | (None, Some(1.0..5_000.0)) => Some("village"),
        _ => None,
    }
}

impl Class {
    pub(super) fn of(properties: &JsonObject, form: Form) -> Self {
        let tag = || {
            let mut tags = TAGS.into_iter().chain(OTHER_TAGS.map(|key| (key, &[][..])));
            tags.find_map(|(key, table)| Some((key, property(properties, key)?, table)))
        };
        let (label, meaning, credit) = if let Some(class) = property(properties, "featurecla") {
            let is_capital = class.to_lowercase().contains("capital");
            (
                class.to_owned(),
                meaning_of(class, &CLASSES).or(is_capital.then_some(Town)),
                Some(NATURAL_EARTH),
            )
        } else if let Some((key, value, table)) = tag() {
            let meaning = meaning_of(value, table).or((key == BUILDING).then_some(Building));
            (format!("{key}={value}"), meaning, Some(OPEN_STREET_MAP))
        } else {
            // A file of the designer's own.
            let said = ["terrain", "class", "type", "kind"]
                .into_iter()
                .find_map(|key| property(properties, key));
            let (usual, meaning) = match form {
                Form::Point if IDS.iter().any(|&key| properties.contains_key(key)) => {
                    ("point", None)
                }
                Form::Point => ("point", Some(Town)),
                Form::Line => ("line", None),
                Form::Area => ("area", None),
            };
            (said.unwrap_or(usual).to_owned(), meaning, None)
        };
        // A hedge round a field is drawn as an area, and a town may be its limits.
        let fits = |meaning: &Meaning| {
            meaning.form() == form || form == Form::Area && [Hedge, Wall, Town].contains(meaning)
        };
        Self {
            label,
            meaning: meaning.filter(fits),
            credit,
        }
    }

    pub(super) fn is_known(&self) -> bool {
        self.meaning.is_some()
    }

    /// What a rename may call it: "natural=wood", or "wood".
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.label.as_str()]
            .into_iter()
            .chain(self.label.split_once('=').map(|(_, value)| value))
    }
}
