import type { Call } from '../calls/call.ts';
import type { Landmark } from '../generated/engine.ts';
import { withEntity } from './entity-stage.ts';
import { manifestOf, watchPermitted } from './extensions.ts';
import { Stage } from './stage.ts';
import type { Manifest } from './types.ts';

/** The landmarks that Umbraco shows in these sections and that policy does not deny, with the user's labels. */
export async function shownLandmarks(call: Call, sections: Manifest[]): Promise<Landmark[]> {
  const { backoffice } = call;
  const candidates = call.ask(
    'landmarks',
    sections.map(({ alias }) => alias),
  );
  const watches = sections.map((section) =>
    watchSection(
      call,
      section,
      candidates.filter((each) => each.section === section.alias),
    ),
  );
  await call.settle();
  const isAllowed = ({ section, entityType }: Landmark): boolean => call.effectOf({ section, entityType }) !== 'deny';
  return watches
    .flatMap((shown) => shown())
    .filter(isAllowed)
    .map((landmark) => ({ ...landmark, label: backoffice.localize(landmark.label) }));
}

function watchSection(call: Call, section: Manifest, candidates: Landmark[]): () => Landmark[] {
  const { backoffice } = call;
  const stage = Stage.open(backoffice, section);
  call.defer(() => stage.dismantle());

  const watch = (host: Stage, type: string, app?: string): (() => Landmark[]) => {
    const members = candidates.filter((each) => each.type === type && each.app === app);
    if (members.length === 0) return () => [];
    const permitted = watchPermitted(backoffice, host, {
      type,
      filter: ({ alias }) => members.some((each) => each.alias === alias),
    });
    return () => members.filter(({ alias }) => permitted().some(({ manifest }) => manifest.alias === alias));
  };
  const lists = ['dashboard', 'sectionView', 'sectionSidebarApp'].map((type) => watch(stage, type));
  const apps = candidates.filter(({ type }) => type === 'sectionSidebarApp');
  const menus = new Map(
    apps.map(({ alias, entityType }) => {
      const providesEntity =
        entityType !== undefined && manifestOf(backoffice, alias)?.kind === 'menuWithEntityActions';
      const host = providesEntity ? withEntity(stage, { entityType, unique: null }) : Stage.under(stage);
      return [alias, watch(host, 'menuItem', alias)];
    }),
  );
  return () => [
    ...candidates.filter(({ type }) => type === 'section'),
    ...lists.flatMap((list) => list()).flatMap((landmark) => [landmark, ...(menus.get(landmark.alias)?.() ?? [])]),
  ];
}
