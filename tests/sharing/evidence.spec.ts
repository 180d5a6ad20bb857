// A call is judged by its own evidence, and the host is a good guest.
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { doc, expect, id, named, open, problem, sharedPage, trash } from './page.ts';

const errors = [];
const test = sharedPage({
  config: {},
  prepare(_lab, page) {
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', ({ message }) => errors.push(message));
  },
});

const natives = (page) =>
  page.evaluate(async () => {
    const { umbExtensionsRegistry } = await import('@umbraco-cms/backoffice/extension-registry');
    const methods = [fetch, XMLHttpRequest.prototype.open, setTimeout, requestAnimationFrame, cancelAnimationFrame];
    const loaders = umbExtensionsRegistry
      .getAllExtensions()
      .filter(({ element }) => String(element).includes('import('));
    return [...methods.map((method) => String(method).includes('[native code]')), loaders.length > 100];
  });

test('between calls nothing is patched, and calls log no error', async ({ agent, page }) => {
  expect(await natives(page)).not.toContain(false);
  errors.length = 0;
  await page.evaluate(() => delete URL.parse);
  await agent.call('search_entities', { query: 'team' });
  await agent.call('list_actions', doc(id('about')));
  await agent.call('find_landmark', { query: 'log' });
  await agent.call('navigate', { path: 'section/media' });
  expect([errors, await natives(page)]).toEqual([[], Array(6).fill(true)]);
});

test("another package's requests, toasts and errors decide nothing", async ({ agent, lab, page }) => {
  let status;
  const paths = ['/acme/analytics', '/umbraco/management/api/v1/acme/log'];
  for (const path of ['/acme/analytics', 'acme/log']) lab.route('POST', path, () => problem(status, 'Analytics'));
  await page.evaluate((paths) => {
    window.noise = new AbortController();
    const send = () => paths.forEach((path) => fetch(path, { method: 'POST' }));
    const report = () => {
      send();
      setTimeout(send);
      setTimeout(() => Promise.reject(new Error('Analytics is broken')));
    };
    addEventListener('click', report, { capture: true, signal: noise.signal });
  }, paths);
  for (status of [200, 401, 500]) {
    expect(await agent.click(await trash(agent, 'contact'), 'Cancel')).toMatchObject({
      completed: false,
      cancelled: true,
    });
    expect(await agent.call('create_document', { documentType: 'Page', name: `Page ${status}` })).toMatchObject({
      completed: true,
    });
    expect(named(lab, `Page ${status}`)).toHaveLength(1);
  }
  await page.evaluate(() => noise.abort());
});

test('a long poll, a quick poll and an endless timer hold up no save', async ({ agent, lab, page }) => {
  const poll = lab.hold('GET', '/acme/poll', 'request');
  lab.route('GET', '/acme/quick', () => ({ json: {} }));
  await open(agent, 'contact');
  await page.evaluate(() => {
    window.isPolling = true;
    const tick = () => isPolling && setTimeout(tick, 20);
    const draw = () => isPolling && requestAnimationFrame(draw);
    [tick, draw].forEach((start) => start());
    addEventListener('click', () => setTimeout(() => fetch('/acme/poll')), { capture: true, once: true });
    void (async () => {
      while (isPolling) await fetch('/acme/quick');
    })();
  });
  // The long poll is never answered, so a call that waited for it would not end.
  expect(await agent.call('save_document')).toMatchObject({ completed: true });
  await poll.reached;
  expect(await agent.call('list_actions', doc(id('about')))).toHaveProperty('entityActions');
  await page.evaluate(() => (isPolling = false));
  poll.release({ json: {} });
});

test("another package's stream closes when it is cancelled, during a call too", async ({ agent, lab, page }) => {
  let closed;
  const isClosed = new Promise((resolve) => (closed = resolve));
  const server = http.createServer((_request, response) => {
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'application/x-ndjson' });
    response.on('close', () => closed(true)).write('{"n":1}\n');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const held = lab.hold('GET', 'tree/media/.+', 'request');
  const calling = agent.call('get_tree_items', { treeAlias: 'Umb.Tree.Media' });
  await held.reached;
  await page.evaluate(async (url) => {
    const reader = (await fetch(url)).body.getReader();
    await reader.read();
    await reader.cancel();
  }, `http://127.0.0.1:${server.address().port}/`);
  expect(await Promise.race([isClosed, sleep(10_000, false, { ref: false })])).toBe(true);
  held.release();
  await calling;
  server.close();
});

test('after a block grid, its endless timer is not waited for', async ({ agent, page }) => {
  await open(agent, 'ourStory');
  await open(agent, 'team');
  const [{ key }] = (await agent.call('run_entity_action', { ...doc(id('team')), action: 'Notifications' })).modals;
  // Counted in the grid's own ticks of 100 ms, of which a call used to wait out 30.
  const ticks = await page.evaluate(async (key) => {
    const setTimeout = window.setTimeout;
    let count = 0;
    window.setTimeout = (handler, delay) => (delay === 100 && count++, setTimeout(handler, delay));
    const counts = [];
    for (const isOn of [true, false, true]) {
      count = 0;
      await backofficeNavigator.call('umbraco_fill_modal_fields', { key, fields: { Publish: isOn } });
      counts.push(count);
    }
    window.setTimeout = setTimeout;
    return Math.min(...counts);
  }, key);
  expect(ticks).toBeLessThan(20);
  await agent.call('close_modal', { key });
});

test('nothing starts in the preview window', async ({ lab, page }) => {
  const loaded = page.waitForResponse(/BackofficeNavigator\/entry/);
  await page.goto(lab.url(`preview?id=${id('team')}`));
  await page.evaluate((url) => import(url).then(() => new Promise(requestAnimationFrame)), (await loaded).url());
  await page.locator('umb-preview').waitFor({ state: 'attached' });
  expect(await page.evaluate(() => 'backofficeNavigator' in window)).toBe(false);
});
