import { css, html, nothing, type TemplateResult } from '@umbraco-cms/backoffice/external/lit';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import type { Backoffice } from '../backoffice.ts';
import type { Entry, Journal } from './journal.ts';

/** Shows that an agent is acting and what it has done, and lets the person pause it. */
class AgentHeaderApp extends UmbLitElement {
  manifest?: { journal(): Journal };

  readonly #redraw = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.setAttribute('data-webmcp-ignore', '');
    this.manifest?.journal().addEventListener('change', this.#redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.manifest?.journal().removeEventListener('change', this.#redraw);
  }

  override render(): unknown {
    const journal = this.manifest?.journal();
    if (!journal) return nothing;
    const { isPaused, isActing, entries } = journal;
    const state = isPaused ? 'Agent paused' : isActing ? 'Agent acting' : 'Agent';
    const toggle = (event: Event): unknown => event.isTrusted && (journal.isPaused = !isPaused);
    return html`
      <uui-button id="state" look="primary" label=${state} popovertarget="calls" compact>
        <span class="light ${isPaused ? 'paused' : isActing ? 'acting' : ''}"></span>${state}
      </uui-button>
      <button id="pause" @click=${toggle}>${isPaused ? 'Resume' : 'Pause'}</button>
      <uui-popover-container id="calls" placement="bottom-end">
        <umb-popover-layout>
          <section>
            <h2>Recent calls</h2>
            ${
              entries.length > 0
                ? html`<ol>
                    ${entries.map(renderEntry)}
                  </ol>`
                : html`<p>No agent has called yet.</p>`
            }
          </section>
        </umb-popover-layout>
      </uui-popover-container>
    `;
  }

  static override styles = css`
    :host {
      display: flex;
      align-items: center;
      gap: var(--uui-size-space-2);
    }
    #state {
      --uui-button-background-color: transparent;
      white-space: nowrap;
      min-width: 8.5em;
    }
    #pause {
      font: inherit;
      color: var(--uui-color-header-contrast);
      background: none;
      border: 1px solid;
      border-radius: var(--uui-border-radius);
      padding: 2px 8px;
      cursor: pointer;
    }
    .light {
      display: inline-block;
      width: 8px;
      height: 8px;
      margin-right: 6px;
      border-radius: 50%;
      background: var(--uui-color-border-emphasis);
    }
    .acting {
      background: var(--uui-color-positive-emphasis);
    }
    .paused {
      background: var(--uui-color-warning);
    }
    section {
      padding: var(--uui-size-space-4);
      width: 24rem;
      max-width: 80vw;
      max-height: 60vh;
      overflow: auto;
      color: var(--uui-color-text);
    }
    h2 {
      margin: 0 0 var(--uui-size-space-2);
      font-size: inherit;
    }
    ol,
    p {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    li {
      display: flex;
      justify-content: space-between;
      gap: var(--uui-size-space-4);
      padding: 2px 0;
      overflow-wrap: anywhere;
    }
    small {
      color: var(--uui-color-text-alt);
      white-space: nowrap;
    }
  `;
}

function renderEntry({ label, name, href, outcome = 'running' }: Entry): TemplateResult {
  return html`<li>
    <span>${label} ${href ? html`<a href=${href}>${name || 'item'}</a>` : name}</span><small>${outcome}</small>
  </li>`;
}

customElements.define('backoffice-navigator-agent', AgentHeaderApp);

/** Gives the function that takes it out again. */
export function showHeaderApp(backoffice: Backoffice): () => void {
  const journal = (): Journal => backoffice.person.journal;
  return backoffice.register('headerApp', 'HeaderApp', { element: AgentHeaderApp, weight: 2000, journal });
}
