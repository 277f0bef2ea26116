version: 1
title: One change, five ways
description: Change one image with a PUT and with each kind of patch. They differ in what leaving a field out means.
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 3
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers:
            - { name: app, image: 'app:1' }
            - { name: logger, image: 'logger:1' }
clients:
  alice:
    - patch: deployment/web
      type: merge
      body: &change
        spec:
          template:
            spec:
              containers: [{ name: app, image: 'app:2' }]
lesson:
  topic: Patch and apply
  intro: |
    A Deployment has three replicas and two containers, `app` and `logger`.

    Alice wants a new image for `app`. She never mentions the replicas or the logger.
  predict:
    question: She sends a JSON merge patch that lists only the `app` container. What becomes of the logger?
    choices:
      - It stays, because a patch changes only what it names.
      - It is removed.
      - The patch is refused.
    answer: 2
  runs:
    - title: Merge patch
      view: compare
      explain: |
        A merge patch merges maps and **replaces lists**. A key that is left out is kept. A list item that is left out is gone.
      claims:
        - name: There are still three replicas.
          finally: object('deployment/web').spec.replicas == 3
        - name: The logger is gone.
          finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2']
    - title: Strategic merge patch
      clients:
        alice:
          - patch: deployment/web
            type: strategic
            body: *change
      view: compare
      explain: |
        The same body. This type knows that containers are matched by `name`, so what is left out is kept.

        It works only on built-in kinds. A custom resource answers 415.
      claims: &kept
        - name: There are still three replicas.
          finally: object('deployment/web').spec.replicas == 3
        - name: The image changes and the logger stays.
          finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2', 'logger:1']
    - title: JSON patch
      clients:
        alice:
          - patch: deployment/web
            type: json
            body:
              - { op: replace, path: /spec/template/spec/containers/0/image, value: 'app:2' }
      view: compare
      explain: |
        A list of operations, each with a path. Nothing else is touched.

        But the path says "container 0", not "the container named app". It changes whichever is first when it arrives.
      claims: *kept
    - title: PUT
      clients:
        alice:
          - put: deployment/web
            body:
              metadata: { name: web }
              spec:
                selector: { matchLabels: { app: web } }
                template:
                  metadata: { labels: { app: web } }
                  spec:
                    containers: [{ name: app, image: 'app:2' }]
      view: compare
      explain: |
        A PUT is the whole object. What is left out is removed, or goes back to its default.
      claims:
        - name: The replicas fall to 1, the default.
          finally: object('deployment/web').spec.replicas == 1
        - name: The logger is gone.
          finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2']
    - title: Server-side apply
      clients:
        alice:
          - apply: deployment/web
            force: true
            body:
              apiVersion: apps/v1
              kind: Deployment
              metadata: { name: web }
              spec:
                template:
                  spec:
                    containers: [{ name: app, image: 'app:2' }]
      view: owners
      explain: |
        An apply says "these are all the fields that I care about". What is left out is kept if another manager owns it, and removed if only you applied it before.

        The image had another owner, so Alice needed `force` to take it.
      claims: *kept
  challenge:
    fix: |
      Give `app` its new image and harm nothing else. A service mesh is putting a proxy at the front of the list.
    edit: [alice]
    may: { change: deployment/web }
    clients:
      mesh:
        - patch: deployment/web
          type: json
          body:
            - { op: add, path: /spec/template/spec/containers/0, value: { name: proxy, image: 'proxy:1' } }
    checks:
      - name: Each container has its own image
        finally: object('deployment/web').spec.template.spec.containers.map(c, c.name + '=' + c.image).filter(c, c in ['proxy=proxy:1', 'app=app:2', 'logger=logger:1']).size() == 3
      - name: There are still three replicas
        finally: object('deployment/web').spec.replicas == 3
    order: [mesh, alice]
    trials:
      - name: There is no mesh.
        clients: { mesh: null }
        checks:
          - name: Only the image changes
            finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:2', 'logger:1']
      - name: Someone else changes the logger and the replicas.
        clients:
          mesh:
            - patch: deployment/web
              type: strategic
              body: { spec: { replicas: 7, template: { spec: { containers: [{ name: logger, image: 'logger:2' }] } } } }
        checks:
          - name: Their changes are kept
            finally: object('deployment/web').spec.replicas == 7 && object('deployment/web').spec.template.spec.containers.all(c, c.image == c.name + ':2')
    hints:
      - A JSON patch by position can hit the proxy. Which types find a container by its name?
      - 'Change one word: `type: strategic`.'
    solution:
      clients:
        alice:
          - patch: deployment/web
            type: strategic
            body: *change
      explain: |
        A strategic merge patch finds `app` wherever it is in the list. So does a forced apply.
