//! Puts a sheet's records in a tree: by a column a level, by numbered levels, or by parents.

use std::collections::{HashMap, HashSet};

use sandtable_model::paths::UNIT;
use sandtable_model::{KeyPath, id_from_name};

use super::fields::SheetField;
use super::page::RowName;
use super::record::{Record, Table};
use super::roles::ECHELONS;
use crate::forces::{Node, Roster};
use crate::names::{folded, squeezed};
use crate::wording::listed;
use crate::{EntryKind, ImportError, Report};

pub(super) fn roster(mut table: Table<'_>, report: &mut Report) -> Result<Roster, ImportError> {
    let records = std::mem::take(&mut table.records);
    let mut tree = Tree {
        roster: Roster {
            is_own: table.is_own,
            ..Roster::default()
        },
        table,
        named: HashMap::new(),
        rows_by_id: HashMap::new(),
        misplaced: Vec::new(),
        empty_rows: Vec::new(),
        nameless_units: Vec::new(),
    };
    if tree.table.levels.is_empty() {
        tree.by_parents(records, report)?;
    } else {
        tree.by_levels(records, report)?;
    }
    report.leave_out(
        "value",
        "with no such key in that kind of entry",
        &tree.misplaced,
    );
    let why = "with no name, and no value in a column that is used";
    report.leave_out("row", why, &tree.empty_rows);
    let what = "rows with no name are units all the same";
    report.note_all(what, &tree.nameless_units);
    Ok(tree.roster)
}

struct Tree<'s> {
    table: Table<'s>,
    roster: Roster,
    /// Sides and formations, by the node above, their level and what the sheet calls them.
    named: HashMap<(Option<usize>, Option<usize>, String), usize>,
    rows_by_id: HashMap<(EntryKind, String), RowName<'s>>,
    misplaced: Vec<String>,
    /// Those that give no entry, or hold more than the heading that they are taken for.
    empty_rows: Vec<String>,
    nameless_units: Vec<RowName<'s>>,
}

impl<'s> Tree<'s> {
    fn by_levels(
        &mut self,
        mut records: Vec<Record<'s>>,
        report: &mut Report,
    ) -> Result<(), ImportError> {
        let cells = || records.iter().flat_map(|record| &record.levels).flatten();
        let is_zero = |cell: &String| cell.parse::<u32>() == Ok(0);
        let is_numbered = cells().all(|cell| cell.parse::<u32>().is_ok()) && cells().any(is_zero);
        let mut rows_at: HashMap<_, usize> = HashMap::new();
        if is_numbered {
            for record in &mut records {
                for cell in &mut record.levels {
                    *cell = cell.take().filter(|cell| !is_zero(cell));
                }
                *rows_at
                    .entry((record.side.clone(), record.levels.clone()))
                    .or_default() += 1;
            }
            // A row above every level is an army, which the rest of its side must find there.
            records.sort_by_key(|record| record.levels.iter().any(Option::is_some));
        }
        if !is_numbered && !self.table.has_names {
            report.note(
                "no column gives names, so the lowest level of each row is taken as its unit",
            );
        }
        let mut armies = HashMap::new();
        let mut records = records.into_iter().peekable();
        while let Some(mut record) = records.next() {
            let known = self.roster.nodes.len();
            let is_heading = records.peek().is_some_and(|next| is_heading(&record, next));
            let side = self.side(&record.side);
            let place = (record.side.clone(), record.levels.clone());
            let is_lowest = record.levels.last().is_some_and(Option::is_some);
            let levels = std::mem::take(&mut record.levels).into_iter().enumerate();
            let mut path: Vec<_> = levels
                .filter_map(|(level, cell)| Some((level, cell?)))
                .collect();
            // The lowest level is the unit itself if it numbers it, or if nothing else names it.
            let is_own_level = is_lowest && rows_at.get(&place) == Some(&1);
            if is_own_level || (!is_numbered && !self.table.has_names && !is_heading) {
                let own = path
                    .pop()
                    .map(|(level, cell)| self.table.titled(self.table.levels[level], &cell));
                record.name = record.name.or(own);
            }
            let mut above = armies.get(&side).copied().or(side);
            for (level, cell) in &path {
                above = Some(self.formation(above, *level, cell));
            }
            let heads = record.kind.map_or(is_numbered && !is_lowest, |kind| {
                kind == EntryKind::Formation
            });
            let unclaimed =
                above.filter(|&node| !path.is_empty() && self.roster.nodes[node].is_mention);
            match unclaimed {
                _ if !record.has_substance() => self.pass_over(&record, known),
                Some(index) if heads => self.describe(index, record)?,
                _ if heads && path.is_empty() && !armies.contains_key(&side) => {
                    armies.insert(side, self.add(EntryKind::Formation, side, record)?);
                }
                _ => drop(self.add(EntryKind::Unit, above, record)?),
            }
        }
        Ok(())
    }

    /// A row that is another's parent is a formation, unless a column says what each row is.
    fn by_parents(
        &mut self,
        records: Vec<Record<'s>>,
        report: &mut Report,
    ) -> Result<(), ImportError> {
        let is_entry = |record: &Record<'_>| record.has_substance() || record.kind.is_some();
        let (records, headings): (Vec<_>, Vec<_>) = records.into_iter().partition(is_entry);
        let parents = parents(&records, self.table.is_own, report);
        let is_astray = |(record, parent): (&Record<'s>, &Option<usize>)| {
            let sides = [&record.side, &records[(*parent)?].side];
            let [own, above] = sides.map(|side| side.as_deref().map(folded));
            (own? != above?).then_some(record.row)
        };
        let astray = Vec::from_iter(records.iter().zip(&parents).filter_map(is_astray));
        report.note_all(
            "rows whose formation is on another side than they say are on that formation's",
            &astray,
        );
        let named = records.iter().filter(|_| !headings.is_empty());
        let names = named.flat_map(|record| record.id.iter().chain(&record.name));
        let row_names: HashSet<_> = names.map(|name| folded(name)).collect();
        let mut kinds: Vec<_> = records.iter().map(|record| record.kind).collect();
        for &parent in parents.iter().flatten() {
            kinds[parent].get_or_insert(EntryKind::Formation);
        }
        // Until every record has its node, the nodes' indices are the records'.
        let mut places = Vec::with_capacity(records.len());
        for (mut record, kind) in records.into_iter().zip(kinds) {
            let (side, parent) = (record.side.take(), record.parent.take());
            let kind = kind.unwrap_or(EntryKind::Unit);
            let (name, id) = (record.name.clone(), record.id.clone());
            let index = self.add(kind, None, record)?;
            if kind == EntryKind::Side {
                let key = |text: String| (None, None, folded(&text));
                if let Some(name) = name {
                    self.named.entry(key(name)).or_insert(index);
                }
                self.named.extend(id.map(|id| (key(id), index)));
            }
            places.push((side, parent));
        }
        for heading in &headings {
            let known = self.roster.nodes.len();
            let side = self.side(&heading.side);
            let is_row = |name: &&String| row_names.contains(&folded(name));
            if let Some(name) = heading.parent.as_ref().filter(|name| !is_row(name)) {
                self.formation(side, 0, name);
            }
            self.pass_over(heading, known);
        }
        for (index, ((side, mentioned), parent)) in places.into_iter().zip(parents).enumerate() {
            if self.roster.nodes[index].kind != EntryKind::Side {
                self.roster.nodes[index].parent = parent.or_else(|| {
                    let side = self.side(&side);
                    mentioned
                        .map(|name| self.formation(side, 0, &name))
                        .or(side)
                });
            }
        }
        Ok(())
    }

    /// For a row that says only where it stands. There were `known` nodes before it.
    fn pass_over(&mut self, record: &Record<'s>, known: usize) {
        if record.has_more || self.roster.nodes.len() == known {
            self.empty_rows.push(format!("row {}", record.row));
        }
    }

    fn side(&mut self, cell: &Option<String>) -> Option<usize> {
        let cell = cell.as_ref()?;
        let make = || {
            let name = self.table.titled(self.table.side_header, cell);
            self.roster.add(Node::mention(EntryKind::Side, &name, None))
        };
        let key = (None, None, folded(cell));
        Some(*self.named.entry(key).or_insert_with(make))
    }

    /// The formation that a cell names, which is made when it is first met.
    fn formation(&mut self, above: Option<usize>, level: usize, cell: &str) -> usize {
        let make = || {
            let header = self.table.levels.get(level).copied();
            let name = self.table.titled(header.unwrap_or("Formation"), cell);
            let mut node = Node::mention(EntryKind::Formation, &name, above);
            let is_header =
                |echelon: &&str| header.is_some_and(|header| squeezed(header) == squeezed(echelon));
            let echelon = ECHELONS.into_iter().find(is_header);
            node.defaults
                .extend(echelon.map(|echelon| (KeyPath::of([UNIT.echelon]), echelon.into())));
            self.roster.add(node)
        };
        let key = (above, Some(level), folded(cell));
        *self.named.entry(key).or_insert_with(make)
    }

    fn add(
        &mut self,
        kind: EntryKind,
        above: Option<usize>,
        record: Record<'s>,
    ) -> Result<usize, ImportError> {
        let index = self.roster.add(Node::new(kind, None, above));
        self.describe(index, record).map(|()| index)
    }

    /// Gives a node what its own row says of it.
    fn describe(&mut self, index: usize, record: Record<'s>) -> Result<(), ImportError> {
        let (node, row, is_own) = (&mut self.roster.nodes[index], record.row, self.table.is_own);
        node.is_mention = false;
        node.id = record
            .id
            .map(|id| if is_own { id } else { id_from_name(&id) });
        if let Some(id) = &node.id
            && let Some(first) = self.rows_by_id.insert((node.kind, id.clone()), row)
        {
            let twice = format!("rows {first} and {row} both have the id `{id}`");
            return Err(ImportError::Content(twice));
        }
        node.name = record.name.or(node.name.take());
        node.blanks = record.blanks;
        if node.kind == EntryKind::Unit && node.name.is_none() && node.id.is_none() {
            self.nameless_units.push(row);
        }
        match node.kind {
            EntryKind::Unit => node.unit_type = record.unit_type,
            _ => self
                .misplaced
                .extend(record.unit_type.map(|_| format!("type in row {row}"))),
        }
        for (field, path, value) in record.values {
            if field.in_kind(node.kind).is_some() {
                node.values.push((path, value));
            } else {
                self.misplaced.push(format!("{} in row {row}", field.name));
            }
        }
        Ok(())
    }
}

impl Table<'_> {
    /// A bare number is no name, so it gets its column's: "Corps 1". In an own sheet it is an id.
    fn titled(&self, header: &str, cell: &str) -> String {
        if cell.parse::<u32>().is_ok() && !self.is_own {
            format!("{header} {cell}")
        } else {
            cell.to_owned()
        }
    }
}

/// Whether a row has nothing but the formations that the next one is in.
fn is_heading(record: &Record<'_>, next: &Record<'_>) -> bool {
    let depth = |record: &Record<'_>| record.levels.iter().rposition(Option::is_some);
    let is_above = |last: usize| record.levels[..=last] == next.levels[..=last];
    !record.has_substance()
        && record.side == next.side
        && depth(record) < depth(next)
        && depth(record).is_some_and(is_above)
}

/// Whether a row describes a unit, and names a formation of its own name as its parent.
fn is_in_its_namesake(record: &Record<'_>) -> bool {
    let is_of_a_unit =
        |(field, ..): &(&SheetField, _, _)| field.in_kind(EntryKind::Formation).is_none();
    record.kind.is_none()
        && (record.unit_type.is_some() || record.values.iter().any(is_of_a_unit))
        && record.name.as_deref().map(folded) == record.parent.as_deref().map(folded)
}

/// For each record, the one that its parent cell names: by id, or else by name.
fn parents<'s>(records: &[Record<'s>], is_own: bool, report: &mut Report) -> Vec<Option<usize>> {
    let (mut by_id, mut by_name) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    let key = |id: &String| if is_own { id.clone() } else { folded(id) };
    for (index, record) in records.iter().enumerate() {
        if record.kind.is_none_or(|kind| kind == EntryKind::Formation) {
            by_id.extend(record.id.as_ref().map(|id| (key(id), index)));
            if let Some(name) = record.name.as_ref().filter(|_| !is_in_its_namesake(record)) {
                let side = record.side.as_deref().map(folded);
                by_name.entry((None, folded(name))).or_default().push(index);
                if side.is_some() {
                    by_name.entry((side, folded(name))).or_default().push(index);
                }
            }
        }
    }
    let mut doubtful = Vec::new();
    let find = |(index, record): (usize, &Record<'s>)| {
        let parent = record.parent.as_ref()?;
        by_id.get(&key(parent)).copied().or_else(|| {
            let side = record.side.as_deref().map(folded);
            let anywhere = by_name.get(&(None, folded(parent)))?;
            let sideless = Some(anywhere).filter(|rows| records[rows[0]].side.is_none());
            let namesakes = by_name.get(&(side, folded(parent))).or(sideless)?;
            let (above, below) = namesakes.split_at(namesakes.partition_point(|&row| row < index));
            doubtful.extend((namesakes.len() > 1).then_some(record.row));
            above
                .last()
                .or(below.iter().find(|&&row| row != index))
                .copied()
        })
    };
    let parents = records.iter().enumerate().map(find).collect();
    if !doubtful.is_empty() {
        let rows = listed(&doubtful, ", ");
        report.note(format!(
            "where several rows have a parent's name, the nearest above was taken: rows {rows}"
        ));
    }
    parents
}
