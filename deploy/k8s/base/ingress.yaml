# For the cluster's default ingress class. Have it allow request bodies of 2 GiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: greyling
spec:
  tls:
    - hosts: [greyling.example.org]
      secretName: greyling-tls
  rules:
    - host: greyling.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: gateway, port: {name: http}}
