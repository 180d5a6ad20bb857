// Sets a picker to what its dialog would let a person choose.
import { UmbChangeEvent } from '@umbraco-cms/backoffice/event';
import { UmbId } from '@umbraco-cms/backoffice/id';
import { UmbMediaTypeStructureRepository } from '@umbraco-cms/backoffice/media-type';
import type { UmbPickerInputContext } from '@umbraco-cms/backoffice/picker-input';
import type { Call } from '../../calls/call.ts';
import { refusal } from '../../calls/result.ts';
import { uniqueByName } from '../../search/by-name.ts';
import { contextAt } from '../../umbraco/dom.ts';
import { getItems } from '../../umbraco/server.ts';
import { learnTreeRoots, nameOf, Tree } from '../../umbraco/trees.ts';
import { isRecord } from '../json.ts';
import { extensionsFor, isRichMedia, mostIn, pickedIn, PROPERTY_EDITOR, type Picked, type Picker } from './pickers.ts';

type Typed = Partial<Record<'documentType' | 'mediaType' | 'memberType', { id: string }>> & { isElement?: boolean };

/** A tree also says what lies outside the user's start nodes. */
async function isInReach(call: Call, { picks, element }: Picker, unique: string): Promise<boolean> {
  if (picks !== 'document' && picks !== 'media') return true;
  await learnTreeRoots(call, picks);
  const tree = new Tree(call, call.ask('tree', { alias: picks === 'media' ? 'Umb.Tree.Media' : 'Umb.Tree.Document' }));
  const start = element.startNode?.unique;
  const entity = { entityType: picks, unique };
  const [row, above] = await Promise.all([tree.find(entity), start ? tree.ancestors(entity) : []]);
  return Boolean(row && !row.noAccess && (!start || above.some((each) => each.unique === start)));
}

async function isOfItsKind(call: Call, { element }: Picker, item: Typed): Promise<boolean> {
  const { allowedContentTypeIds: allowed, folderFilter, documentTypesOnly, elementTypesOnly } = element;
  const type = (item.documentType ?? item.mediaType ?? item.memberType)?.id ?? '';
  if ((allowed?.length && !allowed.includes(type)) || (item.isElement ? documentTypesOnly : elementTypesOnly))
    return false;
  if (!folderFilter?.endsWith('Only')) return true;
  const types = new UmbMediaTypeStructureRepository(call.backoffice.element);
  call.defer(() => types.destroy());
  const folders = await call.wait(types.requestMediaTypesOfFolders());
  return folders.some(({ unique }) => unique === type) === (folderFilter === 'foldersOnly');
}

/** What is picked already may stay, whatever the picker would offer now. */
async function lookUp(call: Call, picker: Picker, wanted: string, picked: Picked[]): Promise<Picked> {
  const { picks, label, element } = picker;
  const extensions = extensionsFor(call.backoffice, picker);
  if (extensions) return extensions[choose(call, picks.replace('-', ' '), wanted, extensions)];
  const known = picked.find(({ unique }) => unique === wanted);
  if (known) return known;

  const unique = await uniqueByName(call, picks, wanted, { under: element.startNode?.unique });
  const [item] = await call.wait(getItems(picks, [unique]));
  if (!item) throw refusal('not-found', `There is no \`${picks}\` \`${wanted}\`.`);
  const found = { unique: item.id ?? unique, name: nameOf(call.backoffice, item) };
  const isOffered = async (): Promise<boolean> =>
    !item.isTrashed && (await isOfItsKind(call, picker, item as Typed)) && isInReach(call, picker, found.unique);
  if (picked.some((each) => each.unique === found.unique) || (await isOffered())) return found;
  call.checkServer();
  throw refusal('disabled', `The field \`${label}\` does not let \`${wanted}\` be picked.`);
}

const choose = (call: Call, what: string, wanted: string, among: Picked[]): number =>
  call.ask('choose', { what, wanted, choices: among.map(({ unique, name }) => ({ id: unique, label: name ?? '' })) });

/** What the picker will hold once it has been given `value`. It is refused if a person could not pick that. */
export async function acceptedPicks(call: Call, picker: Picker, value: unknown): Promise<Picked[]> {
  const refuse = (words: string): Error => refusal('invalid-input', `The field \`${picker.label}\` ${words}.`);
  if (picker.isLocked) throw refusal('disabled', `The field \`${picker.label}\` is read-only.`);
  const { add, remove, ...others } = isRecord(value) ? value : { add: value, remove: [] };
  const [added, removed] = [add, remove].map((given) => [given ?? []].flat());
  if (Object.keys(others).length > 0 || [...added, ...removed].some((each) => typeof each !== 'string'))
    throw refuse('takes a list of names, paths or uniques, or `{add, remove}` with such lists');

  const picked = pickedIn(call.backoffice, picker);
  const gone = (removed as string[]).map((wanted) => picked[choose(call, 'picked item', wanted, picked)]);
  const kept = isRecord(value) ? picked.filter((each) => !gone.includes(each)) : [];
  const found = await Promise.all((added as string[]).map((wanted) => lookUp(call, picker, wanted, picked)));
  const picks = [...new Map([...kept, ...found].map((each) => [each.unique, each])).values()];
  if (picks.length > mostIn(picker)) throw refuse(`takes ${mostIn(picker)} at most`);
  if (picks.length === 0 && picker.picks === PROPERTY_EDITOR) throw refuse('cannot be empty');
  return picks;
}

/** Does what the picker does when its dialog is submitted. */
export function pick(picker: Picker, picks: Picked[]): void {
  const { element } = picker;
  const uniques = picks.map(({ unique }) => unique);
  if (picker.picks === PROPERTY_EDITOR) {
    const workspace = contextAt<{ setPropertyEditorUiAlias(alias: string): void }>(element, 'UmbWorkspaceContext');
    return workspace?.setPropertyEditorUiAlias(uniques[0]);
  }
  if (isRichMedia(picker)) {
    // What stays keeps its crops.
    const entries = (element.value ?? []) as { mediaKey: string }[];
    const blank = { mediaTypeAlias: '', crops: [], focalPoint: null };
    element.value = uniques.map(
      (mediaKey) => entries.find((each) => each.mediaKey === mediaKey) ?? { key: UmbId.new(), mediaKey, ...blank },
    );
  } else {
    contextAt<UmbPickerInputContext>(element, 'UmbPickerInputContext')?.setSelection(uniques);
  }
  element.dispatchEvent(new UmbChangeEvent());
}
