import { unlessEmpty } from '../calls/result.ts';
import type { StableInputs } from '../generated/engine.ts';
import { contextAt } from '../umbraco/dom.ts';
import { describeModal } from '../umbraco/modals.ts';
import { current, type Subscribable } from '../umbraco/types.ts';
import { actionTools } from './actions.ts';
import type { Effects } from './effects.ts';
import { entityTools } from './entities.ts';
import { explainTools } from './explain.ts';
import { landmarkTools } from './landmarks.ts';
import { modalTools } from './modals.ts';
import { workspaceTools } from './workspace.ts';

interface UserContext {
  currentUser: Subscribable<{ unique: string; name: string; userName: string } | undefined>;
}

/** The effect of every stable tool. The dispatcher itself unwraps `umbraco_call_tool`. */
export const STABLE_EFFECTS: Required<Effects<Omit<StableInputs, 'umbraco_call_tool'>>> = {
  ...landmarkTools,
  ...entityTools,
  ...actionTools,
  ...workspaceTools,
  ...modalTools,
  ...explainTools,

  async umbraco_get_location(_input, call) {
    const { backoffice } = call;
    await call.permit({});
    const user = current(contextAt<UserContext>(backoffice.element, 'UmbCurrentUserContext')?.currentUser);
    const modals = call.effectOf(backoffice.place) === 'deny' ? [] : backoffice.modals.open;
    backoffice.tellAgent();
    return {
      section: null,
      entityType: null,
      unique: null,
      ...backoffice.location,
      user: { unique: user?.unique, name: user?.name, userName: user?.userName },
      ...unlessEmpty(
        'modals',
        modals.map((modal) => describeModal(backoffice, modal)),
      ),
    };
  },

  async umbraco_get_tool_description({ name }, call) {
    await call.permit({});
    return { ...call.ask('describe', name) };
  },
};
