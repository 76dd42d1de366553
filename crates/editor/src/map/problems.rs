//! Problems, marked where their cause lies on the map.

use egui::{Id, Rect, Sense, Ui, WidgetInfo, vec2};
use sandtable_compiler::Diagnostic;
use sandtable_draw::{Face, Paint, Rgba, Text};
use sandtable_model::{AnyBoard, KeyPath, Point, Severity};

use super::canvas::{Surface, rgba, to_vec};
use super::things;
use crate::{Command, ViewContext, form};

/// More marks than this would hide the map. The list has all the problems.
const MOST_MARKS: usize = 200;
const RADIUS: f64 = 8.0;

#[derive(Default)]
pub(super) struct ProblemMarks {
    /// The revision that the marks were found for.
    revision: Option<u64>,
    marks: Vec<(Point, KeyPath, Diagnostic)>,
}

/// Where the value at `path` lies in the board's plane, or else the nearest entry that holds it.
pub(super) fn place_of(cx: &ViewContext<'_>, board: &AnyBoard, path: &KeyPath) -> Option<Point> {
    let within_entry = std::iter::successors(Some(path.clone()), KeyPath::parent)
        .take_while(|path| path.keys().len() >= 3);
    let mut positions = within_entry
        .filter_map(|path| Some(things::positions(board, cx.field(&path), cx.get(&path)?)));
    positions.find_map(|all| Some(board.centre(*all.first()?)))
}

impl ProblemMarks {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        cx: &ViewContext<'_>,
        board: &AnyBoard,
        surface: &mut Surface<'_>,
    ) {
        let revision = Some(cx.document.revision());
        if cx.is_checked() && self.revision != revision {
            let mark = |found: &Diagnostic| {
                let path = found.path.clone()?;
                Some((place_of(cx, board, &path)?, path, found.clone()))
            };
            self.marks = cx
                .diagnostics()
                .iter()
                .filter_map(mark)
                .take(MOST_MARKS)
                .collect();
            self.revision = revision;
        }
        let mut overlay = surface.overlay();
        for (index, (point, path, found)) in self.marks.iter().enumerate() {
            // The mark stands aside, so that what it marks can still be dragged.
            let spot = surface.viewport.to_dots(*point);
            let centre = spot + Point::new(-16.0, -16.0);
            if !surface.viewport.shows(centre, -RADIUS) {
                continue;
            }
            let color = rgba(cx.palette.severity(found.severity()));
            let paint = Paint::fill(color).outlined(1.5, Rgba::WHITE);
            overlay.line([centre, spot], 1.5, color);
            overlay.circle(spot, 2.5, paint);
            match found.severity() {
                Severity::Error => overlay.circle(centre, RADIUS, paint),
                Severity::Warning => {
                    let corners = [(0.0, -1.35), (1.2, 0.85), (-1.2, 0.85)];
                    overlay.polygon(
                        corners.map(|(x, y)| centre + Point::new(x, y) * RADIUS),
                        paint,
                    );
                }
            }
            overlay.text(Text::new("!", centre, 12.0, color.contrast()).face(Face::Bold));

            let rect = Rect::from_center_size(
                surface.response.rect.min + to_vec(centre),
                vec2(16.0, 16.0),
            );
            let response = ui.interact(rect, Id::unique(("problem mark", index)), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Button, true, format!("Mark: {}", found.message))
            });
            let explain = |ui: &mut Ui| form::problem_lines(ui, cx, [found]);
            if response.on_hover_ui(explain).clicked() {
                match things::thing_of(path) {
                    Some(thing) => cx.select([thing]),
                    None => cx.send(Command::Reveal(path.clone())),
                }
            }
        }
        surface.paint(&overlay);
    }
}
