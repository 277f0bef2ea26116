import type { Question } from '../../scenario/compare/index.ts';

/** A question as its editors hold it. Each mode has its own text, so that switching loses nothing. */
export interface Setup extends Pick<Question, 'mode' | 'applier'> {
  readonly object: string;
  readonly body: string;
  readonly edit: string;
}

const SIDECAR = `
      - name: logs
        image: fluent-bit:3`;

const deployment = (sidecar: string) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 3
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
      - name: web
        image: nginx:1.27${sidecar}`;

const NEW_IMAGE = `spec:
  template:
    spec:
      containers:
      - name: web
        image: nginx:1.28`;

const configMap = (data: string) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  ${data}`;

const WEB = { object: deployment(SIDECAR), body: NEW_IMAGE, edit: deployment('') };
const SETTINGS = {
  object: configMap('colour: red\n  size: large'),
  body: 'data:\n  colour: blue',
  edit: configMap('colour: red'),
};

export const FIRST_EXAMPLE: Setup = { ...WEB, mode: 'body', applier: 'forced' };

export const EXAMPLES: readonly { label: string; hint: string; setup: Setup }[] = [
  { label: 'Name one container of two', hint: 'What becomes of the other?', setup: FIRST_EXAMPLE },
  {
    label: 'Remove a container',
    hint: 'Each type says it differently',
    setup: { ...WEB, mode: 'edit', applier: 'owner' },
  },
  { label: 'Leave a key out', hint: 'Does that remove it?', setup: { ...SETTINGS, mode: 'body', applier: 'owner' } },
  {
    label: "Remove another manager's key",
    hint: 'An apply cannot',
    setup: { ...SETTINGS, mode: 'edit', applier: 'other' },
  },
];
