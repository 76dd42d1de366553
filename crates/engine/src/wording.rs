//! Turns of phrase that every system's log uses.

use sandtable_model::{Linked, SideIx, System, UnitIx, World};

/// A scenario, as the source of names. Each system's narration adds its own.
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a, S: System>(pub(crate) &'a Linked<S>);

impl<'a, S: System> Narrator<'a, S> {
    pub(crate) fn unit(self, unit: UnitIx) -> &'a str {
        self.0.world.unit_name(unit)
    }

    pub(crate) fn side(self, side: SideIx) -> &'a str {
        &self.0.world.sides[side].name
    }
}

/// "a", "a and b", "a, b and c".
pub(crate) fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The names of some units, as a [`list`].
pub(crate) fn names(world: &World, units: impl IntoIterator<Item = UnitIx>) -> String {
    list(units.into_iter().map(|unit| world.unit_name(unit)))
}
