import fs from 'node:fs';
import { backofficeNav } from '../lab/native-command.ts';
import { expect, openBackoffice, test } from '../lab/test.ts';
import { compare } from './compare.ts';
import { forgetSome, randomPlace, randomViewer } from './random/contexts.ts';
import { Dice } from './random/dice.ts';
import { PARTS, randomPackage, TYPES, WITNESS } from './random/packages.ts';
import { IS_DELETABLE } from './random/words.ts';
import { serve } from './serve.ts';

const CASES = Number(process.env.DIFFERENTIAL_CASES ?? 160);
const SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const [VIEWERS, PLACES] = [4, 5];
const PACKAGES = Math.ceil(CASES / (VIEWERS * PLACES));
const NEVER_PASS = ['Umb.Condition.MenuAlias', 'Umb.Condition.Switch'];

async function takeOver(page, lab, major) {
  const script = await serve(lab, 'stage');
  lab.plugins.write('Acme/parts.js', PARTS);
  lab.route('GET', 'item/data-type', ({ query }) => ({
    json: query.getAll('id').flatMap((id) => (id in IS_DELETABLE ? [{ id, isDeletable: IS_DELETABLE[id] }] : [])),
  }));
  await openBackoffice(page, lab.url('section/translation'));
  const stage = await page.evaluateHandle(
    async ([script, major]) => {
      // Odd manifests make Umbraco log and throw all the time, and sending that to the test is slow.
      console.error = console.warn = () => undefined;
      for (const name of ['error', 'unhandledrejection']) addEventListener(name, (event) => event.preventDefault());
      return new (await import(script)).Stage(major);
    },
    [script, major],
  );
  return { stage, core: await stage.evaluate((stage, types) => stage.takeOver(types), TYPES) };
}

function randomRound(seed, conditions) {
  const dice = new Dice(seed);
  const script = randomPackage(dice, conditions);
  const viewers = dice.several(VIEWERS, VIEWERS, () => ({
    viewer: randomViewer(dice),
    places: dice.several(PLACES, PLACES, () => randomPlace(dice)),
  }));
  const questions = viewers.flatMap(({ viewer, places }) => [
    { command: 'landmarks', context: viewer },
    ...places.map((place) => ({ command: 'controls', context: { ...viewer, ...place } })),
  ]);
  const round = { script, viewers, questions: questions.map((x) => ({ ...x, partial: forgetSome(dice, x.context) })) };
  // The registry never forgets an exclusion, so each package has aliases of its own.
  return JSON.parse(JSON.stringify(round).replaceAll('Acme.', `Acme${seed}.`));
}

/** Gives each question the command's answers: to its context, and to that with facts left out. */
async function askCommand(cwd, script, questions) {
  for (const command of ['controls', 'landmarks']) {
    const asked = questions.filter((question) => question.command === command);
    const stdin = JSON.stringify(asked.flatMap(({ context, partial }) => [context, partial]));
    const args = [command, 'core.json', script, '--context', '-', '--hidden', '--format', 'json'];
    const answers = JSON.parse(await backofficeNav(args, { cwd, stdin }));
    for (const question of asked) question.answers = answers.splice(0, 2);
  }
}

test('random packages and contexts get the verdicts of the real backoffice', async ({ lab, page, umbraco }, info) => {
  test.setTimeout(240_000 + PACKAGES * 20_000);
  const { stage, core } = await takeOver(page, lab, umbraco);
  const cwd = info.outputPath();
  fs.writeFileSync(`${cwd}/core.json`, JSON.stringify({ version: lab.version, ...core }));
  fs.writeFileSync(`${cwd}/parts.js`, PARTS);
  // In 17 a Switch flips whatever its frequency.
  const conditions = core.extensions.map((x) => x.alias).filter((x) => umbraco > 17 || !x.endsWith('.Switch'));

  const tally = { landmarks: 0, controls: 0, shown: 0, hidden: 0, undecided: 0, decidedWithFactsLeftOut: 0 };
  const witnessed = Object.fromEntries(conditions.map((alias) => [alias, { passed: 0, failed: 0 }]));
  const disagreements = [];
  for (let seed = SEED; seed < SEED + PACKAGES && disagreements.length < 20; seed++) {
    const { script, viewers, questions } = randomRound(seed, conditions);
    fs.writeFileSync(`${cwd}/${seed}.js`, script);
    lab.plugins.write(`Acme/${seed}.js`, script);
    await askCommand(cwd, `${seed}.js`, questions);
    await stage.evaluate((stage, url) => stage.install(url), `/App_Plugins/Acme/${seed}.js`);
    for (const { viewer, places } of viewers) {
      lab.user = viewer.user ?? lab.user;
      lab.settings = viewer.server ?? lab.settings;
      await stage.evaluate((stage, json) => stage.add(...JSON.parse(json)), JSON.stringify([viewer, places]));
    }

    const judge = async (quietFrames) => {
      const listed = await stage.evaluate(async (stage, n) => JSON.stringify(await stage.read(n)), quietFrames);
      return JSON.parse(listed).map((theirs, index) => {
        const [ours, partly] = questions[index].answers;
        return { theirs, whole: compare(ours, theirs), partial: compare(partly, theirs, { hasEveryFact: false }) };
      });
    };
    const faults = ({ whole, partial }) => (whole.disagreements.length ? whole : partial).disagreements;
    let results = await judge(6);
    // A busy machine can be quiet for a few frames while a request is still open.
    if (results.some((result) => faults(result).length)) results = await judge(120);

    results.forEach((result, index) => {
      const { command, context, partial } = questions[index];
      tally[command]++;
      for (const [verdict, count] of Object.entries(result.whole.verdicts)) tally[verdict] += count;
      tally.decidedWithFactsLeftOut += result.partial.verdicts.shown + result.partial.verdicts.hidden;
      for (const alias of command === 'controls' ? conditions : []) {
        const passed = result.theirs.workspaceViews.some((view) => view.alias === WITNESS + alias);
        witnessed[alias][passed ? 'passed' : 'failed']++;
      }
      if (!faults(result).length) return;
      const file = `${seed}-${index}.json`;
      fs.writeFileSync(`${cwd}/${file}`, JSON.stringify(result.whole.disagreements.length ? context : partial));
      disagreements.push(...faults(result).map((fault) => `${seed}.js with ${file}: ${fault}`));
    });
  }

  fs.writeFileSync(`${cwd}/conditions.json`, JSON.stringify(witnessed, null, 1));
  console.log(`Umbraco ${lab.version}, ${PACKAGES} packages from seed ${SEED}:`, JSON.stringify(tally));
  expect(disagreements, `the packages and contexts are in ${cwd}`).toEqual([]);
  const isExercised = (alias) => witnessed[alias].failed && (witnessed[alias].passed || NEVER_PASS.includes(alias));
  const unexercised = conditions.filter((alias) => !isExercised(alias));
  if (CASES >= 160) expect(unexercised, 'conditions that did not both pass and fail').toEqual([]);
});
