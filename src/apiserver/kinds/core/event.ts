// One stored Event with two faces. The newer group renames some fields and is stricter.
import { equal } from '../../../json/json.ts';
import type { core, events } from '../../generated/types.ts';
import { byteLength } from '../../../go/print.ts';
import { type Column, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, immutable, invalid, invalidIf, required } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { qualifiedName } from '../../../go/names.ts';
import { asGoStruct, immutableAs } from '../rules.ts';

const RENAMED = {
  regarding: 'involvedObject',
  note: 'message',
  reportingController: 'reportingComponent',
  deprecatedSource: 'source',
  deprecatedFirstTimestamp: 'firstTimestamp',
  deprecatedLastTimestamp: 'lastTimestamp',
  deprecatedCount: 'count',
};
const REFERENCE = { Kind: '', Namespace: '', Name: '', UID: '', APIVersion: '', ResourceVersion: '', FieldPath: '' };

function rename(event: object, names: [string, string][]): object {
  const table = new Map(names);
  return Object.fromEntries(Object.entries(event).map(([key, value]) => [table.get(key) ?? key, value]));
}

function toCore(event: events.Event): core.Event {
  const renamed = rename(event, Object.entries(RENAMED));
  return { reportingComponent: '', reportingInstance: '', ...renamed, apiVersion: 'v1' } as core.Event;
}

function fromCore(stored: core.Event): events.Event {
  const { reportingComponent, reportingInstance, series, ...rest } = stored;
  return {
    ...rename(
      rest,
      Object.entries(RENAMED).map(([newer, older]) => [older, newer]),
    ),
    ...(reportingComponent && { reportingController: reportingComponent }),
    ...(reportingInstance && { reportingInstance }),
    ...(series && { series: { count: 0, ...series } }),
    apiVersion: 'events.k8s.io/v1',
  } as events.Event;
}

function validateLoosely(event: core.Event, controllerField = 'reportingComponent'): FieldError[] {
  const { metadata, involvedObject, eventTime, reportingComponent } = event;
  const about = involvedObject.namespace;
  const homes = about ? [about] : eventTime ? ['default', 'kube-system'] : ['default'];
  const errors = when(
    !homes.includes(metadata.namespace ?? '') && !(eventTime && about),
    invalid('involvedObject.namespace', about ?? '', 'does not match event.namespace'),
  );
  if (!eventTime) return errors;
  const atMost = (field: keyof core.Event, text: string | undefined, limit: number) =>
    when(byteLength(text ?? '') > limit, invalid(field, '', `can have at most ${limit} characters`));
  return [
    ...errors,
    ...when(!reportingComponent, required(controllerField)),
    ...invalidIf(controllerField, reportingComponent, qualifiedName(reportingComponent)),
    ...(['reportingInstance', 'action', 'reason'] as const).flatMap((key) =>
      event[key] ? atMost(key, event[key], 128) : [required(key)],
    ),
    ...atMost('message', event.message, 1024),
  ];
}

const validateSeries = ({ series }: core.Event) => [
  ...when(series && (series.count ?? 0) < 2, invalid('series.count', '', 'should be at least 2')),
  ...when(series && !series.lastObservedTime, required('series.lastObservedTime')),
];

function validateStrictly(event: core.Event): FieldError[] {
  const { type = '', firstTimestamp, lastTimestamp, count, source } = event;
  return [
    ...validateLoosely(event, 'reportingController'),
    ...validateMetadata(event.metadata),
    ...validateSeries(event),
    ...when(!event.eventTime, required('eventTime')),
    ...when(type !== 'Normal' && type !== 'Warning', invalid('type', '', `has invalid value: ${type}`)),
    ...Object.entries({ firstTimestamp, lastTimestamp, count, source: source.component ?? source.host }).flatMap(
      ([field, value]) => when(value, invalid(field, '', 'needs to be unset')),
    ),
  ];
}

function validateStrictUpdate(event: core.Event, old: core.Event): FieldError[] {
  const fixed = (key: keyof core.Event, zero: unknown = '') =>
    immutableAs(key, event[key], old[key], event[key] ?? zero);
  const fixedStruct = (key: 'involvedObject' | 'source' | 'related', zeros: Record<string, unknown>) =>
    immutableAs(key, event[key], old[key], asGoStruct(event[key], zeros));
  return [
    ...validateLoosely(event, 'reportingController'),
    ...validateMetadataUpdate(event.metadata, old.metadata),
    ...(equal(event.series, old.series) ? [] : validateSeries(event)),
    ...fixedStruct('involvedObject', REFERENCE),
    ...fixed('reason'),
    ...fixed('message'),
    ...fixedStruct('source', { Component: '', Host: '' }),
    ...fixed('firstTimestamp', null),
    ...fixed('lastTimestamp', null),
    ...fixed('count', 0),
    // The real server reports a changed reason twice.
    ...fixed('reason'),
    ...fixed('type'),
    ...fixed('eventTime', null),
    ...fixed('action'),
    ...fixedStruct('related', REFERENCE),
    ...immutable('reportingController', event.reportingComponent, old.reportingComponent),
    ...fixed('reportingInstance'),
  ];
}

function sourceOf({ source, reportingComponent, reportingInstance }: core.Event): string {
  const instance = source.host ?? reportingInstance;
  return (source.component ?? reportingComponent) + (instance && `, ${instance}`);
}

const firstSeen = ({ firstTimestamp, eventTime }: core.Event) => firstTimestamp ?? eventTime;

const COLUMNS: Column<core.Event>[] = [
  {
    name: 'Last Seen',
    cell: (event, age) => age(event.series ? event.series.lastObservedTime : (event.lastTimestamp ?? firstSeen(event))),
  },
  { name: 'Type', cell: ({ type }) => type ?? '' },
  { name: 'Reason', cell: ({ reason }) => reason ?? '' },
  { name: 'Object', cell: ({ involvedObject: { kind = '', name } }) => kind.toLowerCase() + (name ? `/${name}` : '') },
  { name: 'Subobject', priority: 1, cell: ({ involvedObject }) => involvedObject.fieldPath ?? '' },
  { name: 'Source', priority: 1, cell: sourceOf },
  { name: 'Message', cell: ({ message }) => message?.trim() ?? '' },
  { name: 'First Seen', priority: 1, cell: (event, age) => age(firstSeen(event)) },
  { name: 'Count', priority: 1, cell: ({ series, count }) => (series ? (series.count ?? 0) : (count ?? 1)) },
  { ...NAME_COLUMN, priority: 1 },
];

function referenceFields<T>(prefix: string, referenceOf: (event: T) => core.ObjectReference) {
  const keys = ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'] as const;
  return Object.fromEntries(keys.map((key) => [`${prefix}.${key}`, (event: T) => referenceOf(event)[key] ?? '']));
}

/** The real server cannot compare an Event across its two groups, so it forgets the owners who wrote in the other. */
function forgetOtherGroup({ apiVersion, metadata }: core.Event | events.Event): void {
  metadata.managedFields = metadata.managedFields?.filter((entry) => entry.apiVersion === apiVersion);
}

const RULES = { kind: 'Event', createOnUpdate: true, garbageCollected: false, finish: forgetOtherGroup };

export const event = defineKind<core.Event>({
  ...RULES,
  apiVersion: 'v1',
  validate: (object) => validateLoosely(object),
  validateUpdate: (object) => validateLoosely(object),
  selectableFields: {
    ...referenceFields<core.Event>('involvedObject', ({ involvedObject }) => involvedObject),
    reason: ({ reason }) => reason ?? '',
    reportingComponent: ({ reportingComponent }) => reportingComponent,
    source: ({ source, reportingComponent }) => source.component ?? reportingComponent,
    type: ({ type }) => type ?? '',
  },
  columns: COLUMNS,
});

export const groupedEvent = defineKind<events.Event>({
  ...RULES,
  apiVersion: 'events.k8s.io/v1',
  storedAs: { apiVersion: 'v1', toStored: toCore, fromStored: (stored) => fromCore(stored as core.Event) },
  validate: (object) => validateStrictly(toCore(object)),
  validateUpdate: (object, old) => validateStrictUpdate(toCore(object), toCore(old)),
  selectableFields: {
    ...referenceFields<events.Event>('regarding', ({ regarding }) => regarding),
    reason: ({ reason }) => reason ?? '',
    reportingController: ({ reportingController }) => reportingController ?? '',
    type: ({ type }) => type ?? '',
  },
  columns: COLUMNS.map((column) => ({ ...column, cell: (object, age) => column.cell(toCore(object), age) })),
});
