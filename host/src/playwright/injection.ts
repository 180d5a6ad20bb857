import fs from 'node:fs';
import type { Injection, Query } from './bridge.ts';

/** A script that may run any number of times in a page, before or after the backoffice has started. */
export function injectionScript(injection: Injection): string {
  const script = fs.readFileSync(new URL('../../injected.js', import.meta.url), 'utf8');
  return `((injection) => {\n${script}\n})(${JSON.stringify(injection)});`;
}

export const SELECTOR_ENGINE = 'backoffice';

/** Runs in the page. */
export function selectorEngine(): { queryAll(root: Node, body: string): Element[] } {
  return { queryAll: (_root, body) => window.__backofficeFixture?.find?.(JSON.parse(body) as Query) ?? [] };
}

export const selectorFor = (query: Query): string => `${SELECTOR_ENGINE}=${JSON.stringify(query)}`;
