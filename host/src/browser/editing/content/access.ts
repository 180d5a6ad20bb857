// What the signed-in person may do with each property.
import type { UmbPropertyTypeModel } from '@umbraco-cms/backoffice/content-type';
import type { UmbVariantId } from '@umbraco-cms/backoffice/variant';
import type { Backoffice } from '../../backoffice.ts';
import type { Access } from '../../generated/engine.ts';
import { contextAt } from '../../umbraco/dom.ts';
import { current, type Subscribable } from '../../umbraco/types.ts';
import type { ContentWorkspace } from './workspace.ts';

interface User {
  hasAccessToSensitiveData: boolean;
  fallbackPermissions: string[];
  permissions: { propertyType?: { unique: string }; verbs: string[] }[];
}

export type AccessOf = (property: UmbPropertyTypeModel) => Access;

const userOf = ({ element }: Backoffice): User | undefined =>
  current(contextAt<{ currentUser: Subscribable<User> }>(element, 'UmbCurrentUserContext')?.currentUser);

/** For a document's properties that have no workspace to ask: those of its blocks, and those of one not yet opened. */
export function accessInDocuments(backoffice: Backoffice): AccessOf {
  const user = userOf(backoffice);
  return ({ unique }) => {
    const own = user?.permissions.find(({ propertyType }) => propertyType?.unique === unique);
    const may = (verb: string): boolean | undefined =>
      (own?.verbs ?? user?.fallbackPermissions)?.includes(`Umb.Document.PropertyValue.${verb}`);
    if (!may('Read')) return 'hidden';
    return may('Write') ? 'write' : 'read';
  };
}

/** For the workspace's own properties, as its guards decide. */
export function accessIn(backoffice: Backoffice, workspace: ContentWorkspace, open: UmbVariantId): AccessOf {
  const { propertyViewGuard, propertyWriteGuard, readOnlyGuard } = workspace;
  const seesSensitive = userOf(backoffice)?.hasAccessToSensitiveData;
  return (property) => {
    const own = open.toVariant(property.variesByCulture, property.variesBySegment);
    if (property.isSensitive && !seesSensitive) return 'hidden';
    if (!propertyViewGuard.getIsPermittedForVariantAndProperty(own, property, open)) return 'hidden';
    if (readOnlyGuard.getIsPermittedForVariant(open)) return 'read';
    if (propertyWriteGuard.getIsPermittedForVariantAndProperty(own, property, open)) return 'write';
    return propertyWriteGuard.getIsPermittedForVariantAndProperty(open, property, open) ? 'translate' : 'read';
  };
}
