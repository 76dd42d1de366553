//! The codes that stand for terrains in a hex map's rows.

use std::collections::BTreeSet;

use sandtable_document::Edit;
use sandtable_model::paths::MAP;
use serde_json::Value;

use super::hex_terrain::NONE;
use crate::ViewContext;

/// The legend, which grows when a terrain is first used.
pub(super) struct Legend {
    /// Each code and its terrain. Those from `written` on are new.
    codes: Vec<(String, String)>,
    written: usize,
}

impl Legend {
    pub(super) fn of(cx: &ViewContext<'_>) -> Self {
        let entries = cx.merged()[MAP.legend].as_object().into_iter().flatten();
        let id = |terrain: &Value| terrain.as_str().unwrap_or_default().to_owned();
        let codes = Vec::from_iter(entries.map(|(code, terrain)| (code.clone(), id(terrain))));
        Self {
            written: codes.len(),
            codes,
        }
    }

    pub(super) fn terrain(&self, code: &str) -> Option<&str> {
        self.codes
            .iter()
            .find(|(known, _)| known == code)
            .map(|(_, terrain)| terrain.as_str())
    }

    /// A terrain's code. A new one is as wide as the others, and from the terrain's own letters.
    pub(super) fn code(&mut self, terrain: &str) -> String {
        if let Some((code, _)) = self.codes.iter().find(|(_, known)| known == terrain) {
            return code.clone();
        }
        let taken: BTreeSet<&str> = self.codes.iter().map(|(code, _)| code.as_str()).collect();
        let width = taken
            .iter()
            .map(|code| code.chars().count())
            .max()
            .unwrap_or(1);
        let letters = if terrain == NONE { "-" } else { terrain }
            .chars()
            .filter(char::is_ascii_graphic);
        let stem: String = letters
            .clone()
            .cycle()
            .take(width.saturating_sub(1))
            .collect();
        let lasts = letters
            .skip(stem.len())
            .flat_map(|c| [c, c.to_ascii_uppercase()])
            .chain('a'..='z')
            .chain('A'..='Z');
        let mut codes = lasts
            .map(String::from)
            .chain((0..=taken.len()).map(|n| n.to_string()))
            .map(|last| format!("{stem}{last}"));
        let code = codes
            .find(|code| !taken.contains(code.as_str()))
            .unwrap_or_default();
        self.codes.push((code.clone(), terrain.to_owned()));
        code
    }

    pub(super) fn edits(mut self) -> impl Iterator<Item = Edit> {
        let added = self.codes.split_off(self.written).into_iter();
        added.map(|(code, terrain)| Edit::set(MAP.legend.key(code), terrain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_code_is_free_and_as_wide_as_the_others() {
        let legend = |code: &str| Legend {
            codes: vec![(code.to_owned(), "sand".to_owned())],
            written: 1,
        };
        assert_eq!(legend("s").code("sea"), "S");
        assert_eq!(legend("sa").code("sea"), "se");
        assert_eq!(legend("s").code(NONE), "-");
    }
}
