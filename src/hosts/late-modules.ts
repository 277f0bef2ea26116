// The built page and command line start without custom resources and regular expressions (tools/late-modules.ts).
// Whatever may need them waits for `wholeServer` first. In any other build it has nothing to wait for.

const loaders: (() => Promise<void>)[] = [];

export const registerLate = (load: () => Promise<void>) => loaders.push(load);

/** A late module may itself import one, which registers only as it arrives. */
export async function wholeServer(): Promise<void> {
  const known = loaders.length;
  await Promise.all(loaders.map((load) => load()));
  if (loaders.length > known) await wholeServer();
}
