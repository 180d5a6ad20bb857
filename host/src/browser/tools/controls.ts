// What entity actions, create options and workspace buttons have in common.
import type { Call, Subject } from '../calls/call.ts';
import { EarlyResult, refusal, type Result } from '../calls/result.ts';
import type { NextCall } from '../generated/engine.ts';
import { explainAt } from '../umbraco/explain.ts';
import type { Manifest } from '../umbraco/types.ts';

interface Control {
  /** The alias, where it has a manifest. */
  id: string;
  label: string;
}

/** Leaves out what policy denies, and says what else policy will want. */
export function describeControls(
  call: Call,
  controls: (Control & { subject: Subject; disabled?: boolean })[],
): Result[] {
  return controls.flatMap(({ id, label, subject, disabled }) => {
    const effect = call.effectOf(subject);
    return effect === 'deny'
      ? []
      : { alias: id, label, ...(disabled && { disabled }), ...(effect !== 'allow' && { policy: effect }) };
  });
}

interface Choosing<Shown> {
  what: string;
  wanted: string;
  shown: Shown[];
  /** Those that could be here. One that is not shown is refused with the reason. */
  registered: Manifest[];
  at: Element;
  next: NextCall;
}

/** The shown control that an alias or label means. */
export async function chooseControl<Shown extends Control>(
  call: Call,
  { what, wanted, shown, registered, at, next }: Choosing<Shown>,
): Promise<Shown> {
  const choose = (controls: Control[]): number | EarlyResult => {
    try {
      return call.ask('choose', { what, wanted, choices: controls.map(({ id, label }) => ({ id, label })) });
    } catch (error) {
      if (error instanceof EarlyResult) return error;
      throw error;
    }
  };
  const chosen = choose(shown);
  if (typeof chosen === 'number') return shown[chosen];

  const isMeant = (manifest: Manifest): boolean =>
    choose([{ id: manifest.alias, label: call.backoffice.labelOf(manifest) }]) === 0;
  const hidden = chosen.result.code === 'not-found' ? registered.find(isMeant) : undefined;
  if (!hidden) throw new EarlyResult({ ...chosen.result, next });
  call.checkServer();
  throw refusal('hidden', (await explainAt(call, hidden.alias, at, false)).summary, next);
}
