// The built page gets custom resources and regular expressions after it has drawn the opening race, which needs
// neither (tools/site/late-modules.ts). Whatever runs any other scenario waits for `wholeServer` first.

const loaders: (() => Promise<void>)[] = [];

export const registerLate = (load: () => Promise<void>) => loaders.push(load);

export const wholeServer = () => Promise.all(loaders.map((load) => load()));
