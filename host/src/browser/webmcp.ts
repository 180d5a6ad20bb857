import type { Dispatcher } from './calls/dispatcher.ts';
import { messageOf, type Result } from './calls/result.ts';
import type { Tool } from './generated/engine.ts';

/** All that every implementation has. ChatGPT's is frozen, and has nothing else. */
interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): unknown;
}

/** A client has the result by then. Removing a tool sooner makes some report its call as failed. */
const DELIVERY_MS = 50;
/** The engine keeps to this too, but tools on their way out count here. */
const MOST_TOOLS = 64;

export function findModelContext(): ModelContext | undefined {
  return [document, navigator].map((owner) => (owner as { modelContext?: ModelContext }).modelContext).find(Boolean);
}

type Surface = 'stable' | 'dynamic';

interface Registration {
  /** The definition as JSON: a tool is registered again only if that changes. */
  key: string;
  removal: AbortController;
  problem?: string;
}

/** Keeps the browser's list of tools in step with the host's. */
export class WebMcp {
  readonly #context: ModelContext;
  readonly #dispatcher: Dispatcher;
  readonly #registrations = new Map<string, Registration>();
  /** Not the page's, which a call would wait for. */
  readonly #setTimeout = window.setTimeout.bind(window);
  #pendingSync?: number;
  #surface?: Surface;
  /** Whether tools of an earlier policy may still be registered. */
  #isStale = false;

  constructor(context: ModelContext, dispatcher: Dispatcher) {
    this.#context = context;
    this.#dispatcher = dispatcher;
  }

  get problems(): string[] {
    return [...this.#registrations.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Registers the tools of a surface, or none. Resolves once the browser has accepted or refused each. */
  async show(surface: Surface | undefined): Promise<void> {
    this.#surface = surface;
    this.#isStale = true;
    this.#dispatcher.onChange = () => {
      if (this.#surface === 'dynamic') void this.#add(this.#missing());
      else if (!this.#isStale) return;
      clearTimeout(this.#pendingSync);
      this.#pendingSync = this.#setTimeout(() => this.#sync(), DELIVERY_MS);
    };
    await this.#add(this.#missing());
  }

  #wanted(): Tool[] {
    const { toolsets, stableTools } = this.#dispatcher;
    if (this.#surface !== 'dynamic') return this.#surface ? stableTools : [];
    toolsets.refresh();
    return [...stableTools, ...toolsets.tools.filter(({ canRegister }) => canRegister).map(({ tool }) => tool)];
  }

  #missing(): Tool[] {
    return this.#wanted().filter(({ name }) => !this.#registrations.has(name));
  }

  /** Removes and replaces, but never during a call. The end of that call brings it back here. */
  #sync(): void {
    if (!this.#dispatcher.turns.areOver) return;
    this.#isStale = false;
    const keys = new Set(this.#wanted().map((tool) => JSON.stringify(tool)));
    for (const [name, { key, removal }] of this.#registrations) {
      if (keys.has(key)) continue;
      removal.abort();
      this.#registrations.delete(name);
    }
    void this.#add(this.#missing());
  }

  /** Each tool has a registration of its own, so that one that fails, however late, touches no other. */
  async #add(tools: Tool[]): Promise<void> {
    const add = async (tool: Tool): Promise<void> => {
      if (this.#registrations.size >= MOST_TOOLS) return;
      const { name, description, inputSchema, annotations } = tool;
      const registration: Registration = { key: JSON.stringify(tool), removal: new AbortController() };
      this.#registrations.set(name, registration);
      // Polyfills pass no second argument.
      const execute = (input: unknown, options?: { signal?: AbortSignal }): Promise<Result> =>
        this.#dispatcher.call(name, input, { signal: options?.signal });
      try {
        await this.#context.registerTool(
          { name, description, inputSchema, annotations, execute },
          { signal: registration.removal.signal },
        );
      } catch (error) {
        registration.problem = `The browser refused \`${name}\`: ${messageOf(error)}`;
      }
    };
    await Promise.all(tools.map(add));
  }
}
