import { installNews } from '../lab/test.ts';
import { changes, expect, id, test } from './editor.ts';

test('a value is stored as it was set, or refused before it can erase another', async ({ lab, edit }) => {
  installNews(lab);
  const { tool, attempt } = await edit();
  const stored = async () => {
    const { json } = await lab.send('GET', `document/${id('post5')}`);
    return Object.fromEntries(json.values.map(({ alias, value }) => [alias, value]));
  };
  await tool('open_document', { documentKey: id('post5') });
  const links = [
    { url: 'https://example.com', name: 'Example' },
    { type: 'document', unique: id('about'), name: 'About' },
  ];
  await tool('set_document_values', { values: { date: '2028-02-29T14:30', count: 2 ** 31 - 1, links } });
  await tool('save_document');
  expect(await stored()).toMatchObject({ date: '2028-02-29 14:30:00', count: 2 ** 31 - 1, links });

  const changed = await changes(lab, async () => {
    for (const values of [
      { date: '2027-02-31 10:00:00' },
      { date: '2027-01-31 25:00:00' },
      { count: 3_000_000_000 },
      { count: -(2 ** 31) - 1 },
      { links: [{ unique: id('about'), url: '/about/' }] },
      { links: [{ type: 'page', url: '/about/' }] },
    ]) {
      expect(await attempt('set_document_values', { values }), JSON.stringify(values)).toMatchObject({
        code: 'invalid-input',
      });
    }
    // What the server gave back can be set again.
    await tool('set_document_values', { values: await stored() });
    await tool('save_document');
  });
  expect(changed).toEqual({});
});
