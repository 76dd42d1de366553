//! Follows a sheet's parent column.

use std::collections::HashMap;

use super::record::Record;
use crate::names::folded;
use crate::wording::listed;
use crate::{Kind, Report};

/// For each record, the one that its parent cell names: by id, or else by name.
pub(super) fn parents<'s>(
    records: &[Record<'s>],
    is_own: bool,
    report: &mut Report,
) -> Vec<Option<usize>> {
    let (mut by_id, mut by_name) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    let key = |id: &String| if is_own { id.clone() } else { folded(id) };
    for (index, record) in records.iter().enumerate() {
        if record.kind.is_none_or(|kind| kind == Kind::Formation) {
            by_id.extend(record.id.as_ref().map(|id| (key(id), index)));
            if let Some(name) = &record.name {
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
            let sideless = Some(anywhere).filter(|it| records[it[0]].side.is_none());
            let namesakes = by_name.get(&(side, folded(parent))).or(sideless)?;
            let (above, below) = namesakes.split_at(namesakes.partition_point(|&it| it < index));
            doubtful.extend((namesakes.len() > 1).then_some(record.row));
            above
                .last()
                .or(below.iter().find(|&&it| it != index))
                .copied()
        })
    };
    let parents = records.iter().enumerate().map(find).collect();
    if !doubtful.is_empty() {
        let rows = listed(&doubtful, ", ");
        report.notes.push(format!(
            "where several rows have a parent's name, the nearest above was taken: rows {rows}"
        ));
    }
    parents
}
