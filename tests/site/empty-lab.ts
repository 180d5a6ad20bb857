import type { Major } from '../lab/backoffice.ts';
import { installHost } from '../lab/host.ts';
import { Lab } from '../lab/lab.ts';
import { createEmptySite } from '../lab/site/stock.ts';

/** A lab that is like the site which `run` starts. */
export async function startEmptyLab(umbraco: Major, port = 0): Promise<Lab> {
  const lab = await Lab.start(umbraco, port, createEmptySite());
  lab.signIn.required = true;
  lab.searchIndex.lag = 2000;
  installHost(lab);
  return lab;
}
