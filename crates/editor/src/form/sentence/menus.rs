//! The lists from which the parts of a sentence are picked.

use std::sync::Arc;

use egui::{
    Button, Id, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextWrapMode, Ui,
};
use sandtable_document::Edit;
use sandtable_model::KeyPath;
use sandtable_model::paths::{FORCES, FileKey, MAP, SCENARIO};
use serde_json::Value;

use super::keys::{self, Scope};
use crate::ViewContext;
use crate::form::words::{id_of, label, last_name, name_of, singular};
use crate::widgets::{caption, list_row, text_box};

/// A list shows no more than this of each table. The search box finds the rest.
pub(super) const MOST_LISTED: usize = 60;
const WIDTH: f32 = 280.0;
const HEIGHT: f32 = 330.0;
/// The tables whose entries can be clicked on the map.
const ON_MAP: [FileKey; 5] = [
    FORCES.units,
    FORCES.formations,
    SCENARIO.objectives,
    MAP.regions,
    MAP.entries,
];

/// The answer to a [`Question`].
pub(crate) enum Picked {
    Entry(KeyPath),
    /// A position, as the files write it.
    Spot(Value),
}

type Answer = dyn Fn(&ViewContext<'_>, Picked) -> Vec<Edit> + Send + Sync;

/// Which entry of some tables is meant. It is answered from a list, or on the map.
#[derive(Clone)]
pub(crate) struct Question {
    pub tables: Vec<KeyPath>,
    /// Whether any position on the map will do too.
    pub takes_spot: bool,
    /// An entry that is not offered.
    except: Option<KeyPath>,
    answer: Arc<Answer>,
}

impl Question {
    pub(crate) fn new(
        tables: impl IntoIterator<Item = KeyPath>,
        answer: impl Fn(&ViewContext<'_>, Picked) -> Vec<Edit> + Send + Sync + 'static,
    ) -> Self {
        Self {
            tables: tables.into_iter().collect(),
            takes_spot: false,
            except: None,
            answer: Arc::new(answer),
        }
    }

    /// One that only an entry answers.
    pub(crate) fn of_entries(
        tables: impl IntoIterator<Item = KeyPath>,
        answer: impl Fn(&ViewContext<'_>, &KeyPath) -> Vec<Edit> + Send + Sync + 'static,
    ) -> Self {
        Self::new(tables, move |cx, picked| match picked {
            Picked::Entry(entry) => answer(cx, &entry),
            Picked::Spot(_) => Vec::new(),
        })
    }

    pub(crate) fn for_reference(cx: &ViewContext<'_>, path: &KeyPath) -> Self {
        Self::for_one_of(cx, vec![path.clone()], Vec::new())
    }

    /// The answer goes to whichever of the references at `paths` can hold it, and the others are
    /// cleared. The edits in `also` are made with it.
    pub(crate) fn for_one_of(cx: &ViewContext<'_>, paths: Vec<KeyPath>, also: Vec<Edit>) -> Self {
        let tables = paths.iter().map(|path| cx.field(path).refers_to.clone());
        let tables = Vec::from_iter(tables.flatten());
        // No event can wait for itself.
        let except = paths.first().and_then(|path| {
            let id = SCENARIO.events.steps_below(path)?.first()?.name()?;
            Some(SCENARIO.events.key(id))
        });
        let question = Self::of_entries(tables, move |cx, entry| {
            let (fitting, others): (Vec<_>, Vec<_>) = (paths.iter().cloned())
                .partition(|path| cx.field(path).refers_to == entry.parent());
            let set = fitting
                .into_iter()
                .map(|path| Edit::set(path, id_of(entry)));
            let cleared = others.into_iter().map(Edit::Remove);
            set.chain(cleared).chain(also.clone()).collect()
        });
        Self { except, ..question }
    }

    /// What is asked for: "unit or formation".
    pub(crate) fn noun(&self) -> String {
        Vec::from_iter(self.tables.iter().map(singular)).join(" or ")
    }

    pub(crate) fn answer(&self, cx: &ViewContext<'_>, picked: Picked) {
        cx.edit(format!("Choose {}", self.noun()), (self.answer)(cx, picked));
    }

    /// The question that waits for a click on the map. Any edit withdraws it.
    pub(crate) fn on_map(egui: &egui::Context, cx: &ViewContext<'_>) -> Option<Self> {
        let (question, revision) = egui.data(|data| data.get_temp::<(Self, u64)>(on_map_id()))?;
        (revision == cx.document.revision()).then_some(question)
    }

    pub(crate) fn withdraw(egui: &egui::Context) {
        egui.data_mut(|data| data.remove::<(Self, u64)>(on_map_id()));
    }

    fn show(&self, ui: &mut Ui, cx: &ViewContext<'_>, search: &mut String) {
        let is_drawn = |table: &KeyPath| ON_MAP.iter().any(|drawn| drawn.path() == *table);
        let count: usize = (self.tables.iter())
            .map(|table| cx.entries(table).take(MOST_LISTED).count())
            .sum();
        let has_answer = self.takes_spot || count > 0 && self.tables.iter().any(is_drawn);
        if has_answer && cx.scenario().is_some() && row(ui, "Click it on the map…", "") {
            let asked = (self.clone(), cx.document.revision());
            ui.data_mut(|data| data.insert_temp(on_map_id(), asked));
            ui.close();
        }
        if count > 10 {
            search_row(ui, search);
        }
        let sought = search.trim().to_lowercase();
        scrolling(ui, |ui| {
            for table in &self.tables {
                caption(ui, &label(last_name(table)));
                let names = cx
                    .entries(table)
                    .map(|(id, entry)| (id, name_of(id, entry)));
                let mut found = names
                    .filter(|(_, name)| name.to_lowercase().contains(&sought))
                    .map(|(id, name)| (table.key(id), name))
                    .filter(|(entry, _)| Some(entry) != self.except.as_ref())
                    .peekable();
                if found.peek().is_none() {
                    ui.weak("There are none.");
                }
                for (entry, name) in found.by_ref().take(MOST_LISTED) {
                    if row(ui, name, side_of(cx, &entry).unwrap_or_default()) {
                        self.answer(cx, Picked::Entry(entry));
                        ui.close();
                    }
                }
                if found.next().is_some() {
                    ui.weak("Search for the rest.");
                }
            }
        });
    }
}

/// The side of a unit or a formation, since both sides may have a "Left wing".
fn side_of<'a>(cx: &ViewContext<'a>, entry: &KeyPath) -> Option<&'a str> {
    let world = cx.world()?;
    let side = match FORCES.units.id_at(entry) {
        Some(id) => world.units[world.unit_named(id)?].side,
        None => world.formations[world.formation_named(FORCES.formations.id_at(entry)?)?].side,
    };
    Some(&world.sides[side].name)
}

fn on_map_id() -> Id {
    Id::unique("question on the map")
}

/// A row of a menu: its words, and what a click on it leads to.
pub(crate) enum Offer {
    Edits(String, Vec<Edit>),
    Question(String, Question),
    /// A list of keys, of which one goes into the table or list at the path.
    Key(String, Scope, KeyPath),
}

impl Offer {
    pub(crate) fn edits(text: &str, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self::Edits(text.to_owned(), edits.into_iter().collect())
    }

    pub(crate) fn set(text: &str, path: KeyPath, value: impl Into<Value>) -> Self {
        Self::edits(text, [Edit::set(path, value)])
    }

    pub(crate) fn question(text: &str, question: Question) -> Self {
        Self::Question(text.to_owned(), question)
    }
}

/// How far the user has gone in a menu that is open.
#[derive(Clone, Default)]
pub(super) struct Browsing {
    /// The offer whose own list is shown.
    offer: Option<usize>,
    /// The table whose keys are listed.
    pub table: KeyPath,
    pub search: String,
}

fn open(button: &Response, content: impl FnOnce(&mut Ui, &mut Browsing)) {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        let id = button.id.with("browsing");
        let kept = ui.data(|data| data.get_temp::<Browsing>(id));
        let mut browsing = kept.filter(|_| !button.clicked()).unwrap_or_default();
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui, &mut browsing);
        ui.data_mut(|data| data.insert_temp(id, browsing));
    });
}

pub(super) fn open_question(button: &Response, cx: &ViewContext<'_>, question: &Question) {
    open(button, |ui, browsing| {
        question.show(ui, cx, &mut browsing.search)
    });
}

/// `step` is what undo calls the edits.
pub(super) fn open_offers(button: &Response, cx: &ViewContext<'_>, step: &str, offers: &[Offer]) {
    open(button, |ui, browsing| {
        let only = (offers.len() == 1).then_some(0);
        match browsing.offer.or(only).and_then(|index| offers.get(index)) {
            Some(Offer::Question(_, question)) => question.show(ui, cx, &mut browsing.search),
            Some(Offer::Key(_, scope, into)) => keys::show(ui, cx, *scope, into, browsing),
            _ => scrolling(ui, |ui| {
                for (index, offer) in offers.iter().enumerate() {
                    match offer {
                        Offer::Edits(text, edits) => {
                            if row(ui, text, "") {
                                cx.edit(step, edits.clone());
                                ui.close();
                            }
                        }
                        Offer::Question(text, _) | Offer::Key(text, ..) => {
                            if row(ui, text, "▸") {
                                browsing.offer = Some(index);
                            }
                        }
                    }
                }
            }),
        }
    });
}

/// A button such as "+ Clause", which lists what can be added.
pub(crate) fn add_button(
    ui: &mut Ui,
    cx: &ViewContext<'_>,
    text: &str,
    name: &str,
    offers: &[Offer],
) {
    ui.push_id(name, |ui| {
        let button = ui.add(Button::new(text).wrap_mode(TextWrapMode::Extend));
        open_offers(&button.accessible_name(name), cx, name, offers);
    });
}

pub(super) fn row(ui: &mut Ui, text: &str, note: &str) -> bool {
    list_row(ui, false, text, RichText::new(note).weak()).clicked()
}

pub(super) fn search_row(ui: &mut Ui, search: &mut String) {
    let input = text_box(ui, search, f32::INFINITY, "Search", "Search the list");
    if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
        input.request_focus();
    }
}

pub(super) fn scrolling(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().max_height(HEIGHT);
    area.min_scrolled_height(HEIGHT).show(ui, content);
}
