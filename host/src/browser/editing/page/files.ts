// The file that an Import dialog asks for. Other file fields are left out: they make media, which policy may deny.
import { refusal } from '../../calls/result.ts';
import { lineage } from '../../umbraco/dom.ts';
import { isRecord } from '../json.ts';

export const isFileToImport = (element: HTMLInputElement): boolean =>
  element.type === 'file' &&
  lineage(element).some((above: Element & { modalContext?: { alias?: unknown } }) =>
    String(above.modalContext?.alias).endsWith('.Import'),
  );

/** Umbraco ignores a file of another kind, and does not say so. */
export function fileFrom({ accept }: HTMLInputElement, value: unknown): File {
  const { name, text } = isRecord(value) ? value : {};
  if (typeof name !== 'string' || typeof text !== 'string')
    throw refusal('invalid-input', 'A file field takes `{name, text}`.');
  const endings = accept.toLowerCase().match(/\.\w+/g);
  if (endings && !endings.some((ending) => name.toLowerCase().endsWith(ending))) {
    throw refusal('invalid-input', `The file's name must end in ${endings.join(' or ')}.`);
  }
  return new File([text], name);
}

/** Does what picking the file in the browser's dialog does. */
export function choose(element: HTMLInputElement, file: File): void {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  element.files = transfer.files;
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}
