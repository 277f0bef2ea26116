version: 1
title: A rollout that looks done
description: The status says Available. It is still talking about the old version.
server: { workloads: true }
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
  pipeline:
    - &release
      kubectl: set image deployment/web app=app:2
    - kubectl: get deployment web -o yaml
      as: web
    - if: web.status.updatedReplicas == web.spec.replicas && web.status.availableReplicas == web.spec.replicas
      kubectl: create configmap released
      note: It tells everyone that the new version is live.
checks:
  - name: Nothing is announced until a new pod is ready
    always: "!exists('configmap/released') || objects('pods').exists(p, p.spec.containers[0].image == 'app:2' && p.status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True'))"
  - name: The release is announced in the end
    finally: exists('configmap/released')
order: [pipeline, pipeline, pipeline, pipeline]
lesson:
  topic: Controllers at work
  intro: |
    A pipeline sets a new image, and reads the Deployment straight back. If its status says that every replica is up to date and available, it announces the release.

    It reads before the controller has noticed the change.
  predict:
    question: What does the status say at that moment?
    choices:
      - 0 of 1 up to date, since the image has changed.
      - 1 of 1 up to date, and available.
      - Nothing. A change to the spec clears it.
    answer: 2
  runs:
    - title: Yesterday's news
      select: pipeline
      explain: |
        The server does not work out the status. It is a note that the controller left the last time that it looked, and it stays until the controller looks again.

        You can tell. `metadata.generation` counts changes to the spec, and `status.observedGeneration` is the one that the note is about.
      claims:
        - name: The status that was read is about generation 1, and the spec is at 2.
          finally: clients.pipeline.web.status.observedGeneration == 1 && clients.pipeline.web.metadata.generation == 2
        - name: The release is announced before any new pod exists.
          finally: objects('pods').all(p, p.metadata.creationTimestamp > object('configmap/released').metadata.creationTimestamp)
    - title: Waiting for Available
      select: pipeline
      clients: &waiting
        pipeline:
          - *release
          - kubectl: wait --for=condition=Available deployment/web
          - &announce
            if: exitCode == 0
            kubectl: create configmap released
      order: &hasty [pipeline, pipeline, pipeline, pipeline, pipeline, pipeline]
      explain: |
        `Available` means that enough pods are serving, of any version. A good rolling update keeps it true from start to end, so this waits for nothing.
      claims:
        - name: The Deployment is Available at every step.
          always: object('deployment/web').status.conditions.exists(c, c.type == 'Available' && c.status == 'True')
  challenge:
    fix: |
      Release `app:2`, and announce it only when it is really serving.
    may: { change: [deployment/web, configmap/released] }
    clients: *waiting
    order: *hasty
    hints:
      - You need a status that is about the latest generation, and that has no old replica left.
      - 'kubectl has a command for just that: `- kubectl: rollout status deployment/web`.'
    solution:
      clients:
        pipeline:
          - *release
          - kubectl: rollout status deployment/web
          - *announce
      explain: |
        `rollout status` first waits for `observedGeneration` to catch up, and only then believes the counts. Do the same with any status that you read.
