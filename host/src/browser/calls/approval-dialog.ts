import type { Result } from './result.ts';

const STYLE = `
  dialog { border: 0; border-radius: 6px; padding: 24px; max-width: 32rem; font: inherit; box-shadow: 0 8px 32px #0006; }
  dialog::backdrop { background: #0008; }
  h2 { margin-top: 0; }
  dl { display: grid; grid-template-columns: auto 1fr; gap: 4px 16px; overflow-wrap: anywhere; }
  dt { font-weight: bold; }
  dd { margin: 0; }
  footer { display: flex; justify-content: end; gap: 8px; }
  button { font: inherit; padding: 8px 16px; }`;

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Asks the person. The dialog is none of Umbraco's modals, and it ignores every click that a script makes. */
export function askPerson(details: Result): Promise<boolean> {
  const rows = Object.entries(details)
    .filter(([, value]) => value !== undefined && value !== null)
    .flatMap(([key, value]) => [
      create('dt', key),
      create('dd', typeof value === 'string' ? value : JSON.stringify(value)),
    ]);
  const [decline, allow] = [create('button', 'Decline'), create('button', 'Allow')];
  const dialog = create(
    'dialog',
    create('h2', 'An agent asks to do this as you'),
    create('dl', ...rows),
    create('footer', decline, allow),
  );
  dialog.ariaLabel = 'Approval';

  const host = document.createElement('backoffice-navigator-approval');
  host.setAttribute('data-webmcp-ignore', '');
  host.attachShadow({ mode: 'open' }).append(create('style', STYLE), dialog);
  document.body.append(host);
  dialog.showModal();

  return new Promise<boolean>((resolve) => {
    allow.addEventListener('click', (event) => event.isTrusted && resolve(true));
    decline.addEventListener('click', (event) => event.isTrusted && resolve(false));
    dialog.addEventListener('close', () => resolve(false));
  }).finally(() => host.remove());
}
