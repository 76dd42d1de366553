//! Finds each unit's type among the scenario's, or makes one.

use sandtable_document::{Document, Edit};
use sandtable_model::paths::{ENTRY, RULES, UNIT_TYPE};
use serde_json::json;

use crate::catalogue::{Catalogue, entries};
use crate::names::folded;

const INFANTRY: &str = "infantry";

/// Each arm's symbol, and the parts of a type's name that tell it. The first that is found counts.
#[rustfmt::skip]
const ARMS: [(&str, &[&str]); 13] = [
    ("anti-tank", &["anti tank", "antitank", "panzerjager", "tank destroy"]),
    ("air-defense", &["anti air", "antiair", "flak", "air def"]),
    (INFANTRY, &["machine gun"]),
    ("artillery", &["artiller", "batter", "gun", "cannon", "howitzer"]),
    ("reconnaissance", &["recon", "recce", "armored car", "armoured car"]),
    ("mechanized", &["panzergren", "panzer gren", "mechani", "armored inf", "armoured inf"]),
    ("motorized", &["motor", "lorried"]),
    ("mounted-infantry", &["mounted inf", "mounted rifle", "dragoon"]),
    ("cavalry", &["caval", "horse", "hussar", "lancer", "cuirass", "uhlan", "cossack"]),
    ("armor", &["armor", "armour", "tank", "panzer"]),
    ("light-infantry", &["light inf", "skirmish", "sharpshoot"]),
    ("engineer", &["engineer", "sapper", "pioneer"]),
    (INFANTRY, &["infant", "foot"]),
];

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
        self.catalogue.find(name).unwrap_or_else(|| {
            let words = folded(name);
            let is_named =
                |(_, parts): &&(_, &[&str])| parts.iter().any(|part| words.contains(part));
            let symbol = ARMS.iter().find(is_named).map(|&(symbol, _)| symbol);
            self.make(name, symbol, keep_id)
        })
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

    fn make(&mut self, name: &str, symbol: Option<&str>, keep_id: bool) -> String {
        let id = if keep_id {
            self.catalogue.insert(name, name);
            name.to_owned()
        } else {
            self.catalogue.add(name, None)
        };
        let mut arms = std::iter::successors(symbol, |symbol| next_of_kin(symbol));
        let like = arms.find_map(|symbol| self.first_with(symbol));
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
