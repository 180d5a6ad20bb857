// Everything that is loaded only when the host is on.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { Activity } from './activity/activity.ts';
import { Backoffice, sectionsAt } from './backoffice.ts';
import { Dispatcher } from './calls/dispatcher.ts';
import type { Settings } from './config.ts';
import { Engine } from './engine.ts';
import type { PageApi, Status } from './page-api.ts';
import { treePathOf } from './umbraco/tree-path.ts';
import type { Registry } from './umbraco/types.ts';
import { findModelContext, WebMcp } from './webmcp.ts';

/** A user with no section has none however long one waits, and a page that never settles still gets its tools. */
const START_MS = 15_000;

/** 17.1 runs entry points before core has registered. Waiting also keeps the engine out of the backoffice's start. */
async function untilStarted(element: Element, activity: Activity): Promise<void> {
  const end = new AbortController();
  const limit = performance.now() + START_MS;
  activity.follow(end.signal, () => undefined);
  do await activity.settleWithin(end.signal, START_MS);
  while (sectionsAt(element).length === 0 && performance.now() < limit);
  end.abort();
}

export async function startHost(
  element: UmbLitElement,
  registry: Registry,
  settings: Settings,
  reason: string,
  version?: string,
): Promise<PageApi> {
  const { webmcp: wantsWebMcp = true, surface = 'stable' } = settings;
  const activity = new Activity(registry);
  await untilStarted(element, activity);
  const engine = await Engine.load(registry, settings, version);
  const dispatcher = new Dispatcher(new Backoffice(element, registry, activity, engine));

  const modelContext = wantsWebMcp ? findModelContext() : undefined;
  const webMcp = modelContext && new WebMcp(modelContext, dispatcher);
  await webMcp?.start(surface);
  const missing =
    wantsWebMcp && !webMcp
      ? ['This browser has no WebMCP, or the page is not a secure context, so only the page API is on.']
      : [];

  return {
    async status(): Promise<Status> {
      await dispatcher.list();
      const problems = [...missing, ...(webMcp?.problems ?? []), ...dispatcher.toolsets.problems];
      return { enabled: true, reason, webmcp: Boolean(webMcp), surface, problems };
    },
    list: () => dispatcher.list(),
    call: (name, input, options) => dispatcher.call(name, input, options),
    dump: () => dispatcher.list().then(() => engine.dump()),
    findInTree: (entity) => dispatcher.inspect('umbraco_get_tree_items', (call) => treePathOf(call, entity)),
  };
}
