// Publishing, scheduling and unpublishing. Where one request saves and publishes, a refusal leaves the draft saved.
import { randomUUID } from 'node:crypto';
import { asDate, type Schedule } from '../../site/history.ts';
import type { SiteNode } from '../../site/site.ts';
import { hasLanguage, permitted, requireVerb, type Asker } from '../access.ts';
import { present } from '../present.ts';
import { forbid, refuse } from '../refusals.ts';
import { created, get, GUID, ID, route, write, type ApiRequest, type Route, type ServerState } from '../route.ts';
import { createContent, updateContent, type ContentBody } from './editing.ts';
import { culturesOf, liveCultures, partOf, publish, unpublish, type Culture } from './states.ts';
import { urlWarnings } from './urls.ts';
import { validate } from './validation.ts';

const PUBLISHABLE = '(?<kind>document|element)';

function requireLanguages({ user }: Asker, cultures: Culture[]): void {
  if (cultures.some((culture) => culture && !hasLanguage(user, culture))) forbid();
}

function toPublish(request: ApiRequest<unknown>, cultures: Culture[]): SiteNode {
  requireLanguages(request, cultures);
  return permitted(request, 'Publish', 'ContentNotFound:publishing');
}

function requirePublishedPath({ site }: ServerState, node: SiteNode): void {
  if (node.isTrashed) refuse('InTrash:publishing');
  const above = site.pathOf(node).slice(0, -1);
  if (above.some((each) => !each.isFolder && liveCultures(each).length === 0)) refuse('PathNotPublished');
}

/** Content that does not vary is published whatever cultures are named. */
function publishNow(server: ServerState, node: SiteNode, named: Culture[]): void {
  const cultures = node.variants ? named : [null];
  if (cultures.length === 0) return;
  if (node.variants && cultures.includes(null)) refuse('CannotPublishInvariantWhenVariant');
  if (cultures.some((each) => each && !server.settings.languages.includes(each))) refuse('InvalidCulture:publishing');
  const invalidProperties = [...new Set(validate(server, node.type, node.values, cultures).map(({ alias }) => alias))];
  if (invalidProperties.length > 0 || cultures.some((each) => !culturesOf(node).includes(each))) {
    refuse('ContentInvalid', { invalidProperties });
  }
  requirePublishedPath(server, node);
  publish(node, cultures);
}

function checkedSchedule({ publishTime, unpublishTime }: Schedule): Schedule {
  if (publishTime && Date.parse(publishTime) <= Date.now()) refuse('PublishTimeNeedsToBeInFuture');
  if (publishTime && unpublishTime && Date.parse(unpublishTime) <= Date.parse(publishTime)) {
    refuse('UnpublishTimeNeedsToBeAfterPublishTime');
  }
  return { publishTime: publishTime && asDate(publishTime), unpublishTime: unpublishTime && asDate(unpublishTime) };
}

interface Branch {
  cultures: string[];
  includeUnpublishedDescendants: boolean;
}

/** Gives the documents that failed. Nothing below one that failed or was skipped is published. */
function publishBranch(server: ServerState, node: SiteNode, branch: Branch, isTop = false): SiteNode[] {
  const candidates = isTop || branch.includeUnpublishedDescendants ? culturesOf(node) : liveCultures(node);
  const cultures = candidates.filter((culture) => !culture || branch.cultures.includes(culture));
  if (cultures.length === 0) return [];
  if (validate(server, node.type, node.values, cultures).length > 0) return [node];
  publish(node, cultures);
  return server.site.childrenOf(node).flatMap((child) => publishBranch(server, child, branch));
}

/** The item as visitors get it. */
function liveVersion(server: ServerState, node: SiteNode): SiteNode {
  const parts = liveCultures(node).map((culture) => ({
    culture,
    ...partOf(server, node.history.published[culture ?? ''] ?? node, culture),
  }));
  if (parts.length === 0) refuse('NotFound:published');
  return {
    ...node,
    name: parts[0].name,
    values: parts.flatMap(({ values }) => values),
    variants: node.variants && parts.map(({ culture, name }) => ({ culture, segment: null, name, state: 'Published' })),
  };
}

type PublishingBody = ContentBody & { culturesToPublish: string[] };
type Schedules = { publishSchedules: { culture?: Culture; schedule?: Schedule | null }[] };

export const publishingRoutes: Route[] = [
  route<PublishingBody>('POST', `${PUBLISHABLE}/create-and-publish`, (request) => {
    const { server, params, body } = request;
    requireLanguages(request, body.culturesToPublish);
    requireVerb(request, 'Publish', params.kind, server.site.find(params.kind, body.parent?.id));
    const node = createContent(request);
    publishNow(server, node, body.culturesToPublish);
    return created(node.kind, node.id, urlWarnings(server, node));
  }),
  route<PublishingBody>('PUT', `${PUBLISHABLE}/${ID}/update-and-publish`, (request) => {
    const { server, body } = request;
    const node = toPublish(request, body.culturesToPublish);
    publishNow(server, updateContent(request), body.culturesToPublish);
    return { headers: urlWarnings(server, node) };
  }),
  route<Schedules>('PUT', `${PUBLISHABLE}/${ID}/publish`, (request) => {
    const { publishSchedules } = request.body;
    const node = toPublish(
      request,
      publishSchedules.map(({ culture = null }) => culture),
    );
    const schedules = publishSchedules.map(({ culture, schedule }) => [culture ?? '', checkedSchedule(schedule ?? {})]);
    const atOnce = publishSchedules.filter(({ schedule }) => !schedule).map(({ culture = null }) => culture);
    if (atOnce.length > 0) publishNow(request.server, node, atOnce);
    Object.assign(node.history.schedules, Object.fromEntries(schedules));
    return { headers: atOnce.length > 0 ? urlWarnings(request.server, node) : {} };
  }),
  write<{ cultures: string[] | null }>('PUT', `${PUBLISHABLE}/${ID}/unpublish`, (request) => {
    const { cultures } = request.body;
    requireLanguages(request, cultures ?? []);
    const node = permitted(request, 'Unpublish', 'ContentNotFound:publishing');
    unpublish(node, node.variants && cultures ? cultures : undefined);
  }),
  route<Branch>('PUT', `(?<kind>document)/${ID}/publish-with-descendants`, (request) => {
    const { server, body } = request;
    const node = toPublish(request, body.cultures);
    for (const each of server.site.branchOf(node)) requireVerb(request, 'Publish', each.kind, each);
    requirePublishedPath(server, node);
    const taskId = randomUUID();
    const failed = publishBranch(server, node, body, true);
    server.site.branchFailures.set(
      taskId,
      failed.map(({ id }) => ({ id, operationStatus: 'ContentInvalid' })),
    );
    return { json: { taskId, isComplete: false } };
  }),
  get(`document/${ID}/publish-with-descendants/result/(?<taskId>${GUID})`, ({ server, params: { taskId } }) => {
    const failedBranchItems = server.site.branchFailures.get(taskId) ?? refuse('TaskResultNotFound');
    return failedBranchItems.length > 0 ? refuse('FailedBranch', { failedBranchItems }) : { taskId, isComplete: true };
  }),
  get(`${PUBLISHABLE}/${ID}/published`, (request) =>
    present(request, liveVersion(request.server, permitted(request, 'Read', 'NotFound:published')), 'detail'),
  ),
];
