import type { RuleLevel, RuleName } from './generated/types.ts';

/** The content of a `backoffice-navigator.json`. */
export interface CheckSettings<Rule extends string = RuleName, Level extends string = RuleLevel> {
  $schema?: string;
  check?: {
    /** Another level for a rule. */
    rules?: { readonly [Name in RuleName]?: Level };
    /** Findings to leave out. `alias` may have `*` and `?`; without `rule`, every rule is meant. */
    ignore?: readonly { alias: string; rule?: Rule; reason?: string }[];
  };
  /** The browser host's part, which `check` does not read. */
  enable?: unknown;
  /** The part of `smoke`, which `check` does not read. */
  smoke?: unknown;
}

/**
 * A name that the compiler knows must be a right one. Settings from a variable or a JSON import have lost their names
 * to `string`, and are checked when they are used.
 */
export type Known<Given extends string, Right extends string> = string extends Given
  ? string
  : Given extends Right
    ? Given
    : Right;
