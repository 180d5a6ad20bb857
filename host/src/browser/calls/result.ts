import type { ErrorCode, Failure, NextCall } from '../generated/engine.ts';

/** What every call gives: a plain object. A failure has `isError`. */
export type Result = Record<string, unknown>;

/** Thrown to end a call early with this result. */
export class EarlyResult extends Error {
  readonly result: Result;

  constructor(result: Result) {
    super(typeof result.error === 'string' ? result.error : 'The call ended early.');
    this.result = result;
  }
}

export function failure(code: ErrorCode, error: string, next?: NextCall): Failure {
  return { isError: true, code, error, ...(next && { next }) };
}

export function refusal(code: ErrorCode, error: string, next?: NextCall): EarlyResult {
  return new EarlyResult(failure(code, error, next));
}

export const nextCall = (tool: string, input: Record<string, unknown> = {}): NextCall => ({ tool, input });

/** The words of anything thrown. Umbraco rejects with errors, problem details, plain text and nothing at all. */
export function messageOf(thrown: unknown): string {
  if (typeof thrown === 'string') return thrown;
  const { message, title } = Object(thrown) as { message?: unknown; title?: unknown };
  return [message, title].find((text) => typeof text === 'string') ?? '';
}

/** `{[key]: list}`, or nothing when the list is empty, to keep results short. */
export const unlessEmpty = <Key extends string, Item>(key: Key, list: Item[]): Partial<Record<Key, Item[]>> =>
  (list.length > 0 ? { [key]: list } : {}) as Partial<Record<Key, Item[]>>;

export const sessionExpired = (): Error =>
  refusal('session-expired', 'The session has expired. The person must sign in again.');

export const paused = (): Error =>
  refusal('paused', 'The person has paused the agent. Only they can resume it, in the header of the backoffice.');

export const asResult = (thrown: unknown): Result =>
  thrown instanceof EarlyResult ? thrown.result : failure('failed', `The call failed: ${messageOf(thrown)}`);
