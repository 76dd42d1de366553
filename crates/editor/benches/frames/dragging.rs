//! Frames while the pointer is dragged over the middle of the map, where the armies are. At each
//! zoom the largest takes turns with August 1914, dragged in the same way and seen whole.

use std::f32::consts::TAU;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use sandtable_bench::{Target, figure, held_to, median, millis, race};

use crate::window::{Window, button};

/// Widths of a hex in dots. Most are just past a width at which more is drawn, so the worst cases.
const ZOOMS: [f64; 11] = [
    1.3, 2.5, 4.1, 8.0, 13.1, 16.1, 24.1, 31.0, 42.1, 48.0, 120.0,
];
/// The pointer goes round a circle once in this many frames.
const FRAMES: usize = 90;
const RADIUS: f32 = 150.0;

pub(crate) fn panning(largest: &Path) {
    measure(largest, PointerButton::Middle);
}

pub(crate) fn painting(largest: &Path) {
    measure(largest, PointerButton::Primary);
}

fn measure(largest: &Path, which: PointerButton) {
    let august = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/august-1914");
    let mut windows = [largest, &august].map(Window::open);
    if which == PointerButton::Primary {
        for window in &mut windows {
            window.press(Modifiers::NONE, Key::B);
            window.press(Modifiers::NONE, Key::CloseBracket);
        }
    }
    let [large, usual] = &mut windows;
    let mut usual_times = Vec::new();
    for zoom in [None].into_iter().chain(ZOOMS.map(Some)) {
        let mut drags = [
            Drag::begin(large, zoom, which),
            Drag::begin(usual, None, which),
        ];
        let [on_large, on_usual] = &mut drags;
        let [time, usual_time] = race(FRAMES, [&mut || on_large.step(), &mut || on_usual.step()]);
        drags.into_iter().for_each(Drag::give_up);
        let what = zoom.map_or("the whole map".into(), |scale| {
            format!("hexes of {scale:.1} dots")
        });
        held_to(&what, millis(time), "ms", Target::AtMost(8.0));
        let ratio = time.div_duration_f64(usual_time);
        held_to("  against August 1914", ratio, "x", Target::AtMost(2.0));
        usual_times.push(usual_time);
    }
    figure("August 1914", millis(median(usual_times)), "ms");
}

struct Drag<'w> {
    window: &'w mut Window,
    which: PointerButton,
    centre: Pos2,
    angle: f32,
}

impl<'w> Drag<'w> {
    fn begin(window: &'w mut Window, zoom: Option<f64>, which: PointerButton) -> Self {
        let centre = window.look(zoom);
        window.hold(centre, which);
        Self {
            window,
            which,
            centre,
            angle: 0.0,
        }
    }

    fn step(&mut self) {
        self.angle += TAU / FRAMES as f32;
        let at = self.centre + Vec2::angled(self.angle) * RADIUS;
        self.window.frame([Event::PointerMoved(at)]);
    }

    /// Ends it with no edit, so that each zoom starts from the same map.
    fn give_up(self) {
        self.window.press(Modifiers::NONE, Key::Escape);
        self.window.send([button(self.centre, self.which, false)]);
    }
}
