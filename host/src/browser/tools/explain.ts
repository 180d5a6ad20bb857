import { CONTROL_TOOLS } from '../calls/control-tools.ts';
import type { Call } from '../calls/call.ts';
import { EarlyResult } from '../calls/result.ts';
import type { Reason, StableInputs } from '../generated/engine.ts';
import { failedStarts, inWords } from '../problems/starts.ts';
import { entityMenu } from '../umbraco/entity-menu.ts';
import { stageEntity } from '../umbraco/entity-stage.ts';
import { explainAt } from '../umbraco/explain.ts';
import { manifestOf, watchPermitted } from '../umbraco/extensions.ts';
import { shownLandmarks } from '../umbraco/landmarks.ts';
import { Stage } from '../umbraco/stage.ts';
import type { Entity } from '../umbraco/types.ts';
import { editorOf } from '../umbraco/workspace-views.ts';
import type { Effects } from './effects.ts';

const LANDMARKS = ['section', 'dashboard', 'sectionView', 'sectionSidebarApp', 'menuItem'];

/** Asks Umbraco wherever extensions of this type are drawn. */
async function explain(call: Call, alias: string, type: string, entity: Entity | undefined): Promise<Reason> {
  const { backoffice } = call;
  if ((type === 'entityAction' || type === 'entityCreateOptionAction') && entity) {
    const staged = await stageEntity(call, entity);
    const menu = await entityMenu(call, staged);
    return explainAt(
      call,
      alias,
      staged.host,
      menu[type].some(({ manifest }) => manifest.alias === alias),
    );
  }
  if (LANDMARKS.includes(type)) {
    const landmarks = await shownLandmarks(call, backoffice.sections);
    return explainAt(
      call,
      alias,
      undefined,
      landmarks.some((landmark) => landmark.alias === alias),
    );
  }
  const { top } = backoffice.workspaces;
  if (!top || !['workspaceAction', 'workspaceView', 'webMcpWorkspaceToolset'].includes(type)) {
    return explainAt(call, alias, top && type.startsWith('workspace') ? editorOf(top) : undefined);
  }
  const stage = Stage.under(editorOf(top));
  call.defer(() => stage.dismantle());
  const permitted = watchPermitted(backoffice, stage, { type });
  await call.settle();
  return explainAt(
    call,
    alias,
    stage,
    permitted().some(({ manifest }) => manifest.alias === alias),
  );
}

export const explainTools = {
  async umbraco_explain({ alias, entityType, unique = null }, call) {
    const { backoffice } = call;
    const { location } = backoffice;
    const open =
      location.entityType && location.unique ? { entityType: location.entityType, unique: location.unique } : undefined;
    const entity = entityType === undefined ? open : { entityType, unique };
    await call.permit({ entityType: entity?.entityType });

    const type = manifestOf(backoffice, alias)?.type ?? '';
    const tool = CONTROL_TOOLS[type];
    const ruling = tool ? call.ask('judge', { tool, action: alias, entityType: entity?.entityType }) : undefined;
    const failures = await call.wait(failedStarts(backoffice));
    const own = failures.find((failure) => failure.alias === alias);
    // What a failed bundle would have registered is not there at all.
    const reason = await explain(call, alias, type, entity).catch((thrown: unknown) => {
      if (type || failures.length === 0 || !(thrown instanceof EarlyResult)) throw thrown;
      throw new EarlyResult({ ...thrown.result, error: [thrown.message, ...failures.map(inWords)].join(' ') });
    });
    return {
      ...reason,
      ...(own && { verdict: 'hidden', summary: inWords(own) }),
      risk: ruling?.risk,
      policy: ruling?.effect === 'allow' ? undefined : ruling?.reason,
    };
  },
} satisfies Effects<StableInputs>;
