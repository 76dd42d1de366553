//! One Fate card: when it is played, on what, and to what effect.

use schemars::JsonSchema;
use serde::Deserialize;

use super::effect::{self, EffectSource};
use super::{Effect, Occasion, Scope, Target, Trigger, Twtud, codes};
use crate::ids::{SideId, TypeId};
use crate::key_path::At;
use crate::link::{Linker, name_or_id};
use crate::{SideIx, TypeIx, UnitIx, World};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CardSource {
    /// The card's name. Without it, its id.
    name: Option<String>,
    /// How many of it the deck holds. With 0 it is left out.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 1_000), extend("x-unit" = "cards"))]
    pub(crate) copies: u32,
    /// The words printed on it. They do not affect play.
    #[serde(default)]
    #[schemars(extend("format" = "multiline"))]
    text: String,
    /// The sides that may play it. Without it, both.
    pub(crate) sides: Option<Vec<SideId>>,
    /// When it is played. One played after a roll comes before the roll's result.
    pub(crate) trigger: Trigger,
    /// It has its effects only when this many copies have been played. Until then they stay on
    /// the table.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 100))]
    nth_play: u32,
    /// What it is played on. At a roll, that is whoever rolls; otherwise the player chooses.
    pub(crate) target: Target,
    /// It is played only on units of this type, or of a type that is like it.
    target_type: Option<TypeId>,
    /// What it does, in order.
    #[schemars(length(min = 1, max = 8))]
    pub(crate) effects: Vec<EffectSource>,
}

fn one() -> u32 {
    1
}

/// One kind of Fate card.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// Its key in `deck.cards`.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// How many of it the deck holds.
    pub copies: u32,
    /// The designer's words for it.
    pub text: String,
    /// The sides that may play it, in order.
    pub sides: Vec<SideIx>,
    /// When it is played.
    pub trigger: Trigger,
    /// How many copies must be played before it has its effects.
    pub nth_play: u32,
    /// What it is played on.
    pub target: Target,
    /// The type of unit that it is kept to.
    pub target_type: Option<TypeIx>,
    /// What it does, in order.
    pub effects: Vec<Effect>,
}

impl Card {
    /// Whether `unit` is of a type that it can be played on.
    pub fn suits(&self, unit: UnitIx, world: &World) -> bool {
        let own = Some(world.units[unit].unit_type);
        let mut likes = std::iter::successors(own, |&unit_type| world.types[unit_type].like);
        self.target_type
            .is_none_or(|wanted| likes.any(|like| like == wanted))
    }

    /// Its rule as a sentence: "Play after a morale test, on one of your units: roll again."
    pub fn describe(&self, world: &World) -> String {
        let player = match self.sides[..] {
            [side] if world.sides.len() > 1 => format!("{} only. ", world.sides[side].name),
            _ => String::new(),
        };
        format!(
            "{player}Play {}, on {}",
            self.trigger.phrase(),
            self.describe_use(world)
        )
    }

    /// The end of that sentence: "one of your units: roll again."
    pub fn describe_use(&self, world: &World) -> String {
        let wait = match self.nth_play {
            1 => String::new(),
            copies => format!(
                " It does nothing, and stays face up, until {copies} copies have been played. Then discard them all."
            ),
        };
        let (target, only) = (self.target.phrase(), self.describe_limit(world));
        format!("{target}{only}: {}.{wait}", self.describe_effects(world))
    }

    /// What follows its target if it is for one type of unit: " (guns only)".
    pub fn describe_limit(&self, world: &World) -> String {
        let only = self.target_type.map(|wanted| &world.types[wanted].name);
        only.map(|name| format!(" ({name} only)"))
            .unwrap_or_default()
    }

    /// What it does, as a clause.
    pub fn describe_effects(&self, world: &World) -> String {
        let describe = |effect: &Effect| effect.describe(self.trigger, self.target, world);
        let effects: Vec<String> = self.effects.iter().map(describe).collect();
        effects.join(", then ")
    }
}

pub(super) fn link(
    id: &str,
    card: &CardSource,
    at: At<'_>,
    linker: &mut Linker<'_, Twtud>,
) -> Card {
    let mut sides = match &card.sides {
        Some(sides) => linker
            .ids
            .sides
            .find_all(sides, at.key("sides"), linker.problems),
        None => linker.world.sides.keys().collect(),
    };
    sides.sort_unstable();
    sides.dedup();
    let types = &linker.ids.types;
    let target_type = card.target_type.as_ref();
    let target_type =
        target_type.and_then(|id| types.find(id, at.key("target_type"), linker.problems));
    let never = |fault: At<'_>, cause: &str| {
        codes::UNPLAYABLE_CARD
            .at(fault, format!("`{id}` can never be played: {cause}"))
            .given(at.key("trigger"))
            .given(at.key("target"))
    };
    if let Some((key, cause, help)) = obstacle(card) {
        linker.report(never(at.key(key), cause).help(help));
    }
    let effects = card.effects.iter().enumerate();
    let effects = effects.filter_map(|(index, effect)| {
        let effect_at = at.key("effects").index(index);
        let effect = effect::link(effect, effect_at, linker)?;
        if let Some((cause, help)) = effect.obstacle(card.trigger, card.target) {
            linker.report(never(effect_at.key("kind"), &cause).help(help));
        }
        Some(effect)
    });
    Card {
        id: id.to_owned(),
        name: name_or_id(&card.name, id),
        copies: card.copies,
        text: card.text.clone(),
        sides,
        trigger: card.trigger,
        nth_play: card.nth_play,
        target: card.target,
        target_type,
        effects: effects.collect(),
    }
}

/// The key that keeps a card from ever being played, with the cause and the cure.
fn obstacle(card: &CardSource) -> Option<(&'static str, &'static str, &'static str)> {
    let scope = card.target.scope();
    let is_activation = card.trigger.occasion() == Some(Occasion::Activation);
    if card.sides.as_ref().is_some_and(Vec::is_empty) {
        Some((
            "sides",
            "no side may play it",
            "name a side, or remove `sides` to allow both",
        ))
    } else if is_activation && scope == Scope::Unit {
        Some((
            "target",
            "an activation is a general's, not a unit's",
            "target a general",
        ))
    } else if card.target_type.is_some() && (is_activation || scope == Scope::General) {
        Some((
            "target_type",
            "a general has no unit type",
            "remove `target_type`",
        ))
    } else {
        None
    }
}
