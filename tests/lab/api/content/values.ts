// Values on their way into the database, and out of it. A value that its editor cannot store is dropped in silence.
import type { PropertyValue } from '../../site/site.ts';
import { propertiesOf } from '../fields.ts';
import type { ServerState } from '../route.ts';
import { rulesOf } from './editors.ts';

type TypeId = string | undefined;

/** In their order, without those that the type has no property for. */
export function convertValues(
  server: ServerState,
  typeId: TypeId,
  values: PropertyValue[],
  direction: 'store' | 'present',
): PropertyValue[] {
  const properties = propertiesOf(server.site, typeId);
  return values.flatMap(({ alias, culture = null, segment = null, value = null }) => {
    const property = properties.find((each) => each.alias === alias);
    if (!property) return [];
    const rule = rulesOf(property)[direction];
    return {
      editorAlias: property.editorAlias,
      culture,
      segment,
      alias,
      value: rule && value !== null ? rule(value, server) : value,
    };
  });
}

export const storeValues = (server: ServerState, typeId: TypeId, values: PropertyValue[]): PropertyValue[] =>
  convertValues(server, typeId, values, 'store').filter(({ value }) => value !== null);

/** In the order of the type's properties, and then of the languages. */
export function presentValues(server: ServerState, typeId: TypeId, values: PropertyValue[]): PropertyValue[] {
  const aliases = propertiesOf(server.site, typeId).map(({ alias }) => alias);
  const language = ({ culture }: PropertyValue): number => server.settings.languages.indexOf(culture ?? '');
  return convertValues(server, typeId, values, 'present').sort(
    (a, b) => aliases.indexOf(a.alias) - aliases.indexOf(b.alias) || language(a) - language(b),
  );
}
