//! Changes the children of a properties element, in the order that the schema demands.

use quick_xml::escape::escape;
use thalabus_document::Span;

use super::{Shared, Writer};
use crate::FormatError;
use crate::docx::xml::Element;

pub(in crate::docx) struct Schema {
    name: &'static str,
    /// Its children, separated by spaces. Those of other vocabularies come just before the last.
    order: &'static str,
}

pub(super) const PARAGRAPH: Schema = Schema {
    name: "pPr",
    order: "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd \
            tabs suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi \
            adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc \
            textDirection textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange",
};
pub(super) const RUN: Schema = Schema {
    name: "rPr",
    order: "ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow \
            emboss imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight \
            u effect bdr shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange",
};
pub(super) const ROW: Schema = Schema {
    name: "trPr",
    order: "cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader tblCellSpacing jc \
            hidden ins del trPrChange",
};
pub(super) const CELL: Schema = Schema {
    name: "tcPr",
    order: "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign \
            hideMark headers cellIns cellDel cellMerge tcPrChange",
};
pub(super) const TABLE: Schema = Schema {
    name: "tblPr",
    order: "tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc \
            tblCellSpacing tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription tblPrChange",
};
pub(super) const SECTION: Schema = Schema {
    name: "sectPr",
    order: "headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType \
            pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings \
            sectPrChange",
};

impl Schema {
    fn rank(&self, child: &str) -> usize {
        let known = self.order.split(' ').position(|name| name == child).map(|index| 2 * index);
        known.unwrap_or_else(|| 2 * self.order.split(' ').count() - 3)
    }
}

#[derive(Clone)]
pub(in crate::docx) struct Properties {
    schema: &'static Schema,
    /// Each child's name and markup.
    children: Vec<(String, String)>,
}

impl Properties {
    pub fn of(schema: &'static Schema, element: Option<Element<'_>>) -> Self {
        let children = element.into_iter().flat_map(Element::children);
        Self {
            schema,
            children: children.map(|child| (child.name().into(), child.source().into())).collect(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.children.iter().any(|child| child.0 == name)
    }

    pub fn remove(&mut self, names: &[&str]) {
        self.children.retain(|child| !names.contains(&child.0.as_str()));
    }

    /// Empty markup only removes.
    pub fn set(&mut self, name: &str, markup: String) {
        self.remove(&[name]);
        if !markup.is_empty() {
            let rank = self.schema.rank(name);
            let later = self.children.iter().position(|child| self.schema.rank(&child.0) > rank);
            self.children.insert(later.unwrap_or(self.children.len()), (name.into(), markup));
        }
    }

    pub fn prepend(&mut self, child: Element<'_>) {
        self.children.insert(0, (child.name().into(), child.source().into()));
    }

    pub fn set_value(&mut self, name: &str, value: &str) {
        self.set(name, format!(r#"<w:{name} w:val="{}"/>"#, escape(value)));
    }

    /// Records that these properties were `previous` before a revision with these attributes.
    pub fn set_change(&mut self, attributes: &str, previous: &Self) {
        let name = format!("{}Change", self.schema.name);
        self.set(&name, format!("<w:{name}{attributes}>{}</w:{name}>", previous.element()));
    }

    /// Nothing, if there are no children.
    pub fn markup(&self) -> String {
        if self.children.is_empty() { String::new() } else { self.element() }
    }

    /// The template's own source, if it says just the same.
    pub fn spelt_like(&self, template: Option<Element<'_>>) -> String {
        let same =
            template.filter(|it| it.children().map(Element::source).eq(self.children.iter().map(|it| &it.1)));
        same.map_or_else(|| self.markup(), |template| template.source().into())
    }

    pub fn element(&self) -> String {
        let children: String = self.children.iter().map(|child| child.1.as_str()).collect();
        match self.schema.name {
            name if children.is_empty() => format!("<w:{name}/>"),
            name => format!("<w:{name}>{children}</w:{name}>"),
        }
    }
}

impl Writer<'_, '_> {
    /// What `read` makes of a template, with the revisions in it that have been resolved.
    pub(super) fn with_template<T>(
        &mut self,
        template: Option<Span>,
        read: impl FnOnce(Option<Element<'_>>, &mut Shared<'_>) -> T,
    ) -> Result<T, FormatError> {
        let markup = template.map(|span| self.source.copied(span));
        let xml = markup.as_deref().map(|markup| self.part.parse_copy(markup)).transpose()?;
        Ok(read(xml.as_ref().map(|xml| xml.root()), self.shared))
    }
}
