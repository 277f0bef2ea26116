// Where a scenario's text holds expressions, and the scenarios that a lesson derives from it.
import { isObject, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import { childrenOf, itemsOf } from '../editor/paths.ts';
import { rewriteTemplate } from './rename-in-cel.ts';
import { type PlacedStep, stepsOf } from './steps.ts';

type Rewrite = (expression: string) => string;

/** The paths of a list's items. Where the format allows one value in place of a list, that value's. */
export function itemPaths(draft: Draft, list: SourcePath): SourcePath[] {
  const written = draft.get(list);
  return Array.isArray(written) ? written.map((_, index) => [...list, index]) : itemsOf(written).map(() => list);
}

/** The scenario itself, and each part of its lesson that may replace some of its keys. */
export function variantPaths(draft: Draft): SourcePath[] {
  const challenge = ['lesson', 'challenge'];
  const parts = [
    ...itemPaths(draft, ['lesson', 'runs']),
    challenge,
    [...challenge, 'solution'],
    ...itemPaths(draft, [...challenge, 'trials']),
  ];
  return [[], ...parts.filter((path) => isObject(draft.get(path)))];
}

/** The steps of every client, in the scenario and in its lesson. */
export const allSteps = (draft: Draft): PlacedStep[] =>
  variantPaths(draft).flatMap((variant) => {
    const root = objectIn(draft.get(variant));
    const steps = Object.keys(objectIn(root.clients)).flatMap((client) => stepsOf(root, client));
    return steps.map(({ path, step }) => ({ path: [...variant, ...path], step }));
  });

function rewriteText(draft: Draft, path: SourcePath, rewrite: Rewrite): void {
  const text = draft.get(path);
  if (typeof text === 'string' && rewrite(text) !== text) draft.set(path, rewrite(text));
}

function rewriteTemplates(draft: Draft, path: SourcePath, rewrite: Rewrite): void {
  const inTemplate = (text: string) => rewriteTemplate(text, rewrite);
  const value = draft.get(path);
  // Looking at a part writes out its aliases, so only what changes is visited.
  if (!hasChange(value, inTemplate)) return;
  rewriteText(draft, path, inTemplate);
  for (const [key] of childrenOf(value)) {
    rewriteTemplates(draft, [...path, key], rewrite);
    if (typeof key === 'string' && inTemplate(key) !== key) draft.rename([...path, key], inTemplate(key));
  }
}

function hasChange(value: JsonObject[string], rewrite: Rewrite): boolean {
  if (typeof value === 'string') return rewrite(value) !== value;
  return childrenOf(value).some(([key, child]) => hasChange(key, rewrite) || hasChange(child, rewrite));
}

const NOT_EVALUATED = ['steps', 'else', 'note', 'as', 'from'];

/** Rewrites the expressions of one step, but not those of the steps inside it. */
export function rewriteStep(draft: Draft, path: SourcePath, rewrite: Rewrite): void {
  for (const [key, value] of Object.entries(objectIn(draft.get(path)))) {
    const isBare = ['if', 'await', 'each'].includes(key) && typeof value === 'string';
    if (isBare) rewriteText(draft, [...path, key], rewrite);
    else if (key === 'loop' && isObject(value)) rewriteText(draft, [...path, key, 'while'], rewrite);
    else if (!NOT_EVALUATED.includes(key)) rewriteTemplates(draft, [...path, key], rewrite);
  }
}

/** Rewrites whatever can look at any client: checks, the claims of a lesson, and steps that await. */
export function rewriteChecks(draft: Draft, rewrite: Rewrite): void {
  const lists = variantPaths(draft).flatMap((variant) => [
    [...variant, 'checks'],
    [...variant, 'claims'],
  ]);
  for (const check of lists.flatMap((list) => itemPaths(draft, list))) {
    for (const when of ['finally', 'always']) rewriteText(draft, [...check, when], rewrite);
  }
  for (const { path, step } of allSteps(draft)) if (step.await) rewriteText(draft, [...path, 'await'], rewrite);
}
