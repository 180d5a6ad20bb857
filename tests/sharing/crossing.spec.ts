// Umbraco loads one item after another into the same workspace, and keeps whichever answer comes last.
import { doc, expect, hrefOf, id, open, sharedPage, stored } from './page.ts';

const test = sharedPage();

/** Where the agent goes from Contact, and the request that Umbraco needs to draw it. */
const ERRANDS = {
  'another page': [hrefOf('team'), `document/${id('team')}`],
  'a new page': [
    `section/content/workspace/document/create/parent/document/${id('about')}/${id('article')}`,
    `document-type/${id('article')}`,
  ],
  'an image': [`section/content/workspace/media/edit/${id('logo')}`, `media/${id('logo')}`],
};
/** Where the person ends up, and the link that takes them there. */
const CHOICES = {
  'opens a third page': ['alice', hrefOf('alice')],
  'returns by a link': ['contact', hrefOf('contact')],
  'presses Back': ['contact'],
};
/** An address takes a frame for each of Umbraco's nested routers. */
const FRAMES = [0, 1, 2, 3, 4, 5];

function leaveAfter([frames, link]) {
  // Umbraco wraps `history.back`, and the browser's button does not go through that.
  const leave = () => (link ? history.pushState(null, '', link) : History.prototype.back.call(history));
  const step = () => (frames-- > 0 ? requestAnimationFrame(step) : leave());
  addEventListener('changestate', () => setTimeout(step), { once: true });
}

/** Lets the held answer come, and waits until the page has done with it. */
async function answerLate(held, { agent, page }) {
  const { path } = await held.reached;
  const answer = page.waitForResponse((response) => response.url().includes(path.split('/').at(-1)));
  held.release();
  await (await answer).finished();
  await agent.call('get_location');
}

async function expectSavedTo(key, text, { lab, page, person }) {
  await person.shows(key);
  await expect(person.field()).toHaveValue(new RegExp(`${text}$`));
  await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
  await expect.poll(() => stored(lab, key)).toMatch(new RegExp(`${text}$`));
}

for (const [errand, [path, request]] of Object.entries(ERRANDS)) {
  for (const [choice, [key, link]] of Object.entries(CHOICES)) {
    test(`the person ${choice} as the agent sets out for ${errand}`, async ({ agent, page, person }) => {
      for (const frames of FRAMES) {
        await open(agent, 'contact');
        await page.evaluate(leaveAfter, [frames, link]);
        const result = await agent.try('navigate', { path });
        expect(result, `frame ${frames}`).toMatchObject({ code: 'moved' });
        await person.shows(key);
        const { unique, isNew } = await agent.call('get_workspace_info');
        expect([unique, Boolean(isNew)], `frame ${frames}`).toEqual([id(key), false]);
      }
    });

    test(`the person ${choice} and types while ${errand} is slow to come`, async ({ agent, lab, page, person }) => {
      await open(agent, 'contact');
      const held = lab.hold('GET', request, 'answer');
      const going = agent.try('navigate', { path });
      await held.reached;
      await (link ? person.open(key) : page.goBack().then(() => person.shows(key)));
      await person.type(` Not ${errand}`);
      held.release();
      expect(await going).toMatchObject({ code: 'moved' });
      await expectSavedTo(key, ` Not ${errand}`, { lab, page, person });
    });
  }
}

test("a page that the agent has given up on does not take the place of the person's", async ({
  agent,
  lab,
  page,
  person,
}) => {
  await open(agent, 'contact');
  const held = lab.hold('GET', `document/${id('team')}`, 'answer');
  expect(await agent.leaving(held, 'navigate', { path: hrefOf('team') })).toMatchObject({ code: 'aborted' });
  await person.open('alice');
  await person.type(' Still here');
  await answerLate(held, { agent, page });
  await expectSavedTo('alice', ' Still here', { lab, page, person });
});

test("a page that the person had set out for does not take the place of the agent's", async ({ agent, lab, page }) => {
  await open(agent, 'contact');
  const held = lab.hold('GET', `document/${id('team')}`, 'answer');
  await page.evaluate((href) => history.pushState(null, '', href), hrefOf('team'));
  await held.reached;
  expect(await open(agent, 'alice')).toMatchObject({ completed: true, unique: id('alice') });
  await agent.call('set_document_values', { values: { title: 'Meant for Alice' } });
  await answerLate(held, { agent, page });
  expect(await agent.call('save_document')).toMatchObject({ completed: true, unique: id('alice') });
  expect(stored(lab, 'alice')).toBe('Meant for Alice');
});

test("an item that is read again after an action does not take the place of the person's", async ({
  agent,
  lab,
  page,
  person,
}) => {
  await open(agent, 'oldCampaign');
  const asked = await agent.call('run_entity_action', { ...doc(id('oldCampaign')), action: 'Restore' });
  const held = lab.hold('GET', `document/${id('oldCampaign')}`, 'answer');
  const restoring = agent.click(asked, 'Restore');
  await held.reached;
  await person.open('alice');
  await person.type(' Not restored');
  held.release();
  expect(await restoring).toMatchObject({ completed: true, unique: id('oldCampaign') });
  await expectSavedTo('alice', ' Not restored', { lab, page, person });
});
