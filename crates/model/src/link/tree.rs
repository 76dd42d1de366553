//! Ordering the entries of a table in which each may name a parent.

/// How many entries of a circle a message names.
pub(super) const MOST_SHOWN: usize = 8;

/// Entries in an order that puts every parent before its children, and the circles among them.
pub(super) struct Ordered {
    /// Entries in a circle, or below one, are not here.
    pub(super) downward: Vec<usize>,
    /// Each starts with its lowest entry.
    pub(super) circles: Vec<Vec<usize>>,
}

pub(super) fn order(parents: &[Option<usize>]) -> Ordered {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unseen,
        Climbing,
        Rooted,
        Lost,
    }
    let mut marks = vec![Mark::Unseen; parents.len()];
    let (mut downward, mut circles) = (Vec::new(), Vec::new());
    let mut climb = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(entry) = next.filter(|&entry| marks[entry] == Mark::Unseen) {
            marks[entry] = Mark::Climbing;
            climb.push(entry);
            next = parents[entry];
        }
        if let Some(top) = next.filter(|&top| marks[top] == Mark::Climbing) {
            let mut circle: Vec<usize> = climb.iter().copied().skip_while(|&e| e != top).collect();
            let lowest = (0..circle.len()).min_by_key(|&index| circle[index]);
            circle.rotate_left(lowest.unwrap_or(0));
            circles.push(circle);
        }
        let is_rooted = next.is_none_or(|top| marks[top] == Mark::Rooted);
        for entry in climb.drain(..).rev() {
            marks[entry] = if is_rooted { Mark::Rooted } else { Mark::Lost };
            downward.extend(is_rooted.then_some(entry));
        }
    }
    Ordered { downward, circles }
}

/// A circle of ids as a designer reads it: `a` → `b` → `a`.
pub(super) fn describe(circle: &[usize], ids: &[&String]) -> String {
    let quoted = |entry: &usize| format!("`{}`", ids[*entry]);
    let mut steps: Vec<String> = circle.iter().take(MOST_SHOWN).map(quoted).collect();
    steps.extend((circle.len() > MOST_SHOWN).then(|| "...".to_owned()));
    steps.extend(circle.first().map(quoted));
    steps.join(" -> ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn parents_come_first_and_circles_take_their_descendants_with_them() {
        let parents = [Some(1), None, Some(4), Some(4), Some(3), Some(5)];
        let ordered = super::order(&parents);
        assert_eq!(ordered.downward, [1, 0]);
        assert_eq!(ordered.circles, [vec![3, 4], vec![5]]);
    }
}
