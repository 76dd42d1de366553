//! Finds the files whose names would keep a scenario from being packaged, or checked out on Windows.

use std::collections::BTreeSet;

use sandtable_package::{Error, check_names};

use crate::assets::Assets;
use crate::layer::Layer;
use crate::{Diagnostic, codes};

/// The first such file of a layer.
pub(crate) fn misnamed(layer: &Layer, assets: &Assets) -> Option<Diagnostic> {
    let is_own = |depth| depth == layer.depth && layer.setting.is_none();
    let own = assets.iter().filter(|(_, asset)| is_own(asset.depth));
    let names: BTreeSet<_> = own
        .map(|(name, _)| name)
        .chain(layer.files.keys())
        .collect();
    let Err(Error::UnsafeName { name, reason, .. }) =
        check_names(names.iter().map(|name| name.as_str()))
    else {
        return None;
    };
    let message = format!("a package cannot hold `{name}`: {reason}");
    let misnamed = Diagnostic::new(codes::MISNAMED_FILE, message, Some(layer.file(&name)));
    Some(misnamed.with_help("give the file another name or place"))
}
