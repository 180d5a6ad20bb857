import { changes, expect, id, test } from './editor.ts';

test("the example package's toolsets come and go with their conditions @newest", async ({ lab, edit }) => {
  const { agent } = await edit();
  const run = (name, input) => agent.try('call_tool', { name, input });
  expect(await run('acme_count_entries', { unique: id('newsletter') })).toMatchObject({
    form: 'Newsletter',
    entries: 12,
  });
  expect(await run('acme_list_fields')).toMatchObject({ code: 'unknown-tool' });

  await agent.call('open_entity', { entityType: 'acme-form', unique: id('feedback') });
  expect(await run('acme_add_field', { label: 5 })).toMatchObject({ code: 'invalid-input' });
  expect(await run('acme_add_field', { label: 'Phone' })).toMatchObject({
    fields: [{ label: 'Email' }, { label: 'Phone' }],
  });
  expect(await changes(lab, () => agent.call('run_workspace_action', { action: 'Save' }))).toEqual({
    'feedback/fields/fields/1/label': 'Phone',
    'feedback/fields/fields/1/required': false,
  });
});
