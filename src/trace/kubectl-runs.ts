// Each kubectl command is a process of its own, which knows nothing of the others, whoever typed them.
import type { ApiRequest } from '../apiserver/index.ts';
import { programOf, queryOf } from '../client/http.ts';

/** kubectl sends one id with all the requests of a run. An audit log does not keep it. */
export const kubectlRunOf = ({ headers }: ApiRequest) => headers?.['kubectl-session'];

export const managerOf = (request: ApiRequest) => queryOf(request).get('fieldManager') || programOf(request);

export const isKubectl = (request: ApiRequest) =>
  [programOf(request), managerOf(request)].some((name) => name?.startsWith('kubectl'));

export const areOfOneRun = (a: ApiRequest, b: ApiRequest) => !!kubectlRunOf(a) && kubectlRunOf(a) === kubectlRunOf(b);
