//! The phrases of TWTUD's log: names, strengths, and the arithmetic of each roll.

use sandtable_model::systems::twtud::{Aim, Arm, GeneralIx, Twtud};
use sandtable_model::{Linked, LocationIx, SideIx, UnitIx};

use super::cards::Casting;
use super::event::{Strength, Toll};
use super::fate;
use super::fire::{Fray, Share, Volley};
use super::morale::{Cause, Nerve, Verdict};
use super::roll::{Roll, Test};
use crate::wording::{count, list, names};

/// A scenario, as the source of names.
#[derive(Clone, Copy)]
pub(super) struct Narrator<'a>(pub(super) &'a Linked<Twtud>);

impl<'a> Narrator<'a> {
    pub(super) fn unit(self, unit: UnitIx) -> &'a str {
        &self.0.world.units[unit].name
    }

    pub(super) fn side(self, side: SideIx) -> &'a str {
        &self.0.world.sides[side].name
    }

    pub(super) fn place(self, at: LocationIx) -> &'a str {
        &self.0.board.locations[at].name
    }

    pub(super) fn general(self, general: GeneralIx) -> &'a str {
        &self.0.rules.generals.all[general].name
    }

    /// What a card is played on, as "on X".
    pub(super) fn aim(self, Casting { player, card, aim }: Casting) -> String {
        let side = self.0.rules.deck.cards[card]
            .target
            .side(player, &self.0.world);
        match aim {
            Some(Aim::Unit(unit)) => format!("on {}", self.unit(unit)),
            Some(Aim::General(general)) => format!("on {}", self.general(general)),
            Some(Aim::Location(at)) => format!("on {} at {}", self.side(side), self.place(at)),
            None => format!("on {}", self.side(side)),
        }
    }

    /// "2 bases and 1 officer". A part that is 0 is left out, unless `is_whole`.
    fn strength(
        self,
        unit: UnitIx,
        Strength { bases, officers }: Strength,
        is_whole: bool,
    ) -> String {
        let is_guns = self.0.stats[unit].arm == Arm::Guns;
        let (one, many) = if is_guns {
            ("gunner", "gunners")
        } else {
            ("base", "bases")
        };
        let bases = (bases > 0 || officers == 0).then(|| count(bases, one, many));
        let officers = (officers > 0 || (is_whole && !is_guns))
            .then(|| count(officers, "officer", "officers"));
        list(bases.into_iter().chain(officers))
    }

    /// The size of a change, and what it leaves.
    pub(super) fn toll(
        self,
        Toll {
            unit,
            before,
            after,
            ..
        }: Toll,
    ) -> (String, String) {
        let change = Strength {
            bases: before.bases.abs_diff(after.bases),
            officers: before.officers.abs_diff(after.officers),
        };
        let left = match after.bases {
            0 => "and are lost".to_owned(),
            _ => format!("leaving {}", self.strength(unit, after, true)),
        };
        (self.strength(unit, change, false), left)
    }

    /// What a roll is for.
    pub(super) fn purpose(self, roll: &Roll) -> String {
        match roll.test {
            Test::Activation {
                chief,
                general,
                is_together,
                ..
            } => {
                let place = if is_together {
                    "at his side"
                } else {
                    "at another location"
                };
                format!(
                    "{} tries to activate {}, {place}",
                    self.general(chief),
                    self.general(general)
                )
            }
            Test::Order { by, unit, to, .. } => {
                let errand = to.map_or("into a firefight".to_owned(), |to| {
                    format!("to {}", self.place(to))
                });
                format!("{} orders {} {errand}", self.general(by), self.unit(unit))
            }
            Test::Volley(ref volley) => {
                let verb = match volley.fray {
                    Fray::Skirmish => "skirmish with",
                    Fray::Firefight => "fire on",
                    Fray::CloseCombat => "strike at",
                };
                format!(
                    "{} {verb} {}",
                    names(&self.0.world, roll.units()),
                    self.unit(volley.target)
                )
            }
            Test::Morale { unit, cause, .. } => {
                let cause = match cause {
                    Cause::Losses => "their losses",
                    Cause::Charge(_) => "close combat",
                    Cause::Panic => "seeing friends rout",
                };
                format!("{} test morale after {cause}", self.unit(unit))
            }
        }
    }

    /// A roll's dice, arithmetic and result.
    pub(super) fn result(self, roll: &Roll) -> String {
        let dice = list(roll.dice.iter().map(u8::to_string));
        let by_card = match roll.modifier {
            0 => String::new(),
            modifier => format!(" {modifier:+} for a card"),
        };
        let under = |number, [yes, no]: [&str; 2]| {
            let result = if roll.is_within(number) { yes } else { no };
            format!("{dice} against {number}{by_card}, {result}")
        };
        match roll.test {
            _ if roll.is_cancelled => "cancelled by a card".to_owned(),
            Test::Activation { ability, .. } => under(ability, ["a success", "a failure"]),
            Test::Order { officers, .. } => under(officers, ["obeyed", "not obeyed"]),
            Test::Volley(ref volley) if roll.dice.is_empty() => self.markers(volley),
            Test::Volley(ref volley) => {
                let losses = count(roll.count_reaching(volley.loss_on), "loss", "losses");
                let rifles = if volley.is_rifle_fire {
                    " with rifles"
                } else {
                    ""
                };
                let (markers, needed) = (self.markers(volley), volley.loss_on);
                format!("{markers}; {dice}{by_card}, needing {needed}+{rifles}: {losses}")
            }
            Test::Morale { nerve, .. } => {
                let terms = nerve
                    .0
                    .iter()
                    .zip(Nerve::REASONS)
                    .filter(|(term, _)| **term != 0);
                let terms: String = terms
                    .map(|(term, reason)| format!(" {term:+} for {reason}"))
                    .collect();
                let total = roll.total(nerve);
                let verdict = Verdict::of(total, &self.0.rules.morale).name();
                format!("{dice}{terms}{by_card} = {total}, {verdict}")
            }
        }
    }

    fn markers(self, volley: &Volley) -> String {
        let figure = |number: f64| (number * 1e4).round() / 1e4;
        let term = |share: &Share| {
            let officers = share.officers.map(|officers| format!(" x {officers}"));
            let scale = (share.percent != 100.0).then(|| format!(" at {}%", figure(share.percent)));
            format!(
                "{}{}{}",
                share.count,
                officers.unwrap_or_default(),
                scale.unwrap_or_default()
            )
        };
        let sum = volley
            .shares
            .iter()
            .map(term)
            .collect::<Vec<_>>()
            .join(" + ");
        let total = figure(volley.points());
        let points = format!("{total} {}", if total == 1.0 { "point" } else { "points" });
        let markers = count(volley.markers(&self.0.rules.fire), "marker", "markers");
        if sum == total.to_string() {
            return format!("{points}, {markers}");
        }
        format!("{sum} = {points}, {markers}")
    }

    pub(super) fn fate_roll(self, dice: [u8; 2], has_yielded: bool) -> String {
        let world = &self.0.world;
        let [attacker, defender] =
            [world.first, world.side_after(world.first)].map(|side| self.side(side));
        let gainers = list(fate::gainers(dice, has_yielded, world).map(|side| self.side(side)));
        let first = if has_yielded {
            format!(" {attacker} gave up going first to be sure of it.")
        } else {
            String::new()
        };
        format!(
            "Roll for Fate: {attacker} {}, {defender} {}. A card for {gainers}.{first}",
            dice[0], dice[1]
        )
    }

    pub(super) fn deal(self, side: SideIx) -> String {
        let rules = &self.0.rules;
        let generals = rules
            .generals
            .of_side(side)
            .filter(|(_, general)| general.brings_cards());
        let abilities =
            list(generals.map(|(_, general)| format!("{} for {}", general.ability, general.name)));
        let cards = count(rules.opening_hand(side), "card", "cards");
        format!(
            "Opening hand for {}: {cards}, {abilities}.",
            self.side(side)
        )
    }

    pub(super) fn flight(self, toll: Toll, verdict: Verdict, to: Option<LocationIx>) -> String {
        let (name, (loss, left)) = (self.unit(toll.unit), self.toll(toll));
        let verb = if verdict == Verdict::Rout {
            "rout"
        } else {
            "are repulsed"
        };
        match to {
            Some(to) => format!(
                "{name} {verb} to {} and lose {loss} as prisoners, {left}.",
                self.place(to)
            ),
            None if toll.after.bases == 0 => {
                format!("{name} {verb}, lose {loss} as prisoners, {left}.")
            }
            None => format!(
                "{name} {verb}, cannot leave {}, and surrender.",
                self.place(toll.at)
            ),
        }
    }
}
