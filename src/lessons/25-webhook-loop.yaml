version: 1
title: The webhook that makes a controller loop
description: What is stored is not what you sent. A controller that expects that it is never finishes.
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers: [{ name: app, image: 'app:1' }]
clients:
  operator:
    reconcile: { for: deployment/web }
    steps:
      - &read
        get: deployment/web
        as: web
      - if: web.spec.template.spec.containers.map(c, c.image) != ['app:2']
        patch: deployment/web
        body: &wanted { spec: { template: { spec: { containers: [{ name: app, image: 'app:2' }] } } } }
webhooks:
  mesh.example.com:
    for: deployments
    if: "!object.spec.template.spec.containers.exists(c, c.name == 'proxy')"
    set:
      spec.template.spec.containers[1]: { name: proxy, image: 'proxy:1' }
      metadata.annotations.injected: ${{ string(now) }}
rounds: 2
checks:
  - name: The app has its image, and its proxy
    finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2', 'proxy:1']
lesson:
  topic: Admission
  intro: |
    An operator wants a Deployment to have one container, with `app:2`. Whenever the Deployment changes, it compares the containers with that, and writes them if they differ.

    A service mesh has a **mutating webhook**. In any write that lacks its proxy, it adds one, and notes the time.
  predict:
    question: How many times does the operator write?
    choices:
      - Once.
      - Twice.
      - For ever.
    answer: 3
  runs:
    - title: Never what it asked for
      explain: |
        The operator sends one container and gets 200, but the server has stored two. It sees a difference and writes again, which removes the proxy. The webhook puts it back, with a new time, and that change wakes the operator.

        Select a write to see what the webhook did to it. It has no lane and no field manager of its own, so it is easy to overlook.
      claims:
        - name: The operator never ends.
          finds: never-ends
    - title: A webhook without the time
      webhooks:
        mesh.example.com:
          for: deployments
          if: "!object.spec.template.spec.containers.exists(c, c.name == 'proxy')"
          set:
            spec.template.spec.containers[1]: { name: proxy, image: 'proxy:1' }
      explain: |
        If the webhook gives the same result each time, the second write changes nothing. Nothing is stored, no event is sent, and the loop ends.

        The operator is still wrong, and writes in vain at every reconcile. Defaults that the server fills in fool it in the same way.
      claims:
        - name: It writes twice.
          answers: { operator: [200, 200, 200, 200] }
        - name: It comes to rest in every order.
          failing: none
  challenge:
    fix: |
      You cannot change the mesh. Let the operator come to rest, and still put the image back when Alice changes it.
    edit: [operator]
    may: { change: deployment/web }
    clients:
      alice:
        - patch: deployment/web
          type: strategic
          body: { spec: { template: { spec: { containers: [{ name: app, image: 'app:hotfix' }] } } } }
    rounds: 4
    trials:
      - name: There is no mesh.
        webhooks: null
        checks:
          - name: The app has its image, and no proxy
            finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2']
    hints:
      - Compare, and write, only the container that is yours.
      - 'Add `type: strategic` to the patch. It then leaves the proxy where it is, and the webhook has nothing to do.'
    solution:
      clients:
        operator:
          reconcile: { for: deployment/web }
          steps:
            - *read
            - if: "!web.spec.template.spec.containers.exists(c, c.name == 'app' && c.image == 'app:2')"
              patch: deployment/web
              type: strategic
              body: *wanted
      explain: |
        Ask whether your fields are as you want them, not whether the object equals yours. Server-side apply does that for you.
