export const linkTo = (_host: unknown, url: string): string => {
  throw new Error(`No link into ${url} can be made yet.`);
};
