// What each property editor stores of a value, gives back, and calls invalid.
import type { Editor } from '../fields.ts';
import { isGuid, type ServerState } from '../route.ts';
import { missingUpload, storeUpload } from '../uploads.ts';
import { presentBlocks, storeBlocks, type Blocks } from './blocks.ts';
import { presentLinks, storeLinks } from './links.ts';

/** No rule is given null. */
interface Rules {
  isReadOnly?: boolean;
  /** Null where nothing is stored. */
  store?(value: unknown, server: ServerState): unknown;
  present?(value: unknown, server: ServerState): unknown;
  validate?(value: unknown, config: Editor['config'], server: ServerState): string | undefined;
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
const asList = (value: unknown): unknown[] | null => (Array.isArray(value) && value.length > 0 ? value : null);

function asInteger(value: unknown): number | null {
  const number = /^\s*[+-]?\d+\s*$/.test(asText(value)) ? Number(value) : NaN;
  return number === (number | 0) ? number : null;
}

/** A decimal keeps 15 digits. */
function asDecimal(value: unknown): number | null {
  const number = asText(value).trim() ? Number(asText(value)) : NaN;
  return Math.abs(number) < 2 ** 96 ? Number(number.toPrecision(15)) : null;
}

/** A zone is ignored. */
function asDateTime(value: unknown): string | null {
  const [, date, time = '00:00', seconds = ':00'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?)?/.exec(asText(value)) ?? [];
  const written = `${date}T${time}${seconds}`;
  return new Date(`${written}Z`).toJSON()?.startsWith(written) ? written.replace('T', ' ') : null;
}

const numeric = (noun: string, parse: (value: unknown) => number | null): Rules => ({
  store: parse,
  validate(value, { min, max }) {
    const number = parse(value);
    if (number === null) return `The value ${asText(value)} is not a valid ${noun}`;
    if (typeof min === 'number' && number < min)
      return `The value ${number} is less than the allowed minimum value of ${min}`;
    if (typeof max === 'number' && number > max)
      return `The value ${number} is greater than the allowed maximum value of ${max}`;
  },
});

const text: Rules = {
  store: (value) => asText(value) || null,
  validate: (value, { maxChars }) =>
    typeof maxChars === 'number' && asText(value).length > maxChars
      ? `The string length exceeds the maximum length of ${maxChars} characters`
      : undefined,
};

const options: Rules = {
  store: asList,
  validate(value, { items }) {
    const unknown = [value].flat().find((each) => !asList(items)?.includes(each));
    // The stray quote is Umbraco's.
    return unknown === undefined ? undefined : `"The value '${asText(unknown)}' is not one of the available options.`;
  },
};

const key: Rules = { store: (value) => (isGuid(value) ? value.toLowerCase() : null) };
const blocks: Rules = {
  store: (value, server) => storeBlocks(server, value as Blocks),
  present: (value, server) => presentBlocks(server, value as Blocks),
};

interface RichText {
  markup?: string;
  blocks?: Blocks | null;
}

const RULES: Partial<Record<string, Rules>> = {
  TextBox: text,
  TextArea: text,
  Integer: numeric('integer', asInteger),
  Decimal: numeric('decimal', asDecimal),
  DateTime: { store: asDateTime },
  TrueFalse: { store: (value) => ['1', 'true'].includes(asText(value).toLowerCase()) },
  Label: { isReadOnly: true },
  Tags: { store: asList },
  'DropDown.Flexible': options,
  CheckBoxList: options,
  RadioButtonList: { ...options, store: text.store },
  ContentPicker: key,
  MemberPicker: key,
  MediaPicker3: {
    store: (value, { site }) =>
      asList(asList(value)?.filter((each) => site.find('media', (each as { mediaKey?: string }).mediaKey))),
  },
  MultiUrlPicker: { store: (value) => asList(storeLinks(asList(value) ?? [])), present: presentLinks },
  UploadField: { store: storeUpload, validate: missingUpload },
  ImageCropper: {
    store(value, server) {
      const file = storeUpload(value, server);
      const { focalPoint = null, crops = [] } = value as Record<string, unknown>;
      return file && { focalPoint, crops, ...file };
    },
    validate: missingUpload,
  },
  BlockList: blocks,
  BlockGrid: blocks,
  SingleBlock: blocks,
  RichText: {
    store(value, server) {
      const { markup, blocks } = value as RichText;
      return markup ? { markup, blocks: storeBlocks(server, blocks ?? {}) } : null;
    },
    present: (value, server) => ({
      ...(value as RichText),
      blocks: presentBlocks(server, (value as RichText).blocks ?? {}),
    }),
  },
};

/** Their values are stored as they come. */
const WITHOUT_RULES =
  'ColorPicker ColorPicker.EyeDropper DateOnly DateTimeUnspecified DateTimeWithTimeZone TimeOnly ElementPicker ' +
  'EmailAddress EntityDataPicker ListView MarkdownEditor MemberGroupPicker MultiNodeTreePicker MultipleTextstring ' +
  'Plain.DateTime Plain.Decimal Plain.Integer Plain.Json Plain.String Plain.Time Slider UserPicker';

export const isKnownEditor = (alias: string): boolean =>
  [...Object.keys(RULES), ...WITHOUT_RULES.split(' ')].some((name) => alias === `Umbraco.${name}`);

export const rulesOf = ({ editorAlias }: Editor): Rules => RULES[editorAlias.replace('Umbraco.', '')] ?? {};
