import type { UmbContentTypeModel } from '@umbraco-cms/backoffice/content-type';
import { UmbId } from '@umbraco-cms/backoffice/id';
import { generateAlias } from '@umbraco-cms/backoffice/utils';
import type { Call } from '../../calls/call.ts';
import { nextCall, refusal, unlessEmpty, type Result } from '../../calls/result.ts';
import { describeValues } from '../../drafts/describe.ts';
import { keyOf } from '../../drafts/fields.ts';
import type { FieldChange, ToolsetInputs } from '../../generated/engine.ts';
import { getReservedAliases } from '../../umbraco/server.ts';
import { requireOnTop } from '../content/workspace.ts';
import { canonical } from '../json.ts';
import { permitAs } from '../policy.ts';
import { announceEdit } from '../then-save.ts';
import { childCalled, compositionsCalled, dataTypeCalled } from './references.ts';
import { typeBeside, type TypeWorkspace } from './workspace.ts';

type Input = ToolsetInputs['umbraco_edit_content_type'];

/** The types with all that they are composed of in turn, each once. */
async function withAncestors(call: Call, workspace: TypeWorkspace, uniques: string[]): Promise<UmbContentTypeModel[]> {
  const [types, all] = [[] as UmbContentTypeModel[], new Set(uniques)];
  for (const unique of all) {
    const type = await typeBeside(call, workspace, unique);
    if (type) types.push(type);
    for (const { contentType } of type?.compositions ?? []) all.add(contentType.unique);
  }
  return types;
}

/** Looks up what the input names, and gives the type as the engine would have it. */
async function edited(call: Call, workspace: TypeWorkspace, input: Input): Promise<UmbContentTypeModel> {
  const own = workspace.structure.getOwnerContentType();
  const entityType = workspace.getEntityType();
  const { name = own.name, isElement = own.isElement } = input;
  const [properties, allowedChildren, compositions, reserved] = await Promise.all([
    Promise.all(
      (input.properties ?? []).map(async (property) => ({
        ...property,
        madeAlias: generateAlias(property.name ?? ''),
        dataType: property.dataType && (await dataTypeCalled(call, property.dataType)).unique,
      })),
    ),
    input.allowedChildren && Promise.all(input.allowedChildren.map((each) => childCalled(call, workspace, each, name))),
    input.compositions && compositionsCalled(call, workspace, input.compositions, isElement),
    input.properties ? call.wait(getReservedAliases(entityType)) : [],
  ]);
  const chosen = compositions?.map(({ unique }) => unique);
  const kept = own.compositions.filter(
    ({ compositionType }) => !chosen || (compositionType as string) === 'Inheritance',
  );
  const composed = await withAncestors(call, workspace, [
    ...kept.map((each) => each.contentType.unique),
    ...(chosen ?? []),
  ]);
  const edit = {
    ...input,
    madeAlias: generateAlias(name),
    properties,
    allowedChildren: allowedChildren && [...new Set(allowedChildren)],
    compositions: chosen,
  };
  return call.ask('editContentType', { entityType, own, composed, edit, reserved, seed: UmbId.new() }) as never;
}

/** The stored properties and compositions that the edit takes away. Saving then deletes their values from all content. */
function destroyed(workspace: TypeWorkspace, next: UmbContentTypeModel): string[] {
  const uniquesIn = (type: UmbContentTypeModel): string[] => [
    ...type.properties.map(({ unique }) => unique),
    ...type.compositions.map(({ contentType }) => contentType.unique),
  ];
  const own = workspace.structure.getOwnerContentType();
  const stored = workspace.getIsNew?.() ? [] : uniquesIn(workspace._data.getPersisted() as UmbContentTypeModel);
  const gone = uniquesIn(own).filter((unique) => stored.includes(unique) && !uniquesIn(next).includes(unique));
  return [...own.properties, ...workspace.structure.getContentTypes()]
    .filter(({ unique }) => gone.includes(unique))
    .map(({ name }) => name);
}

function changesOf({ properties = [], save: _, unique: __, ...settings }: Input): FieldChange[] {
  const inWords = ({ name, alias, ...others }: (typeof properties)[number]): FieldChange => ({
    field: name ?? alias ?? '',
    value:
      describeValues(others)
        .map(({ field, value }) => `${field} ${value}`)
        .join(', ') || undefined,
  });
  return [...describeValues(settings), ...properties.map(inWords)];
}

export async function editType(call: Call, workspace: TypeWorkspace, input: Input): Promise<Result> {
  const { place, person } = call.backoffice;
  const { structure } = workspace;
  requireOnTop(call, workspace);
  const before = canonical(structure.getOwnerContentType());
  const next = await edited(call, workspace, input);
  const deletes = destroyed(workspace, next);

  const finish = await announceEdit(call, changesOf(input), input.save);
  if (deletes.length > 0) await call.permit({ ...place, risk: 'permanent' }, () => ({ deletesValuesOf: deletes }));
  await permitAs(call, input.name === undefined ? [] : ['umbraco_set_document_name'], place);
  await call.proceed();
  requireOnTop(call, workspace);
  const own = structure.getOwnerContentType();
  if (canonical(own) !== before) {
    const error = 'The type was changed as the edit was being prepared, so it is left as it is.';
    throw refusal('busy', error, nextCall('umbraco_get_content_type'));
  }
  const members = Object.entries(next).filter(([name, value]) => canonical(value) !== canonical(own[name as 'name']));
  const keys = members.map(([alias]) => keyOf({ kind: 'setting', alias }));
  await call.spare(person.edits.lossesIn(workspace, keys), () => ({}));
  person.edits.release(workspace, keys);
  await person.edits.byAgent(() => {
    structure.updateOwnerContentType(Object.fromEntries(members));
    return call.settle();
  });
  call.requireTarget();

  const { name, alias, properties } = structure.getOwnerContentType();
  call.items = call.items.map((item) => ({ ...item, name }));
  return finish({
    completed: true,
    alias,
    ...unlessEmpty(
      'properties',
      properties.map((property) => property.alias),
    ),
    hasUnsavedChanges: workspace.getHasUnpersistedChanges?.(),
  });
}
