// An agent's jobs among a person, a noisy package and a bad server. `INTERLEAVINGS` and `SEED` say how many, from where.
import { setTimeout as sleep } from 'node:timers/promises';
import { coldTest as test } from '../browser/agent.ts';
import { Dice } from '../differential/random/dice.ts';
import { doc, expect, hrefOf, id, named, Person, problem, stored } from './page.ts';

const COUNT = Number(process.env.INTERLEAVINGS ?? 24);
const FIRST_SEED = Number(process.env.SEED ?? 1);
/** This many share a page. */
const BATCH = 24;
const PAGES = ['contact', 'team', 'history', 'alice'];

/** What the server does with a write. */
const MOODS = {
  fine: (apply) => apply(),
  slow: (apply) => sleep(700).then(apply),
  late: async (apply) => (await Promise.all([apply(), sleep(1500)]))[0],
  fails: () => problem(500, 'Disk full'),
  lost: (apply) => apply().then(() => problem(504, 'Gateway timeout')),
};

function makeNoise() {
  const post = (path) => fetch(path, { method: 'POST' });
  addEventListener('click', () => post('/acme/analytics'), true);
  addEventListener('click', () => setTimeout(post, 0, '/umbraco/management/api/v1/acme/log'), true);
  setInterval(() => fetch('/acme/quick'), 400);
  void (async () => {
    for (;;) await fetch('/acme/long');
  })();
}

/** Each gives the agent's last result, the one item that it may write to, and whether the server holds its work. */
const JOBS = {
  async edit({ lab, call, dice, mark }) {
    const [key, tool] = [dice.pick(PAGES), dice.pick(['save_document', 'save_and_publish_document'])];
    let result = await call('open_document', { documentKey: id(key), discardChanges: true });
    if (result.completed) result = await call('set_document_values', { values: { title: mark } });
    if (result.completed) result = await call(tool, {}, dice.pick([600, 25_000]));
    const isPublished = () => tool === 'save_document' || lab.site.get(key).state === 'Published';
    return { result, target: () => id(key), isHeld: () => stored(lab, key)?.includes(mark) && isPublished() };
  },

  async create({ lab, call, dice, mark }) {
    const input = { documentType: 'Page', parentDocumentKey: id('products'), name: mark, discardChanges: true };
    const result = await call('create_document', input, dice.pick([2500, 25_000]));
    return { result, target: () => named(lab, mark).at(0)?.id, isHeld: () => named(lab, mark).length === 1 };
  },

  async trash({ lab, call, dice, mark }) {
    const node = lab.site.add({ kind: 'document', key: mark, name: `Old ${mark}`, parent: id('products') });
    let result = await call('run_entity_action', { ...doc(node.id), action: 'Trash' });
    const key = result.modals?.find(({ alias }) => alias.includes('Trash'))?.key;
    if (key)
      result = await call(
        'click_modal_button',
        { key, label: dice.pick(['Trash', 'Trash', 'Cancel']) },
        dice.pick([600, 25_000]),
      );
    return { result, target: () => node.id, isHeld: () => node.isTrashed };
  },
};

/** Each gives what was typed, if anything. */
const HABITS = {
  idle: () => undefined,

  async navigates({ page, dice }) {
    await page.evaluate((href) => history.pushState(null, '', href), hrefOf(dice.pick(PAGES)));
    const answer = page.locator(`umb-discard-changes-modal #${dice.pick(['confirm', 'cancel'])}`);
    await answer.click({ timeout: 400 }).catch(() => undefined);
  },

  async types({ page, person, seed }) {
    // A field may be under a modal, or on its way out. Then they have not begun to type.
    const field = await person
      .field()
      .elementHandle({ timeout: 3000 })
      .catch(() => undefined);
    await field?.click({ timeout: 3000 }).catch(() => undefined);
    if (!(await field?.evaluate((input) => input.matches(':focus') && input.setSelectionRange(1e6, 1e6) === undefined)))
      return;
    const text = ` by hand ${seed};`;
    await page.keyboard.type(text, { delay: 50 });
    return text;
  },
};

for (let first = FIRST_SEED; first < FIRST_SEED + COUNT; first += BATCH) {
  const last = Math.min(first + BATCH, FIRST_SEED + COUNT) - 1;

  test(`interleavings ${first} to ${last} lose nothing, and claim nothing that is not so`, async ({
    lab,
    page,
    start,
  }) => {
    test.setTimeout(900_000);
    // Less to draw.
    await page.setViewportSize({ width: 960, height: 480 });
    const agent = await start({ href: hrefOf('contact') });
    const person = new Person(page);
    let [mood, noise, applied] = ['fine', 200, []];
    for (const path of ['/acme/analytics', 'acme/log']) lab.route('POST', path, () => problem(noise, 'Noise'));
    lab.route('GET', '/acme/(?<kind>quick|long)', ({ params }) =>
      sleep(params.kind === 'long' ? 3000 : 0, problem(noise, 'Noise')),
    );
    for (const method of ['POST', 'PUT']) {
      lab.route(method, 'document(?!.*validate).*', (request) =>
        MOODS[mood](() => {
          applied.push({ path: request.path, text: JSON.stringify(request.body ?? '') });
          return request.next();
        }),
      );
    }
    await page.evaluate(makeNoise);

    /** Repeats a call for as long as it has no outcome. The person declines whatever they are asked. */
    const call = async (tool, input, timeout = 25_000) => {
      let result = await agent.within(timeout, `umbraco_${tool}`, input);
      for (let attempt = 0; attempt < 5 && (['timeout', 'busy'].includes(result.code) || result.pending); attempt++) {
        await typing;
        if (result.pending) await person.answer('Decline', { timeout: 2000 }).catch(() => undefined);
        result = await agent.within(25_000, `umbraco_${tool}`, input);
      }
      return result;
    };
    let typing;

    for (let seed = first; seed <= last; seed++) {
      const dice = new Dice(seed);
      const [job, habit] = [
        dice.pick(['edit', 'edit', 'create', 'trash']),
        dice.pick(['idle', 'navigates', 'types', 'types']),
      ];
      [mood, noise, applied] = [dice.pick(['fine', ...Object.keys(MOODS)]), dice.pick([200, 401, 500]), []];
      lab.latency = dice.pick([0, 0, 40]);
      const [mark, delay] = [`Job ${seed}.`, dice.pick([0, 100, 250, 400, 600, 900, 1300, 1800])];
      const story = `seed ${seed}: ${job}, a person who ${habit} after ${delay} ms, a ${mood} server`;

      typing = sleep(delay).then(() => HABITS[habit]({ page, person, seed, dice: new Dice(-seed) }));
      const { result, target, isHeld } = await JOBS[job]({ lab, call, dice, mark });
      const typed = await typing;
      const told = `${story}\n${JSON.stringify(result)}`;

      const marked = lab.site.nodes.filter((node) => JSON.stringify([node.name, node.values]).includes(mark));
      expect(
        marked.filter((node) => node.id !== target()),
        told,
      ).toEqual([]);
      expect(
        applied.filter(({ path, text }) => !`${path}${text}`.includes(target())),
        told,
      ).toEqual([]);
      expect(applied.length, told).toBe(new Set(applied.map(({ path }) => path)).size);
      if (result.completed) expect(isHeld(), told).toBe(true);
      test.info().annotations.push({
        type: 'outcome',
        description: `${job} ${result.code ?? (result.completed ? 'completed' : 'stopped')}${typed ? ' typed' : ''}`,
      });

      // The person finds their words, saves them, and clears the page for the next round.
      mood = 'fine';
      for (const cancel of await page.locator('umb-backoffice-modal-container uui-button#cancel').all())
        await cancel.click({ timeout: 2000 }).catch(() => undefined);
      if (habit === 'navigates') await call('get_location', {}).then(() => person.letsFocusSettle());
      if (!typed) continue;
      const isStored = () => lab.site.nodes.some((node) => JSON.stringify(node.values).includes(typed));
      if (isStored()) continue;
      await expect(person.field(), told).toHaveValue(new RegExp(typed), { timeout: 5000 });
      const name = page.getByTestId('input:entity-name').locator('input');
      if (!(await name.inputValue())) await name.fill(`Named by hand ${seed}`);
      await page.getByTestId('workspace-action:Umb.WorkspaceAction.Document.Save').click();
      await expect.poll(isStored, told).toBe(true);
      // After their own first save Umbraco redraws the editor, and drops keys with or without an agent.
      await expect(page, told).not.toHaveURL(/\/create\//);
    }
  });
}

test.describe.configure({ mode: 'parallel' });
