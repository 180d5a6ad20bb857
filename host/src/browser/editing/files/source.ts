// The file that a call gives, and the temporary file that Umbraco makes of it.
import { UmbId } from '@umbraco-cms/backoffice/id';
import { TemporaryFileStatus, UmbTemporaryFileManager } from '@umbraco-cms/backoffice/temporary-file';
import type { Call } from '../../calls/call.ts';
import { messageOf, refusal } from '../../calls/result.ts';
import { getUploadSettings } from '../../umbraco/server.ts';

export interface Source {
  fileName: string;
  base64?: string;
  url?: string;
}

export const extensionOf = (fileName: string): string => /\.([^.]+)$/.exec(fileName)?.[1].toLowerCase() ?? '';

/** Refuses a call that gives no file, or one of a kind that the site or the property does not take. */
export async function requireUploadable(call: Call, source: Source, taken?: string[] | 'images'): Promise<void> {
  const { fileName, base64, url } = source;
  if (!base64 === !url) throw refusal('invalid-input', 'Give the file as either `base64` or `url`.');
  const extension = extensionOf(fileName);
  if (!extension || /[/\\]/.test(fileName))
    throw refusal('invalid-input', '`fileName` needs an extension and no folder, as in `photo.jpg`.');
  const settings = await call.wait(getUploadSettings());
  const has = (list: string[]): boolean => list.some((each) => each.toLowerCase().replace(/^\./, '') === extension);
  if (has(settings.disallowedUploadedFilesExtensions))
    throw refusal('invalid-input', `This site takes no \`.${extension}\` files.`);
  const lists = [settings.allowedUploadedFileExtensions, taken === 'images' ? settings.imageFileTypes : (taken ?? [])];
  const unmet = lists.find((list) => list.length > 0 && !has(list));
  if (unmet)
    throw refusal('invalid-input', `A \`.${extension}\` file is not taken here. These are: ${unmet.join(', ')}.`);
}

/** Call this only once policy has allowed the upload, since it may send a request anywhere. */
export async function readFile(call: Call, { fileName, base64, url }: Source): Promise<File> {
  // With the person's cookies, a call could copy what only they may read to a public address.
  const options = { credentials: 'omit', referrerPolicy: 'no-referrer', signal: call.givenUp } as const;
  const read = async (): Promise<Blob> => {
    if (base64) return new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const response = await fetch(url ?? '', options);
    if (!response.ok) throw new Error(`It answered ${response.status}.`);
    return response.blob();
  };
  const [blob, { maxFileSize }] = await call.wait(
    Promise.all([
      read().catch((error: unknown) => {
        if (base64) throw refusal('invalid-input', '`base64` is not valid base64. Give a `data:` address as `url`.');
        throw refusal('failed', `The page could not fetch \`url\`, whose server must allow that. ${messageOf(error)}`);
      }),
      getUploadSettings(),
    ]),
  );
  if (blob.size === 0) throw refusal('invalid-input', 'The file is empty.');
  if (maxFileSize && blob.size > maxFileSize * 1024)
    throw refusal('invalid-input', `The file has ${blob.size} bytes, and this site takes ${maxFileSize} KB at most.`);
  // A sign-in or error page, which a server gives with a 200 all the same.
  if (blob.type.startsWith('text/html') && !extensionOf(fileName).includes('htm'))
    throw refusal('failed', `\`url\` gave a web page, not a \`.${extensionOf(fileName)}\` file.`);
  return new File([blob], fileName, { type: blob.type });
}

/** Does what a drop zone does with a file, and gives the key by which a value then names it. */
export async function sendFile({ backoffice }: Call, file: File): Promise<string> {
  const manager = new UmbTemporaryFileManager(backoffice.element);
  const temporaryUnique = UmbId.new();
  const { status } = await manager.uploadOne({ file, temporaryUnique }).finally(() => manager.destroy());
  if (status !== TemporaryFileStatus.SUCCESS) throw new Error('Umbraco did not take the file.');
  return temporaryUnique;
}
