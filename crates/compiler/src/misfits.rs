//! Inherited events and plans that do not fit a mod.
//!
//! A base may gain them after a mod of it was written. If an event lays a terrain for which the
//! mod's own type has no cost, or a plan's place is in the mod's lake, the mod must still build.

use std::collections::BTreeSet;

use sandtable_model::codes::{BAD_CHANGE, IN_BLOCKING_TERRAIN, NO_CLOCK, OFF_BOARD};
use sandtable_model::paths::{EVENT, ORDERS, SCENARIO};
use sandtable_model::{Code, KeyPath};

use crate::layer::is_wholly_inherited;
use crate::{Compilation, Diagnostic, Override};

/// The override that leaves them out, and a warning of each, if `compilation` has any.
pub(crate) fn leaving_out(compilation: &Compilation) -> Option<(Override, Vec<Diagnostic>)> {
    let misfit = |found: &Diagnostic| {
        let (entry, noun) = entry_of(found)?;
        is_wholly_inherited(&compilation.layers, &entry)
            .then(|| (entry.to_string(), warning(found, &entry, noun)))
    };
    let misfits = compilation.diagnostics.iter().filter_map(misfit);
    let (entries, warnings): (BTreeSet<_>, Vec<_>) = misfits.unzip();
    let removal = Override::new(SCENARIO.remove.path(), Vec::from_iter(entries));
    (!warnings.is_empty()).then_some((removal, warnings))
}

/// The event or plan that an error of fit is in, and which of the two it is.
fn entry_of(error: &Diagnostic) -> Option<(KeyPath, &'static str)> {
    let path = error.path.as_ref()?;
    let entry: KeyPath = path.keys().get(..3)?.into();
    if error.code == BAD_CHANGE && SCENARIO.events.holds(path) && *path == entry.key(EVENT.set) {
        return Some((entry, "event"));
    }
    let is_misfit = [OFF_BOARD, IN_BLOCKING_TERRAIN, NO_CLOCK].contains(&error.code);
    (is_misfit && ORDERS.plans.holds(path)).then_some((entry, "plan"))
}

fn warning(error: &Diagnostic, entry: &KeyPath, noun: &str) -> Diagnostic {
    let cure = error.help.as_deref().unwrap_or("mend it in the mod");
    Diagnostic {
        code: Code::warning(error.code.name()),
        message: format!("an inherited {noun} is left out: {}", error.message),
        help: Some(format!("{cure}; or add `{entry}` to the mod's `remove`")),
        ..error.clone()
    }
}
