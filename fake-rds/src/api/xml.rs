//! Replies and refusals as XML.

use quick_xml::escape::escape;
use roxmltree::{Document, Node};
use serde_json::{Map, Value};

use super::model::{Operation, Shape};
use crate::base::error::Error;

const RDS_NAMESPACE: &str = "http://rds.amazonaws.com/doc/2014-10-31/";

#[derive(Default)]
pub struct Writer(String);

impl Writer {
    pub fn element(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.0.extend(["<", name, ">"]);
        content(self);
        self.0.extend(["</", name, ">"]);
    }

    pub fn text(&mut self, name: &str, text: &str) {
        self.element(name, |xml| xml.0.push_str(&escape(text)));
    }

    /// Real replies have these, though the API's model does not, and clients must pass over them.
    fn unmodelled(&mut self, name: &str, members: &Map<String, Value>) {
        match (name, members.get("ActivityStreamStatus")) {
            ("DBInstance", _) => self.text("HttpEndpointEnabled", "false"),
            ("DBCluster", Some(Value::String(status))) => {
                self.text("DBActivityStreamStatus", status)
            }
            _ => {}
        }
    }

    /// An imported resource may have members that are newer than the model, and so have no shape.
    fn value(&mut self, name: &str, shape: Option<&Shape>, value: &Value) {
        match (shape, value) {
            (Some(Shape::Map { of }), Value::Object(entries)) => self.element(name, |xml| {
                for (key, value) in entries {
                    xml.element("entry", |xml| {
                        xml.text("key", key);
                        xml.value("value", Some(of.shape()), value);
                    });
                }
            }),
            (_, Value::Object(given)) => self.element(name, |xml| {
                for (name, value) in given {
                    xml.value(name, shape.and_then(|shape| shape.member(name)), value);
                }
                xml.unmodelled(name, given);
            }),
            (_, Value::Array(items)) => self.element(name, |xml| {
                let (element, of) = items_of(shape);
                for item in items {
                    xml.value(element, of, item);
                }
            }),
            (_, Value::String(text)) => self.text(name, text),
            (_, scalar) => self.text(name, &scalar.to_string()),
        }
    }
}

fn items_of(list: Option<&Shape>) -> (&str, Option<&Shape>) {
    match list {
        Some(Shape::List { of, element }) => (element, Some(of.shape())),
        _ => ("member", None),
    }
}

fn document(root: &str, namespace: &str, content: impl FnOnce(&mut Writer)) -> String {
    // Enough for the description of one instance.
    let mut xml = Writer(String::with_capacity(8192));
    xml.0.extend(["<", root, " xmlns=\"", namespace, "\">"]);
    content(&mut xml);
    xml.0.extend(["</", root, ">\n"]);
    xml.0
}

pub fn response(
    action: &str,
    namespace: &str,
    id: &str,
    result: impl FnOnce(&mut Writer),
) -> String {
    document(&[action, "Response"].concat(), namespace, |xml| {
        result(xml);
        xml.element("ResponseMetadata", |xml| xml.text("RequestId", id));
    })
}

pub fn write_reply(action: &str, operation: &Operation, reply: &Value, id: &str) -> String {
    response(action, RDS_NAMESPACE, id, |xml| {
        if let Some(output) = &operation.output {
            xml.value(&format!("{action}Result"), Some(output.shape()), reply);
        }
    })
}

/// One item of the operation's reply member `list`, for [`write_listing`].
pub fn write_item(operation: &Operation, list: &str, item: &Value) -> String {
    let list = operation.output.as_ref().and_then(|output| output.shape().member(list));
    let (element, shape) = items_of(list);
    let mut xml = Writer::default();
    xml.value(element, shape, item);
    xml.0
}

/// A reply that lists items which are XML already.
pub fn write_listing(
    action: &str,
    list: &str,
    items: &[&str],
    marker: Option<&str>,
    id: &str,
) -> String {
    response(action, RDS_NAMESPACE, id, |xml| {
        xml.0.reserve(items.iter().map(|item| item.len()).sum::<usize>() + 1024);
        xml.element(&[action, "Result"].concat(), |xml| {
            xml.element(list, |xml| xml.0.extend(items.iter().copied()));
            if let Some(marker) = marker {
                xml.text("Marker", marker);
            }
        });
    })
}

pub fn write_error(error: &Error, id: &str) -> String {
    document("ErrorResponse", RDS_NAMESPACE, |xml| {
        xml.element("Error", |xml| {
            xml.text("Type", if error.status() < 500 { "Sender" } else { "Receiver" });
            xml.text("Code", &error.code);
            xml.text("Message", &error.message);
        });
        xml.text("RequestId", id);
    })
}

/// The reply or refusal in a response body, or `None` if it holds neither.
pub fn read(action: &str, operation: &Operation, body: &str) -> Option<Result<Value, Error>> {
    let document = Document::parse(body).ok()?;
    let root = document.root_element();
    if let Some(error) = child(root, "Error") {
        let text = |name| child(error, name).map(|node| node.text().unwrap_or_default());
        return Some(Err(Error::new(text("Code")?, text("Message")?)));
    }
    match &operation.output {
        Some(output) => {
            read_value(output.shape(), child(root, &format!("{action}Result"))?).map(Ok)
        }
        None => Some(Ok(Map::new().into())),
    }
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn read_value(shape: &Shape, node: Node) -> Option<Value> {
    let children = node.children().filter(Node::is_element);
    match shape {
        Shape::Structure { .. } => {
            let mut members = Map::new();
            for child in children {
                let name = child.tag_name().name();
                // As SDKs do, it passes over what the model lacks.
                if let Some(member) = shape.member(name) {
                    members.insert(name.to_owned(), read_value(member, child)?);
                }
            }
            Some(members.into())
        }
        Shape::List { of, .. } => children.map(|item| read_value(of.shape(), item)).collect(),
        Shape::Map { of } => children
            .map(|entry| {
                let key = child(entry, "key")?.text().unwrap_or_default();
                Some((key, read_value(of.shape(), child(entry, "value")?)?))
            })
            .collect(),
        scalar => scalar.parse(node.text().unwrap_or_default()),
    }
}
