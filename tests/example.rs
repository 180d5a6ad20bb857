use backoffice_navigator::{Backoffice, Context, Coverage, Hidden, Loader, UserGroup, formats};

fn package() -> Backoffice {
    Loader::new().input("fixtures/manifests/acme-forms").load().unwrap()
}

#[test]
fn catalog() {
    insta::assert_snapshot!(formats::markdown(&package().catalog(Coverage::Packages)));
}

#[test]
fn who_can_do_what_with_a_form() {
    let on_a_form = [UserGroup::administrators(), UserGroup::writers()].map(|group| {
        let user = Context::builder().groups([group]).allow_section("Acme.Section.Forms");
        user.entity_type("acme-form").workspace(Some("Acme.Workspace.Form")).collection(None).build()
    });
    insta::assert_snapshot!(formats::markdown(&package().controls_matrix(&on_a_form, Hidden::Omit)));
}
