//! Lengths, colours, borders and fonts. Each can hold only a value that is safe to draw.

use compact_str::CompactString;

/// Word's largest page is 22 inches.
const LONGEST: f32 = 22.0 * 72.0;

/// A finite length, no longer than the largest page.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f32);

impl Length {
    pub fn from_points(points: f32) -> Self {
        Self(if points.is_nan() { 0.0 } else { points.clamp(-LONGEST, LONGEST) })
    }

    pub fn points(self) -> f32 {
        self.0
    }

    /// A number with its unit, or a bare one of which `per_point` make a point.
    pub(super) fn parse(text: &str, per_point: f32) -> Option<Self> {
        let units = [("pt", 1.0), ("in", 72.0), ("cm", 72.0 / 2.54), ("mm", 7.2 / 2.54), ("px", 0.75)];
        let mut units = units.into_iter().chain([("pc", 12.0), ("pi", 12.0), ("", 1.0 / per_point)]);
        let (number, unit) = units.find_map(|(name, unit)| Some((text.trim().strip_suffix(name)?, unit)))?;
        let number = number.parse::<f32>().ok().filter(|number| number.is_finite())?;
        Some(Self::from_points(number * unit))
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);

    pub(super) fn parse(hex: &str) -> Option<Self> {
        let hex = hex.strip_prefix('#').unwrap_or(hex);
        let is_hex = hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
        let [_, channels @ ..] = u32::from_str_radix(hex, 16).ok().filter(|_| is_hex)?.to_be_bytes();
        Some(Self(channels))
    }

    pub(super) fn of_highlight(name: &str) -> Option<Self> {
        Self::parse(match name {
            "black" => "000000",
            "blue" => "0000FF",
            "cyan" => "00FFFF",
            "green" => "00FF00",
            "magenta" => "FF00FF",
            "red" => "FF0000",
            "yellow" => "FFFF00",
            "white" => "FFFFFF",
            "darkBlue" => "000080",
            "darkCyan" => "008080",
            "darkGreen" => "008000",
            "darkMagenta" => "800080",
            "darkRed" => "800000",
            "darkYellow" => "808000",
            "darkGray" => "808080",
            "lightGray" => "C0C0C0",
            _ => return None,
        })
    }

    /// With a `share` of `other`, from 0 to 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |index: usize| f32::from(self.0[index]) * (1.0 - share) + f32::from(other.0[index]) * share;
        Self([0, 1, 2].map(|index| mix(index).round() as u8))
    }

    /// Relative luminance as WCAG defines it, from 0 to 1.
    pub fn luminance(self) -> f32 {
        let linear = |it: f32| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue] = self.0.map(|channel| linear(f32::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// From 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let ratio = (self.luminance() + 0.05) / (other.luminance() + 0.05);
        ratio.max(1.0 / ratio)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Solid,
    Double,
    Dotted,
    Dashed,
    Wavy,
}

impl Stroke {
    /// The closest to one of Word's many kinds of border and underline.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        Some(match name.as_str() {
            "nil" | "none" => return None,
            _ if has(&["wav"]) => Self::Wavy,
            _ if has(&["dash"]) => Self::Dashed,
            _ if has(&["dot"]) => Self::Dotted,
            _ if has(&["double", "triple", "gap"]) => Self::Double,
            _ => Self::Solid,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Border {
    pub stroke: Stroke,
    pub width: Length,
    /// `None` is the colour of plain text.
    pub color: Option<Color>,
    /// Between it and the text.
    pub space: Length,
}

/// Top, bottom, start and end: the last two swap sides in right-to-left text.
pub type Sides<T> = [T; 4];
pub(super) const SIDES: Sides<&str> = ["top", "bottom", "start", "end"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Center,
    End,
    Justify,
}

impl Align {
    /// To Word, left is the side where lines start.
    pub(super) fn parse(name: Option<&str>) -> Self {
        match name.unwrap_or_default() {
            "center" => Self::Center,
            "right" | "end" | "bottom" | "decimal" => Self::End,
            "both" | "distribute" | "thaiDistribute" => Self::Justify,
            name if name.ends_with("Kashida") => Self::Justify,
            _ => Self::Start,
        }
    }
}

/// Only letters, digits, spaces and a few plain signs, so that it cannot end a quoted string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FontName(CompactString);

impl FontName {
    /// LibreOffice writes several names, with semicolons between them.
    pub(super) fn parse(names: &str) -> Option<Self> {
        let name = names.split([';', ',']).next()?.trim();
        let is_plain = name.chars().all(|char| char.is_alphanumeric() || " -_.+".contains(char));
        (is_plain && (1..=64).contains(&name.len())).then(|| Self(name.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What to draw with where a font is not installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontKind {
    Serif,
    Sans,
    Monospace,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    pub name: Option<FontName>,
    pub east_asian: Option<FontName>,
    pub kind: FontKind,
}
