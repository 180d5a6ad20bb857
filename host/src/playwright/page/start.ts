import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { start as startHost } from '../../browser/entry.ts';
import type { Policy } from '../../browser/generated/engine.ts';
import type { PageApi } from '../../browser/page-api.ts';
import type { Problems } from '../../browser/problems/problems.ts';
import { getPackages } from '../../browser/umbraco/server.ts';
import type { Registry } from '../../browser/umbraco/types.ts';
import type { Bridge, Injection } from '../bridge.ts';
import { findControls } from './controls.ts';
import { expand, findInTree } from './tree.ts';

const ALLOW_EVERYTHING: Policy = { rules: [{ effect: 'allow' }] };
const INSTALLED = 'BackofficeNavigator.EntryPoint';
/** A site may list the host and fail to serve it. */
const INSTALLED_MS = 20_000;

async function isInstalledAndOn(): Promise<boolean> {
  // The server's list is final, whereas the registry may not have it yet.
  const extensions = (await getPackages()).flatMap((each) => each.extensions);
  if (!extensions.some(({ alias }) => alias === INSTALLED)) return false;
  const limit = performance.now() + INSTALLED_MS;
  while (!window.backofficeNavigator && performance.now() < limit) await new Promise((done) => setTimeout(done, 20));
  return (await window.backofficeNavigator?.status())?.enabled ?? false;
}

export async function start(
  bridge: Bridge,
  element: UmbLitElement,
  registry: Registry,
  { policy }: Injection,
  problems: Problems,
): Promise<void> {
  bridge.find = (query) =>
    'alias' in query ? findControls(element, registry, query.alias) : findInTree(element, query);
  bridge.expand = (path) => expand(element, path);
  if (policy || !(await isInstalledAndOn().catch(() => false))) {
    delete window.backofficeNavigator;
    startHost(element, registry, { ...(policy ?? ALLOW_EVERYTHING), webmcp: false }, problems);
  } else problems.stop();
  await window.backofficeNavigator?.status();
  // The site's own host may be of a release that has no rules for sharing the page.
  const host: Partial<PageApi> = window.backofficeNavigator ?? {};
  bridge.call = (await host.forTest?.()) ?? host.call;
  bridge.host = window.backofficeNavigator;
}
