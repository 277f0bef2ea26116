- get deploy
- get deploy -o yaml
- get deploy -o name
- { kubectl: create deploy web --image=nginx --port=80, setup: true }
- { kubectl: rollout status deploy/web, setup: true }
- { kubectl: expose deploy/web, setup: true }
- kubectl: create -f -
  setup: true
  body:
    apiVersion: v1
    kind: ConfigMap
    metadata: { name: c, labels: { a: b } }
    data:
      a10: '1'
      a9: 'yes'
      B: ''
      lines: "one\ntwo\n"
      long: the quick brown fox jumps over the lazy dog and keeps on running until the line is far too long for anyone
      odd: 'a: b'
      date: '2020-01-01'
      star: '*'
      quote: it's "so"
      tab: "a\tb <é>"
- get deploy
- get deploy web -o wide
- get po --show-labels -L app
- get deploy/web svc/web
- get deploy,rs
- get all
- get cm c none
- get cm none
- get cm none --ignore-not-found
- get cm c none -o name
- get cm -l a=b -A
- get cm --field-selector=metadata.name=c --no-headers
- get cm --sort-by=.metadata.uid
- get cm c -o yaml
- get cm c -o json --show-managed-fields
- get cm -l a=b -o json
- get deploy web -oyaml
- get deploy web --subresource=scale
- get cm c -o jsonpath='{.data.a10}'
- get deploy web -o jsonpath='{.spec.selector} {.spec.replicas}{.none}'
- get cm -o jsonpath='{range .items[*]}{.metadata.name}{"\n"}{end}{.items[*].kind}'
- get cm -o custom-columns=NAME:.metadata.name,A:metadata.labels.a
- get ns default
- get nodes -l no=ne
- get things
- get cm/c d
- get
- wait deploy/web --for=condition=Available
- wait deploy/web --for=condition=Available=false --timeout=1s
- wait deploy/web --for=condition=Available --timeout=0
- wait pod -l app=web --for=jsonpath='{.status.phase}'=Running
- {
    kubectl: "wait cm/c --for=jsonpath='{.data.go}'",
    before: { 3: { kubectl: 'patch cm/c -p ''{"data":{"go":"1"}}''' } },
  }
- wait cm/none --for=delete
- wait cm/none --for=condition=Ready
- wait pod -l no=ne --for=condition=Ready
- { kubectl: wait cm/late --for=create, before: { 2: { kubectl: create cm late } } }
- { kubectl: wait cm/late --for=delete, before: { 3: { kubectl: delete cm late } } }
- wait cm/c --for=nothing
- describe deploy web
- describe po
- describe rs
- describe svc/web
- describe cm c
- describe cm none
- describe secrets
- logs none
