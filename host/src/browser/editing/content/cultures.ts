// What a call that creates or updates a document gives each culture.
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import type { Content, ToolsetInputs } from '../../generated/engine.ts';
import { isRecord } from '../json.ts';
import type { Editor } from './editor.ts';
import { setName } from './name.ts';
import { rehearse } from './picks.ts';
import { languagesOf } from './structure.ts';

type Input = Omit<ToolsetInputs['umbraco_update_document'], 'documentKey'>;

interface Draft {
  name?: string;
  values: Record<string, unknown>;
  blocks: NonNullable<Input['blocks']>;
}

/** By culture, of which a type that does not vary has none. */
export type Drafts = Map<string | undefined, Draft>;

export function draftsOf(call: Call, input: Input, variesByCulture: boolean): Drafts {
  const drafts: Drafts = new Map();
  const languages = languagesOf(call.backoffice);
  const choices = languages.map(({ unique, name }) => ({ id: unique, label: name }));
  const draftIn = (wanted = call.backoffice.culture): Draft => {
    const culture = variesByCulture
      ? languages[call.ask('choose', { what: 'culture', wanted: String(wanted), choices })].unique
      : undefined;
    if (!drafts.has(culture)) drafts.set(culture, { values: {}, blocks: [] });
    return drafts.get(culture) as Draft;
  };
  const byCulture = (name: 'names' | 'culturedValues'): [string, unknown][] => {
    const entries = Object.entries(input[name] ?? {});
    if (entries.length > 0 && !variesByCulture)
      throw refusal('invalid-input', `This type does not vary by culture, so it takes no \`${name}\`.`);
    return entries;
  };

  for (const [culture, name] of byCulture('names')) draftIn(culture).name = typeof name === 'string' ? name : '';
  if (input.name !== undefined) draftIn().name ??= input.name;
  const main = drafts.has(call.backoffice.culture) ? undefined : [...drafts.keys()].at(0);
  if (input.values) Object.assign(draftIn(main).values, input.values);
  for (const [culture, values] of byCulture('culturedValues')) {
    if (!isRecord(values))
      throw refusal('invalid-input', `\`culturedValues\` must give \`${culture}\` an object of values by alias.`);
    Object.assign(draftIn(culture).values, values);
  }
  for (const block of input.blocks ?? []) draftIn(block.culture ?? main).blocks.push(block);
  for (const culture of input.cultures ?? []) draftIn(culture);
  if (drafts.size === 0) draftIn();
  return drafts;
}

export const culturesOf = (drafts: Drafts): string[] => [...drafts.keys()].filter((each) => each !== undefined);

/** Refuses all that would be refused later. `heldName` is the name that a culture has already. */
export async function checkDrafts(
  call: Call,
  drafts: Drafts,
  contentIn: (culture?: string) => Content | Promise<Content>,
  heldName: (culture?: string) => string | undefined = () => undefined,
): Promise<void> {
  const shared = new Set<string>();
  for (const [culture, { name = heldName(culture), values, blocks }] of drafts) {
    if (!name?.trim())
      throw refusal('invalid-input', culture ? `Give \`names\` a name for \`${culture}\`.` : 'Give a `name`.');
    const content = await contentIn(culture);
    const { writes } = await rehearse(call, 'setValues', content, { values });
    for (const { alias } of writes.filter((write) => !write.culture)) {
      if (shared.has(alias)) throw refusal('invalid-input', `\`${alias}\` is shared by all cultures, so give it once.`);
      shared.add(alias);
    }
    for (const block of blocks) await rehearse(call, 'setBlock', content, block);
  }
}

/** Gives the values that their editors adjusted. */
export async function enterDrafts(call: Call, editor: Editor, drafts: Drafts): Promise<unknown[]> {
  const adjusted: unknown[] = [];
  for (const [culture, { name, values, blocks }] of drafts) {
    const variant = { culture, segment: '' };
    if (name !== undefined) await setName(call, editor.workspace, name, variant);
    call.items = call.items.map((item) => ({ ...item, name: item.name || name }));
    if (Object.keys(values).length > 0)
      adjusted.push((await editor.change(call, 'setValues', { values }, variant)).adjusted);
    for (const block of blocks) adjusted.push((await editor.change(call, 'setBlock', block, variant)).adjusted);
  }
  return adjusted.flat().filter(Boolean);
}
