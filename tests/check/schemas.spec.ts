// What `check` writes and reads, against JSON Schemas and a validator that is not ours.
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from '@playwright/test';
import Ajv from 'ajv';
import { backofficeNav } from '../lab/native-command.ts';

const require = createRequire(import.meta.url);

/** Rejects only if the command could not check. */
const check = (...args: string[]) =>
  backofficeNav(['check', ...args]).catch((error) => (error.code === 1 ? error.stdout : Promise.reject(error)));

test('the SARIF is valid SARIF 2.1.0 @newest', async () => {
  const ajv = new Ajv({ schemaId: 'auto', format: 'full', allErrors: true });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const validate = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));
  const mistakes = readdirSync('fixtures/mistakes').map((name) => `fixtures/mistakes/${name}`);
  const logs = [];
  // Every mistake and an input with no place, input that cannot be loaded, core, and no findings.
  for (const inputs of [
    [...mistakes, 'no such [file]', '--umbraco', '17', '--umbraco', '18'],
    ['fixtures/mistakes/trailing-comma'],
    [],
    ['fixtures/manifests/acme-forms'],
  ]) {
    logs.push(JSON.parse(await check(...inputs, '--format', 'sarif')));
    expect(validate(logs.at(-1)), ajv.errorsText(validate.errors)).toBe(true);
  }
  expect(logs.map((log) => log.runs[0].results.length > 0)).toEqual([true, true, true, false]);
  logs[0].runs[0].results[0].level = 'notice';
  expect(validate(logs[0])).toBe(false);
});

test('the schema of backoffice-navigator.json takes what the command takes @newest', async () => {
  const validate = new Ajv().compile(require('../../host/backoffice-navigator.schema.json'));
  const file = test.info().outputPath('config.json');
  const rules = { 'broken-link': 'warning', 'unread-value': 'off' };
  const ignore = [{ alias: 'Acme.*' }, { alias: 'Acme.Menu', rule: 'unreachable', reason: 'Code draws it.' }];
  for (const [config, isValid] of [
    [{}, true],
    [{ $schema: './schema.json', enable: [], check: { rules, ignore } }, true],
    [{ checks: {} }, false],
    [{ check: { ignores: ignore } }, false],
    [{ check: { rules: { 'broken-links': 'off' } } }, false],
    [{ check: { rules: { 'broken-link': 'warn' } } }, false],
    [{ check: { ignore: ['Acme.Menu'] } }, false],
    [{ check: { ignore: [{ rule: 'unreachable' }] } }, false],
    [{ check: { ignore: [{ alias: 'Acme.Menu', rule: 'unreached' }] } }, false],
  ]) {
    writeFileSync(file, JSON.stringify(config));
    const checking = check('fixtures/mistakes/weight-reversed', '--umbraco', 'none', '--config', file);
    const isTaken = await checking.then(Boolean, () => false);
    expect([validate(config), isTaken], JSON.stringify(config)).toEqual([isValid, isValid]);
  }

  const entry = { origins: ['https://staging.example.com'], rules: [{ action: 'Acme.*', effect: 'deny' }] };
  expect(validate({ enable: [entry] })).toBe(true);
  for (const faulty of [{ origin: entry.origins }, { preset: 'readonly' }, { rules: [{ action: 'Acme.*' }] }])
    expect(validate({ enable: [faulty] }), JSON.stringify(faulty)).toBe(false);
});
