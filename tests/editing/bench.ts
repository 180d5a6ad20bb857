// `cargo xtask bench jobs`: each job through the tools and by clicks, on a fresh site in a fresh tab.
import assert from 'node:assert';
import { chromium, type Page } from '@playwright/test';
import { MAJORS } from '../lab/backoffice.ts';
import { launchOptions, VIEWPORT } from '../lab/chromium.ts';
import { installEditorial } from '../lab/editorial/install.ts';
import { buildExample, installExample } from '../lab/example/install.ts';
import { installHost } from '../lab/host.ts';
import { Lab } from '../lab/lab.ts';
import { openBackoffice } from '../lab/page.ts';
import { buildingClicksFor } from './building-clicks.ts';
import { BUILDING_JOBS, buildingChanges, installStock } from './building.ts';
import { clicksFor } from './clicks.ts';
import { JOBS as CONTENT_JOBS, type CallTool } from './jobs.ts';
import { changes } from './server.ts';

const JOBS = { ...CONTENT_JOBS, ...BUILDING_JOBS };

type Name = keyof typeof JOBS;

/** Does a job, and gives the text of each reply that an agent would read. */
type Way = (page: Page, name: Name, lab: Lab) => Promise<string[]>;

interface Cost {
  calls: number;
  bytes: number;
  seconds: number;
}

interface WebMcp {
  getTools(): Promise<{ name: string }[]>;
  executeTool(tool: unknown, input: object): Promise<string>;
}

/** The page counts as still once its snapshot and the server's log have stayed the same for this long. */
const STILL_MS = 250;

/** Through the browser's WebMCP, on the stable surface. The first reply also announces the toolsets that are always there. */
const byTools: Way = async (page, name) => {
  const replies: string[] = [];
  const call: CallTool = async (tool, input = {}) => {
    const reply = await page.evaluate(
      async ([name, input]) => {
        const { modelContext } = document as unknown as { modelContext: WebMcp };
        const tools = await modelContext.getTools();
        const stable = tools.find((each) => each.name === name);
        const wrapper = tools.find((each) => each.name === 'umbraco_call_tool');
        return stable ? modelContext.executeTool(stable, input) : modelContext.executeTool(wrapper, { name, input });
      },
      [`umbraco_${tool}`, input] as const,
    );
    replies.push(reply);
    const result = JSON.parse(reply);
    assert(!result.isError, reply);
    return result;
  };
  await JOBS[name].byTools(call, page);
  return replies;
};

/** With the snapshot that Playwright MCP gives, where the next step needs a new reference. It comes with the step before. */
const byClicks: Way = async (page, name, lab) => {
  const snapshot = async (): Promise<string> => {
    for (let last; ; await page.waitForTimeout(STILL_MS)) {
      const now = { text: await page.ariaSnapshot({ mode: 'ai' }), requests: lab.requests.length };
      if (last?.text === now.text && last.requests === now.requests) return now.text;
      last = now;
    }
  };
  const replies: string[] = [];
  for (const step of { ...clicksFor(page), ...buildingClicksFor(page) }[name]) {
    replies.push(step.isSeen ? '' : await snapshot());
    await step();
  }
  // The last step's work is waited for, and the page is not read again.
  replies.push(await snapshot().then(() => ''));
  return replies;
};

await buildExample();
const browser = await chromium.launch(launchOptions());
const context = await browser.newContext({ viewport: VIEWPORT });

async function measure(name: Name, way: Way): Promise<Cost> {
  const [lab, page] = await Promise.all([Lab.start(MAJORS[0]), context.newPage()]);
  try {
    installEditorial(lab);
    installExample(lab);
    const isBuilding = name in BUILDING_JOBS;
    if (isBuilding) installStock(lab);
    if (way === byTools) installHost(lab);
    await openBackoffice(page, lab.url('section/content'));
    if (way === byTools) await page.waitForFunction('window.backofficeNavigator?.status()');

    let replies: string[] = [];
    const start = performance.now();
    const changed = await (isBuilding ? buildingChanges : changes)(
      lab,
      async () => (replies = await way(page, name, lab)),
    );
    const seconds = (performance.now() - start) / 1000;
    assert.deepStrictEqual(changed, JOBS[name].changes);
    return { calls: replies.length, bytes: Buffer.byteLength(replies.join('')), seconds };
  } finally {
    await page.close();
    lab.close();
  }
}

const cells = ({ calls, bytes, seconds }: Cost): string => `${calls} | ${bytes} | ${seconds.toFixed(1)}`;

console.log('| Job | Tools: calls | bytes | seconds | Clicks: calls | bytes | seconds | Share of the bytes |');
console.log(`|---|${'--:|'.repeat(7)}`);
try {
  for (const name of Object.keys(JOBS) as Name[]) {
    const [tools, clicks] = [await measure(name, byTools), await measure(name, byClicks)];
    console.log(`| ${name} | ${cells(tools)} | ${cells(clicks)} | ${(tools.bytes / clicks.bytes).toFixed(2)} |`);
  }
} finally {
  await browser.close();
}
console.log(
  '\nTargets: 1 call for a page and 2 for a block, in no more time than the clicks, and 4 for the last five. Both ways made the same changes on the server.',
);
