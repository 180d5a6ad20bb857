import fs from 'node:fs';
import { sharing } from '../browser/agent.ts';
import { installEditorial } from '../lab/test.ts';
import { ANSWERS, UNANSWERED } from './answers.ts';
import { expect, id } from './editor.ts';

const PREFIX = 'Umb.EntityAction.';

const DIFFER_IN_17 =
  /Rollback|PublicAccess|Hostnames|Publish|^D.+Import|Invite|Media.Create|CreateOptions|Blueprint.Create/;

const test = sharing({
  native: false,
  config: { rules: [{ effect: 'allow' }] },
  async prepare(lab) {
    installEditorial(lab);
    for (const value of ['one', 'two']) {
      const body = { values: [{ alias: 'title', value }], variants: [{ name: 'Team' }], culturesToPublish: [] };
      await lab.send('PUT', `document/${id('team')}/update-and-publish`, body);
    }
  },
});

const coreActions = (lab) =>
  JSON.parse(fs.readFileSync(new URL(`../recordings/registry-${lab.version}.json`, import.meta.url), 'utf8'))
    .extensions.filter(({ type }) => type === 'entityAction')
    .map(({ alias, kind }) => ({ name: alias.replace(PREFIX, ''), kind: kind === 'default' ? undefined : kind }));

function answering(lab, agent) {
  const top = async () => (await agent.call('list_modals')).modals.at(-1);
  const keyed = async (name, input) => (name === 'list_modals' ? {} : { key: (await top()).key, ...input });
  const call = async (name, input) => agent.call(name, await keyed(name, input));
  return {
    lab,
    call,
    attempt: async (name, input) => agent.try(name, await keyed(name, input)),
    async click(wanted) {
      const [, place = 'first', label] = /^(?:(first|second) )?(.+)$/.exec(wanted);
      const buttons = (await top()).buttons.filter((each) => each.label.includes(label));
      return call('click_modal_button', { id: buttons.at(place === 'first' ? 0 : 1)?.id ?? label });
    },
    fill: (fields) => call('fill_modal_fields', { fields }),
    pick: (item) => call('select_picker_item', item),
    submit: () => call('submit_modal'),
  };
}

test("each of core's entity actions is answered here, or is of a kind that is", ({ lab }) => {
  const actions = coreActions(lab);
  const kinds = ANSWERS.flatMap(({ action }) => actions.find(({ name }) => name === action)?.kind ?? []);
  const known = [...ANSWERS.map(({ action }) => action), ...kinds, ...Object.keys(UNANSWERED)];
  expect(actions.filter(({ name, kind }) => !known.includes(name) && !known.includes(kind))).toEqual([]);
});

for (const { action, on, answer } of ANSWERS) {
  test(`the modal of ${action} is answered${DIFFER_IN_17.test(action) ? '' : ' @newest'}`, async ({ lab, agent }) => {
    test.skip(!coreActions(lab).some(({ name }) => name === action), 'This version lacks the action');
    const [entityType, key] = on;
    const unique = key?.startsWith('/') ? encodeURIComponent(key.replace('.', '%dot%')) : key && id(key);
    await agent.call('run_entity_action', { entityType, unique: unique ?? null, action: PREFIX + action });
    await answer(answering(lab, agent));
    expect((await agent.call('list_modals')).modals).toEqual([]);
    if ((await agent.call('get_location')).href.includes('/create'))
      await agent.call('open_document', { documentKey: id('team'), discardChanges: true });
  });
}

test('publishing is scheduled for the language that is chosen', async ({ lab, agent }) => {
  await agent.call('open_document', { documentKey: id('launch') });
  await agent.call('run_workspace_action', { action: 'Umb.Document.WorkspaceActionMenuItem.SchedulePublishing' });
  const { call, fill, submit } = answering(lab, agent);
  await call('set_modal_value', { value: { selection: ['en-US', 'da-DK'] } });
  const dates = (await call('get_modal_value')).fields.filter(({ label }) => label === 'Publish at');
  expect(dates.map(({ item }) => item)).toEqual(['Launch', 'Lancering']);
  await fill({ [dates[1].id]: '2099-01-01T10:00' });
  await call('set_modal_value', { value: { selection: ['da-DK'] } });
  await submit();
  expect(lab.site.get('launch').history.schedules).toEqual({
    'da-DK': expect.objectContaining({ publishTime: expect.stringContaining('2099') }),
  });
});
