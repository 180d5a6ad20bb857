// The parts of Umbraco's objects that the host relies on, as far as they are the same in every supported version.
import type { ManifestBase } from '@umbraco-cms/backoffice/extension-api';
import type { umbExtensionsRegistry } from '@umbraco-cms/backoffice/extension-registry';

export type Registry = typeof umbExtensionsRegistry;

export interface Manifest extends ManifestBase {
  meta?: Record<string, unknown> & { label?: string; pathname?: string };
  conditions?: { alias: string }[];
  forEntityTypes?: string[];
  api?: unknown;
  js?: unknown;
  element?: unknown;
  elementName?: string;
}

export interface Entity {
  entityType: string;
  /** Null is a root. */
  unique: string | null;
}

/** The api of an entity action, a create option or a workspace action. */
export interface ActionApi {
  getHref?(): Promise<string | undefined>;
  execute(): unknown;
}

export interface Subscribable<T> {
  subscribe(next: (value: T) => void): { unsubscribe(): void };
}

/** The value that one of Umbraco's observables holds now. */
export function current<T>(observable: Subscribable<T> | undefined): T | undefined {
  let value: T | undefined;
  observable?.subscribe((next) => (value = next)).unsubscribe();
  return value;
}
