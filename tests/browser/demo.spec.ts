import { spawn } from 'node:child_process';
import { expect, openAgent, test } from './agent.ts';

test('the demo says how to connect, and serves the host and the example package @newest', async ({ page }) => {
  const demo = spawn(process.execPath, ['--import', 'tsx', 'tests/lab/demo.ts', '18', '0']);
  try {
    let printed = '';
    demo.stdout.on('data', (text) => (printed += text));
    await expect.poll(() => printed, { timeout: 120_000 }).toContain('npx @playwright/mcp');
    const agent = await openAgent(page, /http:\S+/.exec(printed)[0]);
    expect((await agent.call('find_landmark', { query: 'forms' })).landmarks[0].href).toBe('section/forms');
  } finally {
    demo.kill();
  }
});
