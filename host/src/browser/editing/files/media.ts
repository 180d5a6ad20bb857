// A media item from a file, by the steps of the Media section's drop zone, which cannot be told a name or a type.
import { UmbRequestReloadChildrenOfEntityEvent } from '@umbraco-cms/backoffice/entity-action';
import { UmbId } from '@umbraco-cms/backoffice/id';
import { UmbMediaDetailRepository } from '@umbraco-cms/backoffice/media';
import { UmbMediaTypeStructureRepository } from '@umbraco-cms/backoffice/media-type';
import type { Call } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { messageOf, refusal, type Result } from '../../calls/result.ts';
import type { ToolsetInputs } from '../../generated/engine.ts';
import { uniqueByName } from '../../search/by-name.ts';
import { contextAt } from '../../umbraco/dom.ts';
import { nameOf } from '../../umbraco/trees.ts';
import { permitVerb } from '../content/save.ts';
import { permitAs } from '../policy.ts';
import { extensionOf, readFile, requireUploadable, sendFile } from './source.ts';

type Input = ToolsetInputs['umbraco_upload_media'];

/** Where media is, as policy wants it. */
export const MEDIA = { entityType: 'media', section: 'Umb.Section.Media' };

/** The type that the folder allows and that takes the file. One made for its extension goes before one for any. */
async function typeFor(
  call: Call,
  input: Input,
  parent: [string | null, string | null],
  among: string[],
): Promise<string> {
  const types = new UmbMediaTypeStructureRepository(call.backoffice.element);
  call.defer(() => types.destroy());
  const fileExtension = extensionOf(input.fileName);
  // Before 18 there is only the first page.
  const request = 'requestAllAllowedChildrenOf' in types ? 'requestAllAllowedChildrenOf' : 'requestAllowedChildrenOf';
  const [allowed, taking] = await call.wait(
    Promise.all([types[request](...parent), types.requestMediaTypesOf({ fileExtension })]),
  );
  call.checkServer();
  const isAllowed = (unique: string | null): boolean =>
    Boolean(allowed.data?.items.some((each) => each.unique === unique)) &&
    (among.length === 0 || among.includes(unique ?? ''));
  const fitting = taking.filter(({ unique }) => isAllowed(unique));
  const choices = fitting.map(({ unique, name }) => ({ id: unique ?? '', label: name }));
  if (input.mediaType)
    return choices[call.ask('choose', { what: 'media type for this file', wanted: input.mediaType, choices })].id;
  const specific = fitting.filter(({ matchedFileExtension }) => matchedFileExtension);
  const best = specific.length > 0 ? specific : fitting;
  if (best.length === 1) return best[0].unique ?? '';
  if (best.length === 0)
    throw refusal('disabled', `No media type that takes a \`.${fileExtension}\` file is allowed there.`);
  const names = best.map(({ name }) => name).join(', ');
  throw refusal(
    'ambiguous',
    `Several media types take the file: ${names}. Give \`umbraco_upload_media\` a \`mediaType\`.`,
  );
}

/** `among` are the only types that may be chosen, if there are any. */
export async function uploadMedia(call: Call, input: Input, among: string[] = []): Promise<Result> {
  const { backoffice } = call;
  const repository = new UmbMediaDetailRepository(backoffice.element);
  call.defer(() => repository.destroy());
  await requireUploadable(call, input);
  const parentUnique = input.parent ? await uniqueByName(call, 'media', input.parent) : null;
  const folder = parentUnique ? (await call.wait(repository.requestByUnique(parentUnique))).data : undefined;
  call.checkServer();
  if (parentUnique && (!folder || folder.isTrashed))
    throw refusal('not-found', `There is no media folder \`${input.parent}\` that this user can see.`);
  const type = await typeFor(call, input, [folder?.mediaType.unique ?? null, parentUnique], among);

  const name = input.name?.trim() || input.fileName.replace(/(?<=.)\.[^.]+$/, '');
  const changes = Object.entries({ File: input.url ?? input.fileName, Folder: folder && nameOf(backoffice, folder) });
  call.describe = () => ({
    action: 'Upload',
    name,
    changes: changes.flatMap(([field, value]) => (value ? { field, value } : [])),
  });
  await permitAs(call, ['umbraco_upload_media'], MEDIA);
  for (const attempt of call.ask('creators', 'media')) await call.permit(attempt);
  await permitVerb(call, 'Save', { ...MEDIA, action: 'Umb.WorkspaceAction.Media.Save' });

  const file = await readFile(call, input);
  const unique = UmbId.new();
  const create = async (): Promise<string> => {
    const variant = { culture: null, segment: null };
    const { data: scaffold, error: unmade } = await repository.createScaffold({
      unique,
      mediaType: { unique: type, collection: null },
      variants: [{ ...variant, name }],
      values: [
        { ...variant, editorAlias: '', alias: 'umbracoFile', value: { temporaryFileId: await sendFile(call, file) } },
      ],
    });
    if (!scaffold) throw new Error(messageOf(unmade));
    const { data, error } = await repository.create(scaffold, parentUnique);
    if (!data) throw new Error(messageOf(error));
    const parent = { entityType: parentUnique ? 'media' : 'media-root', unique: parentUnique };
    contextAt<EventTarget>(backoffice.element, 'UmbActionEventContext')?.dispatchEvent(
      new UmbRequestReloadChildrenOfEntityEvent(parent),
    );
    return nameOf(backoffice, data);
  };
  const flow = new Flow(call, { ...MEDIA, action: 'Umb.EntityAction.Media.Create' });
  const outcome = await perform(call, flow, { start: () => flow.run(create) });
  // The server gives a name that a sibling has a number.
  if (typeof flow.value === 'string') call.items = [{ entityType: 'media', unique, name: flow.value }];
  if (!flow.value) return { ...outcome, ...(outcome.uncertain ? { unique } : {}) };
  // An open modal is none of its business.
  return { ...outcome, ...(!outcome.isError && { completed: true, saved: true }) };
}
