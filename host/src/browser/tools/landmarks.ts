import type { Call } from '../calls/call.ts';
import { nextCall, refusal, type Result } from '../calls/result.ts';
import type { Landmark, StableInputs } from '../generated/engine.ts';
import { shownLandmarks } from '../umbraco/landmarks.ts';
import { learnTreeRoots } from '../umbraco/trees.ts';
import type { Manifest } from '../umbraco/types.ts';
import { workspaceViews } from '../umbraco/workspace-views.ts';
import type { Effects } from './effects.ts';

const MOST_FOUND = 10;

const allowedSections = (call: Call): Manifest[] =>
  call.backoffice.sections.filter(({ alias }) => call.effectOf({ section: alias }) !== 'deny');

/** The user's section with this alias, pathname or label. */
export function sectionCalled(call: Call, wanted: string): Manifest {
  const { sections } = call.backoffice;
  const choices = sections.map((section) => ({
    id: section.alias,
    label: call.backoffice.labelOf(section),
    also: section.meta?.pathname,
  }));
  return sections[call.ask('choose', { what: 'section', wanted, choices })];
}

const brief = ({ alias, label, href, entityType, treeAlias }: Landmark): Result => ({
  alias,
  label,
  href: href ?? null,
  entityType,
  treeAlias,
});

export const landmarkTools = {
  async umbraco_list_sections(_input, call) {
    await call.permit({});
    const sections = allowedSections(call).map((section) => ({
      alias: section.alias,
      label: call.backoffice.labelOf(section),
      href: `section/${section.meta?.pathname}`,
    }));
    return { sections };
  },

  async umbraco_list_section_menu({ section: wanted }, call) {
    wanted ??= call.backoffice.location.section;
    if (!wanted) throw refusal('not-found', 'No section is open, so name one.', nextCall('umbraco_list_sections'));
    const section = sectionCalled(call, wanted);
    await call.permit({ section: section.alias });
    await learnTreeRoots(call, undefined, [section.alias]);
    const landmarks = await shownLandmarks(call, [section]);
    const ofType = (type: string): Landmark[] => landmarks.filter((landmark) => landmark.type === type);
    const sidebarApps = ofType('sectionSidebarApp').map(({ alias, label, entityType }) => ({
      alias,
      label,
      entityType,
      menuItems: landmarks.filter(({ app }) => app === alias).map(brief),
    }));
    return {
      section: section.alias,
      dashboards: ofType('dashboard').map(brief),
      sectionViews: ofType('sectionView').map(brief),
      sidebarApps,
    };
  },

  async umbraco_find_landmark({ query }, call) {
    const { backoffice } = call;
    await call.permit({});
    await learnTreeRoots(call);
    const sections = allowedSections(call);
    const inSections = (await shownLandmarks(call, sections)).filter(({ type }) => type !== 'sectionSidebarApp');
    const { top } = backoffice.workspaces;
    const views = top && call.effectOf(backoffice.place) !== 'deny' ? await workspaceViews(call, top) : [];
    const landmarks = [
      ...views.map((view) => ({ ...view, type: 'workspaceView', section: backoffice.location.section ?? '' })),
      ...inSections,
    ];

    const sectionLabel = (alias: string): string =>
      sections
        .filter((each) => each.alias === alias)
        .map((each) => backoffice.labelOf(each))
        .join();
    const choices = landmarks.map(({ alias, label, type, section }) => ({
      id: alias,
      label,
      also: `${type} ${sectionLabel(section)}`,
    }));
    const found = call.ask('rank', { query, choices }).map((index) => landmarks[index]);
    return {
      landmarks: found
        .slice(0, MOST_FOUND)
        .map((landmark) => ({ type: landmark.type, ...brief(landmark), section: landmark.section })),
      total: found.length,
      ...(found.length === 0 && { next: nextCall('umbraco_search_entities', { query }) }),
    };
  },
} satisfies Effects<StableInputs>;
