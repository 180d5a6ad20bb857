import { current, type Subscribable } from '../umbraco/types.ts';
import type { Workspace } from '../umbraco/workspaces.ts';
import { changedKeys, fieldsOf, parseKey, type Data } from './fields.ts';

/** A workspace on Umbraco's base for entities that are loaded and saved whole, as nearly all are. */
export interface DraftWorkspace extends Workspace {
  _data: {
    getPersisted(): Data | undefined;
    setPersisted(data: Data): void;
    getCurrent(): Data | undefined;
    setCurrent(data: Data): void;
  };
  _detailRepository?: {
    requestByUnique(unique: string): Promise<{ data?: Data; error?: { status?: number } }>;
    byUnique?(unique: string): Promise<Subscribable<Data | undefined>>;
  };
  _processIncomingData?(data: Data): Promise<Data>;
  _internal_getCreateUnderParent?(): { entityType: string; unique: string | null } | undefined;
  _checkWillNavigateAway(url: unknown): boolean;
  setIsNew(isNew: boolean): void;
  setUnique(unique: string): void;
}

interface Labelled {
  structure?: { getContentTypes(): { properties: { alias: string; name: string }[] }[] };
  variantOptions?: Subscribable<{ culture: string | null; language?: { name: string } }[]>;
}

export const hasDraft = (workspace: Workspace | undefined): workspace is DraftWorkspace =>
  workspace !== undefined && 'IS_ENTITY_DETAIL_WORKSPACE_CONTEXT' in workspace && '_data' in workspace;

/** The keys of the fields that differ from what is stored, whoever changed them. */
export const unsavedKeys = ({ _data }: DraftWorkspace): string[] =>
  changedKeys(fieldsOf(_data.getPersisted()), fieldsOf(_data.getCurrent()));

export const languageName = (workspace: Workspace, culture: string): string =>
  current((workspace as Labelled).variantOptions)?.find((each) => each.culture === culture)?.language?.name ?? culture;

/** A field as the person knows it. */
export function fieldLabel(workspace: Workspace, key: string): string {
  const { kind, alias, culture, segment } = parseKey(key);
  const types = kind === 'value' ? (workspace as Labelled).structure?.getContentTypes() : undefined;
  const property = types?.flatMap(({ properties }) => properties).find((each) => each.alias === alias);
  const label =
    property?.name ??
    alias.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());
  const variant = [culture && languageName(workspace, culture), segment].filter(Boolean).join(', ');
  return variant ? `${label} (${variant})` : label;
}

/** A field as a tool's input names it. */
export function fieldAddress(key: string): Record<string, string> {
  const { alias, culture, segment } = parseKey(key);
  return { alias, ...(culture && { culture }), ...(segment && { segment }) };
}

/** What can be read of a value at a glance. */
export function inWords(value: unknown): string | undefined {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? value.join(', ') : undefined;
  const { markup } = value as { markup?: unknown };
  if (typeof markup === 'string') return new DOMParser().parseFromString(markup, 'text/html').body.textContent;
  return typeof value === 'object' ? undefined : `${value as string}`;
}
