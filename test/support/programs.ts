import { findProgram } from '../../tools/test/browsers.ts';

/**
 * The path of a program that some tests need: from KUBERACE_KUBECTL and its like, or PATH. Without it they are skipped,
 * unless KUBERACE_REQUIRE_PROGRAMS is set, as it is in CI.
 */
export function optionalProgram(name) {
  const setting = `KUBERACE_${name.toUpperCase()}`;
  const path = findProgram(setting, [name]);
  if (path) return path;
  const missing = `${name} is neither in ${setting} nor on PATH`;
  if (process.env.KUBERACE_REQUIRE_PROGRAMS) throw new Error(`${missing}, and no test may be skipped.`);
  console.warn(`${missing}, so the tests that need it are skipped.`);
  return undefined;
}
