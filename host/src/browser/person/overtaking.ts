import { currentHref } from '../umbraco/hrefs.ts';

/**
 * Call this right after setting out for `href`. What it gives says whether somebody has gone elsewhere since: a link
 * pushes an address, whereas Umbraco's redirects replace one.
 */
export function watchOvertaking(href: string, signal: AbortSignal): () => boolean {
  let isOvertaken = false;
  for (const type of ['pushstate', 'popstate']) window.addEventListener(type, () => (isOvertaken = true), { signal });

  // The page that they have left may still redirect to its first view, which would undo their click.
  const keepTheirs = (event: WindowEventMap['willchangestate']): void => {
    const { url, eventName } = event.detail;
    const isReturning = eventName === 'replacestate' && String(url).includes(href) && !currentHref().startsWith(href);
    if (isOvertaken && isReturning) event.preventDefault();
  };
  window.addEventListener('willchangestate', keepTheirs, { signal });
  return () => isOvertaken;
}
