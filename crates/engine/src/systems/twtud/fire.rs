//! Points, casualty markers and losses, for skirmish fire, firefights and close combat alike.

use std::cmp::Reverse;

use sandtable_model::systems::twtud::{Arm, Fire};
use sandtable_model::{LocationIx, SideIx, UnitIx};

use super::event::{Event, Fare, Strength, Toll};
use super::morale::Cause;
use super::roll::{Roll, Test};
use super::sequence::Step;
use super::state::Role;
use super::{Battle, Now, Play};

/// The most that cards together can scale a unit's points to.
const MOST_PERCENT: f64 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fray {
    Skirmish,
    Firefight,
    CloseCombat,
}

/// One unit's part in a volley.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) unit: UnitIx,
    /// Its firing bases, gunners or skirmish points.
    pub(super) count: u32,
    /// Its officers, where they multiply the count.
    pub(super) officers: Option<u32>,
    /// What cards have scaled it to.
    pub(super) percent: f64,
}

impl Share {
    fn of(unit: UnitIx, count: u32, officers: Option<u32>) -> Self {
        Self {
            unit,
            count,
            officers,
            percent: 100.0,
        }
    }

    /// Before any card.
    pub(super) fn points(&self) -> u32 {
        self.count * self.officers.unwrap_or(1)
    }

    fn scaled_points(&self) -> f64 {
        f64::from(self.points()) * self.percent / 100.0
    }

    pub(super) fn scale(&mut self, percent: u32) {
        self.percent = (self.percent * f64::from(percent) / 100.0).min(MOST_PERCENT);
    }
}

/// All the points that fall on one target at once.
#[derive(Clone, Debug)]
pub(super) struct Volley {
    pub(super) fray: Fray,
    pub(super) shares: Vec<Share>,
    pub(super) target: UnitIx,
    /// The least die that turns a marker into a loss.
    pub(super) loss_on: u32,
    pub(super) is_rifle_fire: bool,
}

impl Volley {
    /// With any fraction that cards have left, since only the markers are rounded.
    pub(super) fn points(&self) -> f64 {
        self.shares.iter().map(Share::scaled_points).sum()
    }

    pub(super) fn markers(&self, rules: &Fire) -> u32 {
        rules.markers_for(self.points())
    }
}

/// The losses of a volley, not yet taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    target: UnitIx,
    losses: u32,
    is_rifle_fire: bool,
    reaches_guns: bool,
}

impl Hit {
    pub(super) fn of(volley: &Volley, losses: u32) -> Self {
        Self {
            target: volley.target,
            losses,
            is_rifle_fire: volley.is_rifle_fire,
            reaches_guns: volley.fray == Fray::Firefight && !volley.is_rifle_fire,
        }
    }
}

impl Now<'_> {
    /// A unit's own part in a firefight.
    pub(super) fn share(self, unit: UnitIx) -> Share {
        let (bases, ranks) = (self.bases(unit), self.stats(unit).ranks);
        if self.is_guns(unit) {
            return Share::of(unit, bases, None);
        }
        let firing = (bases * self.rules().fire.ranks.min(ranks)).div_ceil(ranks);
        Share::of(unit, firing, Some(self.officers(unit)))
    }

    pub(super) fn skirmish_share(self, unit: UnitIx) -> Option<Share> {
        let rules = &self.rules().fire;
        let points = match (self.stats(unit).arm, self.role(unit)) {
            (Arm::Guns, _) | (_, Role::Paired(_)) => return None,
            _ if self.is_surprised(unit) => return None,
            (_, Role::Balked) if !rules.failed_orders_skirmish => return None,
            (Arm::Skirmishers, _) => self.bases(unit) * rules.skirmisher_points,
            (Arm::CloseOrder | Arm::Cavalry, _) => rules.formed_skirmish_points,
        };
        Some(Share::of(unit, points, None))
    }

    /// Skirmishers screen the rest. Without them, the largest unit draws the fire.
    fn skirmish(self, side: SideIx, at: LocationIx) -> Option<Step> {
        let targets = self.exposed(at, self.world.side_after(side));
        let is_formed = |unit| self.stats(unit).arm != Arm::Skirmishers;
        let target = targets.min_by_key(|&unit| (is_formed(unit), Reverse(self.bases(unit))))?;
        let shares = self
            .stack(at, side)
            .filter_map(|unit| self.skirmish_share(unit));
        self.volley(Fray::Skirmish, shares.collect(), target)
    }

    /// The step that rolls for these shares' markers, if anyone has a share.
    pub(super) fn volley(self, fray: Fray, shares: Vec<Share>, target: UnitIx) -> Option<Step> {
        let (rules, at) = (&self.rules().fire, self.place_of(target)?);
        let side = self.side_of(shares.first()?.unit);
        let is_sheltered =
            self.stats(target).arm == Arm::Skirmishers || self.has_cover(at, self.side_of(target));
        let rifles = shares.iter().filter(|share| self.stats(share.unit).rifles);
        let is_mostly_rifles =
            2 * rifles.map(Share::points).sum::<u32>() > shares.iter().map(Share::points).sum();
        let loss_on = match is_sheltered {
            true => rules.sheltered_loss_on,
            false => rules.loss_on,
        };
        let test = Test::Volley(Volley {
            fray,
            shares,
            target,
            loss_on,
            is_rifle_fire: is_mostly_rifles && fray != Fray::CloseCombat,
        });
        Some(Step::Open(Box::new(Roll::new(test, side, at))))
    }

    /// A change of a unit's strength that changes nothing yet, if it is on the map.
    pub(super) fn toll(self, unit: UnitIx) -> Option<Toll> {
        let before = Strength {
            bases: self.bases(unit),
            officers: self.officers(unit),
        };
        Some(Toll {
            unit,
            at: self.place_of(unit)?,
            before,
            after: before,
        })
    }
}

impl Battle {
    fn guns_with(&self, host: UnitIx, now: Now<'_>) -> impl Iterator<Item = UnitIx> {
        let guns = self.guns.iter().copied();
        guns.filter(move |&gun| now.role(gun) == Role::Attached(host))
    }

    /// Counts every volley at a location before any is rolled, so all fire at full strength.
    pub(super) fn exchange_fire(&mut self, at: LocationIx, now: Now<'_>) {
        let active = now.state.active;
        let skirmishes = [active, now.world.side_after(active)].map(|side| now.skirmish(side, at));
        let pairs = now
            .stack(at, active)
            .filter_map(|unit| Some((unit, now.opponent(unit)?)));
        let firers = pairs.flat_map(|(unit, enemy)| [(unit, enemy), (enemy, unit)]);
        let firefights = firers.map(|(unit, target)| {
            let firing = [unit].into_iter().chain(self.guns_with(unit, now));
            let shares = firing.map(|unit| now.share(unit)).collect();
            now.volley(Fray::Firefight, shares, target)
        });
        let volleys: Vec<Step> = skirmishes.into_iter().chain(firefights).flatten().collect();
        self.then(volleys);
    }

    pub(super) fn take_losses(&mut self, play: &mut Play<'_>) {
        for hit in std::mem::take(&mut self.hits) {
            let tolls = self.share_out(hit, play.now());
            for toll in tolls.into_iter().filter(Toll::is_loss) {
                play.emit(Event::StrengthChanged(toll));
            }
        }
    }

    /// What a hit takes from its target, and then from each gun that is attached to it.
    fn share_out(&self, hit: Hit, now: Now<'_>) -> Vec<Toll> {
        let Some(mut own) = now.toll(hit.target).filter(|_| hit.losses > 0) else {
            return Vec::new();
        };
        let guns = self.guns_with(hit.target, now).filter(|_| hit.reaches_guns);
        let mut guns: Vec<Toll> = guns.filter_map(|gun| now.toll(gun)).collect();
        let mut is_officers_turn = hit.is_rifle_fire;
        for loss in 1..=hit.losses {
            let is_guns_turn = loss % now.rules().fire.gun_loss_every == 0;
            let manned = guns
                .iter_mut()
                .filter(|gun| is_guns_turn && gun.after.bases > 0);
            if let Some(gun) = manned.min_by_key(|gun| gun.before.bases - gun.after.bases) {
                gun.after.bases -= 1;
                continue;
            }
            match is_officers_turn && own.after.officers > 0 {
                true => own.after.officers -= 1,
                false => own.after.bases = own.after.bases.saturating_sub(1),
            }
            is_officers_turn = !is_officers_turn;
        }
        guns.insert(0, own);
        guns
    }

    /// Rifles that scoot get away, and the units of the firefight that took losses test.
    pub(super) fn after_fire(&mut self, at: LocationIx, play: &mut Play<'_>) {
        let now = play.now();
        let sides = [now.state.active, now.world.side_after(now.state.active)];
        let units = sides.into_iter().flat_map(|side| now.stack(at, side));
        let is_shaken = |&unit: &UnitIx| {
            now.activity(unit).has_losses
                && matches!(now.role(unit), Role::Paired(_) | Role::Attached(_))
        };
        let shaken = units.clone().filter(is_shaken);
        let tests = shaken.map(|unit| Step::TestMorale(unit, Cause::Losses));
        self.then(Vec::from_iter(tests));
        let flights = units.filter_map(|unit| match now.role(unit) {
            Role::Scooting(to) => Some(Event::Moved(unit, vec![at, to], Fare::Flight)),
            _ => None,
        });
        for flight in flights.collect::<Vec<_>>() {
            play.emit(flight);
        }
    }
}
