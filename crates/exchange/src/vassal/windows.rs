//! The windows that pieces lie in: the map, the arrivals, the cards, and each side's own.

use sandtable_draw::print::{Kit, KitCard, Png};
use sandtable_model::{AnyBoard, Point, World};

use super::encoding::{Element, caption, sequence};
use super::pieces::{DISCARDS, Piece};
use super::{Module, grids};

/// What each window's one board is called.
pub(super) const BOARD: &str = "Board";
const DECK: &str = "Fate deck";
const BAIZE: &str = "58,94,70";

/// What moves pieces, selects them and gives their menus.
const TOOLS: [&str; 8] = [
    "ForwardToKeyBuffer",
    "Scroller",
    "ForwardToChatter",
    "MenuDisplayer",
    "MapCenterer",
    "StackExpander",
    "PieceMover",
    "KeyBufferer",
];

fn board() -> Element {
    Element::component("map.boardPicker.Board").with("name", BOARD)
}

fn pictured(picture: &Png, module: &mut Module) -> Element {
    board().with("image", module.image(picture))
}

fn baize(size: Point) -> Element {
    board()
        .with_pixels("width", size.x)
        .with_pixels("height", size.y)
        .with("color", BAIZE)
}

fn window(class: &str, name: &str, board: Element) -> Element {
    let tools = TOOLS.map(|tool| Element::component(&format!("map.{tool}")));
    let picker = Element::component("map.BoardPicker").holding([board]);
    Element::component(class)
        .with("mapName", name)
        .with("markMoved", "Never")
        .holding([picker])
        .holding(tools)
}

/// It opens from a button, and not with the game.
fn on_call(window: Element, button: &str) -> Element {
    window
        .with("launch", true)
        .with("buttonName", button)
        .with("tooltip", button)
        .with("icon", "")
}

/// Only one side sees it, and the chat does not name what is in it.
fn private(class: &str, name: &str, side: &str, board: Element) -> Element {
    let name = caption(name);
    let window = on_call(window(class, &name, board), &name)
        .with("side", sequence(',', [side]))
        .with("visible", false);
    window.with_each(&["moveWithinFormat", "createFormat", "changeFormat"], "")
}

pub(super) fn map(kit: &Kit, world: &World, module: &mut Module) -> Element {
    let board = pictured(&kit.map, module).holding([grids::of(&world.board, &kit.viewport)]);
    let zoomer = Element::component("map.Zoomer")
        .with("zoomLevels", "0.15,0.25,0.35,0.5,0.7,1.0,1.5")
        .with("zoomStart", 4);
    // The whole names of a stack would overprint each other.
    let below_each = match world.board {
        AnyBoard::Hex(_) => "$Values$",
        _ => "$PieceName$",
    };
    let viewer = Element::component("map.CounterDetailViewer")
        .with("version", 4)
        .with("showgraph", true)
        .with("showtext", true);
    let viewer = viewer
        .with("zoomlevel", 0.9)
        .with("summaryReportFormat", "$LocationName$")
        .with("counterReportFormat", below_each)
        .with("minDisplayPieces", 1)
        .with("bgColor", "255,255,255")
        .with("fontSize", 13)
        .with("borderWidth", 45)
        .with("enableHTML", false);
    let switches = [
        "showNoStack",
        "showOverlap",
        "unrotatePieces",
        "combineCounterSummary",
        "stretchWidthSummary",
        "stretchWidthPieces",
    ];
    let viewer = viewer.with_each(&switches, true);
    // Bases stand side by side, and are never stacked.
    let stacking = Element::component("map.StackMetrics")
        .with("disabled", matches!(world.board, AnyBoard::Table(_)));
    let map = window("Map", "Map", board)
        .with("createFormat", "$pieceName$ is put at $location$")
        .with("moveToFormat", "$pieceName$ comes on at $location$")
        .holding([
            zoomer,
            viewer,
            stacking,
            Element::component("map.ImageSaver"),
        ])
        .holding(grids::ruler(&world.board, &kit.viewport));

    let units = kit
        .units
        .iter()
        .filter(|piece| world.units[piece.unit].at.is_some());
    let markers = |has_spares: bool, module: &mut Module| {
        let markers = kit
            .markers
            .iter()
            .filter(|marker| marker.has_spares == has_spares);
        let copies = markers.flat_map(|marker| marker.starts.iter().map(move |&at| (at, marker)));
        Vec::from_iter(copies.map(|(at, marker)| (at, Piece::of_marker(marker, world, module))))
    };
    let mut pieces =
        Vec::from_iter(units.map(|piece| (piece.at, Piece::of_unit(piece, world, module))));
    pieces.extend(markers(false, module));
    if let AnyBoard::Hex(hexes) = &world.board {
        let lattice = grids::Lattice::new(hexes.layout, &kit.viewport);
        pieces
            .iter_mut()
            .for_each(|(at, _)| *at = lattice.snap(*at));
    }
    // The sign of a marker shows above the troops that stand on it.
    let states = markers(true, module).into_iter();
    let states = states.map(|(at, marker)| (at - Point::new(0.0, marker.size.y * 0.45), marker));
    map.holding(Piece::stacks(states.collect(), world))
        .holding(Piece::stacks(pieces, world))
}

pub(super) fn tracks(pages: &Png, module: &mut Module) -> Element {
    let window = window("Map", "Tracks", pictured(pages, module));
    let window = window.with_each(
        &["moveWithinFormat", "createFormat", "moveToFormat"],
        "$playerSide$ moves $pieceName$ on the tracks",
    );
    on_call(window, "Tracks")
}

pub(super) fn arrivals(kit: &Kit, world: &World, module: &mut Module) -> Option<Element> {
    let window = window("Map", "Arrivals", pictured(kit.arrivals.as_ref()?, module));
    let units = kit
        .units
        .iter()
        .filter(|piece| world.units[piece.unit].at.is_none());
    let pieces =
        Vec::from_iter(units.map(|piece| (piece.at, Piece::of_unit(piece, world, module))));
    Some(on_call(window, "Arrivals").holding(Piece::stacks(pieces, world)))
}

/// A side's briefing, plans and records.
pub(super) fn secrets(side: &str, pages: &Png, module: &mut Module) -> Element {
    private(
        "PrivateMap",
        &format!("{side}: briefing"),
        side,
        pictured(pages, module),
    )
    .with("moveToFormat", "")
}

pub(super) fn hand(side: &str, card: Point) -> Element {
    let board = baize(Point::new(card.x * 6.5, card.y * 3.2));
    private("PlayerHand", &format!("{side}: hand"), side, board)
        .with("moveToFormat", "$playerSide$ takes a Fate card")
}

/// The deck and the discards, with room below them for cards in play.
pub(super) fn cards(cards: &[KitCard], back: &Png, module: &mut Module) -> Element {
    let size = back.size;
    let pile = |name: &str, place: f64| {
        let pile = Element::component("map.DrawPile")
            .with("name", name)
            .with("owningBoard", BOARD);
        let pile = pile
            .with_pixels("x", size.x * place)
            .with_pixels("y", size.y * 0.6);
        pile.with_pixels("width", size.x)
            .with_pixels("height", size.y)
            .with("draw", true)
            .with("color", "255,255,255")
            .with("allowMultiple", false)
            .with("reversible", false)
    };
    let copies = cards
        .iter()
        .flat_map(|card| std::iter::repeat_n(card, card.copies as usize));
    let copies = Vec::from_iter(
        copies.map(|card| Piece::of_card(&card.name, &card.face, back, module).slot("CardSlot")),
    );
    // A card goes straight from the deck to a hand, where only its owner sees it.
    let deck = pile(DECK, 0.7)
        .with("faceDown", "Always")
        .with("allowSelect", false)
        .with("drawFaceUp", true)
        .with("shuffle", "Always")
        .holding(copies);
    let discards = pile(DISCARDS, 2.0)
        .with("faceDown", "Never")
        .with("allowSelect", true)
        .with("shuffle", "Never")
        .with("reshufflable", true);
    let discards = discards
        .with("reshuffleTarget", DECK)
        .with("reshuffleCommand", "Shuffle into the deck");
    let discards = discards.with(
        "reshuffleMessage",
        "The discards are shuffled into the deck.",
    );
    let window = window(
        "Map",
        "Fate cards",
        baize(Point::new(size.x * 4.0, size.y * 2.4)),
    );
    let window = window
        .with("moveToFormat", "$playerSide$ plays $pieceName$")
        .with("moveWithinFormat", "$playerSide$ moves a Fate card");
    on_call(window, "Fate cards").holding([deck, discards])
}
