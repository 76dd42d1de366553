//! The faces of what players move: counters, bases and markers.

use sandtable_model::{Point, Position, SideIx, Unit, UnitIx, World};

use super::page;
use super::systems::Aids;
use super::timetable::Moment;
use super::tracks;
use super::wording::Wording;
use crate::abbreviation::{clipped, forms, initials, truncated};
use crate::paragraph::Paragraph;
use crate::shape::Axes;
use crate::{Align, Counter, Detail, Drawing, Face, Paint, Rgba, Text, capitalised, draw_symbol};

/// The height of a line of the smallest type that can be read on paper.
const LEAST_LINE: f64 = 5.4;

/// Where or when a unit comes into play, in a word or two.
fn start(unit: &Unit, wording: &Wording<'_>) -> String {
    match (unit.at, unit.arrives.map(Moment::of_arrival)) {
        (Some(at), _) => wording.position(at),
        (None, Some(Moment::Event(_))) => "Event".to_owned(),
        (None, Some(moment)) => moment.name(wording.world),
        (None, None) => "Off map".to_owned(),
    }
}

fn formation<'w>(unit: &Unit, world: &'w World) -> &'w str {
    let formation = &world.formations[unit.formation];
    formation.label.as_ref().unwrap_or(&formation.name)
}

/// A counter with its formation up its left edge, and its start up its right.
pub(super) fn counter(wording: &Wording<'_>, index: UnitIx, side: f64) -> Drawing {
    let (world, mut piece) = (wording.world, Drawing::new(Point::new(side, side)));
    let (unit, counter, centre) = (
        &world.units[index],
        Counter::of(world, index),
        piece.size * 0.5,
    );
    counter.draw(&mut piece, centre, side, Detail::Print);
    let (room, size) = (Point::new(0.42, 0.2) * side, side * 0.125);
    let fit = |words: &str| {
        Some(Paragraph::fitted(words, Face::Regular, size, room))
            .filter(|lines| lines.line_height() >= LEAST_LINE.min(size))
    };
    for (words, x) in [
        (formation(unit, world).to_owned(), -0.34),
        (start(unit, wording), 0.34),
    ] {
        let lines = forms(&words)
            .chain(clipped(&words))
            .chain(truncated(&words))
            .find_map(|form| fit(&form));
        let lines = lines
            .unwrap_or_else(|| Paragraph::fitted(&initials(&words), Face::Regular, size, room));
        for line in lines.texts(
            Point::new(0.0, -lines.height() / 2.0),
            counter.color.contrast(),
        ) {
            let at = centre + Point::new(x * side + line.at.y, -0.02 * side);
            piece.text(Text { at, ..line }.along(Point::new(0.0, -1.0)));
        }
    }
    piece
}

/// A base with its front at the top. Nothing is drawn beyond its edges, which are measured from.
pub(super) fn base(wording: &Wording<'_>, index: UnitIx, name: &str, size: Point) -> Drawing {
    let world = wording.world;
    let (unit, color) = (&world.units[index], Counter::of(world, index).color);
    let (ink, field) = (color.contrast(), color.mix(Rgba::WHITE, 0.82));
    let mut base = Drawing::new(size);
    let corner = Point::default();
    base.rectangle(corner, size, Paint::fill(color));
    let band = (size.y * 0.12).min(9.0);
    base.rectangle(corner, Point::new(size.x, band), Paint::fill(field));
    let nose = [(-1.0, 0.85), (0.0, 0.1), (1.0, 0.85)];
    base.polygon(
        nose.map(|(x, y)| Point::new(size.x / 2.0 + x * band, y * band)),
        Paint::fill(page::INK),
    );
    base.rectangle(corner, size, Paint::stroke(0.4, page::INK));

    let depth = size.y - band;
    let (frame, middle) = ((depth * 0.75).min(size.x * 0.22), band + depth / 2.0);
    let axes = Axes::upright(Point::new(frame * 0.7, middle), frame / 2.0);
    draw_symbol(&mut base, unit.symbol, axes, field, page::INK);
    let (x, width) = (frame * 1.35, size.x - frame * 1.5);
    let lettering = (depth * 0.3).min(22.0);
    let (kind, formation) = (
        capitalised(&world.types[unit.unit_type].name),
        formation(unit, world),
    );
    let (figures, start) = (&unit.figures, start(unit, wording));
    let name = Paragraph::fitted(name, Face::Bold, lettering, Point::new(width, depth * 0.48));
    let fit = |details: String| {
        Paragraph::fitted(
            &details,
            Face::Regular,
            lettering * 0.6,
            Point::new(width, depth * 0.47),
        )
    };
    // The symbol shows the type, where there is no room to name it.
    let shorter = forms(formation).map(|formation| format!("{figures} · {formation}\n{start}"));
    let details = std::iter::once(format!("{figures} {kind}\n{formation} · {start}"))
        .chain(shorter)
        .map(fit)
        .find(|lines| lines.line_height() >= LEAST_LINE)
        .unwrap_or_else(|| fit(format!("{figures} · {}\n{start}", initials(formation))));
    let top = middle - (name.height() + details.height()) / 2.0;
    name.draw(&mut base, Point::new(x, top), Align::Left, ink);
    details.draw(
        &mut base,
        Point::new(x, top + name.height()),
        Align::Left,
        ink,
    );
    base
}

/// What a player does with a marker, besides putting it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handling {
    /// Nothing.
    Plain,
    /// He points it some way.
    Pointed,
    /// He lays it face down.
    Secret,
}

/// A square marker with a large sign above its name.
#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub(super) sign: String,
    pub(super) name: String,
    color: Rgba,
    /// How many wait off the map.
    pub(super) spares: usize,
    pub(super) side: Option<SideIx>,
    /// Where copies of it start on the map.
    pub(super) starts: Vec<Position>,
    pub(super) handling: Handling,
}

impl Marker {
    pub(super) fn new(sign: &str, name: &str, color: Rgba) -> Self {
        Self {
            sign: sign.to_owned(),
            name: name.to_owned(),
            color,
            spares: 1,
            side: None,
            starts: Vec::new(),
            handling: Handling::Plain,
        }
    }

    pub(super) fn arrow(name: &str, color: Rgba) -> Self {
        let handling = Handling::Pointed;
        Self {
            handling,
            ..Self::new("➔", name, color)
        }
    }

    pub(super) fn secret(self) -> Self {
        let handling = Handling::Secret;
        Self { handling, ..self }
    }

    /// What shows while it lies face down.
    pub(super) fn back(&self) -> Self {
        Self::new("?", "", self.color)
    }

    pub(super) fn times(self, spares: usize) -> Self {
        Self { spares, ..self }
    }

    /// With a further copy for each of these places.
    pub(super) fn starting(self, places: impl IntoIterator<Item = Position>) -> Self {
        let starts = Vec::from_iter(places);
        Self { starts, ..self }
    }

    pub(super) fn of(self, side: SideIx) -> Self {
        Self {
            side: Some(side),
            ..self
        }
    }

    /// All of a scenario's: commanders, each side's flags for the objectives, and those of the tracks and rules.
    pub(super) fn all(world: &World, aids: &dyn Aids) -> Vec<Self> {
        let leaders = aids.leaders().into_iter().map(|leader| {
            let formation = &world.formations[leader.formation];
            let ability = leader
                .ability
                .as_deref()
                .and_then(|words| words.split(',').next());
            let marker = Self::new(
                &format!("★{}", ability.unwrap_or_default()),
                &leader.name,
                formation.color.into(),
            );
            marker.of(formation.side).times(0).starting([leader.at])
        });
        let held = world
            .objectives
            .iter()
            .filter(|objective| objective.exit_for.is_none());
        let flags = held.flat_map(|objective| {
            let sides = world.sides.iter_enumerated();
            sides.map(|(index, side)| Self::new("⚑", &objective.name, side.color.into()).of(index))
        });
        leaders
            .chain(flags)
            .chain(tracks::markers(world, aids))
            .chain(aids.markers())
            .collect()
    }

    pub(super) fn draw(&self, size: f64) -> Drawing {
        let mut marker = Drawing::new(Point::new(size, size));
        let paint =
            Paint::fill(self.color.mix(Rgba::WHITE, 0.82)).outlined(size * 0.028, self.color);
        marker.rectangle(Point::default(), marker.size, paint);
        marker.text(Text::new(
            &self.sign,
            Point::new(0.5, 0.27) * size,
            size * 0.42,
            self.color,
        ));
        let name = Paragraph::fitted(
            &self.name,
            Face::Bold,
            size * 0.17,
            Point::new(0.92, 0.46) * size,
        );
        let top = Point::new(size * 0.5, size * 0.73 - name.height() / 2.0);
        name.draw(&mut marker, top, Align::Centre, page::INK);
        marker
    }
}
