//! CSS from typed values. No other text is ever written into it.

use std::fmt::{self, Display, Write};

use thalabus_formats::look::{Border, Color, Font, FontKind, Length, Sides, Stroke};

/// The logical sides of a box, in the order of [`Sides`].
pub(super) const SIDES: Sides<&str> = ["top", "bottom", "inline-start", "inline-end"];
/// The relative luminance of `--ink` and `--paper` in the dark theme.
const DARK_INK: f32 = 0.78;
const DARK_PAPER: f32 = 0.017;
const READABLE: f32 = 4.6;

#[derive(Default)]
pub(super) struct Css(pub String);

impl Css {
    pub fn set(&mut self, property: impl Display, value: impl Display) {
        write!(self.0, "{property}:{value};").expect("writing to memory does not fail");
    }

    pub fn set_if(&mut self, wanted: bool, property: &'static str, value: impl Display) {
        if wanted {
            self.set(property, value);
        }
    }

    /// Leaves out a length of zero.
    pub fn length(&mut self, property: impl Display, points: f32) {
        if points != 0.0 {
            self.set(property, Points(points));
        }
    }

    pub fn fill(&mut self, fill: Option<Color>) {
        if let Some(fill) = fill {
            self.set("background", Themed::fill(fill));
        }
    }

    pub fn borders(&mut self, borders: Sides<Option<Border>>) {
        for (side, border) in SIDES.iter().zip(borders).filter_map(|(side, it)| Some((side, it?))) {
            self.set(format_args!("border-{side}"), Line(border));
        }
    }
}

pub(super) struct Points(pub f32);

impl From<Length> for Points {
    fn from(length: Length) -> Self {
        Self(length.points())
    }
}

impl Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}pt", (self.0 * 100.0).round() / 100.0)
    }
}

/// A share of 1, as a percentage.
pub(super) struct Percent(pub f32);

impl Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.2}%", self.0 * 100.0)
    }
}

pub(super) fn stroke(stroke: Stroke) -> &'static str {
    match stroke {
        Stroke::Solid => "solid",
        Stroke::Double => "double",
        Stroke::Dotted => "dotted",
        Stroke::Dashed => "dashed",
        Stroke::Wavy => "wavy",
    }
}

pub(super) struct Line(pub Border);

impl Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Border { stroke: kind, width, color, .. } = self.0;
        // One pixel at least, and Word gives the width of one of two lines.
        let width = width.points().max(0.75) * if kind == Stroke::Double { 3.0 } else { 1.0 };
        let kind = stroke(if kind == Stroke::Wavy { Stroke::Solid } else { kind });
        write!(out, "{} {kind} {}", Points(width), Themed::ink(color.unwrap_or(Color::BLACK)))
    }
}

pub(super) struct Family<'a>(pub &'a Font);

impl Display for Family<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stand_in, generic) = match self.0.kind {
            FontKind::Serif => ("Times New Roman", "serif"),
            FontKind::Sans => ("Arial", "sans-serif"),
            FontKind::Monospace => ("Courier New", "monospace"),
        };
        let [own, east_asian] =
            [&self.0.name, &self.0.east_asian].map(|it| it.as_ref().map(|it| it.as_str()));
        // Symbols are drawn as their Unicode likenesses, which this font would garble.
        let own = own.filter(|&own| own != stand_in && own != "Symbol");
        [own, Some(stand_in), east_asian].iter().flatten().try_for_each(|name| write!(out, "\"{name}\","))?;
        out.write_str(generic)
    }
}

/// A colour as the file has it, and its counterpart for the dark theme.
pub(super) struct Themed {
    light: Color,
    /// The least luminance that its counterpart may have.
    floor: f32,
}

impl Themed {
    pub fn ink(light: Color) -> Self {
        Self { light, floor: 0.0 }
    }

    /// Greys look dimmer on dark paper than on white, so text gains contrast, up to what WCAG asks for.
    pub fn text(light: Color) -> Self {
        let contrast = light.contrast(Color::WHITE).powf(1.3).min(READABLE);
        Self { light, floor: (DARK_PAPER + 0.05) * contrast - 0.05 }
    }

    /// Yellow is nearly as light as white, and would vanish if only that counted.
    fn fill(light: Color) -> Self {
        let (least, most) = light.0.iter().fold((255, 0), |(least, most), &it| (it.min(least), it.max(most)));
        Self { light, floor: DARK_PAPER + 0.05 * f32::from(most - least) / 255.0 }
    }

    /// Black becomes the ink and white the paper. Any two colours keep their hues and most of their contrast.
    fn dark(&self) -> Color {
        let power = ((DARK_INK + 0.05) / (DARK_PAPER + 0.05)).log(21.0);
        let flipped = (DARK_INK + 0.05) * (0.05 / (self.light.luminance() + 0.05)).powf(power) - 0.05;
        let shifted = |by: i16| Color(self.light.0.map(|it| (i16::from(it) + by).clamp(0, 255) as u8));
        let too_dark = |by: i16| shifted(by).luminance() < flipped.max(self.floor);
        let steps = (0..9).rev().map(|bit| 1 << bit);
        shifted(steps.fold(-255, |by, step| if too_dark(by + step) { by + step } else { by }))
    }
}

impl Display for Themed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = |Color([red, green, blue]): Color| u32::from_be_bytes([0, red, green, blue]);
        match self.light {
            Color::BLACK => out.write_str("var(--ink)"),
            Color::WHITE => out.write_str("var(--paper)"),
            light => write!(out, "light-dark(#{:06x},#{:06x})", hex(light), hex(self.dark())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_readable_on_its_ground_is_so_in_the_dark_theme() {
        let steps = [0, 64, 128, 192, 255];
        let colors = steps.map(|red| steps.map(|green| steps.map(|blue| Color([red, green, blue]))));
        let colors = colors.as_flattened().as_flattened();
        for (&ink, &ground) in colors.iter().flat_map(|ink| colors.iter().map(move |ground| (ink, ground))) {
            let dark = Themed::text(ink).dark().contrast(Themed::fill(ground).dark());
            assert!(dark >= (ink.contrast(ground) * 0.4).min(3.0), "{ink:?} on {ground:?}: {dark}");
        }
    }

    #[test]
    fn mid_grey_text_is_not_dim_in_the_dark_theme() {
        let paper = Themed::fill(Color::WHITE).dark();
        for grey in [0x59, 0x66, 0x80, 0x8c] {
            assert!(Themed::text(Color([grey; 3])).dark().contrast(paper) >= 4.5, "{grey:x}");
        }
    }
}
