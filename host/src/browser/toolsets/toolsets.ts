import type { UmbControllerHost } from '@umbraco-cms/backoffice/controller-api';
import type { Tool } from '../../toolset.ts';
import type { Backoffice } from '../backoffice.ts';
import { messageOf } from '../calls/result.ts';
import type { Listed, Offer } from '../generated/engine.ts';
import { OWN_PREFIX } from '../umbraco/dump.ts';
import { watchPermitted, type Permitted, type PermittedList } from '../umbraco/extensions.ts';
import { isLoaded, type Workspace } from '../umbraco/workspaces.ts';
import { OWN_TOOLSETS } from './index.ts';
import { OwnTool, registerOwnToolset } from './own.ts';

interface ToolsetApi {
  getTools(): (Tool | OwnTool)[];
}

export interface ToolsetTool extends Listed {
  code: Tool | OwnTool;
  /** The workspace that it belongs to, if it is a workspace toolset's. */
  workspace?: Workspace;
}

/** The tools of every toolset that is permitted at the moment, ours and packages' alike. */
export class Toolsets {
  tools: ToolsetTool[] = [];
  /** Why some tools are missing. */
  problems: string[] = [];

  readonly #backoffice: Backoffice;
  readonly #onChange: () => void;
  readonly #everywhere: PermittedList<ToolsetApi>;
  readonly #inWorkspace = new WeakMap<Workspace, PermittedList<ToolsetApi>>();
  /** When each toolset was first seen, counted up. */
  readonly #ages = new WeakMap<ToolsetApi, number>();
  #seen = 0;

  /** `onChange` is told when `refresh` may find something new. */
  constructor(backoffice: Backoffice, onChange: () => void) {
    this.#backoffice = backoffice;
    this.#onChange = onChange;
    for (const toolset of OWN_TOOLSETS) registerOwnToolset(backoffice, toolset);
    this.#everywhere = this.#watch(backoffice.element, 'webMcpToolset', []);
    backoffice.workspaces.onChange = () => {
      for (const workspace of backoffice.workspaces.all.filter(
        (each) => isLoaded(each) && !this.#inWorkspace.has(each),
      )) {
        const host = backoffice.workspaces.hostIn(workspace);
        if (host) this.#inWorkspace.set(workspace, this.#watch(host, 'webMcpWorkspaceToolset', [workspace]));
      }
      backoffice.approvals.review();
      onChange();
    };
  }

  #watch(host: UmbControllerHost, type: string, apiArguments: unknown[]): PermittedList<ToolsetApi> {
    return watchPermitted(this.#backoffice, host, { type, apiArguments: () => apiArguments, onChange: this.#onChange });
  }

  /** Asks every toolset for its tools. The newest of a name wins, and the one beneath returns when that has gone. */
  refresh(): void {
    const problems: string[] = [];
    const offered = this.#newestFirst().flatMap(({ manifest, api, workspace }) => {
      try {
        return api.getTools().map((code) => {
          const { name, description, inputSchema, annotations } = code as Tool;
          const offer: Offer = {
            toolset: manifest.alias,
            isOurs: code instanceof OwnTool,
            declaration: { name, description, inputSchema, annotations },
            risk: manifest.meta?.risk,
          };
          return { code, workspace, offer };
        });
      } catch (error) {
        problems.push(`The toolset \`${manifest.alias}\` gave no tools: ${messageOf(error)}`);
        return [];
      }
    });
    const answer = this.#backoffice.engine.ask(
      'offer',
      offered.map(({ offer }) => offer),
    );
    this.tools = answer.tools.map((listed) => ({
      ...listed,
      code: offered[listed.index].code,
      workspace: offered[listed.index].workspace,
    }));
    this.problems = [...problems, ...answer.problems];
  }

  #newestFirst(): (Permitted<ToolsetApi> & { workspace?: Workspace })[] {
    // Of those that come at once, ours count as older, so that a package can replace a tool of ours.
    const oursFirst = <T extends Permitted<ToolsetApi>>(list: T[]): T[] =>
      list.toSorted((a, b) => Number(isOurs(b)) - Number(isOurs(a)));
    const workspaces = this.#backoffice.workspaces.all.filter(isLoaded);
    const inWorkspaces = workspaces.map((workspace) =>
      (this.#inWorkspace.get(workspace)?.() ?? []).map((each) => ({ ...each, workspace })),
    );
    const all = [this.#everywhere(), ...inWorkspaces].flatMap((list) => oursFirst(list));
    for (const { api } of all) if (!this.#ages.has(api)) this.#ages.set(api, this.#seen++);
    return all.sort((a, b) => (this.#ages.get(b.api) ?? 0) - (this.#ages.get(a.api) ?? 0));
  }
}

const isOurs = ({ manifest }: Permitted<unknown>): boolean => manifest.alias.startsWith(OWN_PREFIX);
