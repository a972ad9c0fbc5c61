//! A drawing as a tree of SVG elements whose values are still numbers, and its text.

use crate::Colour;
use crate::number::Number;
use crate::path::Path;

/// An element of a portrait's SVG.
///
/// Every pose of one look gives the same tree, with other values. So an animation can keep an element for each
/// shape, and set only the attributes that differ from the last frame's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The element's name, such as `path`.
    pub tag: &'static str,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
    /// What it holds, from back to front.
    pub children: Vec<Shape>,
    /// False for what this pose leaves out, such as the teeth of a closed mouth.
    pub shown: bool,
}

/// An attribute of a [`Shape`]. Its numbers are rounded as they are written, so a change too small to write
/// compares as none.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub(crate) name: &'static str,
    pub(crate) value: Value,
}

/// None holds text from a file, so none needs escaping.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Fixed(&'static str),
    Number(Number),
    Colour(Colour),
    Path(Path),
    Transform(&'static str, Vec<Number>),
}

impl Shape {
    pub(crate) fn new(tag: &'static str, attributes: Vec<Attribute>, children: Vec<Self>) -> Self {
        Self { tag, attributes, children, shown: true }
    }

    pub(crate) fn write(&self, text: &mut String) {
        if !self.shown {
            return;
        }
        text.extend(["<", self.tag]);
        for attribute in &self.attributes {
            text.extend([" ", attribute.name, "=\""]);
            attribute.write_value(text);
            text.push('"');
        }
        if self.tag == "path" {
            return text.push_str("/>");
        }
        text.push('>');
        self.children.iter().for_each(|child| child.write(text));
        text.extend(["</", self.tag, ">"]);
    }
}

impl Attribute {
    /// Its name, such as `fill`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Adds its value to `text`.
    pub fn write_value(&self, text: &mut String) {
        match &self.value {
            Value::Fixed(value) => text.push_str(value),
            Value::Number(number) => number.write(text),
            Value::Colour(colour) => text.extend(colour.letters().map(char::from)),
            Value::Path(path) => path.write(text),
            Value::Transform(function, arguments) => {
                text.push_str(function);
                for (index, argument) in arguments.iter().enumerate() {
                    text.push(if index == 0 { '(' } else { ' ' });
                    argument.write(text);
                }
                text.push(')');
            }
        }
    }
}
