// Everything that is loaded only when the host is on, and the backoffice has started.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import type { Activity } from './activity/activity.ts';
import { Backoffice } from './backoffice.ts';
import { Dispatcher } from './calls/dispatcher.ts';
import { refusal } from './calls/result.ts';
import type { Switch } from './config.ts';
import { offerToCopilot } from './copilot.ts';
import { Engine } from './engine.ts';
import { switchedOff, type PageApi, type Status } from './page-api.ts';
import { showHeaderApp } from './person/header-app.ts';
import type { Problems } from './problems/problems.ts';
import { failedStarts, inWords } from './problems/starts.ts';
import { watchPage } from './problems/watch.ts';
import { getUserGroups } from './umbraco/server.ts';
import { onUserChange } from './umbraco/session.ts';
import { treePathOf } from './umbraco/tree-path.ts';
import type { Registry } from './umbraco/types.ts';
import { findModelContext, WebMcp } from './webmcp.ts';

interface Start {
  state: Switch;
  /** Matches the config for whoever is signed in now, if that can make a difference. */
  rematch?: () => Promise<Switch>;
  version?: string;
  problems: Problems;
  /** By a test, whose screenshots should show the site as it is. */
  isInjected: boolean;
}

/** The host under one entry of the config after another. */
class Host {
  readonly dispatcher: Dispatcher;
  state: Switch;

  readonly #backoffice: Backoffice;
  readonly #isInjected: boolean;
  #webMcp?: WebMcp;
  #hideHeaderApp?: () => void;
  #withdrawFromCopilot?: () => void;

  constructor(backoffice: Backoffice, { state, isInjected }: Start) {
    this.#backoffice = backoffice;
    this.#isInjected = isInjected;
    this.state = state;
    this.dispatcher = new Dispatcher(backoffice);
  }

  async apply(state: Switch): Promise<void> {
    const { settings } = (this.state = state);
    const { engine, flows, approvals, registry } = this.#backoffice;
    // What was permitted or approved before was so for another user.
    approvals.withdraw();
    for (const flow of flows) flow.subject.granted = [];
    engine.ask('setPolicy', settings ?? { rules: [{ effect: 'deny' }] });

    if (!settings) this.#hideHeaderApp?.();
    this.#hideHeaderApp =
      settings && !this.#isInjected ? (this.#hideHeaderApp ?? showHeaderApp(this.#backoffice)) : undefined;
    this.#withdrawFromCopilot?.();
    this.#withdrawFromCopilot = settings?.copilot ? offerToCopilot(registry, this.dispatcher) : undefined;
    const modelContext = findModelContext();
    const surface = settings && settings.webmcp !== false ? (settings.surface ?? 'stable') : undefined;
    if (modelContext && surface) this.#webMcp ??= new WebMcp(modelContext, this.dispatcher);
    await this.#webMcp?.show(surface);
  }

  get status(): Status {
    const { settings, reason } = this.state;
    const { webmcp: wantsWebMcp = true, surface = 'stable' } = settings ?? {};
    const missing =
      wantsWebMcp && !this.#webMcp
        ? ['This browser has no WebMCP, or the page is not a secure context, so only the page API is on.']
        : [];
    return {
      enabled: true,
      reason,
      webmcp: wantsWebMcp && Boolean(this.#webMcp),
      surface,
      ...(this.#backoffice.person.journal.isPaused && { paused: true }),
      problems: [...missing, ...(this.#webMcp?.problems ?? []), ...this.dispatcher.toolsets.problems],
    };
  }
}

export async function startHost(
  element: UmbLitElement,
  registry: Registry,
  activity: Activity,
  start: Start,
): Promise<PageApi> {
  const engine = await Engine.load(registry, start.version);
  const backoffice = new Backoffice(element, registry, activity, engine, start.problems);
  watchPage(backoffice);
  void failedStarts(backoffice);
  const host = new Host(backoffice, start);
  const { dispatcher } = host;
  await host.apply(start.state);

  const { rematch } = start;
  if (rematch) {
    // The server is asked before each call, since a sign-in in another tab changes the user unannounced.
    dispatcher.checkUser = async () => {
      const state = await rematch();
      if (state.reason !== host.state.reason) await host.apply(state);
      if (!state.settings) throw refusal('off', `The backoffice navigator is off. ${state.reason}`);
    };
    onUserChange(element, () => dispatcher.list());
  }
  // This finds what the person has edited before now.
  void dispatcher.list();

  return {
    async status() {
      await dispatcher.list();
      if (!host.state.settings) return switchedOff(host.state.reason).status();
      const { status } = host;
      return { ...status, problems: [...status.problems, ...(await failedStarts(backoffice)).map(inWords)] };
    },
    list: () => dispatcher.list(),
    call: (name, input, options) => dispatcher.call(name, input, options),
    async dump() {
      await dispatcher.list();
      if (!host.state.settings) return switchedOff(host.state.reason).dump();
      const mayListGroups = backoffice.sectionAliases.includes('Umb.Section.Users');
      return engine.dump(mayListGroups ? await getUserGroups() : undefined);
    },
    findInTree: (entity) => dispatcher.inspect('umbraco_get_tree_items', (call) => treePathOf(call, entity)),
    forTest() {
      activity.stayPatched();
      return Promise.resolve((name, input, options) => dispatcher.call(name, input, options, true));
    },
  };
}
