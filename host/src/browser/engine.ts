import init, { Session } from 'engine:binding';
import { EarlyResult, type Result } from './calls/result.ts';
import type { Questions } from './generated/engine.ts';
import { dumpRegistry, toJson } from './umbraco/dump.ts';
import type { Registry } from './umbraco/types.ts';

/** These are asked without the registry, so that starting up and waiting need not read it. */
const WITHOUT_REGISTRY: (keyof Questions)[] = [
  'setPolicy',
  'stableTools',
  'offer',
  'describe',
  'admit',
  'roles',
  'recall',
];

/** The Rust engine, kept in step with the live registry. */
export class Engine {
  readonly #session = Session.start();
  /** What it panicked with. Nothing that it says after that can be trusted. */
  #panic?: Error;
  readonly #registry: Registry;
  readonly #version?: string;
  readonly #treeRoots: Record<string, string> = {};
  #isRegistryStale = true;
  #areRootsStale = false;

  private constructor(registry: Registry, version: string | undefined) {
    this.#registry = registry;
    this.#version = version;
    registry.extensions.subscribe(() => (this.#isRegistryStale = true));
    registry.kinds.subscribe(() => (this.#isRegistryStale = true));
  }

  static async load(registry: Registry, version: string | undefined): Promise<Engine> {
    const { default: base64 } = await import('engine:packed');
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const wasm = new Response(packed.stream().pipeThrough(new DecompressionStream('gzip')));
    await init({ module_or_path: await wasm.arrayBuffer() });
    return new Engine(registry, version);
  }

  /** Throws the engine's refusal as an `EarlyResult`. */
  ask<Name extends keyof Questions>(name: Name, question: Questions[Name]['question']): Questions[Name]['answer'] {
    if (!WITHOUT_REGISTRY.includes(name)) this.#catchUp();
    return this.#send(name, question);
  }

  learnTreeRoot(repository: string, entityType: string): void {
    this.#areRootsStale ||= this.#treeRoots[repository] !== entityType;
    this.#treeRoots[repository] = entityType;
  }

  /** The live registry as a registry dump, which every command takes as input. */
  dump(userGroups?: unknown[]): object {
    const dump = {
      formatVersion: 1,
      version: this.#version,
      ...dumpRegistry(this.#registry),
      userGroups,
      hints: { treeRoots: this.#treeRoots },
    };
    return JSON.parse(toJson(dump)) as object;
  }

  #catchUp(): void {
    if (this.#isRegistryStale) {
      const { kinds, extensions } = dumpRegistry(this.#registry);
      this.#send('setRegistry', { version: this.#version, manifests: [...kinds, ...extensions] });
    }
    if (this.#areRootsStale) this.#send('setTreeRoots', this.#treeRoots);
    this.#isRegistryStale = this.#areRootsStale = false;
  }

  #send<Name extends keyof Questions>(name: Name, question: Questions[Name]['question']): Questions[Name]['answer'] {
    if (this.#panic) throw this.#panic;
    try {
      return JSON.parse(this.#session.ask(name, toJson(question))) as Questions[Name]['answer'];
    } catch (thrown) {
      if (typeof thrown === 'string') throw new EarlyResult(JSON.parse(thrown) as Result);
      if (String(thrown).includes('the engine panicked')) this.#panic = thrown as Error;
      throw thrown;
    }
  }
}
