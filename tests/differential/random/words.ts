// The few values that packages and contexts both draw from, so that they often meet. Some are a part of another, or
// differ from it only in case.
import { id } from '../../lab/site/ids.ts';

export const SECTIONS = ['Acme.Section', 'Acme.Section.Two', 'Acme.Section.Three'];
export const MENUS = ['Acme.Menu', 'Acme.Menu.Two'];
export const WORKSPACES = ['Acme.Workspace', 'Acme.Workspace.Two', 'acme.workspace'];
export const COLLECTIONS = ['Acme.Collection', 'Acme.Collection.Two'];
export const TREES = ['Acme.Tree', 'Acme.Tree.Two'];
export const ENTITY_TYPES = ['document', 'document-root', 'Document'];
export const NODES = ['a', 'b', 'c', 'd', 'e'].map(id);
export const CONTENT_TYPES = ['page', 'pageBase', 'seo'];
export const PROPERTY_TYPES = ['title', 'body'].map(id);
export const GROUPS = ['admins', 'editors', 'writers'].map(id);
export const ACCOUNTS = ['ann', 'bob'].map(id);
export const VERBS = ['Umb.Read', 'Umb.Update', 'Umb.Delete'];
export const CULTURES = ['en-US', 'da-DK', 'de-DE'];
export const OWN_CONDITIONS = ['Acme.Condition.One', 'Acme.Condition.Two'];

/** What the server says of the data type with each key. It does not know the others. */
export const IS_DELETABLE: Partial<Record<string, boolean>> = {
  [NODES[0]]: false,
  [NODES[1]]: false,
  [NODES[2]]: true,
};
