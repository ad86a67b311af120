//! The instruction of a `HYPERLINK` field, to and from an address.

/// `None` for any other field.
pub(super) fn link_address(instruction: &str) -> Option<String> {
    // Every second piece lies between quotation marks.
    let pieces = instruction.split('"').enumerate();
    let mut words = pieces.flat_map(|(index, piece)| match index % 2 {
        0 => piece.split_whitespace().collect(),
        _ => vec![piece],
    });
    words.next().filter(|name| name.eq_ignore_ascii_case("HYPERLINK"))?;
    let (mut address, mut place) = ("", None);
    while let Some(word) = words.next() {
        match word {
            "\\l" => place = words.next(),
            "\\o" | "\\t" => drop(words.next()),
            "\\m" | "\\n" | "\\h" => {}
            _ if address.is_empty() => address = word,
            _ => {}
        }
    }
    Some(with_place(&address.replace("\\\\", "\\"), place))
}

/// An address with the bookmark or fragment that Word keeps apart from it.
pub(super) fn with_place(address: &str, place: Option<&str>) -> String {
    place.map_or_else(|| address.into(), |place| format!("{address}#{place}"))
}

/// Nothing in the address can end the argument or start a switch.
pub(super) fn link_instruction(address: &str) -> String {
    let address = address.replace('\\', "\\\\").replace('"', "%22").replace('“', "%E2%80%9C");
    let address = address.replace('”', "%E2%80%9D");
    match address.strip_prefix('#') {
        Some(place) => format!(" HYPERLINK \\l \"{place}\" "),
        None => format!(" HYPERLINK \"{address}\" "),
    }
}
