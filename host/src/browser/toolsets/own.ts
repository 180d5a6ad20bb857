// Our toolsets are extensions like any package's. Only their definitions come from elsewhere: the engine.
import type { Backoffice } from '../backoffice.ts';
import type { Call, Subject } from '../calls/call.ts';
import type { Result } from '../calls/result.ts';
import type { ToolsetInputs } from '../generated/engine.ts';
import type { Effects } from '../tools/effects.ts';
import type { Workspace } from '../umbraco/workspaces.ts';

interface Identity {
  name: string;
  conditions?: object[];
  /** Where policy takes its tools to work, if that is not wherever the user is. */
  place?: Subject;
  /** These look up what their input names, and only then ask policy, so that nobody is asked about what is not there. */
  looksUpFirst?: (keyof ToolsetInputs)[];
}

export type OwnToolset = Identity &
  (
    | { type: 'webMcpToolset'; tools(backoffice: Backoffice): Effects<ToolsetInputs> }
    | { type: 'webMcpWorkspaceToolset'; tools(backoffice: Backoffice, workspace: Workspace): Effects<ToolsetInputs> }
  );

/** A tool of ours gets the whole call, and says itself what happened. */
export class OwnTool {
  readonly name: string;
  readonly effect: (input: never, call: Call) => Result | Promise<Result>;
  readonly place?: Subject;
  readonly looksUpFirst: boolean;

  constructor(name: string, effect: OwnTool['effect'], { place, looksUpFirst = [] }: Identity) {
    this.name = name;
    this.effect = effect;
    this.place = place;
    this.looksUpFirst = looksUpFirst.includes(name as keyof ToolsetInputs);
  }
}

/** `tools` is asked again before and after every call, so it may give different tools as things change. */
export function registerOwnToolset(backoffice: Backoffice, toolset: OwnToolset): void {
  class Api {
    readonly #workspace: Workspace;

    constructor(_host: unknown, workspace: Workspace) {
      this.#workspace = workspace;
    }

    getTools(): OwnTool[] {
      return Object.entries(toolset.tools(backoffice, this.#workspace)).map(
        ([name, effect]) => new OwnTool(name, effect, toolset),
      );
    }
  }
  backoffice.register(toolset.type, `Toolset.${toolset.name}`, { api: Api, conditions: toolset.conditions });
}
