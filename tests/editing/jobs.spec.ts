import { changes, expect, test } from './editor.ts';
import { JOBS } from './jobs.ts';

test('each job takes three calls at most, and changes nothing else on the server', async ({ lab, edit }) => {
  const { agent, tool } = await edit({ latency: 30 });
  const stable = await agent.registered();
  for (const [name, job] of Object.entries(JOBS)) {
    await test.step(name, async () => {
      const results = [];
      const call = async (name, input) => {
        results.push(await (stable.includes(`umbraco_${name}`) ? agent.call(name, input) : tool(name, input)));
        return results.at(-1);
      };
      expect(await changes(lab, () => job.byTools(call))).toEqual(job.changes);
      expect(results.length).toBeLessThanOrEqual(3);
      expect(results.at(-1).completed).toBe(true);
    });
    // Every node that a job creates would have the same key.
    for (const node of lab.site.nodes) if (node.key === node.id) node.key = `${node.kind} ${node.name}`;
  }
});
