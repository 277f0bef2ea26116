// A GET cannot hold a change, nor an apply a removal. So that a person can try one verb after another and come back,
// the form remembers what the step that it last wrote was meant to do.
import { equal, type JsonObject } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Change } from './change.ts';

let last: { path: SourcePath; step: JsonObject; change: Change | undefined } | undefined;

export function rememberChange(path: SourcePath, step: JsonObject, change: Change | undefined): void {
  last = { path, step, change };
}

/** Nothing, once the step has been changed in any other way. */
export const recallChange = (path: SourcePath, step: JsonObject) =>
  equal([last?.path, last?.step], [path, step]) ? last?.change : undefined;
