//! What many games show to be wasted in a scenario: the things that never come into play.

use sandtable_engine::Tally;
use sandtable_model::paths::{DECK, FORCES, SCENARIO, VICTORY};
use sandtable_model::systems::twtud::Twtud;
use sandtable_model::{
    AnyBoard, KeyPath, Linked, Objective, ObjectiveIx, Position, SideIx, Symbol, World, counted,
};

use super::story::{Story, usual_length};
use super::{Measure, Summary};
use crate::Estimate;
use crate::timeline::{Stage, Timeline};

/// On a table, fighting within so many times an objective's radius is for it.
const FIGHT_RADII: f64 = 1.5;
/// A game is decided once we are sure that its leader goes on to win at least this percentage.
const DECIDED: f64 = 90.0;
/// That is early if half of the usual game is then left, and at least so many stages.
const WASTED_STAGES: f64 = 3.0;

/// What sort of thing a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    /// A sweep or a mod changes no game.
    NoEffect,
    /// The result is known long before the end.
    DecidedEarly,
    /// Nobody contests an objective, or leaves by an exit.
    UntouchedObjective,
    /// A victory condition ends no game.
    ConditionNeverMet,
    /// An event never happens.
    EventNeverHappens,
    /// A card is never played.
    CardNeverPlayed,
    /// A unit never moves or fights.
    IdleUnit,
}

impl FindingKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::NoEffect,
        Self::DecidedEarly,
        Self::UntouchedObjective,
        Self::ConditionNeverMet,
        Self::EventNeverHappens,
        Self::CardNeverPlayed,
        Self::IdleUnit,
    ];

    /// Its code, as programs and tests know it.
    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// What follows a count of several.
    pub(crate) fn several(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NoEffect => ("no-effect", "changes alter no game"),
            Self::DecidedEarly => ("decided-early", "games are decided early"),
            Self::UntouchedObjective => ("untouched-objective", "objectives are never contested"),
            Self::ConditionNeverMet => ("condition-never-met", "victory conditions are never met"),
            Self::EventNeverHappens => ("event-never-happens", "events never happen"),
            Self::CardNeverPlayed => ("card-never-played", "cards are never played"),
            Self::IdleUnit => ("idle-unit", "units never move or fight"),
        }
    }
}

/// Something that all the games of a run have in common, and that its designer may not have meant.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What sort it is.
    pub kind: FindingKind,
    /// What it is about, as `--set` would name it.
    pub key: KeyPath,
    /// The name of that.
    pub name: String,
    /// It as a sentence.
    pub message: String,
    /// A game that shows it.
    pub first_seed: u64,
}

impl Summary {
    /// A finding that every game shows, whose message is `name` and then `predicate`.
    pub(super) fn finding(
        &self,
        kind: FindingKind,
        key: KeyPath,
        name: &str,
        predicate: &str,
    ) -> Finding {
        Finding {
            kind,
            key,
            name: name.to_owned(),
            message: format!("{name} {predicate}."),
            first_seed: self.seeds.first(),
        }
    }
}

/// All that one batch shows, by kind.
pub(super) fn find(summary: &Summary) -> Vec<Finding> {
    let (world, sums) = (summary.world(), &summary.sums);
    let mut found = Vec::from_iter(decided_early(summary));
    let mut add = |kind, key, name: &str, predicate: &str| {
        found.push(summary.finding(kind, key, name, predicate));
    };
    let fights = Vec::from_iter(
        summary
            .heat(Measure::Fighting)
            .cells(&world.board)
            .map(|(at, _)| at),
    );
    for (index, objective) in world.objectives.iter_enumerated() {
        if let Some(predicate) = why_untouched(index, &fights, summary) {
            let key = SCENARIO.objectives.key(&objective.id);
            add(
                FindingKind::UntouchedObjective,
                key,
                &objective.name,
                &predicate,
            );
        }
    }
    for (index, condition) in world.victory.conditions.iter().enumerate() {
        if !sums.conditions.contains(&index) {
            let key = SCENARIO.victory.key(VICTORY.conditions).key(&condition.id);
            let name = format!("\"{}\"", condition.name);
            add(
                FindingKind::ConditionNeverMet,
                key,
                &name,
                "never wins a game",
            );
        }
    }
    for (index, event) in world.events.iter_enumerated() {
        if event.is_listed && !sums.events.contains_key(&index) {
            let (key, name) = (
                SCENARIO.events.key(&event.id),
                format!("\"{}\"", event.name),
            );
            add(FindingKind::EventNeverHappens, key, &name, "never happens");
        }
    }
    let with_deck = Linked::<Twtud>::of(summary.scenario());
    for card in with_deck
        .iter()
        .flat_map(|scenario| &scenario.rules.deck.cards)
    {
        let is_its = |tally: &Tally| tally.list == Tally::CARDS && tally.entry == card.name;
        if card.copies > 0 && !sums.tallies.keys().any(is_its) {
            let (key, name) = (DECK.cards.key(&card.id), format!("\"{}\"", card.name));
            add(FindingKind::CardNeverPlayed, key, &name, "is never played");
        }
    }
    for (index, unit) in world.units.iter_enumerated() {
        if !sums.is_active(index) {
            let predicate = match unit.at.is_some() || sums.arrivals.contains(&index) {
                true if unit.symbol == Symbol::Headquarters => continue,
                true => "never moves or fights",
                false => "never comes into play",
            };
            add(
                FindingKind::IdleUnit,
                FORCES.units.key(&unit.id),
                &unit.name,
                predicate,
            );
        }
    }
    found
}

fn why_untouched(index: ObjectiveIx, fights: &[Position], summary: &Summary) -> Option<String> {
    let world = summary.world();
    let objective = &world.objectives[index];
    let has_had = |&side: &SideIx| {
        objective.held_by == Some(side) || summary.sums.takers.contains(&(index, side))
    };
    match Vec::from_iter(world.sides.keys().filter(has_had))[..] {
        [] if objective.exit_for.is_some() => Some("is an exit that no unit leaves by".to_owned()),
        _ if objective.exit_for.is_some() => None,
        _ if fights.iter().any(|&at| is_at(objective, at, world)) => None,
        [] => Some("is never held or fought for".to_owned()),
        [side] => Some(format!(
            "is left to {} without a fight",
            world.sides[side].name
        )),
        _ => None,
    }
}

fn is_at(objective: &Objective, fight: Position, world: &World) -> bool {
    match (&world.board, objective.at, fight) {
        (AnyBoard::Hex(map), Position::Hex(at), Position::Hex(fight)) => {
            map.layout.distance(at, fight) <= 1
        }
        (_, Position::Point(at), Position::Point(fight)) => {
            at.distance(fight) <= FIGHT_RADII * objective.radius
        }
        (_, at, _) => at == fight,
    }
}

fn decided_early(summary: &Summary) -> Option<Finding> {
    let (stories, timeline) = (&summary.sums.stories, Timeline::of(summary.world()));
    let usual = usual_length(stories);
    let latest = (usual / 2.0).min(usual - WASTED_STAGES) as usize;
    let is_decided = |story: &Story, stage: usize| {
        let leader = story.leaders.get(stage - 1).unwrap_or(&story.winner);
        story.winner.is_some() && *leader == story.winner
    };
    let share_after = |stage: usize| {
        let games = stories
            .iter()
            .filter(|story| is_decided(story, stage))
            .count();
        (stage, Estimate::share(games as u64, stories.len() as u32))
    };
    let sure = (1..=latest).rev().map(share_after);
    let (stage, share) = sure.take_while(|(_, share)| share.low >= DECIDED).last()?;
    let shows_it = |story: &Story| is_decided(story, stage) && story.leaders.len() as f64 >= usual;
    let game = stories.iter().position(shows_it).unwrap_or(0);
    let message = format!(
        "The side that leads after {} wins {:.0}% of {}, though play usually goes on until {}.",
        timeline.name(Stage(stage as u32)),
        share.value,
        counted(stories.len(), "game"),
        timeline.name(Stage(usual.round() as u32)),
    );
    Some(Finding {
        kind: FindingKind::DecidedEarly,
        key: timeline.length_key(),
        name: "The length of the game".to_owned(),
        message,
        first_seed: summary.seeds.first() + game as u64,
    })
}
