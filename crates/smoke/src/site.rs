//! The running backoffice, as one user has it.

use backoffice_navigator::{Backoffice, Context, Loader};
use navigator::Navigator;
use registry::Extension;
use serde_json::{Value, json};

use crate::SmokeError;
use crate::facts::{ShownLandmark, Survey};
use crate::owners::Owners;

#[derive(Debug)]
pub struct Site {
    pub backoffice: Backoffice,
    pub owners: Owners,
    pub context: Context,
    /// The user's login.
    pub user: String,
    pub survey: Survey,
}

pub fn load_dump(dump: &Value) -> Result<Backoffice, SmokeError> {
    let loader = Loader::new().in_memory([("site.json", dump.to_string())]).input("site.json");
    loader.load().map_err(|error| SmokeError(format!("the site's registry could not be read: {error}")))
}

impl Site {
    pub fn new(survey: Survey) -> Result<Self, SmokeError> {
        let backoffice = load_dump(&survey.dump)?;
        let context =
            Context::try_from(json!({ "user": survey.user, "server": { "runtimeMode": survey.runtime_mode } }))
                .map_err(|error| SmokeError(format!("the site's user could not be read: {error}")))?;
        let user = ["userName", "name"].into_iter().find_map(|key| survey.user[key].as_str()).unwrap_or_default();
        let owners = Owners::new(&survey, backoffice.navigator().graph());
        Ok(Self { owners, context, user: user.to_owned(), backoffice, survey })
    }

    pub fn navigator(&self) -> &Navigator {
        self.backoffice.navigator()
    }

    pub fn get(&self, alias: &str) -> Option<Extension<'_>> {
        self.navigator().graph().get(alias)
    }

    pub fn type_of(&self, alias: &str) -> &str {
        self.get(alias).map_or("", Extension::type_name)
    }

    pub fn extensions(&self) -> impl Iterator<Item = Extension<'_>> {
        self.navigator().graph().extensions()
    }

    /// Without the commit that a server adds.
    pub fn version(&self) -> &str {
        self.survey.dump["version"].as_str().and_then(|version| version.split('+').next()).unwrap_or_default()
    }

    pub fn landmarks(&self) -> &[ShownLandmark] {
        &self.survey.landmarks
    }

    pub fn shows(&self, alias: &str) -> bool {
        self.landmarks().iter().any(|landmark| landmark.alias == alias)
    }

    /// What a section opens with: its first dashboard, or else its first view.
    pub fn front_of(&self, section: &str) -> Option<&str> {
        let first = |type_name| self.landmarks().iter().find(|x| x.section == section && x.r#type == type_name);
        first("dashboard").or_else(|| first("sectionView")).map(|landmark| landmark.alias.as_str())
    }

    pub fn workspace_of(&self, entity_type: &str) -> Option<&str> {
        self.navigator().workspace_for(entity_type).map(Extension::alias)
    }
}
