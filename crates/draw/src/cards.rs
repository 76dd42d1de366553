//! A Fate card, as the editor shows it and the printer prints it.

use sandtable_model::systems::twtud::{Card, Trigger};
use sandtable_model::{Point, World};

use crate::paragraph::Paragraph;
use crate::{Align, Drawing, Face, Paint, Rgba, Text, Theme};

/// A poker card's width and height in points: 2.5 x 3.5 inches.
pub(crate) const CARD_SIZE: Point = Point::new(180.0, 252.0);

/// The colour of a card that either side may play.
const NEUTRAL: Rgba = Rgba::hex(0x4a4034);
const STOCK: Rgba = Rgba::hex(0xfbf7e9);
const WARNING: Rgba = Rgba::hex(0x9c2f1f);

/// The face of a card, `width` dots wide and in the proportions of a playing card.
pub fn fate_card(card: &Card, world: &World, width: f64) -> Drawing {
    let (color, players) = match card.sides[..] {
        [side] => {
            let side = &world.sides[side];
            (side.color.into(), format!("{} only", side.name))
        }
        _ => (NEUTRAL, "Either side".to_owned()),
    };
    let ink = Theme::Light.ink();
    let unit = width / CARD_SIZE.x;
    let at = |x: f64, y: f64| Point::new(x, y) * unit;
    let mut drawing = Drawing::new(CARD_SIZE * unit);
    let mut panel = |top: f64, height: f64, inset: f64, paint| {
        let size = at(CARD_SIZE.x - 2.0 * inset, height);
        drawing.rectangle(at(inset, top), size, paint);
    };
    panel(0.0, CARD_SIZE.y, 0.0, Paint::fill(STOCK));
    panel(9.0, 50.0, 9.0, Paint::fill(color));
    panel(59.0, 20.0, 9.0, Paint::fill(color.mix(STOCK, 0.82)));
    panel(225.0, 18.0, 9.0, Paint::fill(color));
    panel(9.0, 234.0, 9.0, Paint::stroke(1.2 * unit, color));

    let mut write = |text: &str, face, size: f64, (top, height): (f64, f64), color| {
        let lines = Paragraph::fitted(text, face, size * unit, at(146.0, height));
        let top = (top + height / 2.0) * unit - lines.height() / 2.0;
        let top = Point::new(width / 2.0, top);
        lines.draw(&mut drawing, top, Align::Centre, color);
    };
    let on_color = color.contrast();
    write(&card.name, Face::Display, 14.0, (13.0, 42.0), on_color);
    let when = format!("Play {}", card.trigger.phrase()).to_uppercase();
    let is_forced = card.trigger == Trigger::Drawn;
    let when_ink = if is_forced { WARNING } else { ink };
    write(&when, Face::Bold, 7.5, (60.0, 18.0), when_ink);
    let has_words = !card.text.trim().is_empty();
    let room = if has_words { 82.0 } else { 134.0 };
    let rule = format!("On {}", card.describe_use(world));
    write(&rule, Face::Regular, 11.0, (85.0, room), ink);
    if has_words {
        let pale = ink.mix(STOCK, 0.2);
        write(&card.text, Face::Italic, 9.0, (178.0, 43.0), pale);
        for side in [-1.0, 1.0] {
            let ends = [8.0, 44.0].map(|x| at(90.0 + side * x, 173.0));
            drawing.line(ends, 0.6 * unit, color);
        }
        let diamond = [(86.5, 173.0), (90.0, 169.5), (93.5, 173.0), (90.0, 176.5)];
        drawing.polygon(diamond.map(|(x, y)| at(x, y)), Paint::fill(color));
    }

    let foot = |text: String, x| Text::new(text, at(x, 234.0), 7.0 * unit, on_color);
    let players = foot(players, 15.0).face(Face::Bold).within(92.0 * unit);
    drawing.text(players.align(Align::Left));
    let copies = foot(format!("{} in the deck", card.copies), 165.0);
    drawing.text(copies.align(Align::Right));
    drawing
}

/// The back that every card has.
pub(crate) fn card_back(world: &World, width: f64) -> Drawing {
    let unit = width / CARD_SIZE.x;
    let at = |x: f64, y: f64| Point::new(x, y) * unit;
    let mut drawing = Drawing::new(CARD_SIZE * unit);
    drawing.rectangle(at(0.0, 0.0), drawing.size, Paint::fill(STOCK));
    for (inset, edge) in [(12.0, 2.0), (17.0, 0.6)] {
        drawing.rectangle(
            at(inset, inset),
            drawing.size - at(inset, inset) * 2.0,
            Paint::stroke(edge * unit, NEUTRAL),
        );
    }
    let diamond = [(90.0, 40.0), (152.0, 112.0), (90.0, 184.0), (28.0, 112.0)];
    drawing.polygon(diamond.map(|(x, y)| at(x, y)), Paint::fill(NEUTRAL));
    drawing.text(Text::new("Fate", at(90.0, 112.0), 28.0 * unit, STOCK).face(Face::Display));
    let title = Paragraph::fitted(&world.title, Face::Italic, 10.0 * unit, at(136.0, 34.0));
    title.draw(&mut drawing, at(90.0, 196.0), Align::Centre, NEUTRAL);
    drawing
}
