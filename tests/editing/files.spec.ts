import { fileOf } from '../lab/api/uploads.ts';
import { STOCK_IDS } from '../lab/site/stock.ts';
import { installNews } from '../lab/test.ts';
import { PIXEL } from './pixel.ts';
import { changes, expect, id, test } from './editor.ts';

test("a file becomes a media item or a property's value, within the site's limits", async ({ lab, page, edit }) => {
  test.slow();
  installNews(lab);
  lab.plugins.write('Files/big.xml', 'x'.repeat(300_000));
  lab.plugins.write('Files/huge.xml', 'x'.repeat(500_000));
  lab.plugins.write('Files/login.html', '<h1>Sign in</h1>');
  lab.route('GET', 'temporary-file/configuration', async (request) => ({
    json: { ...(await request.next()).json, maxFileSize: 400 },
  }));
  const { agent, tool, attempt } = await edit();
  const base64 = PIXEL.toString('base64');
  const bytesOf = (unique) => lab.site.mediaFiles.get(fileOf(lab.site.get(unique)));

  const image = await tool('upload_media', { fileName: 'dot.png', base64, name: 'Red dot', parent: 'Photos' });
  expect(image).toMatchObject({ completed: true, entityType: 'media', name: 'Red dot' });
  expect(lab.site.get(image.unique)).toMatchObject({ name: 'Red dot', parent: id('photos'), type: STOCK_IDS.image });
  expect(bytesOf(image.unique)).toEqual(PIXEL);

  await page.context().addCookies([{ name: 'session', value: 'secret', url: lab.url() }]);
  const fetched = page.waitForRequest(/big\.xml/);
  const text = await tool('upload_media', { fileName: 'notes.txt', url: '/App_Plugins/Files/big.xml' });
  expect(await (await fetched).allHeaders()).not.toHaveProperty('cookie');
  expect(lab.site.get(text.unique)).toMatchObject({ name: 'notes', parent: null, type: STOCK_IDS.file });
  expect(bytesOf(text.unique)).toHaveLength(300_000);

  const refused = await changes(lab, async () => {
    for (const [input, error] of [
      [{ fileName: 'a.png' }, /either `base64` or `url`/],
      [{ fileName: 'png', base64 }, /needs an extension/],
      [{ fileName: 'a.png', base64: '<svg>' }, /not valid base64/],
      [{ fileName: 'web.CONFIG', base64 }, /takes no `.config`/],
      [{ fileName: 'a.txt', url: '/App_Plugins/Files/huge.xml' }, /400 KB at most/],
      [{ fileName: 'a.txt', url: '/App_Plugins/Files/none.xml' }, /404/],
      [{ fileName: 'a.png', url: '/App_Plugins/Files/login.html' }, /a web page/],
      [{ fileName: 'a.png', base64, parent: 'Nowhere' }, /Nowhere/],
      [{ fileName: 'a.png', base64, mediaType: 'File' }, /no media type for this file `File`/],
    ])
      expect((await attempt('upload_media', input)).error).toMatch(error);
    expect(lab.site.temporaryFiles.size).toBe(0);

    const stop = lab.route('POST', 'media', () => ({
      status: 403,
      json: { type: 'Error', title: 'Not here', status: 403 },
    }));
    expect(await attempt('upload_media', { fileName: 'a.png', base64 })).toMatchObject({
      isError: true,
      completed: false,
    });
    stop();
  });
  expect(refused).toEqual({});

  // A repeat makes no second item.
  const [held, input] = [lab.hold('POST', 'media', 'answer'), { fileName: 'once.png', base64 }];
  expect((await agent.leaving(held, 'upload_media', input)).code).toBe('aborted');
  held.release();
  expect(await tool('upload_media', input)).toMatchObject({ completed: true, repeated: true, name: 'once' });
  expect(lab.site.nodes.filter(({ name }) => name.startsWith('once'))).toHaveLength(1);

  await tool('open_document', { documentKey: id('post3') });
  expect((await attempt('upload_property_file', { alias: 'summary', ...input })).code).toBe('invalid-input');
  await tool('upload_property_file', { alias: 'file', fileName: 'plan.txt', base64: btoa('The plan') });
  const { media } = await tool('upload_property_file', { alias: 'image', fileName: 'hero.png', base64 });
  expect(await tool('save_document')).toMatchObject({ completed: true });
  const values = Object.fromEntries(lab.site.get('post3').values.map(({ alias, value }) => [alias, value]));
  expect(String(lab.site.mediaFiles.get(values.file.src))).toBe('The plan');
  expect(values.image).toMatchObject([{ mediaKey: media.unique }]);
  expect(bytesOf(media.unique)).toEqual(PIXEL);

  await agent.call('open_entity', { entityType: 'media', unique: image.unique });
  const other = { alias: 'umbracoFile', base64: Buffer.concat([PIXEL, PIXEL]).toString('base64') };
  expect((await attempt('upload_property_file', { ...other, fileName: 'a.txt' })).error).toMatch(/These are: jpeg/);
  await tool('upload_property_file', { ...other, fileName: 'twice.png' });
  await tool('save_document');
  expect(bytesOf(image.unique)).toHaveLength(PIXEL.length * 2);
});
