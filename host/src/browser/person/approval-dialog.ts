import { html, nothing, render } from '@umbraco-cms/backoffice/external/lit';
import type { Wording } from '../generated/engine.ts';

/** Umbraco's own dialog elements inside a native one, which is none of Umbraco's modals and so is out of every tool's reach. */
const STYLE = `
  dialog { border: 0; padding: 0; background: none; overflow: visible; font: inherit; color: var(--uui-color-text); outline: 0; }
  dialog::backdrop { background: #0008; }
  uui-dialog { min-width: min(24rem, 90vw); max-width: min(60ch, 90vw); overflow-wrap: anywhere; }
  .warning { font-weight: bold; color: var(--uui-color-danger-standalone); }
  details { color: var(--uui-color-text-alt); }
  pre { white-space: pre-wrap; max-height: 12rem; overflow: auto; }`;

export interface ApprovalDialog {
  /** False if they decline, and if it is closed. */
  answer: Promise<boolean>;
  close(): void;
}

/** Asks the person. The dialog ignores every click that a script makes, and opens with the focus on no button. */
export function askPerson({ headline, changes, warnings }: Wording, tool: string, input: object): ApprovalDialog {
  const host = document.createElement('backoffice-navigator-approval');
  host.setAttribute('data-webmcp-ignore', '');
  const root = host.attachShadow({ mode: 'open' });
  let decide: (isAllowed: boolean) => void;
  const answer = new Promise<boolean>((resolve) => (decide = resolve));
  const close = (isAllowed = false): void => {
    // Closing it gives the focus back.
    root.querySelector('dialog')?.close();
    host.remove();
    decide(isAllowed);
  };
  const onClick = (isAllowed: boolean) => (event: Event) => event.isTrusted && close(isAllowed);

  const color = warnings.length > 0 ? 'danger' : 'positive';
  const content = html`
    <dialog aria-label="Approval" tabindex="-1" @close=${() => close()}>
      <uui-dialog>
        <uui-dialog-layout headline=${headline}>
          <p>An agent asks to do this as you.</p>
          ${
            changes.length > 0
              ? html`<ul>
                  ${changes.map((change) => html`<li>${change}</li>`)}
                </ul>`
              : nothing
          }
          ${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
          <details>
            <summary>The agent's call</summary>
            <pre>${tool} ${JSON.stringify(input, null, 2)}</pre>
          </details>
          <uui-button slot="actions" label="Decline" @click=${onClick(false)}></uui-button>
          <uui-button slot="actions" label="Allow" look="primary" color=${color} @click=${onClick(true)}></uui-button>
        </uui-dialog-layout>
      </uui-dialog>
    </dialog>
  `;
  render(content, root);
  const styles = new CSSStyleSheet();
  styles.replaceSync(STYLE);
  root.adoptedStyleSheets = [styles];
  document.body.append(host);
  const dialog = root.querySelector('dialog');
  dialog?.showModal();
  dialog?.focus();
  return { answer, close: () => close() };
}
