import { loadManifestPlainJs } from '@umbraco-cms/backoffice/extension-api';
import type { Call } from '../../browser/calls/call.ts';
import { registered } from '../../browser/umbraco/extensions.ts';
import { shownLandmarks } from '../../browser/umbraco/landmarks.ts';
import { getCurrentUser, getPackages, getServerInformation } from '../../browser/umbraco/server.ts';
import type { Manifest } from '../../browser/umbraco/types.ts';
import type { SmokeBridge } from '../bridge.ts';
import type { Outcome } from '../generated/types.ts';
import { rawKeysOfLabels } from './look.ts';
import { within } from './within.ts';

const aliasesIn = (manifests: unknown[]): string[] =>
  manifests.map((each) => (each as Partial<Manifest> | null)?.alias).filter((alias) => typeof alias === 'string');

/** A module runs once, so importing it again only gives what it exported. */
async function exportedBy({ js }: Manifest, timeoutMs: number): Promise<string[]> {
  const module = await within(timeoutMs, loadManifestPlainJs(js as string)).catch(() => undefined);
  return aliasesIn(Object.values(module ?? {}).flat());
}

export async function survey(
  call: Call,
  { starting, registrations, missedKeys }: SmokeBridge,
  timeoutMs: number,
): Promise<Outcome> {
  const { backoffice } = call;
  await call.until(() => starting.size === 0, timeoutMs);
  const [landmarks, user, { runtimeMode }, bundles, ...packages] = await Promise.all([
    shownLandmarks(call, backoffice.sections),
    getCurrentUser(),
    getServerInformation(),
    Promise.all(
      registered(backoffice, 'bundle').map(async (each) => [each.alias, await exportedBy(each, timeoutMs)] as const),
    ),
    getPackages('public'),
    getPackages('private'),
  ]);
  return {
    survey: {
      dump: backoffice.engine.dump(),
      user,
      runtimeMode,
      packages: packages
        .flat()
        .map(({ name, id, extensions }) => ({ name, id: id ?? undefined, aliases: aliasesIn(extensions ?? []) }))
        .filter(({ aliases }) => aliases.length > 0),
      bundles: Object.fromEntries(bundles),
      registrations,
      landmarks,
    },
    rawKeys: rawKeysOfLabels(landmarks, missedKeys),
  };
}
