# The helpdesk example's image, with its secrets from:
#   kubectl create secret generic helpdesk-mcp --from-env-file=.env
apiVersion: apps/v1
kind: Deployment
metadata:
  name: helpdesk-mcp
spec:
  replicas: 2
  selector:
    matchLabels: { app: helpdesk-mcp }
  template:
    metadata:
      labels: { app: helpdesk-mcp }
    spec:
      # The pause below, then --max-seconds and five more.
      terminationGracePeriodSeconds: 65
      # Otherwise Kubernetes sets HELPDESK_MCP_PORT to the Service's address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      containers:
        - name: server
          image: helpdesk-mcp:1.0.0
          ports:
            - { name: http, containerPort: 3000 }
          env:
            - { name: HELPDESK_MCP_BASE_URL, value: "https://helpdesk.internal" }
            - { name: HELPDESK_MCP_PUBLIC_URL, value: "https://mcp.internal/mcp" }
            - { name: HELPDESK_MCP_ALLOWED_HOST, value: helpdesk-mcp }
          envFrom:
            - secretRef: { name: helpdesk-mcp }
          # Parsing a large reply can take longer than the default second.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          lifecycle:
            # Lets the Service stop sending new connections before the port closes.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: helpdesk-mcp
spec:
  selector: { app: helpdesk-mcp }
  ports:
    - { port: 80, targetPort: http }
