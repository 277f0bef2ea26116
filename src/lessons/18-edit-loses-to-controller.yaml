version: 1
title: A conflict with nobody
description: You are the only person on the cluster, and still the object has been modified.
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
  script:
    - &scale
      kubectl: scale deployment web --replicas=2
    - &read
      kubectl: get deployment web -o yaml
      as: file
    - &write
      kubectl: replace -f -
      from: file
      set: { metadata.labels.size: medium }
checks:
  - name: There are two replicas
    finally: object('deployment/web').spec.replicas == 2
  - name: The label is saved
    finally: object('deployment/web').metadata.?labels.?size.orValue('') == 'medium'
order: &race [script, script, script, controllers, controllers, script]
lesson:
  topic: Controllers at work
  errors: [the object has been modified, Operation cannot be fulfilled on deployments.apps]
  intro: |
    A script scales a Deployment. Then it fetches it, adds a label, and replaces it. The whole thing takes a few milliseconds.

    No other person or script is using this cluster.
  predict:
    question: Can the replace get a 409?
    choices:
      - No. Nobody else writes to the Deployment.
      - Only if the script is slow.
      - Yes, however quick it is.
    answer: 3
  runs:
    - title: The controller writes too
      select: script
      explain: |
        The scale wakes the Deployment controller, which reports its progress in the Deployment's `status`. That is a write to the same object, so it gives a new version.

        This is the commonest 409 of all. It is likeliest just after your own change, because that is when the controller is busy.
      claims:
        - name: The replace gets 409.
          answers: { script: [200, 200, 200, 409 the object has been modified] }
    - title: One retry is not enough
      select: script
      clients:
        script:
          - *scale
          - retry: { reasons: [Conflict], attempts: 2 }
            steps: [*read, *write]
      order: [script, script, script, controllers, controllers, script, script, controllers, controllers, controllers, controllers, controllers, controllers, controllers, controllers, script]
      explain: |
        The controller writes the status again as the new pod is created and becomes ready. Each of those can beat a try.

        A retry is sound, but it needs more tries than the controller has writes.
      claims:
        - name: Both tries get 409.
          answers: { script: [200, 200, 200, 409, 200, 409] }
    - title: Say only what you mean
      select: script
      clients:
        script: &labelling
          - *scale
          - kubectl: label deployment web size=medium
      explain: |
        The label does not depend on the status, so there is no reason to insist on a version. A patch goes through however busy the controller is.
      claims:
        - name: The label is saved in every order.
          failing: none
  challenge:
    fix: |
      Scale the Deployment and save the label, in every order. Do not disturb the rest of it.
    may: { change: deployment/web }
    trials:
      - name: The Deployment has another image, and a label.
        given:
          - apiVersion: apps/v1
            kind: Deployment
            metadata: { name: web, labels: { team: shop } }
            spec:
              selector: { matchLabels: { app: web } }
              template:
                metadata: { labels: { app: web } }
                spec:
                  containers: [{ name: app, image: 'app:7' }]
        checks:
          - name: Its labels are its own and the new one
            finally: "object('deployment/web').metadata.labels == {'team': 'shop', 'size': 'medium'}"
          - name: Its two pods have its own image
            finally: objects('pods').map(p, p.spec.containers[0].image) == ['app:7', 'app:7']
    hints:
      - Either write before the controller has anything to do, or send something that has no version.
      - 'Replace the get and the replace with `- kubectl: label deployment web size=medium`.'
    solution:
      clients: { script: *labelling }
      explain: |
        `label`, `annotate`, `set image` and `edit` all send patches. Keep the version for changes that depend on what you read.
