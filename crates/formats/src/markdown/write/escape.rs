//! Keeps text from being read as markup, with no more backslashes than it takes.

use super::tokens::Setting;

/// How much of a text is escaped. Each level includes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Escapes {
    /// Only the bar that would end a cell.
    None,
    /// What would begin a block, or complete the brackets before it.
    Starts,
    /// Also footnote references, which reading a paragraph alone does not reveal.
    Notes,
    /// Whatever could be inline markup.
    Inline,
}

const LONGEST_NUMBER: usize = 9;

/// Where in its block a text is being added.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub setting: Setting,
    /// The offset in the output at which the line's text begins.
    pub line_start: usize,
    pub is_first_line: bool,
}

pub(super) fn push_text(out: &mut String, text: &str, escapes: Escapes, position: Position) {
    for (at, char) in text.char_indices() {
        let rest = &text[at + char.len_utf8()..];
        let line = &out[position.line_start..];
        let before = line.chars().next_back();
        let is_markup = match position.setting {
            Setting::Html if escapes >= Escapes::Notes => {
                push_html(out, char);
                continue;
            }
            Setting::Html => false,
            Setting::Cell if char == '|' => true,
            setting => {
                escapes >= Escapes::Starts && is_start(line, char, rest, position)
                    || escapes >= Escapes::Starts && at == 0 && before == Some(']') && char == '('
                    || escapes >= Escapes::Notes && char == '[' && rest.starts_with('^')
                    || escapes >= Escapes::Inline && is_inline_markup(before, char, rest, setting)
            }
        };
        if is_markup {
            out.push('\\');
        }
        out.push(if char == '\r' { ' ' } else { char });
    }
}

fn is_start(line: &str, char: char, rest: &str, position: Position) -> bool {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
    let is_only = |signs: &str| rest.chars().all(|char| signs.contains(char));
    match char {
        _ if position.setting != Setting::Lines => false,
        '.' | ')' => {
            (1..=LONGEST_NUMBER).contains(&line.len())
                && line.bytes().all(|byte| byte.is_ascii_digit())
                && (position.is_first_line || line.trim_start_matches('0') == "1")
                && ends_word(rest)
        }
        ':' if line.starts_with('[') => line.ends_with(']'),
        ']' => position.is_first_line && matches!(line, "[ " | "[x" | "[X") && ends_word(rest),
        _ if !line.is_empty() => false,
        '>' => true,
        '#' => ends_word(rest.trim_start_matches('#')),
        '+' => ends_word(rest),
        '-' => ends_word(rest) || is_only("-|: "),
        '*' => ends_word(rest) || is_only("* "),
        '=' => !position.is_first_line && is_only("="),
        '|' | ':' => !position.is_first_line && is_only("-|: "),
        _ => false,
    }
}

fn is_inline_markup(before: Option<char>, char: char, rest: &str, setting: Setting) -> bool {
    let after = rest.chars().next();
    let is_between = |kind: fn(char) -> bool| before.is_some_and(kind) && after.is_some_and(kind);
    match char {
        '`' | '[' | ']' => true,
        '\\' => after.is_none_or(|after| after.is_ascii_punctuation()),
        '*' | '~' => !is_between(char::is_whitespace),
        '_' => !is_between(char::is_whitespace) && !is_between(char::is_alphanumeric),
        '<' => after.is_none_or(|after| !after.is_whitespace()),
        '&' => {
            let tail = rest.trim_start_matches(|char: char| char.is_ascii_alphanumeric() || char == '#');
            tail.is_empty() || tail.starts_with(';')
        }
        '#' => {
            setting == Setting::OneLine
                && before.is_none_or(char::is_whitespace)
                && rest.chars().all(|it| it == '#')
        }
        _ => false,
    }
}

fn push_html(out: &mut String, char: char) {
    match char {
        '&' => out.push_str("&amp;"),
        '<' => out.push_str("&lt;"),
        '>' => out.push_str("&gt;"),
        '\r' => out.push(' '),
        _ => out.push(char),
    }
}

/// An attribute of an HTML tag, with the space before it.
pub(super) fn push_attribute(out: &mut String, name: &str, value: &str) {
    out.extend([" ", name, "=\""]);
    for char in value.chars() {
        match char {
            '"' | '|' | '\n' | '\r' => out.push_str(&format!("&#{};", u32::from(char))),
            _ => push_html(out, char),
        }
    }
    out.push('"');
}

/// The end of a link or image: `](address)`.
pub(super) fn push_destination(out: &mut String, address: &str) {
    let needs_brackets = address.contains(|char: char| char == ' ' || char.is_ascii_control());
    let depth = address.chars().try_fold(0_usize, |depth, char| match char {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    out.push_str(if needs_brackets { "](<" } else { "](" });
    for (at, char) in address.char_indices() {
        match char {
            '\n' | '\r' => out.push_str(&format!("&#{};", u32::from(char))),
            '\\' | '<' | '>' | '|' => out.extend(['\\', char]),
            '(' | ')' if depth != Some(0) => out.extend(['\\', char]),
            '&' if address[at..].contains(';') => out.push_str("&amp;"),
            _ => out.push(char),
        }
    }
    out.push_str(if needs_brackets { ">)" } else { ")" });
}
