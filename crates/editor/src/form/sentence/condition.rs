//! A condition as a sentence, for events, plans and victory alike.

use egui::{Frame, Margin, Ui};
use sandtable_document::Edit;
use sandtable_model::paths::{CONDITION, EVENT, ORDERS, PLAN, SCENARIO, VICTORY_CONDITION};
use sandtable_model::{Field, KeyPath};
use serde_json::{Value, json};

use super::moments::{has_clock, opening_time, turn_name};
use super::{Line, Offer, Part, Question, add_button, led, own_problems};
use crate::ViewContext;
use crate::form::words::{accessible_name, id_of};

/// The clauses that speak of the condition's side.
const OF_SIDE: [&str; 3] = [
    CONDITION.holds,
    CONDITION.enemy_losses_percent,
    CONDITION.enters,
];
const DELAYS: [&str; 2] = [CONDITION.delay_turns, CONDITION.delay_minutes];

/// Whether a table has the keys of a condition.
pub(in crate::form) fn is_condition(field: &Field) -> bool {
    field.key(CONDITION.formation_lost).is_some()
}

/// Whether a key belongs to a condition, unlike a victory condition's name and winner.
pub(in crate::form) fn is_clause(cx: &ViewContext<'_>, key: &str) -> bool {
    let event = cx.field(&SCENARIO.events.path()).member();
    (event.key(EVENT.when)).is_some_and(|when| when.key(key).is_some())
}

/// The condition at a path, which need not exist yet.
pub(crate) struct Condition<'a> {
    cx: &'a ViewContext<'a>,
    path: KeyPath,
}

impl<'a> Condition<'a> {
    pub(crate) fn at(cx: &'a ViewContext<'a>, path: KeyPath) -> Self {
        Self { cx, path }
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        self.cx.get(&self.path.key(key))
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| *value != json!([]))
    }

    fn choices(&self) -> Vec<Self> {
        let any = self.path.key(CONDITION.any);
        let indices = 0..self.cx.items(&any).len();
        Vec::from_iter(indices.map(|index| Self::at(self.cx, any.index(index))))
    }

    fn exception(&self) -> Option<Self> {
        let unless = self.path.key(CONDITION.unless);
        (self.cx.get(&unless)).map(|_| Self::at(self.cx, unless))
    }

    /// Its own side, or that of the condition round it, or the winner, or its plan's.
    fn side(&self) -> Option<&'a str> {
        let conditions = self.path.ancestors();
        let mut conditions = conditions.filter(|path| is_condition(self.cx.field(path)));
        let written = conditions.find_map(|path| {
            let keys = [CONDITION.side, VICTORY_CONDITION.winner];
            keys.iter()
                .find_map(|key| self.cx.get(&path.key(key))?.as_str())
        });
        written.or_else(|| self.side_of_plan())
    }

    fn side_of_plan(&self) -> Option<&'a str> {
        let id = ORDERS.plans.steps_below(&self.path)?.first()?.name()?;
        let formation = self.cx.get(&ORDERS.plans.key(id).key(PLAN.formation))?;
        let world = self.cx.world()?;
        let formation = &world.formations[world.formation_named(formation.as_str()?)?];
        Some(&world.sides[formation.side].id)
    }

    /// The edits that remove some keys, and whatever has no use without them.
    fn without(&self, keys: &[&str]) -> Vec<Edit> {
        let needs_side = OF_SIDE
            .iter()
            .any(|key| self.has(key) && !keys.contains(key))
            || [CONDITION.any, CONDITION.unless]
                .iter()
                .any(|key| self.has(key) && !keys.contains(key));
        let is_removed = |key: &str| keys.contains(&key) || key == CONDITION.side && !needs_side;
        let written = || self.cx.entries(&self.path).map(|(key, _)| key.as_str());
        match written().all(is_removed) {
            true => self.removal(),
            false => (written().filter(|key| is_removed(key)))
                .map(|key| Edit::Remove(self.path.key(key)))
                .collect(),
        }
    }

    /// The edits that remove all of it.
    fn removal(&self) -> Vec<Edit> {
        let above = self.path.parent().unwrap_or_default();
        match self.path.name() {
            Some(key) if key == CONDITION.unless => Self::at(self.cx, above).without(&[key]),
            None if self.cx.items(&above).len() == 1 => {
                Self::at(self.cx, above.parent().unwrap_or_default()).without(&[CONDITION.any])
            }
            _ => vec![Edit::Remove(self.path.clone())],
        }
    }

    /// Its clauses, but for `any` and `unless`.
    fn lines(&self) -> Vec<Line> {
        let (cx, path) = (self.cx, &self.path);
        let value = |key: &str| Part::value(cx, path.key(key));
        let side = || Part::reference(cx, &path.key(CONDITION.side), self.side());
        let date = |key: &str| Part::Aside(turn_name(cx, &path.key(key)));
        let line = |key: &str, parts: Vec<Part>| Line {
            parts,
            about: vec![path.key(key)],
            removal: self.without(&[key]),
        };
        let mut lines = Vec::new();
        for (key, before, after) in [
            (CONDITION.from_turn, "it is turn", "or later"),
            (CONDITION.by_turn, "it is turn", "or earlier"),
            (CONDITION.from_time, "it is", "or later"),
            (CONDITION.by_time, "it is", "or earlier"),
        ] {
            let parts = || vec![before.into(), value(key), after.into(), date(key)];
            lines.extend(self.has(key).then(|| line(key, parts())));
        }
        let (holds, first_of_side) = (path.key(CONDITION.holds), lines.len());
        let count = cx.items(&holds).len();
        for item in (0..count).map(|index| holds.index(index)) {
            let parts = [Part::value(cx, item.clone()), "is held by".into(), side()];
            let mut held = Line::of(item, parts);
            if count == 1 {
                held.removal = self.without(&[CONDITION.holds]);
            }
            lines.push(held);
        }
        let mut add = |key: &str, parts: &dyn Fn() -> Vec<Part>| {
            lines.extend(self.has(key).then(|| line(key, parts())))
        };
        let key = CONDITION.enemy_losses_percent;
        add(key, &|| {
            vec![
                "the enemies of".into(),
                side(),
                "have lost".into(),
                value(key),
            ]
        });
        let key = CONDITION.enters;
        add(key, &|| {
            vec!["a unit of".into(), side(), "is in".into(), value(key)]
        });
        let key = CONDITION.unit_lost;
        add(key, &|| vec![value(key), "is lost".into()]);
        let key = CONDITION.formation_lost;
        add(key, &|| vec!["all of".into(), value(key), "is lost".into()]);
        if OF_SIDE.iter().any(|key| self.has(key))
            && let Some(first) = lines.get_mut(first_of_side)
        {
            first.about.push(path.key(CONDITION.side));
        }
        lines.extend(self.has(CONDITION.after).then(|| self.after()));
        lines.extend(self.leftovers(&lines));
        lines
    }

    fn after(&self) -> Line {
        let (cx, path) = (self.cx, &self.path);
        let [turns, minutes] = DELAYS.map(|key| path.key(key));
        let only = |text, kept: &KeyPath, delay: u32, other: &KeyPath| {
            Offer::edits(
                text,
                [Edit::set(kept.clone(), delay), Edit::Remove(other.clone())],
            )
        };
        let at_once = [turns.clone(), minutes.clone()].map(Edit::Remove);
        let mut offers = vec![
            Offer::edits("has happened", at_once),
            only("happened some turns ago", &turns, 1, &minutes),
        ];
        offers
            .extend(has_clock(cx).then(|| only("happened some minutes ago", &minutes, 30, &turns)));
        let delays = Vec::from_iter(DELAYS.into_iter().filter(|key| self.has(key)));
        let verb = match delays.is_empty() {
            true => "has happened",
            false => "happened at least",
        };
        let name = format!("{} delay", accessible_name(path));
        let mut parts = vec![
            Part::value(cx, path.key(CONDITION.after)),
            Part::Choice(verb.to_owned(), name, offers),
        ];
        for (index, key) in delays.iter().enumerate() {
            let word = if index + 1 == delays.len() {
                "ago"
            } else {
                "and"
            };
            parts.extend([Part::Value(path.key(key)), word.into()]);
        }
        let keys = [CONDITION.after, DELAYS[0], DELAYS[1]];
        Line {
            parts,
            about: keys.map(|key| path.key(key)).into(),
            removal: self.without(&keys),
        }
    }

    /// Lines for the keys that none of `lines` shows.
    fn leftovers(&self, lines: &[Line]) -> Vec<Line> {
        let (cx, field) = (self.cx, self.cx.field(&self.path));
        let is_nested = |key: &str| {
            field.key(key).is_some()
                && (key == CONDITION.unless || key == CONDITION.any && !self.choices().is_empty())
        };
        let is_shown = |key: &str| {
            let (path, mut shown) = (
                self.path.key(key),
                lines.iter().flat_map(|line| &line.about),
            );
            shown.any(|shown| shown.starts_with(&path))
                || is_nested(key)
                || field.key(key).is_some() && !is_clause(cx, key)
        };
        let keys = cx.entries(&self.path).filter(|(key, _)| !is_shown(key));
        let line = |key: &str| {
            let path = self.path.key(key);
            let line = match key == CONDITION.side {
                true => Line::of(path.clone(), ["the side is".into(), Part::value(cx, path)]),
                false => Line::stray(path),
            };
            let removal = self.without(&[key]);
            Line { removal, ..line }
        };
        keys.map(|(key, _)| line(key)).collect()
    }

    fn offers(&self) -> Vec<Offer> {
        let (cx, path) = (self.cx, &self.path);
        let first_side = cx.entries(&SCENARIO.sides.path()).next();
        let side = first_side.filter(|_| self.side().is_none());
        let side = side.map(|(id, _)| Edit::set(path.key(CONDITION.side), id.as_str()));
        let with_side = Vec::from_iter(side);
        let set = |text, key: &str, value: Value| Offer::set(text, path.key(key), value);
        let ask = |text, key: &str, also: &[Edit]| {
            Offer::question(
                text,
                Question::for_one_of(cx, vec![path.key(key)], also.to_vec()),
            )
        };
        let (holds, also) = (path.key(CONDITION.holds), with_side.clone());
        let held = Question::of_entries([SCENARIO.objectives.path()], move |cx, objective| {
            let id = Value::from(id_of(objective));
            let push = (!cx.items(&holds).contains(&id)).then(|| Edit::Push(holds.clone(), id));
            also.iter().cloned().chain(push).collect()
        });
        let losses = Edit::set(path.key(CONDITION.enemy_losses_percent), 50);
        let losses = with_side.iter().cloned().chain([losses]);
        let last_turn = cx.merged()[SCENARIO.turns].as_u64().unwrap_or(1);
        let keys = &CONDITION;
        let all = [
            (
                keys.from_turn,
                set(
                    "It is a turn or later",
                    keys.from_turn,
                    last_turn.min(2).into(),
                ),
            ),
            (
                keys.by_turn,
                set("It is a turn or earlier", keys.by_turn, last_turn.into()),
            ),
            (
                keys.from_time,
                set("It is a time or later", keys.from_time, opening_time(cx)),
            ),
            (
                keys.by_time,
                set("It is a time or earlier", keys.by_time, opening_time(cx)),
            ),
            (
                keys.holds,
                Offer::question("A side holds an objective", held),
            ),
            (
                keys.enemy_losses_percent,
                Offer::edits("A side's enemies have lost a share", losses),
            ),
            (
                keys.enters,
                ask("A side has a unit in a region", keys.enters, &with_side),
            ),
            (keys.unit_lost, ask("A unit is lost", keys.unit_lost, &[])),
            (
                keys.formation_lost,
                ask("A formation is lost", keys.formation_lost, &[]),
            ),
            (keys.after, ask("An event has happened", keys.after, &[])),
            (
                keys.any,
                set("Either one thing or another", keys.any, json!([{}, {}])),
            ),
            (
                keys.unless,
                set("Unless something is so", keys.unless, json!({})),
            ),
        ];
        let fits = |key: &str| {
            cx.field(path).key(key).is_some()
                && (key == keys.holds || !self.has(key))
                && (has_clock(cx) || ![keys.from_time, keys.by_time].contains(&key))
        };
        let offers = all.into_iter().filter(|(key, _)| fits(key));
        offers.map(|(_, offer)| offer).collect()
    }

    /// It in words that can follow "when". There are none if it asks for nothing.
    pub(crate) fn text(&self) -> String {
        let mut clauses = Vec::from_iter(self.lines().iter().map(|line| line.text(self.cx)));
        let choices = Vec::from_iter(self.choices().iter().map(Self::enclosed));
        clauses.extend((!choices.is_empty()).then(|| format!("either {}", choices.join(" or "))));
        let exception = self.exception().map(|exception| exception.enclosed());
        clauses.extend(exception.map(|exception| format!("it is not so that {exception}")));
        clauses.retain(|clause| !clause.is_empty());
        clauses.join(" and ")
    }

    fn enclosed(&self) -> String {
        let nested = usize::from(self.has(CONDITION.any)) + usize::from(self.has(CONDITION.unless));
        match self.lines().len() + nested {
            0 => super::UNCHOSEN.to_owned(),
            1 => self.text(),
            _ => format!("({})", self.text()),
        }
    }

    /// Draws its clauses, the first after `lead`. With none, it says `otherwise`.
    pub(crate) fn show(&self, ui: &mut Ui, lead: &str, otherwise: &str) {
        let cx = self.cx;
        let mut leads = [lead].into_iter().chain(std::iter::repeat("and"));
        let (lines, choices, exception) = (self.lines(), self.choices(), self.exception());
        for (line, lead) in lines.iter().zip(&mut leads) {
            line.show(ui, cx, lead);
        }
        if !choices.is_empty() {
            led(ui, leads.next().unwrap_or_default(), |ui| {
                for (index, choice) in choices.iter().enumerate() {
                    choice.show_within(ui, if index == 0 { "either" } else { "or" });
                }
                let any = self.path.key(CONDITION.any);
                own_problems(ui, cx, &any);
                let name = format!("Add to {}", accessible_name(&any));
                if ui.button("+ Or").accessible_name(&name).clicked() {
                    cx.edit(name, [Edit::Push(any, json!({}))]);
                }
            });
        }
        if let Some(exception) = &exception {
            led(ui, leads.next().unwrap_or_default(), |ui| {
                exception.show_within(ui, "not if")
            });
        }
        let is_empty = lines.is_empty() && choices.is_empty() && exception.is_none();
        led(ui, if is_empty { lead } else { "" }, |ui| {
            ui.horizontal(|ui| {
                if is_empty && !otherwise.is_empty() {
                    ui.label(otherwise);
                }
                let name = format!("Add a clause to {}", accessible_name(&self.path));
                add_button(ui, cx, "+ Clause", &name, &self.offers());
                let name = format!("Remove {}", accessible_name(&self.path));
                if cx.field(&self.path).is_nested_condition
                    && is_empty
                    && crate::widgets::icon_button(ui, "×", &name).clicked()
                {
                    cx.edit(name, self.removal());
                }
            });
            own_problems(ui, cx, &self.path);
        });
    }

    /// Draws it in a box, as a part of another condition.
    fn show_within(&self, ui: &mut Ui, lead: &str) {
        let frame = Frame::new().stroke((1.0, self.cx.palette.line));
        let frame = frame.corner_radius(5).inner_margin(Margin::symmetric(8, 5));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            self.show(ui, lead, "");
        });
    }
}
