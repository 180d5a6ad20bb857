// What a user may do to an item: start nodes, verbs and languages. Of the verbs, only those for documents are enforced.
import type { Reference } from '../site/ids.ts';
import type { SiteNode } from '../site/site.ts';
import type { User } from '../site/users.ts';
import { forbid, refuse, type Problem } from './refusals.ts';
import type { ApiRequest, Incoming } from './route.ts';

export type Asker = Pick<Incoming, 'server' | 'user'>;

/** The user's start nodes for this kind, or `undefined` when the whole tree is open to them. */
export function startNodes(user: User, kind: string): Reference[] | undefined {
  if (kind === 'document' && !user.hasDocumentRootAccess) return user.documentStartNodeIds;
  if (kind === 'media' && !user.hasMediaRootAccess) return user.mediaStartNodeIds;
  if (kind === 'element' && !user.hasElementRootAccess) return user.elementStartNodeIds;
  return undefined;
}

/** `open` at or below a start node, `above` on the way down to one, otherwise `hidden`. */
export function access({ server: { site }, user }: Asker, node: SiteNode): 'open' | 'above' | 'hidden' {
  const starts = startNodes(user, node.kind);
  if (!starts || site.pathOf(node).some((step) => starts.some((start) => start.id === step.id))) return 'open';
  return starts.some((start) => site.pathOf(site.get(start.id)).includes(node)) ? 'above' : 'hidden';
}

/** The verbs of the nearest item on its path that has any, else the fallback verbs. Without a node, of the root. */
export function hasVerb({ server, user }: Asker, verb: string, node?: SiteNode): boolean {
  if (node && node.kind !== 'document') return true;
  const own = server.site.pathOf(node).map(({ id }) => user.permissions.find(({ document }) => document?.id === id));
  return (own.findLast(Boolean)?.verbs ?? user.fallbackPermissions).includes(`Umb.Document.${verb}`);
}

export function requireVerb(asker: Asker, verb: string, kind: string, node?: SiteNode): void {
  const isInReach = node ? access(asker, node) === 'open' : !startNodes(asker.user, kind);
  if (!isInReach || (kind === 'document' && !hasVerb(asker, verb, node))) forbid();
}

/** The node that the route's `kind` and `id` name, if the user may do this to it. */
export function permitted(request: ApiRequest<unknown>, verb: string, missing: Problem = 'NotFound:content'): SiteNode {
  const node = request.server.site.find(request.params.kind, request.params.id) ?? refuse(missing);
  requireVerb(request, verb, node.kind, node);
  return node;
}

export const hasLanguage = (user: User, culture: string): boolean =>
  user.hasAccessToAllLanguages || user.languages.includes(culture);
