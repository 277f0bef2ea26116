// An object or a list in the view that the client asked for: whole, metadata only, or a table.
import { quote } from '../../go/print.ts';
import { negotiate, type Presentation, type AcceptedView } from '../accept.ts';
import type { KubeObject } from '../object.ts';
import { type Resource, shown } from '../resource.ts';
import type { Route } from '../routing/route.ts';
import { badRequest, Refusal } from '../status.ts';
import type { List } from './list.ts';
import { tabulate } from './table.ts';

export function presentationOf({ request, query }: Route): Presentation {
  const { view } = negotiate(request.headers?.accept);
  const includeObject = query.get('includeObject') || 'Metadata';
  if (view?.as === 'Table' && !['Metadata', 'Object', 'None'].includes(includeObject)) {
    const complaint = `includeObject: Invalid value: ${quote(includeObject)}: must be 'Metadata', 'Object', 'None', or empty`;
    throw badRequest(`Unable to convert to Table as requested: ${complaint}`);
  }
  return { view, includeObject };
}

const wrongShape = (message: string) => new Refusal(406, 'NotAcceptable', message);

function metadataOnly({ strategy }: Resource, apiVersion: string, { metadata }: KubeObject) {
  const shown = Object.entries(metadata.annotations ?? {}).filter(
    ([key]) => !strategy.annotationsFromFields?.includes(key),
  );
  const annotations = shown.length > 0 ? Object.fromEntries(shown) : undefined;
  return { kind: 'PartialObjectMetadata', apiVersion, metadata: { ...metadata, annotations } };
}

function table(
  resource: Resource,
  { apiVersion }: AcceptedView,
  includeObject: string,
  { metadata, items }: List,
  now: number,
) {
  const { columnDefinitions, cells } = tabulate(resource, items, now);
  const carried = (object: KubeObject) =>
    includeObject === 'Metadata'
      ? metadataOnly(resource, apiVersion, object)
      : includeObject === 'Object'
        ? object
        : null;
  const rows = items.map((object, index) => ({ cells: cells[index], object: carried(object) }));
  const isNil = rows.length === 0 && (resource.custom || !resource.strategy.columns);
  return { kind: 'Table', apiVersion, metadata, columnDefinitions, rows: isNil ? null : rows };
}

export function presentObject(
  resource: Resource,
  { view, includeObject }: Presentation,
  object: KubeObject,
  now: number,
): object {
  if (!view) return object;
  if (view.as === 'PartialObjectMetadata') return metadataOnly(resource, view.apiVersion, object);
  if (view.as !== 'Table')
    throw wrongShape('you requested PartialObjectMetadataList, but the requested object is not a list');
  const metadata = { resourceVersion: object.metadata.resourceVersion };
  return table(resource, view, includeObject, { metadata, items: [object] }, now);
}

export function presentList(
  resource: Resource,
  { view, includeObject }: Presentation,
  list: List,
  now: number,
): object {
  const { metadata } = list;
  const items = list.items.map((item) => shown(resource, item));
  if (view?.as === 'Table') return table(resource, view, includeObject, { metadata, items }, now);
  if (view?.as === 'PartialObjectMetadata')
    throw wrongShape('you requested PartialObjectMetadata, but the requested object is a list');
  if (view) {
    const { as: kind, apiVersion } = view;
    return {
      kind,
      apiVersion,
      metadata,
      items: items.length > 0 ? items.map((item) => metadataOnly(resource, apiVersion, item)) : null,
    };
  }
  const { apiVersion, listKind: kind } = resource;
  if (resource.custom) return { apiVersion, items, kind, metadata: { continue: '', ...metadata } };
  return {
    kind,
    apiVersion,
    metadata,
    items: items.map((item) => ({ ...item, kind: undefined, apiVersion: undefined })),
  };
}
