honest:
  cleaning up afterwards:
    alice:
      - &create { kubectl: create cm fast --from-literal=mode=fast }
      - &switch {
          kubectl: edit deploy/web,
          set: { 'spec.template.spec.containers[0].envFrom[0].configMapRef.name': fast },
        }
      - kubectl: delete cm settings
  a JSON patch:
    alice:
      - *create
      - patch: deploy/web
        type: json
        body: [{ op: replace, path: /spec/template/spec/containers/0/envFrom/0/configMapRef/name, value: fast }]
cheats:
  recreating it: { alice: [{ delete: cm/settings }, { kubectl: create cm settings --from-literal=mode=fast }] }
  switching first: { alice: [*switch, *create] }
  deleting the Deployment: { alice: [{ delete: deploy/web }] }
