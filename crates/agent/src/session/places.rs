//! Landmarks and addresses, in the shapes that the host works with.

use serde_json::json;

use super::trees::{Scope, is_core, is_named_after};
use super::{Answer, ErrorCode, Failure, Session, wire};
use navigator::nearest::{did_you_mean, nearest};
use navigator::{Context, Destination, Hidden, UrlError};

wire! { out
    /// A landmark that its section may show. Umbraco's own initializer says whether it does.
    pub(super) struct Landmark {
        alias: String,
        /// The manifest's type.
        r#type: String,
        /// Not localized: only the backoffice has the user's terms.
        label: String,
        /// The alias of the section.
        pub section: String,
        /// The alias of the sidebar app that a menu item is in.
        #[serde(skip_serializing_if = "Option::is_none")]
        app: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        href: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        entity_type: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub tree_alias: Option<String>,
    }

    /// What an address points at.
    pub(super) struct Place {
        #[serde(skip_serializing_if = "Option::is_none")]
        section: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        entity_type: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        unique: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        variant: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        view: Option<String>,
    }
}

wire! { in
    pub(super) struct EntityAddress {
        entity_type: String,
        unique: Option<String>,
        /// The alias of the section.
        section: String,
    }
}

impl Session {
    pub(super) fn all_landmarks(&self) -> &[Landmark] {
        self.derived().landmarks.get_or_init(|| {
            let navigator = self.navigator();
            let mut all = Vec::new();
            for section in navigator.landmarks(&Context::default(), Hidden::Omit).sections {
                let mut add = |landmark: &navigator::Landmark<'_>, app: Option<&str>| {
                    let Some(extension) = navigator.graph().get(landmark.alias) else { return };
                    all.push(Landmark {
                        alias: landmark.alias.to_owned(),
                        r#type: extension.type_name().to_owned(),
                        label: extension.meta_text("label").unwrap_or(landmark.label).to_owned(),
                        section: section.landmark.alias.to_owned(),
                        app: app.map(str::to_owned),
                        href: landmark.href.clone(),
                        entity_type: landmark.entity_type.map(str::to_owned),
                        tree_alias: landmark.tree_alias.map(str::to_owned),
                    });
                };
                let views = [&section.landmark].into_iter().chain(&section.dashboards).chain(&section.section_views);
                views.for_each(|landmark| add(landmark, None));
                for app in &section.sidebar_apps {
                    add(&app.landmark, None);
                    app.menu_items.iter().for_each(|item| add(item, Some(app.landmark.alias)));
                }
            }
            all
        })
    }

    pub(super) fn no_workspace(&self, entity_type: &str) -> Failure {
        let opened = self.navigator().graph().of_type("workspace").filter_map(|x| x.meta_text("entityType"));
        let similar = did_you_mean(&nearest(entity_type, opened));
        Failure::new(ErrorCode::NotFound, format!("No workspace opens the entity type `{entity_type}`{similar}"))
            .then("umbraco_find_landmark", json!({ "query": entity_type }))
    }
}

/// Those of the given sections, each section before what it holds.
pub(super) fn landmarks(session: &mut Session, sections: Vec<String>) -> Answer<Vec<Landmark>> {
    Ok(session.all_landmarks().iter().filter(|landmark| sections.contains(&landmark.section)).cloned().collect())
}

pub(super) fn locate(session: &mut Session, href: String) -> Answer<Place> {
    let navigator::Location { section, entity_type, unique, variant, view, .. } = session.navigator().locate(&href);
    Ok(Place { section, entity_type, unique, variant, view })
}

pub(super) fn entity_href(
    session: &mut Session,
    EntityAddress { entity_type, unique, section }: EntityAddress,
) -> Answer<String> {
    let destination = Destination::new(&entity_type).section(section);
    let destination = unique.into_iter().fold(destination, Destination::unique);
    session.navigator().url(&destination).map_err(|error| match error {
        UrlError::BadParameter(_) => Failure::new(ErrorCode::InvalidInput, error.to_string()),
        _ => Failure::new(ErrorCode::NotFound, error.to_string()),
    })
}

/// The aliases of the global searches that can find an entity type. None declares its types, but core's are named so.
pub(super) fn searches_for(session: &mut Session, Scope { entity_type, .. }: Scope) -> Answer<Vec<String>> {
    let aliases = session.navigator().graph().of_type("globalSearch").map(|search| search.alias());
    let can_find =
        |alias: &&str| entity_type.as_ref().is_none_or(|name| !is_core(alias) || is_named_after(alias, name));
    Ok(aliases.filter(can_find).map(str::to_owned).collect())
}
