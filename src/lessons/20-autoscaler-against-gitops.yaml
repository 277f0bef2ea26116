version: 1
title: An autoscaler against GitOps
description: Two controllers each put one field right, for ever. Every request succeeds.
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
  gitops:
    reconcile: { for: deployment/web }
    steps:
      - apply: deployment/web
        force: true
        note: What is in git.
        body:
          apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web }
          spec:
            replicas: 2
            selector: *selector
            template: *template
  autoscaler:
    reconcile: { for: deployment/web }
    steps:
      - patch: deployment/web/scale
        note: The load calls for five.
        body: { spec: { replicas: 5 } }
checks:
  - name: It settles at five replicas
    finally: settled && object('deployment/web').spec.replicas == 5
lesson:
  topic: Controllers at work
  intro: |
    A GitOps tool **reconciles** a Deployment: whenever the Deployment changes, it applies what is in git, with force. Git says `replicas: 2`.

    An autoscaler does the same with the number that the load calls for, which is 5.
  predict:
    question: How many replicas are there in the end?
    choices:
      - Two, because the apply is forced.
      - Five, because the autoscaler has its own endpoint.
      - There is no end.
    answer: 3
  runs:
    - title: A fight
      view: owners
      explain: |
        Each write is a change, which wakes the other, who undoes it. The timeline shows one turn of that. On a real cluster, pods start and stop with each.

        No error appears anywhere, since each request is fine by itself. Versions and retries cannot help: the two **want** different things.
      claims:
        - name: They fight over `spec.replicas`.
          finds: fight
        - name: The cluster never settles.
          finally: '!settled'
    - title: One owner for each field
      view: owners
      clients:
        gitops: &without-replicas
          reconcile: { for: deployment/web }
          steps:
            - apply: deployment/web
              force: true
              body:
                apiVersion: apps/v1
                kind: Deployment
                metadata: { name: web }
                spec:
                  selector: *selector
                  template: *template
      explain: |
        With `replicas` out of git, each controller has its own fields. Each is still woken by the other's write, finds nothing to change, and stops.

        If git has owned the field until now, hand it over first, as in "Who owns replicas?".
      claims:
        - name: It settles at five replicas, in every order.
          failing: none
  challenge:
    fix: |
      End the fight. GitOps must still put the image back when Alice changes it by hand.
    edit: [gitops]
    may: { change: deployment/web }
    clients:
      alice:
        - patch: deployment/web
          type: strategic
          body: { spec: { template: { spec: { containers: [{ name: app, image: 'app:hotfix' }] } } } }
    checks:
      - name: It settles at five replicas
        finally: settled && object('deployment/web').spec.replicas == 5
      - &image
        name: The image is the one in git
        finally: object('deployment/web').spec.template.spec.containers.map(c, c.image) == ['app:1']
    trials:
      - name: The load calls for nine.
        clients:
          autoscaler:
            reconcile: { for: deployment/web }
            steps:
              - { patch: deployment/web/scale, body: { spec: { replicas: 9 } } }
        checks:
          - name: It settles at nine replicas
            finally: settled && object('deployment/web').spec.replicas == 9
          - *image
    hints:
      - Putting 5 in git ends this fight, and starts the next one when the load changes.
      - 'Delete the line `replicas: 2` from what gitops applies.'
    solution:
      clients: { gitops: *without-replicas }
      explain: |
        A controller should write only the fields that it has an opinion on. Then it can be forceful about those.
