import { coldTest as test, expect, id } from '../lab/test.ts';
import { Client } from './client.ts';
import { startEmptyLab } from './empty-lab.ts';
import { prepare } from './prepare.ts';

test('a site is seeded again after a run, and refused if it holds anything else @newest', async ({ umbraco }) => {
  const lab = await startEmptyLab(umbraco);
  lab.searchIndex.lag = 0;
  const client = await Client.open(new URL(lab.url()).origin, 'admin');
  await prepare(client);
  await client.ask('PUT', `document/${id('products')}/move-to-recycle-bin`);
  // The client renews its token by itself.
  lab.signIn.expireTokens();
  await prepare(client);
  expect(lab.requests.filter(({ status }) => status === 401)).toHaveLength(1);
  expect(lab.site.get(id('manual')).isTrashed).toBe(false);

  for (const own of [
    { kind: 'document', parent: id('post130') },
    { kind: 'document', isTrashed: true },
    { kind: 'media', type: lab.site.get(id('photos')).type },
    { kind: 'member' },
    { kind: 'document-type' },
  ]) {
    const node = lab.site.add({ ...own, key: 'own', name: 'Our own', type: own.type ?? id('pageType') });
    lab.requests.length = 0;
    await expect(prepare(client)).rejects.toThrow('The site holds "Our own"');
    expect(lab.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
    lab.site.remove(node);
  }
  lab.close();
});
