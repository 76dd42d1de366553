//! Inputs for how a thing looks: its colour and its image.

use std::fs;

use egui::{Color32, Popup, PopupCloseBehavior, Response, Ui, vec2};
use sandtable_document::Edit;
use sandtable_model::id_from_name;

use super::Input;
use crate::{FileRequest, Wanted};

impl Input<'_> {
    pub(super) fn color(&self, ui: &mut Ui) -> Response {
        let known = self
            .shown
            .as_str()
            .and_then(|hex| Color32::from_hex(hex).ok());
        let row = ui.horizontal(|ui| {
            let swatch = egui::Button::new("")
                .fill(known.unwrap_or(Color32::TRANSPARENT))
                .min_size(vec2(28.0, 22.0));
            let swatch = ui
                .add(swatch)
                .accessible_name(format!("Pick {}", self.name));
            Popup::menu(&swatch)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    ui.spacing_mut().slider_width = 220.0;
                    let mut color = known.unwrap_or(Color32::GRAY);
                    if egui::color_picker::color_picker_color32(
                        ui,
                        &mut color,
                        egui::color_picker::Alpha::Opaque,
                    ) {
                        self.set(
                            format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b()).into(),
                        );
                    }
                });
            self.text(ui, (self.width(ui, 126.0) - 34.0).max(56.0))
        });
        row.inner
    }

    pub(super) fn asset(&self, ui: &mut Ui) -> Response {
        let button = egui::Button::new(
            self.shown
                .as_str()
                .filter(|name| !name.is_empty())
                .unwrap_or("Choose an image…"),
        );
        let response = ui.add(button.truncate()).accessible_name(&self.name);
        let request = FileRequest {
            title: "Choose an image",
            wanted: Wanted::ExistingFile,
            filters: &[("Images", &sandtable_draw::Picture::EXTENSIONS)],
        };
        let Some(path) = response
            .clicked()
            .then(|| self.cx.choose(&request))
            .flatten()
        else {
            return response;
        };
        match fs::read(&path) {
            Ok(bytes) => {
                let [stem, extension] = [path.file_stem(), path.extension()]
                    .map(|part| part.unwrap_or_default().to_string_lossy());
                let extension = id_from_name(&extension);
                let file = (self.cx.document).name_for_picture(&stem, &extension, &bytes);
                self.cx.edit(
                    "Add image",
                    self.edits(file.clone().into())
                        .chain([Edit::File(file, bytes.into())]),
                );
            }
            Err(error) => self.cx.fail(
                "The image was not added",
                format!("cannot read `{}`: {error}", path.display()),
            ),
        }
        response
    }
}
