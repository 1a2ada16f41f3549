spec: github.com/api.github.com.json
tuning:
  which bugs are still open in this repo:
    - GET /repos/{owner}/{repo}/issues
    - GET /search/issues
  close an issue:
    - PATCH /repos/{owner}/{repo}/issues/{issue_number}
  open a PR from my branch:
    - POST /repos/{owner}/{repo}/pulls
  approve a pull request:
    - POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews
    - POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/events
  who am I logged in as:
    - GET /user
  read a file from a repository:
    - GET /repos/{owner}/{repo}/contents/{path}
  who starred my project:
    - GET /repos/{owner}/{repo}/stargazers
  kick a user out of the organization:
    - DELETE /orgs/{org}/members/{username}
    - DELETE /orgs/{org}/memberships/{username}
  trigger a workflow by hand:
    - POST /repos/{owner}/{repo}/actions/workflows/{workflow_id}/dispatches
  how many commits has each author made:
    - GET /repos/{owner}/{repo}/commits
    - GET /repos/{owner}/{repo}/stats/contributors
    - GET /repos/{owner}/{repo}/contributors
  put the bug label on an issue:
    - POST /repos/{owner}/{repo}/issues/{issue_number}/labels
    - PUT /repos/{owner}/{repo}/issues/{issue_number}/labels
  set up a webhook on a repo:
    - POST /repos/{owner}/{repo}/hooks
  who is on this team:
    - GET /orgs/{org}/teams/{team_slug}/members
  protect the main branch:
    - PUT /repos/{owner}/{repo}/branches/{branch}/protection
  find code that mentions a function name:
    - GET /search/code
heldOut:
  file a new issue:
    - POST /repos/{owner}/{repo}/issues
  leave a comment on an issue:
    - POST /repos/{owner}/{repo}/issues/{issue_number}/comments
  what files did this pull request change:
    - GET /repos/{owner}/{repo}/pulls/{pull_number}/files
  ask a colleague to review my pull request:
    - POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers
  show all the repos our org has:
    - GET /orgs/{org}/repos
  what's the newest release:
    - GET /repos/{owner}/{repo}/releases/latest
  give someone access to a repo:
    - PUT /repos/{owner}/{repo}/collaborators/{username}
  retry the jobs that failed in a workflow run:
    - POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs
  stop a running workflow:
    - POST /repos/{owner}/{repo}/actions/runs/{run_id}/cancel
  diff between two commits:
    - GET /repos/{owner}/{repo}/compare/{basehead}
  make my own fork of a repo:
    - POST /repos/{owner}/{repo}/forks
  get rid of an old repository:
    - DELETE /repos/{owner}/{repo}
  do I have unread notifications:
    - GET /notifications
  publish a new release:
    - POST /repos/{owner}/{repo}/releases
  upload my ssh key:
    - POST /user/keys
