// Stands for the parts of the UI that load late. Each edition of the site has its own.
export const edition = import.meta.env.EDITION;
