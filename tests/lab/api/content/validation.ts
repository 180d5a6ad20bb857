// What makes values invalid, in blocks too. An invalid document is still saved: only publishing needs it valid.
import type { PropertyValue } from '../../site/site.ts';
import { propertiesOf, type Property } from '../fields.ts';
import type { ServerState } from '../route.ts';
import type { Blocks } from './blocks.ts';
import { rulesOf } from './editors.ts';
import type { Culture } from './states.ts';

export interface Invalid {
  /** Of the item's own property that holds the value. */
  alias: string;
  path: string;
  message: string;
}

const isEmpty = (value: unknown): boolean =>
  typeof value === 'string' ? value.trim() === '' : Array.isArray(value) && value.length === 0;

function faultOf(server: ServerState, property: Property, value: unknown): string | undefined {
  const { mandatory, mandatoryMessage, regEx, regExMessage } = property.validation;
  if (value === null || value === undefined)
    return mandatory ? mandatoryMessage || '#validation_invalidNull' : undefined;
  if (isEmpty(value)) return mandatory ? mandatoryMessage || '#validation_invalidEmpty' : undefined;
  if (regEx && !new RegExp(regEx).test(String(value))) return regExMessage || '#validation_invalidPattern';
  return rulesOf(property).validate?.(value, property.config, server);
}

/** A block counts only in the cultures that it is exposed in. */
function inBlocks(server: ServerState, value: unknown, cultures: Culture[], path: string): Invalid[] {
  const { blocks, ...own } = Object(value) as Blocks & { blocks?: Blocks };
  const { contentData = [], settingsData = [], expose = [] } = blocks ?? own;
  const at = blocks ? `${path}.blocks` : path;
  const exposedIn = (key: string): Culture[] =>
    cultures.filter((culture) =>
      expose.some((each) => each.contentKey === key && [culture, null].includes(each.culture)),
    );
  return [
    ...contentData.flatMap(({ key, contentTypeKey, values }, index) =>
      exposedIn(key).length > 0
        ? validate(server, contentTypeKey, values, exposedIn(key), `${at}.contentData[${index}]`)
        : [],
    ),
    ...settingsData.flatMap(({ contentTypeKey, values }, index) =>
      validate(server, contentTypeKey, values, cultures, `${at}.settingsData[${index}]`),
    ),
  ];
}

export function validate(
  server: ServerState,
  typeId: string | undefined,
  values: PropertyValue[],
  cultures: Culture[],
  path = '$',
): Invalid[] {
  return propertiesOf(server.site, typeId).flatMap((property) => {
    const { alias } = property;
    return (property.variesByCulture ? cultures : [null]).flatMap((culture) => {
      const index = values.findIndex(
        (each) => each.alias === alias && (each.culture ?? null) === culture && !each.segment,
      );
      const query = `@.alias == '${alias}' && @.culture == ${culture ? `'${culture}'` : 'null'} && @.segment == null`;
      // The capital is Umbraco's.
      const at =
        index >= 0
          ? `${path}.values[${index}].value`
          : `${path}.values[?(${query})].${path === '$' ? 'Value' : 'value'}`;
      const message = faultOf(server, property, values[index]?.value);
      const inner = inBlocks(server, values[index]?.value, culture ? [culture] : cultures, at);
      return [...(message ? [{ alias, path: at, message }] : []), ...inner.map((each) => ({ ...each, alias }))];
    });
  });
}
