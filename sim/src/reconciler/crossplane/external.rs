//! What provider-aws does against RDS for an RDSInstance, steered by the kind's profile.

use serde_json::Value;

use super::Pass;
use crate::json::{self, Fields, Json};
use crate::kinds::{Setting, requests};
use crate::reconciler::cloud::Description;
use crate::reconciler::secrets::{self, Details, PUBLISHED_PASSWORD};
use crate::reconciler::{Difference, RdsClient, ReconcileError};

impl Pass<'_> {
    fn spec(&self) -> &Value {
        self.kind.spec(&self.object)
    }

    fn rds(&self) -> RdsClient<'_> {
        self.context.rds(self.kind.region(&self.object, None).unwrap_or(self.context.region()))
    }

    fn external_name(&self) -> String {
        self.kind.identifier(&self.object).unwrap_or_default()
    }

    async fn describe(&self) -> Result<Option<Description>, fake_rds::Error> {
        self.rds().describe(self.kind.resource, &self.external_name()).await
    }

    fn settings<'v>(
        &self,
        spec: &'v Fields,
        except: &[String],
    ) -> Vec<(&'static Setting, &'v Value)> {
        let sent = spec.iter().filter(|(field, _)| !except.contains(field));
        sent.filter_map(|(field, value)| Some((self.kind.field(field)?.setting()?, value)))
            .collect()
    }

    /// A spec made from the description alone.
    fn rebuilt(&self, observed: &Description) -> Fields {
        let shown = |field: &String| {
            let value = self.kind.field(field)?.setting()?.shown(observed).into_owned();
            (!json::is_empty(&value)).then(|| (field.clone(), value))
        };
        self.profile.read.iter().filter_map(shown).collect()
    }

    /// The fields of the spec that the rebuilt spec lacks or contradicts. Pending values and the
    /// order of lists get no allowance.
    fn patch(&self, rebuilt: &Fields) -> Fields {
        let differs = |(field, value): &(&String, &Value)| {
            !json::is_empty(value) && *value != rebuilt.at(field)
        };
        json::entries(self.spec())
            .filter(differs)
            .map(|(field, value)| (field.clone(), value.clone()))
            .collect()
    }

    /// Stores what RDS chose in the spec, before anything is compared.
    pub(super) async fn observe(&mut self) -> Result<Option<Description>, ReconcileError> {
        let Some(observed) = self.describe().await? else { return Ok(None) };
        let mut filled = self.rebuilt(&observed);
        filled.retain(|field, value| {
            let given = &self.spec()[field];
            let is_prefix = given
                .as_str()
                .zip(value.as_str())
                .is_some_and(|(given, has)| has.starts_with(given));
            json::is_empty(given) || (field == "engineVersion" && is_prefix && given != value)
        });
        if !filled.is_empty() {
            self.store(&self.kind.with_spec(filled)).await?;
        }
        self.status["atProvider"] =
            observed.project(self.kind.schema_at("status.atProvider")).into();
        self.set_readiness(match observed.status() {
            "available" => "Available",
            "creating" => "Creating",
            "deleting" => "Deleting",
            _ => "Unavailable",
        });
        Ok(Some(observed))
    }

    pub(super) async fn is_up_to_date(
        &self,
        observed: &Description,
    ) -> Result<bool, ReconcileError> {
        let rebuilt = self.rebuilt(observed);
        let compared = self
            .patch(&rebuilt)
            .into_iter()
            .filter(|(field, _)| !self.profile.not_compared.contains(field));
        let difference = |(field, value): (String, Value)| {
            Difference::new(
                &format!("{}.{field}", self.kind.spec_path()),
                value,
                rebuilt.at(&field).clone(),
            )
        };
        let mut differences: Vec<_> = compared.map(difference).collect();
        if self.changed_password().await?.is_some() {
            differences.push(Difference::new(
                self.kind.path_for_member("MasterUserPassword"),
                "the Secret's",
                "the published one",
            ));
        }
        let is_up_to_date = differences.is_empty();
        self.context.report_diff(differences);
        Ok(is_up_to_date)
    }

    async fn users_password(&self) -> Result<Option<String>, ReconcileError> {
        let Some(source) = self.kind.password_source(&self.object) else { return Ok(None) };
        let secret = self.context.kube().get(&source.secret).await?;
        let secret = secret
            .ok_or_else(|| format!("cannot get the password: {} not found", source.secret))?;
        Ok(secret.secret_value(&source.key).filter(|password| !password.is_empty()))
    }

    /// A password counts as changed when it is not the published one.
    async fn changed_password(&self) -> Result<Option<String>, ReconcileError> {
        let (password, secret) =
            (self.users_password().await?, self.kind.connection_secret(&self.object));
        let Some((password, secret)) = password.zip(secret) else { return Ok(None) };
        let published = self
            .context
            .kube()
            .get(&secret)
            .await?
            .and_then(|it| it.secret_value(PUBLISHED_PASSWORD));
        Ok(Some(password).filter(|password| published.as_ref() != Some(password)))
    }

    pub(super) async fn create(&self) -> Result<Details, ReconcileError> {
        if self.status.text("atProvider.dbInstanceStatus") == "creating" {
            return Ok(Details::new());
        }
        let password = self
            .users_password()
            .await?
            .unwrap_or_else(|| secrets::generate_password(self.context));
        let (of, spec) = (self.kind.resource, json::fields(self.spec()));
        let mut input = requests::create(
            of,
            &self.external_name(),
            &self.settings(&spec, &self.profile.not_created),
        );
        input.insert("Tags".to_owned(), requests::tag_list(&self.kind.tags(&self.object)));
        input.insert("MasterUserPassword".to_owned(), password.as_str().into());
        self.rds().write("Create", of, input).await?;
        let user = spec.at("masterUsername").as_str().map(|user| ("username", user.to_owned()));
        Ok([(PUBLISHED_PASSWORD, password)].into_iter().chain(user).collect())
    }

    /// Sends the differing fields, and then every tag of the spec.
    pub(super) async fn update(&self, observed: &Description) -> Result<Details, ReconcileError> {
        if self.profile.update_waits_while.iter().any(|status| status == observed.status()) {
            return Ok(Details::new());
        }
        let fresh = self.describe().await?.ok_or("the instance was not found")?;
        let (of, patch) = (self.kind.resource, self.patch(&self.rebuilt(&fresh)));
        let mut input = requests::naming(of, &self.external_name());
        for (setting, value) in self.settings(&patch, &self.profile.not_modified) {
            input.extend(setting.modify.map(|member| (member.to_owned(), value.clone())));
        }
        json::set(
            &mut input,
            "ApplyImmediately",
            patch.at("applyModificationsImmediately").clone(),
        );
        json::set(
            &mut input,
            "AllowMajorVersionUpgrade",
            patch.at("allowMajorVersionUpgrade").clone(),
        );
        let password = self.changed_password().await?;
        json::set(&mut input, "MasterUserPassword", password.clone().into());
        self.rds().write("Modify", of, input).await?;
        self.rds().add_tags(observed.arn(), &self.kind.tags(&self.object)).await?;
        Ok(password.map(|password| (PUBLISHED_PASSWORD, password)).into_iter().collect())
    }

    /// An update comes first, in case it lifts deletion protection. Its failure is ignored.
    pub(super) async fn delete(&self, observed: &Description) -> Result<(), ReconcileError> {
        if observed.status() != "deleting" {
            self.update(observed).await.ok();
            let input = requests::delete(self.kind, &self.object, &self.external_name());
            self.rds().write("Delete", self.kind.resource, input).await?;
        }
        Ok(())
    }
}
