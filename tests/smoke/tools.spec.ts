// The tools see what a smoke run sees.
import { expect, test } from '../browser/agent.ts';
import { installFaulty } from './faulty.ts';

const dashboard = (name) => ({ path: `section/faulty/dashboard/${name}` });

test('the tools tell of errors, failed requests and packages that did not start', async ({ lab, page, start }) => {
  installFaulty(lab);
  // On 17 only the first entry point to fail is heard, and only once the host's own has loaded.
  lab.plugins.write('Faulty/AbsentEntryPoint.js', '');
  lab.plugins.write(
    'Faulty/EntryPoint.js',
    `while (!window.backofficeNavigator) await new Promise((done) => setTimeout(done, 10));
     export function onInit() { throw new Error('EntryPoint fell'); }`,
  );
  const agent = await start({ href: dashboard('Empty').path });
  const tool = (name) => agent.try('call_tool', { name: `umbraco_${name}` });

  expect((await agent.status()).problems.sort()).toEqual([
    expect.stringMatching(/^Faulty failed to start, in `Faulty.BrokenBundle`: SyntaxError.*'Gone'/),
    'Faulty failed to start, in `Faulty.EntryPoint`: EntryPoint fell',
  ]);
  expect((await agent.call('explain', { alias: 'Faulty.EntryPoint' })).summary).toContain('EntryPoint fell');
  expect((await agent.try('explain', { alias: 'Faulty.NeverRegistered' })).error).toContain("export named 'Gone'");

  expect(await agent.try('navigate', dashboard('DashboardUncaughtError'))).toMatchObject({
    code: 'failed',
    error: expect.stringContaining('TypeError: DashboardUncaughtError cannot be made'),
  });
  expect((await agent.call('navigate', dashboard('DashboardFailedRequest'))).problems).toContainEqual({
    kind: 'failed-request',
    message: '/umbraco/management/api/v1/faulty/DashboardFailedRequest answered 500',
  });
  expect((await agent.call('navigate', dashboard('Empty'))).problems).toBeUndefined();
  expect((await tool('get_page_content')).text).toContain('There are no items.');

  await tool('list_problems');
  expect((await tool('list_problems')).problems).toEqual([]);
  await page.evaluate(({ path }) => history.pushState(null, '', path), dashboard('DashboardUncaughtError'));
  expect(await tool('get_page_content')).toMatchObject({
    code: 'failed',
    error: expect.stringContaining('cannot be made'),
  });
  expect((await tool('list_problems')).problems).toEqual([
    {
      kind: 'uncaught-error',
      message: 'TypeError: DashboardUncaughtError cannot be made',
      source: expect.stringContaining('/Faulty/Bundle.js:'),
    },
  ]);
});
