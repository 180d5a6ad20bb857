// Umbraco's own initializers, which have the last word on what is permitted.
import type { UmbControllerHost } from '@umbraco-cms/backoffice/controller-api';
import {
  loadManifestApi,
  UmbExtensionsApiInitializer,
  UmbExtensionsManifestInitializer,
} from '@umbraco-cms/backoffice/extension-api';
import type { Backoffice } from '../backoffice.ts';
import { current, type Manifest } from './types.ts';

export interface Permitted<Api = undefined> {
  manifest: Manifest;
  api: Api;
}

/** Gives the extensions that are permitted at the moment, in display order. */
export type PermittedList<Api = undefined> = () => Permitted<Api>[];

interface Selection {
  type: string;
  /** Sees each manifest before it is merged with its kind. */
  filter?: (manifest: Manifest) => boolean;
  /** With this, each permitted extension's api is constructed. */
  apiArguments?: (manifest: Manifest) => unknown[];
  onChange?: () => void;
}

/** The manifest with this alias, merged with its kind. The registry's plain getters merge some with the wrong kind. */
export function manifestOf({ registry }: Backoffice, alias: string): Manifest | undefined {
  return current(registry.byAlias<Manifest>(alias));
}

/** Follows which extensions Umbraco permits at `host`, for as long as the host lives. Settle before the first look. */
export function watchPermitted<Api = undefined>(
  backoffice: Backoffice,
  host: UmbControllerHost,
  selection: Selection,
): PermittedList<Api> {
  const { registry } = backoffice;
  const { type, filter = () => true, apiArguments, onChange } = selection;
  const candidates = (): Manifest[] => current(registry.byTypeAndFilter(type, filter as never)) ?? [];
  for (const manifest of candidates()) preload(backoffice, manifest, Boolean(apiArguments));

  let controllers: { alias: string; permitted: boolean; api: Api }[] = [];
  const update = (permitted: unknown[]): void => {
    controllers = [...permitted] as typeof controllers;
    onChange?.();
  };
  if (apiArguments) new UmbExtensionsApiInitializer(host, registry, type, apiArguments, filter, update);
  else new UmbExtensionsManifestInitializer(host, registry, type, filter, update);

  // Umbraco orders equal weights by which loaded first. The order of registration is the same on every call.
  return () =>
    candidates().flatMap((manifest) => {
      const controller = controllers.find((each) => each.permitted && each.alias === manifest.alias);
      return controller ? { manifest, api: controller.api } : [];
    });
}

const preloaded = new Set<string>();

/** Modules that a manifest names by URL are imported unseen, unless it is done here first. */
function preload(backoffice: Backoffice, manifest: Manifest, withApi: boolean): void {
  const conditions = (manifest.conditions ?? []).map((condition) => manifestOf(backoffice, condition?.alias));
  for (const each of withApi ? [manifest, ...conditions] : conditions) {
    const module = each?.api ?? each?.js;
    if (typeof module !== 'string' || preloaded.has(module)) continue;
    preloaded.add(module);
    backoffice.activity.track(loadManifestApi(module));
  }
}

/** The extensions of a type, permitted or not: all of them, or those for one entity type. */
export function registered({ registry }: Backoffice, type: string, entityType?: string): Manifest[] {
  const all: Manifest[] = current(registry.byType(type)) ?? [];
  return all.filter(({ forEntityTypes }) => entityType === undefined || forEntityTypes?.includes(entityType));
}
