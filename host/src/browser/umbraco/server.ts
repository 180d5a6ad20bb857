import { umbHttpClient } from '@umbraco-cms/backoffice/http-client';

export interface CurrentUser {
  id: string;
  name: string;
  userGroupIds: { id: string }[];
}

export interface ServerInformation {
  version: string;
  runtimeMode: string;
}

async function get<Body>(endpoint: string): Promise<Body> {
  const url = `/umbraco/management/api/v1/${endpoint}`;
  const { data } = await umbHttpClient.get({ url, security: [{ scheme: 'bearer', type: 'http' }], throwOnError: true });
  return data as Body;
}

export const getCurrentUser = (): Promise<CurrentUser> => get('user/current');

/** The server context of 17.1 does not know the runtime mode. */
export const getServerInformation = (): Promise<ServerInformation> => get('server/information');

/** Whether the recycle bin of a kind, such as `document`, holds an item and is open to the user. */
export const isInRecycleBin = (kind: string, unique: string): Promise<boolean> =>
  get(`recycle-bin/${kind}/siblings?target=${encodeURIComponent(unique)}&before=0&after=0`).then(
    () => true,
    () => false,
  );

export interface ServerPackage {
  name: string;
  id?: string | null;
  extensions: { alias?: string }[];
}

/** The packages that the site has installed. The public ones are loaded before anyone has signed in. */
export const getPackages = (which: 'private' | 'public' = 'private'): Promise<ServerPackage[]> =>
  get(`manifest/manifest/${which}`);

/** Nothing, for a user who may not list them. */
export const getUserGroups = (): Promise<unknown[] | undefined> =>
  get<{ items: unknown[] }>('user-group?skip=0&take=1000').then(
    ({ items }) => items,
    () => undefined,
  );

/** A document, media item, member or element, as lists and searches give it. */
export interface ServerItem {
  id: string;
  name?: string;
  variants?: { culture: string | null; name: string }[];
  isTrashed?: boolean;
  hasChildren?: boolean;
}

/** Straight from the server, past the client's cache. */
export const getItems = (entityType: string, uniques: string[]): Promise<ServerItem[]> =>
  get(`item/${entityType}?${new URLSearchParams(uniques.map((unique) => ['id', unique])).toString()}`);

/** The aliases that no property of a document, media or member type may have. */
export const getReservedAliases = (entityType: string): Promise<string[]> =>
  get<{ reservedFieldNames?: string[] }>(`${entityType}/configuration`).then((all) => all.reservedFieldNames ?? []);

export interface UploadSettings {
  imageFileTypes: string[];
  allowedUploadedFileExtensions: string[];
  disallowedUploadedFilesExtensions: string[];
  /** In kilobytes. */
  maxFileSize?: number | null;
}

export const getUploadSettings = (): Promise<UploadSettings> => get('temporary-file/configuration');
