export type Undo = () => void;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a method of any signature
type Method = (this: any, ...parameters: any[]) => unknown;

/**
 * Stands in for a method until it is undone. If another script has wrapped it in turn by then, it stays where it is,
 * and only passes calls on.
 */
export function patch<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  wrap: (original: NonNullable<Owner[Name]>) => NonNullable<Owner[Name]> & Method,
): Undo {
  const original = owner[name] as NonNullable<Owner[Name]> & Method;
  const wasOwn = Object.hasOwn(owner, name);
  let active: Method = wrap(original);
  function standIn(this: unknown, ...parameters: unknown[]): unknown {
    return active.apply(this, parameters);
  }
  Reflect.set(owner, name, standIn);
  return () => {
    active = original;
    if (owner[name] !== standIn) return;
    if (wasOwn) Reflect.set(owner, name, original);
    else Reflect.deleteProperty(owner, name);
  };
}

export const undoAll =
  (...undos: Undo[]): Undo =>
  () =>
    undos.forEach((undo) => undo());

/** Patches that are on for as long as anyone holds them. */
export class Held {
  readonly #apply: () => Undo;
  #undo?: Undo;
  #holders = 0;

  constructor(apply: () => Undo) {
    this.#apply = apply;
  }

  get isOn(): boolean {
    return this.#holders > 0;
  }

  holdUntil(signal: AbortSignal): void {
    if (signal.aborted) return;
    if (this.#holders++ === 0) this.#undo = this.#apply();
    signal.addEventListener('abort', () => --this.#holders === 0 && this.#undo?.());
  }
}
