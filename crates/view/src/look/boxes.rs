//! The CSS of the page, of tables and of drawings.

use thalabus_formats::look::{Align, CellLook, Drawing, PageLook, RowLook, TableLook, Width};

use super::BlockLook;
use super::css::{Css, Percent, Points, SIDES};

fn plain(css: Css) -> BlockLook {
    BlockLook { css: css.0, ..BlockLook::default() }
}

pub(super) fn page_look(page: &PageLook) -> BlockLook {
    let mut css = Css::default();
    css.set("--text-width", Points::from(page.text_width));
    css.set("--left-margin", Points::from(page.margins[0]));
    css.set("--right-margin", Points::from(page.margins[1]));
    plain(css)
}

pub(super) fn table_look(table: &TableLook) -> BlockLook {
    let mut css = Css::default();
    match table.width {
        Some(Width::Fixed(width)) => css.set("--width", Points::from(width)),
        Some(Width::Share(share)) => css.set("--width", Percent(share)),
        None => {}
    }
    css.set_if(table.fixed && !table.columns.is_empty(), "--layout", "fixed");
    match table.align {
        Align::Center => css.set("--margins", "auto"),
        Align::End => css.set("--margins", "auto 0"),
        Align::Start | Align::Justify => css.length("--start", table.indent.points().max(0.0)),
    }
    BlockLook { rtl: table.right_to_left, columns: table.columns.clone(), ..plain(css) }
}

pub(super) fn row_look(row: &RowLook) -> BlockLook {
    let mut css = Css::default();
    css.length("height", row.height.unwrap_or_default().points());
    BlockLook { skipped: row.skipped, ..plain(css) }
}

pub(super) fn cell_look(cell: &CellLook) -> BlockLook {
    let mut css = Css::default();
    css.set_if(cell.covered, "display", "none");
    css.borders(cell.borders);
    css.fill(cell.fill);
    for (side, padding) in SIDES.iter().zip(cell.padding) {
        css.length(format_args!("padding-{side}"), padding.points());
    }
    match cell.vertical_align {
        Align::Center => css.set("vertical-align", "middle"),
        Align::End => css.set("vertical-align", "bottom"),
        Align::Start | Align::Justify => {}
    }
    plain(css)
}

/// The box that a drawing takes up.
pub(crate) fn drawing_css(drawing: &Drawing) -> String {
    let mut css = Css::default();
    let [width, height] = [drawing.width, drawing.height].map(|length| length.points().max(1.0));
    css.set("width", Points(width));
    css.set("--height", Points(height));
    css.set("--ratio", format_args!("{width:.1}/{height:.1}"));
    match drawing.floating.map(|floating| (floating.side, floating.wraps_text)) {
        None => {}
        Some((Align::Start, true)) => css.0 += "float:left;margin:0 9pt 3pt 0;",
        Some((Align::End, true)) => css.0 += "float:right;margin:0 0 3pt 9pt;",
        Some((Align::Center, _)) => css.0 += "display:block;margin:0 auto;",
        Some((Align::End, _)) => css.0 += "display:block;margin-left:auto;",
        Some(_) => css.0 += "display:block;margin-right:auto;",
    }
    css.0
}

/// Where a whole picture lies in that box.
pub(crate) fn crop_css(drawing: &Drawing) -> String {
    let mut css = Css::default();
    let [top, bottom, left, right] = drawing.crop;
    for (edge, size, before, after) in [("top", "height", top, bottom), ("left", "width", left, right)] {
        let kept = (1.0 - before - after).max(0.01);
        css.set(edge, Percent(-before / kept));
        css.set(size, Percent(1.0 / kept));
    }
    css.0
}
