// The sections that open each part of the API. Items and searches are open to everyone who is signed in.
import { MANAGEMENT_API, type ApiResponse, type Incoming } from './route.ts';

const WITH_PICKERS = 'Content Media Library Users Settings Packages Members';
const SCHEMA = '(document|media|member|data)-type';

/** The first pattern that matches `METHOD endpoint` decides. */
const RULES: [pattern: string, anyOf: string][] = [
  ['GET (tree/(document|media)|media|collection/media)(/|$)', WITH_PICKERS],
  ['\\w+ (recycle-bin/|collection/)?document(/(?!configuration)|$)', 'Content'],
  ['\\w+ (recycle-bin/)?media(/|$)', 'Media'],
  [`GET tree/(${SCHEMA}|script|stylesheet|partial-view)/`, 'Settings'],
  ['GET tree/template/', 'Settings Content'],
  [`(POST|PUT|DELETE) (${SCHEMA}|template|language|webhook)(/|$)`, 'Settings'],
  ['GET tree/dictionary/', 'Translation Settings'],
  ['\\w+ dictionary', 'Translation'],
  ['GET filter/member', 'Members'],
  ['(GET filter/user|(POST|PUT|DELETE) user(-group)?(/(?!current)|$))', 'Users'],
];

export function requireSection({ method, path, user }: Incoming): ApiResponse | undefined {
  const asked = `${method} ${path.slice(MANAGEMENT_API.length)}`;
  const [, anyOf] = RULES.find(([pattern]) => new RegExp(`^${pattern}`).test(asked)) ?? [];
  const isOpen = anyOf?.split(' ').some((name) => user.allowedSections.includes(`Umb.Section.${name}`)) ?? true;
  return isOpen ? undefined : { status: 403 };
}
