//! Chooses the tabs of a workbook that are read.
//!
//! Tabs with much the same columns are *alike*. Unless they share a side, or one is a spare copy,
//! they are the parts of one order of battle.

use std::collections::HashSet;

use super::Book;
use crate::ImportError;
use crate::names::{folded, squeezed};
use crate::sheet::page::Page;
use crate::sheet::{Role, Sheet};

/// Words that people and spreadsheets put in the name of a spare copy.
const SPARE: [&str; 6] = ["copy", "copie", "kopie", "copia", "backup", "template"];
/// Those that may also start the name of a force, such as the Old Guard.
const MAYBE_SPARE: [&str; 2] = ["old", "draft"];
/// Words for a sheet itself, which name no force.
const PAPERWORK: &str =
    "version v sheet data list table figures numbers forces units oob orbat order of battle";

impl Book<'_> {
    /// The tabs that were asked for, or else the one most like an order of battle with its fellows.
    pub(super) fn choose(mut self) -> Result<Sheet, ImportError> {
        let asked = self.options.sheets.iter().map(|name| self.page_named(name));
        let mut chosen = asked.collect::<Result<HashSet<_>, _>>()?;
        let first = chosen.iter().min().copied();
        let first = first.map_or_else(|| self.best_page(), Ok)?;
        let reasons = self.reasons_to_leave(first);
        let fellows = || (0..reasons.len()).filter(|&index| reasons[index].is_none());
        let has_tab_column = chosen.len().max(fellows().count()) > 1;
        let is_asked = !chosen.is_empty();
        if !is_asked {
            chosen.extend(fellows());
        }
        let mut pages = Vec::new();
        for (index, (tab, _, page)) in self.pages.into_iter().enumerate() {
            if chosen.contains(&index) {
                self.tabs[tab].is_read = true;
                pages.push(page);
            } else {
                let reason = reasons[index].as_deref().filter(|_| !is_asked);
                self.tabs[tab].why_unread = reason.unwrap_or("not asked for").to_owned();
            }
        }
        Ok(Sheet {
            tabs: self.tabs,
            ..Sheet::of(pages, has_tab_column)
        })
    }

    fn page_named(&self, asked: &str) -> Result<usize, ImportError> {
        let names = || self.tabs.iter().map(|tab| tab.name.as_str());
        let exact = names().position(|name| name == asked);
        let tab = exact.or_else(|| names().position(|name| folded(name) == folded(asked)));
        let tab = tab.ok_or_else(|| ImportError::no_such("sheet", asked, names()))?;
        let found = self.pages.iter().position(|(other, ..)| *other == tab);
        found.ok_or_else(|| ImportError::content(format!("the sheet `{asked}` is empty")))
    }

    fn best_page(&self) -> Result<usize, ImportError> {
        let names = self.folded_names();
        let best = (0..self.pages.len()).rev().max_by_key(|&index| {
            let (_, likeness, page) = &self.pages[index];
            let is_table = likeness.known > 1 && !page.rows.is_empty();
            (is_table, !is_spare(&page.name, &names), *likeness)
        });
        best.ok_or_else(|| match self.tabs.iter().find(|tab| tab.is_hidden) {
            Some(tab) => ImportError::content(format_args!(
                "the file is empty but for the hidden sheet `{}`, which is read only if it is \
                 asked for by name",
                tab.name
            )),
            None => ImportError::content("the file is empty"),
        })
    }

    fn folded_names(&self) -> HashSet<String> {
        self.tabs.iter().map(|tab| folded(&tab.name)).collect()
    }

    /// For each page, why it is no part of the order of battle that is on the page `first`.
    fn reasons_to_leave(&self, first: usize) -> Vec<Option<String>> {
        let (.., model) = &self.pages[first];
        let (words, mut sides) = (self.known_headers(model), self.sides(model));
        let names = self.folded_names();
        let mut reason = |page: &Page| {
            let (others, own) = (self.known_headers(page), self.sides(page));
            let shared = words.intersection(&others).count();
            let is_alike = shared > 0 && shared * 4 >= words.union(&others).count() * 3;
            Some(if page.rows.is_empty() {
                "with no table".to_owned()
            } else if is_spare(&page.name, &names) {
                "named like a spare copy".to_owned()
            } else if !is_alike || own.is_empty() != sides.is_empty() {
                format!("with other columns than {}", model.name)
            } else if is_spare(&model.name, &names) {
                format!("not read with the spare copy {}", model.name)
            } else if !own.is_disjoint(&sides) {
                "with a side that another sheet gives".to_owned()
            } else {
                sides.extend(own);
                return None;
            })
        };
        let pages = self.pages.iter().enumerate();
        pages
            .map(|(index, (.., page))| if index == first { None } else { reason(page) })
            .collect()
    }

    fn known_headers(&self, page: &Page) -> HashSet<String> {
        let words = page.headers.iter().map(|(_, header)| squeezed(header));
        words.filter(|word| self.vocabulary.has(word)).collect()
    }

    /// What its column of sides holds.
    fn sides(&self, page: &Page) -> HashSet<String> {
        let usual = Role::Side.to_string();
        let mut asked = self.options.columns.iter();
        let asked = asked.find(|(field, _)| squeezed(field) == usual);
        let header = asked.map_or(usual, |(_, header)| squeezed(header));
        let mut headers = page.headers.iter();
        let Some((place, _)) = headers.find(|(_, other)| squeezed(other) == header) else {
            return HashSet::new();
        };
        let sides = page.rows.iter().map(|row| folded(row.text(*place)));
        sides.filter(|side| !side.is_empty()).collect()
    }
}

/// "Old draft", or Excel's "Forces (2)", or LibreOffice's "Forces_2". `tabs` are the folded names of
/// all: "Old Red" is a copy only beside "Red".
fn is_spare(name: &str, tabs: &HashSet<String>) -> bool {
    let stem = name.trim_end_matches(')');
    let unnumbered = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = unnumbered != stem && stem.len() - unnumbered.len() < 3;
    let is_later = is_numbered && unnumbered.ends_with(['(', '_']) && !stem.ends_with("_1");
    let name = folded(name);
    let has_among = |text: &str, words: &[&str]| {
        text.split(' ')
            .any(|word| words.contains(&&*squeezed(word)))
    };
    let is_paperwork = |word: &str| {
        let letters = word.trim_matches(|letter: char| !letter.is_alphabetic());
        letters.is_empty() || PAPERWORK.split(' ').any(|other| other == letters)
    };
    let (start, rest) = name.split_once(' ').unwrap_or((&name, ""));
    let end = name.rsplit(' ').find(|word| !is_paperwork(word));
    is_later
        || has_among(&name, &SPARE)
        || end.is_some_and(|word| has_among(word, &MAYBE_SPARE))
        || (has_among(start, &MAYBE_SPARE) && tabs.contains(rest))
}
