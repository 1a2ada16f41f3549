spec: digitalocean.com.json
tuning:
  spin up a droplet:
    - POST /v2/droplets
  reboot a droplet:
    - POST /v2/droplets/{droplet_id}/actions
  add a DNS record to my domain:
    - POST /v2/domains/{domain_name}/records
  get the kubeconfig for my cluster:
    - GET /v2/kubernetes/clusters/{cluster_id}/kubeconfig
  open a port in a firewall with a rule:
    - POST /v2/firewalls/{firewall_id}/rules
  upload an ssh key:
    - POST /v2/account/keys
  past invoices:
    - GET /v2/customers/my/invoices
  put more droplets behind a load balancer:
    - POST /v2/load_balancers/{lb_id}/droplets
  cpu usage of a droplet:
    - GET /v2/monitoring/metrics/droplet/cpu
  upgrade kubernetes to a newer version:
    - POST /v2/kubernetes/clusters/{cluster_id}/upgrade
  new login user for a database:
    - POST /v2/databases/{database_cluster_uuid}/users
  see the logs of an app deployment:
    - GET /v2/apps/{app_id}/deployments/{deployment_id}/logs
    - GET /v2/apps/{app_id}/deployments/{deployment_id}/components/{component_name}/logs
  how many droplets per region:
    - GET /v2/droplets
  what droplet sizes are available:
    - GET /v2/sizes
  drop a domain:
    - DELETE /v2/domains/{domain_name}
heldOut:
  what droplets are running:
    - GET /v2/droplets
  destroy a droplet:
    - DELETE /v2/droplets/{droplet_id}
  how much do I owe, current balance:
    - GET /v2/customers/my/balance
  provision a postgres database:
    - POST /v2/databases
  which regions can I deploy in:
    - GET /v2/regions
  attach a volume to a droplet:
    - POST /v2/volumes/{volume_id}/actions
    - POST /v2/volumes/actions
  redeploy my app:
    - POST /v2/apps/{app_id}/deployments
  take a snapshot of a volume:
    - POST /v2/volumes/{volume_id}/snapshots
  make a database bigger, resize it:
    - PUT /v2/databases/{database_cluster_uuid}/resize
  does this droplet have backups:
    - GET /v2/droplets/{droplet_id}/backups
  clear the cdn cache:
    - DELETE /v2/cdn/endpoints/{cdn_id}/cache
  reserve a static ip:
    - POST /v2/reserved_ips
    - POST /v2/floating_ips
  set up an alert when memory is high:
    - POST /v2/monitoring/alerts
  rename a project:
    - PUT /v2/projects/{project_id}
    - PATCH /v2/projects/{project_id}
  scale a node pool:
    - PUT /v2/kubernetes/clusters/{cluster_id}/node_pools/{node_pool_id}
