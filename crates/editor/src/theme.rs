//! The editor's look: warm paper by day, slate by night, and the type faces of the printed map.

use std::sync::Arc;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke,
    TextStyle, Theme, Visuals, vec2,
};
use sandtable_draw::Face;
use sandtable_model::Severity;

/// The colours of one theme, by what they mean.
#[derive(Debug)]
pub(crate) struct Palette {
    /// Behind a page's content.
    pub page: Color32,
    /// Behind bars and side panels.
    pub panel: Color32,
    /// Behind cards, dialogs and inputs.
    pub card: Color32,
    /// Around the board.
    pub backdrop: Color32,
    /// Borders and rules.
    pub line: Color32,
    /// Text.
    pub text: Color32,
    /// Less important text, and values that are inherited or default.
    pub weak: Color32,
    /// What is selected, overridden, or the thing to press next.
    pub accent: Color32,
    /// Behind what is selected.
    pub accent_wash: Color32,
    /// Errors.
    pub error: Color32,
    /// Warnings.
    pub warning: Color32,
    /// All is well.
    pub good: Color32,
    /// House rules.
    pub house: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

static LIGHT: Palette = Palette {
    page: rgb(0xf8f6f0),
    panel: rgb(0xeeeae0),
    card: rgb(0xffffff),
    backdrop: rgb(0xd8d3c5),
    line: rgb(0xd2ccbc),
    text: rgb(0x26241f),
    weak: rgb(0x6c675b),
    accent: rgb(0x1f5f8b),
    accent_wash: rgb(0xd3e3ee),
    error: rgb(0xb3261e),
    warning: rgb(0x946200),
    good: rgb(0x2e7031),
    house: rgb(0x77489c),
};

static DARK: Palette = Palette {
    page: rgb(0x22262b),
    panel: rgb(0x1b1e22),
    card: rgb(0x2c3138),
    backdrop: rgb(0x141619),
    line: rgb(0x3e454e),
    text: rgb(0xe4e2dc),
    weak: rgb(0x9ba1a9),
    accent: rgb(0x7ab8e6),
    accent_wash: rgb(0x28455c),
    error: rgb(0xf28b82),
    warning: rgb(0xe6b455),
    good: rgb(0x8bc98e),
    house: rgb(0xc5a3e6),
};

impl Palette {
    /// The palette that `egui` is drawing with.
    pub(crate) fn of(egui: &egui::Context) -> &'static Self {
        match egui.theme() {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    /// The colour of a problem.
    pub(crate) fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
        }
    }

    /// The sign of a problem, in its colour. The two differ in shape too.
    pub(crate) fn mark(&self, severity: Severity) -> RichText {
        let sign = match severity {
            Severity::Error => "✖",
            Severity::Warning => "▲",
        };
        RichText::new(sign).color(self.severity(severity))
    }

    fn visuals(&self, mut visuals: Visuals) -> Visuals {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.page;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.extreme_bg_color = self.card;
        visuals.faint_bg_color = self.page.lerp_to_gamma(self.line, 0.22);
        visuals.weak_text_color = Some(self.weak);
        visuals.hyperlink_color = self.accent;
        visuals.error_fg_color = self.error;
        visuals.warn_fg_color = self.warning;
        visuals.selection.bg_fill = self.accent_wash;
        visuals.selection.stroke = Stroke::new(1.0, self.accent);
        visuals.text_cursor.stroke.color = self.accent;
        visuals.slider_trailing_fill = true;
        let pressed = self.card.lerp_to_gamma(self.accent_wash, 0.5);
        let widgets = &mut visuals.widgets;
        for (widget, fill, border) in [
            (&mut widgets.noninteractive, self.panel, self.line),
            (&mut widgets.inactive, self.card, self.line),
            (&mut widgets.hovered, pressed, self.weak),
            (&mut widgets.active, self.accent_wash, self.accent),
            (&mut widgets.open, pressed, self.weak),
        ] {
            widget.weak_bg_fill = fill;
            widget.bg_fill = fill;
            widget.bg_stroke = Stroke::new(1.0, border);
            widget.fg_stroke.color = self.text;
            widget.corner_radius = CornerRadius::same(3);
            widget.expansion = 0.0;
        }
        // Slider rails and scroll bars have no border to show them by.
        widgets.inactive.bg_fill = self.card.lerp_to_gamma(self.line, 0.45);
        visuals
    }
}

const BOLD: &str = "bold";
const DISPLAY: &str = "display";

/// The bold face.
pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The serif face of titles.
pub(crate) fn display(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(DISPLAY.into()))
}

/// Body text in the bold face.
pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(13.0))
}

/// A side's own colour.
pub(crate) fn side_color(side: &sandtable_model::Side) -> Color32 {
    let [red, green, blue] = side.color.0;
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn install(egui: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let named = |name: &str| FontFamily::Name(name.into());
    for (name, family, face) in [
        ("regular", FontFamily::Proportional, Face::Regular),
        (BOLD, named(BOLD), Face::Bold),
        (DISPLAY, named(DISPLAY), Face::Display),
    ] {
        let file = Arc::new(FontData::from_static(face.file()));
        fonts.font_data.insert(name.to_owned(), file);
        let faces = [name, "regular"]
            .map(str::to_owned)
            .into_iter()
            .chain(fallbacks.clone());
        fonts.families.insert(family, faces.collect());
    }
    fonts
        .families
        .entry(FontFamily::Monospace)
        .or_default()
        .push("regular".to_owned());
    egui.set_fonts(fonts);

    egui.set_visuals_of(Theme::Light, LIGHT.visuals(Visuals::light()));
    egui.set_visuals_of(Theme::Dark, DARK.visuals(Visuals::dark()));
    egui.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
            (TextStyle::Heading, display(17.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.icon_width = 16.0;
        style.spacing.icon_width_inner = 10.0;
        style.spacing.tooltip_width = 380.0;
        style.spacing.combo_height = 320.0;
        style.interaction.selectable_labels = false;
    });
}
