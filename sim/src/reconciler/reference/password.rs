//! The master password, which RDS never returns.

use serde_json::json;

use super::{Pass, Stop};
use crate::json::Json;
use crate::kinds::Project;
use crate::reconciler::cloud::Description;
use crate::reconciler::secrets::{self, PUBLISHED_PASSWORD};

/// Which version of which Secret was last written to RDS.
const WRITTEN: &str = "rds-sim/password-written";

pub struct Password {
    pub value: String,
    /// Identifies the Secret and its version, and says nothing about the value.
    stamp: Option<String>,
}

impl Pass<'_> {
    async fn users_password(&self) -> Result<Option<Password>, Stop> {
        let Some(source) = self.kind.password_source(&self.object) else { return Ok(None) };
        let absent =
            || Stop::Failed(format!("the key {} of {} was not found", source.key, source.secret));
        let secret = self.context.kube().get(&source.secret).await?.ok_or_else(absent)?;
        let value = secret.secret_value(&source.key).ok_or_else(absent)?;
        let stamp =
            format!("{} {} {}", secret.text("metadata.uid"), secret.resource_version(), source.key);
        Ok(Some(Password { value, stamp: Some(stamp) }))
    }

    fn is_written(&self, password: &Password) -> bool {
        self.object.annotation(WRITTEN) == password.stamp.as_deref()
    }

    /// Crossplane's users may leave it to the controller. Such a password is published before it
    /// is used, so that a crash cannot lose it.
    pub(super) async fn initial_password(&self) -> Result<Option<Password>, Stop> {
        let given = self.users_password().await?;
        if given.is_some()
            || self.kind.project == Project::Ack
            || self.kind.is_cluster_member(&self.object)
        {
            return Ok(given);
        }
        let mut value = secrets::generate_password(self.context);
        if let Some(secret) = self.kind.connection_secret(&self.object) {
            let stored = self.context.kube().get(&secret).await?;
            value =
                stored.and_then(|stored| stored.secret_value(PUBLISHED_PASSWORD)).unwrap_or(value);
            secrets::publish(self.context, &secret, &vec![(PUBLISHED_PASSWORD, value.clone())])
                .await?;
        }
        Ok(Some(Password { value, stamp: None }))
    }

    pub(super) async fn password_to_write(
        &self,
        even_if_written: bool,
    ) -> Result<Option<Password>, Stop> {
        Ok(self
            .users_password()
            .await?
            .filter(|password| even_if_written || !self.is_written(password)))
    }

    pub(super) async fn record_password(&mut self, password: Option<Password>) -> Result<(), Stop> {
        if let Some(stamp) = password.and_then(|password| password.stamp) {
            // No lock: this is true whatever else has changed, and losing it costs a second reset.
            let patch = json!({"metadata": {"annotations": {WRITTEN: stamp}}});
            self.object = self.context.kube().patch(self.name, patch).await?;
        }
        Ok(())
    }

    pub(super) async fn publish_connection(&self, observed: &Description) -> Result<(), Stop> {
        let Some(secret) = self.kind.connection_secret(&self.object) else { return Ok(()) };
        let mut details = secrets::endpoint_details(observed);
        details.push(("username", observed.text("MasterUsername").to_owned()));
        let written = self.users_password().await?.filter(|password| self.is_written(password));
        details.extend(written.map(|password| (PUBLISHED_PASSWORD, password.value)));
        Ok(secrets::publish(self.context, &secret, &details).await?)
    }
}
