//! Fonts whose characters are pictures, and the Unicode characters that look the same.

/// Word stores the characters of these fonts either as they are, or moved into the private use area.
const PRIVATE_USE: u32 = 0xF000;
/// In the tables below, for a code that has no likeness.
const UNKNOWN: char = '\u{FFFD}';

/// From 0x20, and from 0xA0.
const SYMBOL: [&str; 2] = [
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\u{FFFD}〉∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
];
/// Stretches of codes, each with the first of them.
const WINGDINGS: [(u32, &str); 13] = [
    (0x20, " ✏✂✁"),
    (0x28, "☎✆✉"),
    (0x45, "☜☞☝☟✋☺"),
    (0x4C, "☹"),
    (0x6C, "●❍■□□❑❒⬧⧫◆❖⬥⌧"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9E, "·•▪○○○◉◎○▪◻"),
    (0xAA, "✦★✶✴✹✵"),
    (0xD7, "⮘➢"),
    (0xDF, "←→↑↓↖↗↙↘←➔↑↓"),
    (0xEF, "⇦⇨⇧⇩⬄⇳"),
    (0xFB, "✗✓"),
    (0xFD, "☒☑"),
];
const WINGDINGS_2: [(u32, &str); 3] = [(0x4F, "✗✓☒☑☒☒"), (0x97, "•●○"), (0xA2, "■☐")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
}

impl SymbolFont {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "Symbol" => Some(Self::Symbol),
            "Wingdings" => Some(Self::Wingdings),
            "Wingdings 2" => Some(Self::Wingdings2),
            _ => None,
        }
    }

    /// Both are one UTF-16 unit, so offsets stay as they are.
    pub fn likeness(self, stored: char) -> Option<char> {
        let code = u32::from(stored).checked_sub(PRIVATE_USE).unwrap_or(stored.into());
        let stretches: &[(u32, &str)] = match self {
            Self::Symbol => &[(0x20, SYMBOL[0]), (0xA0, SYMBOL[1])],
            Self::Wingdings => &WINGDINGS,
            Self::Wingdings2 => &WINGDINGS_2,
        };
        let within = |(first, chars): &(u32, &str)| chars.chars().nth(code.checked_sub(*first)? as usize);
        stretches.iter().find_map(within).filter(|&char| char != UNKNOWN)
    }
}

/// What a character looks like in a font, if that can be shown without the font.
pub(super) fn shown(font: Option<SymbolFont>, stored: char) -> Option<char> {
    let is_plain = !stored.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&stored);
    let is_coded = font.is_some() && (stored <= 'ÿ' || !is_plain);
    if is_coded { font?.likeness(stored) } else { is_plain.then_some(stored) }
}
