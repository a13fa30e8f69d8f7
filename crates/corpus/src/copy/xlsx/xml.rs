//! Edits the elements of an XML text one level at a time. Whatever is not edited keeps its bytes.

use std::borrow::Cow;
use std::io;

use quick_xml::escape::{escape, partial_escape, unescape};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// No workbook nests its elements deeper.
const MAX_DEPTH: usize = 64;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    /// The XML between its tags.
    inner: Cow<'a, str>,
    depth: usize,
    is_edited: bool,
    is_removed: bool,
}

type Visitor<'a> = dyn FnMut(&mut Element) -> io::Result<()> + 'a;

/// The document after `visit` has seen its root.
pub(super) fn edit(document: &str, visit: &mut Visitor) -> io::Result<String> {
    edit_level(document.trim_start_matches('\u{feff}'), 0, visit)
}

/// Shows `visit` every element of a document that has this name.
pub(super) fn find(document: &str, name: &str, visit: &mut Visitor) -> io::Result<String> {
    edit(document, &mut |root| root.edit_each(name, visit))
}

fn edit_level(xml: &str, depth: usize, visit: &mut Visitor) -> io::Result<String> {
    if depth > MAX_DEPTH {
        return Err(io::Error::other("its XML is nested too deeply"));
    }
    let mut reader = Reader::from_str(xml);
    let (mut edited, mut copied) = (String::new(), 0);
    loop {
        let start = reader.buffer_position() as usize;
        let (tag, inner) = match reader.read_event().map_err(io::Error::other)? {
            Event::Start(tag) => {
                let inner = reader.read_text(tag.name()).map_err(io::Error::other)?;
                (tag, inner.into_inner())
            }
            Event::Empty(tag) => (tag, Cow::default()),
            Event::Eof => return Ok(edited + &xml[copied..]),
            _ => continue,
        };
        let mut element = Element { tag, inner, depth, is_edited: false, is_removed: false };
        visit(&mut element)?;
        if element.is_edited || element.is_removed {
            edited.push_str(&xml[copied..start]);
            element.write(&mut edited);
            copied = reader.buffer_position() as usize;
        }
    }
}

impl Element<'_> {
    /// Without its prefix.
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let found = self.tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    /// Changes an attribute that the element has, or with `None` removes it.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) {
        if self.attribute(name).as_deref() == value {
            return;
        }
        let mut tag = BytesStart::new(self.tag.name().into_inner().to_owned());
        for Attribute { key, value: old } in self.tag.attributes().flatten() {
            if key.local_name().as_ref() != name {
                // The value may have been in single quotes.
                tag.push_attribute(Attribute { key, value: old.replace('"', "&quot;").into() });
            } else if let Some(value) = value {
                tag.push_attribute(Attribute { key, value: escape(value) });
            }
        }
        self.tag = tag;
        self.is_edited = true;
    }

    pub fn text(&self) -> io::Result<String> {
        Ok(unescape(&self.inner).map_err(io::Error::other)?.into_owned())
    }

    pub fn set_text(&mut self, text: &str) {
        self.set_inner(partial_escape(text).into_owned());
    }

    pub fn has_children(&self) -> bool {
        self.inner.contains('<')
    }

    pub fn edit_children(&mut self, visit: &mut Visitor) -> io::Result<()> {
        if self.has_children() {
            self.set_inner(edit_level(&self.inner, self.depth + 1, visit)?);
        }
        Ok(())
    }

    /// Shows `visit` every element of this name, from this one down.
    pub fn edit_each(&mut self, name: &str, visit: &mut Visitor) -> io::Result<()> {
        if self.name() == name { visit(self) } else { self.edit_children(&mut |child| child.edit_each(name, visit)) }
    }

    pub fn remove(&mut self) {
        self.is_removed = true;
    }

    fn set_inner(&mut self, inner: String) {
        if inner != self.inner {
            self.inner = inner.into();
            self.is_edited = true;
        }
    }

    fn write(&self, out: &mut String) {
        if self.is_removed {
            return;
        }
        let name = self.tag.name().into_inner();
        out.extend(["<", name, self.tag.attributes_raw()]);
        if self.inner.is_empty() {
            out.push_str("/>");
        } else {
            out.extend([">", &self.inner, "</", name, ">"]);
        }
    }
}
