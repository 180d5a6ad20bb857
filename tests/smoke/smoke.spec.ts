import fs from 'node:fs';
import { installExample, PASSWORD, submitLogin } from '../lab/test.ts';
import { EXAMPLE, expect, test } from '../package/project.ts';
import { smoke } from './command.ts';
import { installFaulty } from './faulty.ts';

test.describe.configure({ mode: 'parallel', timeout: 900_000 });

const as = (name, password = PASSWORD) => ({
  UMBRACO_USER_LOGIN: `${name}@example.test`,
  UMBRACO_USER_PASSWORD: password,
});
const storedBy = ({ site }) =>
  structuredClone({ nodes: site.nodes, files: [...site.temporaryFiles, ...site.mediaFiles] });
const writesTo = (lab) =>
  lab.requests.filter(
    ({ method, path }) => method !== 'GET' && !/^security\/back-office\/(login|token)$|negotiate$/.test(path),
  );

test('each planted fault is reported once under its alias, and nothing else is', async ({ lab, project }) => {
  const planted = installFaulty(lab);
  const before = storedBy(lab);
  const { status, stdout, stderr } = await smoke(
    project,
    `${lab.url()} --package acme.faulty --timeout 5 --format json`,
  );
  expect(status, stderr).toBe(1);
  const { problems, visits } = JSON.parse(stdout);
  expect(problems.map(({ alias, kind }) => `${alias} ${kind}`).sort()).toEqual(planted);
  expect(new Set(problems.map((problem) => `${problem.package} ${problem.user}`))).toEqual(
    new Set(['Faulty admin@example.test']),
  );

  const of = (name) => problems.find(({ alias }) => alias === `Faulty.${name}`);
  expect(of('DashboardUncaughtError')).toMatchObject({
    message: 'TypeError: DashboardUncaughtError cannot be made',
    href: 'section/faulty/dashboard/DashboardUncaughtError',
    source: expect.stringMatching(/^\/App_Plugins\/Faulty\/Bundle\.js:\d+:\d+$/),
  });
  expect(of('WorkspaceViewFailedRequest').message).toContain(
    'faulty/WorkspaceViewFailedRequest answered 500: The database is on fire',
  );
  expect(of('Late').href).toBe('section/faulty/dashboard/Late');
  expect(of('BrokenBundle').message).toContain("does not provide an export named 'Gone'");
  expect(stdout).not.toContain('chocolate-chip');

  expect(visits.map(({ alias }) => alias)).toEqual(
    expect.arrayContaining(['Faulty.Empty', 'Faulty.Picture', 'Faulty.Gauge', 'Faulty.Slow']),
  );
  expect(visits.filter(({ href }) => href.startsWith('section/media'))).toEqual([]);
  expect(lab.requests.filter(({ path }) => path.startsWith('/ran/'))).toEqual([]);
  expect(writesTo(lab)).toEqual([]);
  expect(storedBy(lab)).toEqual(before);
});

for (const name of ['admin', 'editor']) {
  test(`core and the example are clean for the ${name}, and nothing changes`, async ({ lab, project }) => {
    installExample(lab);
    for (const account of lab.site.accounts)
      account.allowedSections = [...account.allowedSections, 'Acme.Section.Forms'];
    lab.signIn.required = true;
    const before = storedBy(lab);
    const { status, stdout, stderr } = await smoke(
      project,
      `${new URL(lab.url()).origin} "${EXAMPLE}" --format json`,
      as(name),
    );
    const { problems, visits, known } = JSON.parse(stdout || '{}');
    expect(problems, stderr).toEqual([]);
    expect(status).toBe(0);
    expect(writesTo(lab)).toEqual([]);
    expect(storedBy(lab)).toEqual(before);

    const visited = visits.map(({ alias, href }) => (/\/create\b/.test(href) ? `new ${alias}` : alias));
    const everyones = ['Umb.Dashboard.Media', 'Umb.WorkspaceView.Document.Info', 'new Umb.Workspace.Document'];
    const examples = [
      'Acme.Dashboard.Overview',
      'Acme.MenuItem.Forms',
      'Acme.Workspace.FormFolder',
      'Acme.WorkspaceView.Form.Design',
    ];
    const admins = [
      'Umb.MenuItem.DocumentTypes',
      'Umb.Workspace.User',
      'Umb.WorkspaceView.LogViewer.Search',
      'new Umb.Workspace.Language',
    ];
    expect(visited).toEqual(expect.arrayContaining([...everyones, ...examples]));
    expect(admins.filter((alias) => visited.includes(alias))).toEqual(name === 'admin' ? admins : []);
    expect(known.some(({ alias }) => alias === 'Umb.Section.Users')).toBe(name === 'admin');
  });
}

test('a run that cannot be made says why, and tries a password once @newest', async ({ lab, project }) => {
  lab.signIn.required = true;
  const refusal = async (words, env) => {
    const { status, stdout, stderr } = await smoke(project, words, env);
    expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
    return stderr;
  };
  const wrong = await refusal(lab.url(), as('editor', 'not-the-password'));
  expect(wrong).toContain("Signing in as editor@example.test failed: Oops! We couldn't log you in.");
  expect(wrong).not.toContain('not-the-password');
  expect(lab.requests.filter(({ path }) => path.endsWith('/login'))).toHaveLength(1);

  expect(await refusal(lab.url())).toContain('Set UMBRACO_USER_LOGIN');
  expect(await refusal(`${lab.url()} --section contnet`, as('editor'))).toMatch(
    /no section called `contnet`.*`content`/,
  );
  project.write({ 'ended.json': { cookies: [], origins: [] }, 'cut.json': '{"cookies": [{"value": "chocolate-chip' });
  expect(await refusal(`${lab.url()} --storage-state ended.json`)).toContain('the session in ended.json has ended');
  expect(await refusal(`${lab.url()} --storage-state cut.json`)).toBe(
    'error: cannot read cut.json: it is not JSON in UTF-8\n',
  );
  expect(await refusal('localhost:1')).toContain('must start with http');
  const url = lab.url();
  lab.close();
  expect(await refusal(url)).toContain('cannot reach the site');
});

test('each session is its own user, and the page shows what is broken or missing @newest', async ({
  browser,
  lab,
  project,
}) => {
  const dashboard = (name, more) => ({
    type: 'dashboard',
    alias: `Shop.${name}`,
    name,
    element: `/App_Plugins/Shop/${name}.js`,
    meta: { label: name, pathname: name },
    conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }, ...(more ?? [])],
  });
  const element = (name, work) =>
    `import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
     export default class Own extends UmbLitElement { render() { return '${name}'; } firstUpdated() { ${work} } }
     customElements.define('shop-${name.toLowerCase()}', Own);`;
  const forAdmins = [{ alias: 'Umb.Condition.CurrentUser.IsAdmin' }];
  const deployed = [dashboard('Orders', forAdmins), dashboard('Stock'), dashboard('Refunds', forAdmins)];
  lab.plugins.write('Shop/umbraco-package.json', { name: 'Shop', extensions: deployed });
  lab.plugins.write('Shop/Orders.js', element('Orders', `throw new Error('<b>No</b> orders');`));
  lab.plugins.write('Shop/Stock.js', element('Stock', `console.error('Stock is low');`));
  lab.plugins.write('Shop/Refunds.js', element('Refunds', ''));
  project.write({
    'Shop/umbraco-package.json': {
      name: 'Shop',
      extensions: [...deployed.slice(0, 2), dashboard('Refunds'), dashboard('Taxes', forAdmins)],
    },
    'backoffice-navigator.json': {
      smoke: { accept: [{ alias: 'Shop.Stock', message: 'is low', reason: 'It always is.' }] },
    },
  });
  lab.signIn.required = true;
  const saveSessions = async () => {
    for (const name of ['admin', 'editor']) {
      const page = await browser.newPage();
      await page.goto(lab.url());
      await submitLogin(page, `${name}@example.test`);
      await page.locator('umb-backoffice-header-sections uui-tab').first().waitFor({ state: 'attached' });
      await page.context().storageState({ path: project.path(`${name}.json`) });
      await page.close();
    }
  };
  await saveSessions();
  await project.succeed('backoffice-nav catalog Shop --out catalog.json');
  const words = `${lab.url()} catalog.json --package Shop --storage-state admin.json --storage-state editor.json`;
  const { status, stdout, stderr } = await smoke(project, `${words} --out report.html`);
  expect(status, stderr).toBe(1);
  expect(stdout).toMatch(/3 problems in \d+ visits as admin@example.test and editor@example.test/);

  const page = await browser.newPage();
  await page.setContent(project.read('report.html'));
  const cards = page.locator('body > article');
  await expect(cards).toHaveText([
    /uncaught-error Shop.Orders<b>No<\/b> orders.*admin@/,
    /missing Shop.Taxes.*not registered.*admin@/,
    /missing Shop.Refunds.*user.isAdmin.*editor@/,
  ]);
  expect(
    await cards
      .first()
      .locator('img')
      .evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(1000);
  await expect(page.locator('details').first()).toContainText(/Accepted \(2\).*Stock is low.*It always is/);
  for (const { value } of JSON.parse(fs.readFileSync(project.path('admin.json'), 'utf8')).cookies)
    expect(project.read('report.html')).not.toContain(value);
  await page.close();
});
