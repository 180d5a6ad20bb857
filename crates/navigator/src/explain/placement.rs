//! The chains of containers through which an extension can reach the screen.

use registry::{Extension, Relation};

use super::causes::{Cause, distinct};
use crate::conditions::probes::SECTION;
use crate::context::Fact;
use crate::controls::at_entity;
use crate::landmarks::{as_container, menu_of};
use crate::lists::{Candidate, Judgement, List, Place, Scope};
use crate::rendering::{HELP_MENU, Surroundings};
use crate::{Context, Navigator, Verdict};

/// One extension in its list, with the context that it gets there.
#[derive(Clone)]
pub(super) struct Step<'a> {
    pub extension: Extension<'a>,
    pub list: &'a List,
    pub member: &'a Candidate,
    pub context: Context,
    /// What the list's filter looks for, if it has one; or the missing fact that would say.
    pub keys: Result<Option<Vec<String>>, &'static str>,
    /// Whether the backoffice's frame supplies the context, so that only the user, server and section can change.
    pub is_framed: bool,
}

impl<'a> Step<'a> {
    pub fn at<T>(&self, within: impl FnOnce(Place<'_>) -> T) -> T {
        match &self.keys {
            Ok(Some(keys)) => within(Place::At(&keys.iter().map(String::as_str).collect::<Vec<_>>())),
            Ok(None) => within(Place::Anywhere),
            Err(fact) => within(Place::Unknown(fact)),
        }
    }

    /// Only one workspace renders, so each heavier one hides it as an overwriter would.
    pub fn rivals(&self) -> Vec<(&'a Candidate, Judgement<'a>)> {
        if self.extension.type_name() != "workspace" {
            return Vec::new();
        }
        let is_heavier = |member: &&Candidate| member.alias != self.member.alias;
        self.at(|place| {
            let heavier = self.list.at(place).into_iter().take_while(is_heavier);
            heavier.map(|member| (member, self.list.judge(member, place, &self.context))).collect()
        })
    }

    pub fn judge(&self) -> Judgement<'a> {
        let own = self.at(|place| self.list.judge(self.member, place, &self.context));
        self.rivals().into_iter().fold(own, |own, (_, rival)| match rival.verdict {
            Verdict::Hidden => own,
            Verdict::Undecided => own.within(&rival),
            Verdict::Shown => own.within(&Judgement::HIDDEN),
        })
    }

    fn looking_for<K: Into<String>>(self, keys: impl IntoIterator<Item = K>) -> Self {
        Self { keys: Ok(Some(keys.into_iter().map(Into::into).collect())), ..self }
    }
}

#[derive(Clone)]
pub(super) struct Placement<'a> {
    /// Outermost first.
    pub containers: Vec<Step<'a>>,
    pub own: Step<'a>,
    /// Set when no container exists.
    pub dead_end: Option<Cause>,
    pub judgement: Judgement<'a>,
}

impl<'a> Placement<'a> {
    fn new(containers: Vec<Step<'a>>, own: Step<'a>) -> Self {
        let passed_on = |step: &Step<'a>| as_container(step.extension, &step.judge());
        let judgement = containers.iter().rev().fold(own.judge(), |inner, step| inner.within(&passed_on(step)));
        Self { containers, own, dead_end: None, judgement }
    }

    fn then(&self, inner: Step<'a>) -> Self {
        Self::new(self.steps().cloned().collect(), inner)
    }

    /// It shows only to those who get through `way`.
    pub fn reached_by(self, way: &Self) -> Self {
        let containers = way.steps().cloned().chain(self.containers).collect();
        Self { containers, judgement: self.judgement.within(&way.judgement), ..self }
    }

    /// From the outside in.
    pub fn steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.containers.iter().chain([&self.own])
    }

    /// Everything that hides it, if it is hidden.
    pub fn causes(&self, navigator: &Navigator) -> Vec<Cause> {
        if self.judgement.verdict != Verdict::Hidden {
            return Vec::new();
        }
        let inherited = self.containers.iter().flat_map(|step| step.causes(navigator, Some(step.extension)));
        distinct(self.own.causes(navigator, None).into_iter().chain(inherited).chain(self.dead_end.clone()))
    }

    pub fn section(&self) -> Option<&'a str> {
        self.steps().next().map(|step| step.extension).filter(|x| x.type_name() == "section").map(Extension::alias)
    }
}

/// Whether a section holds it.
pub(super) fn is_landmark(type_name: &str) -> bool {
    matches!(type_name, "menu" | "menuItem") || Surroundings::of(type_name) == Some(Surroundings::Section)
}

impl Navigator {
    fn step<'a>(&'a self, extension: Extension<'a>, context: Context, is_framed: bool) -> Step<'a> {
        let list = self.list(extension.type_name());
        let member = &list[extension];
        Step { extension, list, member, context, keys: Ok(None), is_framed }
    }

    /// The placement in which it comes nearest to showing.
    pub(super) fn best_placement<'a>(&'a self, extension: Extension<'a>, context: &Context) -> Placement<'a> {
        let placements = self.placements(extension, context);
        let is_landmark = is_landmark(extension.type_name());
        let shows_in = |section: &str| {
            placements.iter().any(|x| x.section() == Some(section) && x.judgement.verdict == Verdict::Shown)
        };
        let depends_on_section = is_landmark
            && context.section.is_unknown()
            && !self.graph().of_type("section").all(|section| shows_in(section.alias()));
        let nearness = |placement: &Placement<'_>| {
            (
                placement.judgement.verdict,
                placement.steps().filter(|step| step.judge().verdict != Verdict::Hidden).count(),
            )
        };
        let Some(mut best) = placements.into_iter().rev().max_by_key(nearness) else {
            let framed = Context { section: context.section.clone(), ..context.in_frame(None) };
            let own = self.step(extension, if is_landmark { framed } else { context.clone() }, is_landmark);
            let dead_end = Some(Cause::dead_end(self, extension, context));
            return Placement { containers: Vec::new(), own, dead_end, judgement: Judgement::HIDDEN };
        };
        if depends_on_section && best.section().is_some() {
            best.judgement = best.judgement.within(&Judgement::undecided(SECTION.path));
        }
        best
    }

    pub(super) fn placements<'a>(&'a self, extension: Extension<'a>, context: &Context) -> Vec<Placement<'a>> {
        let graph = self.graph();
        let alone = |step| vec![Placement::new(Vec::new(), step)];
        let here = || self.step(extension, context.clone(), false);
        let framed = |in_modal| {
            self.step(extension, Context { in_modal: Fact::Known(in_modal), ..context.in_frame(None) }, true)
        };
        match Surroundings::of(extension.type_name()) {
            Some(Surroundings::Frame) => return alone(framed(false)),
            Some(Surroundings::FrameModal) => return alone(framed(true)),
            Some(Surroundings::Section) => return self.in_sections(extension, context),
            _ => {}
        }
        match extension.type_name() {
            "menu" if extension.alias() == HELP_MENU => alone(framed(false)),
            "menu" => {
                let apps = graph.sources(extension, Relation::Uses, "sectionSidebarApp");
                let apps = apps.into_iter().filter(|app| menu_of(*app).is_some());
                let in_app = |app: Placement<'a>| {
                    let context = self.in_sidebar_app(app.own.extension, &app.own.context);
                    app.then(self.step(extension, context, true).looking_for([extension.alias()]))
                };
                apps.flat_map(|app| self.in_sections(app, context)).map(in_app).collect()
            }
            "menuItem" => {
                let scope = &self.list("menuItem")[extension].scope;
                let menus = self.admitted("menu", scope).into_iter();
                let in_menu = |menu: Placement<'a>| {
                    let step = self.step(extension, menu.own.context.clone(), true);
                    menu.then(step.looking_for([menu.own.extension.alias()]))
                };
                menus.flat_map(|menu| self.placements(menu, context)).map(in_menu).collect()
            }
            "entityAction" | "entityCreateOptionAction" => alone(at_entity(context, |place| match place {
                Place::At(keys) => here().looking_for(keys.iter().copied()),
                Place::Unknown(fact) => Step { keys: Err(fact), ..here() },
                Place::Anywhere => here(),
            })),
            "workspace" => alone(here().looking_for(extension.meta_text("entityType"))),
            "workspaceActionMenuItem" => {
                let scope = &self.list("workspaceActionMenuItem")[extension].scope;
                let under = |action: Extension<'a>| {
                    let aliases = self.split_button_aliases(action.alias());
                    let is_listed = aliases.iter().any(|alias| scope.admits(alias) != Some(false));
                    let button = || vec![self.step(action, context.clone(), false)];
                    is_listed.then(|| Placement::new(button(), here().looking_for(aliases)))
                };
                let list = self.list("workspaceAction");
                let actions =
                    if let Scope::Keys(keys) = scope { list.standing_for(keys) } else { list.at(Place::Anywhere) };
                actions.into_iter().filter_map(|action| under(graph.get(&action.alias)?)).collect()
            }
            _ => alone(here()),
        }
    }

    fn in_sections<'a>(&'a self, extension: Extension<'a>, context: &Context) -> Vec<Placement<'a>> {
        let scope = &self.list(extension.type_name())[extension].scope;
        let sections = match &context.section {
            Fact::Known(alias) => Vec::from_iter(self.graph().get_of_type("section", alias)),
            Fact::Unknown => self.admitted("section", scope),
            Fact::Absent => Vec::new(),
        };
        let in_section = |section: Extension<'a>| {
            let own = self.step(extension, context.in_frame(Some(section.alias())), true);
            Placement::new(vec![self.step(section, context.in_frame(None), true)], own.looking_for([section.alias()]))
        };
        sections.into_iter().map(in_section).collect()
    }

    /// The sections or menus that a scope may let through, heaviest first.
    fn admitted(&self, type_name: &str, scope: &Scope) -> Vec<Extension<'_>> {
        let Scope::Keys(aliases) = scope else {
            return self.graph().of_type(type_name).filter(|x| scope.admits(x.alias()) != Some(false)).collect();
        };
        let named = aliases.iter().filter_map(|alias| self.graph().get_of_type(type_name, alias)).collect();
        registry::js::heaviest_first(named, |x| x.weight())
    }
}
