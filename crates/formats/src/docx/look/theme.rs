//! The fonts and colours that formatting refers to by their role, and the kind of each font.

use rustc_hash::FxHashMap;

use super::values::{Color, FontKind};
use crate::docx::xml::Element;

#[derive(Default)]
pub(super) struct Theme {
    /// By names such as `minorHAnsi`.
    fonts: FxHashMap<String, String>,
    /// By names such as `accent1` and `dk2`.
    colors: FxHashMap<String, Color>,
    kinds: FxHashMap<String, FontKind>,
}

impl Theme {
    pub fn read_theme(&mut self, theme: Element<'_>) {
        let find = |name: &str| theme.descendants().find(|it| it.local_name() == name);
        for role in find("clrScheme").into_iter().flat_map(Element::children) {
            let value = role.children().next().and_then(|it| it.attribute("lastClr").or(it.attribute("val")));
            self.colors.extend(value.and_then(|it| Some((role.local_name().into(), Color::parse(&it)?))));
        }
        for set in ["major", "minor"] {
            for font in find(&format!("{set}Font")).into_iter().flat_map(Element::children) {
                let scripts: &[&str] = match font.local_name() {
                    "latin" => &["Ascii", "HAnsi"],
                    "ea" => &["EastAsia"],
                    "cs" => &["Bidi"],
                    _ => continue,
                };
                let name = font.attribute("typeface").unwrap_or_default();
                self.fonts.extend(scripts.iter().map(|script| (format!("{set}{script}"), name.to_string())));
            }
        }
    }

    pub fn read_font_table(&mut self, table: Element<'_>) {
        let kind = |font: Element<'_>| {
            let value = |name: &str| font.children().find(|it| it.local_name() == name)?.attribute("val");
            let kind = match (value("family").as_deref(), value("pitch").as_deref()) {
                (_, Some("fixed")) => FontKind::Monospace,
                (Some("roman"), _) => FontKind::Serif,
                (Some("swiss"), _) => FontKind::Sans,
                _ => return None,
            };
            Some((font.attribute("name")?.into(), kind))
        };
        self.kinds.extend(table.children().filter_map(kind));
    }

    pub fn font(&self, role: &str) -> Option<&str> {
        self.fonts.get(role).map(String::as_str)
    }

    /// The name says most, since programs that lack a font often list it as roman.
    pub fn kind(&self, font: &str) -> FontKind {
        let has = |words: &[&str]| words.iter().any(|word| font.contains(word));
        if has(&["Courier", "Mono ", "Consol"]) || font.ends_with("Mono") {
            FontKind::Monospace
        } else if has(&["Sans", "Arial", "Calibri", "Aptos", "Helvetica", "Verdana", "Tahoma", "Segoe"]) {
            FontKind::Sans
        } else if has(&["Serif", "Times", "Cambria", "Georgia", "Garamond"]) {
            FontKind::Serif
        } else {
            self.kinds.get(font).copied().unwrap_or(FontKind::Sans)
        }
    }

    /// `tint` and `shade` are two hexadecimal digits: how much of the colour stays beside white or black.
    pub fn color(&self, role: &str, tint: Option<&str>, shade: Option<&str>) -> Option<Color> {
        let color = self.colors.get(match role {
            "text1" | "dark1" => "dk1",
            "text2" | "dark2" => "dk2",
            "background1" | "light1" => "lt1",
            "background2" | "light2" => "lt2",
            "hyperlink" => "hlink",
            "followedHyperlink" => "folHlink",
            accent => accent,
        })?;
        let lost = |kept: Option<&str>| {
            1.0 - f32::from(kept.and_then(|kept| u8::from_str_radix(kept, 16).ok()).unwrap_or(255)) / 255.0
        };
        Some(color.mixed(Color::WHITE, lost(tint)).mixed(Color::BLACK, lost(shade)))
    }
}
