// Everything that is loaded only when the host is on, and the backoffice has started.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import type { Activity } from './activity/activity.ts';
import { Backoffice } from './backoffice.ts';
import { Dispatcher } from './calls/dispatcher.ts';
import type { Settings } from './config.ts';
import { Engine } from './engine.ts';
import type { PageApi, Status } from './page-api.ts';
import { treePathOf } from './umbraco/tree-path.ts';
import type { Registry } from './umbraco/types.ts';
import { findModelContext, WebMcp } from './webmcp.ts';

export async function startHost(
  element: UmbLitElement,
  registry: Registry,
  activity: Activity,
  settings: Settings,
  reason: string,
  version?: string,
): Promise<PageApi> {
  const { webmcp: wantsWebMcp = true, surface = 'stable' } = settings;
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
