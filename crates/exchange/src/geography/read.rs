//! Reads GeoJSON into plain shapes, and makes sure that they are in degrees.

use geojson::{Geometry, GeometryValue, JsonObject, Position};
use sandtable_model::LonLat;
use serde_json::Value;

use super::classes::{Class, Form, people, place_kind, property};
use super::{Bounds, GeoJson, date_line};
use crate::ImportError;
use crate::names::on_one_line;

/// Some files go a little past the date line or a pole by rounding, and some count from 0 to 360.
const MOST_LONGITUDE: f64 = 360.001;
const MOST_LATITUDE: f64 = 90.001;

#[derive(Debug)]
pub(super) struct Feature {
    pub(super) class: Class,
    pub(super) name: Option<String>,
    pub(super) shape: Shape,
    pub(super) place_kind: Option<&'static str>,
    pub(super) people: u64,
}

#[derive(Debug)]
pub(super) enum Shape {
    Point(LonLat),
    Line(Vec<LonLat>),
    /// Its outline, and then its holes.
    Area(Vec<Vec<LonLat>>),
}

impl Shape {
    pub(super) fn form(&self) -> Form {
        match self {
            Self::Point(_) => Form::Point,
            Self::Line(_) => Form::Line,
            Self::Area(_) => Form::Area,
        }
    }

    /// Its points, but for those of any holes.
    pub(super) fn outline(&self) -> &[LonLat] {
        match self {
            Self::Point(place) => std::slice::from_ref(place),
            Self::Line(line) => line,
            Self::Area(rings) => rings.first().map_or(&[], Vec::as_slice),
        }
    }
}

impl GeoJson {
    pub(crate) fn is_in(json: &Value) -> bool {
        matches!(json["type"].as_str(), Some("FeatureCollection" | "Feature"))
            || json.get("coordinates").is_some()
    }

    pub(crate) fn from_text(text: &str) -> Result<Self, ImportError> {
        let file = serde_json::from_str(text)
            .map_err(|cause| ImportError::content(format_args!("not GeoJSON: {cause}")))?;
        let (listed, heading) = match file {
            geojson::GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
            geojson::GeoJson::Feature(feature) => (vec![feature], None),
            geojson::GeoJson::Geometry(geometry) => (vec![geometry.into()], None),
        };
        let (mut features, mut empty, no_properties) = (Vec::new(), 0, JsonObject::new());
        for (index, feature) in listed.into_iter().enumerate() {
            let properties = feature.properties.as_ref().unwrap_or(&no_properties);
            // Some exports of OpenStreetMap keep its tags in a table of their own.
            let properties = properties
                .get("tags")
                .and_then(Value::as_object)
                .unwrap_or(properties);
            let name = property(properties, "name").map(on_one_line);
            let mut shapes = Vec::new();
            let refuse = |fault| {
                let name = name
                    .as_ref()
                    .map(|name| format!(" ({name})"))
                    .unwrap_or_default();
                ImportError::content(format_args!("feature {}{name} {fault}", index + 1))
            };
            feature
                .geometry
                .iter()
                .try_for_each(|geometry| gather(geometry, &mut shapes))
                .map_err(refuse)?;
            shapes.retain(|shape| !shape.outline().is_empty());
            shapes.iter_mut().for_each(date_line::mend);
            empty += usize::from(shapes.is_empty());
            let feature = |shape: Shape| Feature {
                class: Class::of(properties, shape.form()),
                name: name.clone(),
                place_kind: place_kind(properties),
                people: people(properties).unwrap_or_default() as u64,
                shape,
            };
            features.extend(shapes.into_iter().map(feature));
        }
        let places = features.iter().flat_map(|feature| feature.shape.outline());
        let extent = Bounds::around(places.copied());
        let credit = |key| Some(on_one_line(property(heading.as_ref()?, key)?));
        let extent = extent
            .ok_or_else(|| ImportError::content("the file has no feature with any geometry"))?;
        Ok(Self {
            extent: extent.once_round(),
            features: features.into(),
            empty,
            credit: credit("attribution").or_else(|| credit("copyright")),
        })
    }
}

/// Adds the plain shapes of a geometry. The JSON parser's limit on nesting bounds the recursion.
fn gather(geometry: &Geometry, shapes: &mut Vec<Shape>) -> Result<(), String> {
    let line =
        |positions: &Vec<Position>| positions.iter().map(place).collect::<Result<Vec<_>, _>>();
    let area = |rings: &Vec<Vec<Position>>| {
        rings
            .iter()
            .map(line)
            .collect::<Result<_, _>>()
            .map(Shape::Area)
    };
    match &geometry.value {
        GeometryValue::Point { coordinates } if coordinates.is_empty() => {}
        GeometryValue::Point { coordinates } => shapes.push(Shape::Point(place(coordinates)?)),
        GeometryValue::MultiPoint { coordinates } => {
            shapes.extend(line(coordinates)?.into_iter().map(Shape::Point))
        }
        GeometryValue::LineString { coordinates } => shapes.push(Shape::Line(line(coordinates)?)),
        GeometryValue::Polygon { coordinates } => shapes.push(area(coordinates)?),
        GeometryValue::MultiLineString { coordinates } => {
            for part in coordinates {
                shapes.push(Shape::Line(line(part)?));
            }
        }
        GeometryValue::MultiPolygon { coordinates } => {
            for part in coordinates {
                shapes.push(area(part)?);
            }
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries
                .iter()
                .try_for_each(|geometry| gather(geometry, shapes))?;
        }
    }
    Ok(())
}

fn place(position: &Position) -> Result<LonLat, String> {
    match *position.as_slice() {
        [longitude, latitude, ..]
            if longitude.abs() <= MOST_LONGITUDE && latitude.abs() <= MOST_LATITUDE =>
        {
            Ok(LonLat {
                longitude,
                latitude,
            })
        }
        [x, y, ..] => Err(format!(
            "is at {x}, {y}, which is not a longitude and a latitude in degrees; save the file in WGS 84 (EPSG:4326)"
        )),
        _ => Err("has a position without two numbers".to_owned()),
    }
}
