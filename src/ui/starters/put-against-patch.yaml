version: 1
title: A PUT against a PATCH
description: An editor changes the image while an autoscaler changes the replicas. They touch different fields. Can they still conflict?
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
              image: nginx:1.27
clients:
  editor:
    - get: deployment/web
      as: web
    - put: deployment/web
      from: web
      set:
        spec.template.spec.containers[0].image: nginx:1.28
  autoscaler:
    - patch: deployment/web
      body:
        spec:
          replicas: 5
checks:
  - name: The new image is set
    finally: object('deployment/web').spec.template.spec.containers[0].image == 'nginx:1.28'
  - name: The scale-up survives
    finally: object('deployment/web').spec.replicas == 5
order: [editor, autoscaler, editor]
