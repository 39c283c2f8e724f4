//! The names that a Kubernetes API server takes. A manifest with another never reaches a controller.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::error::Error;
use crate::base::yaml::Node;
use crate::kube::ObjectRef;

const LONGEST_NAME: usize = 253;
const LONGEST_NAMESPACE: usize = 63;

/// A subdomain in the sense of RFC 1123, in lower case.
static SUBDOMAIN: LazyLock<Regex> = LazyLock::new(|| {
    let label = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    Regex::new(&format!(r"^{label}(\.{label})*$")).expect("a valid pattern")
});

pub fn validate(node: &Node, object: &ObjectRef) -> Result<(), Error> {
    let refuse = |field: &str, longest: usize, signs: &str| {
        Err(node.locate(&["metadata", field]).error(format!(
            "metadata.{field}: Kubernetes takes up to {longest} lower-case letters, digits and \
             {signs}, with a letter or digit at each end"
        )))
    };

    if !is_accepted(object.name(), LONGEST_NAME) {
        return refuse("name", LONGEST_NAME, "`-` or `.`");
    }
    let namespace = object.namespace();
    let is_label = is_accepted(namespace, LONGEST_NAMESPACE) && !namespace.contains('.');
    if !namespace.is_empty() && !is_label {
        return refuse("namespace", LONGEST_NAMESPACE, "`-`");
    }
    Ok(())
}

/// Flux and `envsubst` replace a variable before the server sees the name.
fn is_accepted(name: &str, longest: usize) -> bool {
    name.contains('$') || (name.len() <= longest && SUBDOMAIN.is_match(name))
}
