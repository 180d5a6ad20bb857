//! One rule in each file, which holds its documentation too.

macro_rules! rules {
    ($($name:ident),* $(,)?) => {
        /// Every rule that looks at the graph.
        pub const RULES: &[crate::Rule] = &[$($name::RULE),*];
    };
}

mod absent_context;
mod broken_link;
mod contradictory_conditions;
mod deprecated_import;
mod deprecated_type;
mod duplicate_alias;
mod entity_type_clash;
mod excluded_replacement;
mod filter_throws;
mod ignored_field;
mod ineffective_overwrite;
mod invalid_condition;
mod invalid_import_map;
mod invalid_pathname;
mod invalid_setting;
mod invalid_tool;
mod kind_clash;
mod loaded_twice;
mod missing_field;
mod missing_import;
mod missing_term;
mod missing_workspace;
mod misspelt_field;
mod no_fallback_culture;
mod nothing_to_render;
mod overwrite_cycle;
mod overwrite_loses_menu_items;
mod pathname_clash;
mod private_login_provider;
mod shared_conditions;
mod shows_everywhere;
mod stale_query;
mod undefined_element;
mod unknown_block_editor;
mod unknown_condition;
mod unknown_edit_target;
mod unknown_entity_type;
mod unknown_icon;
mod unknown_kind;
mod unknown_type;
mod unknown_verb;
mod unreachable;
mod unregister_for_exclude;
mod wrong_field_type;

pub(crate) use absent_context::{contexts_needed, is_certain, lacks};
pub(crate) use missing_field::unfilled;
pub(crate) use nothing_to_render::{fields_for, lack};
pub use unknown_entity_type::declared_entity_types;

rules! {
    absent_context,
    broken_link,
    contradictory_conditions,
    deprecated_import,
    deprecated_type,
    duplicate_alias,
    entity_type_clash,
    excluded_replacement,
    filter_throws,
    ignored_field,
    ineffective_overwrite,
    invalid_condition,
    invalid_import_map,
    invalid_pathname,
    invalid_setting,
    invalid_tool,
    kind_clash,
    loaded_twice,
    missing_field,
    missing_import,
    missing_term,
    missing_workspace,
    misspelt_field,
    no_fallback_culture,
    nothing_to_render,
    overwrite_cycle,
    overwrite_loses_menu_items,
    pathname_clash,
    private_login_provider,
    shared_conditions,
    shows_everywhere,
    stale_query,
    undefined_element,
    unknown_block_editor,
    unknown_condition,
    unknown_edit_target,
    unknown_entity_type,
    unknown_icon,
    unknown_kind,
    unknown_type,
    unknown_verb,
    unreachable,
    unregister_for_exclude,
    wrong_field_type,
}
