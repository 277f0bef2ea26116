/** Where `kuberace` serves the playground unless told otherwise, and so where a test's link points. */
export const PLAYGROUND_PORT = 8409;
