import { recorded, SCENARIOS } from './recordings.ts';
import { replay } from './replay.ts';
import { expect, test } from './test.ts';

/** The server's lists of verbs, sections and groups have no order. */
const unordered = (value) =>
  Array.isArray(value)
    ? value.map(unordered).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)))
    : typeof value === 'object' && value
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((name) => [name, unordered(value[name])]),
        )
      : value;

test('the server answers as Umbraco 18.3.2 was recorded to @newest', async ({ site }) => {
  test.setTimeout(1_200_000);
  for (const [user, current] of Object.entries(JSON.parse(recorded('current-users.json')))) {
    expect.soft(unordered(await (await site.as(user)).ask('GET', 'user/current')), user).toEqual(unordered(current));
  }

  const results = [];
  for (const scenario of SCENARIOS) {
    const differences = await replay(site, scenario);
    expect.soft(differences.flat(), scenario.name).toEqual([]);
    results.push(...differences);
  }
  const total = SCENARIOS.flatMap(({ steps }) => steps).length;
  const [agreeing, leftOut] = [results.filter((each) => each.length === 0).length, total - results.length];
  console.log(`Of ${total} recorded steps, ${agreeing} agree and ${leftOut} are left out.`);
  expect(leftOut).toBeLessThan(total / 10);
});
