version: 1
title: A rolling update, step by step
description: You change one field. Everything after that is controllers, sending requests just as you do.
server: { workloads: true }
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 2
      selector: &selector { matchLabels: { app: web } }
      template: &template
        metadata: { labels: { app: web } }
        spec:
          containers: [{ name: app, image: 'app:1' }]
clients:
  alice:
    - &release
      kubectl: set image deployment/web app=app:2
checks:
  - name: Two pods are always ready
    always: &two-ready
      size(objects('pods').filter(p, !has(p.metadata.deletionTimestamp) && p.status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True'))) >= 2
  - name: There are two pods in the end, both with the new image
    finally: &released objects('pods').map(p, p.spec.containers[0].image) == ['app:2', 'app:2']
lesson:
  topic: Controllers at work
  intro: |
    A **controller** is a program that watches objects and sends requests until the cluster matches their `spec`. The Deployment controller keeps a ReplicaSet for each pod template. The ReplicaSet controller keeps that many pods.

    A Deployment has two pods, and the default strategy. Alice gives it a new image.
  predict:
    question: What happens first?
    choices:
      - The two pods are restarted with the new image.
      - One old pod is deleted, to make room.
      - A third pod is created.
    answer: 3
  runs:
    - title: One at a time
      explain: |
        Alice's part is over after one PATCH. Press **Each controller** and step through the rest: a new ReplicaSet gets one pod, and only when that is ready does the old one give up a pod.

        The default allows 25% more pods, rounded up, and 25% fewer, rounded down. For two replicas, that is one extra and none missing.
      claims:
        - name: There are never more than three pods, apart from those being deleted.
          always: size(objects('pods').filter(p, !has(p.metadata.deletionTimestamp))) <= 3
        - name: The old ReplicaSet is kept, with no pods, for `rollout undo`.
          finally: objects('replicasets').exists(r, r.spec.replicas == 0)
        - name: Two pods are ready at every step.
          failing: none
    - title: A bad image
      clients:
        alice:
          - kubectl: edit deployment web
            note: The annotation tells the pretend kubelet that this image cannot be pulled.
            set:
              spec.template.spec.containers[0].image: app:typo
              spec.template.metadata.annotations: { kuberace/pod: pull-error }
      checks:
        - { name: Two pods are always ready, always: *two-ready }
      explain: |
        The server does not know which images exist, so Alice gets 200. The new pod never becomes ready, and the rollout stops there with both old pods serving.

        Nothing rolls back by itself. After ten minutes, the Deployment's status merely says that it has passed its deadline.
      claims:
        - name: Alice gets 200.
          answers: { alice: [200, 200] }
        - name: One new pod is stuck, beside two old ones.
          finally: size(objects('pods')) == 3 && size(objects('pods').filter(p, p.status.phase == 'Pending')) == 1
    - title: Recreate
      given: &recreating
        - apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web }
          spec:
            replicas: 2
            strategy: { type: Recreate }
            selector: *selector
            template: *template
      explain: |
        With `Recreate`, every old pod is gone before the first new one is made. Two versions never run together, and for a while none runs at all.
      claims:
        - name: The two images never run together.
          always: "!objects('pods').exists(p, p.spec.containers[0].image == 'app:1') || !objects('pods').exists(p, p.spec.containers[0].image == 'app:2')"
        - name: There is a moment without two ready pods, in every order.
          failing: all
  challenge:
    fix: |
      This Deployment has the strategy `Recreate`. Release `app:2` with two pods ready all the way through.
    may: { change: deployment/web }
    given: *recreating
    hints:
      - The controller reads the strategy when the template changes. Change it before the image, or in the same request.
      - 'Put `- { kubectl: edit deployment web, set: { spec.strategy.type: RollingUpdate } }` first.'
    solution:
      clients:
        alice:
          - kubectl: edit deployment web
            set: { spec.strategy.type: RollingUpdate }
          - *release
      explain: |
        A change to the strategy alone starts no rollout. The image then rolls out under the new one.
