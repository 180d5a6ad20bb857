// `cargo xtask demo`: serves the lab with the host and the example package until it is interrupted.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, type Major } from './backoffice.ts';
import { findChromium, WEBMCP_FLAG } from './chromium.ts';
import { installEditorial } from './editorial/install.ts';
import { buildExample, installExample } from './example/install.ts';
import { installHost } from './host.ts';
import { Lab } from './lab.ts';

const [major, port] = process.argv.slice(2).map(Number);

function chromium(): string {
  try {
    return findChromium();
  } catch {
    return '/path/to/chromium';
  }
}

const example = path.join(ROOT, 'target/demo/AcmeForms');
await buildExample(example);
const lab = await Lab.start(major as Major, port).catch((error: Error) => {
  console.error(`The demo could not start: ${error.message}. Another port is given with --port.`);
  process.exit(1);
});
installExample(lab, example);
installEditorial(lab);
installHost(lab);

const config = path.join(ROOT, 'target/demo/playwright-mcp.json');
const launchOptions = { executablePath: chromium(), args: [WEBMCP_FLAG] };
fs.writeFileSync(config, JSON.stringify({ browser: { browserName: 'chromium', launchOptions } }));

console.log(`
Umbraco ${lab.version}, with the navigator and the example package, is at ${lab.url()}
Its data is in memory. Ctrl+C stops it.

Give your agent one of these MCP servers, then ask it to open that address and call umbraco_get_location:

  npx @playwright/mcp --isolated --config "${config}"
  npx chrome-devtools-mcp --isolated --categoryExperimentalWebmcp --executablePath="${chromium()}" --chromeArg=${WEBMCP_FLAG}

Or open it in any browser, and try this in the console:

  await backofficeNavigator.call('umbraco_find_landmark', { query: 'forms' })
`);
