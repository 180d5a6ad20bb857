import { fieldsOf } from '../lab/api/fields.ts';
import { Person } from '../sharing/page.ts';
import { changes, expect, id, test } from './editor.ts';

/** A stored type, with names in place of keys. */
function stored(lab, name) {
  const type = fieldsOf(
    lab.site,
    lab.site.nodes.findLast((node) => node.kind.endsWith('-type') && node.name === name),
  );
  const container = (reference) => type.containers.find((each) => each.id === reference?.id);
  const nameOf = (entry) => lab.site.get(Object.values(entry).find((each) => each.id).id).name;
  return {
    ...type,
    properties: type.properties.map((each) => {
      const place = [container(container(each.container).parent), container(each.container)].filter(Boolean);
      const path = place.map(({ type, name }) => `${type} ${name}`).join('/');
      return `${each.alias}${each.validation.mandatory ? '*' : ''}: ${lab.site.get(each.dataType.id).name} in ${path}`;
    }),
    compositions: type.compositions.map(nameOf),
    children: [...type.allowedDocumentTypes, ...type.allowedMediaTypes].map(nameOf),
  };
}

test('document, media and member types are built and changed by name', async ({ lab, page, edit }) => {
  test.slow();
  const { agent, tool, attempt } = await edit();
  const create = (kind) =>
    agent.call('run_create_option', {
      entityType: `${kind.toLowerCase()}-type-root`,
      action: `Umb.EntityCreateOptionAction.${kind}Type.Default`,
    });

  await create('Document');
  const built = await tool('edit_content_type', {
    name: 'Live event',
    allowAtRoot: true,
    allowedChildren: ['Page', 'Live event'],
    compositions: ['Seo'],
    properties: [
      { name: 'Short title', dataType: 'Textstring', mandatory: true },
      { name: 'Rating', dataType: 'stars' },
      { name: 'Venue', dataType: 'Textstring', tab: 'Details', group: 'Where' },
      { name: 'City', alias: 'town', dataType: id('textstring') },
      { name: 'Free', dataType: 'offByDefault', tab: 'Details' },
    ],
    save: true,
  });
  expect(built).toMatchObject({ completed: true, saved: true, name: 'Live event', alias: 'liveEvent' });
  expect(stored(lab, 'Live event')).toMatchObject({
    alias: 'liveEvent',
    allowedAsRoot: true,
    children: ['Page', 'Live event'],
    compositions: ['Seo'],
    properties: [
      'shortTitle*: Textstring in Group Content',
      'rating: stars in Group Content',
      'venue: Textstring in Tab Details/Group Where',
      'town: Textstring in Tab Details/Group Where',
      'free: offByDefault in Tab Details',
    ],
  });
  await expect(page.locator('umb-content-type-design-editor uui-tab', { hasText: 'Details' })).toBeVisible();
  const read = await tool('get_content_type');
  expect(read).toMatchObject({
    compositions: ['Seo'],
    allowedChildren: ['Page', 'Live event'],
    hasUnsavedChanges: false,
  });
  expect(read.properties[2]).toMatchObject({ alias: 'venue', dataType: 'Textstring', tab: 'Details', group: 'Where' });
  expect(read.properties.at(-1).from).toBe('Seo');

  const adding = (name, dataType = 'Textstring') => ({
    properties: [
      { name: 'Fine', dataType: 'stars' },
      { name, dataType },
    ],
  });
  for (const [input, code] of [
    [adding('Price', 'Money'), 'not-found'],
    [adding('Price', id('about')), 'not-found'],
    [adding('Level'), 'invalid-input'],
    [{ properties: [{ name: 'Twin', alias: read.properties.at(-1).alias, dataType: 'stars' }] }, 'invalid-input'],
    [{ allowedChildren: ['Block'] }, 'disabled'],
    [{ compositions: ['Story'] }, 'disabled'],
  ]) {
    const refused = await attempt('edit_content_type', { ...input, save: true });
    expect(refused.code, JSON.stringify(refused)).toBe(code);
  }
  expect(await tool('get_content_type')).toEqual(read);

  const removal = {
    removeProperties: ['Rating'],
    compositions: [],
    properties: [{ alias: 'town', group: 'Content' }],
    save: true,
  };
  const previewed = await changes(lab, async () =>
    expect((await tool('edit_content_type', removal)).preview).toMatchObject({ deletesValuesOf: ['Rating', 'Seo'] }),
  );
  expect(previewed).toEqual({});
  await tool('edit_content_type', { ...removal, confirm: true });
  expect(stored(lab, 'Live event').compositions).toEqual([]);
  expect(stored(lab, 'Live event').properties).toEqual([
    'shortTitle*: Textstring in Group Content',
    'venue: Textstring in Tab Details/Group Where',
    'town: Textstring in Group Content',
    'free: offByDefault in Tab Details',
  ]);

  const description = page.locator('umb-content-type-workspace-editor-header #description input');
  await description.pressSequentially('Theirs');
  expect(await tool('edit_content_type', { description: 'Ours' })).toMatchObject({ pending: true });
  await new Person(page).answer('Decline');
  await tool('edit_content_type', { icon: 'icon-home', save: true });
  expect(stored(lab, 'Live event')).toMatchObject({ description: 'Theirs', icon: 'icon-home' });

  const properties = [{ name: 'Note', dataType: 'Textstring' }];
  await create('Media');
  await tool('edit_content_type', {
    name: 'Album',
    properties,
    allowedChildren: ['Image'],
    compositions: ['Folder'],
    save: true,
  });
  await create('Member');
  expect((await attempt('edit_content_type', { allowAtRoot: true })).code).toBe('invalid-input');
  await tool('edit_content_type', { name: 'Patron', properties, compositions: ['Member'], save: true });
  const note = ['note: Textstring in Group Content'];
  expect(stored(lab, 'Album')).toMatchObject({ properties: note, children: ['Image'], compositions: ['Folder'] });
  expect(stored(lab, 'Patron')).toMatchObject({ properties: note, compositions: ['Member'] });
});
