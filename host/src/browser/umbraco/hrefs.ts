import { nextCall, refusal } from '../calls/result.ts';

const basePath = (): string => new URL('.', document.baseURI).pathname;

/** The address that the router shows, relative to the backoffice. The header's highlighted section can be wrong. */
export const currentHref = (): string => location.pathname.slice(basePath().length) + location.search;

/** Whether the address is that of an item which has yet to be saved. */
export const isCreating = (): boolean => location.pathname.includes('/create/');

/** The path to push for an href. A relative one would make Umbraco ask about unsaved changes within one entity. */
export const pathOf = (href: string): string => basePath() + href;

/** Turns a URL, a path or an href into an href, and refuses all that is not a page of this backoffice. */
export function toHref(address: string): string {
  const relative = address.replace(/^\/(?=section\/)/, '');
  const url = URL.canParse(relative, document.baseURI) ? new URL(relative, document.baseURI) : undefined;
  const path = url?.origin === location.origin ? `${url.pathname}/` : '';
  if (!url || !(path.startsWith(`${basePath()}section/`) || path.replace(/\/+$/, '/') === basePath())) {
    const error = `\`${address}\` is not a page of this backoffice, whose paths start with \`section/\`.`;
    throw refusal('outside-backoffice', error, nextCall('umbraco_list_sections'));
  }
  return url.pathname.slice(basePath().length) + url.search;
}
