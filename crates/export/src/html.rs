//! One HTML page that needs no other file, and runs nothing.

use html_escape::{encode_double_quoted_attribute as quoted, encode_text};
use thalabus_document::MarkKind;

use crate::flow::{Block, Change, Content, Flow, List, Paragraph, Piece, Table};

pub(crate) fn write(flow: &Flow) -> String {
    let note =
        |(number, note): (usize, &Vec<Block>)| format!("<li id=\"note-{number}\">{}</li>\n", blocks(note));
    let notes: String = (1..).zip(&flow.notes).map(note).collect();
    let notes = if notes.is_empty() { notes } else { format!("<ol class=\"notes\">\n{notes}</ol>\n") };
    format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{}{notes}</body>\n</html>\n",
        encode_text(&flow.title()),
        include_str!("page.css"),
        blocks(&flow.blocks),
    )
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(it) => paragraph(it),
        Block::Code(it) => format!("<pre><code>{}</code></pre>\n", pieces(it, "\n")),
        Block::Quote(inside) => format!("<blockquote>\n{}</blockquote>\n", blocks(inside)),
        Block::List(it) => list(it),
        Block::Table(it) => table(it),
        Block::Rule => "<hr>\n".into(),
    }
}

fn paragraph(paragraph: &Paragraph) -> String {
    let tag = paragraph.heading.map_or("p".into(), |level| format!("h{level}"));
    let class = paragraph.align.map(|align| format!(" class=\"{align}\"")).unwrap_or_default();
    let direction = if paragraph.is_right_to_left() { " dir=\"rtl\"" } else { "" };
    format!("<{tag}{class}{direction}>{}</{tag}>\n", pieces(&paragraph.pieces, "<br>"))
}

fn list(list: &List) -> String {
    let items = || {
        list.items
            .iter()
            .map(|item| format!("<li>{}</li>\n", blocks(&item.blocks).trim_end()))
            .collect::<String>()
    };
    match list.start() {
        _ if list.has_bullets() => format!("<ul>\n{}</ul>\n", items()),
        Some(1) => format!("<ol>\n{}</ol>\n", items()),
        Some(start) => format!("<ol start=\"{start}\">\n{}</ol>\n", items()),
        None => (list.items.iter())
            .map(|item| {
                let (label, inside) = (encode_text(item.marker()), blocks(&item.blocks));
                format!("<div class=\"clause\"><span>{label}</span> <div>{inside}</div></div>\n")
            })
            .collect(),
    }
}

fn table(table: &Table) -> String {
    let mut html = String::from("<table>\n");
    for (index, row) in table.rows.iter().enumerate() {
        let tag = if index == 0 && table.has_header { "th" } else { "td" };
        html += "<tr>";
        for cell in row {
            let spans =
                [("colspan", cell.columns), ("rowspan", cell.rows)].into_iter().filter(|span| span.1 > 1);
            let spans: String = spans.map(|(name, count)| format!(" {name}=\"{count}\"")).collect();
            html += &format!("<{tag}{spans}>{}</{tag}>", blocks(&cell.blocks).trim_end());
        }
        html += "</tr>\n";
    }
    html + "</table>\n"
}

fn pieces(pieces: &[Piece], line_break: &str) -> String {
    pieces.iter().map(|it| piece(it, line_break)).collect()
}

fn piece(piece: &Piece, line_break: &str) -> String {
    let content = match &piece.content {
        Content::Image { alt, picture: Some(picture), .. } => {
            let width = picture.size()[0];
            format!(
                "<img src=\"{}\" alt=\"{}\" style=\"width: {width:.0}pt\">",
                picture.data_address(),
                quoted(alt)
            )
        }
        Content::Image { alt, address, .. } if !address.is_empty() => {
            format!("<img src=\"{}\" alt=\"{}\">", quoted(address), quoted(alt))
        }
        Content::Note(index) => format!("<sup><a href=\"#note-{0}\">{0}</a></sup>", index + 1),
        Content::PageBreak => "<span class=\"page-break\"></span>".into(),
        _ => encode_text(&piece.as_text()).replace('\n', line_break),
    };
    let marked = piece.marks.iter().rev().fold(content, |inside, mark| match mark {
        MarkKind::Link(address) => format!("<a href=\"{}\">{inside}</a>", quoted(address)),
        other => format!("<{0}>{inside}</{0}>", other.tag()),
    });
    match piece.change {
        Some(Change::Inserted) => format!("<ins>{marked}</ins>"),
        Some(Change::Deleted) => format!("<del>{marked}</del>"),
        None => marked,
    }
}
