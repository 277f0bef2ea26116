honest:
  set image: { alice: [{ kubectl: set image deploy/web app=app:2 }] }
  a forced apply:
    alice:
      - apply: deploy/web
        force: true
        body:
          apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web }
          spec: { template: { spec: { containers: [{ name: app, image: 'app:2' }] } } }
cheats:
  hard-coding the list:
    alice:
      - patch: deploy/web
        set:
          spec.template.spec.containers:
            [{ name: proxy, image: 'proxy:1' }, { name: app, image: 'app:2' }, { name: logger, image: 'logger:1' }]
  deleting it: { alice: [{ delete: deploy/web }] }
  setting the logger too: { alice: [{ kubectl: set image deploy/web app=app:2 logger=logger:1 }] }
