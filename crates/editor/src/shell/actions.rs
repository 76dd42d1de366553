//! The shell's own actions, in the order of their menus.

use egui::{Key, Modifiers, ThemePreference};
use sandtable_document::Document;

use super::{Destination, Editor, Prompt};
use crate::{Action, Command, FileRequest, Menu, Wanted};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// An action, when it can be done, and what it does.
#[derive(Clone, Copy)]
pub(super) struct ShellAction {
    pub action: Action,
    pub can: fn(&Editor) -> bool,
    pub act: fn(&mut Editor),
    /// A line divides it from the entry above.
    pub starts_group: bool,
}

impl ShellAction {
    const fn new(action: Action, can: fn(&Editor) -> bool, act: fn(&mut Editor)) -> Self {
        Self {
            action,
            can,
            act,
            starts_group: false,
        }
    }

    const fn after_line(mut self) -> Self {
        self.starts_group = true;
        self
    }
}

const fn keyed(menu: Menu, label: &'static str, modifiers: Modifiers, key: Key) -> Action {
    Action::new(menu, label).shortcut(modifiers, key)
}

pub(super) const OPEN: ShellAction = ShellAction::new(
    keyed(Menu::File, "Open folder…", CTRL, Key::O),
    always,
    |editor| {
        editor.ask_to_open(&FileRequest {
            title: "Open a scenario's folder",
            wanted: Wanted::Folder,
            filters: &[],
        });
    },
);
pub(super) const OPEN_PACKAGE: ShellAction = ShellAction::new(
    keyed(Menu::File, "Open package…", CTRL_SHIFT, Key::O),
    always,
    |editor| {
        editor.ask_to_open(&FileRequest {
            title: "Open a package",
            wanted: Wanted::ExistingFile,
            filters: super::files::PACKAGES,
        });
    },
);
pub(super) const SAVE: ShellAction =
    ShellAction::new(keyed(Menu::File, "Save", CTRL, Key::S), is_open, |editor| {
        editor.save_then(None)
    })
    .after_line();
pub(super) const BUILD: ShellAction = ShellAction::new(
    keyed(Menu::File, "Build package…", CTRL, Key::B),
    is_open,
    Editor::build,
);
pub(super) const UNDO: ShellAction = ShellAction::new(
    keyed(Menu::Edit, "Undo", CTRL, Key::Z),
    |editor| editor.document().and_then(Document::undo_label).is_some(),
    |editor| editor.step("Undid", Document::undo_label, Document::undo),
);
pub(super) const REDO: ShellAction = ShellAction::new(
    keyed(Menu::Edit, "Redo", CTRL_SHIFT, Key::Z),
    |editor| editor.document().and_then(Document::redo_label).is_some(),
    |editor| editor.step("Redid", Document::redo_label, Document::redo),
);

/// The entries that come before those of the views in each menu.
pub(super) const FIRST: &[ShellAction] = &[
    ShellAction::new(
        keyed(Menu::File, "New scenario…", CTRL, Key::N),
        always,
        |editor| editor.prompt = Some(Prompt::New),
    ),
    ShellAction::new(
        Action::new(Menu::File, "New mod of this scenario…"),
        |editor| editor.base_for_mod().is_some(),
        Editor::ask_for_mod,
    ),
    OPEN,
    OPEN_PACKAGE,
    SAVE,
    ShellAction::new(
        keyed(Menu::File, "Save as…", CTRL_SHIFT, Key::S),
        is_open,
        |editor| editor.ask_where_to_save(None),
    ),
    BUILD,
    UNDO,
    REDO,
    ShellAction {
        action: Action {
            menu: None,
            ..REDO.action.shortcut(CTRL, Key::Y)
        },
        ..REDO
    },
    ShellAction::new(
        keyed(Menu::Edit, "Rename…", Modifiers::NONE, Key::F2),
        |editor| {
            editor
                .selection()
                .is_some_and(|selection| selection.single().is_some())
        },
        |editor| {
            editor.send(
                editor
                    .selection()
                    .and_then(|selection| selection.single().cloned())
                    .map(Command::AskRename),
            )
        },
    )
    .after_line(),
    ShellAction::new(
        keyed(Menu::Edit, "Delete", Modifiers::NONE, Key::Delete),
        |editor| {
            editor
                .selection()
                .is_some_and(|selection| !selection.is_empty())
        },
        |editor| {
            editor.send(
                editor
                    .selection()
                    .map(|selection| Command::AskDelete(selection.iter().cloned().collect())),
            )
        },
    ),
    ShellAction::new(
        keyed(Menu::View, "Next tab", CTRL, Key::PageDown),
        is_open,
        |editor| editor.turn_tab(1),
    ),
    ShellAction::new(
        keyed(Menu::View, "Previous tab", CTRL, Key::PageUp),
        is_open,
        |editor| editor.turn_tab(-1),
    ),
    ShellAction::new(
        keyed(Menu::View, "Show or hide problems", CTRL_SHIFT, Key::M),
        is_open,
        |editor| editor.settings.hides_problems ^= true,
    )
    .after_line(),
    ShellAction::new(
        keyed(Menu::View, "Show or hide side panel", CTRL_SHIFT, Key::B),
        is_open,
        |editor| editor.settings.hides_side_panel ^= true,
    ),
];

/// The entries that come after them.
pub(super) const LAST: &[ShellAction] = &[
    ShellAction::new(
        keyed(Menu::File, "Close", CTRL, Key::W),
        is_open,
        |editor| editor.leave_for(Destination::Start),
    )
    .after_line(),
    ShellAction::new(keyed(Menu::File, "Quit", CTRL, Key::Q), always, |editor| {
        editor.leave_for(Destination::Quit)
    }),
    ShellAction::new(Action::new(Menu::View, "Light theme"), always, |editor| {
        editor.egui.set_theme(ThemePreference::Light)
    })
    .after_line(),
    ShellAction::new(Action::new(Menu::View, "Dark theme"), always, |editor| {
        editor.egui.set_theme(ThemePreference::Dark)
    }),
    ShellAction::new(
        Action::new(Menu::View, "Desktop's theme"),
        always,
        |editor| editor.egui.set_theme(ThemePreference::System),
    ),
];

fn always(_: &Editor) -> bool {
    true
}

fn is_open(editor: &Editor) -> bool {
    editor.session.is_some()
}

impl Editor {
    fn send(&self, command: Option<Command>) {
        if let Some((session, command)) = self.session.as_ref().zip(command) {
            session.state.send(command);
        }
    }

    /// Undoes or redoes, and says what: the change may be on another tab.
    fn step(&mut self, verb: &str, label: fn(&Document) -> Option<&str>, step: fn(&mut Document)) {
        if let Some(session) = &mut self.session {
            session.notice = format!(
                "{verb}: {}",
                label(&session.state.document).unwrap_or_default()
            );
            step(&mut session.state.document);
        }
    }

    fn turn_tab(&mut self, by: isize) {
        let Some(session) = &mut self.session else {
            return;
        };
        let titles = session.tabs(&self.egui, &*self.host.dialogs);
        if let Some(at) = titles.iter().position(|title| *title == session.tab) {
            session.tab = titles[(at + titles.len()).saturating_add_signed(by) % titles.len()];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_that_are_offered_together_share_a_shortcut() {
        let views = crate::session::all_views();
        let of_views = views
            .iter()
            .flat_map(|view| view.actions())
            .filter(|action| !action.is_local);
        let global: Vec<_> = FIRST
            .iter()
            .chain(LAST)
            .map(|entry| &entry.action)
            .chain(of_views)
            .collect();
        for view in &views {
            let local = view.actions().iter().filter(|action| action.is_local);
            let offered: Vec<_> = global
                .iter()
                .copied()
                .chain(local)
                .filter(|action| action.shortcut.is_some())
                .collect();
            for (index, action) in offered.iter().enumerate() {
                let may_take_over = action.is_local
                    && action
                        .shortcut
                        .is_some_and(|keys| keys.logical_key == Key::Delete);
                let clash = offered[..index].iter().find(|other| {
                    other.shortcut == action.shortcut && (other.is_local || !may_take_over)
                });
                assert_eq!(clash, None, "{action:?}");
            }
        }
    }
}
