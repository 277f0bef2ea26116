version: 1
title: Refused for a field you never sent
description: Validation sees the merged, defaulted object. A field that the server does not know just vanishes.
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
  alice:
    - kubectl: patch deployment web -p '{"spec":{"strategy":{"type":"Recreate"}}}'
lesson:
  topic: Validation
  errors: [may not be specified when strategy, unknown field, strict decoding error]
  intro: |
    This Deployment's manifest says nothing about a `strategy`.

    Alice patches in `type: Recreate`, which is a valid value.
  predict:
    question: What does she get?
    choices:
      - 200, and the strategy is Recreate.
      - 422, about `spec.strategy.type`.
      - 422, about a field that is in neither the manifest nor the patch.
    answer: 3
  runs:
    - title: Defaults are stored
      explain: |
        When the Deployment was created, the server filled in `type: RollingUpdate` and a `rollingUpdate` block, and stored both.

        The server validates the **result** of a patch. That result has Recreate beside the old block, which is not allowed.
      claims:
        - name: Alice gets 422, about `spec.strategy.rollingUpdate`.
          answers: { alice: [200, 422 spec.strategy.rollingUpdate] }
    - title: A typing mistake
      clients:
        alice:
          - kubectl: patch deployment web -p '{"spec":{"replica":5}}'
      explain: |
        `replica` is not a field, so it is dropped before validation sees anything. What is left is valid, and changes nothing.

        The only sign is a `Warning` header, which kubectl prints. Most client code never looks at it.
      claims:
        - name: Alice gets 200, with a warning about an unknown field.
          answers: { alice: [200, 200 unknown field] }
        - name: There is still one replica.
          finally: object('deployment/web').spec.replicas == 1
    - title: Asking for strictness
      clients:
        alice:
          - patch: deployment/web
            query: { fieldValidation: Strict }
            body: { spec: { replica: 5 } }
      explain: |
        With `fieldValidation=Strict`, an unknown field is an error. `kubectl apply` asks for this. Your own client has to ask too.
      claims:
        - name: Alice gets 422.
          answers: { alice: [422 unknown field] }
  challenge:
    fix: |
      Switch the Deployment to Recreate, with three replicas. There are two mistakes in the patch.
    may: { change: deployment/web }
    clients:
      alice:
        - patch: deployment/web
          body:
            spec:
              replica: 3
              strategy: { type: Recreate }
    checks:
      - name: The strategy is Recreate
        finally: object('deployment/web').spec.strategy.type == 'Recreate'
      - name: There are three replicas
        finally: object('deployment/web').spec.replicas == 3
      - name: The Deployment is never deleted
        always: exists('deployment/web')
    trials:
      - name: The Deployment has another image.
        given:
          - apiVersion: apps/v1
            kind: Deployment
            metadata: { name: web }
            spec:
              selector: { matchLabels: { app: web } }
              template:
                metadata: { labels: { app: web } }
                spec:
                  containers: [{ name: app, image: 'app:7' }]
        checks:
          - name: It keeps that image
            finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:7']
    hints:
      - In a merge patch, `null` removes a field.
      - 'Add `rollingUpdate: null` beside the type, and spell `replicas` in full.'
    solution:
      clients:
        alice:
          - patch: deployment/web
            body:
              spec:
                replicas: 3
                strategy: { type: Recreate, rollingUpdate: null }
      explain: |
        The block has to go in the same request. Removed by itself, it would be defaulted straight back.
