//! Inherited events that a mod's rules cannot be played with.
//!
//! A base may gain an event after a mod of it was written. If that lays a terrain for which the
//! mod's own type has no cost, say, the mod must still build.

use sandtable_model::codes::BAD_CHANGE;
use sandtable_model::paths::{EVENT, SCENARIO};
use sandtable_model::{Code, KeyPath};

use crate::layer::is_wholly_inherited;
use crate::{Compilation, Diagnostic, Override};

/// The override that leaves such events out, and a warning of each, if `compilation` has any.
pub(crate) fn leaving_out(compilation: &Compilation) -> Option<(Override, Vec<Diagnostic>)> {
    let misfit = |found: &Diagnostic| {
        let set = found.path.as_ref().filter(|_| found.code == BAD_CHANGE)?;
        let event = set.parent().filter(|_| set.name() == Some(EVENT.set))?;
        SCENARIO.events.id_at(&event)?;
        is_wholly_inherited(&compilation.layers, &event)
            .then(|| (event.to_string(), warning(found, &event)))
    };
    let misfits = compilation.diagnostics.iter().filter_map(misfit);
    let (events, warnings): (Vec<_>, Vec<_>) = misfits.unzip();
    (!events.is_empty()).then(|| (Override::new(SCENARIO.remove.path(), events), warnings))
}

fn warning(error: &Diagnostic, event: &KeyPath) -> Diagnostic {
    let cure = error.help.as_deref().unwrap_or("mend it in the mod");
    Diagnostic {
        code: Code::warning(error.code.name()),
        message: format!("an inherited event is left out: {}", error.message),
        help: Some(format!("{cure}; or add `{event}` to the mod's `remove`")),
        ..error.clone()
    }
}
