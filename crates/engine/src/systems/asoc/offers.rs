//! What a person, or random play, may choose at each stage.

use sandtable_model::systems::asoc::{
    Action, Army, Command, Offensive, PriorityBox, Stage, Supply, Track,
};
use sandtable_model::{Hex, SideIx, UnitIx, counted};

use super::logistics::Bill;
use super::movement::Marcher;
use super::state::Chit;
use super::view::View;
use crate::decision::{Focus, OfferKey, Offers};
use crate::hex_paths::HexPaths;
use crate::wording::names;

/// The most that one order can move, so that whatever is chosen can be written in `orders.toml`.
pub(super) const LARGEST_REFILL: u64 = 1_000_000;

pub(super) fn of(
    side: SideIx,
    focus: Focus<'_>,
    stage: Stage,
    view: View<'_>,
    track: &[Chit],
) -> Offers<Action> {
    let (prompt, done) = match stage {
        Stage::Logistics => (
            "Refill your armies. Offensives are paid for from what is left.",
            "End logistics",
        ),
        Stage::Declaration => ("Declare offensives.", "Declare no more"),
        Stage::Priorities => (
            "Set your priorities. Low boxes come up most often.",
            "Keep these priorities",
        ),
        Stage::Initiative => ("Spend modifier points to win the roll, or pass.", "Pass"),
        Stage::Activation => ("Activate an army.", ""),
        Stage::Operations => ("March and fight, in any order.", "End operations"),
        Stage::Resolution => (
            "Call off any offensive that is not worth its upkeep.",
            "Call off no more",
        ),
        Stage::Reinforcement => ("Replace losses and raise new units.", "Buy no more"),
    };
    let mut menu = Menu {
        offers: Offers::new(prompt),
        side,
        view,
    };
    match stage {
        Stage::Logistics => menu.refills(),
        Stage::Declaration | Stage::Resolution => menu.offensives(stage),
        Stage::Priorities => menu.priorities(track),
        Stage::Initiative => menu.bids(),
        Stage::Activation => menu.activations(track),
        Stage::Operations => menu.operations(focus),
        Stage::Reinforcement => menu.purchases(),
    }
    if stage != Stage::Activation {
        let id = format!("{stage:?}").to_lowercase();
        menu.fixed(["done", &id], done.to_owned(), Command::Done(side, stage));
    }
    menu.offers
}

/// The offer that moves an army's chit.
pub(super) fn priority(army: &Army) -> OfferKey {
    ["priority", &army.id].into()
}

struct Menu<'a> {
    offers: Offers<Action>,
    side: SideIx,
    view: View<'a>,
}

impl Menu<'_> {
    fn fixed(&mut self, key: impl Into<OfferKey>, label: String, command: Command) {
        self.offers.fixed(key, label, self.view.action(command));
    }

    /// Turns commands that are yet to be chosen into actions for this moment.
    fn timed<T, F: Fn(T) -> Command>(&self, command: F) -> impl Fn(T) -> Action + use<T, F> {
        let tempo = self.view.open.tempo;
        move |choice| Action {
            tempo,
            command: command(choice),
        }
    }

    fn refills(&mut self) {
        let view = self.view;
        for army in view.armies_of(self.side) {
            let listed = &view.setup.armies[army];
            let most = view.open.nations[listed.nation].pool.0.min(LARGEST_REFILL) as u32;
            if most > 0 && view.hq_of(army).is_some() && !view.open.armies[army].is_cut_off {
                let pool = view.open.armies[army].pool;
                let label = format!("Send SP to {} (it has {pool})", listed.name);
                let refill = self.timed(move |sp: u32| Command::Supply(army, Supply(sp.into())));
                self.offers
                    .numbers(["supply", &listed.id], label, 1..=most, refill);
            }
        }
    }

    fn offensives(&mut self, stage: Stage) {
        let view = self.view;
        for offensive in view.offensives_of(self.side) {
            let Offensive { id, name, .. } = &view.setup.offensives[offensive];
            if stage == Stage::Declaration
                && let Ok(cost) = view.declaration(offensive)
            {
                let label = format!("Declare {name} for {cost}");
                self.fixed(["declare", id], label, Command::Declare(offensive));
            } else if stage == Stage::Resolution && view.open.offensives[offensive].is_running {
                let label = format!("Call off {name}");
                self.fixed(["call-off", id], label, Command::CallOff(offensive));
            }
        }
    }

    fn priorities(&mut self, chits: &[Chit]) {
        let track = self.view.rules.track;
        let (others, start, last) = (chits.len() as u32 - 1, track.start_box.0, track.last_box.0);
        let boxes = start.saturating_sub(others * (last - start)).max(1)
            ..=last.min(start + others * (start - 1));
        for (index, &(army, place)) in chits.iter().enumerate() {
            let army = &self.view.setup.armies[army];
            let label = format!("Move {} from box {} to box", army.name, place.0);
            let chits = chits.to_vec();
            let set = self.timed(move |to| {
                Command::Prioritise(with_moved(&chits, index, PriorityBox(to), track))
            });
            self.offers
                .numbers(priority(army), label, boxes.clone(), set);
        }
    }

    fn bids(&mut self) {
        let (contest, side) = (&self.view.open.contest, self.side);
        let label = format!("Spend points (you are {} behind)", contest.deficit(side));
        let bid = self.timed(move |points| Command::Bid(side, points));
        let points = contest.least_bid(side)..=contest.points_of(side);
        self.offers.numbers(["bid"], label, points, bid);
    }

    fn activations(&mut self, chits: &[Chit]) {
        let (view, is_alone) = (self.view, self.view.is_alone(self.side));
        for &(army, place) in chits {
            let Army { id, name, .. } = &view.setup.armies[army];
            let dial = view.open.contest.dial(self.side, place, view.rules);
            let price = match is_alone {
                true => String::new(),
                false => format!(
                    " (box {}: spend {}, concede {})",
                    place.0, dial.spent, dial.conceded
                ),
            };
            let label = format!("Activate {name}{price}");
            self.fixed(["activate", id], label, Command::Activate(vec![army]));
            if view.may_reserve(army).is_ok() {
                let label = format!("Put {name} in reserve{price}");
                self.fixed(["reserve", id], label, Command::Reserve(army));
            }
        }
        if is_alone && chits.len() > 1 {
            let all = Command::Activate(chits.iter().map(|&(army, _)| army).collect());
            self.fixed(["activate-all"], "Activate all together".to_owned(), all);
        }
    }

    fn operations(&mut self, focus: Focus<'_>) {
        let (view, mut paths) = (self.view, HexPaths::default());
        let can_act = |&(unit, _): &(UnitIx, Hex)| view.open.units[unit].left > 0;
        for (unit, at) in view.acting_units().filter(can_act) {
            let (key, name) = (OfferKey::of_unit(unit, view.world), view.name(unit));
            let ends = |paths: &HexPaths, note: fn(u32) -> String| -> Vec<(Hex, String)> {
                let reached = paths.reached().iter();
                let ends = reached.filter(|&&(hex, _)| hex != at && view.has_room(unit, hex));
                ends.map(|&(hex, spent)| (hex, note(spent))).collect()
            };
            if self.offers.lists(unit, focus) {
                Marcher::new(unit, at, view).reach(&mut paths, None, |_| true);
                let (label, hexes) = (
                    format!("March {name}"),
                    ends(&paths, |mp| format!("{mp} MP")),
                );
                let march = self.timed(move |to| Command::March(unit, vec![to]));
                self.offers.positions(key("move"), label, hexes, march);
                if view.rail_reach(unit, &mut paths).is_ok() {
                    let label = format!("Send {name} by rail");
                    let hexes = ends(&paths, |spent| counted(spent, "hex"));
                    let rail = self.timed(move |to| Command::Rail(unit, to));
                    self.offers.positions(key("rail"), label, hexes, rail);
                }
            }
            let (label, cost) = (
                format!("Bombard with {name}"),
                view.rules.logistics.bombardment,
            );
            let forts = view.bombardable(unit, at).map(|at| (at, cost.to_string()));
            let bombard = self.timed(move |fort| Command::Bombard(unit, fort));
            self.offers.positions(key("bombard"), label, forts, bombard);
        }
        let mut targets = view.targets(view.acting_units(), self.side);
        targets.sort_unstable();
        for target in targets {
            let attackers = view.attackers_of(target, self.side);
            if !attackers.is_empty() {
                self.attack(target, &attackers);
            }
        }
    }

    fn attack(&mut self, target: Hex, attackers: &[(UnitIx, Hex)]) {
        let view = self.view;
        let strengths = view.weigh(target, attackers, self.side, &mut Bill::default());
        let (odds, _) = strengths.column(&view.rules.results_table);
        let units: Vec<UnitIx> = attackers.iter().map(|&(unit, _)| unit).collect();
        let (place, names) = (view.place(target), names(view.world, units.iter().copied()));
        let label = format!("Attack {place} at {odds} with {names}");
        let hex = format!("{},{}", target.column, target.row);
        for (advance, verb, label) in [
            (true, "attack", label.clone()),
            (false, "attack-in-place", label + ", and do not advance"),
        ] {
            let attack = self.timed(move |units| Command::Attack {
                target,
                units,
                advance,
            });
            self.offers.units(
                OfferKey::by(units[0], [verb, &hex]),
                label,
                (target.into(), units.clone()),
                attack,
            );
        }
    }

    fn purchases(&mut self) {
        let view = self.view;
        for &unit in &view.world.sides[self.side].units {
            let (id, name) = (&view.world.units[unit].id, view.name(unit));
            if let Ok((_, cost)) = view.replacement(unit) {
                let label = format!("Replace a loss of {name} for {cost}");
                let key = OfferKey::by(unit, ["replace", id]);
                self.fixed(key, label, Command::Replace(unit));
            } else if let Ok(terms) = view.purchase(unit) {
                let due = view.field.turn.0 + terms.delay;
                let label = format!("Raise {name} for {}, due in turn {due}", terms.cost);
                self.fixed(["buy", id], label, Command::Buy(unit));
            }
        }
    }
}

/// The track with one army moved. For each step, the other army with the most room steps the other
/// way, until it balances.
fn with_moved(chits: &[Chit], moved: usize, to: PriorityBox, track: Track) -> Vec<Chit> {
    let mut chits = chits.to_vec();
    chits[moved].1 = to;
    let sum = Track::sum(chits.iter().map(|chit| chit.1));
    let wanted = track.balanced_sum(chits.len());
    let most_steps = u64::from(track.last_box.0) * chits.len() as u64;
    for _ in 0..sum.abs_diff(wanted).min(most_steps) {
        let all = chits.iter_mut().map(|chit| &mut chit.1.0).enumerate();
        let others = all.filter_map(|(index, place)| (index != moved).then_some(place));
        if sum > wanted {
            others
                .max()
                .into_iter()
                .for_each(|place| *place = place.saturating_sub(1));
        } else if let Some(place) = others.min() {
            *place += 1;
        }
    }
    chits
}
