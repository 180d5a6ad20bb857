import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './backoffice.ts';
import type { Lab } from './lab.ts';

export const DROP_IN = path.join(ROOT, 'dist/App_Plugins/BackofficeNavigator');

/** Drops the built host into the site, with a config file of these `enable` entries if any are given. */
export function installHost(lab: Lab, ...entries: object[]): void {
  if (!fs.existsSync(DROP_IN)) throw new Error('The host is not built. Run `cargo xtask dist`.');
  lab.plugins.copy(DROP_IN);
  if (entries.length > 0) lab.plugins.write('backoffice-navigator.json', { enable: entries });
}
