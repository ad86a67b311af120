//! Cuts a long text into pages that together hold all of it.

use thalabus_models::Model;

/// No token is longer on average, so a text with more bytes for each need not be counted.
const MOST_BYTES_A_TOKEN: usize = 16;

/// Its tokens, if they are at most `room`.
pub(super) fn fitting(model: &dyn Model, text: &str, room: usize) -> Option<usize> {
    (text.len() <= room * MOST_BYTES_A_TOKEN).then(|| model.count_tokens(text)).filter(|&it| it <= room)
}

/// At least one. A page ends with a line, unless that line is itself longer than a page.
pub(super) fn pages(model: &dyn Model, text: &str, size: usize) -> Vec<String> {
    let (mut pages, mut used) = (vec![String::new()], 0);
    let mut pieces: Vec<&str> = text.split_inclusive('\n').rev().collect();
    while let Some(piece) = pieces.pop() {
        let middle = piece.floor_char_boundary(piece.len() / 2);
        let Some(tokens) = fitting(model, piece, size).or((middle == 0).then_some(size)) else {
            let space = piece[..middle].rfind(' ').filter(|&at| at > middle / 2);
            let (head, tail) = piece.split_at(space.map_or(middle, |at| at + 1));
            pieces.extend([tail, head]);
            continue;
        };
        if used + tokens > size {
            pages.push(String::new());
            used = 0;
        }
        used += tokens;
        pages.last_mut().expect("there is a page from the start").push_str(piece);
    }
    pages
}
