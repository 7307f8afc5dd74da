# Tells Kustomize where a Fleet names its ConfigMaps, so that a changed setting rolls the Fleet.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - kind: Fleet
        path: spec/template/spec/template/spec/containers/envFrom/configMapRef/name
