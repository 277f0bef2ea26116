version: 1
title: Field is immutable
description: Some fields can be set only once. No retry and no force will change them.
given:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers:
            - { name: app, image: 'app:1', envFrom: [{ configMapRef: { name: settings } }] }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, immutable: true, data: { mode: slow } }
clients:
  alice:
    - kubectl: edit deployment web
      set: &relabel
        spec.selector.matchLabels.tier: front
        spec.template.metadata.labels.tier: front
lesson:
  topic: Validation
  errors: [field is immutable]
  intro: |
    A team is tidying its labels. Alice adds `tier: front` to a Deployment's pods, and to the selector that finds them.

    Nobody else is touching it, and the new Deployment would be valid if she created it.
  predict:
    question: What does she get?
    choices:
      - 200, and the pods are replaced.
      - 409 Conflict.
      - 422 Invalid.
    answer: 3
  runs:
    - title: A selector
      explain: |
        A **422** says that the request itself is wrong, so unlike a 409 it is no use trying again. An update is checked against the stored object, and some fields have to stay as they are.

        A new selector would no longer match the old pods, which would run on with no owner. A Job's template, a Service's cluster IP and most of a pod are fixed in the same way.
      claims:
        - name: 'Alice gets 422: "field is immutable".'
          answers: { alice: [200, 422 field is immutable] }
    - title: Delete, then create
      clients:
        alice:
          - kubectl: get deployment web -o yaml
            as: file
          - delete: deployment/web
          - kubectl: create -f -
            from: file
            set: { <<: *relabel, metadata.resourceVersion: null }
      explain: |
        The only way to another selector is another object. That is what `kubectl replace --force` does.

        Between the two requests there is no Deployment, and its pods are deleted with it. To avoid the gap, create the new one under a new name first.
      claims:
        - name: The create gets 201.
          answers: { alice: [200, 200, 201] }
        - name: It has the same name, but it is a new object with a new uid.
          finally: object('deployment/web').metadata.uid != clients.alice.file.metadata.uid
    - title: An immutable ConfigMap
      clients: &patching
        alice:
          - kubectl: patch configmap settings -p '{"data":{"mode":"fast"}}'
      explain: |
        A ConfigMap or a Secret can be marked `immutable: true`. Its data is then fixed, and so is the mark.
      claims:
        - name: Alice gets 422.
          answers: { alice: [200, 422 field is immutable] }
  challenge:
    fix: |
      Give the Deployment `mode: fast`. A pod could start at any moment, so the ConfigMap that the Deployment names must always exist.
    may: { change: [configmaps, deployment/web], delete: configmap/settings }
    clients: *patching
    checks:
      - name: The Deployment's ConfigMap always exists
        always: exists('configmap/' + object('deployment/web').spec.template.spec.containers[0].envFrom[0].configMapRef.name)
      - name: Its mode is fast
        finally: object('configmap/' + object('deployment/web').spec.template.spec.containers[0].envFrom[0].configMapRef.name).data.mode == 'fast'
      - name: The app's container is otherwise the same
        finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:1']
    hints:
      - Deleting the ConfigMap and creating it again leaves a gap. It does not have to keep its name.
      - 'First `- kubectl: create configmap settings-2 --from-literal=mode=fast`, then edit the Deployment to name that.'
    solution:
      clients:
        alice:
          - kubectl: create configmap settings-2 --from-literal=mode=fast
          - kubectl: edit deployment web
            set: { 'spec.template.spec.containers[0].envFrom[0].configMapRef.name': settings-2 }
      explain: |
        Make the new object, then switch to it. The switch also starts a rollout, so every pod gets the new setting. That is why Kustomize puts a hash in a ConfigMap's name.
