//! The properties in a `pPr`, `rPr` or their kin, in a form in which one set can be laid over another.

use std::collections::BTreeMap;

use compact_str::{CompactString, format_compact};

use super::theme::Theme;
use super::values::{Border, Color, Length, Stroke};
use crate::docx::xml::Element;

/// Their children are inherited one by one, and are named like `pBdr/top`.
const GROUPS: [&str; 7] = ["pBdr", "tblBorders", "tcBorders", "tblCellMar", "tcMar", "tabs", "numPr"];
/// Their attributes are inherited one by one.
const COMPOSITE: [&str; 3] = ["spacing", "ind", "rFonts"];
const THEME_FONTS: [(&str, &str); 4] =
    [("asciiTheme", "ascii"), ("hAnsiTheme", "hAnsi"), ("eastAsiaTheme", "eastAsia"), ("cstheme", "cs")];
const TWIPS: f32 = 20.0;

/// The attributes of one property, with the theme's fonts and colours filled in.
#[derive(Clone, Debug, Default)]
pub(super) struct Property(BTreeMap<CompactString, CompactString>);

static ABSENT: Property = Property(BTreeMap::new());

#[derive(Clone, Debug, Default)]
pub(super) struct Bag(BTreeMap<CompactString, Property>);

/// Strict files say start and end where others say left and right.
fn logical(name: &str) -> &str {
    match name {
        "left" => "start",
        "right" => "end",
        other => other,
    }
}

impl Property {
    fn read(element: Element<'_>, theme: &Theme) -> Self {
        let local = |name: &str| logical(name.rsplit(':').next().unwrap_or_default()).into();
        let pairs = element.attributes().map(|(name, value, _)| (local(name), value.into()));
        let mut property = Self(pairs.collect());
        for (role, script) in THEME_FONTS {
            if let Some(font) = property.get(role).and_then(|role| theme.font(role)) {
                property.0.insert(script.into(), font.into());
            }
        }
        let color = if element.name() == "color" { "val" } else { "color" };
        for [role, tint, shade, plain] in [
            ["themeColor", "themeTint", "themeShade", color],
            ["themeFill", "themeFillTint", "themeFillShade", "fill"],
        ] {
            let themed = |role: &str| theme.color(role, property.get(tint), property.get(shade));
            if let Some(Color([red, green, blue])) = property.get(role).and_then(themed) {
                property.0.insert(plain.into(), format_compact!("{red:02X}{green:02X}{blue:02X}"));
            }
        }
        if let Some(hanging) = property.length("hanging") {
            property.0.insert("firstLine".into(), format_compact!("{}pt", -hanging.points()));
        }
        property
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.0.get(attribute).map(CompactString::as_str)
    }

    pub fn val(&self) -> Option<&str> {
        self.get("val")
    }

    pub fn number<T: std::str::FromStr>(&self, attribute: &str) -> Option<T> {
        self.get(attribute)?.trim().parse().ok()
    }

    pub fn flag(&self, attribute: &str) -> Option<bool> {
        self.get(attribute).map(|value| !matches!(value, "0" | "false" | "off"))
    }

    pub fn length(&self, attribute: &str) -> Option<Length> {
        Length::parse(self.get(attribute)?, TWIPS)
    }

    pub fn half_points(&self) -> Option<Length> {
        Length::parse(self.val()?, 2.0)
    }

    pub fn color(&self, attribute: &str) -> Option<Color> {
        Color::parse(self.get(attribute)?)
    }

    pub fn border(&self) -> Option<Border> {
        let within = |attribute: &str, per_point: f32, most: f32| {
            let length = self.get(attribute).and_then(|it| Length::parse(it, per_point)).unwrap_or_default();
            Length::from_points(length.points().clamp(0.0, most))
        };
        Some(Border {
            stroke: Stroke::parse(self.val()?)?,
            width: within("sz", 8.0, 12.0),
            color: self.color("color"),
            space: within("space", 1.0, 31.0),
        })
    }

    /// The colour that a `shd` comes to, with its pattern blended in.
    pub fn fill(&self) -> Option<Color> {
        let share = match self.val().unwrap_or("clear") {
            "nil" => return None,
            "clear" => return self.color("fill"),
            "solid" => 100,
            pattern => {
                pattern.strip_prefix("pct").and_then(|it| it.parse::<u8>().ok()).unwrap_or(25).min(100)
            }
        };
        let (ground, ink) = (self.color("fill"), self.color("color"));
        Some(ground.unwrap_or(Color::WHITE).mixed(ink.unwrap_or(Color::BLACK), f32::from(share) / 100.0))
    }
}

impl Bag {
    pub fn read(properties: Option<Element<'_>>, theme: &Theme) -> Self {
        let mut bag = Self::default();
        for child in properties.into_iter().flat_map(Element::children) {
            if !GROUPS.contains(&child.name()) {
                bag.set(child.name().into(), Property::read(child, theme));
                continue;
            }
            for member in child.children() {
                let position = member.attribute("pos");
                let name = position.as_deref().unwrap_or(logical(member.name()));
                bag.set(format_compact!("{}/{name}", child.name()), Property::read(member, theme));
            }
        }
        bag
    }

    fn set(&mut self, name: CompactString, property: Property) {
        match self.0.get_mut(&name).filter(|_| COMPOSITE.contains(&name.as_str())) {
            Some(inherited) => inherited.0.extend(property.0),
            None => _ = self.0.insert(name, property),
        }
    }

    pub fn overlay(&mut self, upper: &Self) {
        upper.0.iter().for_each(|(name, property)| self.set(name.clone(), property.clone()));
    }

    pub fn find(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// One that is absent has no attributes.
    pub fn get(&self, name: &str) -> &Property {
        self.find(name).unwrap_or(&ABSENT)
    }

    pub fn member(&self, group: &str, name: &str) -> Option<&Property> {
        self.find(&format_compact!("{group}/{name}"))
    }

    pub fn members<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Property> {
        let is_member = move |name: &str| name.split_once('/').is_some_and(|(head, _)| head == group);
        self.0.iter().filter(move |(name, _)| is_member(name)).map(|(_, property)| property)
    }

    pub fn switch(&self, name: &str) -> Option<bool> {
        self.find(name).map(|property| property.flag("val").unwrap_or(true))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.switch(name) == Some(true)
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }
}
