import type { Reference } from '../site/ids.ts';
import type { SiteNode } from '../site/site.ts';
import type { User } from '../site/users.ts';
import type { ServerState } from './route.ts';

/** The user's start nodes for this kind, or `undefined` when the whole tree is open to them. */
function startNodes(user: User, kind: string): Reference[] | undefined {
  if (kind === 'document' && !user.hasDocumentRootAccess) return user.documentStartNodeIds;
  if (kind === 'media' && !user.hasMediaRootAccess) return user.mediaStartNodeIds;
  if (kind === 'element' && !user.hasElementRootAccess) return user.elementStartNodeIds;
  return undefined;
}

/** `open` at or below a start node, `above` on the way down to one, otherwise `hidden`. */
export function access({ site, user }: ServerState, node: SiteNode): 'open' | 'above' | 'hidden' {
  const starts = startNodes(user, node.kind);
  if (!starts || site.pathOf(node).some((step) => starts.some((start) => start.id === step.id))) return 'open';
  return starts.some((start) => site.pathOf(site.get(start.id)).includes(node)) ? 'above' : 'hidden';
}
