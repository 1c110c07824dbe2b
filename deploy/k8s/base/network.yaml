# Nothing reaches a pod of ours but what is listed here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: greyling}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/part-of: greyling}
      ports:
        - port: 50051
    - from:
        - namespaceSelector:
            matchLabels: {greyling/monitoring: "true"}
      ports:
        - port: http
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: gateway}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {greyling/ingress: "true"}
      ports:
        - port: http
