version: 1
title: The policy that scale walks past
description: A rule about Deployments does not cover deployments/scale.
given:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 2
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers: [{ name: app, image: 'app:1' }]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: { name: at-most-five }
    spec:
      matchConstraints:
        resourceRules:
          - { apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments] }
      validations: &validations
        - { expression: 'object.spec.?replicas.orValue(0) <= 5', message: at most five replicas }
  - &binding
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: { name: at-most-five }
    spec: { policyName: at-most-five, validationActions: [Deny] }
clients:
  alice:
    - &edit
      kubectl: patch deployment web -p '{"spec":{"replicas":50}}'
    - &scale
      kubectl: scale deployment web --replicas=50
checks:
  - &at-most-five
    name: There are never more than five replicas
    always: object('deployment/web').spec.replicas <= 5
lesson:
  topic: Admission
  errors: [ValidatingAdmissionPolicy, denied request]
  intro: |
    A **ValidatingAdmissionPolicy** refuses writes for which an expression is false. This one covers every create and update of `deployments`, and allows at most five replicas.

    Alice patches in 50 replicas, and is refused. So she tries `kubectl scale`.
  predict:
    question: What happens to the scale?
    choices:
      - It is refused by the same policy.
      - It works.
    answer: 2
  runs:
    - title: Another door
      select: alice
      explain: |
        `kubectl scale` writes to `deployments/scale`, a **subresource**. Admission matches the address of a request, not what it ends up changing, and a resource does not include its subresources.

        Autoscalers use the same door. A webhook's rules have the same gap.
      claims:
        - name: The patch gets 422, and the scale 200.
          answers: { alice: [200, 422 at most five replicas, 200, 200] }
        - name: There are 50 replicas.
          finally: object('deployment/web').spec.replicas == 50
    - title: Now nobody can release
      clients:
        alice:
          - *scale
          - kubectl: set image deployment/web app=app:2
      explain: |
        A policy judges the whole object after each write, not the fields that changed. So the next person to change the image is refused for Alice's replicas.
      claims:
        - name: The new image gets 422.
          answers: { alice: [200, 200, 200, 422 at most five replicas] }
    - title: Both doors
      given:
        - *web
        - apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicy
          metadata: { name: at-most-five }
          spec:
            matchConstraints:
              resourceRules:
                - apiGroups: [apps]
                  apiVersions: [v1]
                  operations: [CREATE, UPDATE]
                  resources: [deployments, deployments/scale]
            validations: *validations
        - *binding
      explain: |
        The policy now names both. For the second, `object` is a Scale, which happens to have `spec.replicas` too. It leaves the field out when it is 0, hence the `orValue`.
      claims:
        - name: Both get 422.
          answers: { alice: [200, 422, 200, 422 at most five replicas] }
        - name: There are never more than five replicas.
          failing: none
  challenge:
    fix: |
      You are the admin, and Alice starts when you have finished. Close the gap, but let her scale to five.
    edit: [admin]
    may: { change: [validatingadmissionpolicies, validatingadmissionpolicybindings] }
    clients:
      admin:
        - kubectl: edit validatingadmissionpolicy at-most-five
          set:
            spec.matchConstraints.resourceRules[0].resources: [deployments]
      alice:
        - await: clients.admin.done
        - *edit
        - *scale
        - kubectl: scale deployment web --replicas=6
        - kubectl: scale deployment web --replicas=5
    checks:
      - *at-most-five
      - name: Alice can scale to five
        finally: object('deployment/web').spec.replicas == 5
    trials:
      - name: Alice scales to nothing, and changes the image.
        clients:
          alice:
            - await: clients.admin.done
            - kubectl: scale deployment web --replicas=0
            - kubectl: set image deployment/web app=app:2
        checks:
          - name: Both are allowed
            finally: object('deployment/web').spec.replicas == 0 && object('deployment/web').spec.template.spec.containers[0].image == 'app:2'
    hints:
      - The list has to name the resource and its subresource.
      - Make it `[deployments, deployments/scale]`.
    solution:
      clients:
        admin:
          - kubectl: edit validatingadmissionpolicy at-most-five
            set:
              spec.matchConstraints.resourceRules[0].resources: [deployments, deployments/scale]
      explain: |
        Ask of any rule which other addresses can change the same field. On a real cluster, a changed policy takes about a second to come into force.
