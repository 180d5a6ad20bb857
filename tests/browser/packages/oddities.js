// A package that does things in all the ways that the example package does not. Its work is a POST to /odd/<name>.
import { UmbEntityActionBase } from '@umbraco-cms/backoffice/entity-action';
import { UmbConditionBase } from '@umbraco-cms/backoffice/extension-registry';
import { html } from '@umbraco-cms/backoffice/external/lit';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { UMB_CONFIRM_MODAL, UMB_MODAL_MANAGER_CONTEXT } from '@umbraco-cms/backoffice/modal';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const work = (name) => fetch(`/odd/${name}`, { method: 'POST' });

function action(name, methods, fields = {}) {
  class Action extends UmbEntityActionBase {}
  Object.assign(Action.prototype, methods);
  const meta = { label: name, icon: 'icon-bug', risk: 'write' };
  return {
    type: 'entityAction',
    kind: 'default',
    alias: `Odd.${name}`,
    name,
    forEntityTypes: ['media'],
    api: Action,
    meta,
    ...fields,
  };
}

const conditional = (name, api, fields) => [
  { type: 'condition', alias: `Odd.Condition.${name}`, name, api },
  action(name, {}, { conditions: [{ alias: `Odd.Condition.${name}` }], ...fields }),
];

class Late extends UmbConditionBase {
  constructor(host, args) {
    super(host, args);
    setTimeout(() => (this.permitted = true), 400);
  }
}

class Throws {
  constructor() {
    throw new Error('No licence file');
  }
}

/** A workspace that is an element alone, with no context or kind, and a button that has no manifest. */
class ReportWorkspace extends UmbLitElement {
  render() {
    return html`<umb-body-layout headline="Report">
      <uui-button slot="actions" label="Rebuild" @click=${() => sleep(400).then(() => work('rebuild'))}></uui-button>
    </umb-body-layout>`;
  }
}
customElements.define('odd-report-workspace', ReportWorkspace);

export const manifests = [
  ...conditional('Late', Late),
  ...conditional('ConditionThrows', Throws),
  ...conditional('ConditionHangs', () => new Promise(() => {}), { forEntityTypes: ['dictionary'] }),
  action('WithoutKind', {}, { kind: undefined }),
  action('Throws', { execute: () => Promise.reject(new Error('The printer is on fire')) }),
  action('Swallows', { execute: () => work('broken') }),
  action('Hangs', { execute: () => new Promise(() => {}) }),
  action('Forgets', {
    async execute() {
      const modals = await this.getContext(UMB_MODAL_MANAGER_CONTEXT);
      const modal = modals.open(this, UMB_CONFIRM_MODAL, {
        data: { headline: 'Sure?', content: '', confirmLabel: 'Go' },
      });
      modal.onSubmit().then(
        () => sleep(400).then(() => work('forgets')),
        () => {},
      );
    },
  }),
  action('Links', { getHref: async () => 'section/media/workspace/odd-report/edit/7', execute: () => work('links') }),
  action('Leaves', { getHref: async () => 'https://elsewhere.test/' }),
  {
    type: 'dashboard',
    alias: 'Odd.Dashboard',
    name: 'Broken',
    weight: -1,
    element: () => Promise.reject(new Error('No such chunk')),
    meta: { label: 'Broken', pathname: 'broken' },
    conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }],
  },
  {
    type: 'workspace',
    alias: 'Odd.Workspace',
    name: 'Report',
    element: ReportWorkspace,
    meta: { entityType: 'odd-report' },
  },
];
