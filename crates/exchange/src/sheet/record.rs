//! Reads each row of a sheet by the roles of its columns.

use std::collections::BTreeMap;
use std::rc::Rc;

use sandtable_document::Document;
use sandtable_model::KeyPath;
use sandtable_model::paths::{SCENARIO, UNIT};
use serde_json::{Value, json};

use super::cell::{self, Content, Strike};
use super::fields::{
    ARRIVES_AT, ARRIVES_ENTRY, ARRIVES_TIME, ARRIVES_WHEN, AT, Keys, LEAVES_TIME, is_among,
};
use super::page::{RowName, TableRow};
use super::value::{Marks, ValueReader, is_no_value};
use super::{Role, Sheet, SheetField, asides, guard, number};
use crate::catalogue::Catalogue;
use crate::names::on_one_line;
use crate::options::Renames;
use crate::{BadCell, EntryKind, ImportError};

/// What gives a formula its result.
pub(super) const SAVE_AGAIN: &str = "open the file in a spreadsheet, and save it as XLSX or ODS";
/// The fields that are written in digits, and are no single number.
const PLACES_AND_TIMES: [Keys; 5] = [AT, ARRIVES_AT, ARRIVES_ENTRY, ARRIVES_TIME, LEAVES_TIME];

/// The records of a sheet, with what is needed to put them in a tree.
#[derive(Default)]
pub(super) struct Table<'s> {
    pub(super) records: Vec<Record<'s>>,
    /// The header of each level, highest first.
    pub(super) levels: Vec<&'s str>,
    pub(super) side_header: &'s str,
    pub(super) has_names: bool,
    pub(super) is_own: bool,
    pub(super) skipped: Vec<(RowName<'s>, &'static str)>,
    /// The addresses of the cells that were passed over for showing `#N/A`.
    pub(super) not_available: Vec<String>,
    /// Those of the formulas that have no result.
    pub(super) no_results: Vec<String>,
    /// Those of the cells that mean more or less than their text.
    pub(super) oddities: BTreeMap<Oddity, Vec<String>>,
}

/// Why a cell is named in the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Oddity {
    /// A value that is struck through, and passed over.
    StruckValue,
    /// A side or formation that is struck through in a row that is not, and so is read.
    StruckPlace,
    PartlyStruck,
    Footnoted,
    /// A name or a number that is merged with the cell above.
    Merged,
    Ditto,
}

/// One row.
#[derive(Default)]
pub(super) struct Record<'s> {
    pub(super) row: RowName<'s>,
    /// A hidden row is read only for the side and formations that the rows below may share.
    pub(super) is_hidden: bool,
    /// Whether its name is struck through. It then counts as hidden.
    pub(super) is_struck: bool,
    pub(super) kind: Option<EntryKind>,
    pub(super) id: Option<String>,
    pub(super) name: Option<String>,
    pub(super) side: Option<String>,
    pub(super) parent: Option<String>,
    pub(super) levels: Vec<Option<String>>,
    /// How many levels, from the highest, have nothing written in them, not even a dash. A parent
    /// column counts as one.
    pub(super) blank_levels: usize,
    pub(super) unit_type: Option<String>,
    /// Each with the field that it came by.
    pub(super) values: Vec<(&'s SheetField, KeyPath, Value)>,
    /// The keys whose cells are blank.
    pub(super) blanks: Vec<Rc<KeyPath>>,
    /// Whether it has anything in a column that is not used.
    pub(super) has_more: bool,
}

impl Record<'_> {
    /// Whether it says anything of its own, beyond where it stands.
    pub(super) fn has_substance(&self) -> bool {
        let texts = [&self.id, &self.name, &self.unit_type];
        texts.iter().any(|text| text.is_some()) || !self.values.is_empty()
    }
}

pub(super) fn field_of<'f>(role: &Role, fields: &'f [SheetField]) -> Option<&'f SheetField> {
    let name = match role {
        Role::Field(name) => name,
        _ if role.is_half_a_position() => UNIT.at,
        _ => return None,
    };
    fields.iter().find(|field| field.name == name)
}

pub(super) fn read<'s>(
    sheet: &'s Sheet,
    roles: &'s [Role],
    fields: &'s [SheetField],
    document: &Document,
    renames: &Renames<'_>,
) -> Result<Table<'s>, ImportError> {
    let column_of = |role: Role| roles.iter().position(|other| *other == role);
    let has = |role: Role| column_of(role).is_some();
    let levels = Role::level_columns(roles);
    if !levels.is_empty() && has(Role::Parent) {
        let both = "formations come from levels or from a parent column, not from both";
        return Err(ImportError::Conflict(both.to_owned()));
    }
    if !has(Role::Name) && !has(Role::Id) && levels.is_empty() {
        return Err(ImportError::NoNames(sheet.headers.clone()));
    }
    let is_own = has(Role::Kind) && has(Role::Id);
    let fed: Vec<_> = roles.iter().map(|role| field_of(role, fields)).collect();
    let key = |(role, field): (&Role, &Option<&SheetField>)| match role {
        Role::Name | Role::Parent => Some(Rc::new(KeyPath::of([role.to_string()]))),
        Role::Field(_) | Role::X | Role::Longitude => {
            field.map(|field| Rc::new(field.path.clone()))
        }
        _ => None,
    };
    let marks = Marks {
        shown: shown_mark(sheet, &fed),
        usual: sheet.decimal_mark,
    };
    let header = |column: usize| &*sheet.headers[column];
    let mut reader = RowReader {
        table: Table {
            levels: levels.iter().copied().map(header).collect(),
            side_header: column_of(Role::Side).map_or("", header),
            has_names: has(Role::Name),
            is_own,
            ..Table::default()
        },
        wording: Wording {
            sheet,
            renames,
            is_own,
        },
        values: ValueReader::new(document, marks),
        roles,
        fields,
        keys: roles.iter().zip(&fed).map(key).collect(),
        fed,
        levels,
        parent: column_of(Role::Parent),
        last_written: vec![None; roles.len()],
        faults: Vec::new(),
    };
    reader.values.is_own = is_own;
    sheet.rows().for_each(|row| reader.read(row));
    if !has(Role::Side) && !is_own {
        take_side_headings(&mut reader.table.records, document);
    }
    if reader.faults.is_empty() {
        Ok(reader.table)
    } else {
        Err(ImportError::Cells(reader.faults))
    }
}

/// A row with nothing but the name of one of the scenario's sides gives the side of the rows below.
fn take_side_headings(records: &mut Vec<Record<'_>>, document: &Document) {
    let (sides, mut side) = (Catalogue::new(document, SCENARIO.sides.path()), None);
    records.retain_mut(|record| {
        let is_bare = record.values.is_empty()
            && record.unit_type.is_none()
            && record.parent.is_none()
            && record.levels.iter().all(Option::is_none);
        let heading = record
            .name
            .as_ref()
            .filter(|_| is_bare)
            .and_then(|name| sides.find(name));
        let is_entry = heading.is_none();
        side = heading.or(side.take());
        record.side.clone_from(&side);
        is_entry
    });
}

/// The decimal mark of the numbers that the sheet has as text, if any shows it and none shows the
/// other.
fn shown_mark(sheet: &Sheet, fed: &[Option<&SheetField>]) -> Option<char> {
    let numeric = (0..fed.len()).filter(|&column| fed[column].is_some_and(SheetField::is_numeric));
    let mut marks = numeric.flat_map(|column| {
        let rows = sheet.shown_rows();
        let texts = rows.filter(move |row| row.content(column) == Content::Text);
        texts
            .filter_map(move |row| number::decimal_mark(&cell::without_footnotes(row.text(column))))
    });
    marks
        .next()
        .filter(|&first| marks.all(|mark| mark == first))
}

/// Gives the words of a cell as they are meant: renamed, unguarded and trimmed.
pub(super) struct Wording<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) renames: &'a Renames<'a>,
    pub(super) is_own: bool,
}

impl Wording<'_> {
    /// `None` is a blank, or what people write for one.
    pub(super) fn cell(
        &self,
        row: TableRow<'_>,
        column: usize,
        role: &Role,
    ) -> Option<(String, Content)> {
        if let Some(text) = guard::behind(row.text(column)).filter(|_| self.is_own) {
            return Some((text.to_owned(), Content::Text));
        }
        let shown = Some(row.text(column).trim()).filter(|cell| !cell.is_empty())?;
        let is_label = matches!(role, Role::Side | Role::Level(_) | Role::Parent | Role::Id);
        let ordinal = (is_label && !self.is_own)
            .then(|| number::ordinal(shown))
            .flatten();
        let cell = ordinal.as_deref().unwrap_or(shown);
        // "Horse" the type is not "Horse" the unit, and side 1 is not corps 1.
        let is_own_word = matches!(role, Role::Name | Role::Id)
            || (matches!(role, Role::Level(_)) && cell.parse::<u32>().is_ok());
        let renamed = self.renames.in_column(&self.sheet.headers[column], shown);
        let renamed =
            renamed.or_else(|| self.renames.anywhere(Some(cell).filter(|_| !is_own_word)?));
        let content = renamed.map_or(row.content(column), |_| Content::Text);
        let text = match (renamed.unwrap_or(cell).trim(), role) {
            (text, _) if self.is_own => text.to_owned(),
            (text, role) if *role != Role::Name && is_no_value(text) => return None,
            (text, Role::Field(name)) if name == UNIT.notes => text.replace("\r\n", "\n"),
            (text, _) => on_one_line(text),
        };
        (!text.is_empty()).then_some((text, content))
    }
}

struct RowReader<'s, 'a> {
    table: Table<'s>,
    wording: Wording<'a>,
    values: ValueReader<'a>,
    roles: &'s [Role],
    fields: &'s [SheetField],
    /// The field of each column that feeds one.
    fed: Vec<Option<&'s SheetField>>,
    /// The key that a blank in each column is for.
    keys: Vec<Option<Rc<KeyPath>>>,
    /// The columns of the levels, highest first.
    levels: Vec<usize>,
    parent: Option<usize>,
    /// For each column, the row that a ditto mark would repeat.
    last_written: Vec<Option<TableRow<'s>>>,
    faults: Vec<BadCell>,
}

impl<'s> RowReader<'s, '_> {
    fn read(&mut self, row: TableRow<'s>) {
        let (texts, is_own) = (row.texts(), self.table.is_own);
        let roles = &self.roles[..texts.len()];
        if let Some(why) = asides::reason_to_skip(&texts, roles, is_own) {
            return self.table.skipped.push((row.name(), why));
        }
        let is_blank = |column: usize| row.text(column).trim().is_empty();
        let above = self.levels.iter().chain(&self.parent);
        let is_struck = self.is_struck(row);
        let mut record = Record {
            row: row.name(),
            is_hidden: row.is_hidden() || is_struck,
            is_struck,
            levels: vec![None; self.levels.len()],
            blank_levels: above.take_while(|&&column| is_blank(column)).count(),
            has_more: (0..roles.len()).any(|column| !roles[column].is_used() && !is_blank(column)),
            ..Record::default()
        };
        let mut cells = Vec::new();
        for (column, role) in self.roles.iter().enumerate() {
            let is_field = self.fed[column].is_some();
            if !role.is_used() {
                continue;
            }
            let source = self.source(row, column);
            if is_field && record.is_hidden {
                continue;
            }
            let Some(source) = source else {
                self.refuse(row, column, "is a ditto mark with nothing above it");
                continue;
            };
            let Some((mut text, content)) = self.wording.cell(source, column, role) else {
                record.blanks.extend(self.keys[column].clone());
                continue;
            };
            let is_numeric =
                self.fed[column].is_some_and(SheetField::is_numeric) || role.is_half_a_position();
            if !record.is_hidden && !self.heed_looks(row, column, is_numeric, &mut text) {
                continue;
            }
            let content = match content {
                Content::ZeroOrNoResult if is_numeric => Content::Number(0.0),
                Content::ZeroOrNoResult => Content::NoResult,
                content => content,
            };
            match (content, role) {
                (Content::NotAvailable, _) if is_field => {
                    self.table.not_available.push(row.address(column));
                }
                (Content::NoResult, _) if is_field => {
                    self.table.no_results.push(row.address(column))
                }
                (Content::NoResult, _) => {
                    let fault = format!(
                        "is a formula with no saved result, in {}; {SAVE_AGAIN}",
                        row.address(column)
                    );
                    self.refuse(row, column, &fault);
                }
                (Content::Error | Content::NotAvailable, _) => {
                    let fault = format!("is the error of a formula, in {}", row.address(column));
                    self.refuse(row, column, &fault);
                }
                (_, Role::Name) => record.name = Some(text),
                (_, Role::Id) => record.id = Some(text),
                (_, Role::Side) => record.side = Some(text),
                (_, Role::Parent) => record.parent = Some(text),
                (_, Role::Kind) => match EntryKind::named(&text) {
                    None => self.refuse(row, column, "is not one of side, formation, unit"),
                    kind => record.kind = kind,
                },
                (_, Role::Level(_)) => {
                    let level = self.levels.iter().take_while(|&&other| other != column);
                    record.levels[level.count()] = Some(text);
                }
                (_, Role::Field(name)) if name == UNIT.unit_type => record.unit_type = Some(text),
                _ => cells.push((column, text, content)),
            }
        }
        self.values(row, cells, &mut record);
        self.table.records.push(record);
    }

    /// Whether the cell that names a row is struck through: its name, or else its id or lowest level.
    fn is_struck(&self, row: TableRow<'_>) -> bool {
        let column_of = |role| self.roles.iter().position(|other| *other == role);
        let own = [Role::Name, Role::Id].into_iter().filter_map(column_of);
        let mut naming = own.chain(self.levels.iter().rev().copied());
        let column = naming.find(|&column| !row.text(column).trim().is_empty());
        column.is_some_and(|column| row.strike(column) == Strike::Whole)
    }

    /// The row that has a cell's value: its own, or the one that its ditto mark repeats.
    fn source(&mut self, row: TableRow<'s>, column: usize) -> Option<TableRow<'s>> {
        let text = row.text(column);
        if !self.table.is_own && cell::is_ditto(text) {
            self.note(Oddity::Ditto, row, column);
            return self.last_written[column].filter(|above| above.name().tab == row.name().tab);
        }
        if !text.trim().is_empty() {
            self.last_written[column] = Some(row);
        }
        Some(row)
    }

    /// Allows for a cell that is struck through, merged or footnoted. Returns whether it is read.
    fn heed_looks(
        &mut self,
        row: TableRow<'_>,
        column: usize,
        is_numeric: bool,
        text: &mut String,
    ) -> bool {
        let field = self.fed[column].map(|field| &*field.name);
        match row.strike(column) {
            Strike::Whole if field.is_some() => {
                self.note(Oddity::StruckValue, row, column);
                return false;
            }
            Strike::Whole => self.note(Oddity::StruckPlace, row, column),
            Strike::Part => self.note(Oddity::PartlyStruck, row, column),
            Strike::None => {}
        }
        if row.is_merged(column) && field == Some(UNIT.strength) {
            self.refuse(
                row,
                column,
                "is merged with the row above, so it may be each unit's or their sum; \
                         give each row its own",
            );
            return false;
        }
        if row.is_merged(column) && (is_numeric || self.roles[column] == Role::Name) {
            self.note(Oddity::Merged, row, column);
        }
        let is_figure = is_numeric || field.is_some_and(|name| is_among(name, &PLACES_AND_TIMES));
        if is_figure && text.contains(cell::RAISED_DIGITS) {
            *text = cell::without_footnotes(text);
            self.note(Oddity::Footnoted, row, column);
        }
        true
    }

    fn note(&mut self, oddity: Oddity, row: TableRow<'_>, column: usize) {
        if !row.is_hidden() {
            let addresses = self.table.oddities.entry(oddity).or_default();
            addresses.push(row.address(column));
        }
    }

    /// Reads the cells that feed fields, each with its column.
    fn values(
        &mut self,
        row: TableRow<'_>,
        cells: Vec<(usize, String, Content)>,
        record: &mut Record<'s>,
    ) {
        let (mut halves, faults) = (Vec::new(), self.faults.len());
        for (column, text, content) in cells {
            let Some(field) = self.fed[column] else {
                continue;
            };
            let read = match &self.roles[column] {
                role if role.is_half_a_position() => {
                    let number = self.values.half(&text, content, role, field);
                    number.map(|number| halves.push((column, field, number)))
                }
                _ if row.text(column) == guard::EMPTY_TABLE && field.path.keys().len() > 1 => {
                    let table = field.path.parent().unwrap_or_default();
                    record.values.push((field, table, json!({})));
                    record.blanks.extend(self.keys[column].clone());
                    Ok(())
                }
                _ => {
                    let read = (self.values).field(&text, content, field, self.fields, record.kind);
                    read.map(|(field, value)| {
                        record.values.push((field, field.path.clone(), value))
                    })
                }
            };
            read.unwrap_or_else(|fault| self.refuse(row, column, &fault));
        }
        if faults == self.faults.len() {
            self.join_halves(row, &halves, record);
        }
        if !self.table.is_own {
            self.place_arrival(record);
        }
    }

    /// Gives a row the position that two of its numbers make. One in the map's own terms goes before degrees.
    fn join_halves(
        &mut self,
        row: TableRow<'_>,
        halves: &[(usize, &'s SheetField, Value)],
        record: &mut Record<'s>,
    ) {
        for pair in [[Role::X, Role::Y], [Role::Longitude, Role::Latitude]] {
            let is_placed = record
                .values
                .iter()
                .any(|(field, ..)| is_among(&field.name, &[AT]));
            let half = |role: &Role| {
                halves
                    .iter()
                    .find(|(column, ..)| self.roles[*column] == *role)
            };
            match pair.each_ref().map(half) {
                _ if is_placed && pair[0].degrees().is_some() => {}
                [Some((column, field, x)), Some((.., y))] => {
                    match self.values.position([x.clone(), y.clone()], &pair[0]) {
                        Ok(at) => record.values.push((field, field.path.clone(), at)),
                        Err(fault) => self.refuse(row, *column, &fault),
                    }
                }
                [Some((column, ..)), None] | [None, Some((column, ..))] => {
                    let fault = format!(
                        "is half a position, which needs both {} and {}",
                        pair[0], pair[1]
                    );
                    self.refuse(row, *column, &fault);
                }
                [None, None] => {}
            }
        }
    }

    /// A position beside the moment of an arrival is where the unit comes on, unless the row says where.
    fn place_arrival(&self, record: &mut Record<'s>) {
        let find = |wanted: &[Keys]| {
            let mut values = record.values.iter();
            values.position(|(field, ..)| is_among(&field.name, wanted))
        };
        if let Some(position) = find(&[AT])
            && find(&ARRIVES_WHEN).is_some()
            && find(&[ARRIVES_AT, ARRIVES_ENTRY]).is_none()
            && let Some(field) = self
                .fields
                .iter()
                .find(|field| is_among(&field.name, &[ARRIVES_AT]))
        {
            record.values[position].0 = field;
            record.values[position].1 = field.path.clone();
        }
    }

    fn refuse(&mut self, row: TableRow<'_>, column: usize, fault: &str) {
        self.faults.extend((!row.is_hidden()).then(|| BadCell {
            row: row.name().to_string(),
            column: self.wording.sheet.headers[column].clone(),
            text: row.text(column).trim().to_owned(),
            fault: fault.to_owned(),
        }));
    }
}
