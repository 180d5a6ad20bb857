import type { UmbContentTypeModel, UmbPropertyTypeModel } from '@umbraco-cms/backoffice/content-type';
import type { Call } from '../../calls/call.ts';
import { unlessEmpty, type Result } from '../../calls/result.ts';
import { Structure } from '../content/structure.ts';
import { typeBeside, type TypeWorkspace } from './workspace.ts';

/** The open type, in the words that `umbraco_edit_content_type` takes. */
export async function describeType(call: Call, workspace: TypeWorkspace): Promise<Result> {
  const own = workspace.structure.getOwnerContentType();
  const structure = new Structure();
  const describeProperty = async (type: UmbContentTypeModel, property: UmbPropertyTypeModel): Promise<Result> => {
    const inner = type.containers.find(({ id }) => id === property.container?.id);
    const containers = [inner, type.containers.find(({ id }) => id === inner?.parent?.id)];
    const [tab, group] = ['Tab', 'Group'].map((kind) => containers.find((each) => each?.type === kind)?.name);
    return {
      alias: property.alias,
      name: property.name,
      dataType: (await structure.dataType(call, property.dataType.unique))?.name ?? property.dataType.unique,
      tab,
      group,
      sortOrder: property.sortOrder,
      description: property.description || undefined,
      mandatory: property.validation.mandatory || undefined,
      variesByCulture: property.variesByCulture || undefined,
      from: type === own ? undefined : type.name,
    };
  };
  const names = (list: { contentType: { unique: string } }[]): Promise<string[]> =>
    Promise.all(
      list.map(async ({ contentType: { unique } }) => (await typeBeside(call, workspace, unique))?.name ?? unique),
    );
  const composed = (kind: string): Promise<string[]> =>
    names(own.compositions.filter(({ compositionType }) => (compositionType as string) === kind));
  const [properties, compositions, inherits, allowedChildren] = await Promise.all([
    Promise.all(
      workspace.structure
        .getContentTypes()
        .flatMap((type) => type.properties.map((each) => describeProperty(type, each))),
    ),
    composed('Composition'),
    composed('Inheritance'),
    names(own.allowedContentTypes),
  ]);
  call.checkServer();
  return {
    entityType: workspace.getEntityType(),
    unique: own.unique,
    name: own.name,
    alias: own.alias,
    description: own.description || undefined,
    icon: own.icon,
    allowAtRoot: own.allowedAtRoot,
    isElement: own.isElement || undefined,
    variesByCulture: own.variesByCulture || undefined,
    properties,
    ...unlessEmpty('compositions', compositions),
    inherits: inherits.at(0),
    ...unlessEmpty('allowedChildren', allowedChildren),
    hasUnsavedChanges: workspace.getHasUnpersistedChanges?.(),
  };
}
