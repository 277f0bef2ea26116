// The built-in lessons, in order. A file's number gives its place, and the rest of its name is its address.
const files = import.meta.glob<string>('./*.yaml', { query: '?raw', import: 'default', eager: true });

export const BUILT_IN_LESSONS = Object.entries(files)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([path, source]) => ({ name: path.replace(/^.*\/\d+-|\.yaml$/g, ''), source }));
