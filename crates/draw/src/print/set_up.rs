//! The set-up: the whole map on one sheet with its units, and then what stands where.

use sandtable_model::board::{Feature, HexBoard, NumberStyle, Shape, Table as Board};
use sandtable_model::{AnyBoard, Hex, Point, Tenths, World};

use super::flow::Flow;
use super::key;
use super::map::Map;
use super::page::{FAINT, INK, Stationery};
use super::systems::Aids;
use super::table::Table;
use super::wording::Wording;
use crate::board::instruments::round_length;
use crate::{Drawing, Face, Paint, Path, Text, Viewport, capitalised};

pub(super) const TITLE: &str = "Set-up";

/// The map is drawn so many times as large and then reduced, since a screen's lettering is coarse on paper.
const ENLARGED: f64 = 2.0;
/// The points round the map that its measurements take, and the size of their type before it is reduced.
const BORDER: f64 = 16.0;
const FIGURES: f64 = 12.0;
/// A table with more features is laid out from the map alone.
const MOST_FEATURES: usize = 60;
/// A line with more points is given by its ends.
const MOST_POINTS: usize = 6;

pub(super) fn pages(
    wording: &Wording<'_>,
    aids: &dyn Aids,
    map: &Map,
    paper: &Stationery,
) -> Vec<Drawing> {
    let world = wording.world;
    let mut flow = Flow::new(paper.upright, 1);
    if let AnyBoard::Table(_) = &world.board {
        key::legend(&mut flow, world);
    }
    if let AnyBoard::Table(table) = &world.board
        && table.features.len() <= MOST_FEATURES
    {
        let rows = table.features.iter().map(|feature| row(feature, world));
        Table::new(["Feature", "Terrain", "Where", "Gaps"], rows)
            .draw(&mut flow, "Laying out the table");
    }
    let leaders = aids.leaders().into_iter().map(|leader| {
        let formation = &world.formations[leader.formation];
        [
            leader.name,
            world.sides[formation.side].name.clone(),
            formation.name.clone(),
            leader.ability.unwrap_or_default(),
            wording.place(leader.at),
        ]
    });
    Table::new(
        ["Commander", "Side", "Commands", "Ability", "Starts at"],
        leaders,
    )
    .draw(&mut flow, "Commanders");
    let pages = overview(map, paper).into_iter().chain(flow.finish());
    paper.head_all(pages.collect(), TITLE)
}

fn overview(map: &Map, paper: &Stationery) -> Vec<Drawing> {
    let (board, size) = (&map.world().board, map.world().board.size());
    let mut flow = Flow::new(
        if size.x > size.y {
            paper.sideways
        } else {
            paper.upright
        },
        1,
    );
    let room = Point::new(flow.width(), flow.height() - 20.0) - Point::new(BORDER, BORDER) * 2.0;
    let viewport = Viewport::whole(
        size,
        (room.x / size.x).min(room.y / size.y) * ENLARGED,
        BORDER * ENLARGED,
    );
    let mut picture = map.on_white(&viewport);
    let mut caption = format!(
        "{}. The order of battle gives the place of each unit.",
        map.moment
    );
    match board {
        AnyBoard::Table(table) => {
            measure(&mut picture, table, &viewport);
            caption += &format!(
                " A place is the centre of a base, in {} across and then down. A facing is clockwise from the top.",
                table.unit.name()
            );
        }
        AnyBoard::Hex(hexes) if hexes.numbering.style != NumberStyle::Hidden => {
            number_edges(&mut picture, hexes, &viewport);
        }
        _ => {}
    }
    flow.figure(picture, 1.0 / ENLARGED);
    flow.paragraph(&caption, Face::Italic, 8.0, FAINT);
    flow.finish()
}

/// Rules a table into squares, and numbers them along its edges.
fn measure(picture: &mut Drawing, table: &Board, viewport: &Viewport) {
    let step = round_length(table.size.x.max(table.size.y) / 10.0);
    let mut lines = Path::new(Paint::stroke(0.7, INK.faded(0.25)));
    for (along, across) in [
        (Point::new(1.0, 0.0), Point::new(0.0, 1.0)),
        (Point::new(0.0, 1.0), Point::new(1.0, 0.0)),
    ] {
        let distances = (0..).map(|steps| f64::from(steps) * step);
        for distance in distances.take_while(|&distance| distance <= table.size.dot(along)) {
            let start = along * distance;
            let ends =
                [start, start + across * table.size.dot(across)].map(|end| viewport.to_dots(end));
            lines.line(ends);
            picture.text(Text::new(
                Tenths(distance).to_string(),
                ends[0] - across * BORDER,
                FIGURES,
                INK,
            ));
        }
    }
    picture.path(lines);
}

/// Numbers the columns and rows along the edges, since the hexes may be too small to hold their own.
fn number_edges(picture: &mut Drawing, hexes: &HexBoard, viewport: &Viewport) {
    let stride = (2.0 * FIGURES / viewport.scale).ceil() as usize;
    let [columns, rows] = [hexes.columns(), hexes.rows()].map(|count| count as i32);
    let centre = |hex| viewport.to_dots(hexes.layout.centre(hex));
    for column in (0..columns).step_by(stride) {
        for (row, y) in [(0, BORDER), (rows - 1, viewport.size.y - BORDER)] {
            let hex = Hex::new(column, row);
            let ([number, _], at) = (hexes.numbers().halves(hex), Point::new(centre(hex).x, y));
            picture.text(Text::new(number, at, FIGURES, INK));
        }
    }
    for row in (0..rows).step_by(stride) {
        for (column, x) in [(0, BORDER), (columns - 1, viewport.size.x - BORDER)] {
            let hex = Hex::new(column, row);
            let ([_, number], at) = (hexes.numbers().halves(hex), Point::new(x, centre(hex).y));
            picture.text(Text::new(number, at, FIGURES, INK));
        }
    }
}

fn row(feature: &Feature, world: &World) -> [String; 4] {
    let terrain = capitalised(&world.terrain[feature.terrain].name);
    let bounds = feature.bounds();
    let place = match &feature.shape {
        Shape::Area(_) => format!(
            "As drawn, within the box from {} to {}",
            bounds.min, bounds.max
        ),
        Shape::Line(line) => match line.points() {
            [first, .., last] if line.points().len() > MOST_POINTS => {
                format!("From {first} to {last}, as drawn")
            }
            points => Vec::from_iter(points.iter().map(Point::to_string)).join(" to "),
        },
    };
    let gaps = feature
        .gaps
        .iter()
        .map(|gap| format!("{} wide at {}", Tenths(gap.width), gap.at));
    [
        feature.name.clone().unwrap_or_else(|| terrain.clone()),
        terrain,
        place,
        Vec::from_iter(gaps).join("; "),
    ]
}
