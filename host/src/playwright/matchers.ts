import { expect as base, type Expect, type ExpectMatcherState, type MatcherReturnType } from '@playwright/test';
import { ToolError, type BackofficePage, type OfferedAction } from './backoffice.ts';
import type { Entity } from './bridge.ts';

const PAUSE_MS = 250;

/** The entity's menu. With none, the open workspace's buttons and its entity's menu. */
async function offered(backoffice: BackofficePage, entity: Entity | undefined): Promise<string[]> {
  if (entity) return Object.values(await backoffice.actions(entity)).flatMap((list) => list.map(({ alias }) => alias));
  const workspace = await backoffice.call('umbraco_get_workspace_info');
  const buttons = (workspace.actions as OfferedAction[]).map(({ alias }) => alias);
  return workspace.isNew ? buttons : [...buttons, ...(await offered(backoffice, workspace as unknown as Entity))];
}

function asValue(error: unknown): ToolError {
  if (error instanceof ToolError) return error;
  throw error;
}

const matchers = {
  /** Retries until the entity, or else the open workspace, offers the action. A failure says why it does not. */
  async toOfferAction(
    this: ExpectMatcherState,
    backoffice: BackofficePage,
    alias: string,
    entity?: Entity,
    options?: { timeout?: number },
  ): Promise<MatcherReturnType> {
    await backoffice.ready();
    const deadline = Date.now() + (options?.timeout ?? this.timeout);
    const isMet = (found: string[] | ToolError): boolean =>
      Array.isArray(found) && found.includes(alias) !== this.isNot;
    let found = await offered(backoffice, entity).catch(asValue);
    while (!isMet(found) && Date.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      found = await offered(backoffice, entity).catch(asValue);
    }
    if (isMet(found)) return { name: 'toOfferAction', pass: !this.isNot, message: () => '' };

    // An entity that is not there fails the assertion with or without `not`.
    const reason = found instanceof ToolError ? found : await backoffice.explain(alias, entity).catch(asValue);
    const lines = [
      `Expected ${alias} ${this.isNot ? 'not ' : ''}to be offered.`,
      reason instanceof ToolError ? reason.message : reason.summary,
      (reason as { policy?: string }).policy,
      Array.isArray(found) && `Offered: ${found.join(', ') || 'nothing'}`,
    ];
    return { name: 'toOfferAction', pass: this.isNot, message: () => lines.filter(Boolean).join('\n') };
  },
};

/** Playwright's `expect`, with `toOfferAction`. */
export const expect: Expect<typeof matchers> = base.extend(matchers);
