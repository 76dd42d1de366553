//! Which items of an edited list are which items of the list as it was.

use serde_json::Value;

/// For each new item, the index of the old item whose text it takes over, in rising order.
///
/// It takes linear time, and is exact when items were only changed, only added or only removed.
pub(super) fn align(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let same = |(a, b): &(&Value, &Value)| a == b;
    let head = old.iter().zip(new).take_while(same).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);

    let mut sources: Vec<_> = (0..head).map(Some).collect();
    let mut next = head;
    for (index, item) in new.iter().enumerate().take(new_end).skip(head) {
        let to_come = new_end - index;
        while old_end - next > to_come && old[next] != *item {
            next += 1;
        }
        let is_added = old_end - next < to_come && (next == old_end || old[next] != *item);
        sources.push((!is_added).then_some(next));
        next += usize::from(!is_added);
    }
    sources.extend((old_end..old.len()).map(Some));
    sources
}
