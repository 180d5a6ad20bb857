import type { Call } from '../../calls/call.ts';
import { Flow } from '../../calls/flow.ts';
import { perform } from '../../calls/perform.ts';
import { EarlyResult, refusal, type Result } from '../../calls/result.ts';
import { valueKey } from '../../drafts/fields.ts';
import type { ToolsetInputs } from '../../generated/engine.ts';
import type { Editor } from '../content/editor.ts';
import { requireOnTop } from '../content/workspace.ts';
import { permitAs, VALUE_TOOLS } from '../policy.ts';
import { uploadMedia } from './media.ts';
import { readFile, requireUploadable, sendFile } from './source.ts';

type Input = ToolsetInputs['umbraco_upload_property_file'];

interface Settings {
  fileExtensions?: string[];
  startNodeId?: string;
  filter?: string;
  multiple?: boolean;
}

const MEDIA_PICKER = 'Umbraco.MediaPicker3';
const CROPPER = 'Umbraco.ImageCropper';

/** All that could refuse the value is asked first, so that no file is sent in vain. */
export async function uploadPropertyFile(call: Call, editor: Editor, input: Input): Promise<Result> {
  const { alias } = input;
  const { place, person } = call.backoffice;
  requireOnTop(call, editor.workspace);
  const content = await editor.content(call, input);
  const accept = (value: unknown): { alias: string }[] =>
    call.ask('changeContent', { change: 'setValues', content, edit: { values: { [alias]: value } } }).writes;
  const [write] = accept(null);
  const property = content.types[0].properties.find((each) => each.alias === write.alias);
  if (!property || ![MEDIA_PICKER, CROPPER, 'Umbraco.UploadField'].includes(property.editor))
    throw refusal('invalid-input', `\`${alias}\` is no upload field, image cropper or media picker.`);
  const { fileExtensions, startNodeId, filter, multiple } = property.config as Settings;
  await requireUploadable(call, input, property.editor === CROPPER ? 'images' : fileExtensions);
  const stored = (content.values as { alias: string; value?: { mediaKey: string }[] }[]).find(
    (each) => valueKey(each) === valueKey(write),
  );
  const withPicked = (mediaKey: unknown): unknown[] => [...((multiple && stored?.value) || []), { mediaKey }];
  if (property.editor === MEDIA_PICKER) accept(withPicked(content.seed));

  const changes = [{ field: property.name, value: input.url ?? input.fileName }];
  call.describe = () => ({ action: 'Upload a file to', changes });
  await permitAs(call, VALUE_TOOLS, place);
  await call.spare(person.edits.lossesIn(editor.workspace, [valueKey(write)]), () => ({}));
  const set = (value: unknown): Promise<Result> =>
    editor.change(call, 'setValues', { values: { [alias]: value } }, input);

  if (property.editor === MEDIA_PICKER) {
    const { items } = call;
    const outcome = await uploadMedia(call, { ...input, parent: startNodeId }, filter?.split(',').filter(Boolean));
    if (!outcome.completed) return outcome;
    const [media] = call.items;
    call.items = items;
    // The media item exists by now, which the caller must hear whatever becomes of the value.
    const picked = await set(withPicked(media.unique)).catch((error: unknown) => {
      if (error instanceof EarlyResult) return error.result;
      throw error;
    });
    return { ...picked, media };
  }
  const file = await readFile(call, input);
  const flow = new Flow(call, { ...place, risk: 'write' });
  const outcome = await perform(call, flow, { start: () => flow.run(() => sendFile(call, file)) });
  if (outcome.isError || !flow.value) return outcome;
  // The editor shows `src` until the server replaces it.
  const value = { src: URL.createObjectURL(file), temporaryFileId: flow.value };
  return set(property.editor === CROPPER ? { ...value, crops: [] } : value);
}
