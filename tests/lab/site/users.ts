import { id, reference, type Reference } from './ids.ts';

/** Verbs for one item, which take the place of the fallback verbs there and below. */
export interface Permission {
  $type: string;
  document?: Reference;
  element?: Reference;
  verbs: string[];
}

/** The body of `GET /user/current`. */
export interface User {
  id: string;
  name: string;
  userName: string;
  email: string;
  languageIsoCode: string;
  avatarUrls: string[];
  userGroupIds: Reference[];
  isAdmin: boolean;
  documentStartNodeIds: Reference[];
  hasDocumentRootAccess: boolean;
  mediaStartNodeIds: Reference[];
  hasMediaRootAccess: boolean;
  elementStartNodeIds: Reference[];
  hasElementRootAccess: boolean;
  languages: string[];
  hasAccessToAllLanguages: boolean;
  hasAccessToSensitiveData: boolean;
  fallbackPermissions: string[];
  permissions: Permission[];
  allowedSections: string[];
}

/** A user as the server stores one. What it does not say of a `User` comes from its groups. */
export type Account = Pick<User, 'id' | 'name' | 'userName' | 'email' | 'userGroupIds'> &
  Partial<User> & {
    state: string;
    kind: string;
    password?: string;
    failedLoginAttempts?: number;
    updateDate?: string;
    lastLoginDate?: string;
  };

/** Everyone's password, here and on the site of `tests/site`. */
export const PASSWORD = 'throwaway-site-1';

const verbs =
  (prefix: string) =>
  (names: string): string[] =>
    names.split(' ').map((name) => `Umb.${prefix}.${name}`);
const doc = verbs('Document');
const element = verbs('Element');
const container = verbs('ElementContainer');
const section = verbs('Section');
const VALUES = doc('PropertyValue.Read PropertyValue.Write');
const ALL_DOCUMENT = doc(
  'Create Read Update Delete CreateBlueprint Notifications Publish Permissions Unpublish Duplicate Move Sort ' +
    'CultureAndHostnames PublicAccess Rollback',
);
const ALL_ELEMENT = element('Create Read Update Delete Duplicate Move Publish Unpublish Rollback');
const ALL_CONTAINER = container('Create Read Update Delete Move');
const onDocument = (key: string, verbs: string[]): Permission => ({
  $type: 'DocumentPermissionPresentationModel',
  document: reference(key),
  verbs,
});
const onElement = (key: string, verbs: string[]): Permission => ({
  $type: 'ElementPermissionPresentationModel',
  element: reference(key),
  verbs,
});

function user(key: string, group: string, fields: Partial<User> = {}): User {
  return {
    id: id(`user:${key}`),
    name: key,
    userName: `${key}@example.test`,
    email: `${key}@example.test`,
    languageIsoCode: 'en-US',
    avatarUrls: [],
    userGroupIds: [reference(group)],
    isAdmin: false,
    documentStartNodeIds: [],
    hasDocumentRootAccess: true,
    mediaStartNodeIds: [],
    hasMediaRootAccess: true,
    elementStartNodeIds: [],
    hasElementRootAccess: true,
    languages: [],
    hasAccessToAllLanguages: true,
    hasAccessToSensitiveData: false,
    fallbackPermissions: [],
    permissions: [],
    allowedSections: section('Content Media Library'),
    ...fields,
  };
}

export const users = {
  admin: user('admin', 'admins', {
    isAdmin: true,
    hasAccessToSensitiveData: true,
    allowedSections: section('Content Media Library Settings Packages Users Members Translation'),
    fallbackPermissions: [...ALL_DOCUMENT, ...VALUES, ...ALL_ELEMENT, ...ALL_CONTAINER],
  }),
  editor: user('editor', 'editors', {
    fallbackPermissions: [
      ...doc('Create Read Update Delete Notifications Publish Unpublish Duplicate Move Sort Rollback'),
      ...VALUES,
      ...element('Create Read Update Delete Publish Unpublish'),
      ...container('Create Read Update'),
    ],
  }),
  writer: user('writer', 'writers', {
    allowedSections: section('Content Library'),
    fallbackPermissions: [
      ...doc('Create Read Update Notifications'),
      ...VALUES,
      ...element('Read Update'),
      ...container('Read'),
    ],
  }),
  // Per-node permissions that widen, narrow and empty the fallback; the whole tree is reachable.
  granular: user('granular', 'writers', {
    fallbackPermissions: [
      ...doc('Read Update Duplicate'),
      ...VALUES,
      ...element('Read Duplicate'),
      ...container('Read'),
    ],
    permissions: [
      onDocument('about', ALL_DOCUMENT),
      onDocument('team', doc('Read')),
      onDocument('products', []),
      onDocument('manual', doc('Read Delete Publish')),
      onDocument('oldCampaign', doc('Read Delete Move')),
      onElement('banners', [...ALL_ELEMENT, ...ALL_CONTAINER]),
      onElement('winter', element('Read Delete')),
      onElement('footer', []),
    ],
  }),
  // Start nodes instead of root access, with per-node permissions below them.
  startNodes: user('startNodes', 'editors', {
    hasDocumentRootAccess: false,
    documentStartNodeIds: [reference('about'), reference('widget')],
    hasMediaRootAccess: false,
    mediaStartNodeIds: [reference('photos')],
    hasElementRootAccess: false,
    elementStartNodeIds: [reference('seasonal')],
    fallbackPermissions: [
      ...doc('Create Read Update Delete Publish Sort'),
      ...VALUES,
      ...ALL_ELEMENT,
      ...ALL_CONTAINER,
    ],
    permissions: [onDocument('team', doc('Read Move Rollback'))],
  }),
  // Not an administrator and no content permissions, but allowed into the management sections.
  developer: user('developer', 'editors', {
    allowedSections: section('Settings Users Members Translation'),
    hasAccessToAllLanguages: false,
  }),
};

/** Everyone in the Users section: the users above, plus one account per state and kind. */
export const accounts: Account[] = [
  ...Object.values(users).map((fields) => ({ ...fields, state: 'Active', kind: 'Default', password: PASSWORD })),
  ...['Disabled', 'LockedOut', 'Invited', 'Inactive'].map((state) => ({
    ...user(state, 'editors'),
    state,
    kind: 'Default',
  })),
  { ...user('api', 'editors'), state: 'Active', kind: 'Api' },
];
