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
const SPARE: [&str; 8] = [
    "copy", "copie", "kopie", "copia", "backup", "old", "draft", "template",
];

impl Book<'_> {
    /// The tabs that were asked for, or else the one most like an order of battle with its fellows.
    pub(super) fn choose(mut self) -> Result<Sheet, ImportError> {
        let asked = self.options.sheets.iter().map(|name| self.page_named(name));
        let mut chosen = asked.collect::<Result<HashSet<_>, _>>()?;
        let first = chosen.iter().min().copied();
        let first = first.map_or_else(|| self.best_page(), Ok)?;
        let fellows = self.fellows(first);
        let has_tab_column = chosen.len().max(fellows.len()) > 1;
        if chosen.is_empty() {
            chosen.extend(fellows);
        }
        let mut pages = Vec::new();
        for (index, (tab, _, page)) in self.pages.into_iter().enumerate() {
            if chosen.contains(&index) {
                self.tabs[tab].is_read = true;
                pages.push(page);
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
        let best = (0..self.pages.len()).rev().max_by_key(|&index| {
            let (_, likeness, page) = &self.pages[index];
            let is_table = likeness.known > 1 && !page.rows.is_empty();
            (is_table, !is_spare(&page.name), *likeness)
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

    /// A page, and the others of its order of battle.
    fn fellows(&self, first: usize) -> Vec<usize> {
        let (.., model) = &self.pages[first];
        let (words, mut sides) = (self.known_headers(model), self.sides(model));
        let mut fellows = vec![first];
        for (index, (.., page)) in self.pages.iter().enumerate() {
            let others = self.known_headers(page);
            let shared = words.intersection(&others).count();
            let is_alike = shared > 0 && shared * 4 >= words.union(&others).count() * 3;
            let is_part = !page.rows.is_empty() && !is_spare(&page.name) && !is_spare(&model.name);
            if index != first && is_alike && is_part {
                let own = self.sides(page);
                if own.is_disjoint(&sides) && own.is_empty() == sides.is_empty() {
                    sides.extend(own);
                    fellows.push(index);
                }
            }
        }
        fellows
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

/// "Old draft", or Excel's "Forces (2)", or LibreOffice's "Forces_2".
fn is_spare(name: &str) -> bool {
    let stem = name.trim_end_matches(')');
    let unnumbered = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = unnumbered != stem && stem.len() - unnumbered.len() < 3;
    let is_later = is_numbered && unnumbered.ends_with(['(', '_']) && !stem.ends_with("_1");
    let words = folded(name);
    is_later
        || words
            .split(' ')
            .any(|word| SPARE.contains(&&*squeezed(word)))
}
