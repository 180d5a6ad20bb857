// What the real server refuses: empty mandatory values, and values under a variant that their property does not have.
import type { Reference } from '../site/ids.ts';
import type { PropertyValue, Site } from '../site/site.ts';
import { problem, type ApiResponse } from './route.ts';

interface PropertyType {
  alias: string;
  variesByCulture: boolean;
  validation: { mandatory: boolean };
}

interface TypeFields {
  variesByCulture?: boolean;
  properties?: PropertyType[];
  compositions?: { documentType: Reference }[];
}

interface Blocks {
  blocks?: Blocks;
  contentData?: { key: string; contentTypeKey: string; values: PropertyValue[] }[];
  expose?: { contentKey: string; culture: string | null }[];
}

function propertiesOf(site: Site, typeId: string | undefined): PropertyType[] {
  const fields = (typeId: string | undefined): TypeFields => site.find('document-type', typeId)?.fields ?? {};
  const { variesByCulture = false, compositions = [] } = fields(typeId);
  return [typeId, ...compositions.map(({ documentType }) => documentType.id)]
    .flatMap((each) => fields(each).properties ?? [])
    .map((property) => ({ ...property, variesByCulture: variesByCulture && property.variesByCulture }));
}

export function checkVariance(
  site: Site,
  typeId: string | undefined,
  values: PropertyValue[],
): ApiResponse | undefined {
  const mismatches = ({ alias, variesByCulture }: PropertyType): boolean =>
    values.some((value) => value.alias === alias && Boolean(value.culture) !== variesByCulture);
  return propertiesOf(site, typeId).some(mismatches)
    ? problem(400, 'Property type culture variance mismatch')
    : undefined;
}

/** The JSON paths of the mandatory values that these cultures lack, in blocks too. */
function missing(
  site: Site,
  typeId: string | undefined,
  values: PropertyValue[],
  cultures: string[],
  path: string,
): string[] {
  const own = propertiesOf(site, typeId)
    .filter(({ validation }) => validation.mandatory)
    .flatMap(({ alias, variesByCulture }) =>
      (variesByCulture ? cultures : [null]).flatMap((culture) => {
        const index = values.findIndex((each) => each.alias === alias && each.culture === culture && !each.segment);
        if (index >= 0) return values[index].value ? [] : `${path}.values[${index}].value`;
        const query = `@.alias == '${alias}' && @.culture == ${culture ? `'${culture}'` : 'null'} && @.segment == null`;
        return `${path}.values[?(${query})].value`;
      }),
    );
  const inBlocks = values.flatMap(({ value }, index) => {
    const stored = (value ?? {}) as Blocks;
    const { contentData = [], expose = [] } = stored.blocks ?? stored;
    return contentData.flatMap((block, number) => {
      const exposed = cultures.filter((culture) =>
        expose.some((each) => each.contentKey === block.key && [culture, null].includes(each.culture)),
      );
      const inner = `${path}.values[${index}].value${stored.blocks ? '.blocks' : ''}.contentData[${number}]`;
      return missing(site, block.contentTypeKey, block.values, exposed, inner);
    });
  });
  return [...own, ...inBlocks];
}

export function checkValues(
  site: Site,
  typeId: string | undefined,
  values: PropertyValue[],
  cultures: string[],
): ApiResponse | undefined {
  const paths = missing(site, typeId, values, cultures, '$');
  const errors = Object.fromEntries(paths.map((path) => [path, ['#validation_invalidEmpty']]));
  return paths.length > 0
    ? problem(400, 'Validation failed', { operationStatus: 'PropertyValidationError', errors })
    : undefined;
}
