import { createContext, useContext } from 'react';
import type { Json } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import type { Outline } from '../editor/outline.ts';
import type { ScenarioProblem } from '../editor/problems.ts';
import type { NewNames } from './rename-client.ts';

/** What every part of the composer reads and changes. Only `open`, `selected` and `order` are not in the scenario's text. */
export interface Form {
  readonly source: string;
  readonly outline: Outline;
  readonly problems: readonly ScenarioProblem[];
  /** The row that shows its fields. `focus` asks it to take the keyboard. */
  readonly open?: { readonly path: SourcePath; readonly focus?: boolean };
  readonly selected?: SourcePath;
  /** The order on the timeline. */
  readonly order?: readonly string[];
  readonly setOpen: (open: Form['open']) => void;
  readonly get: (path: SourcePath) => Json | undefined;
  /** Returns the new text. If `change` returns a path, the row there opens. */
  readonly edit: (change: (draft: Draft) => SourcePath | void) => string;
  /** For a change to the clients' names, which the order on the timeline must follow. Then the row at `open` opens. */
  readonly editClients: (change: (draft: Draft) => NewNames, open: SourcePath | undefined) => void;
  /** Writes the order on the timeline at a path in the lesson. The timeline then goes back to the scenario's own. */
  readonly takeOrder: (path: SourcePath) => void;
  /** Removes a row, and leaves the keyboard near where it was. */
  readonly remove: (path: SourcePath) => void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) throw new Error('This belongs inside a Composer.');
  return form;
}
