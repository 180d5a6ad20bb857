// What a real server was asked, and answered.
import fs from 'node:fs';

export interface Step {
  method: string;
  path: string;
  body?: unknown;
  /** Where it is not the scenario's. */
  user?: string;
  status: number;
  headers?: Record<string, string>;
  answer?: unknown;
}

export interface Scenario {
  name: string;
  user: string | null;
  steps: Step[];
}

export const recorded = (file: string): string =>
  fs.readFileSync(new URL(`../recordings/server/${file}`, import.meta.url), 'utf8');

export const CONTRACT = recorded('contract.jsonl');

export const SCENARIOS = CONTRACT.trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Scenario);

/** The steps that are not replayed, by a pattern for their path. */
export const LEFT_OUT = [
  { path: /^data-type\/[^/]+\/schema$/, why: "Neither the backoffice nor the host asks for a data type's JSON schema" },
];
