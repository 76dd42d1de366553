//! How things are drawn. Nothing here affects play.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Percent, Point, schema};

/// A colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 3]);

schema::fixed!(Color, { "type": "string", "format": "color", "pattern": "^#[0-9a-fA-F]{6}$" });

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number
            .ok_or_else(|| format!("`{text}` is not a colour"))?
            .to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

/// The marks that show a terrain on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pattern {
    /// Colour alone.
    #[default]
    Plain,
    /// Trees.
    Woods,
    /// Tufts of reed.
    Marsh,
    /// Low humps or contours.
    Hills,
    /// Peaks.
    Mountains,
    /// Scattered stones and scrub.
    Rough,
    /// Stipple.
    Sand,
    /// Furrows.
    Crops,
    /// Roofs.
    Buildings,
    /// Bastions.
    Fort,
    /// Open water, or a stream along a line.
    Water,
    /// A line of bushes.
    Hedge,
    /// A line of stones.
    Wall,
    /// A line with hachures.
    Escarpment,
    /// A road.
    Road,
    /// A line with sleepers.
    Railway,
    /// A broken line.
    Border,
}

impl Pattern {
    /// The marks that a terrain's name suggests, as trees for "Oak wood".
    pub fn suggested_by(name: &str) -> Self {
        const WORDS: [(Pattern, &str); 16] = [
            (Pattern::Railway, "rail"),
            (
                Pattern::Road,
                "road track lane path trail highway street causeway",
            ),
            (Pattern::Hedge, "hedge bocage fence"),
            (Pattern::Wall, "wall"),
            (Pattern::Border, "border frontier"),
            (
                Pattern::Escarpment,
                "escarpment cliff bank ditch ravine gully wadi",
            ),
            (Pattern::Woods, "wood forest orchard copse grove jungle"),
            (Pattern::Marsh, "marsh swamp bog fen mud"),
            (Pattern::Mountains, "mountain peak alpine"),
            (Pattern::Hills, "hill ridge slope height"),
            (Pattern::Sand, "sand desert dune beach"),
            (Pattern::Crops, "crop field corn vineyard enclosure paddy"),
            (Pattern::Fort, "fort castle redoubt trench earthwork"),
            (
                Pattern::Buildings,
                "town city village building farm house hamlet church",
            ),
            (
                Pattern::Water,
                "water river stream brook canal lake pond sea ocean",
            ),
            (Pattern::Rough, "rough rock scrub heath moor furze broken"),
        ];
        let name = name.to_lowercase();
        let suggested = |word: &str| {
            WORDS
                .iter()
                .find(|(_, stems)| stems.split(' ').any(|stem| word.starts_with(stem)))
        };
        // The last word is the noun: a "hill fort" is a fort.
        let found = name
            .rsplit(|letter: char| !letter.is_alphabetic())
            .find_map(suggested);
        found.map_or(Self::Plain, |&(pattern, _)| pattern)
    }
}

impl Color {
    /// For a terrain that has none of its own: that which goes with its marks or its id. Each is
    /// darker than open ground, so that it shows in grey too.
    pub(crate) fn of_terrain(id: &str, pattern: Pattern, is_line: bool) -> Self {
        const OTHERS: [u32; 6] = [0xc7a3b8, 0xa9aed0, 0xd3a27f, 0x93b8b0, 0xb9b560, 0xb3a79b];
        let pattern = if pattern == Pattern::Plain {
            Pattern::suggested_by(id)
        } else {
            pattern
        };
        let rgb = match pattern {
            Pattern::Woods => 0x7fa06a,
            Pattern::Marsh => 0x9dbba6,
            Pattern::Hills => 0xcdb280,
            Pattern::Mountains => 0xa3845c,
            Pattern::Rough => 0xb8b380,
            Pattern::Sand => 0xdcb873,
            Pattern::Crops => 0xc9bd6e,
            Pattern::Buildings => 0xc99a82,
            Pattern::Fort => 0xb59f7d,
            Pattern::Water => 0x8db8da,
            Pattern::Hedge => 0x7ba562,
            Pattern::Wall | Pattern::Railway => 0x8a8478,
            Pattern::Escarpment | Pattern::Road => 0xb89a68,
            Pattern::Border => 0xbb7070,
            Pattern::Plain => OTHERS[id.bytes().map(usize::from).sum::<usize>() % OTHERS.len()],
        };
        let [_, channels @ ..] = rgb.to_be_bytes();
        Self(channels.map(|channel| {
            if is_line {
                channel - channel / 4
            } else {
                channel
            }
        }))
    }

    /// One of a few shades, of which the first is itself, so that a track does not look like a road.
    pub(crate) fn shade(self, index: usize) -> Self {
        const PERCENT: [u32; 4] = [100, 62, 125, 80];
        let percent = PERCENT[index % PERCENT.len()];
        Self(
            (self.0)
                .map(|channel| u8::try_from(u32::from(channel) * percent / 100).unwrap_or(u8::MAX)),
        )
    }
}

/// What a name on the map stands for, which settles its lettering and its sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// Large capitals, and many streets.
    City,
    /// Bold letters, and a few streets.
    #[default]
    Town,
    /// Small letters, and a few houses.
    Village,
    /// A province, a forest or a range: pale capitals, and no sign.
    Area,
    /// A sea or a lake: blue italics, and no sign.
    Water,
}

/// The arm of service shown on a counter or base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symbol {
    /// Formed foot.
    #[default]
    Infantry,
    /// Skirmishers, rifles and irregulars.
    LightInfantry,
    /// Dragoons and other foot that ride.
    MountedInfantry,
    /// Foot in lorries.
    Motorized,
    /// Foot in armoured carriers.
    Mechanized,
    /// Horse.
    Cavalry,
    /// Tanks.
    Armor,
    /// Armoured cars and scouts.
    Reconnaissance,
    /// Guns.
    Artillery,
    /// Anti-tank guns.
    AntiTank,
    /// Anti-aircraft guns.
    AirDefense,
    /// Sappers.
    Engineer,
    /// A headquarters.
    Headquarters,
    /// Supply and transport.
    Supply,
    /// A fort's garrison.
    Garrison,
    /// Aircraft.
    Air,
    /// Ships.
    Naval,
    /// An empty frame.
    Other,
}

impl Symbol {
    /// Whether it is neither a headquarters nor a fort.
    pub fn is_troops(self) -> bool {
        !matches!(self, Self::Headquarters | Self::Garrison)
    }
}

/// The size mark above a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Echelon {
    /// Two dots.
    Section,
    /// Three dots.
    Platoon,
    /// I.
    Company,
    /// II.
    Battalion,
    /// III.
    Regiment,
    /// X.
    Brigade,
    /// XX.
    Division,
    /// XXX.
    Corps,
    /// XXXX.
    Army,
    /// XXXXX.
    ArmyGroup,
}

/// The rectangle that a unit covers on a table, in the table's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Base {
    /// Across its front.
    pub width: f64,
    /// From front to rear.
    pub depth: f64,
}

/// An image behind the map, to trace over.
///
/// Its corners are in the table's unit or, on a hex map, in distances between hex centres.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Background {
    /// A PNG, JPEG, WebP, GIF or BMP file, by its path from the scenario's folder.
    #[schemars(extend("format" = "asset"))]
    pub image: String,
    /// Where the image's top left corner lies. Without it, at the map's top left.
    pub top_left: Option<Point>,
    /// Where its top right corner lies, which scales and turns it. Without it, the map's top right.
    pub top_right: Option<Point>,
    /// How strongly the image shows.
    #[serde(default = "Background::usual_opacity")]
    pub opacity: Percent,
}

impl Background {
    fn usual_opacity() -> Percent {
        Percent(60)
    }
}
