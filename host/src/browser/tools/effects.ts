import type { Call } from '../calls/call.ts';
import type { Result } from '../calls/result.ts';

/** What the tools with these inputs do. The engine has checked the input, and each effect applies policy. */
export type Effects<Inputs> = {
  [Name in keyof Inputs]?: (input: Inputs[Name], call: Call) => Result | Promise<Result>;
};
