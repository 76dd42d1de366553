//! The bar above the map: the stance that a drag draws, and whose plans are shown.

use egui::{Button, ComboBox, Key, Rect, Ui, Vec2, vec2};
use sandtable_draw::stance_swatch;
use sandtable_model::paths::{ORDERS, PLAN};
use sandtable_model::{SideIx, Stance, World};

use crate::{Action, ViewContext, map, widgets};

pub(super) const STANCES: [Stance; 5] = [
    Stance::Attack,
    Stance::Defend,
    Stance::Delay,
    Stance::Withdraw,
    Stance::Reserve,
];
/// In the order of [`STANCES`].
pub(super) static ACTIONS: [Action; 5] = [
    Action::tool("Attack", Key::Num1),
    Action::tool("Defend", Key::Num2),
    Action::tool("Delay", Key::Num3),
    Action::tool("Withdraw", Key::Num4),
    Action::tool("Reserve", Key::Num5),
];
pub(super) const SWATCH: Vec2 = vec2(26.0, 16.0);
/// In a bar narrower than this, the buttons show only their signs.
const WIDTH_FOR_WORDS: f32 = 620.0;

pub(super) struct Options {
    /// That of the next plan.
    pub stance: Stance,
    /// The id of the side whose plans alone are drawn.
    side: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            stance: Stance::Attack,
            side: None,
        }
    }
}

/// What the file reference says of a stance.
pub(super) fn meaning(cx: &ViewContext<'_>, stance: Stance) -> &'static str {
    let field = cx.field(&ORDERS.plans.path()).member().key(PLAN.stance);
    let mut choices = field.into_iter().flat_map(|field| &field.choices);
    let choice = choices.find(|choice| choice.word == stance.name());
    (choice.and_then(|choice| choice.description.as_deref())).unwrap_or_default()
}

/// Paints a stance's sign in the middle of `rect`.
pub(super) fn paint_swatch(ui: &Ui, stance: Stance, rect: Rect, color: egui::Color32) {
    let swatch = stance_swatch(stance, map::rgba(color), map::to_point(SWATCH));
    map::paint(ui.painter(), rect.center() - SWATCH / 2.0, &swatch);
}

impl Options {
    /// The side whose plans alone are drawn.
    pub(super) fn side(&self, world: &World) -> Option<SideIx> {
        world.side_named(self.side.as_deref()?)
    }

    pub(super) fn act(&mut self, action: &Action) {
        if let Some(index) = ACTIONS.iter().position(|known| known == action) {
            self.stance = STANCES[index];
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &ViewContext<'_>, world: &World) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let has_words = ui.available_width() >= WIDTH_FOR_WORDS;
            for (stance, action) in STANCES.into_iter().zip(&ACTIONS) {
                let (is_in_hand, sign) = (stance == self.stance, egui::IdSalt::new(action.label));
                let words = if has_words { action.label } else { "" };
                let button =
                    Button::selectable(is_in_hand, (egui::Atom::custom(sign, SWATCH), words));
                let button = button.min_size(vec2(28.0, 26.0)).atom_ui(ui);
                let color = match is_in_hand {
                    true => ui.visuals().selection.stroke.color,
                    false => ui.visuals().text_color(),
                };
                if let Some(rect) = button.rect(sign) {
                    paint_swatch(ui, stance, rect, color);
                }
                let hint = format!("{}\n{}", action.hint(ui), meaning(cx, stance));
                let button = button
                    .response
                    .accessible_name(format!("{} tool", action.label));
                if button.on_hover_text(hint).clicked() {
                    self.stance = stance;
                }
            }
            widgets::from_right(ui, |ui| {
                let sides = world.sides.iter_enumerated();
                let sides = sides.map(|(index, side)| (Some(index), side.name.as_str()));
                let choices = [(None, "All sides")].into_iter().chain(sides);
                let picker = ComboBox::from_id_salt("side").width(90.0).truncate();
                let now = Some(self.side(world));
                if let Some(side) = widgets::pick(ui, picker, "Plans shown", now, choices) {
                    self.side = side.map(|side| world.sides[side].id.clone());
                }
            });
        });
    }
}
