// A blueprint made of a document.
import { randomUUID } from 'node:crypto';
import type { Reference } from '../../site/ids.ts';
import { requireVerb } from '../access.ts';
import { refuse } from '../refusals.ts';
import { created, route, type Route } from '../route.ts';

interface Body {
  document: Reference;
  id?: string | null;
  name: string;
  parent?: Reference | null;
}

export const blueprintRoutes: Route[] = [
  route<Body>('POST', '(?<kind>document-blueprint)/from-document', (request) => {
    const { server, params, body } = request;
    const source = server.site.find('document', body.document.id) ?? refuse('NotFound:content');
    requireVerb(request, 'CreateBlueprint', source.kind, source);
    const id = body.id ?? randomUUID();
    const { type, values } = structuredClone(source);
    const parent = body.parent?.id ?? null;
    server.site.add({ kind: params.kind, id, key: id, name: body.name, parent, type, values, state: 'Draft' });
    return created(params.kind, id);
  }),
];
