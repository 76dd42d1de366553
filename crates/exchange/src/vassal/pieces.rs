//! Pieces: a picture with a name, wrapped in traits that each have a type and a state.

use std::collections::BTreeMap;

use sandtable_draw::print::{KitMarker, KitUnit, Png, Tally};
use sandtable_model::{AnyBoard, Point, World};

use super::encoding::{Element, sequence, text};
use super::windows::BOARD;
use super::{Module, side_names};

pub(super) const DISCARDS: &str = "Discards";

/// What the chat says of a command of a piece's menu.
const COMMAND: &str = "$newPieceName$: $menuCommand$";

/// The modifiers of a key, as VASSAL numbers them.
const CONTROL: u32 = 130;
const CONTROL_SHIFT: u32 = 195;

fn key(letter: char, modifiers: u32) -> String {
    format!("{},{modifiers}", u32::from(letter))
}

pub(super) struct Piece {
    name: String,
    id: usize,
    pub(super) size: Point,
    kind: String,
    state: String,
}

impl Piece {
    fn new(name: &str, face: &Png, module: &mut Module) -> Self {
        let (name, image, id) = (text(name), module.image(face), module.next_piece());
        let kind = sequence(';', ["piece", "", "", &image, &name]);
        Self {
            name,
            id,
            size: face.size,
            kind,
            state: format!("null;0;0;{id};0"),
        }
    }

    fn wrapped(self, kind: &[&str], state: &str) -> Self {
        Self {
            kind: sequence('\t', [sequence(';', kind), self.kind]),
            state: sequence('\t', [state, &self.state]),
            ..self
        }
    }

    fn removable(self) -> Self {
        self.wrapped(&["delete", "Remove", &key('D', CONTROL)], "")
    }

    /// The chat has some `news` when any of these keys is used.
    fn reporting(self, letters: &[char], modifiers: u32, news: &str) -> Self {
        let keys = sequence(',', letters.iter().map(|&letter| key(letter, modifiers)));
        self.wrapped(&["report", &keys, news], "-1")
    }

    /// It can be turned, from a facing in degrees.
    fn turnable(self, facing: f64) -> Self {
        // VASSAL turns the other way.
        self.wrapped(
            &["rotate", "1", &key('F', CONTROL), "Face"],
            &(0.0 - facing).to_string(),
        )
    }

    /// With a back, under which it has another `name`. If it has an `owner`, it starts face down to all but that side.
    fn concealable(self, back: &str, name: &str, owner: Option<&str>) -> Self {
        let kind = [
            "obs",
            &key('F', CONTROL),
            back,
            "Turn over",
            "B",
            name,
            "side:",
        ];
        self.wrapped(&kind, &sequence(';', [owner.unwrap_or("null"), ""]))
    }

    /// With a number that is marked off, under a command of the menu for each way to change it. The chat tells of each change.
    fn counting(self, tally: &Tally, modifiers: u32) -> Self {
        let (noun, step) = (tally.name.to_lowercase(), tally.step);
        let commands = [
            (
                format!("Mark off {noun}: {step}"),
                'L',
                format!("I,-{step}"),
            ),
            (format!("Restore {noun}: {step}"), 'R', format!("I,{step}")),
            (
                format!("Set {noun}…"),
                'T',
                format!("R,{} left", tally.name),
            ),
        ];
        let commands = commands
            .map(|(name, letter, change)| sequence(':', [name, key(letter, modifiers), change]));
        let range = format!("true,0,{},false", tally.full);
        let news = format!("$newPieceName$, {noun} left: ${}$", tally.name);
        self.wrapped(
            &["PROP", tally.name, &range, &sequence(',', commands)],
            &tally.full.to_string(),
        )
        .reporting(&['L', 'R', 'T'], modifiers, &news)
    }

    /// Once it has lost any of a tally, its name has the values that the roster then gives it.
    fn weakening(self, tally: &Tally) -> Self {
        let cases = tally.values().skip(1);
        let cases = String::from_iter(
            cases.map(|(left, values)| format!("{}=={left}?\" ({values})\":", tally.name)),
        );
        match cases.is_empty() {
            true => self,
            false => self.wrapped(&["calcProp", "Values", &format!("{{{cases}\"\"}}")], ""),
        }
    }

    /// With a label at its top or foot, which is `place`, and a `suffix` to its name while that has
    /// any words. One with a `command` is the players' to change.
    fn labelled(self, words: &str, place: &str, suffix: &str, command: Option<&str>) -> Self {
        let (key, name) = command.map_or((String::new(), ""), |name| (key('N', CONTROL), name));
        let kind = [
            "label",
            &key,
            name,
            "17",
            "255,255,255",
            "0,0,0",
            place,
            "0",
            "c",
            "0",
            if place == "t" { "b" } else { "t" },
            "c",
            &format!("$pieceName${suffix}"),
            "Dialog",
            "1",
            "0",
            name,
        ];
        self.wrapped(&kind, words)
    }

    /// A unit with its strength and, on a table, its facing.
    pub(super) fn of_unit(piece: &KitUnit, world: &World, module: &mut Module) -> Self {
        let unit = &world.units[piece.unit];
        let mut own = Self::new(world.unit_name(piece.unit), &piece.face, module);
        if unit.base.is_some() {
            own = own.turnable(unit.facing.0);
        }
        let tallies = Vec::from_iter(piece.tallies.iter().filter(|tally| tally.full > 0));
        for (tally, modifiers) in tallies.iter().zip([CONTROL, CONTROL_SHIFT]) {
            own = own.counting(tally, modifiers).weakening(tally);
        }
        let left = match &tallies[..] {
            [only] => format!("${}$/{}", only.name, only.full),
            _ => Vec::from_iter(tallies.iter().map(|tally| format!("${}$", tally.name))).join("-"),
        };
        let facts = [
            world.sides[unit.side].name.clone(),
            world.formations[unit.formation].name.clone(),
            unit.strength.to_string(),
        ];
        let weakens = tallies.iter().any(|tally| tally.values().nth(1).is_some());
        own.labelled(&left, "b", if weakens { "$Values$" } else { "" }, None)
            .noted()
            .wrapped(
                &["mark", "Side,Formation,Strength"],
                &sequence(',', facts.map(|fact| text(&fact))),
            )
            .removable()
            .reporting(&['D', 'F', 'N'], CONTROL, COMMAND)
    }

    fn noted(self) -> Self {
        self.labelled("", "t", " [$label$]", Some("Note"))
    }

    /// One that has no spares, such as a commander, goes with the troops and cannot be removed. Any
    /// other stays where it is put.
    pub(super) fn of_marker(marker: &KitMarker, world: &World, module: &mut Module) -> Self {
        let mut piece = Self::new(&marker.name, &marker.face, module);
        if !marker.has_spares {
            return piece;
        }
        if marker.is_pointed {
            piece = piece.turnable(0.0);
        }
        // To tell of its removal would give away its note, even in a private window.
        piece = piece
            .noted()
            .removable()
            .reporting(&['F', 'N'], CONTROL, COMMAND);
        if let Some(back) = &marker.back {
            let owner = marker.side.map(|side| side_names(world).swap_remove(side));
            piece = piece.concealable(&module.image(back), "a chit", owner.as_deref());
        }
        piece.wrapped(&["immob", "g", "N", "L"], "")
    }

    /// A card, which has a back and can be sent to the discards.
    pub(super) fn of_card(name: &str, face: &Png, back: &Png, module: &mut Module) -> Self {
        let back = module.image(back);
        Self::new(name, face, module)
            .concealable(&back, "a Fate card", None)
            .wrapped(&["return", "Discard", &key('D', CONTROL), DISCARDS, ""], "")
            .reporting(&['D'], CONTROL, "$playerSide$ discards $newPieceName$")
    }

    /// The element that defines it, whose `class` is that of a card or of any other piece.
    pub(super) fn slot(self, class: &str) -> Element {
        let slot = Element::widget(class, &self.name).with("gpid", self.id);
        let slot = slot
            .with_pixels("width", self.size.x)
            .with_pixels("height", self.size.y);
        slot.saying(format!(
            "+/{}",
            sequence('/', ["null", &self.kind, &self.state])
        ))
    }

    /// Pieces at pixels of their window's board, as a game begins. Counters at one pixel are one stack.
    pub(super) fn stacks(
        pieces: Vec<(Point, Self)>,
        world: &World,
    ) -> impl Iterator<Item = Element> + use<> {
        let (mut stacks, is_table) = (
            BTreeMap::<_, Vec<_>>::new(),
            matches!(world.board, AnyBoard::Table(_)),
        );
        for (at, piece) in pieces {
            stacks
                .entry((
                    is_table.then_some(piece.id),
                    [at.x, at.y].map(|pixels| pixels.round() as i64),
                ))
                .or_default()
                .push(piece);
        }
        stacks.into_iter().map(|((_, [x, y]), pieces)| {
            let stack = Element::component("map.SetupStack")
                .with("name", &pieces[0].name)
                .with("owningBoard", BOARD);
            stack
                .with("x", x)
                .with("y", y)
                .holding(pieces.into_iter().map(|piece| piece.slot("PieceSlot")))
        })
    }
}
