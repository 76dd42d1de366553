//! What a picture of the game shows of officers, generals and cards.

use sandtable_model::systems::twtud::GeneralIx;

use super::state::{Duty, Pile};
use super::{Now, fate};
use crate::snapshot::row;
use crate::{Content, Marker, MarkerKind, Snapshot};

pub(super) fn show(now: Now<'_>, snapshot: &mut Snapshot) {
    for (unit, shown) in snapshot.units.iter_mut_enumerated() {
        let troops = &now.state.troops[unit];
        shown.figures = Some(now.stats(unit).figures(now.bases(unit), troops.officers));
        shown.values = vec![
            ("bases", now.bases(unit).into()),
            ("flags", now.flags(unit).into()),
            ("officers", troops.officers.into()),
            ("prisoners", troops.prisoners.into()),
            ("deployed", troops.is_deployed.into()),
        ];
    }
    let generals = &now.rules().generals.all;
    for (general, leader) in generals.iter().zip(&now.state.leaders) {
        let marker = Marker::new(MarkerKind::General, leader.at, &general.name, general.side);
        snapshot.markers.push(marker);
    }

    let heads = ["General", "Side", "Ability", "At", "Orders"];
    let rows = generals.keys().map(|general| general_row(general, now));
    snapshot.add_panel("Generals", None, Content::table(heads, rows));
    let state = now.state;
    let piles = [
        ("To draw", &state.deck),
        ("Discarded", &state.discards),
        ("On the table", &state.tabled),
    ];
    let piles = piles.map(|(name, pile)| (name.to_owned(), pile));
    let hands = now.world.sides.iter().zip(&state.hands);
    let hands = hands.map(|(side, hand)| (format!("Held by {}", side.name), hand));
    let size = |(name, pile)| (name, fate::size(pile).to_string());
    let sizes = piles.into_iter().chain(hands).map(size);
    snapshot.add_panel("Fate cards", None, Content::Facts(sizes.collect()));
    for (side, hand) in state.hands.iter_enumerated() {
        let title = format!("Hand: {}", now.world.sides[side].name);
        snapshot.add_panel(title, Some(side), faces(hand, now));
    }
}

fn general_row(general: GeneralIx, now: Now<'_>) -> [String; 5] {
    let listed = now.general(general);
    let leader = &now.state.leaders[general];
    let orders = match leader.duty {
        Duty::Waiting => "waiting".to_owned(),
        Duty::Tried => "not activated".to_owned(),
        Duty::Active(_) => format!("{} left", now.actions_left(general)),
    };
    let (side, at) = (
        &now.world.sides[listed.side].name,
        now.place_name(leader.at),
    );
    row([&listed.name, side, &now.ability(general), &at, &orders])
}

fn faces(hand: &Pile, now: Now<'_>) -> Content {
    let cards = now.rules().deck.cards.iter().zip(hand);
    let held = cards.flat_map(|(card, &copies)| std::iter::repeat_n(card, copies as usize));
    let faces = held.map(|card| (card.name.clone(), card.describe(now.world)));
    Content::Cards(faces.collect())
}
