import { bundleBackoffice, MAJORS } from './backoffice.ts';
import { buildExample } from './example/install.ts';

/** Builds before the first test, whose time limit it would otherwise use up. */
export default async function globalSetup(): Promise<void> {
  for (const major of MAJORS) await bundleBackoffice(major);
  await buildExample();
}
