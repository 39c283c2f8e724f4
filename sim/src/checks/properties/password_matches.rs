//! The user's password, and the published one, are the one that RDS holds.

use crate::checks::excuse::Excuses;
use crate::checks::history::ObjectHistory;
use crate::checks::property::Property;
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};

const CONNECTION_SECRET_FIELD: &str = "spec.writeConnectionSecretToRef";

pub struct PasswordMatches;

impl Property for PasswordMatches {
    const NAME: &'static str = "password-matches";
    const EXPECTATION: &'static str = "the password in the Secret is the one in RDS";

    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {
        if view.history.is_wanted() && view.history.is_held_to_spec() && !excuses.covers_all() {
            found.extend(check_passwords(view));
        }
    }
}

fn check_passwords(view: &ObjectView) -> Option<Violation> {
    let history = view.history;
    let truth = view.truth()?;
    let outside = &view.resource_history()?.outside;

    let published = published_password(view);
    if published.is_none() && history.connection_secret().is_some() && has_made_up_password(history)
    {
        let message = "the password that the controller made up is published nowhere";
        return Some(violation(view, CONNECTION_SECRET_FIELD, message));
    }

    // RDS never shows a password, so no controller can notice that someone else has changed it. But
    // an object must deliver its password whatever happened before it was created.
    let is_wrong = |password: String| {
        truth.password_is(&password) == Some(false)
            && !outside.have_replaced_password(&password, history.created_at)
    };
    if view.users_password().is_some_and(is_wrong) {
        let message = "the password in the user's Secret is not the one that RDS holds";
        return Some(violation(view, history.kind.path_for_member("MasterUserPassword"), message));
    }
    if published.is_some_and(is_wrong) && !history.has_foreign_published_password {
        let message = "the published password is not the one that RDS holds";
        return Some(violation(view, CONNECTION_SECRET_FIELD, message));
    }
    None
}

fn published_password(view: &ObjectView) -> Option<String> {
    view.published_password(&view.history.connection_secret()?)
}

fn has_made_up_password(history: &ObjectHistory) -> bool {
    history.created_resource
        && history.versions.iter().all(|version| history.kind.needs_generated_password(version))
}

fn violation(view: &ObjectView, field: &str, message: &str) -> Violation {
    view.violation(Check::PasswordMatches, message).naming([field.to_owned()])
}
