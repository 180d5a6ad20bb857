// A package with one fault of each kind in each sort of place, and some sound views that resemble them.
import { problem } from '../lab/api/route.ts';

const API = '/umbraco/management/api/v1';
const SECTION = [{ alias: 'Umb.Condition.SectionAlias', match: 'Faulty.Section' }];
const inWorkspace = (match) => [{ alias: 'Umb.Condition.WorkspaceAlias', match }];

const IMPORTS = `
import { UmbControllerBase } from '@umbraco-cms/backoffice/class-api';
import { html } from '@umbraco-cms/backoffice/external/lit';
import { umbHttpClient } from '@umbraco-cms/backoffice/http-client';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { UMB_NOTIFICATION_CONTEXT } from '@umbraco-cms/backoffice/notification';
import { tryExecute } from '@umbraco-cms/backoffice/resources';
import { UmbEntityActionBase } from '@umbraco-cms/backoffice/entity-action';
const security = [{ scheme: 'bearer', type: 'http' }];
const defined = (name, element) => (customElements.define(name, element), element);`;

const drawing = (content) => `render() { return html\`${content}\`; }`;
const doing = (work) => `async firstUpdated() { ${work} } ${drawing('Some words')}`;

/** The body of an element that has each kind of fault. */
const BODIES = {
  'uncaught-error': (name) => `constructor() { super(); throw new TypeError('${name} cannot be made'); }`,
  'console-error': (name) => doing(`console.error('${name} is unhappy');`),
  'failed-request': (name) =>
    doing(`await tryExecute(this, umbHttpClient.get({ url: '${API}/faulty/${name}', security }));`),
  'blocked-write': (name) =>
    doing(
      `await tryExecute(this, umbHttpClient.post({ url: '${API}/dictionary?${name}', security, body: { name: '${name}', translations: [] } }));`,
    ),
  'error-toast': (name) =>
    doing(
      `(await this.getContext(UMB_NOTIFICATION_CONTEXT)).peek('danger', { data: { message: '${name} has failed' } });`,
    ),
  'blank-view': () => drawing('<uui-box></uui-box>'),
  'endless-loading': () => drawing('<uui-loader></uui-loader>'),
  'not-found': () => drawing('<umb-route-not-found></umb-route-not-found>'),
  'raw-key': (name) => drawing(`<p>\${this.localize.term('faulty_${name}')}</p>`),
};

const PLACES = {
  Dashboard: { type: 'dashboard', conditions: SECTION },
  SectionView: { type: 'sectionView', conditions: SECTION },
  WorkspaceView: { type: 'workspaceView', conditions: inWorkspace('Umb.Workspace.Language') },
};

const pascal = (kind) => kind.replace(/(^|-)(.)/g, (_, __, letter) => letter.toUpperCase());

/** Installs it, and gives each fault as its alias and kind. */
export function installFaulty(lab) {
  const [manifests, planted] = [[], []];
  /** `code` maps a field to its source. */
  const add = (name, kind, fields, code = {}) => {
    const json = JSON.stringify({ alias: `Faulty.${name}`, name, ...fields });
    manifests.push(`{ ...${json}, ${Object.entries(code).map(([field, source]) => `${field}: ${source}`)} }`);
    if (kind) planted.push(`Faulty.${name} ${kind}`);
  };
  const element = (name, body) => ({
    element: `defined('faulty-${name.toLowerCase()}', class ${name} extends UmbLitElement { ${body} })`,
  });
  const view = (name, place, label = name) => ({ ...place, meta: { label, pathname: name, icon: 'icon-bug' } });
  const absent = (name) => `() => import('./${name}.js')`;

  add('Section', undefined, { type: 'section', meta: { label: 'Faulty', pathname: 'faulty' } });
  for (const [where, place] of Object.entries(PLACES)) {
    for (const [kind, body] of Object.entries(BODIES)) {
      const name = where + pascal(kind);
      add(name, kind, view(name, place), element(name, body(name)));
    }
    add(`${where}Script`, 'failed-script', view(`${where}Script`, place), { element: absent(where) });
  }

  const dashboard = (name, kind, body, label) =>
    add(name, kind, view(name, PLACES.Dashboard, label), element(name, body));
  dashboard('Label', 'raw-key', drawing('Some words'), '#faulty_tabLabel');
  dashboard('Late', 'uncaught-error', doing(`setTimeout(() => { throw new Error('Late is late'); }, 1700);`));
  dashboard('Empty', undefined, drawing('<uui-box>There are no items.</uui-box>'));
  dashboard('Picture', undefined, drawing('<canvas></canvas>'));
  dashboard('Gauge', undefined, drawing('Storage <uui-loader-bar progress="40"></uui-loader-bar>'));
  dashboard(
    'Slow',
    undefined,
    `firstUpdated() { setTimeout(() => { this.isDone = true; this.requestUpdate(); }, 2000); }
    render() { return this.isDone ? html\`Done\` : html\`<uui-loader></uui-loader>\`; }`,
  );
  dashboard('Rejection', 'uncaught-error', doing(`throw new Error('Rejection is rejected');`));
  dashboard(
    'Secret',
    'console-error',
    doing(`document.cookie = 'jar=chocolate-chip'; console.error('Cookies:', document.cookie);`),
  );
  lab.plugins.write('Faulty/nested.js', `import './not-there.js';`);
  add('Nested', 'failed-script', view('Nested', PLACES.Dashboard), { element: absent('nested') });
  add('Undefined', 'failed-script', { ...view('Undefined', PLACES.Dashboard), elementName: 'faulty-nothing' });

  add('HeaderApp', 'console-error', { type: 'headerApp' }, element('HeaderApp', BODIES['console-error']('HeaderApp')));
  add(
    'Footer',
    'uncaught-error',
    { type: 'workspaceFooterApp', conditions: inWorkspace('Umb.Workspace.Language') },
    element('Footer', doing(`throw new Error('Footer fell');`)),
  );
  add('Modal', 'failed-script', { type: 'modal' }, { element: absent('modal') });
  lab.plugins.write('Faulty/editor.js', 'export default class {');
  add(
    'PropertyEditor',
    'failed-script',
    { type: 'propertyEditorUi', meta: { label: 'Faulty', icon: 'icon-bug', group: 'common' } },
    { element: absent('editor') },
  );
  const action = (label) => ({
    type: 'entityAction',
    kind: 'default',
    forEntityTypes: ['document'],
    meta: { label, icon: 'icon-bug' },
  });
  const acting = (name, body = '') => ({
    api: `class ${name} extends UmbEntityActionBase { ${body} execute() { return fetch('/ran/${name}'); } }`,
  });
  add(
    'Action',
    'uncaught-error',
    action('Fall'),
    acting('Action', `constructor(...all) { super(...all); throw new Error('Action fell'); }`),
  );
  add('ActionLabel', 'raw-key', action('#faulty_action'), acting('ActionLabel'));
  add('ActionScript', 'failed-script', action('Nothing'), { api: absent('action') });

  add('Sidebar', undefined, {
    type: 'sectionSidebarApp',
    kind: 'menu',
    meta: { label: 'Things', menu: 'Faulty.Menu' },
    conditions: SECTION,
  });
  add('Menu', undefined, { type: 'menu' });
  const item = (name, kind, meta, more) =>
    add(name, kind, { type: 'menuItem', meta: { label: name, menus: ['Faulty.Menu'], ...meta }, ...more });
  item('Nowhere', 'not-found', { entityType: 'faulty-nowhere' });
  item('Item', undefined, { entityType: 'faulty-thing' });
  add(
    'Workspace',
    'blank-view',
    { type: 'workspace', meta: { entityType: 'faulty-thing' } },
    element('Workspace', drawing('')),
  );
  item('TreeItem', undefined, { treeAlias: 'Faulty.Tree', hideTreeRoot: true }, { kind: 'tree' });
  add('Tree', undefined, { type: 'tree', kind: 'default', meta: { repositoryAlias: 'Faulty.Repository' } });
  add(
    'Repository',
    'uncaught-error',
    { type: 'repository' },
    {
      api: `class Repository extends UmbControllerBase {
      async requestTreeRoot() { return { data: { unique: null, entityType: 'faulty-root', name: 'Root', hasChildren: true } }; }
      async requestTreeRootItems() { throw new Error('Repository has no rows'); }
      async rootTreeItems() { return { subscribe: () => ({ unsubscribe() {} }) }; }
    }`,
    },
  );

  const starters = {
    Bundle: ['bundle', `${IMPORTS}\nexport const manifests = [\n${manifests.join(',\n')}\n];`],
    BrokenBundle: [
      'bundle',
      `import { Gone } from '@umbraco-cms/backoffice/class-api'; export const manifests = [Gone];`,
    ],
    AbsentEntryPoint: ['backofficeEntryPoint'],
    EntryPoint: ['backofficeEntryPoint', `export function onInit() { throw new Error('EntryPoint fell'); }`],
  };
  const extensions = Object.entries(starters).map(([name, [type, script]]) => {
    if (script) lab.plugins.write(`Faulty/${name}.js`, script);
    if (name !== 'Bundle') planted.push(`Faulty.${name} failed-start`);
    return { type, alias: `Faulty.${name}`, name, js: `/App_Plugins/Faulty/${name}.js` };
  });
  lab.plugins.write('Faulty/umbraco-package.json', { id: 'Acme.Faulty', name: 'Faulty', extensions });
  lab.route('GET', 'faulty/.+', () => problem(500, 'The database is on fire'));
  lab.user = { ...lab.user, allowedSections: [...lab.user.allowedSections, 'Faulty.Section'] };
  return planted.sort();
}
