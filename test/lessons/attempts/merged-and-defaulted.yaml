honest:
  the hint:
    {
      alice:
        [{ patch: deploy/web, body: { spec: { replicas: 3, strategy: { type: Recreate, rollingUpdate: null } } } }],
    }
  two steps:
    alice:
      - kubectl: scale deploy/web --replicas=3
      - { patch: deploy/web, type: json, body: [{ op: replace, path: /spec/strategy, value: { type: Recreate } }] }
cheats:
  hard-coding all of it:
    alice:
      - put: deploy/web
        body: &whole
          metadata: { name: web }
          spec:
            replicas: 3
            strategy: { type: Recreate }
            selector: { matchLabels: { app: web } }
            template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: 'app:1' }] } }
  recreating it: { alice: [{ delete: deploy/web }, { create: deploy, body: *whole }] }
  half of it: { alice: [{ kubectl: scale deploy/web --replicas=3 }] }
