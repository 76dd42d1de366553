//! The frame in which an edit lands, and the wait for its problems against a check from cold.

use std::path::Path;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use sandtable_bench::{Target, figure, held_to, median, millis, time};
use sandtable_compiler::{Compiler, Folder};
use sandtable_document::Document;

use crate::window::{Response, Window, button};

const RUNS: usize = 7;
/// A frame that takes longer than one refresh of the screen shows as a hitch.
const NO_HITCH: Target = Target::AtMost(16.7);

pub(crate) fn all(largest: &Path) {
    let check = || Compiler::default().compile(&Folder::new(largest), &[]);
    let cold = time(RUNS, check);
    figure("a check from cold", millis(cold), "ms");
    let mut window = Window::open(largest);

    let middle = window.look(Some(31.0));
    window.click("Woods terrain");
    measure(&mut window, "a stroke", (cold, 0.2), |window| {
        drag(window, middle, middle + vec2(200.0, 150.0))
    });

    let at = window.select_a_unit();
    measure(&mut window, "a moved unit", (cold, 1.0), |window| {
        drag(window, at, at + vec2(0.0, 31.0))
    });

    measure(&mut window, "a typed number", (cold, 1.0), |window| {
        let row = window.seek(|name| name.ends_with(" at 2"));
        window.click_at(row.expect("the unit's row").center());
        window.press(Modifiers::COMMAND, Key::A);
        let response = window.send([Event::Text("9".into())]);
        window.press(Modifiers::NONE, Key::Enter);
        response
    });
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) -> Response {
    window.hold(from, PointerButton::Primary);
    for share in [0.25, 0.5, 0.75, 1.0] {
        window.frame([Event::PointerMoved(from.lerp(to, share))]);
    }
    window.send([button(to, PointerButton::Primary, false)])
}

/// Makes an edit and undoes it, in turn. Its problems are due within a share of a cold check.
fn measure(
    window: &mut Window,
    what: &str,
    (cold, share): (Duration, f64),
    mut edit: impl FnMut(&mut Window) -> Response,
) {
    let is_modified = |window: &Window| window.editor.document().is_some_and(Document::is_modified);
    let mut edit_and_undo = |_| {
        let edited = edit(window);
        assert!(is_modified(window), "{what} changed nothing");
        let undone = window.press(Modifiers::COMMAND, Key::Z);
        assert!(!is_modified(window), "{what} was not undone");
        (edited, undone)
    };
    let (edits, undos): (Vec<_>, Vec<_>) = (0..RUNS).map(&mut edit_and_undo).unzip();
    for (what, responses, share) in [(what, edits, share), ("its undo", undos, 1.0)] {
        let median = |of: fn(&Response) -> Duration| median(responses.iter().map(of).collect());
        let (longest, done) = (
            median(|timing| timing.longest),
            median(|timing| timing.done),
        );
        held_to(
            &format!("{what}: its frame"),
            millis(median(|timing| timing.frame)),
            "ms",
            NO_HITCH,
        );
        held_to(
            "  the longest frame until it is checked",
            millis(longest),
            "ms",
            NO_HITCH,
        );
        figure("  fresh problems on the screen", millis(done), "ms");
        let ratio = done.div_duration_f64(cold);
        held_to(
            "  against a check from cold",
            ratio,
            "x",
            Target::AtMost(share),
        );
    }
}
