import fs from 'node:fs';
import path from 'node:path';
import type { LaunchOptions } from '@playwright/test';

/** The browser can reach nothing but this machine, which also answers to every name under `.test`. */
export const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
  '--no-proxy-server',
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

export const VIEWPORT = { width: 1400, height: 1000 };

export const WEBMCP_FLAG = '--enable-features=WebMCP';

/** `$CHROMIUM`, else the first Chromium or Chrome on the PATH. */
export function findChromium(): string {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error('No Chromium is on the PATH. Install it, or set CHROMIUM to its executable.');
  return found;
}

export function launchOptions({ webmcp = true } = {}): LaunchOptions {
  return { executablePath: findChromium(), args: webmcp ? [...OFFLINE_FLAGS, WEBMCP_FLAG] : OFFLINE_FLAGS };
}
