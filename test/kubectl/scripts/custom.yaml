- kubectl: apply -f -
  setup: true
  body:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: { name: widgets.example.com }
    spec:
      group: example.com
      scope: Namespaced
      names: { kind: Widget, plural: widgets, shortNames: [wg] }
      versions:
        - name: v1
          served: true
          storage: true
          subresources: { status: {}, scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.size } }
          schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
- wait crd/widgets.example.com --for=condition=established
- kubectl: apply -f -
  body:
    &w {
      apiVersion: example.com/v1,
      kind: Widget,
      metadata: { name: w },
      spec: { size: 1, a: { b: 1, c: 2 }, none: null, l: [{ name: a, none: null }] },
    }
- { kubectl: 'apply -f -', body: *w }
- kubectl: apply -f -
  body:
    {
      apiVersion: example.com/v1,
      kind: Widget,
      metadata: { name: w },
      spec: { size: 1, a: { b: 2 }, e: {}, z: null, l: [{ name: b }] },
    }
- { kubectl: edit wg/w, set: { 'spec.l[1]': { name: c }, spec.a: null } }
- scale widget w --replicas 3
- patch wg w -p '{"spec":{"size":2}}'
- patch widgets.example.com w --type merge --subresource status -p '{"status":{"size":2}}'
- get wg
- label wg w a=b
- rollout status wg/w
- set image wg/w a=b
- describe wg
- delete wg --all
