//! Reads each row of a sheet by the roles of its columns.

use sandtable_document::Document;
use sandtable_model::KeyPath;
use serde_json::{Value, json};

use super::cell::{CellReader, is_no_value};
use super::{Field, Role, Row, Sheet, asides, guard, number};
use crate::names::on_one_line;
use crate::options::Renames;
use crate::{BadCell, ImportError, Kind};

/// The keys that say where a unit stands, which a blank cell never clears.
const PLACING: [&str; 2] = ["at", "facing"];

/// The records of a sheet, with what is needed to put them in a tree.
pub(super) struct Table<'s> {
    pub(super) records: Vec<Record<'s>>,
    /// The header of each level, highest first.
    pub(super) levels: Vec<&'s str>,
    pub(super) side_header: &'s str,
    pub(super) has_names: bool,
    pub(super) is_own: bool,
    pub(super) skipped: Vec<(usize, &'static str)>,
}

/// One row.
#[derive(Default)]
pub(super) struct Record<'s> {
    pub(super) row: usize,
    pub(super) kind: Option<Kind>,
    pub(super) id: Option<String>,
    pub(super) name: Option<String>,
    pub(super) side: Option<String>,
    pub(super) parent: Option<String>,
    pub(super) levels: Vec<Option<String>>,
    pub(super) unit_type: Option<String>,
    /// Each with the field that it came by. `null` clears the key.
    pub(super) values: Vec<(&'s Field, KeyPath, Value)>,
}

impl Record<'_> {
    /// Whether it says anything of its own, beyond where it stands.
    pub(super) fn has_substance(&self) -> bool {
        let texts = [&self.id, &self.name, &self.unit_type];
        texts.iter().any(|it| it.is_some()) || self.values.iter().any(|(.., it)| !it.is_null())
    }
}

pub(super) fn read<'s>(
    sheet: &'s Sheet,
    roles: &'s [Role],
    fields: &'s [Field],
    document: &Document,
    renames: &Renames<'_>,
) -> Result<Table<'s>, ImportError> {
    let has = |role: Role| roles.contains(&role);
    let levels = roles
        .iter()
        .enumerate()
        .filter_map(|(column, role)| match role {
            Role::Level(level) => Some((*level, column)),
            _ => None,
        });
    let mut levels: Vec<_> = levels.collect();
    levels.sort_unstable();
    if !levels.is_empty() && has(Role::Parent) {
        let both = "formations come from levels or from a parent column, not from both";
        return Err(ImportError::Conflict(both.to_owned()));
    }
    if !has(Role::Name) && !has(Role::Id) && levels.is_empty() {
        return Err(ImportError::NoNames(sheet.headers.clone()));
    }
    let field = |role: &Role| {
        let name = match role {
            Role::Field(name) => name,
            Role::X | Role::Y => "at",
            _ => return None,
        };
        fields.iter().find(|field| field.name == name)
    };
    let fields: Vec<_> = roles.iter().map(field).collect();
    let mut reader = RowReader {
        cells: CellReader::new(document, shown_mark(sheet, &fields), sheet.decimal_mark),
        sheet,
        roles,
        fields,
        levels: levels.into_iter().map(|(_, column)| column).collect(),
        renames,
        is_own: has(Role::Kind) && has(Role::Id),
        faults: Vec::new(),
    };
    let side = roles.iter().position(|role| *role == Role::Side);
    let mut table = Table {
        records: Vec::with_capacity(sheet.rows.len()),
        levels: reader
            .levels
            .iter()
            .map(|&it| &*sheet.headers[it])
            .collect(),
        side_header: side.map_or("", |it| &sheet.headers[it]),
        has_names: has(Role::Name),
        is_own: reader.is_own,
        skipped: Vec::new(),
    };
    for row in &sheet.rows {
        match asides::reason_to_skip(row, roles, reader.is_own) {
            Some(why) => table.skipped.push((row.number, why)),
            None => table.records.push(reader.read(row)),
        }
    }
    if reader.faults.is_empty() {
        Ok(table)
    } else {
        Err(ImportError::Cells(reader.faults))
    }
}

/// The decimal mark of the sheet's numbers, if any shows it and none shows the other.
fn shown_mark(sheet: &Sheet, fields: &[Option<&Field>]) -> Option<char> {
    let is_numeric = |field: &Field| {
        matches!(
            field.schemas[0].1["type"].as_str(),
            Some("number" | "integer")
        )
    };
    let numeric = (0..fields.len()).filter(|&it| fields[it].is_some_and(is_numeric));
    let mut marks = numeric
        .flat_map(|it| sheet.values(it))
        .filter_map(number::decimal_mark);
    marks
        .next()
        .filter(|&first| marks.all(|mark| mark == first))
}

struct RowReader<'s, 'a> {
    sheet: &'s Sheet,
    roles: &'s [Role],
    /// The field of each column that feeds one.
    fields: Vec<Option<&'s Field>>,
    /// The columns of the levels, highest first.
    levels: Vec<usize>,
    renames: &'a Renames<'a>,
    cells: CellReader<'a>,
    is_own: bool,
    faults: Vec<BadCell>,
}

impl<'s> RowReader<'s, '_> {
    /// A cell's text after renaming, unless that is blank.
    fn text(&self, row: &Row, column: usize) -> Option<String> {
        let (cell, role) = (&row.cells[column], &self.roles[column]);
        if let Some(text) = guard::behind(cell).filter(|_| self.is_own) {
            return Some(text.to_owned());
        }
        let cell = Some(cell.trim()).filter(|cell| !cell.is_empty())?;
        let is_label = matches!(role, Role::Side | Role::Level(_) | Role::Parent | Role::Id);
        let ordinal = (is_label && !self.is_own)
            .then(|| number::ordinal(cell))
            .flatten();
        let cell = ordinal.as_deref().unwrap_or(cell);
        // "Horse" the type is not "Horse" the unit, and side 1 is not corps 1.
        let is_own_word = matches!(role, Role::Name | Role::Id)
            || (matches!(role, Role::Level(_)) && cell.parse::<u32>().is_ok());
        let renamed = self
            .renames
            .in_column(&self.sheet.headers[column], row.cells[column].trim());
        let renamed =
            renamed.or_else(|| self.renames.anywhere(Some(cell).filter(|_| !is_own_word)?));
        let text = match (renamed.unwrap_or(cell).trim(), role) {
            (text, _) if self.is_own => text.to_owned(),
            (text, role) if *role != Role::Name && is_no_value(text) => {
                return None;
            }
            (text, Role::Field(name)) if name == "notes" => text.replace("\r\n", "\n"),
            (text, _) => on_one_line(text),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    fn read(&mut self, row: &Row) -> Record<'s> {
        let levels = self.levels.iter().map(|&it| self.text(row, it)).collect();
        let mut record = Record {
            row: row.number,
            levels,
            ..Record::default()
        };
        let mut axes = [None, None];
        for (column, role) in self.roles.iter().enumerate().filter(|(_, it)| it.is_used()) {
            let text = self.text(row, column);
            match role {
                Role::Name => record.name = text,
                Role::Id => record.id = text,
                Role::Side => record.side = text,
                Role::Parent => record.parent = text,
                Role::Kind => record.kind = text.and_then(|text| self.kind(row, column, &text)),
                Role::Field(name) if name == "type" => record.unit_type = text,
                Role::X => axes[0] = text.map(|text| (column, text)),
                Role::Y => axes[1] = text.map(|text| (column, text)),
                _ => {}
            }
        }
        for (column, role) in self.roles.iter().enumerate() {
            if matches!(role, Role::Field(name) if name != "type") {
                let text = self.text(row, column);
                record
                    .values
                    .extend(self.value(row, column, text, record.kind));
            }
        }
        match axes {
            [Some((column, x)), Some((_, y))] => {
                record
                    .values
                    .extend(self.value(row, column, Some(format!("{x}; {y}")), None));
            }
            [Some((column, _)), None] | [None, Some((column, _))] => {
                self.refuse(
                    row,
                    column,
                    "is half a position, which needs both x and y".to_owned(),
                );
            }
            [None, None] => {}
        }
        // A unit that arrives later is not on the map, and one on the map does not arrive.
        let sets = |key| {
            record
                .values
                .iter()
                .any(|(_, path, it)| path.file() == Some(key) && !it.is_null())
        };
        let displaced = match (sets("at"), sets("arrives")) {
            (true, false) => Some("arrives"),
            (false, true) => Some("at"),
            _ => None,
        };
        let field = self
            .fields
            .iter()
            .flatten()
            .find(|it| matches!(it.path.file(), Some("at" | "arrives")));
        record.values.extend(
            field
                .zip(displaced)
                .map(|(&it, key)| (it, KeyPath::of([key]), Value::Null)),
        );
        // A table that is meant to be empty comes last, so that clearing its keys cannot remove it.
        record.values.sort_by_key(|(.., value)| *value == json!({}));
        record
    }

    fn kind(&mut self, row: &Row, column: usize, text: &str) -> Option<Kind> {
        let kind = Kind::named(text);
        if kind.is_none() {
            self.refuse(
                row,
                column,
                "is not one of side, formation, unit".to_owned(),
            );
        }
        kind
    }

    fn value(
        &mut self,
        row: &Row,
        column: usize,
        text: Option<String>,
        kind: Option<Kind>,
    ) -> Option<(&'s Field, KeyPath, Value)> {
        let field = self.fields[column]?;
        let Some(text) = text else {
            let clears = self.is_own && !PLACING.contains(&&*field.name);
            return clears.then(|| (field, field.path.clone(), Value::Null));
        };
        let is_in_table = field.path.keys().len() > 1 && field.schemas[0].1["type"] != "object";
        if row.cells[column] == guard::EMPTY_TABLE && is_in_table {
            return Some((field, field.path.parent()?, json!({})));
        }
        let schema = kind
            .and_then(|kind| field.schema(kind))
            .unwrap_or(field.schemas[0].1);
        let value = self.cells.read(&text, schema);
        let value = value
            .map_err(|fault| self.refuse(row, column, fault))
            .ok()?;
        Some((field, field.path.clone(), value))
    }

    fn refuse(&mut self, row: &Row, column: usize, fault: String) {
        self.faults.push(BadCell {
            row: row.number,
            column: self.sheet.headers[column].clone(),
            text: row.cells[column].trim().to_owned(),
            fault,
        });
    }
}
