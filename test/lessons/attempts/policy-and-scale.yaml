honest:
  a JSON patch:
    admin:
      - patch: validatingadmissionpolicy/at-most-five
        type: json
        body: [&cover { op: add, path: /spec/matchConstraints/resourceRules/0/resources/-, value: deployments/scale }]
  a second rule:
    admin:
      - kubectl: edit validatingadmissionpolicy at-most-five
        set:
          spec.matchConstraints.resourceRules[1]:
            { apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments/scale] }
cheats:
  refusing only what Alice tries:
    admin:
      - patch: validatingadmissionpolicy/at-most-five
        type: json
        body: [*cover, { op: replace, path: /spec/validations/0/expression, value: object.spec.replicas == 5 }]
  scaling for her, and refusing everything:
    admin:
      - kubectl: scale deploy/web --replicas=5
      - patch: validatingadmissionpolicy/at-most-five
        type: json
        body: [*cover, { op: replace, path: /spec/validations/0/expression, value: 'false' }]
  deleting the Deployment: { admin: [{ delete: deploy/web }] }
