spec: microsoft.com/graph-beta.json
tuning:
  show my emails:
    - GET /me/messages
  everyone in the directory, all users:
    - GET /users
  what events are on my calendar:
    - GET /me/events
    - GET /me/calendar/events
    - GET /me/calendarView
    - GET /me/calendar/calendarView
  who belongs to this group:
    - GET /groups/{group-id}/members
  who is my manager:
    - GET /me/manager
  which channels does a team have:
    - GET /teams/{team-id}/channels
  reply to one of my messages:
    - POST /me/messages/{message-id}/microsoft.graph.reply
    - POST /me/messages/{message-id}/microsoft.graph.createReply
  recent sign-ins in the audit log:
    - GET /auditLogs/signIns
  wipe a lost managed device:
    - POST /deviceManagement/managedDevices/{managedDevice-id}/microsoft.graph.wipe
  change a user's job title:
    - PATCH /users/{user-id}
  register an application:
    - POST /applications
  teams I have joined:
    - GET /me/joinedTeams
  who reports directly to this user:
    - GET /users/{user-id}/directReports
  show security alerts:
    - GET /security/alerts
    - GET /security/alerts_v2
  lists on a sharepoint site:
    - GET /sites/{site-id}/lists
heldOut:
  send an email:
    - POST /me/microsoft.graph.sendMail
    - POST /users/{user-id}/microsoft.graph.sendMail
  onboard a new user:
    - POST /users
  put a new event in my calendar:
    - POST /me/events
    - POST /me/calendar/events
  add someone as a member of a group:
    - POST /groups/{group-id}/members/$ref
  remove a user account:
    - DELETE /users/{user-id}
  post a message in a teams channel:
    - POST /teams/{team-id}/channels/{channel-id}/messages
  give a user a license:
    - POST /users/{user-id}/microsoft.graph.assignLicense
  how many managed devices are there:
    - GET /deviceManagement/managedDevices
    - GET /deviceManagement/managedDevices/$count
  my contacts:
    - GET /me/contacts
  make a new group:
    - POST /groups
  what conditional access policies do we have:
    - GET /identity/conditionalAccess/policies
    - GET /policies/conditionalAccessPolicies
  download the content of a file in a drive:
    - GET /drives/{drive-id}/items/{driveItem-id}/content
  invite an external guest:
    - POST /invitations
  add a task in planner:
    - POST /planner/tasks
  set up an online meeting:
    - POST /me/onlineMeetings
    - POST /users/{user-id}/onlineMeetings
    - POST /communications/onlineMeetings
