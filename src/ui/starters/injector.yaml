version: 1
title: An injector fights an operator
description: A webhook adds a sidecar to every write. The operator sees a container that it did not ask for, and takes it out again.
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
            - name: web
              image: web:1
webhooks:
  sidecar.example.com:
    for: deployments
    if: object.spec.template.spec.containers.all(c, c.name != 'proxy')
    set:
      spec.template.spec.containers: "${{ object.spec.template.spec.containers + [{'name': 'proxy', 'image': 'proxy:1'}] }}"
      metadata.annotations.injected-at: ${{ now }}
clients:
  operator:
    reconcile: deployments
    steps:
      - get: deployment/web
        as: web
      - if: web.spec.template.spec.containers.map(c, c.image) != ['web:2']
        put: deployment/web
        from: web
        set:
          spec.template.spec.containers:
            - name: web
              image: web:2
rounds: 2
checks:
  - name: The operator comes to rest
    finally: settled
