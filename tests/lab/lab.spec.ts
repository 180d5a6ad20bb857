import { expect, id, openBackoffice, test } from './test.ts';

test('a click in the real backoffice changes what the server holds', async ({ lab, page }) => {
  await openBackoffice(page, lab.url(`section/content/workspace/document/edit/${id('contact')}`));
  await page.locator('umb-property-editor-ui-text-box input').fill('Write to us');
  await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
  await expect.poll(() => lab.site.get('contact').values).toMatchObject([{ alias: 'title', value: 'Write to us' }]);
});

test('trees page by offset and around a target', async ({ lab }) => {
  for (let n = 0; n < 130; n++) lab.site.add({ kind: 'document', key: `n${n}`, name: `n${n}`, parent: id('landing') });
  const ask = (path) => fetch(lab.url(`management/api/v1/tree/${path}`));
  const names = async (path) => {
    const { items, ...totals } = await (await ask(path)).json();
    return { ...totals, names: items.map((item) => item.name) };
  };

  expect(await names(`document/children?parentId=${id('landing')}&skip=128&take=4`)).toEqual({
    total: 130,
    names: ['n128', 'n129'],
  });
  expect((await names(`document/children?parentId=${id('landing')}`)).names).toHaveLength(100);
  expect(await names(`document/siblings?target=${id('n70')}&before=1&after=1`)).toEqual({
    totalBefore: 69,
    totalAfter: 58,
    names: ['n69', 'n70', 'n71'],
  });
  expect((await ask(`document/siblings?target=${id('oldCampaign')}`)).status).toBe(404);
  expect(await (await ask(`media/ancestors?descendantId=${id('alice')}`)).json()).toEqual([]);
});
