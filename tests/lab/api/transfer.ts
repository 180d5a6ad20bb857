// Exporting and importing types and dictionary items as .udt files. Only an item's id and name travel.
import { permitted } from './access.ts';
import { refuse } from './refusals.ts';
import { ID, route, type Route } from './route.ts';
import { createNode } from './writes.ts';

const KIND = '(?<kind>dictionary|(?:document|media|member)-type)';

export function udt(kind: string, id: string, name: string): string {
  if (kind === 'dictionary') return `<DictionaryItem Key="${id}" Name="${name}" />`;
  const tag = kind.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  return `<${tag}><Info><Key>${id}</Key><Name>${name}</Name><Alias>${name}</Alias><Icon>icon-box</Icon></Info></${tag}>`;
}

type Import = Partial<Record<'file' | 'temporaryFile' | 'parent', { id: string }>>;

export const transferRoutes: Route[] = [
  route('GET', `${KIND}/${ID}/export`, (request) => {
    const { kind, id, name } = permitted(request, 'Read');
    return { headers: { 'Content-Type': 'application/octet-stream' }, text: udt(kind, id, name) };
  }),
  route<Import>('POST', `${KIND}/import`, ({ server: { site }, params, body }) => {
    const upload =
      site.temporaryFiles.get((body.file ?? body.temporaryFile)?.id ?? '') ?? refuse('NotFound:temporary-file');
    const read = (field: string): string | undefined =>
      new RegExp(`${field}(?:="|>)([^"<]+)`).exec(String(upload.bytes))?.[1];
    return createNode(site, params.kind, { id: read('Key'), name: read('Name'), parent: body.parent });
  }),
];
