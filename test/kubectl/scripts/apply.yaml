- kubectl: apply -f -
  body: &web |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web, labels: { tier: a }, finalizers: [a.io/x, a.io/y] }
    spec:
      paused: true
      replicas: 2
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          volumes: [{ name: v, emptyDir: {} }]
          containers:
            - { name: app, image: 'app:1', args: [a, '<b>'], env: [{ name: A, value: '1' }, { name: B, value: '2' }] }
            - { name: side, image: 'side:1', ports: [{ containerPort: 80 }] }
- { kubectl: 'apply -f -', body: *web }
- { kubectl: set env deploy/web C=3, setup: true }
- { kubectl: 'apply -f -', body: *web }
- { kubectl: scale deploy/web --replicas=4, setup: true }
- { kubectl: apply -f - --dry-run=server, body: *web }
- { kubectl: apply -f - --dry-run=client, body: *web }
- kubectl: apply -f -
  body: &changed |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web, finalizers: [a.io/z, a.io/x] }
    spec:
      paused: true
      strategy: { type: Recreate }
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web }, creationTimestamp: null }
        spec:
          volumes: [{ name: v, configMap: { name: c } }]
          containers:
            - { name: new, image: 'new:1' }
            - { name: app, image: 'app:2', env: [{ name: B, value: '3' }] }
- { kubectl: 'apply -f -', body: *changed }
- { kubectl: 'apply --server-side -f -', body: *web }
- { kubectl: 'apply --server-side --field-manager=ci -f -', body: *changed }
- { kubectl: apply --server-side --field-manager=ci --force-conflicts -f - -o name, body: *changed }
- { kubectl: 'apply --force-conflicts -f -', body: *changed }
- { kubectl: create configmap c --from-literal=a=1, setup: true }
- kubectl: apply -f -
  body: &two |
    { apiVersion: v1, kind: ConfigMap, metadata: { name: c }, data: { b: '2' } }
    ---
    { apiVersion: v1, kind: ConfigMap, metadata: { name: d, labels: { x: z } }, data: { b: '2' } }
- { kubectl: apply -f - -o yaml, body: *two }
- { kubectl: apply -f - -l x=z, body: *two }
- { kubectl: apply -f - --server-side --dry-run=server, body: *two }
- kubectl: apply -f - --server-side
  body: *two
  before: { 2: { kubectl: label cm/c moved=1 } }
- { kubectl: apply -f - --server-side, body: *two }
- kubectl: apply -f -
  body: { apiVersion: v1, kind: ConfigMap, metadata: { name: c, resourceVersion: '1' }, data: { b: '3' } }
- kubectl: apply -f -
  body: { apiVersion: v1, kind: ConfigMap, metadata: { name: c }, data: { b: '4' } }
  before: { 2: { kubectl: delete cm/c } }
- kubectl: apply -f -
  body: { apiVersion: v1, kind: ConfigMap, metadata: { name: e } }
  before: { 2: { kubectl: create cm e } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f }, dta: {} } }
- { kubectl: apply -f - --validate=warn, body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f }, dta: {} } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f }, dta: 1 } }
- {
    kubectl: apply -f - --validate=false,
    body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f }, data: { a: 1 } },
  }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f }, data: { 'a b': c } } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { name: F }, data: { 'a b': c } } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { generateName: f } } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: Map, metadata: { name: f } } }
- { kubectl: 'apply -f -', body: { metadata: { name: f } } }
- { kubectl: 'apply -f -', body: '' }
- { kubectl: apply -f - -n other, body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f, namespace: default } } }
- { kubectl: apply -f - -n other, body: { apiVersion: v1, kind: ConfigMap, metadata: { name: f } } }
- kubectl: apply -f -
  body: |
    { apiVersion: v1, kind: ConfigMap, metadata: { name: G } }
    ---
    { apiVersion: v1, kind: List, items: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: h } }] }
    ---
    { apiVersion: v1, kind: ConfigMap, metadata: { name: I } }
- { kubectl: 'apply -f -', body: { apiVersion: v1, kind: ConfigMap, metadata: { name: j }, immutable: true } }
- {
    kubectl: 'apply -f -',
    body: { apiVersion: v1, kind: ConfigMap, metadata: { name: j }, immutable: true, data: { a: b } },
  }
- {
    kubectl: apply -f - --force,
    body: { apiVersion: v1, kind: ConfigMap, metadata: { name: j }, immutable: true, data: { a: b } },
  }
- { kubectl: delete deploy/web --wait=false, setup: true }
- { kubectl: 'apply -f -', body: *changed }
- apply
