import { Agent } from '../browser/agent.ts';
import { JOBS } from '../editing/jobs.ts';
import { changesIn } from '../editing/server.ts';
import { submitLogin } from '../lab/page.ts';
import { userNameOf } from './client.ts';
import { documentsOf } from './documents.ts';
import { SEED_IDS } from './seed.ts';
import { expect, test } from './test.ts';

// The example package's server side exists only in the lab.
const ON_CONTENT = Object.entries(JOBS).filter(([name]) => !name.endsWith(' form'));

test('signed in, each job on content changes just what it should @newest', async ({ site, page }) => {
  test.setTimeout(600_000);
  const admin = await site.as('admin');
  await page.goto(`${site.origin}/umbraco/`);
  await submitLogin(page, userNameOf('admin'));
  await expect
    .poll(() => page.evaluate(() => window.backofficeNavigator?.status()).catch(() => undefined), {
      message: 'The site must have the host in its App_Plugins, switched on',
      timeout: 120_000,
    })
    .toMatchObject({ enabled: true });
  const agent = new Agent(page, { native: false });

  for (const [name, job] of ON_CONTENT) {
    await test.step(name, async () => {
      const results = [];
      const call = async (tool, input) => (results.push(await agent.call(tool, input)), results.at(-1));
      try {
        expect(
          await changesIn(
            () => documentsOf(admin),
            () => job.byTools(call),
          ),
        ).toEqual(job.changes);
        expect(results.at(-1).completed).toBe(true);
      } finally {
        // Otherwise the next run would refuse the site.
        const made = (await documentsOf(admin)).filter(({ id }) => !SEED_IDS.has(id));
        if (made.length > 0) await agent.try('navigate', { path: 'section/content', discardChanges: true });
        for (const { id } of made) await admin.send('DELETE', `document/${id}`);
      }
    });
  }
});
