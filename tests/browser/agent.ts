// What the browser tests share: a backoffice with the host, and short ways to call its tools.
import fs from 'node:fs';
import {
  coldTest as cold,
  expect,
  id,
  installExample,
  installHost,
  openBackoffice,
  test as base,
} from '../lab/test.ts';

export { problem } from '../lab/api/route.ts';
export { expect, id, settings, users } from '../lab/test.ts';

export const doc = (unique) => ({ entityType: 'document', unique });
export const form = (key) => ({ entityType: 'acme-form', unique: id(key) });
export const aliases = (list) => list.map((each) => each.alias);

export class Agent {
  /** Calls go through the browser's own WebMCP, unless the test asks for the page API. */
  constructor(page, { native = true } = {}) {
    Object.assign(this, { page, native });
  }

  status() {
    return this.page.evaluate(() => backofficeNavigator.status());
  }

  /** Any result. A stable tool's name may leave out `umbraco_`. */
  try(name, input = {}) {
    return this.page.evaluate(
      async ([name, input, native]) => {
        if (!native) return backofficeNavigator.call(name, input);
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
        return JSON.parse(await document.modelContext.executeTool(tool, input));
      },
      [/^(umbraco|acme|test)_/.test(name) ? name : `umbraco_${name}`, input, this.native],
    );
  }

  /** A result that is no error. */
  async call(name, input) {
    const result = await this.try(name, input);
    expect(result.isError, `${name}: ${JSON.stringify(result)}`).toBeUndefined();
    return result;
  }

  /** Clicks a button of the modal that a result left open. */
  click(result, label, more = {}) {
    expect(result.modals, JSON.stringify(result)).toBeDefined();
    return this.try('click_modal_button', { key: result.modals.at(-1).key, label, ...more });
  }

  /** Calls through the page API with a deadline of its own, in milliseconds. */
  within(timeout, name, input) {
    return this.page.evaluate((args) => backofficeNavigator.call(...args), [name, input, { timeout }]);
  }

  /** Makes a call, and cancels it once the lab holds its request. */
  async leaving(held, name, input = {}) {
    const result = this.page.evaluate(
      ([name, input]) =>
        backofficeNavigator.call(name, input, { signal: (window.caller = new AbortController()).signal }),
      [`umbraco_${name}`, input],
    );
    await held.reached;
    await this.page.evaluate(() => caller.abort());
    return result;
  }

  registered() {
    return this.page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));
  }
}

export async function openAgent(page, url, options) {
  await openBackoffice(page, url);
  await page.waitForFunction(() => window.backofficeNavigator);
  const agent = new Agent(page, options);
  await agent.status();
  return agent;
}

/** Installs the host, the example package and some scripts of `packages/`. `config` is the one `enable` entry. */
export function install(lab, { config, packages = [] } = {}) {
  installExample(lab);
  installHost(lab, ...(config ? [config] : []));
  for (const name of packages)
    lab.plugins.addBundle(name, fs.readFileSync(new URL(`packages/${name}.js`, import.meta.url), 'utf8'));
}

/** `start` installs everything and opens the backoffice. */
const starting = {
  start: ({ lab, page }, use) =>
    use(async ({ href = 'section/content', latency = 0, ...options } = {}) => {
      install(lab, options);
      const agent = await openAgent(page, lab.url(href), options);
      lab.latency = latency;
      return agent;
    }),
};
export const [test, coldTest] = [base.extend(starting), cold.extend(starting)];

/** A `test` whose tests, in this file or `describe`, take turns on one open backoffice, which is slow to start. */
export function sharing({ prepare, latency = 0, ...options } = {}) {
  let lab, page, agent;
  base.beforeAll(async ({ tab, umbraco }) => {
    [lab, page] = [await tab.startLab(umbraco), tab.page];
    install(lab, options);
    await prepare?.(lab, page);
    agent = await openAgent(page, lab.url('section/content'), options);
    lab.latency = latency;
  });
  base.afterAll(async ({ tab }) => {
    await tab.clear();
    lab.close();
  });
  const sharedValue =
    (get) =>
    ({ umbraco: _ }, use) =>
      use(get());
  return base.extend({ lab: sharedValue(() => lab), page: sharedValue(() => page), agent: sharedValue(() => agent) });
}
