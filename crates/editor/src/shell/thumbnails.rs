//! Pictures of the bundled scenarios' maps, painted off the UI thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use egui::{ColorImage, TextureHandle, TextureOptions};
use sandtable_compiler::{Compiler, Files};
use sandtable_draw::{Layers, Picture, Placement, Scene, Viewport};
use sandtable_model::Point;

/// The size of a picture in points. It is painted at twice that, for dense screens.
pub(super) const SIZE: egui::Vec2 = egui::vec2(360.0, 150.0);

/// The pictures that are ready, by the name of their scenario.
pub(super) struct Thumbnails {
    ready: Vec<(String, TextureHandle)>,
    painted: Receiver<(String, ColorImage)>,
}

impl Thumbnails {
    pub(super) fn start(compiler: Arc<Compiler>, egui: egui::Context) -> Self {
        let (outbox, painted) = channel();
        thread::spawn(move || {
            let pictures = compiler
                .examples()
                .iter()
                .filter_map(|(name, files)| Some((name.to_owned(), paint(&compiler, files)?)));
            pictures
                .map_while(|picture| outbox.send(picture).ok())
                .for_each(|()| egui.request_repaint());
        });
        Self {
            ready: Vec::new(),
            painted,
        }
    }

    pub(super) fn of(&mut self, egui: &egui::Context, name: &str) -> Option<&TextureHandle> {
        for (name, image) in self.painted.try_iter() {
            let texture = egui.load_texture(
                &name,
                image,
                TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear)),
            );
            self.ready.push((name, texture));
        }
        self.ready
            .iter()
            .find(|(ready, _)| ready == name)
            .map(|(_, texture)| texture)
    }
}

/// The middle of the board, filling the picture.
fn paint(compiler: &Compiler, files: &Files) -> Option<ColorImage> {
    let compilation = compiler.compile(files, &[]);
    let world = compilation.scenario()?.world();
    let (board, size) = (world.board.size(), Point::new(SIZE.x.into(), SIZE.y.into()));
    let viewport = Viewport::centred(board * 0.5, (size.x / board.x).max(size.y / board.y), size);
    let placements = Placement::at_start(world);
    let mut scene = Scene::new(world, &placements);
    scene.layers = Layers::NONE;
    let picture = Picture::decode(&scene.draw(&viewport).to_png(2.0).ok()?).ok()?;
    Some(ColorImage::from_rgba_unmultiplied(
        picture.size().map(|side| side as usize),
        picture.pixels(),
    ))
}
