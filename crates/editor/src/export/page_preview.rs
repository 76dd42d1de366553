//! One page of the export as it will be written, painted off the UI thread.

use std::sync::Arc;

use egui::{
    Align, ColorImage, Direction, Image, Layout, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2,
};
use sandtable_draw::Picture;
use sandtable_draw::print::{Format, Printout};

use super::request::ExportRequest;
use crate::task::Task;
use crate::theme::Palette;
use crate::widgets;

/// The room for a page, in points.
const ROOM: Vec2 = egui::vec2(442.0, 360.0);

/// What has been laid out, and one of its pages.
type Painted<P> = Result<(Arc<Printout>, P), String>;

#[derive(Default)]
pub(super) struct PagePreview {
    /// The page to show, counted from 0.
    page: usize,
    /// What the latest job was started for.
    asked: Option<(ExportRequest, usize)>,
    job: Task<Painted<ColorImage>>,
    shown: Option<Painted<TextureHandle>>,
}

impl PagePreview {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.shown, Some(Err(_)))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, request: ExportRequest) {
        if let Some(painted) = self.job.poll() {
            let painted = painted.unwrap_or_else(|died| Err(died.to_string()));
            let upload = |image| {
                ui.ctx()
                    .load_texture("page_preview", image, TextureOptions::LINEAR)
            };
            self.shown = Some(painted.map(|(printout, image)| (printout, upload(image))));
        }
        let format = request.settings.kind.pages();
        if format.is_none() {
            *self = Self::default();
        }
        let (room, _) = ui.allocate_exact_size(ROOM, egui::Sense::hover());
        ui.painter().rect_filled(room, 6, Palette::of(ui).line);
        let centred = Layout::centered_and_justified(Direction::TopDown);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(room.shrink(10.0)).layout(centred));
        match &self.shown {
            Some(Ok((_, page))) => {
                inside.add(Image::new(page).shrink_to_fit().alt_text("The page"))
            }
            Some(Err(cause)) => {
                inside.colored_label(ui.visuals().error_fg_color, widgets::sentence(cause))
            }
            None if format.is_some() => inside.weak("Laying out the pages"),
            None => inside.label(
                "A spreadsheet has a row for each formation and unit, with its id.\n\
                 Edit it, then import it to update the forces.",
            ),
        };
        ui.allocate_ui_with_layout(
            [ROOM.x, 24.0].into(),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_height(24.0);
                self.pager(ui);
            },
        );
        if let Some(format) = format.filter(|_| !self.is_busy()) {
            self.start(request, format, ui.pixels_per_point());
        }
    }

    fn pager(&mut self, ui: &mut Ui) {
        let Some(Ok((printout, _))) = &self.shown else {
            return;
        };
        let count = printout.page_count();
        self.page = self.page.min(count - 1);
        if count > 1 {
            if widgets::icon_button(ui, "◀", "Previous page").clicked() {
                self.page = (self.page + count - 1) % count;
            }
            if widgets::icon_button(ui, "▶", "Next page").clicked() {
                self.page = (self.page + 1) % count;
            }
            ui.label(format!("Page {} of {count}", self.page + 1));
        }
        let parts = printout.parts();
        if let Some(&(title, _)) = parts
            .iter()
            .rfind(|(_, first)| *first <= self.page)
            .filter(|_| parts.len() > 1)
        {
            let list = egui::ComboBox::from_id_salt("parts")
                .selected_text(title)
                .show_ui(ui, |ui| {
                    for &(part, first) in parts {
                        if ui.selectable_label(part == title, part).clicked() {
                            self.page = first;
                        }
                    }
                });
            list.response.accessible_name("part shown");
        }
        if self.is_busy() {
            ui.spinner();
        }
    }

    /// Starts to paint the wanted page, unless it is on show. Turning a page keeps the layout.
    fn start(&mut self, request: ExportRequest, format: Format, pixels_per_point: f32) {
        let same = self.asked.as_ref().filter(|(asked, _)| *asked == request);
        if same.is_some_and(|(_, page)| *page == self.page) {
            return;
        }
        let known = same
            .and(self.shown.as_ref())
            .and_then(|painted| Some(Arc::clone(&painted.as_ref().ok()?.0)));
        let page = self.page;
        self.asked = Some((request.clone(), page));
        self.job = Task::start(move || {
            let printout = known.map_or_else(|| request.lay_out(format).map(Arc::new), Ok)?;
            let drawing = printout
                .page(page.min(printout.page_count() - 1))
                .unwrap_or_default();
            let room = ROOM * pixels_per_point * 1.5;
            let scale =
                (f64::from(room.x) / drawing.size.x).min(f64::from(room.y) / drawing.size.y);
            let png = drawing.to_png(scale).map_err(|error| error.to_string())?;
            let picture = Picture::decode(&png).map_err(|error| error.to_string())?;
            let size = picture.size().map(|side| side as usize);
            Ok((
                printout,
                ColorImage::from_rgba_unmultiplied(size, picture.pixels()),
            ))
        });
    }
}
