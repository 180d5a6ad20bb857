// The other types and the data types that an edit names, as far as Umbraco's pickers would offer them.
import type { UmbContentTypeModel } from '@umbraco-cms/backoffice/content-type';
import type { UmbApi } from '@umbraco-cms/backoffice/extension-api';
import { createExtensionApiByAlias } from '@umbraco-cms/backoffice/extension-registry';
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { uniqueByName } from '../../search/by-name.ts';
import { Structure } from '../content/structure.ts';
import { typeBeside, type TypeWorkspace } from './workspace.ts';

interface Compositions extends UmbApi {
  getReferences(unique: string): Promise<{ data?: { name: string }[] }>;
  availableCompositions(request: object): Promise<{ data?: { unique: string }[] }>;
}

function missing(call: Call, entityType: string, wanted: string): Error {
  call.checkServer();
  return refusal('not-found', `There is no \`${entityType}\` \`${wanted}\`.`);
}

export async function dataTypeCalled(call: Call, wanted: string): Promise<{ unique: string; name: string }> {
  const dataType = await new Structure().dataType(call, await uniqueByName(call, 'data-type', wanted));
  if (!dataType) throw missing(call, 'data-type', wanted);
  return dataType;
}

async function typeCalled(call: Call, workspace: TypeWorkspace, wanted: string): Promise<UmbContentTypeModel> {
  const entityType = workspace.getEntityType();
  const type = await typeBeside(call, workspace, await uniqueByName(call, entityType, wanted));
  if (!type) throw missing(call, entityType, wanted);
  return type;
}

/** A type may allow itself, under a `name` that the server has yet to hear of. */
export async function childCalled(call: Call, workspace: TypeWorkspace, wanted: string, name: string): Promise<string> {
  const own = workspace.structure.getOwnerContentType();
  if (wanted.trim().toLowerCase() === name.trim().toLowerCase()) return own.unique;
  const type = await typeCalled(call, workspace, wanted);
  if (type.isElement) throw refusal('disabled', `\`${type.name}\` is an element type, so it can be nobody's child.`);
  return type.unique;
}

/** The types that it is to be composed of. */
export async function compositionsCalled(
  call: Call,
  workspace: TypeWorkspace,
  wanted: string[],
  isElement: boolean,
): Promise<UmbContentTypeModel[]> {
  const own = workspace.structure.getOwnerContentType();
  const types = await Promise.all(wanted.map((each) => typeCalled(call, workspace, each)));
  const current = own.compositions.map(({ contentType }) => contentType.unique);
  const added = types.filter(({ unique }) => !current.includes(unique));
  if (added.length === 0) return types;

  const kind = workspace.getEntityType().replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  const repository = await call.wait(
    createExtensionApiByAlias<Compositions>(call.backoffice.element, `Umb.Repository.${kind}.Composition`),
  );
  call.defer(() => repository.destroy());
  const unique = workspace.getIsNew?.() ? null : own.unique;
  const [users, available] = await call.wait(
    Promise.all([
      unique ? repository.getReferences(unique) : undefined,
      // The engine compares the aliases, as they will be after the edit.
      repository.availableCompositions({ unique, isElement, currentCompositeUniques: [], currentPropertyAliases: [] }),
    ]),
  );
  call.checkServer();
  const user = users?.data?.at(0);
  if (user) throw refusal('disabled', `\`${user.name}\` is composed of this type, which so can have no compositions.`);
  const refused = added.find((type) => !available.data?.some((each) => each.unique === type.unique));
  if (!refused) return types;
  const rule = 'A composition has none of its own, and that of an element type is an element type.';
  throw refusal('disabled', `Umbraco does not offer \`${refused.name}\` as a composition here. ${rule}`);
}
