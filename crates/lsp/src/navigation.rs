//! Where an entry is defined, through the layers, and where it is named.

use std::collections::BTreeMap;

use gen_lsp_types::{Definition, DefinitionParams, DefinitionResponse, Location, ReferenceParams};
use sandtable_compiler::tooling::Inspect;
use sandtable_model::Key;
use sandtable_model::paths::SCENARIO;
use sandtable_source::SourceFile;

use crate::spot::Spot;
use crate::text::{BYTE_ORDER_MARK, Lines};
use crate::workspace::Workspace;

/// Each layer that writes the entry or the key, the lowest first. From one of them, it gives the others.
pub(crate) fn definition(
    workspace: &Workspace,
    asked: DefinitionParams,
) -> Option<DefinitionResponse> {
    let at = &asked.text_document_position_params;
    let spot = Spot::at(workspace, at)?;
    let compilation = &spot.scenario.compilation;
    let places = match spot.path.keys().last() {
        Some(step) if SCENARIO.extends.holds(&spot.path) => {
            let place = if let Key::Index(place) = step {
                *place
            } else {
                0
            };
            vec![compilation.base_headings().into_iter().nth(place)??]
        }
        _ if spot.path_text().is_some() => spot
            .subject()?
            .ancestors()
            .map(|path| compilation.writings(&path))
            .find(|places| !places.is_empty())?,
        _ => compilation.writings(&spot.entry().or(spot.subject())?),
    };
    let mut places = Vec::from_iter(places.iter().filter_map(|place| workspace.location(place)));
    if places.len() > 1 {
        places.retain(|place| place.uri != at.text_document.uri || place.range != spot.range);
    }
    Some(DefinitionResponse::Definition(Definition::LocationList(
        places,
    )))
}

pub(crate) fn references(workspace: &Workspace, asked: ReferenceParams) -> Option<Vec<Location>> {
    let spot = Spot::at(workspace, &asked.text_document_position_params)?;
    let (entry, scenario) = (spot.entry()?, spot.scenario);
    let document = workspace.document(&scenario.folder)?;
    let (mut locate, mut in_tests) = (scenario.compilation.locator(), BTreeMap::<_, Vec<_>>::new());
    let mut places = scenario.compilation.writings(&entry);
    places.retain(|_| asked.context.include_declaration);
    for reference in document.references(&[entry]) {
        match reference
            .path
            .file()
            .filter(|stem| stem.starts_with("tests/"))
        {
            Some(stem) => in_tests
                .entry(format!("{stem}.toml"))
                .or_default()
                .push(reference),
            None => places.extend(locate(&reference.path, reference.is_key)),
        }
    }
    let mut found = Vec::from_iter(places.iter().filter_map(|place| workspace.location(place)));
    for (file, references) in in_tests {
        let text = document.text(&file)?.trim_start_matches(BYTE_ORDER_MARK);
        let (parsed, lines, uri) = (
            SourceFile::new(text.as_bytes().into()),
            Lines::of(text),
            workspace.uri(&scenario.folder.join(&file)),
        );
        let mut finder = parsed.finder();
        let bytes = references
            .iter()
            .filter_map(|reference| finder.find(&reference.path.keys()[1..], reference.is_key));
        found.extend(bytes.map(|bytes| Location::new(uri.clone(), lines.range(bytes))));
    }
    Some(found)
}
