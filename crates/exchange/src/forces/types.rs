//! Finds each unit's type among the scenario's, or makes one.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::iter::successors;

use sandtable_document::{Document, Edit};
use sandtable_model::paths::{ENTRY, RULES, UNIT_TYPE};
use serde_json::json;

use crate::catalogue::{Catalogue, entries, name_of};
use crate::names::folded;

const INFANTRY: &str = "infantry";

/// Each arm's symbol, and the parts of a type's name that tell it. The first that is found counts.
#[rustfmt::skip]
const ARMS: [(&str, &[&str]); 14] = [
    ("headquarters", &["hq", "headquarter"]),
    ("anti-tank", &["anti tank", "antitank", "panzerjager", "tank destroy"]),
    ("air-defense", &["anti air", "antiair", "flak", "air def"]),
    (INFANTRY, &["machine gun"]),
    ("artillery", &["artiller", "batter", "gun", "cannon", "howitzer"]),
    ("reconnaissance", &["recon", "recce", "armored car", "armoured car"]),
    ("mechanized", &["panzergren", "panzer gren", "mechani", "armored inf", "armoured inf"]),
    ("motorized", &["motor", "lorried"]),
    ("mounted-infantry", &["mounted inf", "mounted rifle", "dragoon"]),
    ("cavalry", &["caval", "horse", "hussar", "lancer", "cuirass", "kurass", "uhlan", "cossack"]),
    ("armor", &["armor", "armour", "tank", "panzer"]),
    ("light-infantry", &["light inf", "skirmish", "sharpshoot"]),
    ("engineer", &["engineer", "sapper", "pioneer"]),
    (INFANTRY, &["infant", "foot"]),
];

/// Parts of names that stand for the words of a type.
const SYNONYMS: [(&str, &str); 2] = [("cuirass", "heavy cavalry"), ("kurass", "heavy cavalry")];

/// The symbol of the arm that a folded name tells.
fn arm_of(words: &str) -> Option<&'static str> {
    let is_named = |(_, parts): &&(_, &[&str])| parts.iter().any(|part| words.contains(part));
    ARMS.iter().find(is_named).map(|&(symbol, _)| symbol)
}

/// The arm that is most like another, for a rule system that lacks that one.
fn next_of_kin(symbol: &str) -> Option<&'static str> {
    match symbol {
        "anti-tank" | "air-defense" => Some("artillery"),
        "reconnaissance" | "mounted-infantry" => Some("cavalry"),
        "mechanized" => Some("motorized"),
        "motorized" | "light-infantry" | "engineer" => Some(INFANTRY),
        _ => None,
    }
}

pub(super) struct Types<'d> {
    catalogue: Catalogue<'d>,
    pub(super) edits: Vec<Edit>,
    /// A phrase for each new type.
    pub(super) made: Vec<String>,
}

impl<'d> Types<'d> {
    pub(super) fn new(document: &'d Document) -> Self {
        let catalogue = Catalogue::new(document, RULES.types.path());
        Self {
            catalogue,
            edits: Vec::new(),
            made: Vec::new(),
        }
    }

    /// The id of the type called `name`. With `keep_id`, a new type has that name for its id.
    pub(super) fn named(&mut self, name: &str, keep_id: bool) -> String {
        self.catalogue
            .find(name)
            .unwrap_or_else(|| self.make(name, arm_of(&folded(name)), keep_id))
    }

    /// The id of a type for a unit that names none: the first that shows its symbol.
    pub(super) fn showing(&mut self, symbol: Option<&str>) -> String {
        let symbol = symbol.unwrap_or(INFANTRY);
        let found = self.first_with(symbol).map(str::to_owned);
        let found = found.or_else(|| self.catalogue.find(symbol));
        found.unwrap_or_else(|| self.make(symbol, Some(symbol), true))
    }

    fn first_with(&self, symbol: &str) -> Option<&'d str> {
        let mut types = entries(self.catalogue.existing);
        types
            .find(|(_, entry)| entry[UNIT_TYPE.symbol] == symbol)
            .map(|(id, _)| id)
    }

    /// The symbol that a type shows: its own, or that of a type that it is like.
    fn symbol_of(&self, id: &'d str) -> Option<&'d str> {
        let types = self.catalogue.existing;
        let likes = successors(Some(&types[id]), |entry| {
            types.get(entry[UNIT_TYPE.like].as_str()?)
        });
        // The files may have a circle of types.
        let mut likes = likes.take(entries(types).count());
        likes.find_map(|entry| entry[UNIT_TYPE.symbol].as_str())
    }

    /// The type whose whole name is the most of `name`, as "militia" is of "Virginia Militia".
    /// If the arm is known, it is a type of that arm.
    fn named_within(&self, name: &str, symbol: Option<&str>) -> Option<&'d str> {
        let name = folded(name);
        let meant = SYNONYMS.iter().filter(|(part, _)| name.contains(part));
        let words = meant.map(|&(_, words)| words).chain([name.as_str()]);
        let singular = |word: &str| word.trim_end_matches('s').to_owned();
        let words = BTreeSet::from_iter(words.flat_map(|words| words.split(' ')).map(singular));
        let within = entries(self.catalogue.existing).filter_map(|(id, entry)| {
            let own = Vec::from_iter(folded(name_of(id, entry)).split(' ').map(singular));
            (own.iter().all(|word| words.contains(word))
                && (symbol.is_none() || symbol == self.symbol_of(id)))
            .then_some((id, own.len()))
        });
        within
            .min_by_key(|&(_, length)| Reverse(length))
            .map(|(id, _)| id)
    }

    fn make(&mut self, name: &str, symbol: Option<&str>, keep_id: bool) -> String {
        let id = if keep_id {
            self.catalogue.insert(name, name);
            name.to_owned()
        } else {
            self.catalogue.add(name, None)
        };
        let mut arms = successors(symbol, |symbol| next_of_kin(symbol));
        let like = (self.named_within(name, symbol))
            .or_else(|| arms.find_map(|symbol| self.first_with(symbol)));
        let phrase = match (like, symbol) {
            (Some(like), _) => format!("{id} (like {like})"),
            (None, Some(_)) => id.clone(),
            (None, None) => format!("{id} (its arm is not known)"),
        };
        let symbol = symbol.filter(|symbol| self.first_with(symbol).is_none());
        let entry = json!({ ENTRY.name: name, UNIT_TYPE.like: like, UNIT_TYPE.symbol: symbol });
        self.edits
            .push(Edit::Set(self.catalogue.path.key(&id), entry));
        self.made.push(phrase);
        id
    }
}
