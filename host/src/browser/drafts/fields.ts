// An item's data as a flat list of fields, which is how edits are compared, kept and named.
import { canonical } from '../editing/json.ts';

export type Fields = Record<string, unknown>;

interface Variant {
  culture?: string | null;
  segment?: string | null;
}

/** What a workspace holds. Only content has both `values` and `variants`. */
export interface Data {
  unique?: string;
  values?: (Variant & { alias: string; value?: unknown })[];
  variants?: (Variant & { name?: string; state?: string | null })[];
}

export interface FieldName extends Variant {
  kind: 'value' | 'name' | 'setting';
  alias: string;
}

/** The server keeps these itself, and a save does not send them. */
const KEPT_BY_SERVER =
  /Dates?$|^(entityType|state|flags|urls|avatarUrls|isTrashed|hasChildren|parent|failed.*|(document|media|member)Type)$/;

export const keyOf = ({ kind, alias, culture, segment }: FieldName): string =>
  JSON.stringify([kind, alias, culture ?? null, segment ?? null]);

export function parseKey(key: string): FieldName {
  const [kind, alias, culture, segment] = JSON.parse(key) as [FieldName['kind'], string, string | null, string | null];
  return { kind, alias, culture, segment };
}

export const valueKey = (entry: Variant & { alias: string }): string => keyOf({ ...entry, kind: 'value' });
export const nameKey = ({ culture, segment }: Variant): string =>
  keyOf({ kind: 'name', alias: 'name', culture, segment });

export const isContentData = (data: unknown): data is Required<Data> =>
  Array.isArray((data as Data | undefined)?.values) && Array.isArray((data as Data).variants);

export function fieldsOf(data: Data | undefined): Fields {
  const content = isContentData(data) ? data : undefined;
  const settings = Object.entries(data ?? {}).filter(
    ([name]) => !KEPT_BY_SERVER.test(name) && !(content && ['values', 'variants'].includes(name)),
  );
  return Object.fromEntries([
    ...settings.map(([alias, value]: [string, unknown]) => [keyOf({ kind: 'setting', alias }), value]),
    // A segment has no name of its own.
    ...(content?.variants ?? []).filter(({ segment }) => !segment).map((each) => [nameKey(each), each.name]),
    ...(content?.values ?? []).map((each) => [valueKey(each), each.value]),
  ]) as Fields;
}

export function changedKeys(before: Fields, after: Fields): string[] {
  const differs = (key: string): boolean =>
    before[key] !== after[key] && canonical(before[key]) !== canonical(after[key]);
  return Object.keys({ ...before, ...after }).filter(differs);
}

export const pick = (fields: Fields, keys: string[]): Fields =>
  Object.fromEntries(keys.map((key) => [key, fields[key]]));

/** `data` with other values in some fields. An entry or variant that it lacks is taken from `source`. */
export function withFields(data: Data, fields: Fields, source: Data): Data {
  const replace = <Entry extends object>(
    own: Entry[],
    others: Entry[],
    key: (entry: Entry) => string,
    member: string,
  ): Entry[] => {
    const added = others.filter((other) => key(other) in fields && !own.some((each) => key(each) === key(other)));
    return [...own, ...added].map((each) => (key(each) in fields ? { ...each, [member]: fields[key(each)] } : each));
  };
  const settings = Object.keys(fields).filter((key) => parseKey(key).kind === 'setting');
  return {
    ...data,
    ...Object.fromEntries(settings.map((key) => [parseKey(key).alias, fields[key]])),
    ...(isContentData(data) && {
      values: replace(data.values, source.values ?? [], valueKey, 'value'),
      variants: replace(data.variants, source.variants ?? [], nameKey, 'name'),
    }),
  };
}
