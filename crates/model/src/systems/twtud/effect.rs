//! The vocabulary of what a Fate card can do.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Occasion, Scope, Target, Trigger, Twtud};
use crate::ids::{EventId, UnitId};
use crate::key_path::At;
use crate::link::Linker;
use crate::{EventIx, Problem, UnitIx, World, codes, counted};

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EffectKind {
    /// Rolls the dice again. It needs a trigger after a roll.
    ReRoll,
    /// Changes each die by `amount`. More than 0 favours whoever rolls.
    ModifyRoll,
    /// Scales the target's points of fire or close combat to `percent`.
    ScaleFire,
    /// Cancels the activation, order, fire or close combat that it is played on.
    Cancel,
    /// Gives the target `amount` moves that need no order, in its side's next orders.
    ExtraMove,
    /// Changes a general's ability by `amount`, for this turn unless it is `permanent`.
    ChangeAbility,
    /// Gives the target's units `amount` bases, up to their full strength. Less than 0 takes them.
    ChangeBases,
    /// Gives the target's units `amount` officers, up to their full number. Less than 0 takes them.
    ChangeOfficers,
    /// Brings the off-map `unit` on where the target is.
    BringOn,
    /// The target's side draws `amount` cards.
    Draw,
    /// The target's side discards `amount` cards, of the kinds that it holds most of.
    Discard,
    /// Shuffles the discards back into the deck.
    Reshuffle,
    /// Ends the game, which is decided on points.
    EndGame,
    /// Tries the scenario's `event`, which then happens only by a card.
    SetOff,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct EffectSource {
    /// What it does.
    pub(crate) kind: EffectKind,
    /// By how much, or how many. Without it, 1.
    #[schemars(range(min = -10, max = 10))]
    #[schemars(extend("x-for-kinds" = [
        "modify-roll", "extra-move", "change-ability", "change-bases", "change-officers", "draw", "discard"
    ]))]
    pub(crate) amount: Option<i32>,
    /// For `scale-fire`, what the points become: 50 halves them, and 200 doubles them.
    #[schemars(range(min = 0, max = 400), extend("x-unit" = "%"))]
    #[schemars(extend("x-for-kinds" = ["scale-fire"]))]
    percent: Option<u32>,
    /// For `change-ability`, whether the change lasts for the rest of the game.
    #[schemars(extend("x-for-kinds" = ["change-ability"]))]
    permanent: Option<bool>,
    /// For `bring-on`, a unit that has neither a position nor an arrival.
    #[schemars(extend("x-for-kinds" = ["bring-on"]))]
    unit: Option<UnitId>,
    /// For `set-off`, an event of scenario.toml.
    #[schemars(extend("x-for-kinds" = ["set-off"]))]
    event: Option<EventId>,
}

/// One thing that a card does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Rolls the dice again.
    ReRoll,
    /// Changes each die. More than 0 favours whoever rolls.
    ModifyRoll(i32),
    /// Scales the target's points to this percentage.
    ScaleFire(u32),
    /// Cancels the activation, order, fire or close combat.
    Cancel,
    /// Gives the target this many moves that need no order.
    ExtraMove(u32),
    /// Changes a general's ability.
    ChangeAbility {
        /// The change.
        amount: i32,
        /// Whether it outlasts the turn.
        permanent: bool,
    },
    /// Gives back or takes bases.
    ChangeBases(i32),
    /// Gives back or takes officers.
    ChangeOfficers(i32),
    /// Brings an off-map unit on where the target is.
    BringOn(UnitIx),
    /// The target's side draws this many cards.
    Draw(u32),
    /// The target's side discards this many cards.
    Discard(u32),
    /// Shuffles the discards back into the deck.
    Reshuffle,
    /// Ends the game.
    EndGame,
    /// Tries one of the scenario's events.
    SetOff(EventIx),
}

impl Effect {
    /// It as a clause of a card's rule, such as "scale its fire to 50%".
    pub(super) fn describe(self, trigger: Trigger, target: Target, world: &World) -> String {
        let action = action(trigger, target);
        let change = |amount: i32, noun| {
            let verb = if amount < 0 { "remove" } else { "restore" };
            format!("{verb} {}", counted(amount.unsigned_abs(), noun))
        };
        match self {
            Self::ReRoll => "roll again".to_owned(),
            Self::ModifyRoll(amount @ ..0) => format!("worsen the roll by {}", -amount),
            Self::ModifyRoll(amount) => format!("improve the roll by {amount}"),
            Self::ScaleFire(percent) => format!("scale {action} to {percent}%"),
            Self::Cancel => format!("cancel {action}"),
            Self::ExtraMove(moves) => format!("gain {}", counted(moves, "free move")),
            Self::ChangeAbility { amount, permanent } => {
                let span = if permanent {
                    "the rest of the game"
                } else {
                    "this turn"
                };
                let verb = if amount < 0 { "lower" } else { "raise" };
                format!("{verb} his ability by {} for {span}", amount.abs())
            }
            Self::ChangeBases(amount) => change(amount, "base"),
            Self::ChangeOfficers(amount) => change(amount, "officer"),
            Self::BringOn(unit) => format!("bring on {}", world.unit_name(unit)),
            Self::Draw(cards) => format!("that side draws {}", counted(cards, "card")),
            Self::Discard(cards) => format!("that side discards {}", counted(cards, "card")),
            Self::Reshuffle => "shuffle the discards into the deck".to_owned(),
            Self::EndGame => "end the game".to_owned(),
            Self::SetOff(event) => format!("set off “{}”", world.events[event].name),
        }
    }

    /// Why it could never act on a card with this trigger and target, and the cure.
    pub(super) fn obstacle(
        self,
        trigger: Trigger,
        target: Target,
    ) -> Option<(String, &'static str)> {
        let occasion = trigger.occasion();
        let is_volley = matches!(occasion, Some(Occasion::Fire | Occasion::CloseCombat));
        let is_general = target.scope() == Scope::General;
        let lacks = |what: &str| format!("there is no {what} {}", trigger.phrase());
        Some(match self {
            Self::ReRoll if !trigger.follows_roll() => (
                lacks("roll to repeat"),
                "use a trigger that starts with `after-`",
            ),
            Self::ModifyRoll(_) if occasion.is_none() => (
                lacks("roll to modify"),
                "use a trigger that starts with `before-` or `after-`",
            ),
            Self::ScaleFire(_) if !is_volley || trigger.follows_roll() => (
                lacks("fire to scale"),
                "use the trigger `before-fire` or `before-close-combat`",
            ),
            Self::Cancel if matches!(occasion, None | Some(Occasion::Morale)) => (
                lacks("action to cancel"),
                "use a trigger before or after an activation, an order, fire or close combat",
            ),
            Self::ChangeAbility { .. } if !is_general => (
                "only a general has an ability".to_owned(),
                "use the target `own-general` or `enemy-general`",
            ),
            Self::ChangeBases(_) | Self::ChangeOfficers(_) if is_general => (
                "a general has no bases or officers".to_owned(),
                "target a unit, a location or a side",
            ),
            _ => return None,
        })
    }
}

/// What a card's target is doing when the card is played, such as "its order" or "their fire".
fn action(trigger: Trigger, target: Target) -> String {
    let whose = match (target.scope(), trigger.occasion()) {
        (Scope::Unit, _) => "its",
        (Scope::General, Some(Occasion::Activation | Occasion::Order)) => "his",
        (Scope::General, _) => "his troops'",
        (_, Some(Occasion::Activation)) => "their general's",
        (Scope::Location | Scope::Side, _) => "their",
    };
    let what = match trigger.occasion() {
        Some(Occasion::Activation) => "activation",
        Some(Occasion::Order) => "order",
        Some(Occasion::Fire) => "fire",
        Some(Occasion::CloseCombat) => "points in close combat",
        Some(Occasion::Morale) => "morale test",
        None => "action",
    };
    format!("{whose} {what}")
}

pub(super) fn link(
    source: &EffectSource,
    at: At<'_>,
    linker: &mut Linker<'_, Twtud>,
) -> Option<Effect> {
    let kind = source.kind;
    let is_count = matches!(
        kind,
        EffectKind::ExtraMove | EffectKind::Draw | EffectKind::Discard
    );
    let is_change = matches!(
        kind,
        EffectKind::ModifyRoll
            | EffectKind::ChangeAbility
            | EffectKind::ChangeBases
            | EffectKind::ChangeOfficers
    );
    let keys = [
        ("amount", source.amount.is_some(), is_count || is_change),
        (
            "percent",
            source.percent.is_some(),
            kind == EffectKind::ScaleFire,
        ),
        (
            "permanent",
            source.permanent.is_some(),
            kind == EffectKind::ChangeAbility,
        ),
        ("unit", source.unit.is_some(), kind == EffectKind::BringOn),
        ("event", source.event.is_some(), kind == EffectKind::SetOff),
    ];
    let amount = source.amount.unwrap_or(1);
    let count = amount.unsigned_abs();
    let lacks = |key: &str| {
        let message = format!("this kind of effect needs `{key}`");
        codes::INCOMPLETE_ENTRY
            .at(at, message)
            .help(format!("add `{key}`"))
    };
    let stray = keys
        .iter()
        .find(|&&(_, is_set, is_used)| is_set && !is_used);
    let linked = match kind {
        _ if let Some((key, ..)) = stray => Err(codes::CONFLICTING_KEYS
            .at(at.key(key), format!("this kind of effect has no `{key}`"))
            .on_key()
            .help("remove it, or change `kind`")),
        _ if is_count && amount < 1 => Err(codes::CONFLICTING_KEYS
            .at(
                at.key("amount"),
                "this kind of effect needs an `amount` of 1 or more",
            )
            .help("write how many moves or cards it gives or takes")),
        EffectKind::ReRoll => Ok(Effect::ReRoll),
        EffectKind::ModifyRoll => Ok(Effect::ModifyRoll(amount)),
        EffectKind::ScaleFire => source
            .percent
            .map(Effect::ScaleFire)
            .ok_or_else(|| lacks("percent")),
        EffectKind::Cancel => Ok(Effect::Cancel),
        EffectKind::ExtraMove => Ok(Effect::ExtraMove(count)),
        EffectKind::ChangeAbility => {
            let permanent = source.permanent.unwrap_or(false);
            Ok(Effect::ChangeAbility { amount, permanent })
        }
        EffectKind::ChangeBases => Ok(Effect::ChangeBases(amount)),
        EffectKind::ChangeOfficers => Ok(Effect::ChangeOfficers(amount)),
        EffectKind::BringOn => match &source.unit {
            Some(unit) => Ok(link_reserve(unit, at.key("unit"), linker)?),
            None => Err(lacks("unit")),
        },
        EffectKind::Draw => Ok(Effect::Draw(count)),
        EffectKind::Discard => Ok(Effect::Discard(count)),
        EffectKind::Reshuffle => Ok(Effect::Reshuffle),
        EffectKind::EndGame => Ok(Effect::EndGame),
        EffectKind::SetOff => match &source.event {
            Some(event) => Ok(Effect::SetOff(linker.ids.events.find(
                event,
                at.key("event"),
                linker.problems,
            )?)),
            None => Err(lacks("event")),
        },
    };
    let report = |fault: Problem| linker.report(fault.given(at.key("kind")));
    linked.map_err(report).ok()
}

fn link_reserve(id: &UnitId, at: At<'_>, linker: &mut Linker<'_, Twtud>) -> Option<Effect> {
    let reserve = linker.unit(id, at)?;
    let unit = &linker.world.units[reserve];
    if unit.at.is_some() || unit.arrives.is_some() {
        let (key, path) = unit.placed_by(linker.world);
        let message = format!("`{}` comes on without the card", unit.id);
        let placed = codes::CONFLICTING_KEYS
            .at(at, message)
            .related(path, "it is placed here")
            .help(format!(
                "remove the unit's `{key}`, so that it waits off the map"
            ));
        linker.report(placed);
    }
    Some(Effect::BringOn(reserve))
}
