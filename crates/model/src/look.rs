//! How things are drawn. Nothing here affects play.

use schemars::JsonSchema;
use serde::Deserialize;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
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
