//! The grid that lies unseen over the map, and gives each place the name that is printed there.

use sandtable_draw::Viewport;
use sandtable_model::board::{HexBoard, Layout, NumberStyle, Numbering};
use sandtable_model::{AnyBoard, Hex, Point};

use super::encoding::{Element, text};

const GRIDS: &str = "map.boardPicker.board";

pub(super) fn of(board: &AnyBoard, viewport: &Viewport) -> Element {
    match board {
        AnyBoard::Table(_) => squares(viewport),
        AnyBoard::Hex(map) => hexes(map, viewport).unwrap_or_else(|| {
            let lattice = Lattice::new(map.layout, viewport);
            regions(map.hexes().map(|(hex, _)| {
                (
                    map.label(hex),
                    lattice.snap(viewport.to_dots(map.layout.centre(hex))),
                )
            }))
            .with("snapto", true)
        }),
        AnyBoard::Locations(map) => regions(
            map.locations
                .iter()
                .map(|location| (text(&location.name), viewport.to_dots(location.at))),
        )
        .with("snapto", false),
    }
}

/// A tool that measures in the board's own unit. Locations have none.
pub(super) fn ruler(board: &AnyBoard, viewport: &Viewport) -> Option<Element> {
    let ruler = Element::component("map.LOS_Thread")
        .with("threadName", "Ruler")
        .with("label", "Measure")
        .with("drawRange", true);
    let ruler = ruler
        .with("round", "Nearest whole number")
        .with("persistence", "Never")
        .with("hideCounters", false);
    let report =
        |amount: &str| format!("$playerSide$: $Range${amount} from $FromLocation$ to $ToLocation$");
    match board {
        // Its own scale is in whole pixels. Without one it would count squares, as many on a slant as along a side.
        AnyBoard::Table(table) => {
            let zeros = (-viewport.scale.log10() - 1e-9).ceil().max(0.0) as usize;
            let (units, noun) = (10_f64.powi(zeros as i32), table.unit.name());
            let tooltip = match zeros {
                0 => format!("Measure in {noun}"),
                _ => format!("Measure in steps of {units} {noun}"),
            };
            Some(
                (ruler.with_pixels("scale", viewport.scale * units))
                    .with("tooltip", tooltip)
                    .with("report", report(&format!("{} {noun}", "0".repeat(zeros)))),
            )
        }
        AnyBoard::Hex(_) => Some(
            ruler
                .with("tooltip", "Count hexes")
                .with("report", report(" hexes"))
                .with("snapStart", true)
                .with("snapEnd", true),
        ),
        AnyBoard::Locations(_) => None,
    }
}

/// A square for each unit of a table, so that a place is named by its measurements.
fn squares(viewport: &Viewport) -> Element {
    let origin = viewport.to_dots(Point::default());
    let numbering = Element::component(&format!("{GRIDS}.mapgrid.SquareGridNumbering"));
    let numbering = numbering
        .with("first", 'H')
        .with("sep", ", ")
        .with("hType", 'N')
        .with("vType", 'N');
    let numbering = numbering
        .with("hLeading", 0)
        .with("vLeading", 0)
        .with("hOff", 0)
        .with("vOff", 0);
    Element::component(&format!("{GRIDS}.SquareGrid"))
        .with_pixels("x0", origin.x)
        .with_pixels("y0", origin.y)
        .with("dx", viewport.scale)
        .with("dy", viewport.scale)
        .with("snapTo", false)
        .holding([numbering.with("locationFormat", "($gridLocation$)")])
}

fn regions(places: impl Iterator<Item = (String, Point)>) -> Element {
    let regions = places.map(|(name, at)| {
        Element::component(&format!("{GRIDS}.Region"))
            .with("name", name)
            .with_pixels("originx", at.x)
            .with_pixels("originy", at.y)
    });
    Element::component(&format!("{GRIDS}.RegionGrid"))
        .with("visible", false)
        .holding(regions)
}

/// VASSAL's hexes have flat tops with odd *files* lower, and a `sideways` grid swaps x and y. A file is
/// thus a column of flat hexes or a row of pointed ones.
pub(super) struct Lattice {
    is_flat: bool,
    /// 1 if our first file is the staggered one, so that VASSAL's is the one before it.
    lead: i32,
    /// The middle of its first hex, across the files and then along one.
    origin: Point,
    /// The pixels from one file to the next, and from one hex of a file to the next.
    pitch: f64,
    step: f64,
}

impl Lattice {
    pub(super) fn new(layout: Layout, viewport: &Viewport) -> Self {
        let (is_flat, lead) = (
            layout.is_flat(),
            i32::from(layout.is_staggered(Hex::new(0, 0))),
        );
        let first = if is_flat {
            Hex::new(-lead, 0)
        } else {
            Hex::new(0, -lead)
        };
        let origin = turned(viewport.to_dots(layout.centre(first)), is_flat).rounded(1.0);
        Self {
            is_flat,
            lead,
            origin,
            pitch: viewport.scale * 3_f64.sqrt() / 2.0,
            step: viewport.scale,
        }
    }

    /// The very pixel at which VASSAL drops a piece in the hex that a pixel is in the middle of. Only there does it join a stack.
    pub(super) fn snap(&self, pixel: Point) -> Point {
        let from_origin = turned(pixel, self.is_flat) - self.origin;
        let file = (from_origin.x / self.pitch).round();
        let stagger = if file % 2.0 == 0.0 {
            0.0
        } else {
            (self.step / 2.0).trunc()
        };
        let along = ((from_origin.y - stagger) / self.step).round();
        let middle = Point::new(
            self.pitch * file + self.origin.x,
            self.step * along + stagger + self.origin.y,
        );
        turned(Point::new(middle.x.trunc(), middle.y.trunc()), self.is_flat)
    }
}

fn turned(point: Point, is_flat: bool) -> Point {
    if is_flat {
        point
    } else {
        Point::new(point.y, point.x)
    }
}

/// VASSAL can stagger the numbers along odd files only the way that they count, so some maps have no such grid.
fn hexes(map: &HexBoard, viewport: &Viewport) -> Option<Element> {
    let (layout, is_flat) = (map.layout, map.layout.is_flat());
    let own = map.numbering;
    let (first_column, first_row, rows_up, offset) = match own {
        Numbering {
            style: NumberStyle::Plain | NumberStyle::Hidden,
            ..
        } => (0, 0, false, 0),
        _ => (
            own.first_column,
            own.first_row,
            own.rows_up,
            own.stagger_offset,
        ),
    };
    if offset != 0 && offset != if rows_up && is_flat { -1 } else { 1 } {
        return None;
    }
    let Lattice {
        lead,
        origin,
        pitch,
        ..
    } = Lattice::new(layout, viewport);
    // Rows that are numbered upward count down from this.
    let most = (viewport.size.y.round() / pitch + 0.5).floor() as i32;
    let (column_lead, row_lead) = if is_flat { (lead, 0) } else { (0, lead) };
    let is_lettered = own.style == NumberStyle::Letters;
    let zeros = match own.style {
        NumberStyle::ColumnRow | NumberStyle::RowColumn => map.numbers().digits() - 1,
        _ => 0,
    };
    let columns = (
        first_column - column_lead - i32::from(is_lettered),
        if is_lettered { 'A' } else { 'N' },
    );
    let rows = (
        if rows_up {
            first_row + row_lead - most
        } else {
            first_row - row_lead
        },
        'N',
    );
    let (files, along) = if is_flat {
        (columns, rows)
    } else {
        (rows, columns)
    };
    let numbering = Element::component(&format!("{GRIDS}.mapgrid.HexGridNumbering"))
        .with(
            "first",
            if is_flat == (own.style == NumberStyle::RowColumn) {
                'V'
            } else {
                'H'
            },
        )
        .with("sep", if map.numbers().are_printed() { "" } else { "," })
        .with("hOff", files.0)
        .with("hType", files.1)
        .with("vOff", along.0)
        .with("vType", along.1)
        .with("hLeading", zeros)
        .with("vLeading", zeros)
        .with("vDescend", rows_up)
        .with("stagger", offset != 0)
        .with("locationFormat", "$gridLocation$");
    let grid = Element::component(&format!("{GRIDS}.HexGrid"))
        .with("sideways", !is_flat)
        .with_pixels("x0", origin.x)
        .with_pixels("y0", origin.y);
    Some(
        grid.with("dy", viewport.scale)
            .with("dx", pitch)
            .with("snapTo", true)
            .holding([numbering]),
    )
}
