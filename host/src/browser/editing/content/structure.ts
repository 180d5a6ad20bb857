import type { UmbContentTypeModel, UmbPropertyTypeModel } from '@umbraco-cms/backoffice/content-type';
import { UmbDataTypeDetailRepository, type UmbDataTypeDetailModel } from '@umbraco-cms/backoffice/data-type';
import { UmbDocumentTypeDetailRepository } from '@umbraco-cms/backoffice/document-type';
import { UmbId } from '@umbraco-cms/backoffice/id';
import { UmbPropertyValuePresetVariantBuilderController } from '@umbraco-cms/backoffice/property';
import type { Backoffice } from '../../backoffice.ts';
import type { Call } from '../../calls/call.ts';
import type { Content, ContentType, Property } from '../../generated/engine.ts';
import { contextAt } from '../../umbraco/dom.ts';
import { current, type Subscribable } from '../../umbraco/types.ts';
import type { AccessOf } from './access.ts';

interface Language {
  unique: string;
  name: string;
  isMandatory: boolean;
}

interface BlockConfig {
  contentElementTypeKey?: string;
  settingsElementTypeKey?: string;
}

interface Repository<Model> {
  requestByUnique(unique: string): Promise<{ data?: Model }>;
  destroy(): void;
}

export const languagesOf = ({ element }: Backoffice): Language[] =>
  current(contextAt<{ languages: Subscribable<Language[]> }>(element, 'UmbAppLanguageContext')?.languages) ?? [];

/** An item with no values yet, as the engine takes it. */
export const emptyContent = (backoffice: Backoffice, types: ContentType[]): Content => ({
  types,
  values: [],
  mandatoryCultures: languagesOf(backoffice).flatMap(({ unique, isMandatory }) => (isMandatory ? unique : [])),
  seed: UmbId.new(),
});

export const editorOf = ({
  editorAlias = '',
  values,
}: UmbDataTypeDetailModel): Pick<Property, 'editor' | 'config'> => ({
  editor: editorAlias,
  config: Object.fromEntries(values.map(({ alias, value }) => [alias, value])),
});

/** Fetches content types and data types, each once. */
export class Structure {
  readonly #known = new Map<string, Promise<unknown>>();

  /** A workspace has its own types, which may be those of media or members. */
  know(types: UmbContentTypeModel[]): void {
    for (const type of types) this.#known.set(type.unique, Promise.resolve(type));
  }

  contentType(call: Call, unique: string): Promise<UmbContentTypeModel | undefined> {
    return this.#fetch(call, unique, () => new UmbDocumentTypeDetailRepository(call.backoffice.element));
  }

  dataType(call: Call, unique: string): Promise<UmbDataTypeDetailModel | undefined> {
    return this.#fetch(call, unique, () => new UmbDataTypeDetailRepository(call.backoffice.element));
  }

  /** A type, then each element type that its blocks can have at any depth. */
  async types(call: Call, unique: string, own: AccessOf, inBlocks: AccessOf): Promise<ContentType[]> {
    const described = await this.#describe(call, unique, own);
    return described ? this.withElementTypes(call, described, inBlocks) : [];
  }

  async withElementTypes(call: Call, owner: ContentType, accessOf: AccessOf): Promise<ContentType[]> {
    const types = [owner];
    const seen = new Set<string>();
    for (let level = [owner]; level.length > 0; types.push(...level)) {
      const configs = level.flatMap(({ properties }) => properties.flatMap(({ config }) => config.blocks ?? []));
      const uniques = (configs as BlockConfig[])
        .flatMap((config) => [config.contentElementTypeKey ?? '', config.settingsElementTypeKey ?? ''])
        .filter((each) => each && !seen.has(each) && seen.add(each));
      const described = await Promise.all(uniques.map((each) => this.#describe(call, each, accessOf, true)));
      level = described.filter((each) => each !== undefined);
    }
    call.checkServer();
    return types;
  }

  async #describe(call: Call, unique: string, accessOf: AccessOf, isBlock = false): Promise<ContentType | undefined> {
    const family = await this.#family(call, unique);
    if (family.length === 0) return undefined;
    const { alias, name, variesByCulture, variesBySegment } = family[0];
    const fetched = await Promise.all(
      [...new Map(family.flatMap((type) => type.properties).map((each) => [each.alias, each])).values()].map(
        async (model) => ({ model, dataType: await this.dataType(call, model.dataType.unique) }),
      ),
    );
    const usable = fetched.filter((each): each is Described => each.dataType !== undefined);
    const properties = usable.map(({ model, dataType }) => ({
      alias: model.alias,
      name: call.backoffice.localize(model.name),
      ...editorOf(dataType),
      variesByCulture: variesByCulture && model.variesByCulture,
      variesBySegment: variesBySegment && model.variesBySegment,
      mandatory: Boolean(model.validation.mandatory),
      access: accessOf(model),
    }));
    const presets = isBlock ? await this.#once(`presets:${unique}`, () => presetsOf(call, family[0], usable)) : [];
    const label = call.backoffice.localize(name);
    return { unique, alias, name: label, variesByCulture, variesBySegment, properties, presets: presets ?? [] };
  }

  /** A type and its compositions. */
  async #family(call: Call, unique: string): Promise<UmbContentTypeModel[]> {
    const type = await this.contentType(call, unique);
    const compositions = type?.compositions.map(({ contentType }) => this.#family(call, contentType.unique)) ?? [];
    return type ? [type, ...(await Promise.all(compositions)).flat()] : [];
  }

  #fetch<Model>(call: Call, unique: string, open: () => Repository<Model>): Promise<Model | undefined> {
    const request = async (): Promise<Model | undefined> => {
      const repository = open();
      const { data } = await repository.requestByUnique(unique).finally(() => repository.destroy());
      return data;
    };
    return call.wait(this.#once(unique, request));
  }

  /** What could not be had is asked for again next time. */
  async #once<T>(key: string, produce: () => Promise<T>): Promise<T | undefined> {
    if (!this.#known.has(key))
      this.#known.set(
        key,
        produce().catch(() => undefined),
      );
    const known = (await this.#known.get(key)) as T | undefined;
    if (known === undefined) this.#known.delete(key);
    return known;
  }
}

interface Described {
  model: UmbPropertyTypeModel;
  dataType: UmbDataTypeDetailModel;
}

/** What Umbraco's block editors give a new block, such as a toggle that is on by default. */
async function presetsOf(call: Call, type: UmbContentTypeModel, properties: Described[]): Promise<unknown[]> {
  const builder = new UmbPropertyValuePresetVariantBuilderController(call.backoffice.element);
  builder.setCultures(type.variesByCulture ? languagesOf(call.backoffice).map(({ unique }) => unique) : []);
  const definitions = properties.map(({ model, dataType }) => ({
    alias: model.alias,
    propertyEditorUiAlias: dataType.editorUiAlias ?? '',
    propertyEditorSchemaAlias: dataType.editorAlias,
    config: dataType.values,
    typeArgs: { variesByCulture: type.variesByCulture && model.variesByCulture, variesBySegment: false },
  }));
  return builder
    .create(definitions, { entityType: 'block', entityUnique: UmbId.new(), entityTypeUnique: type.unique })
    .finally(() => builder.destroy());
}
