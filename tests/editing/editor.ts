// What the editing tests share: a backoffice with the editorial site, and a check of all that the server holds.
import { test as base } from '../browser/agent.ts';
import { installEditorial } from '../lab/test.ts';

export { aliases, doc, expect, id, users } from '../browser/agent.ts';
export { changes } from './server.ts';

/** `tool` runs a toolset's tool as an agent on the stable surface does. `attempt` also takes an error. */
export const test = base.extend({
  edit: ({ lab, start }, use) =>
    use(async (options) => {
      installEditorial(lab);
      const agent = await start(options);
      const wrapped = (name, input) => ['call_tool', { name: `umbraco_${name}`, input }];
      return {
        agent,
        tool: (name, input) => agent.call(...wrapped(name, input)),
        attempt: (name, input) => agent.try(...wrapped(name, input)),
      };
    }),
});
