//! What of a scenario goes into its package.
//!
//! A package is handed to strangers. So it takes only what it has a reason to, and never a hidden
//! file, a stray copy or what a photograph tells of its maker.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use sandtable_model::paths::{BACKGROUND, MAP};
use sandtable_model::{KeyPath, Problems};
use sandtable_package::tooling::check_names;
use sandtable_package::{Contents, Error, Files};
use sandtable_picture::without_metadata;

use crate::assets::{Assets, beside};
use crate::layer::{Layer, is_stray_test};
use crate::source::is_hidden;
use crate::{Compilation, Diagnostic, Source, codes};

/// The most files that one line of a [`PackingList`] names.
const MOST_NAMED: usize = 40;

/// The value that names the background image.
pub(crate) fn background_image() -> KeyPath {
    MAP.background.key(BACKGROUND.image)
}

/// Warns of each image that is hidden, and marks it so in its layer.
pub(crate) fn hold_back_hidden(
    assets: &Assets,
    layers: &mut [Layer],
    sources: &[Box<dyn Source + '_>],
    problems: &mut Problems,
) {
    for layer in layers {
        let source = &*sources[layer.depth];
        for (name, _) in beside(assets, layer).filter(|(name, _)| is_hidden(source, name)) {
            let message = format!("`{name}` is hidden, so a package will have no background");
            let hidden = codes::HIDDEN_FILE.at(background_image(), message);
            problems
                .report(hidden.help("give the picture a place and a name with no dot in front"));
            layer.hidden.insert(name.clone());
        }
    }
}

/// The first of a layer's files whose name no package, or no checkout on Windows, could hold.
pub(crate) fn misnamed(layer: &Layer, assets: &Assets) -> Option<Diagnostic> {
    let images = beside(assets, layer).map(|(name, _)| name);
    let names = BTreeSet::from_iter(images.chain(layer.files.keys()).map(String::as_str));
    let Err(Error::UnsafeName { name, reason, .. }) = check_names(names.iter().copied()) else {
        return None;
    };
    let message = format!("a package cannot hold `{name}`: {reason}");
    let misnamed = layer.fault(codes::MISNAMED_FILE, &name, message);
    Some(misnamed.with_help("give the file another name or place"))
}

impl Compilation {
    /// What goes into the scenario's package, only if it is [playable](Self::playable).
    /// [`Contents::write`] makes the file.
    pub fn package(&self) -> Option<Contents> {
        self.playable()?;
        let mut contents = Contents::new(self.merged.to_value());
        contents.options = self
            .options
            .iter()
            .map(|option| option.id.clone())
            .collect();
        for layer in self.layers.iter().filter(|layer| layer.option.is_none()) {
            if let Some(packaged) = &layer.packaged {
                contents.settings.clone_from(&packaged.settings);
            }
            if let Some(setting) = &layer.setting {
                contents.settings.push(setting.to_string());
                continue;
            }
            let mut files = sources(layer);
            for (name, asset) in beside(&self.assets, layer) {
                if layer.hidden.contains(name) {
                    contents.merged["map"].as_object_mut()?.remove("background");
                } else {
                    let stripped = without_metadata(&asset.bytes);
                    let bytes = stripped.map_or_else(|| Arc::clone(&asset.bytes), Arc::from);
                    files.insert(name.clone(), Arc::clone(&bytes));
                    contents.assets.insert(name.clone(), bytes);
                }
            }
            contents.layers.insert(0, files);
            contents.bases.insert(0, layer.bases.clone());
        }
        if contents.bases.iter().all(|bases| bases.len() <= 1) {
            contents.bases.clear();
        }
        Some(contents)
    }
}

/// Which of a scenario's files are in `package`, and which are not.
pub fn packing_list(compilation: &Compilation, package: &Contents) -> PackingList {
    let layers = compilation.layers.iter().filter(|layer| layer.has_files());
    let mut lines = Vec::new();
    for (layer, files) in layers.rev().zip(&package.layers) {
        let heading = match layer.depth {
            0 => "Packed".to_owned(),
            _ => format!("Packed from {}", layer.name.display()),
        };
        lines.push((heading, files.keys().cloned().collect()));
    }
    let own = compilation.layers.iter().rfind(|layer| layer.has_files());
    if let Some((own, packed)) = own.zip(package.layers.first()) {
        let mut others = own.listing.clone();
        others.retain(|file| !packed.contains_key(file));
        let heading = "Left out, unless you list them under `include` in scenario.toml";
        lines.extend((!others.is_empty()).then(|| (heading.to_owned(), others)));
    }
    PackingList(lines)
}

/// The files of a layer that a package holds, but for its images.
fn sources(layer: &Layer) -> Files {
    let packed = |(name, bytes): (&String, &Arc<[u8]>)| {
        let bytes = if layer.hidden.contains(name) {
            // Its values are in the merged scenario in any case, and `unpack` must give them back.
            let values = layer
                .part(name.strip_suffix(".toml")?)?
                .clone()
                .into_value();
            toml::to_string(&values).ok()?.as_bytes().into()
        } else if layer.included.contains(name) || !is_stray_test(layer, name) {
            Arc::clone(bytes)
        } else {
            return None;
        };
        Some((name.clone(), bytes))
    };
    layer.files.iter().filter_map(packed).collect()
}

/// What a package holds and leaves out, shown as a line for each layer and one for the rest.
#[derive(Clone, Debug)]
pub struct PackingList(Vec<(String, Vec<String>)>);

impl fmt::Display for PackingList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, files) in &self.0 {
            let (named, others) = files.split_at(files.len().min(MOST_NAMED));
            let line = format!("{heading}: {}", named.join(", "));
            write!(f, "{}", line.replace(char::is_control, " "))?;
            match others.len() {
                0 => writeln!(f)?,
                more => writeln!(f, " and {more} more")?,
            }
        }
        Ok(())
    }
}
