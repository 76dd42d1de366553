//! The search for the bids that make the best forecast. Groups are tried one at a time, and several
//! together.

use super::bids::{Bid, Bidder};
use super::forecast::Forecast;

/// What a change must gain to be more than rounding.
const GAIN: f64 = 1e-9;

pub(super) struct Allotment<'a> {
    pub(super) forecast: Forecast<'a>,
    bidders: &'a [Bidder],
    /// Which of each one's bids stands.
    chosen: Vec<usize>,
    /// The sum of their leanings.
    leaning: f64,
    /// What that counts for, from 0 to 1. A side that must gamble gives up its trenches and its habits.
    habit: f64,
}

impl<'a> Allotment<'a> {
    /// `forecast` is of all but the bidders.
    pub(super) fn best(
        bidders: &'a [Bidder],
        forecast: Forecast<'a>,
        prizes: usize,
        habit: f64,
    ) -> Self {
        let mut allotment = Self {
            forecast,
            bidders,
            chosen: Vec::new(),
            leaning: 0.0,
            habit,
        };
        let mut comers = vec![Vec::new(); prizes];
        for (bidder, Bidder { bids, .. }) in bidders.iter().enumerate() {
            let likeliest =
                (0..bids.len()).max_by(|&a, &b| bids[a].leaning.total_cmp(&bids[b].leaning));
            let likeliest = likeliest.unwrap_or(0);
            allotment.chosen.push(likeliest);
            allotment.count(&bids[likeliest], 1.0);
            for (bid, goal) in bids.iter().map(|bid| bid.goal).enumerate() {
                if let Some((prize, turns)) = goal {
                    comers[prize].push((turns, bidder, bid));
                }
            }
        }
        allotment.improve_each();
        for mut comers in comers {
            comers.sort_by(|a, b| a.0.total_cmp(&b.0));
            allotment.mass(comers.into_iter().map(|(_, bidder, bid)| (bidder, bid)));
        }
        allotment.improve_each();
        allotment
    }

    /// Each bidder, and the prize that it goes to with the turns that it takes.
    pub(super) fn goals(&self) -> impl Iterator<Item = (&'a Bidder, Option<(usize, f64)>)> {
        let chosen = self.bidders.iter().zip(&self.chosen);
        chosen.map(|(bidder, &bid)| (bidder, bidder.bids[bid].goal))
    }

    fn merit(&self) -> f64 {
        self.forecast.merit(self.habit * self.leaning)
    }

    fn count(&mut self, bid: &Bid, times: f64) {
        for &(prize, forces) in &bid.forces {
            self.forecast.add(prize, forces * times);
        }
        self.leaning += bid.leaning * times;
    }

    /// Has a group make one of its bids, and gives the one that it made before.
    fn send(&mut self, bidder: usize, bid: usize) -> usize {
        let (bids, old) = (
            &self.bidders[bidder].bids,
            std::mem::replace(&mut self.chosen[bidder], bid),
        );
        if old != bid {
            self.count(&bids[old], -1.0);
            self.count(&bids[bid], 1.0);
        }
        old
    }

    fn improve_each(&mut self) {
        for bidder in 0..self.bidders.len() {
            let mut best = (self.merit(), self.chosen[bidder]);
            for bid in 0..self.bidders[bidder].bids.len() {
                self.send(bidder, bid);
                if self.merit() > best.0 + GAIN {
                    best = (self.merit(), bid);
                }
            }
            self.send(bidder, best.1);
        }
    }

    /// Sends as many of some groups to one prize as does best, though each alone may do no good.
    fn mass(&mut self, comers: impl Iterator<Item = (usize, usize)>) {
        let (mut undo, mut best) = (Vec::new(), (self.merit(), 0));
        for (bidder, bid) in comers {
            undo.push((bidder, self.send(bidder, bid)));
            if self.merit() > best.0 + GAIN {
                best = (self.merit(), undo.len());
            }
        }
        for (bidder, bid) in undo.split_off(best.1) {
            self.send(bidder, bid);
        }
    }
}
