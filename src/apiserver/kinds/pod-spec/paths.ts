import { type FieldError, invalid } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';

export const hasBacksteps = (path: string) => path.split('/').includes('..');

export const validateNoBacksteps = (field: string, path: string) =>
  hasBacksteps(path) && invalid(field, path, "must not contain '..'");

/** A path that stays inside the folder it is joined to. */
export const validateDescendingPath = (field: string, path: string | undefined): FieldError[] =>
  path
    ? collect(path.startsWith('/') && invalid(field, path, 'must be a relative path'), validateNoBacksteps(field, path))
    : [];
