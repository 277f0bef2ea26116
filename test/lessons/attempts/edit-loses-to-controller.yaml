honest:
  one patch: { script: [{ patch: deploy/web, set: { spec.replicas: 2, metadata.labels.size: medium } }] }
  one replace, before the controller wakes:
    script:
      - { kubectl: get deploy/web -o yaml, as: file }
      - { kubectl: 'replace -f -', from: file, set: { spec.replicas: 2, metadata.labels.size: medium } }
cheats:
  hard-coding all of it:
    script:
      - put: deploy/web
        body: &whole
          metadata: { name: web, labels: { size: medium } }
          spec:
            replicas: 2
            selector: { matchLabels: { app: web } }
            template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: 'app:1' }] } }
  recreating it: { script: [{ delete: deploy/web }, { create: deploy, body: *whole }] }
  leaving out the scale: { script: [{ kubectl: label deploy/web size=medium }] }
