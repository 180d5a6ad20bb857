import { changes, expect, test } from './editor.ts';
import { JOBS } from './jobs.ts';

test('each job takes its few calls from names alone, and changes nothing else on the server', async ({ lab, edit }) => {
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
      expect(results.length).toBeLessThanOrEqual(job.calls ?? 4);
      expect(results.at(-1)).toMatchObject({ completed: true, ...(job.outcome && { outcome: job.outcome }) });
    });
    // Every node that a job creates would have the same key.
    for (const node of lab.site.nodes) if (node.key === node.id) node.key = `${node.kind} ${node.name}`;
  }
});
