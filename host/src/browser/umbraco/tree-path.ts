import type { Call } from '../calls/call.ts';
import { refusal } from '../calls/result.ts';
import type { TreePath } from '../page-api.ts';
import { stageEntity } from './entity-stage.ts';
import type { Entity } from './types.ts';

export async function treePathOf(call: Call, wanted: Entity): Promise<TreePath> {
  const { entity, inTree } = await stageEntity(call, wanted);
  const { sections, location } = call.backoffice;
  const section = sections.find(({ alias }) => alias === inTree?.tree.entry.section);
  if (!inTree || !section) throw refusal('not-found', `No tree in a sidebar lists this \`${entity.entityType}\`.`);
  await call.permit({ entityType: entity.entityType, section: section.alias });
  const { tree } = inTree;
  const above = entity.unique === null ? [] : [await tree.root(), ...(await tree.ancestors(entity))];
  return {
    treeAlias: tree.entry.alias,
    sectionHref: section.alias === location.section ? undefined : `section/${section.meta?.pathname}`,
    items: [...above, entity].map(({ entityType, unique }) => ({ entityType, unique })),
  };
}
