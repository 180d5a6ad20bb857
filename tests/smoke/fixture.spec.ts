import { mergeTests } from '@playwright/test';
import { expect, test as withBackoffice } from '../../host/dist/esm/playwright/index.js';
import { coldTest as withLab, PASSWORD } from '../lab/test.ts';

const test = mergeTests(withLab, withBackoffice).extend({ backofficePath: ({ lab }, use) => use(lab.url()) });

test('a test signs in as one user after another, and smoke-tests a section', async ({ backoffice, lab }) => {
  lab.signIn.required = true;
  await expect(backoffice.signIn('admin@example.test', 'wrong')).rejects.toThrow("We couldn't log you in");
  await backoffice.signIn('admin@example.test', PASSWORD);
  await backoffice.signIn('editor@example.test', PASSWORD);

  const report = await backoffice.smoke({ section: 'Media' });
  expect(report.problems).toEqual([]);
  expect(report.visits).toContainEqual(
    expect.objectContaining({ alias: 'Umb.Workspace.Media', user: 'editor@example.test' }),
  );
  expect(report.visits.filter(({ href }) => !href.startsWith('section/media'))).toEqual([]);

  const outside = await backoffice.smoke({ section: 'settings' });
  expect(outside.problems).toMatchObject([{ kind: 'nothing-visited' }]);
  expect(test.info().attachments.map(({ name }) => name)).toEqual(['smoke.html']);
  expect(await backoffice.call('umbraco_get_location')).toMatchObject({ user: { name: 'editor' } });
});
