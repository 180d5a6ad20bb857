// A file is uploaded as a temporary one, which an item's value then names and so uses up.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { asDate } from '../site/history.ts';
import type { Site, SiteNode, Upload } from '../site/site.ts';
import { fieldsOf, propertiesOf } from './fields.ts';
import { slug } from './names.ts';
import { page } from './paging.ts';
import { refuse } from './refusals.ts';
import { created, get, ID, route, write, type Route, type ServerState } from './route.ts';

const IMAGES = ['jpeg', 'jpg', 'gif', 'bmp', 'png', 'tiff', 'tif', 'webp'];
const DISALLOWED = ['ashx', 'aspx', 'ascx', 'config', 'cshtml', 'vbhtml', 'asmx', 'air', 'axd', 'xamlx'];
const DAY = 24 * 60 * 60 * 1000;

interface FileValue {
  src?: string;
  temporaryFileId?: string;
}

const extensionOf = (name: string): string => path.extname(name).slice(1).toLowerCase();

export function missingUpload(value: unknown, _config: object, { site }: ServerState): string | undefined {
  const { temporaryFileId: id } = value as FileValue;
  return id && !site.temporaryFiles.has(id) ? `No temporary file was found for the key: ${id}` : undefined;
}

export function storeUpload(value: unknown, { site }: ServerState): FileValue | null {
  const { src, temporaryFileId = '' } = value as FileValue;
  const upload = site.temporaryFiles.get(temporaryFileId);
  if (!upload) return src ? { src } : null;
  const stored = `/media/${randomBytes(4).toString('hex')}/${slug(path.parse(upload.name).name)}.${extensionOf(upload.name)}`;
  site.temporaryFiles.delete(temporaryFileId);
  site.mediaFiles.set(stored, upload.bytes);
  return { src: stored };
}

export const fileOf = ({ values }: SiteNode): string | undefined =>
  (values.find(({ alias }) => alias === 'umbracoFile')?.value as FileValue | undefined)?.src;

/** Fills in the labels that tell of a media item's file. */
export function describeFile(site: Site, node: SiteNode): void {
  const file = fileOf(node) ?? '';
  const bytes = site.mediaFiles.get(file);
  if (!bytes) return;
  const labels = { umbracoExtension: extensionOf(file), umbracoBytes: String(bytes.length) };
  node.values = [
    ...node.values.filter(({ alias }) => !(alias in labels)),
    ...Object.entries(labels).map(([alias, value]) => ({ alias, culture: null, segment: null, value })),
  ];
}

/** The media types that are made for the extension, else those that take any file. */
function typesForFile(site: Site, extension: string): object[] {
  const withEditor = (editorAlias: string): SiteNode[] =>
    site
      .ofKind('media-type')
      .filter(({ id }) =>
        propertiesOf(site, id).some((each) => each.alias === 'umbracoFile' && each.editorAlias === editorAlias),
      );
  const matchedFileExtension = IMAGES.includes(extension);
  return withEditor(matchedFileExtension ? 'Umbraco.ImageCropper' : 'Umbraco.UploadField').map((type) => ({
    id: type.id,
    name: type.name,
    icon: fieldsOf(site, type).icon,
    flags: [],
    matchedFileExtension,
  }));
}

export const uploadRoutes: Route[] = [
  get('temporary-file/configuration', () => ({
    imageFileTypes: IMAGES,
    disallowedUploadedFilesExtensions: DISALLOWED,
    allowedUploadedFileExtensions: [],
    maxFileSize: null,
  })),
  route<{ Id: string; File: Upload }>('POST', 'temporary-file', ({ server, body }) => {
    if (DISALLOWED.includes(extensionOf(body.File.name))) refuse('FileExtensionNotAllowed');
    server.site.temporaryFiles.set(body.Id, body.File);
    return created('temporary-file', body.Id);
  }),
  get(`temporary-file/${ID}`, ({ server, params: { id } }) => {
    const { name } = server.site.temporaryFiles.get(id) ?? refuse('NotFound:temporary-file');
    return { id, fileName: name, availableUntil: asDate(Date.now() + DAY) };
  }),
  write('DELETE', `temporary-file/${ID}`, ({ server, params }) => server.site.temporaryFiles.delete(params.id)),
  get('item/media-type/allowed', ({ server, query }) =>
    page(typesForFile(server.site, query.get('fileExtension') ?? ''), query),
  ),
];
