import { abortable } from '../../browser/calls/abortable.ts';

/** Rejects with a `TimeoutError` if the work takes longer. */
export const within = <T>(limitMs: number, work: Promise<T>): Promise<T> =>
  abortable(work, AbortSignal.timeout(limitMs));
