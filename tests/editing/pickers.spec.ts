import { installNews } from '../lab/test.ts';
import { Person } from '../sharing/page.ts';
import { changes, expect, id, test } from './editor.ts';

const names = (picked) => picked.map(({ name }) => name);

test('pickers are fields, which are looked up before the person is asked', async ({ lab, page, edit }) => {
  test.slow();
  installNews(lab);
  const { agent, tool, attempt } = await edit();
  const person = new Person(page);
  const pickers = async () =>
    Object.fromEntries(
      (await tool('list_form_fields')).fields
        .filter(({ type }) => type === 'picker')
        .map(({ label, value }) => [label, names(value)]),
    );

  await tool('open_document', { documentKey: id('post3') });
  expect(await pickers()).toMatchObject({ Related: [], Image: [], Author: [] });
  for (const [fields, code] of [
    [{ Related: ['Team', 'About'] }, 'invalid-input'],
    [{ Related: id('oldCampaign') }, 'disabled'],
    [{ Related: id('logo') }, 'not-found'],
    [{ Image: { put: ['Logo'] } }, 'invalid-input'],
    [{ Summary: 'Never', Image: 'Nothing' }, 'not-found'],
  ])
    expect((await attempt('set_form_fields', { fields })).code, JSON.stringify(fields)).toBe(code);
  expect((await tool('get_document_state')).hasUnsavedChanges).toBe(false);
  await tool('set_form_field', { field: 'Image', value: 'Logo' });
  const fields = { Name: 'Picked', Related: 'Home/About/Team', Image: [id('beach')], Author: 'Maria Member' };
  expect(await changes(lab, () => tool('set_form_fields', { fields, save: true }))).toMatchObject({
    'post3/name': 'Picked',
    'post3/related': id('team'),
    'post3/image/0/mediaKey': id('beach'),
    'post3/author': id('member'),
  });
  expect(await pickers()).toMatchObject({ Related: ['Team'], Image: ['Beach'], Author: ['Maria Member'] });
  await tool('set_form_fields', { fields: { Related: null, Image: { remove: 'Beach' } }, save: true });
  expect(
    lab.site.get('post3').values.filter(({ alias, value }) => /related|image/.test(alias) && value?.length),
  ).toEqual([]);

  const account = lab.site.accounts.find(({ name }) => name === 'startNodes');
  await agent.call('open_entity', { entityType: 'user', unique: account.id });
  const shown = await pickers();
  expect(shown).toMatchObject({ Groups: ['Editors'], 'Content start nodes': ['About', 'Widget'] });
  const media = Object.keys(shown).find((label) => /media/i.test(label));
  for (const fields of [{ Teams: ['Writers'] }, { Groups: { add: ['Wizards'] } }, { Groups: { remove: ['Writers'] } }])
    expect((await attempt('set_form_fields', { fields })).code).toBe('not-found');
  expect((await attempt('set_form_field', { field: 'Teams', value: 'x' })).code).toBe('not-found');
  await expect(person.approval).toHaveCount(0);

  const input = {
    fields: { Groups: { add: ['Writers'] }, 'Content start nodes': { remove: ['Widget'], add: ['Blog'] }, [media]: [] },
    save: true,
  };
  expect(await tool('set_form_fields', input)).toMatchObject({ pending: true, asked: 'Save "startNodes"' });
  await expect(person.approval.locator('li')).toContainText(['Groups: Editors, Writers', 'About, Blog', 'is emptied']);
  expect(await pickers()).toEqual(shown);
  await person.answer('Allow');
  expect(await tool('set_form_fields', input)).toMatchObject({ completed: true, repeated: true });
  expect(account).toMatchObject({
    userGroupIds: [{ id: id('editors') }, { id: id('writers') }],
    documentStartNodeIds: [{ id: id('about') }, { id: id('blog') }],
    mediaStartNodeIds: [],
  });
});
