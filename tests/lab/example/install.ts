import path from 'node:path';
import { ROOT } from '../backoffice.ts';
import type { Lab } from '../lab.ts';
import { plant } from '../site/content.ts';
import { exampleRoutes } from './routes.ts';

const BUILT = path.join(ROOT, 'target/lab/AcmeForms');

/** Builds the example package with its own Vite config, leaving its folder as it is. */
export async function buildExample(outDir = BUILT): Promise<void> {
  const { build } = await import('vite');
  await build({ root: path.join(ROOT, 'fixtures/manifests/acme-forms'), logLevel: 'warn', build: { outDir } });
}

/** Gives the site the built example package, some forms and a data source, and lets the current user into its section. */
export function installExample(lab: Lab, built = BUILT): void {
  lab.plugins.copy(built);
  lab.use(...exampleRoutes);
  lab.user = { ...lab.user, allowedSections: [...lab.user.allowedSections, 'Acme.Section.Forms'] };

  const form = (entryCount: number): object => ({
    fields: { fields: [{ label: 'Email', required: true }], entryCount },
  });
  plant(lab.site, 'acme-form', [
    [
      'marketing',
      'Marketing',
      { isFolder: true },
      [
        ['newsletter', 'Newsletter', form(12)],
        ['events', 'Events', { isFolder: true }],
      ],
    ],
    ['feedback', 'Feedback', form(0)],
  ]);
  plant(lab.site, 'acme-data-source', [['crm', 'CRM', { fields: { address: 'https://crm.example.test' } }]]);
}
