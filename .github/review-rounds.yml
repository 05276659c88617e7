# yaml-language-server: $schema=../schemas/settings.v1.schema.json
exclude:
  - "**/node_modules/**"
  - examples/**
  - test/**
