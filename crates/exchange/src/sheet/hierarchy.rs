//! Puts a sheet's records in a tree: by a column a level, by numbered levels, or by parents.

use std::collections::{HashMap, HashSet};

use sandtable_model::paths::UNIT;
use sandtable_model::{KeyPath, id_from_name};

use super::page::RowName;
use super::parents::parents;
use super::record::{Record, Table};
use super::roles::ECHELONS;
use crate::forces::{Node, Roster};
use crate::names::{folded, squeezed};
use crate::wording::listed;
use crate::{ImportError, Kind, Report};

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
    if !tree.nameless_units.is_empty() {
        let rows = listed(&tree.nameless_units, ", ");
        let note = format!("rows with no name are units all the same: {rows}");
        report.notes.push(note);
    }
    Ok(tree.roster)
}

struct Tree<'s> {
    table: Table<'s>,
    roster: Roster,
    /// Sides and formations, by the node above, their level and what the sheet calls them.
    named: HashMap<(Option<usize>, Option<usize>, String), usize>,
    rows_by_id: HashMap<(Kind, String), RowName<'s>>,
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
        let cells = || records.iter().flat_map(|it| &it.levels).flatten();
        let is_zero = |cell: &String| cell.parse::<u32>() == Ok(0);
        let is_numbered = cells().all(|it| it.parse::<u32>().is_ok()) && cells().any(is_zero);
        let mut rows_at: HashMap<_, usize> = HashMap::new();
        if is_numbered {
            for record in &mut records {
                for cell in &mut record.levels {
                    *cell = cell.take().filter(|it| !is_zero(it));
                }
                *rows_at
                    .entry((record.side.clone(), record.levels.clone()))
                    .or_default() += 1;
            }
            // A row above every level is an army, which the rest of its side must find there.
            records.sort_by_key(|it| it.levels.iter().any(Option::is_some));
        }
        if !is_numbered && !self.table.has_names {
            let note =
                "no column gives names, so the lowest level of each row is taken as its unit";
            report.notes.push(note.to_owned());
        }
        let mut armies = HashMap::new();
        let mut records = records.into_iter().peekable();
        while let Some(mut record) = records.next() {
            let known = self.roster.nodes.len();
            let is_heading = records.peek().is_some_and(|next| is_heading(&record, next));
            let side = self.side(&record);
            let place = (record.side.clone(), record.levels.clone());
            let is_lowest = record.levels.last().is_some_and(Option::is_some);
            let levels = std::mem::take(&mut record.levels).into_iter().enumerate();
            let mut path: Vec<_> = levels
                .filter_map(|(level, it)| Some((level, it?)))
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
            let heads = record
                .kind
                .map_or(is_numbered && !is_lowest, |it| it == Kind::Formation);
            let unclaimed =
                above.filter(|&it| !path.is_empty() && self.roster.nodes[it].is_mention);
            match unclaimed {
                _ if !record.has_substance() => self.pass_over(&record, known),
                Some(index) if heads => self.describe(index, record)?,
                _ if heads && path.is_empty() && !armies.contains_key(&side) => {
                    armies.insert(side, self.add(Kind::Formation, side, record)?);
                }
                _ => drop(self.add(Kind::Unit, above, record)?),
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
        let named = records.iter().filter(|_| !headings.is_empty());
        let names = named.flat_map(|record| record.id.iter().chain(&record.name));
        let row_names: HashSet<_> = names.map(|name| folded(name)).collect();
        let mut kinds: Vec<_> = records.iter().map(|it| it.kind).collect();
        for &parent in parents.iter().flatten() {
            kinds[parent].get_or_insert(Kind::Formation);
        }
        // Until every record has its node, the nodes' indices are the records'.
        let mut places = Vec::with_capacity(records.len());
        for (mut record, kind) in records.into_iter().zip(kinds) {
            let (side, parent) = (record.side.take(), record.parent.take());
            let kind = kind.unwrap_or(Kind::Unit);
            let (name, id) = (record.name.clone(), record.id.clone());
            let index = self.add(kind, None, record)?;
            if kind == Kind::Side {
                let key = |text: String| (None, None, folded(&text));
                if let Some(name) = name {
                    self.named.entry(key(name)).or_insert(index);
                }
                self.named.extend(id.map(|id| (key(id), index)));
            }
            places.push(Record {
                side,
                parent,
                ..Record::default()
            });
        }
        for heading in &headings {
            let known = self.roster.nodes.len();
            let side = self.side(heading);
            let is_row = |name: &&String| row_names.contains(&folded(name));
            if let Some(name) = heading.parent.as_ref().filter(|name| !is_row(name)) {
                self.formation(side, 0, name);
            }
            self.pass_over(heading, known);
        }
        for (index, (place, parent)) in places.iter().zip(parents).enumerate() {
            if self.roster.nodes[index].kind != Kind::Side {
                self.roster.nodes[index].parent = parent.or_else(|| {
                    let side = self.side(place);
                    let mentioned = place.parent.as_ref();
                    mentioned.map(|name| self.formation(side, 0, name)).or(side)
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

    fn side(&mut self, record: &Record<'s>) -> Option<usize> {
        let cell = record.side.as_ref()?;
        let make = || {
            let name = self.table.titled(self.table.side_header, cell);
            self.roster.add(Node::mention(Kind::Side, &name, None))
        };
        Some(
            *self
                .named
                .entry((None, None, folded(cell)))
                .or_insert_with(make),
        )
    }

    /// The formation that a cell names, which is made when it is first met.
    fn formation(&mut self, above: Option<usize>, level: usize, cell: &str) -> usize {
        let make = || {
            let header = self.table.levels.get(level).copied();
            let name = self.table.titled(header.unwrap_or("Formation"), cell);
            let mut node = Node::mention(Kind::Formation, &name, above);
            let is_header =
                |it: &&str| header.is_some_and(|header| squeezed(header) == squeezed(it));
            let echelon = ECHELONS.into_iter().find(is_header);
            node.defaults
                .extend(echelon.map(|it| (KeyPath::of([UNIT.echelon]), it.into())));
            self.roster.add(node)
        };
        *self
            .named
            .entry((above, Some(level), folded(cell)))
            .or_insert_with(make)
    }

    fn add(
        &mut self,
        kind: Kind,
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
        if node.kind == Kind::Unit && node.name.is_none() && node.id.is_none() {
            self.nameless_units.push(row);
        }
        match node.kind {
            Kind::Unit => node.unit_type = record.unit_type,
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
