//! What each key of the source files may hold, for code that works on any key: forms, sheets,
//! renaming and print.
//!
//! The source types are the one definition. A [`Field`] is read from the schema that is derived
//! from them, so nothing outside this module and the validator needs to know JSON Schema.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use crate::schema::{self, HOUSE_NOTE};
use crate::{Key, KeyPath, TerrainKind};

/// The description of one value of the source files, and of all the values in it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field {
    /// What sort of value it is.
    pub kind: FieldKind,
    /// What it means, with a note if it is itself a house rule.
    pub description: String,
    /// The unit of a number, or of the numbers in a list.
    pub unit: Option<String>,
    /// The least that a number may be.
    pub least: Option<f64>,
    /// The most that a number may be.
    pub most: Option<f64>,
    /// Whether a number must be whole.
    pub is_whole: bool,
    /// How many items a list may have.
    pub length: RangeInclusive<usize>,
    /// What holds where no file sets it.
    pub default: Option<Value>,
    /// The words that it may be.
    pub choices: Vec<Choice>,
    /// The table whose ids it holds.
    pub refers_to: Option<KeyPath>,
    /// The table whose ids are its keys.
    pub keyed_by: Option<KeyPath>,
    /// Which sort of place on the board it is, if any.
    pub position: Option<PositionKind>,
    /// Whether it is a table whose keys are hexes.
    pub is_keyed_by_hex: bool,
    /// Whether a hex can stand anywhere in it.
    pub may_hold_hexes: bool,
    /// Whether it is, or is part of, a rule that is not the published game's.
    pub is_house_rule: bool,
    /// Whether it is a key of `rules` that no event may change.
    pub is_fixed: bool,
    /// Whether its value must fit that of another such key, so that two events may clash by them.
    pub is_tied: bool,
    /// Whether it is a condition within a condition, and so has the same keys.
    pub is_nested_condition: bool,
    /// Whether its table must have it once all layers are merged. No item of a list can be blank.
    pub is_required: bool,
    /// Whether it is one of the keys of which its table has just one, as `move` is in an order.
    pub is_verb: bool,
    for_kinds: Vec<String>,
    for_terrain: Option<TerrainKind>,
    keys: Vec<(String, Field)>,
    /// Each item of a list, or each entry of a table whose keys are ids.
    member: Option<Box<Field>>,
}

/// What sort of value a [`Field`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// True or false.
    Switch,
    /// A number.
    Number,
    /// One of some words.
    Choice,
    /// The id of an entry.
    Reference,
    /// A colour, as `#rrggbb`.
    Color,
    /// The name of a picture in the scenario's folder.
    Asset,
    /// Any other text.
    Text(TextKind),
    /// A fixed few numbers, such as a position.
    Numbers(usize),
    /// Any other list.
    List,
    /// A table whose keys are fixed.
    Table,
    /// A table whose keys are ids.
    Entries,
    /// A combat results table.
    ResultsTable,
    /// A table of values, each under the path of the key that it is for.
    Overrides,
    /// Nothing is known of it.
    Unknown,
}

/// What a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// A few words.
    Line,
    /// Paragraphs.
    Prose,
    /// Paragraphs in Markdown.
    Markdown,
    /// A day, as year-month-day.
    Date,
    /// A time of day.
    Clock,
}

/// How a place on the board is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PositionKind {
    /// `[x, y]`
    Point,
    /// `[column, row]` or, in a source file, the number that is printed on the hex.
    Hex,
    /// A location's id.
    Location,
}

/// One of the words that a [`Field`] may be.
#[derive(Debug)]
#[non_exhaustive]
pub struct Choice {
    /// As the files write it.
    pub word: String,
    /// What it means.
    pub description: Option<String>,
}

static UNKNOWN: Field = Field {
    kind: FieldKind::Unknown,
    description: String::new(),
    unit: None,
    least: None,
    most: None,
    is_whole: false,
    length: 0..=usize::MAX,
    default: None,
    choices: Vec::new(),
    refers_to: None,
    keyed_by: None,
    position: None,
    is_keyed_by_hex: false,
    may_hold_hexes: false,
    is_house_rule: false,
    is_fixed: false,
    is_tied: false,
    is_nested_condition: false,
    is_required: false,
    is_verb: false,
    for_kinds: Vec::new(),
    for_terrain: None,
    keys: Vec::new(),
    member: None,
};

impl Field {
    /// Stands for a key that the format does not have. It says nothing, and has nothing in it.
    pub fn unknown() -> &'static Self {
        &UNKNOWN
    }

    /// The description, without the note that it is a house rule.
    pub fn meaning(&self) -> &str {
        self.description.trim_end_matches(HOUSE_NOTE)
    }

    /// The range of a number, open at any end that has no limit.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.least.unwrap_or(f64::MIN)..=self.most.unwrap_or(f64::MAX)
    }

    /// Whether it may be given in a table whose `kind` is this, as in a card's effect.
    pub fn is_for_kind(&self, kind: Option<&str>) -> bool {
        self.for_kinds.is_empty() || self.for_kinds.iter().any(|own| Some(own.as_str()) == kind)
    }

    /// The key whose value is the kind of this table, if it has one.
    pub fn kind_key(&self) -> Option<&'static str> {
        ["kind", "do"]
            .into_iter()
            .find(|key| self.key(key).is_some())
    }

    /// The kind of a table that this describes: its verb, or what it has under its [`kind_key`](Self::kind_key).
    pub fn kind_of_table<'a>(&'a self, table: &'a Value) -> Option<&'a str> {
        let is_given = |key: &str| table.get(key).is_some_and(|value| value != false);
        let verb = self
            .keys()
            .find(|&(key, field)| field.is_verb && is_given(key));
        verb.map(|(key, _)| key).or_else(|| {
            let key = self.kind_key()?;
            table.get(key).or(self.key(key)?.default.as_ref())?.as_str()
        })
    }

    /// Whether this key means something in a table of some kind.
    pub fn applies(&self, key: &str, kind: Option<&str>) -> bool {
        let terrain = kind.and_then(|kind| TerrainKind::deserialize(&Value::from(kind)).ok());
        self.is_for_kind(kind)
            && (!self.is_verb || kind == Some(key))
            && terrain.is_none_or(|terrain| self.is_for_terrain(terrain))
    }

    /// Whether it has any effect in terrain of this kind.
    pub fn is_for_terrain(&self, kind: TerrainKind) -> bool {
        self.for_terrain.is_none_or(|own| own == kind)
    }

    /// The fixed keys of a table, in the order of the source type.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.keys.iter().map(|(key, field)| (key.as_str(), field))
    }

    /// One of the fixed keys of a table.
    pub fn key(&self, name: &str) -> Option<&Self> {
        self.keys()
            .find_map(|(key, field)| (key == name).then_some(field))
    }

    /// Each item of a list, or each entry of a table whose keys are ids. Otherwise it is unknown.
    pub fn member(&self) -> &Self {
        self.member.as_deref().unwrap_or(&UNKNOWN)
    }

    /// What a table holds under `name`, whether that is a fixed key or an id.
    pub fn below(&self, name: &str) -> Option<&Self> {
        match self.kind {
            FieldKind::Entries => self.member.as_deref(),
            _ => self.key(name),
        }
    }

    fn item(&self) -> Option<&Self> {
        (self.member.as_deref()).filter(|_| self.kind != FieldKind::Entries)
    }

    /// The field at `path` below this one.
    pub fn at(&self, path: &KeyPath) -> Option<&Self> {
        path.keys().iter().try_fold(self, |field, key| match key {
            Key::Name(name) => field.below(name),
            Key::Index(_) => field.item(),
        })
    }

    /// Whether this field, or any in it, passes a test.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let keys = self.keys().map(|(_, field)| field);
        test(self) || (keys.chain(self.member.as_deref())).any(|field| field.contains(test))
    }

    /// Calls `visit` with the path, field and value of `value` and of all that is known in it.
    pub fn walk<'f, 'v>(
        &'f self,
        value: &'v Value,
        visit: &mut dyn FnMut(&KeyPath, &'f Self, &'v Value),
    ) {
        self.walk_from(&KeyPath::default(), value, visit);
    }

    fn walk_from<'f, 'v>(
        &'f self,
        path: &KeyPath,
        value: &'v Value,
        visit: &mut dyn FnMut(&KeyPath, &'f Self, &'v Value),
    ) {
        visit(path, self, value);
        for (name, value) in value.as_object().into_iter().flatten() {
            if let Some(field) = self.below(name) {
                field.walk_from(&path.key(name), value, visit);
            }
        }
        if let (Some(items), Some(field)) = (value.as_array(), self.item()) {
            for (index, value) in items.iter().enumerate() {
                field.walk_from(&path.index(index), value, visit);
            }
        }
    }

    /// The first value that is out of its range or has no place in the format.
    ///
    /// The compiler validates with a full validator and explains each fault. This is the guard for
    /// packages, which are untrusted and must load without one; serde checks the rest.
    pub(crate) fn first_misfit(&self, value: &Value) -> Option<Vec<Key>> {
        let under = |key: Key, mut keys: Vec<Key>| {
            keys.insert(0, key);
            keys
        };
        match value {
            _ if self.kind == FieldKind::Overrides => None,
            Value::Number(number) => (!self.range().contains(&number.as_f64()?)).then(Vec::new),
            Value::Array(items) if !self.length.contains(&items.len()) => Some(Vec::new()),
            Value::Array(items) => {
                let field = self.item()?;
                items.iter().enumerate().find_map(|(index, item)| {
                    Some(under(Key::Index(index), field.first_misfit(item)?))
                })
            }
            Value::Object(table) => table.iter().find_map(|(name, value)| {
                let field = self.below(name);
                let keys = field.map_or(Some(Vec::new()), |field| field.first_misfit(value))?;
                Some(under(Key::Name(name.clone()), keys))
            }),
            _ => None,
        }
    }

    /// Reads a schema that still has its unpublished keywords.
    pub(crate) fn read(schema: &Value, is_required: bool) -> Self {
        // A schema has a few of the many keywords, so to look through them is quicker than to hash each.
        let keywords = Vec::from_iter(schema.as_object().into_iter().flatten());
        let get = |name: &str| Some(keywords.iter().find(|(key, _)| *key == name)?.1);
        let keyword = |name: &str| get(name).unwrap_or(&Value::Null);
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let list = |name: &str| keyword(name).as_array().into_iter().flatten();
        let count = |name: &str| keyword(name).as_u64().map(|count| count as usize);
        let table = |published: &str, unpublished: &str| {
            let path = get(published).or(get(unpublished))?;
            Some(KeyPath::of(path.as_str()?.split('.')))
        };
        let keys = schema::properties(schema).map(|(key, below)| {
            let is_required = list("required").any(|required| required == key);
            (key.to_owned(), Self::read(below, is_required))
        });
        let choices = list("enum").enumerate().map(|(index, word)| Choice {
            word: text(word).unwrap_or_default(),
            description: text(&keyword("x-enum-descriptions")[index]),
        });
        let member = get("items").or(get("additionalProperties"));
        let member = member.filter(|member| member.is_object());
        let mut field = Self {
            kind: FieldKind::Unknown,
            description: text(keyword("description")).unwrap_or_default(),
            unit: text(keyword("x-unit")),
            least: keyword("minimum").as_f64(),
            most: keyword("maximum").as_f64(),
            is_whole: keyword("type") == "integer",
            length: count("minItems").unwrap_or(0)..=count("maxItems").unwrap_or(usize::MAX),
            default: get("default").cloned(),
            choices: choices.collect(),
            refers_to: table("x-ref", "own-ref"),
            keyed_by: table("x-key-ref", "own-key-ref"),
            position: (get("x-position")).and_then(|kind| Deserialize::deserialize(kind).ok()),
            is_keyed_by_hex: keyword("own-hex-keys") == true,
            may_hold_hexes: false,
            is_house_rule: keyword("x-house") == true,
            is_fixed: keyword("x-fixed") == true,
            is_tied: keyword("own-tied") == true,
            is_nested_condition: keyword("format") == "condition",
            is_required,
            is_verb: keyword("own-verb") == true,
            for_kinds: list("x-for-kinds")
                .chain(list("own-for"))
                .filter_map(text)
                .collect(),
            for_terrain: (get("own-terrain")).and_then(|kind| Deserialize::deserialize(kind).ok()),
            keys: keys.collect(),
            member: member.map(|member| Box::new(Self::read(member, keyword("type") == "array"))),
        };
        // A key that takes one value or a list of them is known by the one.
        let json_type = keyword("type").as_str().or(keyword("type")[0].as_str());
        field.kind = field.kind_of(json_type, keyword("format").as_str());
        field.may_hold_hexes = field.position == Some(PositionKind::Hex)
            || field.is_keyed_by_hex
            || field.kind == FieldKind::Overrides
            || field.member().may_hold_hexes
            || field.keys().any(|(_, below)| below.may_hold_hexes);
        field
    }

    fn kind_of(&self, json_type: Option<&str>, format: Option<&str>) -> FieldKind {
        match (json_type.unwrap_or_default(), format.unwrap_or_default()) {
            _ if !self.choices.is_empty() => FieldKind::Choice,
            _ if self.refers_to.is_some() => FieldKind::Reference,
            (_, "results-table") => FieldKind::ResultsTable,
            (_, "color") => FieldKind::Color,
            (_, "asset") => FieldKind::Asset,
            (_, "multiline") => FieldKind::Text(TextKind::Prose),
            (_, "markdown") => FieldKind::Text(TextKind::Markdown),
            (_, "overrides") => FieldKind::Overrides,
            (_, "date") => FieldKind::Text(TextKind::Date),
            (_, "clock") => FieldKind::Text(TextKind::Clock),
            ("string", _) => FieldKind::Text(TextKind::Line),
            ("boolean", _) => FieldKind::Switch,
            ("integer" | "number", _) => FieldKind::Number,
            ("array", _) => match (self.member().kind, *self.length.end()) {
                (FieldKind::Number, count @ 1..=4) if count == *self.length.start() => {
                    FieldKind::Numbers(count)
                }
                _ => FieldKind::List,
            },
            ("object", _) if self.member.is_some() => FieldKind::Entries,
            ("object", _) => FieldKind::Table,
            _ => FieldKind::Unknown,
        }
    }
}
