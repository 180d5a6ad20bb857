// The addresses of pages and media. Without a hostname of its own, only the default language has any.
import type { Site, SiteNode } from '../../site/site.ts';
import { languageName } from '../languages.ts';
import { slug } from '../names.ts';
import { get, type Route, type ServerState } from '../route.ts';
import { fileOf } from '../uploads.ts';
import type { Domains } from './settings.ts';
import { liveCultures, type Culture } from './states.ts';

/** The first root is `/`, and no root is part of its descendants' addresses. */
export function pathOfPage(site: Site, node: SiteNode): string {
  const steps = node.parent || node === site.siblingsOf(node)[0] ? site.pathOf(node).slice(1) : [node];
  return fileOf(node) ?? `/${steps.map(({ name }) => `${slug(name)}/`).join('')}`;
}

const domainsOf = (site: Site, node: SiteNode): Domains['domains'] =>
  site.pathOf(node).flatMap(({ fields }) => (fields.domains as Domains | undefined)?.domains ?? []);

function whyNoUrl({ site, settings }: ServerState, node: SiteNode, culture: Culture): string | null {
  const hasDomain = domainsOf(site, node).some(({ isoCode }) => isoCode === culture);
  if (!culture || culture === settings.languages[0] || hasDomain) return null;
  return `This document is published in '${languageName(culture)}' but has no URL because it is not the default language and no hostname is assigned for it`;
}

/** The header by which the server has the backoffice show warnings after a publish that succeeded. */
export function urlWarnings(server: ServerState, node: SiteNode): Record<string, string> {
  const cultures = node.kind === 'document' ? liveCultures(node) : [];
  const messages = cultures
    .flatMap((culture) => whyNoUrl(server, node, culture) ?? [])
    .map((why) => `The document does not have a URL. ${why}. More details can be found under "Info".`);
  if (cultures.length > 1 && domainsOf(server.site, node).length === 0) {
    messages.unshift(
      'Domains are not configured for multilingual site, please contact an administrator, see log for more information',
    );
  }
  const warnings = messages.map((message) => ({ message, category: 'Content published', type: 'Warning' }));
  return warnings.length > 0 ? { 'Umb-Notifications': JSON.stringify(warnings) } : {};
}

function urlsOfPage(server: ServerState, node: SiteNode): object[] {
  return liveCultures(node).map((culture) => {
    const message = whyNoUrl(server, node, culture);
    return {
      message,
      provider: 'umbDocumentUrlProvider',
      isExternal: false,
      culture: culture ?? server.settings.languages[0],
      url: message ? null : pathOfPage(server.site, node),
    };
  });
}

export const urlRoutes: Route[] = [
  get('(?<kind>document|media)/urls', ({ server, params, query, headers }) =>
    query
      .getAll('id')
      .flatMap((id) => server.site.find(params.kind, id) ?? [])
      .map((node) => {
        const file = fileOf(node);
        const ofMedia = file ? [{ culture: null, url: `http://${headers.host}${file}` }] : [];
        return { id: node.id, urlInfos: node.kind === 'media' ? ofMedia : urlsOfPage(server, node) };
      }),
  ),
];
