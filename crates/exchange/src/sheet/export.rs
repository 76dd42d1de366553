//! Writes a scenario's forces as a sheet with a row for each side, formation and unit, and a column
//! for every key that its rule system has.

use std::collections::{HashMap, HashSet};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use sandtable_model::SystemInfo;
use sandtable_model::paths::{ENTRY, FORMATION};
use serde_json::Value;

use super::guard::{EMPTY_TABLE, guarded};
use super::{Role, SheetField, fields, number};
use crate::catalogue::{entries, formation_above, is_empty_table};
use crate::{EntryKind, ExportError};

const LEADING: [Role; 5] = [Role::Kind, Role::Id, Role::Name, Role::Side, Role::Parent];
/// Without it, Excel reads CSV in the machine's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const WIDEST_COLUMN_PIXELS: u32 = 320;

/// The kinds of file that forces are exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetFormat {
    /// UTF-8 text with commas.
    Csv,
    /// UTF-8 text with tabs.
    Tsv,
    /// An Excel workbook.
    Xlsx,
}

enum Cell {
    Blank,
    /// The designer's own words, which need a guard.
    Text(String),
    /// A list or table, in JSON.
    Written(String),
    Number(f64),
    Truth(bool),
}

/// The bytes of a sheet of the forces in `merged`, a compilation's or a document's merged files.
pub fn export_forces(
    system: &'static SystemInfo,
    merged: &Value,
    format: SheetFormat,
) -> Result<Vec<u8>, ExportError> {
    let fields = fields(system);
    let header = LEADING
        .iter()
        .map(Role::to_string)
        .chain(fields.iter().map(|field| field.name.clone()));
    let header: Vec<_> = header.collect();
    let rows = downward(merged)
        .into_iter()
        .map(|entry| (entry.kind, entry.cells(&fields)));
    match format {
        SheetFormat::Csv => text(&header, rows, b',').map_err(|error| error.to_string()),
        SheetFormat::Tsv => text(&header, rows, b'\t').map_err(|error| error.to_string()),
        SheetFormat::Xlsx => workbook(&header, rows).map_err(|error| error.to_string()),
    }
    .map_err(ExportError::Sheet)
}

#[derive(Clone, Copy)]
struct Listed<'v> {
    kind: EntryKind,
    id: &'v str,
    keys: &'v Value,
    side: Option<&'v str>,
}

impl Listed<'_> {
    fn cells(&self, fields: &[SheetField]) -> Vec<Cell> {
        let name = self.keys[ENTRY.name].as_str();
        let leading = [
            Some(self.kind.noun()),
            Some(self.id),
            name,
            self.side,
            formation_above(self.keys),
        ];
        let leading =
            leading.map(|word| word.map_or(Cell::Blank, |word| Cell::Text(word.to_owned())));
        let mut marked = HashSet::new();
        let cell = |field: &SheetField| match field.path.find(self.keys) {
            Some(Value::String(text)) => Cell::Text(text.clone()),
            Some(Value::Bool(truth)) => Cell::Truth(*truth),
            Some(Value::Number(number)) => number.as_f64().map_or(Cell::Blank, Cell::Number),
            Some(Value::Array(items)) => {
                let items: Vec<_> = items.iter().map(Value::to_string).collect();
                Cell::Written(format!("[{}]", items.join(", ")))
            }
            Some(table) => Cell::Written(table.to_string()),
            None => {
                let table = field.path.parent().filter(|table| !table.keys().is_empty());
                let empty = table.filter(|table| table.find(self.keys).is_some_and(is_empty_table));
                let is_first = empty.is_some_and(|table| marked.insert(table));
                if is_first {
                    Cell::Written(EMPTY_TABLE.to_owned())
                } else {
                    Cell::Blank
                }
            }
        };
        leading.into_iter().chain(fields.iter().map(cell)).collect()
    }
}

/// Every entry, each before those below it. Any that a mistake cuts off from its side comes last.
fn downward(merged: &Value) -> Vec<Listed<'_>> {
    let all = |kind: EntryKind| {
        let entries = entries(&merged[kind.table()]);
        entries.map(move |(id, keys)| Listed {
            kind,
            id,
            keys,
            side: keys[FORMATION.side].as_str(),
        })
    };
    let mut below: HashMap<_, Vec<_>> = HashMap::new();
    for entry in all(EntryKind::Unit).chain(all(EntryKind::Formation)) {
        let above = formation_above(entry.keys).map(|id| (EntryKind::Formation, id));
        below
            .entry(above.or(entry.side.map(|id| (EntryKind::Side, id))))
            .or_default()
            .push(entry);
    }
    let mut pending: Vec<_> = all(EntryKind::Side)
        .map(|side| Listed {
            side: Some(side.id),
            ..side
        })
        .collect();
    pending.reverse();
    let mut order = Vec::new();
    while let Some(entry) = pending.pop() {
        let children = below
            .remove(&Some((entry.kind, entry.id)))
            .unwrap_or_default();
        pending.extend(children.into_iter().rev().map(|child| Listed {
            side: entry.side,
            ..child
        }));
        order.push(entry);
    }
    let mut lost: Vec<_> = below.into_values().flatten().collect();
    lost.sort_by_key(|row| (row.kind as usize, row.id));
    order.extend(lost);
    order
}

fn text(
    header: &[String],
    rows: impl Iterator<Item = (EntryKind, Vec<Cell>)>,
    separator: u8,
) -> csv::Result<Vec<u8>> {
    let mut bytes = BYTE_ORDER_MARK.as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(&mut bytes);
    writer.write_record(header)?;
    for (_, cells) in rows {
        writer.write_record(cells.into_iter().map(|cell| match cell {
            Cell::Blank => String::new(),
            Cell::Text(text) => guarded(&text, true),
            Cell::Written(text) => text,
            Cell::Number(number) => number::written(number),
            Cell::Truth(truth) => truth.to_string(),
        }))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

fn workbook(
    header: &[String],
    rows: impl Iterator<Item = (EntryKind, Vec<Cell>)>,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // The date of writing would make the same forces give other bytes.
    let epoch = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&epoch));
    let sheet = workbook.add_worksheet().set_name("Forces")?;
    let bold = Format::new().set_bold();
    sheet.write_row_with_format(0, 0, header, &bold)?;
    let mut last_row = 0;
    for (row, (kind, cells)) in (1..).zip(rows) {
        let plain = match kind {
            EntryKind::Unit => Format::new(),
            _ => bold.clone(),
        };
        let as_text = plain.clone().set_num_format("@");
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Blank => continue,
                Cell::Text(text) => {
                    sheet.write_with_format(row, column, guarded(&text, false), &as_text)
                }
                Cell::Written(text) => sheet.write_with_format(row, column, text, &as_text),
                Cell::Number(number) => sheet.write_with_format(row, column, number, &plain),
                Cell::Truth(truth) => sheet.write_with_format(row, column, truth, &plain),
            }?;
        }
        last_row = row;
    }
    sheet.autofilter(0, 0, last_row, header.len() as u16 - 1)?;
    sheet
        .set_freeze_panes(1, 3)?
        .set_autofit_max_width(WIDEST_COLUMN_PIXELS)
        .autofit();
    workbook.save_to_buffer()
}
