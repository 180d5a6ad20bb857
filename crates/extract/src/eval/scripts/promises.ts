// Promises and timers. An `await` in these scripts lets no other code come between.

import type { Callback, Native } from './native.d.ts';

declare const native: Native;

export function Promise(start: Callback) {
  let outcome: unknown;
  const resolve = (value: unknown) => void (outcome ??= Promise.resolve(value));
  const reject = (error: unknown) => void (outcome ??= Promise.reject(error));
  const started = (async () => void start(resolve, reject))();
  return (
    outcome ??
    (native.isRejected(started) ? started : Promise.resolve(native.unknown('a promise that is settled later')))
  );
}
Promise.resolve = async (value: unknown) => value;
Promise.reject = async (error: unknown) => {
  throw error;
};
Promise.all = async (promises: unknown[]) => {
  const values = [];
  for await (const value of native.list(promises)) values.push(value);
  return values;
};
Promise.allSettled = (promises: unknown[]) =>
  Promise.all(
    native.list(promises).map((promise) =>
      Promise.resolve(promise).then(
        (value) => ({ status: 'fulfilled', value }),
        (reason) => ({ status: 'rejected', reason }),
      ),
    ),
  );

/** Gives an unknown number that leads to the timer, so that `clearTimeout` changes what the timer was read with. */
export const setTimeout = (run: Callback, _delay?: number, ...values: unknown[]) => {
  const timer = { isCleared: false };
  native.later(() => {
    if (!timer.isCleared) return run(...values);
  }, []);
  return native.handle(timer);
};
export const clearTimeout = (timer: { isCleared: boolean }) => {
  if (!native.isPrimitive(timer)) timer.isCleared = true;
};
export const queueMicrotask = (run: Callback) => native.later(run, []);
export const requestAnimationFrame = (run: Callback) => setTimeout(run, 0, native.handle({}));
