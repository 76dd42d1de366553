//! The menu bar and the shortcuts, which both come from the list of actions on offer.

use std::cmp::Reverse;

use egui::{Button, Event, Key, MenuBar, Modifiers, Panel, Ui};

use super::actions::{FIRST, LAST, OPEN_PACKAGE, REDO, ShellAction, UNDO};
use super::{Destination, Editor};
use crate::widgets::{are_keys_kept, panel_frame};
use crate::{Action, Menu, Place};

/// An action that is on offer now.
pub(super) struct OfferedAction {
    pub action: Action,
    owner: ActionOwner,
    pub is_enabled: bool,
    starts_group: bool,
}

enum ActionOwner {
    Shell(fn(&mut Editor)),
    /// By its index among the session's views.
    View(usize),
}

impl Editor {
    pub(super) fn offers(&self) -> Vec<OfferedAction> {
        let of_shell = |entry: &ShellAction| OfferedAction {
            action: entry.action,
            owner: ActionOwner::Shell(entry.act),
            is_enabled: (entry.can)(self),
            starts_group: entry.starts_group,
        };
        let mut offers: Vec<_> = FIRST.iter().map(of_shell).collect();
        if let Some(session) = &self.session {
            let cx = session.state.context(&self.egui, &*self.host.dialogs);
            let views = session.views.iter().enumerate();
            for (index, view) in views.filter(|(_, view)| view.applies(&cx)) {
                let is_shown = match view.place() {
                    Place::Tab(_) => view.title() == session.tab,
                    Place::Beside(tab) => tab == session.tab,
                    Place::Menus => true,
                };
                let mut previous_menu = None;
                let actions = view.actions().iter();
                for action in actions.filter(|action| is_shown || !action.is_local) {
                    let starts_group =
                        std::mem::replace(&mut previous_menu, action.menu) != action.menu;
                    offers.push(OfferedAction {
                        action: *action,
                        owner: ActionOwner::View(index),
                        is_enabled: view.can(action, &cx),
                        starts_group,
                    });
                }
            }
        }
        offers.extend(LAST.iter().map(of_shell));
        // Where a view has its own way of doing something, only the way that can be done is offered.
        let taken_over = offers
            .iter()
            .filter(|offer| offer.action.is_local && offer.is_enabled);
        let taken_over = Vec::from_iter(taken_over.map(|offer| offer.action.label));
        let global = Vec::from_iter(
            offers
                .iter()
                .filter(|offer| !offer.action.is_local)
                .map(|offer| offer.action.label),
        );
        offers.retain(|offer| match offer.action.is_local {
            true => offer.is_enabled || !global.contains(&offer.action.label),
            false => !taken_over.contains(&offer.action.label),
        });
        offers
    }

    pub(super) fn take(&mut self, offer: &OfferedAction) {
        match (&offer.owner, &mut self.session) {
            (ActionOwner::Shell(act), _) => act(self),
            (ActionOwner::View(index), Some(session)) => {
                let cx = session.state.context(&self.egui, &*self.host.dialogs);
                session.views[*index].act(&offer.action, &cx);
            }
            (ActionOwner::View(_), None) => {}
        }
        self.egui.request_repaint();
    }

    /// Several presses may come in one frame, and each is obeyed in its turn.
    pub(super) fn obey_shortcuts(&mut self) {
        let press = |event: &Event| match *event {
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } => Some((modifiers, key)),
            _ => None,
        };
        let presses: Vec<_> = self
            .egui
            .input(|input| input.events.iter().filter_map(press).collect());
        let is_modal = self
            .egui
            .memory(|memory| memory.top_modal_layer().is_some());
        for (modifiers, key) in presses {
            if !is_modal && !self.is_covered() {
                self.obey(modifiers, key);
            }
        }
    }

    fn obey(&mut self, modifiers: Modifiers, key: Key) {
        let is_in_sheet = are_keys_kept(&self.egui);
        let is_typing = is_in_sheet || self.egui.text_edit_focused();
        let mut offers = self.offers();
        offers.retain(|offer| offer.is_enabled || !offer.action.is_local);
        // egui lets Ctrl+Shift+S pass for Ctrl+S, so the longer must be tried first.
        offers.sort_by_key(|offer| {
            let modifiers = offer.action.shortcut.map(|keys| keys.modifiers);
            let held = modifiers.map(|modifiers| (modifiers.shift, modifiers.alt));
            Reverse((held, offer.action.is_local))
        });
        let pressed = offers.iter().find(|offer| {
            offer.action.shortcut.is_some_and(|keys| {
                let is_for_text = match keys.logical_key {
                    Key::F1 | Key::F5 | Key::F6 | Key::F7 | Key::F8 => false,
                    Key::A => true,
                    Key::D if is_in_sheet => true,
                    _ => !keys.modifiers.command,
                };
                !(is_typing && is_for_text)
                    && keys.logical_key == key
                    && modifiers.matches_logically(keys.modifiers)
            })
        });
        if let Some(keys) = pressed.and_then(|offer| offer.action.shortcut) {
            self.egui.input_mut(|input| input.consume_shortcut(&keys));
        }
        if let Some(offer) = pressed.filter(|offer| offer.is_enabled) {
            self.take(offer);
        }
    }

    pub(super) fn show_menu_bar(&mut self, ui: &mut Ui) {
        let frame = panel_frame(ui).inner_margin(egui::Margin::symmetric(8, 3));
        Panel::top("menus")
            .frame(frame)
            .show_separator_line(self.session.is_none())
            .show(ui, |ui| {
                MenuBar::new().ui(ui, |ui| {
                    ui.spacing_mut().button_padding.x = 7.0;
                    let offers = self.offers();
                    for (menu, title) in Menu::ALL {
                        let entries: Vec<_> = offers
                            .iter()
                            .filter(|offer| offer.action.menu == Some(menu))
                            .collect();
                        if !entries.is_empty() {
                            ui.menu_button(title, |ui| self.menu(ui, &entries))
                                .response
                                .accessible_name(format!("{title} menu"));
                        }
                    }
                    if let Some(session) = &self.session {
                        super::options::menu(ui, &session.state.context(ui, &*self.host.dialogs));
                        super::workspace::nameplate(ui, session);
                    }
                });
            });
    }

    fn menu(&mut self, ui: &mut Ui, offers: &[&OfferedAction]) {
        ui.set_min_width(240.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (index, offer) in offers.iter().enumerate() {
            if offer.starts_group && index > 0 {
                ui.separator();
            }
            let step = match (offer.action, self.document()) {
                (action, Some(document)) if action == UNDO.action => document.undo_label(),
                (action, Some(document)) if action == REDO.action => document.redo_label(),
                _ => None,
            };
            let label = offer.action.label;
            let text = step.map_or(label.to_owned(), |step| format!("{label}: {step}"));
            let keys = offer.action.shortcut.map(|keys| ui.format_shortcut(&keys));
            let button = Button::new(text).shortcut_text(keys.unwrap_or_default());
            let button = ui.add_enabled(offer.is_enabled, button);
            if button.accessible_name(label).clicked() {
                self.take(offer);
            }
            if offer.action == OPEN_PACKAGE.action {
                ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| self.recent_menu(ui))
                });
            }
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        for folder in self.settings.recent.clone() {
            if ui.button(folder.display().to_string()).clicked() {
                self.leave_for(Destination::Open(folder));
            }
        }
    }
}
