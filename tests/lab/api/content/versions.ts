// The versions of a document or element, and rolling back to one. Publishing freezes the draft and starts a new one.
import { versionOf, type Version } from '../../site/history.ts';
import { id } from '../../site/ids.ts';
import type { SiteNode } from '../../site/site.ts';
import { requireVerb } from '../access.ts';
import { numberedPage } from '../paging.ts';
import { present } from '../present.ts';
import { refuse } from '../refusals.ts';
import { get, ID, write, type ApiRequest, type Route } from '../route.ts';
import { partOf, touch, updateDateOf } from './states.ts';

const VERSIONS = '(?<kind>document|element)-version';

/** The draft first. */
function versionsOf(node: SiteNode): { id: string; node: SiteNode; version: Version }[] {
  return [...node.history.versions, versionOf(node, updateDateOf(node))]
    .map((version, number) => ({ id: id(`${node.id}:version:${number}`), node, version }))
    .reverse();
}

function asked(request: ApiRequest<unknown>, verb: string): { node: SiteNode; version: Version } {
  const { server, params } = request;
  const all = server.site.ofKind(params.kind).flatMap(versionsOf);
  const found = all.find((each) => each.id === params.id) ?? refuse('NotFound:other');
  requireVerb(request, verb, params.kind, found.node);
  return found;
}

export const versionRoutes: Route[] = [
  get(VERSIONS, ({ server, params: { kind }, query, user }) => {
    const node = server.site.find(kind, query.get(`${kind}Id`)) ?? refuse('NotFound:content');
    const rows = versionsOf(node).map(({ id, version }, index) => ({
      id,
      [kind]: { id: node.id },
      documentType: { id: node.type },
      user: { id: user.id },
      versionDate: version.date,
      isCurrentDraftVersion: index === 0,
      isCurrentPublishedVersion: version === node.history.published[query.get('culture') ?? ''],
      preventCleanup: false,
    }));
    return numberedPage(rows, query);
  }),
  get(`${VERSIONS}/${ID}`, (request) => {
    const { node, version } = asked(request, 'Read');
    return {
      ...present(request, { ...node, ...version }, 'detail'),
      id: request.params.id,
      [node.kind]: { id: node.id },
    };
  }),
  write('POST', `${VERSIONS}/${ID}/rollback`, (request) => {
    const { node, version } = asked(request, 'Rollback');
    const culture = node.variants ? request.query.get('culture') : null;
    const { name, values } = structuredClone(partOf(request.server, version, culture));
    const replaced = partOf(request.server, node, culture).values;
    node.values = [...node.values.filter((value) => !replaced.includes(value)), ...values];
    (node.variants?.find((variant) => variant.culture === culture) ?? node).name = name;
    touch(node, culture ? [culture] : undefined);
  }),
];
