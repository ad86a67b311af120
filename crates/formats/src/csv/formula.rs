//! Keeps an edit from turning a cell into something that a spreadsheet would run.

const SHORTEST_PHONE_NUMBER: usize = 7;

/// Whether `new` would be run as a formula, and the cell's `old` value was not already one like it.
pub(super) fn becomes_formula(old: &str, new: &str) -> bool {
    // `-5 kg` and `@name` start like formulas too, and must not gain a call or an outside reference.
    let reach = |value: &str| value.matches(['(', '|', '!']).count();
    match (formula_sign(old), formula_sign(new)) {
        (_, None) | (Some('='), _) => false,
        (old_sign, new_sign) => old_sign != new_sign || reach(new) > reach(old),
    }
}

fn formula_sign(value: &str) -> Option<char> {
    let value = value.trim();
    let sign = value.chars().next().filter(|char| "=+-@".contains(*char))?;
    let rest = value.trim_start_matches(sign);
    let is_inert = rest.is_empty() || matches!(sign, '+' | '-') && is_number(&value[1..]);
    (!is_inert).then_some(sign)
}

/// An amount as any country writes it, or a telephone number.
fn is_number(text: &str) -> bool {
    let is_phone = text.matches(|char: char| char.is_ascii_digit()).count() >= SHORTEST_PHONE_NUMBER;
    let belongs = |char: char| {
        char.is_numeric()
            || char.is_whitespace()
            || ".,'%$€£¥".contains(char)
            || is_phone && "()-".contains(char)
    };
    text.chars().all(belongs) || text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
}
