// Hearing a page's errors. This needs nothing of Umbraco's, so it can begin before Umbraco does.
import { patch, type Undo } from '../activity/patch.ts';

export interface PageError {
  kind: 'uncaught-error' | 'console-error';
  message: string;
  stack?: string;
}

const MOST_TEXT = 1000;
/** Umbraco says this when a tree item that the host has mounted out of sight is taken down. */
const OF_STAGE = /^Context request was cancelled.*BACKOFFICE-NAVIGATOR-STAGE/;

/** As the browser's console would put it. Umbraco also rejects with problem details, and with nothing at all. */
export function wordsOf(thrown: unknown): string {
  try {
    if (thrown instanceof Error) return `${thrown.name === 'Error' ? '' : `${thrown.name}: `}${thrown.message}`;
    const json = typeof thrown === 'object' ? JSON.stringify(thrown) : undefined;
    return json ?? String(thrown);
  } catch {
    return '[object]';
  }
}

export const stackOf = (thrown: unknown): string | undefined => (thrown instanceof Error ? thrown.stack : undefined);

export const clipped = (text: string): string => text.slice(0, MOST_TEXT).toWellFormed();

export function hearUncaught(hear: (error: PageError) => void, signal?: AbortSignal): void {
  const tell = (thrown: unknown): void => {
    const message = clipped(wordsOf(thrown));
    if (!OF_STAGE.test(message)) hear({ kind: 'uncaught-error', message, stack: stackOf(thrown) });
  };
  // A resize that is put off to the next frame is announced as an error.
  const onError = ({ error, message }: ErrorEvent): unknown =>
    (error || !message.startsWith('ResizeObserver loop')) && tell(error ?? message);
  window.addEventListener('error', onError, { signal });
  window.addEventListener('unhandledrejection', ({ reason }) => tell(reason), { signal });
}

export function hearConsole(hear: (error: PageError) => void): Undo {
  return patch(console, 'error', (log) => (...parts: unknown[]) => {
    const stack = [...parts, new Error()].map(stackOf).join('\n');
    hear({ kind: 'console-error', message: clipped(parts.map(wordsOf).join(' ')), stack });
    log(...parts);
  });
}
