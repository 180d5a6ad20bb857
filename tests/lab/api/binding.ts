// What ASP.NET refuses before Umbraco sees the request: ids that are no GUIDs, and required fields that are missing.
import { randomUUID } from 'node:crypto';
import { isGuid, MANAGEMENT_API, type ApiResponse, type Incoming } from './route.ts';

const GUID_PARAMETERS = ['id', 'parentId', 'descendantId', 'target'];

type Fault = [field: string, message: string];

interface Named {
  name?: string;
  variants?: Named[];
}

function inQuery(endpoint: string, query: URLSearchParams): Fault[] {
  const ids = [...query].filter(([name, value]) => GUID_PARAMETERS.includes(name) && value && !isGuid(value));
  const faults = ids.map(([name, value]): Fault => [name, `The value '${value}' is not valid.`]);
  const lacksQuery = /^item\/.+\/search$/.test(endpoint) && !query.get('query')?.trim();
  return lacksQuery ? [...faults, ['query', 'The query field is required.']] : faults;
}

function inBody(endpoint: string, body: Named): Fault[] {
  const required = endpoint === 'document' ? ['template', 'documentType'].filter((name) => !(name in body)) : [];
  if (required.length > 0) {
    const model = 'Umbraco.Cms.Api.Management.ViewModels.Document.CreateDocumentRequestModel';
    const names = required.map((name) => `'${name}'`).join(', ');
    return [
      ['$', `JSON deserialization for type '${model}' was missing required properties including: ${names}.`],
      ['requestModel', 'The requestModel field is required.'],
    ];
  }
  const names = [
    ['name', body.name],
    ...(body.variants ?? []).map(({ name }, index) => [`variants[${index}].name`, name]),
  ];
  return names.flatMap(([field = '', name]): Fault[] =>
    name?.trim() === '' ? [[field, 'The Name field is required.']] : [],
  );
}

export function bindRequest({ path, query, body }: Incoming): ApiResponse | undefined {
  const endpoint = path.slice(MANAGEMENT_API.length);
  const faults = [...inQuery(endpoint, query), ...(body ? inBody(endpoint, body) : [])];
  if (faults.length === 0) return undefined;
  return {
    status: 400,
    json: {
      type: 'https://tools.ietf.org/html/rfc9110#section-15.5.1',
      title: 'One or more validation errors occurred.',
      status: 400,
      errors: faults.map(([field, message]) => ({ [`$.${field}`]: [message] })),
      traceId: randomUUID(),
    },
  };
}
