import type { AdmissionPlugin } from '../plugin.ts';
import { blame, callHook, hooksOf, matchHook } from './review.ts';

/** Every webhook that matches is called, even once one has refused: the real server calls them all at once. */
export const validatingAdmissionWebhook: AdmissionPlugin = {
  name: 'ValidatingAdmissionWebhook',
  skipsSeeds: true,
  validate(admission, object) {
    const matches = hooksOf(admission.cluster, 'validating').flatMap((hook) => {
      const matched = matchHook(admission, object, hook);
      return matched ? [{ hook, matched }] : [];
    });
    const answers = matches.map(({ hook, matched }) => ({ hook, ...callHook(admission, object, hook, matched) }));
    for (const { hook, refusal } of answers) if (refusal) throw blame(admission, hook, refusal);
  },
};
