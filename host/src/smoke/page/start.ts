import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { Backoffice } from '../../browser/backoffice.ts';
import { Call } from '../../browser/calls/call.ts';
import { EarlyResult } from '../../browser/calls/result.ts';
import { Engine } from '../../browser/engine.ts';
import { Problems } from '../../browser/problems/problems.ts';
import { untilStarted } from '../../browser/starting.ts';
import { SIGN_IN } from '../../browser/umbraco/modals.ts';
import { getServerInformation } from '../../browser/umbraco/server.ts';
import type { Registry } from '../../browser/umbraco/types.ts';
import type { SmokeBridge } from '../bridge.ts';
import type { Outcome, Step } from '../generated/types.ts';
import { load, locate } from './code.ts';
import { list, openMenu } from './items.ts';
import { survey } from './survey.ts';
import { tellThrown } from './umbraco.ts';
import { overruleGuards, visit } from './visit.ts';

function carryOut(call: Call, bridge: SmokeBridge, step: Step, timeoutMs: number): Promise<Outcome> {
  const limited = (): Call => {
    const timer = setTimeout(() => call.end(new EarlyResult({ error: 'It never finished loading.' })), 2 * timeoutMs);
    call.defer(() => clearTimeout(timer));
    return call;
  };
  switch (step.step) {
    case 'survey':
      return survey(call, bridge, timeoutMs);
    case 'visit':
      return visit(call, bridge, step, timeoutMs);
    case 'list':
      return list(limited(), step);
    case 'menu':
      return openMenu(limited(), bridge, step);
    case 'load':
      return load(call.backoffice, step.aliases, timeoutMs);
    case 'locate':
      return locate(call.backoffice, step, timeoutMs);
  }
}

/** Waits until the backoffice has started, and gives the function that takes a step in it. */
export async function start(
  bridge: SmokeBridge,
  element: UmbLitElement,
  registry: Registry,
): Promise<SmokeBridge['take']> {
  const [activity, { version }] = await Promise.all([untilStarted(element, registry), getServerInformation()]);
  const engine = await Engine.load(registry, version);
  engine.ask('setPolicy', { rules: [{ effect: 'allow' }] });
  // The driver does the listening.
  const problems = new Problems();
  problems.stop();
  const backoffice = new Backoffice(element, registry, activity, engine, problems);
  activity.stayPatched();
  overruleGuards();

  return async (step, timeoutMs) => {
    const call = new Call(backoffice, { tool: 'umbraco_navigate', input: {}, confirmed: false, isPersons: true });
    const outcome = await call.wait(carryOut(call, bridge, step, timeoutMs)).catch((thrown: unknown): Outcome => {
      if (thrown instanceof EarlyResult) return { silence: thrown.message };
      tellThrown('uncaught-error', thrown);
      return {};
    });
    call.end();
    activity.setAside(call.watch);
    return backoffice.modals.open.some(({ alias }) => alias === SIGN_IN) ? 'signed-out' : outcome;
  };
}
