//! Which item a call is for.

use serde_json::{Map, Value};

use crate::failure::{Answer, ErrorCode, Failure};
use crate::wire::wire;

wire! { both
    /// What a workspace holds.
    pub struct Item {
        pub entity_type: String,
        /// Null for a root.
        #[cfg_attr(feature = "typescript", ts(optional = false))]
        pub unique: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// The one on screen.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub culture: Option<String>,
    }
}

wire! { in
    pub struct Aiming {
        pub tool: String,
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))]
        pub input: Map<String, Value>,
        pub open: Option<Item>,
        /// Whether the tool is a package's, and changes the workspace that it belongs to.
        pub is_workspace_tool: bool,
    }
}

/// The item that the agent last opened or was told of.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Target {
    /// It has not looked, so it can mean nothing but what is open.
    #[default]
    Untold,
    Nothing,
    Item(Item),
}

/// Whether it is a GUID.
pub fn is_key(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

pub fn is_same_unique(a: &str, b: &str) -> bool {
    // A file's unique is its path, in which case counts.
    a == b || (is_key(a) && a.eq_ignore_ascii_case(b))
}

fn in_words(item: Option<&Item>) -> String {
    let Some(Item { entity_type, unique, name, .. }) = item else { return "no item".to_owned() };
    let name = name.as_ref().filter(|name| !name.is_empty()).map(|name| format!("\"{name}\" ")).unwrap_or_default();
    format!("{name}({entity_type} `{}`)", unique.as_deref().unwrap_or("root"))
}

impl Target {
    pub fn tell(&mut self, open: Option<Item>) {
        *self = open.map_or(Self::Nothing, Self::Item);
    }

    fn item(&self) -> Option<&Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn unique(&self) -> Option<&str> {
        self.item()?.unique.as_deref()
    }

    /// Refuses a call for another item than the open one. `parameters` are those that the tool has of `unique`,
    /// `culture` and `cultures`.
    pub fn aim(&mut self, Aiming { tool, mut input, open, .. }: Aiming, parameters: &[&str]) -> Answer<()> {
        let takes_unique = parameters.contains(&"unique");
        let named = input.get("unique").and_then(Value::as_str).filter(|_| takes_unique).map(str::to_owned);
        let open_unique = open.as_ref().and_then(|item| item.unique.as_deref());
        let is_as_told = match (&*self, &open) {
            (Self::Item(told), Some(open)) => told.entity_type == open.entity_type && told.unique == open.unique,
            (Self::Untold, _) | (Self::Nothing, None) => true,
            _ => false,
        };
        let is_meant = named.as_ref().map_or(is_as_told, |named| open_unique.is_some_and(|x| is_same_unique(x, named)));

        if !is_meant {
            let meant = match named {
                Some(named) if self.unique() != Some(&named) => format!("`{named}`"),
                _ => in_words(self.item()),
            };
            let error =
                format!("This call is for {meant}, but {} is open, so nothing was changed", in_words(open.as_ref()));
            let failure = Failure::new(ErrorCode::Moved, error);
            return Err(match open_unique.filter(|_| takes_unique) {
                Some(unique) => {
                    input.insert("unique".to_owned(), unique.into());
                    failure
                        .and("Open yours again, or make the `next` call to act on the open one")
                        .then(&tool, input.into())
                }
                None => failure.then("umbraco_get_location", Map::new().into()),
            });
        }

        let cultures = self
            .item()
            .filter(|_| is_as_told)
            .and_then(|told| told.culture.as_ref().zip(open.as_ref()?.culture.as_ref()));
        let parameter = ["culture", "cultures"].into_iter().find(|name| parameters.contains(name));
        if let (Some((told, now)), Some(parameter)) = (cultures.filter(|(told, now)| told != now), parameter) {
            if input.get(parameter).is_some_and(|given| !given.is_null()) {
                return Ok(());
            }
            let error =
                format!("{} is now open in `{now}`, not `{told}`, so nothing was changed", in_words(open.as_ref()));
            let told = Value::from(told.as_str());
            input.insert(parameter.to_owned(), if parameter == "culture" { told } else { vec![told].into() });
            return Err(Failure::new(ErrorCode::Moved, error).then(&tool, input.into()));
        }
        self.tell(open);
        Ok(())
    }
}
