// Replays one scenario. Every field of every answer must agree, and none may be added. Only what the server chooses is free.
import { setTimeout as sleep } from 'node:timers/promises';
import { GUID, isGuid } from '../lab/api/route.ts';
import type { Answer } from './client.ts';
import { CONTRACT, LEFT_OUT, type Scenario, type Step } from './recordings.ts';
import type { SeededSite } from './test.ts';

/** How long the search index or a task may take. */
const PATIENCE_MS = 60_000;

/** Only the dates of the days of recording were read from a clock. */
const CLOCK_DATE = /^2026-12-(29|30)T/;
const DATE = /^\d{4}-\d\d-\d\dT[\d:.]+\+00:00$/;

/** Without a file's random folder, the site's origin and the commit of its build. */
const steady = (text: string): string =>
  text
    .replace(/^https?:\/\/[^/]+(?=\/(media|umbraco)\/)/, '')
    .replace(/^\/media\/\w+\//, '/media/*/')
    .replace(/(?<=^[\d.]+\+)\w{7}$/, '*');

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The headers that the backoffice reads. */
function telling(headers: Record<string, string> = {}): object {
  const { location, 'umb-generated-resource': resource, 'umb-notifications': notifications = '[]' } = headers;
  return { resource, location, notifications: JSON.parse(notifications) };
}

class Replay {
  readonly #site: SeededSite;
  /** The ids that this server chose, by those that the recorded one chose. */
  readonly #ids = new Map<string, string>();
  /** The recorded and the actual value that each `updateDate` last had. */
  readonly #updates = new Map<string, [recorded: string, actual: string]>();
  /** The paths of what the scenario may have created. */
  readonly #made: string[] = [];

  constructor(site: SeededSite) {
    this.#site = site;
  }

  /** Gives the differences. A step that `mayLag` is asked again until it has none. */
  async step(step: Step, user: string | null, mayLag: boolean): Promise<string[]> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(200)) {
      const answer = await (
        await this.#site.as(step.user ?? user)
      ).send(step.method, this.#translate(step.path), step.body);
      this.#note(step, answer);
      const differences = this.#compare(
        { status: step.status, headers: telling(step.headers), answer: step.answer ?? null },
        { status: answer.status, headers: telling(answer.headers), answer: answer.body },
        step.path,
      );
      if (differences.length === 0 || !mayLag || Date.now() > deadline) return differences;
    }
  }

  async cleanUp(): Promise<void> {
    for (const path of this.#made.reverse()) await (await this.#site.as('admin')).send('DELETE', path);
  }

  #translate(text: string): string {
    return text.replace(new RegExp(GUID, 'g'), (id) => this.#ids.get(id) ?? id);
  }

  #note({ method, path, body, headers, answer }: Step, actual: Answer): void {
    const given = isObject(body) ? (body.id ?? body.Id) : undefined;
    const [recorded, chosen] = [headers, actual.headers].map((each) => each?.['umb-generated-resource']);
    if (recorded && chosen && !given) this.#ids.set(recorded, chosen);
    if (method === 'PUT' && isObject(answer) && isObject(actual.body))
      this.#ids.set(String(answer.taskId), String(actual.body.taskId));
    // A refused publish has created its draft all the same.
    const made = chosen ?? (path.endsWith('create-and-publish') ? given : undefined);
    if (made) this.#made.push(`${path.split('/')[0]}/${String(made)}`);
  }

  #compare(recorded: unknown, actual: unknown, at: string): string[] {
    if (isObject(recorded) && isObject(actual) && Array.isArray(recorded) === Array.isArray(actual)) {
      const names = new Set([...Object.keys(recorded), ...Object.keys(actual)]);
      return [...names].flatMap((name) => this.#compare(recorded[name], actual[name], `${at} ${name}`));
    }
    const agrees =
      typeof recorded === 'string' && typeof actual === 'string'
        ? this.#agree(recorded, actual, at)
        : recorded === actual;
    return agrees ? [] : [`${at}: recorded ${JSON.stringify(recorded)}, but got ${JSON.stringify(actual)}`];
  }

  #agree(recorded: string, actual: string, at: string): boolean {
    if (at.endsWith(' traceId')) return true;
    if (CLOCK_DATE.test(recorded))
      return DATE.test(actual) && (!at.endsWith(' updateDate') || this.#changedAlike(recorded, actual, at));
    // The copy of a descendant has an id that nothing else names.
    if (at.endsWith(' id') && at.includes(' items ') && this.#isCopy(recorded, at)) return isGuid(actual);
    return steady(this.#translate(recorded)) === steady(actual);
  }

  #isCopy(recorded: string, at: string): boolean {
    return (
      [...this.#ids.keys()].some((parent) => at.includes(`parentId=${parent}`)) && CONTRACT.split(recorded).length === 2
    );
  }

  /** Between two reads, it changes exactly when the recorded one did. */
  #changedAlike(recorded: string, actual: string, at: string): boolean {
    const last = this.#updates.get(at);
    this.#updates.set(at, [recorded, actual]);
    return !last || (last[0] === recorded) === (last[1] === actual);
  }
}

/** Gives the differences of each step that is not left out, and deletes what the scenario created. */
export async function replay(site: SeededSite, { steps, user }: Scenario): Promise<string[][]> {
  const run = new Replay(site);
  const results: string[][] = [];
  for (const [index, step] of steps.entries()) {
    if (LEFT_OUT.some(({ path }) => path.test(step.path))) continue;
    const isRepeatedSearch = step.path.includes('/search?') && step.path === steps[index - 1]?.path;
    results.push(await run.step(step, user, isRepeatedSearch || step.path.includes('/result/')));
  }
  await run.cleanUp();
  return results;
}
