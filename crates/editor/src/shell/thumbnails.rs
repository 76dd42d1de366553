//! Pictures of the bundled scenarios' maps, painted off the UI thread.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use egui::{ColorImage, TextureHandle, TextureOptions};
use sandtable_compiler::Compiler;

use crate::map::{Thumbnail, thumbnail};

/// The size of a picture in points. It is painted at twice that, for dense screens.
pub(super) const SIZE: egui::Vec2 = egui::vec2(360.0, 150.0);

/// The pictures that are ready, by the name of their scenario.
pub(super) struct Thumbnails {
    ready: BTreeMap<String, TextureHandle>,
    painted: Receiver<(String, ColorImage)>,
}

impl Thumbnails {
    pub(super) fn start(compiler: Arc<Compiler>, egui: egui::Context) -> Self {
        let (outbox, painted) = channel();
        thread::spawn(move || {
            for (name, files) in compiler.examples().iter() {
                let picture = thumbnail(&compiler.compile(files, &[]), SIZE, Thumbnail::Battle);
                if picture.is_some_and(|picture| outbox.send((name.to_owned(), picture)).is_err()) {
                    return;
                }
                egui.request_repaint();
            }
        });
        Self {
            ready: BTreeMap::new(),
            painted,
        }
    }

    pub(super) fn of(&mut self, egui: &egui::Context, name: &str) -> Option<&TextureHandle> {
        for (name, image) in self.painted.try_iter() {
            let options =
                TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            let texture = egui.load_texture(&name, image, options);
            self.ready.insert(name, texture);
        }
        self.ready.get(name)
    }
}
