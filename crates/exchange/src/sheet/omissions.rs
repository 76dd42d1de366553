//! Reports what a sheet holds that the import does not read.

use std::collections::BTreeMap;

use sandtable_document::Document;

use super::extent::COLUMNS;
use super::fit::Fit;
use super::page::RowName;
use super::record::{Oddity, SAVE_AGAIN, Table};
use super::{Role, Sheet, SheetField};
use crate::wording::listed;
use crate::{Choice, Options, Report};

pub(super) fn columns(
    sheet: &Sheet,
    roles: &[Role],
    fields: &[SheetField],
    document: &Document,
    options: &Options,
    report: &mut Report,
) {
    let mut fit = Fit::new(sheet, fields, document, options);
    let (mut unused, mut misfits) = (Vec::new(), Vec::new());
    for (column, header) in sheet.headers.iter().enumerate() {
        let is_filled =
            || sheet.tab_column != Some(column) && sheet.values(column).next().is_some();
        if !roles[column].is_used() && is_filled() {
            let meant = Role::by_header(header, fields);
            match meant.and_then(|role| fit.misfit(column, &role)) {
                Some(example) => misfits.push(format!("{header} ({example})")),
                None => unused.push(header),
            }
        }
    }
    report.leave_out("column", "not used", &unused);
    let why = "with no value that fits the field of that name";
    report.leave_out("column", why, &misfits);

    let pages = sheet.pages.iter();
    let hidden: Vec<_> = pages.flat_map(|page| &page.hidden_columns).collect();
    report.leave_out("column", "hidden", &hidden);
    let choice = (!hidden.is_empty()).then_some(Choice::Hidden);
    report.choices.extend(choice);
    if sheet.pages.iter().any(|page| page.has_far_cells) {
        let far = format!("the cells past the first {COLUMNS} columns");
        report.left_out.push(far);
    }
}

pub(super) fn tabs(sheet: &Sheet, report: &mut Report) {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for tab in sheet.tabs.iter().filter(|tab| !tab.is_read) {
        by_reason
            .entry(&tab.why_unread)
            .or_default()
            .push(&tab.name);
        report.choices.insert(Choice::Sheets);
    }
    for (why, names) in by_reason {
        report.leave_out("sheet", why, &names);
    }
}

pub(super) fn rows(sheet: &Sheet, table: &Table<'_>, report: &mut Report) {
    let mut skipped = table.skipped.clone();
    for page in &sheet.pages {
        let named = |&(number, why)| (RowName::new(sheet, page, number), why);
        skipped.extend(page.skipped.iter().map(named));
    }
    for record in table.records.iter().filter(|record| record.is_hidden) {
        if record.is_struck {
            skipped.push((record.row, "struck through"));
        } else {
            skipped.push((record.row, "hidden or filtered out"));
            report.choices.insert(Choice::Hidden);
        }
    }
    skipped.sort_by_key(|&(row, why)| (why, row));
    for alike in skipped.chunk_by(|a, b| a.1 == b.1) {
        let rows: Vec<_> = alike.iter().map(|(row, _)| format!("row {row}")).collect();
        report.leave_out("row", alike[0].1, &rows);
    }
    report.leave_out("cell", "showing #N/A", &table.not_available);
    let why = format!("with a formula that has no saved result ({SAVE_AGAIN})");
    report.leave_out("cell", &why, &table.no_results);
    for (oddity, cells) in &table.oddities {
        match oddity {
            Oddity::StruckValue => report.leave_out("cell", "struck through", cells),
            Oddity::PartlyStruck => {
                let what = "the text that is struck through in these cells";
                report
                    .left_out
                    .push(format!("{what}: {}", listed(cells, ", ")));
            }
            Oddity::Footnoted => report.leave_out("footnote mark", "raised beside a figure", cells),
            Oddity::StruckPlace => report.note_all(
                "these cells are struck through, but place a row that is not, so they are read",
                cells,
            ),
            Oddity::Merged => report.note_all(
                "these cells are merged with the row above, and each row has the whole value",
                cells,
            ),
            Oddity::Ditto => {
                report.note_all("ditto marks repeat what is written above them", cells)
            }
        }
    }
}
