version: 1
title: Who owns replicas?
description: A pipeline's apply meets an autoscaler. Forcing is wrong, and so is just deleting the line.
clients:
  install:
    - apply: deployment/web
      manager: pipeline
      body:
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 3
          selector: &selector { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [{ name: app, image: 'app:1' }]
  autoscaler:
    - await: exists('deployment/web')
    - patch: deployment/web/scale
      body: { spec: { replicas: 8 } }
  pipeline:
    - await: exists('deployment/web')
    - apply: deployment/web
      body: &release
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 3
          selector: *selector
          template: &template
            metadata: { labels: { app: web } }
            spec:
              containers: [{ name: app, image: 'app:2' }]
checks:
  - name: The new image is released
    finally: object('deployment/web').spec.template.spec.containers[0].image == 'app:2'
  - name: The autoscaler's 8 replicas stay
    finally: object('deployment/web').spec.replicas == 8
  - name: There are never fewer than 3 replicas
    always: "!exists('deployment/web') || object('deployment/web').spec.replicas >= 3"
order: [install, autoscaler, pipeline]
lesson:
  topic: Patch and apply
  errors: [Apply failed with]
  intro: |
    The server records which **field manager** set each field. A pipeline installs a Deployment with server-side apply, and so owns `replicas: 3`.

    Traffic grows, and an autoscaler scales it to 8. Then the pipeline applies a new image, from a manifest that still says `replicas: 3`.
  predict:
    question: What happens to the release?
    choices:
      - The image changes, and there are still 8 replicas.
      - The image changes, and the replicas fall to 3.
      - It is refused with 409, and nothing changes.
    answer: 3
  runs:
    - title: A conflict
      view: owners
      explain: |
        By changing the field, the autoscaler took it over. An apply may not change a field that another manager owns.

        This 409 is not about versions, so a retry will never clear it.
      claims:
        - name: The pipeline gets 409, which names `.spec.replicas`.
          answers: { pipeline: [409 .spec.replicas] }
        - name: The image is still the old one.
          finally: object('deployment/web').spec.template.spec.containers[0].image == 'app:1'
    - title: Force
      clients:
        pipeline:
          - await: exists('deployment/web')
          - apply: deployment/web
            force: true
            body: *release
      view: owners
      explain: |
        `force` takes the field back. The release goes out, and five of the eight pods are shut down under load. It will happen again with each release.
      claims:
        - name: The pipeline gets 200.
          answers: { pipeline: [200] }
        - name: The replicas fall to 3.
          finally: object('deployment/web').spec.replicas == 3
    - title: Deleting the line too soon
      select: pipeline
      clients: &dropped
        pipeline:
          - await: exists('deployment/web')
          - &without-replicas
            apply: deployment/web
            body:
              apiVersion: apps/v1
              kind: Deployment
              metadata: { name: web }
              spec:
                selector: *selector
                template: *template
      order: [install, pipeline, autoscaler]
      explain: |
        So take `replicas` out of the manifest. That works once the autoscaler has written the field.

        Before then, the pipeline is its only owner. Leaving it out removes it, and it goes back to its default of 1.
      claims:
        - name: The release leaves one replica, until the autoscaler acts.
          always: "!clients.pipeline.done || clients.autoscaler.done || object('deployment/web').spec.replicas == 1"
        - name: That happens in one of the two orders.
          failing: 1 of 2
  challenge:
    fix: |
      Release the image and hand `replicas` over to the autoscaler, with no dip, whoever goes first.
    edit: [pipeline]
    may: { change: deployment/web }
    clients: *dropped
    order: [install, pipeline, autoscaler]
    trials:
      - name: The autoscaler has no reason to act yet.
        clients: { autoscaler: null }
        checks:
          - name: The new image is released
            finally: object('deployment/web').spec.template.spec.containers[0].image == 'app:2'
          - name: There are still 3 replicas
            always: "!exists('deployment/web') || object('deployment/web').spec.replicas == 3"
          - name: The pipeline no longer applies replicas
            finally: object('deployment/web').metadata.managedFields.all(m, m.manager != 'pipeline' || m.operation != 'Apply' || !('f:replicas' in m.fieldsV1['f:spec']))
    hints:
      - A field is removed only when its **last** owner lets go. Two managers that apply the same value share it.
      - 'Put this between the `await` and the release: `- { apply: deployment/web, manager: handover, body: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } } }`'
    solution:
      clients:
        pipeline:
          - await: exists('deployment/web')
          - apply: deployment/web
            manager: handover
            body:
              apiVersion: apps/v1
              kind: Deployment
              metadata: { name: web }
              spec: { replicas: 3 }
          - *without-replicas
      explain: |
        A temporary manager holds the field until the autoscaler takes it. If the autoscaler was first, that apply gets a 409, which does no harm: the field already has another owner.
