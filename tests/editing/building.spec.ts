import { BUILDING_JOBS, buildingChanges, installStock } from './building.ts';
import { expect, test } from './editor.ts';

test('each job beyond content takes four calls at most, from names alone', async ({ lab, page, edit }) => {
  test.slow();
  installStock(lab);
  const { agent, tool } = await edit();
  const stable = await agent.registered();
  for (const [name, job] of Object.entries(BUILDING_JOBS)) {
    await test.step(name, async () => {
      const results = [];
      const call = async (name, input) => {
        results.push(await (stable.includes(`umbraco_${name}`) ? agent.call(name, input) : tool(name, input)));
        return results.at(-1);
      };
      expect(await buildingChanges(lab, () => job.byTools(call, page))).toEqual(job.changes);
      expect(results.length).toBeLessThanOrEqual(4);
      expect(results.at(-1)).toMatchObject({ completed: true, saved: true });
    });
  }
});
