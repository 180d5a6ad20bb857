// Packs the drop-in folder that build.ts has made as a NuGet package, with the schema of its app settings.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import config from './backoffice-navigator.schema.json';
import { inHost } from './build-support.ts';
import { version } from './package.json';

interface Schema {
  type?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  required?: string[];
}

const capitalized = (key: string): string => key[0].toUpperCase() + key.slice(1);

/** .NET ignores the case of keys, and app settings are mostly written with capitals. An editor is to accept both. */
function withCapitals({ properties, items, required, ...rest }: Schema): object {
  const members = Object.entries(properties ?? {}).map(([key, member]) => [key, withCapitals(member)] as const);
  const eitherSpelling = (key: string): object => ({ anyOf: [{ required: [key] }, { required: [capitalized(key)] }] });
  return {
    ...rest,
    ...(items && { items: withCapitals(items) }),
    ...(required && { allOf: required.map(eitherSpelling) }),
    ...(properties && {
      properties: Object.fromEntries(members),
      patternProperties: Object.fromEntries(members.map(([key, member]) => [`^${capitalized(key)}$`, member])),
    }),
  };
}

const section = {
  type: 'object',
  description: 'Where Backoffice Navigator is on, and what agents may do. App_Plugins/backoffice-navigator.json wins.',
  properties: { enable: config.properties.enable },
  additionalProperties: false,
};
const schema = { $schema: config.$schema, type: 'object', properties: { BackofficeNavigator: withCapitals(section) } };
fs.writeFileSync(inHost('nuget/appsettings-schema.BackofficeNavigator.json'), `${JSON.stringify(schema, null, 2)}\n`);

for (const stale of ['wwwroot', 'bin', 'obj']) fs.rmSync(inHost('nuget', stale), { recursive: true, force: true });
fs.cpSync(inHost('dist/App_Plugins'), inHost('nuget/wwwroot/App_Plugins'), { recursive: true });
const options = [
  '--output',
  inHost('../dist'),
  `-p:Version=${version}`,
  '--verbosity=quiet',
  '--disable-build-servers',
];
execFileSync('dotnet', ['pack', inHost('nuget'), ...options], { stdio: 'inherit' });
