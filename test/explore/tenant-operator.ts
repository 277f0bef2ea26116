// An operator on @kubernetes/client-node that knows nothing of kuberace. For each tenant it keeps a line in a shared
// registry and one secret, and it removes the line when the tenant goes. `bug` plants one of three mistakes.
import { CoreV1Api, CustomObjectsApi, makeInformer } from '@kubernetes/client-node';

const TENANTS = { group: 'example.com', version: 'v1', namespace: 'default', plural: 'tenants' };
const FINALIZER = 'example.com/registry';
const namespace = 'default';

export async function runOperator(kubeConfig, signal, bug) {
  const core = kubeConfig.makeApiClient(CoreV1Api);
  const custom = kubeConfig.makeApiClient(CustomObjectsApi);
  const tenants = makeInformer(kubeConfig, '/apis/example.com/v1/namespaces/default/tenants', () =>
    custom.listNamespacedCustomObject(TENANTS),
  );
  const secrets = makeInformer(kubeConfig, '/api/v1/namespaces/default/secrets', () =>
    core.listNamespacedSecret({ namespace }),
  );

  async function register(name, isListed) {
    const body = await core.readNamespacedConfigMap({ name: 'registry', namespace });
    const others = body.data.tenants.split(',').filter((other) => other && other !== name);
    body.data.tenants = (isListed ? [...others, name] : others).sort((a, b) => a.localeCompare(b)).join();
    if (bug === 'lost update') delete body.metadata.resourceVersion;
    await core.replaceNamespacedConfigMap({ name: 'registry', namespace, body });
  }

  const setFinalizers = (tenant, finalizers) =>
    custom.replaceNamespacedCustomObject({
      ...TENANTS,
      name: tenant.metadata.name,
      body: { ...tenant, metadata: { ...tenant.metadata, finalizers } },
    });

  async function reconcile(name) {
    const tenant = tenants.get(name, namespace);
    if (!tenant) return;
    const isHeld = tenant.metadata.finalizers?.includes(FINALIZER);
    if (tenant.metadata.deletionTimestamp) {
      await register(name, false);
      return setFinalizers(tenant, []);
    }
    if (bug === 'late finalizer') await register(name, true);
    if (!isHeld) await setFinalizers(tenant, [FINALIZER]);
    if (bug !== 'late finalizer') await register(name, true);
    if (secrets.list().some(({ metadata }) => metadata.labels.tenant === name)) return;
    const naming = bug === 'stale cache' ? { generateName: `${name}-` } : { name };
    await core
      .createNamespacedSecret({ namespace, body: { metadata: { ...naming, labels: { tenant: name } } } })
      .catch((error) => (error.code === 409 ? undefined : Promise.reject(error)));
  }

  // Each tenant has one worker at a time. A reconcile that fails is tried again after a pause.
  const [dirty, working] = [new Set(), new Set()];
  async function work(name) {
    dirty.add(name);
    if (working.has(name)) return;
    working.add(name);
    while (!signal.aborted && dirty.delete(name)) {
      await reconcile(name).catch(() => void setTimeout(() => void work(name), 1000));
    }
    working.delete(name);
  }

  for (const informer of [secrets, tenants]) {
    informer.on('error', () => void setTimeout(() => signal.aborted || void informer.start(), 1000));
    signal.addEventListener('abort', () => void informer.stop());
  }
  tenants.on('add', ({ metadata }) => void work(metadata.name));
  tenants.on('update', ({ metadata }) => void work(metadata.name));
  await secrets.start();
  await tenants.start();
}
