import { nextCall, refusal, type Result } from './result.ts';

const PAGE_LENGTH = 24_000;
/** What an agent needs to know of a result before it reads on. */
const HEAD_KEYS = ['isError', 'code', 'completed', 'cancelled', 'pending'];

/** Keeps the last result that was too long for one reply. */
export class LongResult {
  #json = '';

  get exists(): boolean {
    return this.#json !== '';
  }

  /** Gives the result as plain JSON, or its first page. */
  fit(result: Result, { isPage = false } = {}): Result {
    const json = JSON.stringify(result);
    if (isPage || json.length <= PAGE_LENGTH) return JSON.parse(json) as Result;
    this.#json = json;
    const head = Object.entries(result).filter(([key]) => HEAD_KEYS.includes(key));
    const error = typeof result.error === 'string' && { error: result.error.slice(0, 1000) };
    return { ...Object.fromEntries(head), ...error, ...this.page(1) };
  }

  page(page: number): Result {
    const pages = Math.ceil(this.#json.length / PAGE_LENGTH);
    if (page < 1 || page > pages) throw refusal('invalid-input', `The result has pages 1 to ${pages}.`);
    const next = nextCall('umbraco_call_tool', { name: 'umbraco_get_result_page', input: { page: page + 1 } });
    return {
      truncated: true,
      page,
      pages,
      text: this.#json.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH),
      ...(page < pages && { next }),
    };
  }
}
