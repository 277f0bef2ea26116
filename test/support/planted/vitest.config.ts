import config from '../../../vitest.config.ts';

export default { test: { ...config.test, include: ['test/support/planted/{exempt,leaky}.ts'], maxWorkers: 1 } };
