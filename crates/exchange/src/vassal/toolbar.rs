//! What stands on the toolbar: dice, the turn, the charts and the box of markers.

use sandtable_draw::print::{Dice, Kit};
use sandtable_model::World;

use super::Module;
use super::encoding::{Element, sequence, text};
use super::pieces::Piece;

pub(super) fn dice(dice: &Dice) -> Element {
    let is_plain = dice.faces.iter().copied().eq(1..=dice.faces.len() as u32);
    let button = match is_plain {
        true => Element::component("DiceButton"),
        false => Element::component("RandomTextButton")
            .with(
                "faces",
                sequence(',', dice.faces.iter().map(u32::to_string)),
            )
            .with("numeric", true),
    };
    let button = button
        .with("name", &dice.name)
        .with("text", &dice.name)
        .with("tooltip", format!("Roll {}", dice.name))
        .with("icon", "");
    button
        .with("nDice", dice.count)
        .with("nSides", dice.faces.len())
        .with("reportFormat", "$PlayerName$ rolls $name$: $result$")
}

pub(super) fn turns(kit: &Kit) -> Element {
    let level = match &kit.turns {
        Some(names) => Element::component("turn.ListTurnLevel")
            .with("list", sequence(',', names))
            .with("turnFormat", "$value$"),
        None => Element::component("turn.CounterTurnLevel")
            .with("start", 1)
            .with("incr", 1)
            .with("turnFormat", "Turn $value$"),
    };
    let tracker = Element::component("turn.TurnTracker")
        .with("name", "Turn")
        .with("buttonText", "Turn")
        .with("turnFormat", "$level1$");
    tracker
        .with("reportFormat", "It is now $newTurn$")
        .holding([level.with("property", "Turn")])
}

pub(super) fn charts(kit: &Kit, module: &mut Module) -> Element {
    let chart = |(title, pages): &(&str, _)| {
        Element::new("VASSAL.build.widget.Chart")
            .with("chartName", title)
            .with("fileName", module.image(pages))
    };
    let tabs = Element::widget("TabWidget", "Charts").holding(kit.sheets.iter().map(chart));
    let window = Element::component("ChartWindow")
        .with("name", "Rules and charts")
        .with("text", "Rules and charts");
    window
        .with("tooltip", "The battle, its rules and its charts")
        .holding([tabs])
}

/// As many of each marker as the players want.
pub(super) fn markers(kit: &Kit, world: &World, module: &mut Module) -> Element {
    let owners = world.listed_sides().into_iter().map(Some).chain([None]);
    let lists = owners.filter_map(|owner| {
        let own = kit
            .markers
            .iter()
            .filter(|marker| marker.side == owner && marker.has_spares);
        let slots = Vec::from_iter(
            own.map(|marker| Piece::of_marker(marker, world, module).slot("PieceSlot")),
        );
        let name = owner.map_or("Both sides".to_owned(), |side| {
            text(&world.sides[side].name)
        });
        let list = Element::widget("ListWidget", &name)
            .with("width", 360)
            .with("height", 120)
            .with("divider", 90);
        (!slots.is_empty()).then(|| list.holding(slots))
    });
    let window = Element::component("PieceWindow")
        .with("name", "Markers")
        .with("defaultWidth", 380)
        .with("text", "Markers")
        .with("tooltip", "Markers")
        .with("icon", "");
    window.holding([Element::widget("TabWidget", "Markers").holding(lists)])
}
