// Whether the host is on. This alone is decided without the engine, because off means that no engine is fetched.
import type { ErrorObject } from 'ajv8';
import check from 'config:check';
import type { Policy } from './generated/engine.ts';
import type { CurrentUser, ServerInformation } from './umbraco/server.ts';

export const CONFIG_PATH = '/App_Plugins/backoffice-navigator.json';

export interface Settings extends Policy {
  webmcp?: boolean;
  copilot?: boolean;
  surface?: 'stable' | 'dynamic';
}

interface Entry extends Settings {
  origins?: string[];
  userGroups?: string[];
}

/** On, if it has settings. */
export interface Switch {
  settings?: Settings;
  reason: string;
  /** Whether another user could get another answer. */
  dependsOnUser?: boolean;
}

function inWords({ instancePath, keyword, params, parentSchema, message }: ErrorObject): string {
  const path = `config${instancePath.replace(/\/(\d+)/g, '[$1]').replaceAll('/', '.')}`;
  const { type, allowedValues, missingProperty, additionalProperty } = params as Record<string, string>;
  const keys = Object.keys((parentSchema?.properties ?? {}) as object).join(', ');
  if (keyword === 'additionalProperties') return `${path} has no property "${additionalProperty}"; it takes ${keys}`;
  if (keyword === 'enum') return `${path} must be one of ${[allowedValues].flat().join(', ')}`;
  if (keyword === 'required') return `${path} needs "${missingProperty}"`;
  return keyword === 'type' ? `${path} must be of type ${type}` : `${path} ${message}`;
}

/** The text of the site's config, if it has one. */
export async function fetchConfig(): Promise<string | undefined> {
  const response = await fetch(CONFIG_PATH, { cache: 'no-store' });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${CONFIG_PATH}`);
  const text = await textOf(await response.blob());
  // A catch-all route answers with a page. A config that is only served under the wrong type still counts.
  const isPage = /html/i.test(response.headers.get('content-type') ?? '') && !text.trimStart().startsWith('{');
  return isPage ? undefined : text;
}

/** Unlike `Response.text`, this follows a byte order mark to UTF-16, which Windows PowerShell writes. */
function textOf(file: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsText(file, 'utf-8');
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const wanted = 'JSON without comments, in UTF-8 or in UTF-16 with a byte order mark';
    throw new Error(`it must be ${wanted} (${(cause as Error).message})`, { cause });
  }
}

function readEntries(text: string): Entry[] {
  const config = parse(text);
  if (!check(config)) throw new Error(check.errors?.map(inWords).join('; '));
  // The NuGet package answers with `appSettingsError` when it cannot make a config of the site's settings.
  const { enable = [], appSettingsError } = config as { enable?: Entry[]; appSettingsError?: string };
  if (appSettingsError) throw new Error(appSettingsError);
  const notAnOrigin = enable
    .flatMap(({ origins = [] }) => origins)
    .find((origin) => !/^https?:\/\/[^/*]+\/?$/i.test(origin) || !URL.canParse(origin));
  if (notAnOrigin !== undefined)
    throw new Error(`"${notAnOrigin}" is not an origin such as https://staging.example.com`);
  return enable;
}

/** `text` is the config file, if there is one. */
export function decide(text: string | undefined, user: CurrentUser, server: ServerInformation): Switch {
  const { origin, hostname } = location;
  if (text === undefined) {
    const isLoopback = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
    if (!isLoopback) return { reason: `There is no ${CONFIG_PATH}, and ${origin} is not loopback.` };
    if (server.runtimeMode === 'Production')
      return { reason: `There is no ${CONFIG_PATH}, and the server is in Production mode.` };
    return { settings: {}, reason: `There is no ${CONFIG_PATH}, and ${origin} is loopback.` };
  }

  let entries: Entry[];
  try {
    entries = readEntries(text);
  } catch (error) {
    return { reason: `${CONFIG_PATH} is invalid: ${(error as Error).message}.` };
  }
  const groups = user.userGroupIds.map(({ id }) => id.toLowerCase());
  const forOrigin = entries.filter(({ origins }) => origins?.some((each) => new URL(each).origin === origin) ?? true);
  const entry = forOrigin.find(
    ({ userGroups }) => userGroups?.some((key) => groups.includes(key.toLowerCase())) ?? true,
  );
  const dependsOnUser = forOrigin.some(({ userGroups }) => userGroups);
  if (entry)
    return {
      dependsOnUser,
      settings: entry,
      reason: `Entry ${entries.indexOf(entry) + 1} of ${CONFIG_PATH} matches ${origin} and this user.`,
    };
  return {
    dependsOnUser,
    reason: `No entry of ${CONFIG_PATH} matches ${forOrigin.length > 0 ? `this user's groups (${groups.join(', ')})` : origin}.`,
  };
}
