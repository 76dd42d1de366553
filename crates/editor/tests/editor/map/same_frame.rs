//! What is drawn in the very frame of an edit, which no check can have seen yet.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2};
use sandtable_draw::{Rgba, Theme};

use crate::driver::Driver;

/// Whether the last frame has a corner of this colour in or about the hex at `spot`.
fn shows(editor: &Driver, color: Rgba, spot: Pos2) -> bool {
    let hex = editor.on_screen([0, 0]).distance(editor.on_screen([0, 1]));
    let near = Rect::from_center_size(spot, Vec2::splat(hex * 1.1));
    let shapes = editor.harness.output().shapes.iter();
    let mut vertices = shapes.flat_map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh) => &mesh.vertices[..],
        _ => &[],
    });
    vertices.any(|vertex| vertex.color.to_array() == color.0 && near.contains(vertex.pos))
}

/// The wadi with the sea in hand, and the sea's colour.
fn with_sea() -> (Driver, Rgba) {
    let mut editor = Driver::open("wadi");
    editor.harness.ctx.set_theme(egui::Theme::Light);
    editor.click("Sea terrain");
    let mut terrains = editor.linked_world().terrain.iter();
    let sea = terrains.find(|terrain| terrain.id == "sea").expect("a sea");
    let color = Theme::Light.ground(sea.color);
    (editor, color)
}

fn undo_in_one_frame(editor: &mut Driver) {
    editor.harness.event(Event::Key {
        key: Key::Z,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    });
    editor.harness.step();
}

#[test]
fn a_stroke_shows_in_the_frame_of_the_press_and_escape_gives_it_up() {
    let (mut editor, sea) = with_sea();
    let spot = editor.on_screen([3, 4]);
    assert!(!shows(&editor, sea, spot));
    editor.hold(&[spot], PointerButton::Primary);
    assert!(shows(&editor, sea, spot));
    editor.press(Modifiers::NONE, Key::Escape);
    editor.set_button(spot, PointerButton::Primary, false);
    assert!(!shows(&editor, sea, spot) && !editor.document().is_modified());
}

#[test]
fn a_stroke_and_its_undo_are_each_drawn_in_their_own_frame() {
    let (mut editor, sea) = with_sea();
    let spot = editor.on_screen([3, 4]);
    editor.hold(&[spot], PointerButton::Primary);
    editor.set_button(spot, PointerButton::Primary, false);
    assert!(editor.document().is_modified() && shows(&editor, sea, spot));
    editor.settle();
    undo_in_one_frame(&mut editor);
    assert!(!editor.document().is_modified() && !shows(&editor, sea, spot));
}

#[test]
fn a_move_and_its_undo_are_each_drawn_in_their_own_frame() {
    let mut editor = Driver::open("wadi");
    let world = editor.linked_world();
    let unit = &world.units[world.unit_named("tanks").unwrap()];
    let color = Rgba::from(world.formations[unit.formation].color);
    let from = editor.on_screen(world.board.centre(unit.at.unwrap()));
    let to = editor.on_screen([3, 4]);
    assert!(!shows(&editor, color, to));
    editor.hold(&[from, to], PointerButton::Primary);
    editor.set_button(to, PointerButton::Primary, false);
    assert!(editor.document().is_modified() && shows(&editor, color, to));
    editor.settle();
    undo_in_one_frame(&mut editor);
    assert!(shows(&editor, color, from) && !shows(&editor, color, to));
}
