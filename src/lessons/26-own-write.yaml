version: 1
title: A cache does not show your own write
description: A controller creates a pod, looks in its cache, sees none, and creates another.
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: web }
clients:
  controller:
    reconcile: { for: configmap/web, owns: [pods] }
    steps:
      - get: configmap/web
        as: app
      - list: pods
        as: pods
      - if: size(pods.items) == 0
        create: pods
        body:
          metadata:
            generateName: web-
            ownerReferences: &owner
              - { apiVersion: v1, kind: ConfigMap, name: web, uid: '${{ app.metadata.uid }}', controller: true }
          spec: &spec
            containers: [{ name: app, image: 'app:1' }]
  alice:
    - patch: configmap/web
      body: { metadata: { labels: { team: payments } } }
checks:
  - name: There is never more than one pod
    always: size(objects('pods')) <= 1
  - name: There is a pod in the end
    finally: size(objects('pods')) >= 1
order: [controller, controller, controller, alice, 'controller:deliver:configmaps', controller, controller, controller]
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    A controller keeps one pod running for an app. Like most controllers, it **writes to the server** but **reads from a cache**, which a watch fills a moment later.

    It creates the pod and gets 201. Then Alice labels the app, which wakes it again before the pod's event has arrived.
  predict:
    question: The controller lists pods again. What does it see?
    choices:
      - Its pod, because the create has succeeded.
      - No pods.
      - An error, because the cache is out of date.
    answer: 2
  runs:
    - title: The event is late
      explain: |
        A 201 puts nothing in the cache. Only the watch event does, and each kind has its own watch, so Alice's later change can arrive first.

        The second create has a new generated name, so the server has no reason to refuse it.
      claims:
        - name: There are two pods.
          finally: size(objects('pods')) == 2
    - title: The event is on time
      order: [controller, controller, controller, 'controller:deliver:pods', alice]
      explain: |
        Usually the event takes a few milliseconds, and all is well. That is why this bug passes its tests and turns up on a busy cluster.
      claims:
        - name: There is one pod.
          finally: size(objects('pods')) == 1
  challenge:
    fix: |
      Make sure that there is exactly one pod, however late the events are.
    edit: [controller]
    may: { change: pods }
    checks:
      - name: There is never more than one pod
        always: size(objects('pods')) <= 1
      - name: There is a pod in the end, which runs the app and belongs to it
        finally: objects('pods').exists(p, p.spec.containers[0].image == 'app:1' && p.metadata.?ownerReferences.orValue([]).exists(o, o.uid == object('configmap/web').metadata.uid))
    trials:
      - name: Someone deletes the pod.
        clients:
          alice:
            - await: size(objects('pods')) > 0
            - delete: pods
      - name: The app has its pod already.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: web } }
          - { apiVersion: v1, kind: Pod, metadata: { name: web-old }, spec: *spec }
        checks:
          - name: No other pod is made
            always: objects('pods').map(p, p.metadata.name) == ['web-old']
    hints:
      - The cache may always be behind. Let the server be the one to say "that exists already".
      - 'Replace `generateName` with a fixed `name`. Or list with `cached: false`, which costs a request each time.'
    solution:
      clients:
        controller:
          reconcile: { for: configmap/web, owns: [pods] }
          steps:
            - get: configmap/web
              as: app
            - list: pods
              as: pods
            - if: size(pods.items) == 0
              create: pods
              body:
                metadata:
                  name: web-0
                  ownerReferences: *owner
                spec: *spec
      explain: |
        With a fixed name, the second create gets 409 AlreadyExists, which is harmless. A StatefulSet names its pods this way.
