spec: atlassian.com/jira.json
tuning:
  log a new bug:
    - POST /rest/api/3/issue
  move an issue to done:
    - POST /rest/api/3/issue/{issueIdOrKey}/transitions
  write a comment on a ticket:
    - POST /rest/api/3/issue/{issueIdOrKey}/comment
  what projects are there:
    - GET /rest/api/3/project
    - GET /rest/api/3/project/search
  attach a screenshot to an issue:
    - POST /rest/api/3/issue/{issueIdOrKey}/attachments
  link two issues together:
    - POST /rest/api/3/issueLink
  show my own profile:
    - GET /rest/api/3/myself
  which versions does the project have:
    - GET /rest/api/3/project/{projectIdOrKey}/versions
    - GET /rest/api/3/project/{projectIdOrKey}/version
  put a user in a group:
    - POST /rest/api/3/group/user
  read the comments on an issue:
    - GET /rest/api/3/issue/{issueIdOrKey}/comment
  my favorite filters:
    - GET /rest/api/3/filter/favourite
    - GET /rest/api/3/filter/my
  what priorities can an issue have:
    - GET /rest/api/3/priority
    - GET /rest/api/3/priority/search
  upvote an issue:
    - POST /rest/api/3/issue/{issueIdOrKey}/votes
  components in a project:
    - GET /rest/api/3/project/{projectIdOrKey}/components
    - GET /rest/api/3/project/{projectIdOrKey}/component
  see the details of issue ABC-123:
    - GET /rest/api/3/issue/{issueIdOrKey}
heldOut:
  find issues with a jql query:
    - GET /rest/api/3/search
    - POST /rest/api/3/search
  hand this issue to someone else as assignee:
    - PUT /rest/api/3/issue/{issueIdOrKey}/assignee
  change the summary of an issue:
    - PUT /rest/api/3/issue/{issueIdOrKey}
  log two hours of work:
    - POST /rest/api/3/issue/{issueIdOrKey}/worklog
  who is watching this issue:
    - GET /rest/api/3/issue/{issueIdOrKey}/watchers
  history of changes to an issue:
    - GET /rest/api/3/issue/{issueIdOrKey}/changelog
  look up a user by name:
    - GET /rest/api/3/user/search
    - GET /rest/api/3/user/picker
  start a new project:
    - POST /rest/api/3/project
  trash an issue:
    - DELETE /rest/api/3/issue/{issueIdOrKey}
  save a search as a filter:
    - POST /rest/api/3/filter
  duplicate a dashboard:
    - POST /rest/api/3/dashboard/{id}/copy
  define a new custom field:
    - POST /rest/api/3/field
  what am I allowed to do, my permissions:
    - GET /rest/api/3/mypermissions
  archive an old project:
    - POST /rest/api/3/project/{projectIdOrKey}/archive
  create many issues at once:
    - POST /rest/api/3/issue/bulk
