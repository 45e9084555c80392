apiVersion: v2
name: minutary
description: Minutary's four services, on an existing Kafka, PostgreSQL and S3
type: application
version: 2.0.0
appVersion: 2.0.0
kubeVersion: ">=1.25.0-0"
