// The terminal's commands live in the scenario, and their output in the trace. This holds the rest.
import * as v from 'valibot';
import { create } from 'zustand';
import type { KubeObject } from '../../apiserver/index.ts';
import { isObject, type JsonObject } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import { readStored, writeStored } from '../browser/storage.ts';
import { useWork } from '../state/work.ts';

/** An answer that is no part of the scenario: help, a mistake, or a command that sent nothing. */
export interface Aside {
  readonly client: string;
  readonly line: string;
  readonly text: string;
  readonly failed: boolean;
}

/** An editor that is open: on an object between `edit`'s GET and its PATCH, or on the input of `-f -`. */
export type Editing = { readonly line: string; readonly text: string; readonly problem?: string } & (
  | { readonly step: SourcePath; readonly opened: KubeObject }
  | { readonly waiting: JsonObject }
);

interface Terminal {
  readonly client?: string;
  readonly history: readonly string[];
  /** Since the last command that became a step. */
  readonly asides: readonly Aside[];
  readonly editors: ReadonlyMap<string, Editing>;
  /** What was last given to `-f -`, which is most likely wanted again. */
  readonly manifest?: string;
}

const EDITORS_KEY = 'kuberace.terminal-editors';

const anObject = <T>() => v.custom<T>(isObject);
const TEXTS = { line: v.string(), text: v.string() };
const STORED_EDITORS = v.array(
  v.tuple([
    v.string(),
    v.union([
      v.object({ ...TEXTS, step: v.array(v.union([v.string(), v.number()])), opened: anObject<KubeObject>() }),
      v.object({ ...TEXTS, waiting: anObject<JsonObject>() }),
    ]),
  ]),
);

export const useTerminal = create<Terminal>(() => ({
  history: [],
  asides: [],
  editors: new Map<string, Editing>(readStored('sessionStorage', EDITORS_KEY, STORED_EDITORS)),
}));

// What is in an open editor is in no scenario yet, and must survive a reload.
useTerminal.subscribe(({ editors }, before) => {
  if (editors !== before.editors) writeStored('sessionStorage', EDITORS_KEY, [...editors]);
});

useWork.subscribe(({ opened }, before) => {
  if (opened !== before.opened) useTerminal.setState({ client: undefined, asides: [], editors: new Map() });
});

export const aside = (client: string, line: string, text: string, failed = true) =>
  useTerminal.setState(({ asides }) => ({ asides: [...asides, { client, line, text, failed }] }));

export function setEditor(client: string, editing: Editing | undefined): void {
  const editors = new Map(useTerminal.getState().editors);
  if (editing) editors.set(client, editing);
  else editors.delete(client);
  useTerminal.setState({ editors });
}
