//! A study as aligned tables.

use sandtable_engine::Setup;
use sandtable_playtest::balance::Study;
use sandtable_playtest::report::{CAVEAT, Table, tables};

use crate::output::{FAINT, STRONG, printable};

pub(super) fn report(study: &Study) -> String {
    let summary = &study.summary;
    let title = printable(&summary.world().title);
    let choice = summary.choice().map(|choice| printable(&choice) + "\n");
    let choice = choice.unwrap_or_default();
    let tables: String = tables(study).iter().map(section).collect();
    let first = Setup::seeded(summary.seeds.first());
    let replay = printable(&summary.replay.preview(&first, None));
    let caveat = CAVEAT.replace(". ", ".\n");
    format!(
        "{STRONG}{title}{STRONG:#}: {}\n{choice}{tables}\nTo watch a game, give its seed: {replay}\n\
         {FAINT}{caveat}{FAINT:#}\n",
        summary.seeds
    )
}

fn section(table: &Table) -> String {
    let heads = Vec::from_iter(table.columns.iter().map(|head| printable(head)));
    let rows = table.rows.iter();
    let rows = rows.map(|row| Vec::from_iter(row.iter().map(|cell| printable(&cell.text))));
    let rows: Vec<_> = rows.collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&heads]).map(|row| &row[column]);
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..heads.len()).map(width).collect();
    let line = |row: &[String]| {
        let cells = row.iter().zip(&widths).enumerate();
        let cells = cells.map(|(column, (cell, &width))| match column {
            0 => format!("  {cell:width$}"),
            _ => format!("   {cell:>width$}"),
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    let mut text = format!("\n{STRONG}{}{STRONG:#}\n", printable(&table.title));
    text.extend((!table.note.is_empty()).then(|| format!("  {}\n", table.note)));
    text += &format!("{FAINT}{}{FAINT:#}\n", line(&heads));
    text.extend(rows.iter().map(|row| line(row) + "\n"));
    text
}
