# explore exits 0: this must be proved within the default budget.
version: 1
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: d0
    spec:
      replicas: 0
      selector:
        matchLabels:
          app: d0
      template:
        metadata:
          labels:
            app: d0
        spec:
          containers:
            - name: c
              image: nginx
              ports:
                - containerPort: 80
              env:
                - name: A
                  value: b
clients:
  r1:
    reconcile:
      for: deployments
    steps:
      - get: deploy/${{ request.name }}
        as: d
      - return: null
        if: status == 404
      - if: '!has(d.metadata.labels) || !has(d.metadata.labels.a)'
        put: deploy/${{ request.name }}
        from: d
        set:
          metadata.labels.a: done
      - requeue: 1s
        if: status == 409
  r2:
    reconcile:
      for: deployments
    steps:
      - get: deploy/${{ request.name }}
        as: d
      - return: null
        if: status == 404
      - if: '!has(d.metadata.labels) || !has(d.metadata.labels.b)'
        put: deploy/${{ request.name }}
        from: d
        set:
          metadata.labels.b: done
      - requeue: 1s
        if: status == 409
  user:
    - patch: deploy/d0
      set:
        spec.replicas: 3
checks:
  - name: Both labels are set
    finally: objects('deploy').all(o,size(o.metadata.labels)==2)
