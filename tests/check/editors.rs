//! Property editors, modals, elements, icons and block editors: relatives of the mistakes, and what is right.

use crate::support::assert_cases;

fn editor(meta: &str) -> String {
    format!("{{ type: 'propertyEditorUi', alias: 'Acme.Ui', elementName, meta: {{ label: 'A', {meta} }} }}")
}

fn with_settings(properties: &str) -> String {
    editor(&format!("propertyEditorSchemaAlias: 'Umbraco.TextBox', settings: {{ properties: [{properties}] }}"))
}

#[test]
#[rustfmt::skip]
fn property_editors() {
    let toggle = "{ alias: 'a', propertyEditorUiAlias: 'Umb.PropertyEditorUi.Toggle' }";
    assert_cases(&[
        (&editor(""), &[]),
        (&editor("propertyEditorSchemaAlias: 'Umbraco.Plain.Json'"), &[]),
        (&editor("propertyEditorSchemaAlias: 'Umbraco.Plain.Jsn'"), &["warning[broken-link] Acme.Ui: …did you mean `Umbraco.Plain.Json`?"]),
        (&editor("propertyEditorSchemaAlias: 'Acme.Ui'"), &["note[broken-link] Acme.Ui: …only if C# defines it"]),
        (&editor("propertyEditorSchemaAlias: 'Umb.PropertyEditorUi.TextBox'"), &["warning[broken-link] Acme.Ui: …is a propertyEditorUi"]),
        (&editor("schemaAlias: 'Umbraco.TextBox'"), &["warning[misspelt-field] Acme.Ui: …left out of the data type's picker"]),
        ("{ type: 'propertyEditorSchema', alias: 'Acme.S', meta: { defaultPropertyEditorUi: 'Umb.PropertyEditorUi.Toggle' } }", &["warning[misspelt-field] Acme.S: …write `meta.defaultPropertyEditorUiAlias`"]),
        ("{ type: 'propertyEditorUi', alias: 'Acme.Ui', elementName }", &["error[missing-field] Acme.Ui: …no data type can pick"]),
        (&with_settings(toggle), &[]),
        (&with_settings("window.setting"), &["note[unread-value]"]),
        (&with_settings(&format!("{toggle}, {toggle}")), &["warning[invalid-setting] Acme.Ui: …`a` twice…lists it twice"]),
        (&with_settings(&toggle.replace("'a'", "'maxChars'")), &["warning[invalid-setting] Acme.Ui: …its schema `Umbraco.TextBox`"]),
        (&with_settings(&toggle.replace("Toggle", "Togle")), &["warning[broken-link] Acme.Ui: the setting `a`…`Umb.PropertyEditorUi.Toggle`?"]),
        (&with_settings(&toggle.replace("UiAlias", "Ui")), &["warning[invalid-setting] Acme.Ui: …write `propertyEditorUiAlias` in place of `propertyEditorUi`"]),
        (&editor(&format!("settings: [{toggle}]")), &["warning[invalid-setting] Acme.Ui: …put the list in `meta.settings.properties`"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn modal_tokens() {
    let with = |code: &str| format!(
        "import {{ UmbModalToken as T, umbOpenModal }} from '@umbraco-cms/backoffice/modal'; const VENDOR = 'Acme'; {code}
        export const manifests = [{{ type: 'modal', alias: 'Acme.Modal.Picker', elementName }}];"
    );
    assert_cases(&[
        (&with("const t = new T(`${VENDOR}.Modal.Picker`); const open = () => t;"), &[]),
        (&with("const t = new T('Umb.Modal.Confirm'); const open = () => t;"), &[]),
        (&with("const t = new T(window.alias); const open = () => t;"), &[]),
        (&with("const unused = new T('Acme.Modal.Old');"), &[]),
        (&with("const t = new T(VENDOR + '.Modal.Pickr'); const open = () => t;"), &["error[broken-link] Acme.Modal.Pickr: …did you mean `Acme.Modal.Picker`?"]),
        (&with("const open = (host) => umbOpenModal(host, 'Other.Dialog');"), &["warning[broken-link] Other.Dialog: …load the package"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn element_names() {
    let with = |code: &str| format!("{code} export const manifests = [{{ type: 'modal', alias: 'Acme.A', elementName: 'acme-stock' }}];");
    let decorator = "import { customElement as c } from '@umbraco-cms/backoffice/external/lit';";
    assert_cases(&[
        (&with(&format!("{decorator} const NAME = 'acme-stock'; @c(NAME) class A {{}}")), &[]),
        (&with(&format!("{decorator} @c('acme-stocks') class A {{}}")), &["warning[undefined-element] Acme.A: …did you mean `acme-stocks`?"]),
        (&with("customElements.define('acme-stocks', class {}); const def = (n) => customElements.define(n, class {}); def('acme-stock');"), &[]),
        (&with("customElements.define('acme-stocks', class {}); const def = (n) => customElements.define(`acme-${n}`, class {});"), &[]),
        (&with("customElements.define('acme-orders', class {});"), &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn icons_and_block_editors() {
    let set = |icons: &str| format!("{{ type: 'icons', alias: 'Acme.Icons', js: async () => ({{ default: {icons} }}) }}, item('A', {{ icon: 'icon-acme' }})");
    let view = |editors: &str| format!("{{ type: 'blockEditorCustomView', alias: 'Acme.A', elementName, forBlockEditor: {editors} }}");
    assert_cases(&[
        ("item('A', { icon: 'icon-book color-red' }), item('B', { icon: 'favorite' })", &[]),
        ("item('A', { icon: 'icon-documnet' })", &["note[unknown-icon] Acme.A: …did you mean `icon-document`?"]),
        (&set("[{ name: 'icon-acme' }]"), &[]),
        (&set("window.icons"), &[]),
        (&set("[{ name: 'icon-other' }]"), &["note[unknown-icon] Acme.A"]),
        (&view("['block-grid', 'block-rte']"), &[]),
        (&view("['block-list', 'Umbraco.BlockGrid']"), &["warning[unknown-block-editor] Acme.A: …did you mean `block-grid`?"]),
        (&view("'rte'"), &["warning[unknown-block-editor] Acme.A: …did you mean `block-rte`?"]),
        (&view("'acme-canvas'"), &["note[unknown-block-editor] Acme.A"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_name_is_suggested_only_when_it_is_near() {
    let condition = |name: &str| format!("header('A', {{ conditions: [when('{name}')] }})");
    assert_cases(&[
        (&condition("SectionAlais"), &["error[unknown-condition] Acme.A: …did you mean `Umb.Condition.SectionAlias`?"]),
        (&condition("AliasSection"), &["error[unknown-condition] Acme.A: …did you mean `Umb.Condition.SectionAlias`?"]),
        (&condition("TenantAlias"), &["error[unknown-condition] Acme.A: …or use one of core's conditions"]),
        ("item('A', { menus: ['Umb.Menu.Default'] })", &["error[broken-link] Acme.A: …register it, or load"]),
        ("dashboard('A', { conditions: [inSection('Forms')] })", &["error[broken-link] Acme.A: …register it, or load"]),
    ]);
}
