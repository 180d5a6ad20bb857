import fs from 'node:fs/promises';
import path from 'node:path';
import { test, type Locator, type Page } from '@playwright/test';
import type { ErrorCode, Failure, Policy, Reason, StableInputs, ToolsetInputs } from '../browser/generated/engine.ts';
import type { TreePath } from '../browser/page-api.ts';
import type { SmokeReport } from '../smoke/generated/types.ts';
import { smokeInTest } from '../smoke/in-test.ts';
import type { SmokeOptions } from '../smoke/options.ts';
import type { Entity } from './bridge.ts';
import { injectionScript, selectorFor } from './injection.ts';
import { signIn } from './sign-in.ts';
import { startState } from './start-state.ts';

/** What a tool gives when it has not failed. */
export type ToolResult = Record<string, unknown>;

/** An action, a create option or a workspace's button. */
export interface OfferedAction {
  alias: string;
  label: string;
}

export interface BackofficeOptions {
  /** Where the backoffice is: a path under Playwright's `baseURL`, or a whole URL. The default is `/umbraco/`. */
  backofficePath?: string;
  /** What the tools may do. With one, the fixture's own host takes the place of an installed one. */
  backofficePolicy?: Policy;
}

type Inputs = StableInputs & ToolsetInputs;

/** A tool's refusal or failure. */
export class ToolError extends Error {
  override readonly name = 'ToolError';
  readonly code: ErrorCode;
  /** All that the tool gave. */
  readonly result: ToolResult;

  constructor(tool: string, result: Failure) {
    super(`${tool} failed (${result.code}): ${result.error}`);
    this.code = result.code;
    this.result = result;
  }
}

const EXPANDING_MS = 30_000;

const nameOf = ({ entityType, unique }: Entity): string => (unique ? `${entityType} ${unique}` : entityType);

/** A row of a tool's result has more fields, which no tool takes. */
const address = ({ entityType, unique = null }: Entity): TreePath['items'][number] => ({ entityType, unique });

/** The backoffice in one page. Every method waits until it is ready, and throws what a tool refuses. */
export class BackofficePage {
  readonly page: Page;
  readonly #base: string;
  readonly #script: string;

  private constructor(page: Page, { backofficePath = '/umbraco/', backofficePolicy }: BackofficeOptions) {
    this.page = page;
    this.#base = backofficePath.replace(/\/?$/, '/');
    this.#script = injectionScript({ policy: backofficePolicy });
  }

  /** For a page other than the test's own, such as a second user's. */
  static async attach(page: Page, options: BackofficeOptions = {}): Promise<BackofficePage> {
    const backoffice = new BackofficePage(page, options);
    await page.addInitScript(backoffice.#script);
    // A hook may have opened the backoffice already. If the page is navigating instead, the init script takes over.
    await page.evaluate(backoffice.#script).catch(() => undefined);
    return backoffice;
  }

  /** Loads the backoffice afresh, at an href such as `section/media`. */
  goto(href = ''): Promise<void> {
    return this.#step(`Load ${href || 'the backoffice'}`, async () => {
      await this.page.goto(this.#base + href, { waitUntil: 'commit' });
      await this.ready();
    });
  }

  /** Waits until the tools can be called. A blank page loads the backoffice first. */
  async ready(): Promise<void> {
    if (this.page.url() === 'about:blank') await this.page.goto(this.#base, { waitUntil: 'commit' });
    const state = await this.page.waitForFunction(startState).catch((cause: unknown) => {
      throw new Error(`The backoffice has not started at ${this.page.url()}. Is a user signed in?`, { cause });
    });
    if ((await state.jsonValue()) === 'signed-out') {
      const { origin, pathname } = new URL(this.page.url());
      throw new Error(
        `No user is signed in: ${origin}${pathname} shows Umbraco's sign-in page. ` +
          'Call `signIn` first, or give Playwright the `storageState` of a session that has not ended.',
      );
    }
  }

  /** Signs in through Umbraco's form, once. It first clears the browser context's cookies. */
  signIn(login: string, password: string): Promise<void> {
    return this.#step(`Sign in as ${login}`, async () => {
      await signIn(this.page, this.#base, login, password);
      await this.ready();
    });
  }

  /** Opens everything that the user has, in another tab, and says what is broken. It changes nothing. */
  smoke(options: SmokeOptions = {}): Promise<SmokeReport> {
    return this.#step('Smoke-test the backoffice', () => smokeInTest(this.page, this.#base, options));
  }

  /** Goes to an href without a reload. */
  navigate(href: string): Promise<ToolResult> {
    return this.#step(`Navigate to ${href}`, () => this.#call('umbraco_navigate', { path: href }));
  }

  /** Opens an entity's workspace. */
  open(entity: Entity): Promise<ToolResult> {
    return this.#step(`Open ${nameOf(entity)}`, () => this.#call('umbraco_open_entity', address(entity)));
  }

  /** What the entity's menu offers this user. The entity need not be on screen. */
  actions(entity: Entity): Promise<{ entityActions: OfferedAction[]; createOptions: OfferedAction[] }> {
    return this.#step(`List the actions of ${nameOf(entity)}`, async () => {
      const { entityActions, createOptions } = await this.#call('umbraco_list_actions', address(entity));
      return { entityActions: entityActions as OfferedAction[], createOptions: createOptions as OfferedAction[] };
    });
  }

  /** Runs an entity action, by alias or label. It returns when the action is done or a modal wants an answer. */
  runAction(entity: Entity, action: string): Promise<ToolResult> {
    return this.#step(`Run ${action} on ${nameOf(entity)}`, () =>
      this.#run('umbraco_run_entity_action', { ...address(entity), action }),
    );
  }

  /** Runs a create option under an entity, by alias or label. */
  runCreateOption(parent: Entity, option: string): Promise<ToolResult> {
    return this.#step(`Run ${option} under ${nameOf(parent)}`, () =>
      this.#run('umbraco_run_create_option', { ...address(parent), action: option }),
    );
  }

  /** Presses a button of the open workspace, by alias or label. */
  runWorkspaceAction(action: string): Promise<ToolResult> {
    return this.#step(`Run ${action}`, () => this.#run('umbraco_run_workspace_action', { action }));
  }

  /** Presses a button of the modal on top, by id or label. */
  clickModalButton(button: string): Promise<ToolResult> {
    return this.#step(`Press ${button}`, async () => {
      const { modals } = await this.#call('umbraco_list_modals', {});
      const key = (modals as { key: string }[]).at(-1)?.key;
      if (key === undefined) throw new Error(`No modal is open, so \`${button}\` cannot be pressed.`);
      return this.#run('umbraco_click_modal_button', { key, id: button });
    });
  }

  /** Makes a media item of a file on this machine. The result has its `unique` and `name`. */
  uploadMedia(file: string, options: { name?: string; parent?: string; mediaType?: string } = {}): Promise<ToolResult> {
    return this.#step(`Upload ${path.basename(file)}`, () => this.#upload('umbraco_upload_media', file, options));
  }

  /** Puts a file on this machine in an upload field, image cropper or media picker of the open item, unsaved. */
  uploadToProperty(
    alias: string,
    file: string,
    options: { culture?: string; segment?: string } = {},
  ): Promise<ToolResult> {
    return this.#step(`Upload ${path.basename(file)} to ${alias}`, () =>
      this.#upload('umbraco_upload_property_file', file, { ...options, alias }),
    );
  }

  /** Why an extension shows or does not: for an entity, or else for what is open. */
  explain(alias: string, entity?: Entity): Promise<Reason> {
    return this.#step(`Explain ${alias}`, async () => {
      return (await this.#call('umbraco_explain', { alias, ...(entity && address(entity)) })) as Reason;
    });
  }

  /** Calls any available tool, a package's own included. */
  call<Name extends keyof Inputs | (string & {})>(
    name: Name,
    input?: Name extends keyof Inputs ? Inputs[Name] : object,
  ): Promise<ToolResult> {
    return this.#step(`Call ${name}`, () => this.#call(name, input));
  }

  /** Goes to the entity's section and expands the tree down to it. Gives its row. */
  reveal(entity: Entity): Promise<Locator> {
    return this.#step(`Reveal ${nameOf(entity)}`, async () => (await this.#reveal(entity)).row);
  }

  /** Reveals the entity and opens its "…" menu with the mouse, so that `locator` finds its actions. */
  openMenu(entity: Entity): Promise<void> {
    return this.#step(`Open the menu of ${nameOf(entity)}`, async () => {
      const { row, menu } = await this.#reveal(entity);
      await row.hover();
      // A lone action has a button in the row, and no menu.
      if ((await this.actions(entity)).entityActions.length > 1) await menu.click();
    });
  }

  /** The real control of an extension, wherever it is on screen: an action, a button, a tab or a menu item. */
  locator(alias: string): Locator {
    return this.page.locator(selectorFor({ alias }));
  }

  /** The live registry, as a registry dump that every command takes as input. It is written to `file`, if given. */
  dump(file?: string): Promise<object> {
    return this.#step('Dump the registry', async () => {
      await this.ready();
      const dump = await this.page.evaluate(() => window.__backofficeFixture!.host!.dump());
      throwFailure('dump', dump);
      if (file !== undefined) {
        await fs.mkdir(path.dirname(file), { recursive: true });
        await fs.writeFile(file, `${JSON.stringify(dump, null, 2)}\n`);
      }
      return dump;
    });
  }

  async #reveal(entity: Entity): Promise<{ row: Locator; menu: Locator }> {
    await this.ready();
    const found = await this.page.evaluate(
      (each) => window.__backofficeFixture!.host!.findInTree(each),
      address(entity),
    );
    throwFailure('reveal', found);
    const treePath = found as TreePath;
    if (treePath.sectionHref) await this.#call('umbraco_navigate', { path: treePath.sectionHref });
    await this.page
      .waitForFunction((each) => window.__backofficeFixture?.expand?.(each), treePath, {
        polling: 100,
        timeout: EXPANDING_MS,
      })
      .catch((cause: unknown) => {
        throw new Error(`The sidebar does not draw ${nameOf(entity)}. Is it listed in a collection?`, { cause });
      });
    const [row, menu] = (['row', 'menu'] as const).map((part) =>
      this.page.locator(selectorFor({ tree: treePath.treeAlias, entity: treePath.items.at(-1) ?? entity, part })),
    );
    await row.scrollIntoViewIfNeeded();
    return { row, menu };
  }

  /** The file goes to the page by itself, since a tool's input is too small for most. */
  async #upload(name: string, file: string, input: object): Promise<ToolResult> {
    const base64 = await fs.readFile(file, 'base64');
    await this.ready();
    const url = await this.page.evaluate(
      (text) => URL.createObjectURL(new Blob([Uint8Array.from(atob(text), (character) => character.charCodeAt(0))])),
      base64,
    );
    try {
      return await this.#run(name, { ...input, fileName: path.basename(file), url });
    } finally {
      await this.page.evaluate((each) => URL.revokeObjectURL(each), url);
    }
  }

  /** A test that names an action means it, so it confirms. Nobody is there to approve. */
  async #run(name: string, input: object): Promise<ToolResult> {
    const result = await this.#call(name, { ...input, confirm: true });
    if (!result.pending) return result;
    throw new Error(`${name} waits for a person's approval. Set \`backofficePolicy\` to allow it.`);
  }

  async #call(name: string, input: unknown): Promise<ToolResult> {
    await this.ready();
    const request = { name, input };
    const result = await this.page.evaluate(
      ({ name, input }) => window.__backofficeFixture!.call!(name, input),
      request,
    );
    throwFailure(name, result);
    return result;
  }

  /** Boxed, so that a failure points at the test's own line. */
  #step<T>(title: string, body: () => Promise<T>): Promise<T> {
    return test.step(title, body, { box: true });
  }
}

function throwFailure(tool: string, result: object): void {
  if ('isError' in result && result.isError) throw new ToolError(tool, result as Failure);
}
