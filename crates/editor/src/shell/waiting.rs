//! Slow work on the scenario as a whole, such as opening or building it. The window keeps drawing, and
//! takes no edit that the result could leave behind.

use std::time::{Duration, Instant};

use egui::{Color32, Frame, Id, Modal};

use super::Editor;
use crate::task::Task;
use crate::widgets::dialog;

/// Work that is done this soon is never announced, since its dialog would only flicker.
const UNANNOUNCED: Duration = Duration::from_millis(200);

/// What is done with a result, back in the window.
type Sequel = Box<dyn FnOnce(&mut Editor) + Send>;

pub(super) struct Wait {
    /// What is being done, as in "Opening".
    title: &'static str,
    since: Instant,
    task: Task<Sequel>,
}

impl Editor {
    /// Does `work` on another thread, and gives its result to `then`.
    pub(super) fn wait_for<T: Send + 'static>(
        &mut self,
        title: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.wait = Some(Wait {
            title,
            since: Instant::now(),
            task: Task::start(move || -> Sequel {
                let result = work();
                Box::new(move |editor| then(editor, result))
            }),
        });
        self.egui.request_repaint();
    }

    /// Takes in a result that has come.
    pub(super) fn follow_wait(&mut self) {
        let Some(result) = self.wait.as_mut().and_then(|wait| wait.task.poll()) else {
            return;
        };
        self.wait = None;
        match result {
            Ok(sequel) => sequel(self),
            Err(error) => self.fail("That was not done", error),
        }
    }

    /// Keeps the pointer and the keys from the rest of the window.
    pub(super) fn show_wait(&self, wait: &Wait) {
        self.egui.request_repaint();
        self.egui.memory_mut(egui::Memory::stop_text_input);
        if wait.since.elapsed() < UNANNOUNCED {
            let screen = Modal::new(Id::unique("waiting")).frame(Frame::NONE);
            screen
                .backdrop_color(Color32::TRANSPARENT)
                .show(&self.egui, |_| ());
        } else {
            dialog(&self.egui, wait.title, 200.0, &mut |ui| {
                ui.spinner();
                true
            });
        }
    }
}
