import { UmbVariantId } from '@umbraco-cms/backoffice/variant';
import type { Call } from '../../calls/call.ts';
import { nextCall, refusal, unlessEmpty, type Result } from '../../calls/result.ts';
import { plainFields } from '../../drafts/conflict.ts';
import { valueKey } from '../../drafts/fields.ts';
import type { Change, Content, Edit, Edited, Reading } from '../../generated/engine.ts';
import { toJson } from '../../umbraco/dump.ts';
import { current } from '../../umbraco/types.ts';
import { validationOf } from '../../umbraco/workspaces.ts';
import { canonical } from '../json.ts';
import { accessIn, accessInDocuments } from './access.ts';
import { rehearse } from './picks.ts';
import { emptyContent, Structure } from './structure.ts';
import { chooseVariant, requireOnTop, type ContentWorkspace, type WantedVariant } from './workspace.ts';

interface Shown {
  alias: string;
  value: unknown;
}

function survives(value: unknown): boolean {
  const json = JSON.stringify({ content: { values: [{ value }] } });
  return toJson(JSON.parse(json)) === json;
}

const editors = new WeakMap<ContentWorkspace, Editor>();

/** Reads and writes the values of one content workspace. */
export class Editor {
  readonly workspace: ContentWorkspace;
  readonly structure = new Structure();
  /** By item. Umbraco does not count a culture as changed when only its values in a shared block property are. */
  readonly #editedCultures = new Map<unknown, Set<string>>();

  private constructor(workspace: ContentWorkspace) {
    this.workspace = workspace;
  }

  static of(workspace: ContentWorkspace): Editor {
    const editor = editors.get(workspace) ?? new Editor(workspace);
    editors.set(workspace, editor);
    return editor;
  }

  get editedCultures(): Set<string> {
    const unique = this.workspace.getUnique?.();
    if (!this.workspace.getHasUnpersistedChanges?.()) this.#editedCultures.clear();
    const cultures = this.#editedCultures.get(unique) ?? new Set();
    this.#editedCultures.set(unique, cultures);
    return cultures;
  }

  /** Whether some property has block types, going by the data types that the workspace has loaded. */
  get takesBlocks(): boolean {
    const { structure } = this.workspace;
    const uniques = structure
      .getContentTypes()
      .flatMap(({ properties }) => properties.map(({ dataType }) => dataType.unique));
    // Where the workspace does not keep its data types, any property may.
    return uniques.some((unique) => {
      const dataType = current(structure.contentTypeDataTypeDetailOf?.(unique));
      return (
        dataType?.values.some(({ alias, value }) => alias === 'blocks' && Array.isArray(value) && value.length > 0) ??
        true
      );
    });
  }

  /** The item as the engine takes it. */
  async content(call: Call, wanted?: WantedVariant): Promise<Content> {
    const { workspace, structure } = this;
    const { backoffice } = call;
    const variant = chooseVariant(call, workspace, wanted);
    structure.know(workspace.structure.getContentTypes());
    const types = await structure.types(
      call,
      workspace.structure.getOwnerContentType()?.unique ?? '',
      accessIn(backoffice, workspace, variant),
      workspace.getEntityType() === 'document' ? accessInDocuments(backoffice) : () => 'write',
    );
    return {
      ...emptyContent(backoffice, types),
      values: this.#values,
      culture: variant.culture ?? undefined,
      segment: variant.segment ?? undefined,
    };
  }

  /** As the server would be sent them. */
  get #values(): unknown[] {
    return JSON.parse(JSON.stringify(this.workspace.getValues() ?? [])) as unknown[];
  }

  async read(call: Call, reading: Reading, wanted: WantedVariant & { alias?: string }): Promise<Result> {
    return call.ask('readContent', { reading, content: await this.content(call, wanted), alias: wanted.alias });
  }

  variants(): Result[] {
    return (this.workspace.getVariants() ?? []).map(({ culture, segment, name, state }) => ({
      ...(culture && { culture }),
      ...(segment && { segment }),
      name,
      ...(state && { state }),
    }));
  }

  async state(call: Call, wanted?: WantedVariant): Promise<Result> {
    const { workspace } = this;
    const content = await this.content(call, wanted);
    return {
      entityType: workspace.getEntityType(),
      unique: workspace.getUnique?.(),
      contentType: content.types.at(0)?.alias,
      ...(workspace.getIsNew?.() && { isNew: true }),
      hasUnsavedChanges: Boolean(workspace.getHasUnpersistedChanges?.()),
      culture: content.culture,
      segment: content.segment,
      variants: this.variants(),
      ...call.ask('readContent', { reading: 'properties', content }),
      ...unlessEmpty('validation', validationOf(call.backoffice, workspace)),
    };
  }

  /** Makes an edit that the engine accepts, and reads it back once the property editors have had their say. */
  async change(call: Call, change: Change, edit: Edit, wanted?: WantedVariant): Promise<Result> {
    const { workspace } = this;
    requireOnTop(call, workspace);
    const structured = await this.content(call, wanted);
    const { named } = await rehearse(call, change, structured, edit);
    await call.proceed();
    requireOnTop(call, workspace);
    const content = { ...structured, named, values: this.#values };
    const { writes, key } = call.ask('changeContent', { change, content, edit });
    const { edits, presence } = call.backoffice.person;
    const overwritten = this.#overwritten(call, writes);
    await call.spare(edits.lossesIn(workspace, overwritten), () => ({}));
    const before = writes.map((write) => ({
      ...write,
      value: workspace.getPropertyValue(write.alias, UmbVariantId.Create(write)),
    }));
    // The engine is given a value only so deep, and as valid Unicode. It would write back what it was given.
    const altered = [...before, ...writes].find(({ value }) => !survives(value));
    if (altered) {
      throw refusal(
        'failed',
        `\`${altered.alias}\` is nested too deeply or holds broken text, so it is left as it is.`,
      );
    }
    const edited = this.editedCultures;
    const since = performance.now();
    edits.release(workspace, overwritten);
    await this.#write(call, writes);
    call.requireTarget();
    const isRetyped = presence.actedSince(since) && !call.invocation.isPersons;

    const read = (values: unknown[]): Shown[] =>
      (
        call.ask('readContent', { reading: 'properties', content: { ...content, values } }).properties as Shown[]
      ).filter(({ alias }) => writes.some((write) => write.alias === alias));
    const expected = read(writes);
    // The rich text editor of 17 puts a block that is new to it at its cursor, over the markup that came with the block.
    if (canonical(read(this.#values)) !== canonical(expected) && !isRetyped) await this.#write(call, writes);
    const actual = read(this.#values);
    // The rich text editor tidies markup.
    const differing = (ignored?: string): Shown[] =>
      actual.filter(({ value }, index) => canonical(value, ignored) !== canonical(expected[index].value, ignored));
    const lost = differing('markup').at(0);
    if (lost && isRetyped)
      throw refusal('busy', `The person changed \`${lost.alias}\` as it was being set. It is left as they have it.`);
    if (lost) {
      await this.#write(call, before);
      const error = `\`${lost.alias}\` did not keep what was written, and read back as ${canonical(lost.value)}. All was put back.`;
      throw refusal('failed', error, nextCall('umbraco_get_property_value_shape', { alias: lost.alias }));
    }
    if (content.culture && (change !== 'setValues' || writes.some(({ culture }) => culture)))
      edited.add(content.culture);
    return {
      completed: true,
      key,
      set: writes.map(({ alias, culture, segment }) => ({
        alias,
        ...(culture && { culture }),
        ...(segment && { segment }),
      })),
      ...unlessEmpty(
        'adjusted',
        differing().map(({ alias, value }) => ({ alias, value })),
      ),
      hasUnsavedChanges: workspace.getHasUnpersistedChanges?.(),
    };
  }

  /** The fields in which these writes would undo something that the person has entered. */
  #overwritten(call: Call, writes: Edited['writes']): string[] {
    const { _data: store } = this.workspace;
    const theirs = call.backoffice.person.edits.keysIn(this.workspace);
    const [stored, current] = [plainFields(store.getPersisted()), plainFields(store.getCurrent())];
    const loses = (key: string, next: unknown): boolean =>
      theirs.includes(key) && call.ask('losesEdits', { stored: stored[key], current: current[key], next });
    return writes.filter((write) => loses(valueKey(write), write.value)).map(valueKey);
  }

  #write(call: Call, writes: Edited['writes']): Promise<void> {
    return call.backoffice.person.edits.byAgent(async () => {
      for (const write of writes) {
        call.requireTarget();
        await this.workspace.setPropertyValue(write.alias, write.value ?? undefined, UmbVariantId.Create(write));
      }
      await call.settle();
    });
  }
}
